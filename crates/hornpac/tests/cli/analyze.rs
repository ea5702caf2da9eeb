//! `hornpac analyze`

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn json_has_each_kind_of_finding() {
    let found = Sandbox::new().run("analyze data/scooter.uvl --format json").exits(0).json();
    assert_eq!(
        found,
        json!({
            "format_version": 1, "features": 16, "void": false,
            "core": ["Scooter", "Drive", "Brakes", "Lights"], "dead": ["Trailer"], "false_optional": ["Lights"],
            "atomic_sets": [["Display", "Speedometer"]], "redundant": [{"line": 34, "text": "Navigation => Speedometer"}],
            "hidden_dependencies": 4, "stopped": false, "warnings": [], "origin": found["origin"],
        })
    );
    let formula = Sandbox::new().run("analyze data/cases.cnf --format json").exits(0).json();
    assert_eq!((&formula["core"], &formula["false_optional"]), (&json!(["c"]), &json!(null)));
}

#[test]
fn only_the_named_findings_fail() {
    let sandbox = Sandbox::new();
    sandbox.run("analyze data/scooter.uvl --fail-on void").exits(0);
    sandbox.run("analyze data/scooter.uvl --fail-on void,dead").exits(1).says("Failed on: dead.");
    sandbox.run("analyze data/scooter.uvl --fail-on dead --subtree Display").exits(0);
    sandbox.run("analyze data/bike.cnf --fail-on false-optional").exits(2).says("cannot apply");
    sandbox.write("void.uvl", "features\n\ta\nconstraints\n\t!a\n");
    let out = sandbox.run("analyze void.uvl --fail-on dead --explain").exits(1).out;
    assert!(out.contains("void: yes") && out.contains("the constraint !a, line 4"), "{out}");
}

#[test]
fn a_chosen_feature_is_judged_by_its_parent_even_if_that_is_not_chosen() {
    let found =
        Sandbox::new().run("analyze data/scooter.uvl --project Lights --format json").json();
    assert_eq!(
        (&found["core"], &found["false_optional"]),
        (&json!(["Lights"]), &json!(["Lights"]))
    );
}

#[test]
fn the_page_has_reasons_loads_nothing_and_keeps_names_as_text() {
    let sandbox = Sandbox::new();
    sandbox
        .write("m.uvl", sandbox.read("data/scooter.uvl").replace("Trailer", "\"<script src=x>&\""));
    sandbox.run("analyze m.uvl -o report.html").exits(0);
    let page = sandbox.read("report.html");
    assert!(
        page.contains("&lt;script src=x&gt;&amp;")
            && page.matches("<script").count() == 1
            && !page.contains("http")
    );
    assert!(page.contains("Chain is an alternative to Belt and HubMotor under Drive, line 6"));
}

#[test]
fn a_huge_group_is_analysed_without_listing_its_pairs() {
    let sandbox = Sandbox::new();
    let members: String = (0..1_500).map(|it| format!("\t\t\tf{it}\n")).collect();
    sandbox.write(
        "m.uvl",
        format!("features\n\tr\n\t\talternative\n{members}constraints\n\tf1 => f2\n"),
    );
    let out = sandbox.run("analyze m.uvl").exits(0).out;
    assert!(out.contains("dead (1): f1\n") && out.contains("not counted"), "{out}");
}
