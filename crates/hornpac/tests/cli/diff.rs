//! `hornpac diff`

use serde_json::json;

use crate::sandbox::Sandbox;

const SAME: [&str; 1] = ["edit: refactoring; the products are the same"];

#[test]
fn a_renumbered_copy_is_the_same_even_with_a_redundant_clause() {
    let sandbox = Sandbox::new();
    let copy = "c 1 c\nc 2 a\nc 3 b\n-2 1 0\n3 2 0\n1 -3 0\n";
    for more in ["", "1 0\n"] {
        sandbox.write("copy.cnf", format!("{copy}{more}"));
        assert_eq!(sandbox.run("diff data/cases.cnf copy.cnf").rules(), SAME);
    }
}

#[test]
fn a_removed_clause_shows_up() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "new.cnf",
        sandbox.read("data/bike.cnf").replace("-6 14 0\n", "").replace("cnf 14 26", "cnf 14 25"),
    );
    let lost = sandbox.run("diff data/bike.cnf new.cnf --format json").exits(1).json();
    assert_eq!((&lost["status"], &lost["gained"]), (&json!("exact"), &json!([])));
    assert_eq!(lost["lost"], json!([{"premise": ["electric"], "conclusion": ["lights"]}]));
    let gained = sandbox.run("diff new.cnf data/bike.cnf --max-literals 2").exits(1).out;
    assert!(gained.starts_with("# bounded") && gained.ends_with("gained: electric -> lights\n"));
}

#[test]
fn variables_are_matched_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("new.cnf", "c 1 d\nc 2 c\nc 3 a\np cnf 3 1\n2 0\n");
    let ran = sandbox.run("diff data/cases.cnf new.cnf").exits(1);
    assert!(ran.out.ends_with("\nremoved: b\nadded: d\n"), "{}", ran.out);
}

#[test]
fn variables_without_a_name_are_auxiliary_unless_they_are_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("old.cnf", "c 1 a\nc 2 b\np cnf 4 2\n-1 3 0 -3 2 0\n");
    sandbox.write("new.cnf", "c 1 a\nc 2 b\np cnf 4 2\n-1 4 0 -4 2 0\n");
    let ran = sandbox.run("diff old.cnf new.cnf");
    assert!(ran.out.contains("leaves out 2 variables with no name"));
    assert_eq!(ran.rules(), SAME);
    for project in ["all", "a,3"] {
        sandbox.run(&format!("diff old.cnf new.cnf --project {project}")).exits(1);
    }
    for ending in ["txt", "json", "cnf"] {
        for version in ["old", "new"] {
            sandbox.run(&format!("learn {version}.cnf -o {version}-rules.{ending}")).exits(0);
        }
        sandbox.run(&format!("diff old-rules.{ending} new-rules.{ending}")).exits(1);
    }
    for file in ["old.cnf", "new.cnf"] {
        sandbox.write(file, format!("c ind 1 2 3 0\n{}", sandbox.read(file)));
    }
    sandbox.run("diff old.cnf new.cnf").exits(1);
}

#[test]
fn options_may_name_a_variable_of_one_version() {
    let sandbox = Sandbox::new();
    let diff = |option| sandbox.run(&format!("diff data/bike.cnf data/bike-next.cnf {option}"));
    let out = diff("--exclude child_seat").exits(1).out;
    assert!(!out.contains("added") && out.ends_with("lost: mountain, rack -> false\n"), "{out}");
    assert!(diff("--project child_seat,rack").exits(1).out.ends_with("\nadded: child_seat\n"));
    diff("--exclude saddle").exits(2).says("no variable is called `saddle`");
}

#[test]
fn a_long_rule_is_found_among_many_variables() {
    let sandbox = Sandbox::new();
    sandbox.write("old.cnf", "p cnf 1500 1\n-1 -2 3 0\n");
    sandbox.write("new.cnf", "p cnf 1500 0\n");
    let out = sandbox.run("diff old.cnf new.cnf --no-initial-rules").exits(1).out;
    assert!(out.starts_with("# exact") && out.ends_with("lost: 1, 2 -> 3\n"), "{out}");
}

const FREE: &str = "c 1 a\nc 2 b\nc 3 c\n";

#[test]
fn products_tell_the_four_kinds_of_edit() {
    let sandbox = Sandbox::new();
    sandbox.write("old.cnf", format!("{FREE}1 2 3 0\n"));
    for (clauses, edit, lost, gained) in [
        ("1 2 4 0 -4 3 0", "refactoring", json!(null), json!(null)),
        ("1 2 3 -1 0", "generalization", json!(null), json!([])),
        ("1 2 3 0 -1 2 3 0", "specialization", json!(["a"]), json!(null)),
        ("-1 2 3 0", "arbitrary", json!(["a"]), json!([])),
    ] {
        sandbox.write("new.cnf", format!("{FREE}{clauses}\n"));
        let ran = sandbox.run("diff old.cnf new.cnf --products --format json");
        let found = ran.exits(i32::from(edit != "refactoring")).json();
        assert_eq!(
            [&found["edit"], &found["lost_product"], &found["gained_product"]],
            [&json!(edit), &lost, &gained]
        );
    }
}

#[test]
fn with_products_a_rule_comes_with_one_that_breaks_it() {
    let sandbox = Sandbox::new();
    sandbox.write("old.cnf", format!("{FREE}-1 2 0 -1 3 0\n"));
    sandbox.write("new.cnf", "c 1 c\nc 2 b\nc 3 a\n-3 2 1 0\n");
    let lost =
        sandbox.run("diff old.cnf new.cnf --products --format json").exits(1).json()["lost"].take();
    let rule = |head, other| json!({"premise": ["a"], "conclusion": [head], "counterexample": ["a", other]});
    assert_eq!(lost, json!([rule("b", "c"), rule("c", "b")]));
}

#[test]
fn names_can_be_aligned() {
    let sandbox = Sandbox::new();
    sandbox.write("old.cnf", "c 1 CONFIG_a\nc 2 CONFIG_b\nc 3 CONFIG_x\n-1 2 0 -2 3 0\n");
    sandbox.write("new.cnf", format!("{FREE}-1 2 0 -2 3 0\n"));
    let diff = |options: &str| sandbox.run(&format!("diff old.cnf new.cnf {options}"));
    assert_eq!(diff("").exits(2).says("with --strip-prefix `CONFIG_` they share 2").out, "");
    assert!(diff("--strip-prefix CONFIG_").exits(1).out.ends_with("removed: x\nadded: c\n"));
    sandbox.write("rooted.cnf", "c 1 a\nc 2 X_b\nc 3 X_c\np cnf 3 1\n1 0\n");
    sandbox.run("diff rooted.cnf new.cnf").says("share only 1 name").says("`X_` they share 3");
    for line in ["x -> c", "CONFIG_x,c", "x\tc", "x c"] {
        sandbox.write("names", format!("# changes\n{line}\n"));
        assert_eq!(diff("--strip-prefix CONFIG_ --rename names").rules(), SAME);
    }
    for (lines, cause) in [
        ("y -> c", "names:1: no variable"),
        ("x -> a", "would both be `a`"),
        ("x -> c\nx -> d", "names:2"),
        ("x", "expected `OLD -> NEW`"),
    ] {
        sandbox.write("names", lines);
        diff("--strip-prefix CONFIG_ --rename names").exits(2).says(cause);
    }
}
