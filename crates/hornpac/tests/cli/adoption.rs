//! The list that `axioms` suggests: one to review, and safe to adopt as a whole.

use itertools::Itertools;
use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn an_axiom_that_would_empty_a_class_is_withheld_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.write_owl("o.ttl", ":Ostrich rdfs:subClassOf :Bird ; owl:disjointWith :Flier . :x a :Bird, :Flier . :y a :Stone .");
    let found = sandbox.run("axioms o.ttl --format json").exits(0).json();
    assert_eq!(
        found["rules"],
        json!([{"premise": ["Flier"], "conclusion": ["Bird"], "support": 1}])
    );
    assert_eq!(
        found["withheld"],
        json!([{"premise": ["Bird"], "conclusion": ["Flier"], "support": 1, "class": "Ostrich"}])
    );
    for (format, keyword) in
        [("text", " SubClassOf "), ("turtle", "rdfs:subClassOf"), ("functional", "SubClassOf(")]
    {
        let out = sandbox.run(&format!("axioms o.ttl --format {format}")).exits(0).out;
        assert!(out.contains(
            "# withheld: Bird SubClassOf Flier (1 individual) would make Ostrich unsatisfiable\n"
        ));
        assert_eq!(
            out.lines().filter(|line| !line.starts_with('#') && line.contains(keyword)).count(),
            1
        );
    }
}

#[test]
fn what_an_expert_says_against_the_start_is_withheld() {
    let sandbox = Sandbox::new();
    sandbox.write_owl("expert.ofn", "SubClassOf(:A :B) SubClassOf(:Void owl:Nothing)");
    sandbox
        .write_owl("start.ofn", "ClassAssertion(:A :x) ClassAssertion(ObjectComplementOf(:B) :x)");
    let found = sandbox
        .run("axioms --expert expert.ofn --ontology start.ofn --format json")
        .exits(0)
        .json();
    assert_eq!(found["rules"], json!([{"premise": ["Void"], "conclusion": null, "support": null}]));
    assert_eq!(found["withheld"][0]["individual"], "x");
}

#[test]
fn every_format_has_the_same_axioms_and_disjointness_only_on_request() {
    let sandbox = Sandbox::new();
    for options in ["", "-e 0.1", "--disjointness"] {
        let run = |format| {
            sandbox.run(&format!("axioms data/pond.ttl {options} --format {format}")).exits(0)
        };
        let (text, json) = (run("text").sentences(), run("json").json());
        let supports =
            json["rules"].as_array().unwrap().iter().map(|rule| rule["support"].as_u64().unwrap());
        let supports = supports.collect_vec();
        assert!(supports.len() == text.len() && supports.is_sorted_by(|a, b| a >= b));
        assert_eq!(supports.contains(&0), options == "--disjointness");
        assert_eq!(run("functional").out.matches("\nSubClassOf(").count(), text.len());
        assert_eq!(run("turtle").out.matches(" rdfs:subClassOf ").count(), text.len());
    }
}

#[test]
fn neither_the_order_nor_the_files_change_an_axiom() {
    let sandbox = Sandbox::new();
    let pond = sandbox.read("data/pond.ttl");
    let (prefixes, statements): (Vec<_>, Vec<_>) =
        pond.lines().partition(|line| line.starts_with('@'));
    let (schema, data): (Vec<_>, Vec<_>) = statements
        .into_iter()
        .rev()
        .partition(|line| line.contains("owl:") || line.contains("rdfs:"));
    sandbox.write("schema.ttl", [prefixes.clone(), schema].concat().join("\n"));
    sandbox.write("data.ttl", [prefixes, data].concat().join("\n"));
    let [whole, split] =
        ["data/pond.ttl --ontology data/pond.ttl", "data.ttl --ontology schema.ttl"].map(|files| {
            sandbox.run(&format!("axioms {files} --disjointness --attributes complete")).sentences()
        });
    assert!(whole == split && whole.len() > 5, "{whole:?} {split:?}");
}

#[test]
fn a_forgotten_type_hides_no_axiom_unless_it_cannot_be_added() {
    let sandbox = Sandbox::new();
    let birds = (0..19).map(|it| format!(":b{it} a :Bird, :Flier .")).join("\n");
    let others =
        ":bat a :Flier . :moth a :Flier . :rock a :Stone . :Stone owl:disjointWith :Flier .";
    sandbox.write_owl("o.ttl", &format!("{birds} {others} :kiwi a :Bird ."));
    let near = "axioms o.ttl --min-confidence 0.95";
    assert!(sandbox.run("axioms o.ttl").sentences().is_empty());
    assert!(
        sandbox
            .run(near)
            .out
            .ends_with("Bird SubClassOf Flier  # 19 of 20 individuals, except kiwi\n")
    );
    let expected = json!([{"premise": ["Bird"], "conclusion": ["Flier"], "support": 19, "confidence": 0.95, "exceptions": ["kiwi"]}]);
    assert_eq!(sandbox.run(&format!("{near} --format json")).json()["rules"], expected);
    sandbox.write_owl("o.ttl", &format!("{birds} {others} :kiwi a :Bird, :Stone ."));
    let found = sandbox.run(&format!("{near} --format json")).json();
    assert_eq!(
        (&found["rules"], &found["withheld"][0]["individual"]),
        (&json!([]), &json!("kiwi"))
    );
}

const LABELLED: &str = ":T_1 rdfs:label \"Zelle\"@de, \"cell\"@en . :T_2 rdfs:label \"cell, grown\" ; rdfs:subClassOf :T_1 . \
    :T_3 rdfs:label \"twin\" ; rdfs:subClassOf :T_2 . :T_4 a owl:Class ; rdfs:label \"twin\" . \
    :Organ rdfs:label \"organe\"@fr ; rdfs:subClassOf :T_4 .";

#[test]
fn text_has_labels_and_input_takes_both() {
    let sandbox = Sandbox::new();
    sandbox.write_owl("o.ttl", LABELLED);
    let all =
        ["Organ SubClassOf T_4", "'cell, grown' SubClassOf cell", "T_3 SubClassOf 'cell, grown'"];
    assert_eq!(sandbox.run("axioms --expert o.ttl").sentences(), all);
    for root in ["'cell, grown'", "\"'cell, grown'\"", "T_2"] {
        assert_eq!(
            sandbox.run(&format!("axioms --expert o.ttl --subtree {root}")).sentences(),
            all[2..]
        );
    }
    sandbox.write("list", "T_1\n'cell, grown'\n");
    let found =
        sandbox.run("axioms --expert o.ttl --attributes @list --format json").exits(0).json();
    assert_eq!(
        (&found["rules"][0]["premise"], &found["labels"]["T_2"]),
        (&json!(["T_2"]), &json!("cell, grown"))
    );
    sandbox.run("axioms --expert o.ttl -o all.txt").exits(0);
    sandbox.run("check o.ttl all.txt").exits(0);
}

#[test]
fn a_dialogue_has_labels_and_one_individual_for_a_name() {
    let sandbox = Sandbox::new();
    sandbox.write_owl("o.ttl", LABELLED);
    sandbox.write("list", "T_1\nT_2\nOrgan\n");
    let explore = "explore j.jsonl --ontology o.ttl --attributes @list --format json";
    let replies =
        format!("n my heart: Organ, not T_1, not 'cell, grown'\n{}show\n", "?\n".repeat(2));
    let ran = sandbox.pipe(&replies, explore).says("2 'cell, grown'").says("Noted: my heart");
    assert!(!ran.err.contains("%20") && !sandbox.read("j.jsonl").contains("grown"));
    assert_eq!(
        ran.json()["individuals"],
        json!([{"iri": "urn:t#my%20heart", "is": ["Organ"], "is_not": ["T_1", "T_2"]}])
    );
}

#[test]
fn what_is_harmless_of_a_withheld_axiom_is_still_suggested() {
    let sandbox = Sandbox::new();
    let schema =
        ":Emu rdfs:subClassOf :Bird ; owl:disjointWith :Flier . :Tit rdfs:subClassOf :Bird .";
    let data = ":a a :Tit, :Flier . :b a :Tit, :Flier . :c a :Bird, :Flier . :bat a :Flier . :rock a :Stone .";
    sandbox.write_owl("o.ttl", &format!("{schema} {data}"));
    assert_eq!(sandbox.run("axioms o.ttl --ontology o.ttl").sentences(), ["Tit SubClassOf Flier"]);
    sandbox.write_owl(
        "o.ttl",
        &format!("{schema} {data} :d a :Tit . :e a :Bird, :Flier . :f a :Bird, :Flier ."),
    );
    let near = sandbox.run("axioms o.ttl --ontology o.ttl --min-confidence 0.6").sentences();
    assert!(near.contains(&"Tit SubClassOf Flier".into()), "{near:?}");
}

#[test]
fn what_only_entails_is_not_suggested_again() {
    let sandbox = Sandbox::new();
    let schema =
        "SubClassOf(:A ObjectAllValuesFrom(:r :B)) SubClassOf(:A ObjectSomeValuesFrom(:r :C))";
    let data = "ClassAssertion(:A :x) ObjectPropertyAssertion(:r :x :y) ClassAssertion(:C :y) ClassAssertion(:C :z)";
    sandbox.write_owl("o.ofn", &format!("{schema} {data}"));
    let found = sandbox.run("axioms o.ofn --ontology o.ofn").sentences();
    assert!(!found.is_empty() && found.iter().all(|axiom| !axiom.starts_with("A ")), "{found:?}");
}

#[test]
fn check_asks_what_the_axioms_were_found_by() {
    let sandbox = Sandbox::new();
    sandbox.write_owl("o.ofn", "SubClassOf(:Cat :Pet) ClassAssertion(:Plant :fern)");
    sandbox.run("axioms --expert o.ofn -o old.txt").exits(0);
    sandbox.write_owl(
        "new.ofn",
        "Declaration(Class(:Cat)) Declaration(Class(:Pet)) ClassAssertion(:Plant :fern)",
    );
    sandbox.run("check new.ofn old.txt").exits(1);
    sandbox.run("check new.ofn old.txt --ontology o.ofn").exits(0);
    sandbox.write_owl("data.ttl", ":tib a :Cat, :Grey . :rex a :Pet .");
    sandbox.run("axioms data.ttl --ontology o.ofn -o found.txt").exits(0);
    sandbox.write_owl("bare.ttl", ":Cat a owl:Class . :Pet a owl:Class .");
    sandbox.write("typed.txt", "Cat SubClassOf Pet\n");
    sandbox.run("check bare.ttl typed.txt --ontology new.ofn").exits(1);
    sandbox.run("check data.ttl found.txt").exits(2).says("--ontology");
    sandbox.run("check data.ttl found.txt --ontology o.ofn").exits(0);
}
