//! The files of version 0.2.0.

use itertools::Itertools;
use serde_json::json;

use super::{rows, with_files};

#[test]
fn rules_with_negations_are_the_clauses_of_their_input() {
    let sandbox = with_files("0.2.0");
    sandbox.write("mailed.txt", sandbox.read("negated.txt").replace("each rule", "each\u{a0}rule"));
    for file in
        ["negated.txt", "mailed.txt", "negated.json", "negated.cnf", "negated.csv --negated"]
    {
        let ran = sandbox.run(&format!("diff data/bike.cnf {file} --format json")).exits(0);
        assert_eq!(ran.json()["edit"], "refactoring");
    }
    for file in ["negated.txt", "negated.json", "negated.cnf", "negated.csv", "compiled.txt"] {
        let command = format!("check data/bike.cnf {file} --eval-samples 300 --format json");
        let checked = sandbox.run(&command).exits(0).json();
        assert!(checked["precision"] == 1.0 && checked["recall"] == 1.0, "{file}: {checked}");
    }
}

#[test]
fn rules_with_bins_question_marks_and_literal_values_keep_their_supports() {
    let sandbox = with_files("0.2.0");
    for (file, text, table) in [
        ("bins.txt", "bins.txt", "data/members.csv"),
        ("bins.json", "bins.txt", "data/members.csv"),
        ("unknown.txt", "unknown.txt", "animals.csv"),
        ("unknown.json", "unknown.txt", "animals.csv"),
        ("unknown-plain.txt", "unknown-plain.txt", "animals.csv"),
        ("cars.txt", "cars.txt", "cars.csv"),
        ("cars.json", "cars.txt", "cars.csv"),
    ] {
        let saved = sandbox.read(text);
        let supports = saved.lines().filter_map(|line| line.split_once("  # support "));
        let supports = supports.map(|(_, support)| support.to_owned()).collect_vec();
        let applied = sandbox.run(&format!("apply {file} {table} --format json")).exits(0).json();
        let rules = applied["rules"].as_array().unwrap();
        assert!(supports.len() > 3);
        assert_eq!(rules.iter().map(|rule| rule["support"].to_string()).collect_vec(), supports);
        let checked = sandbox.run(&format!("check {table} {file} --format json")).exits(0).json();
        assert_eq!(checked["recall"], 1.0, "{file}");
    }
}

#[test]
fn what_was_begun_with_an_attribute_for_each_value_goes_on() {
    let sandbox = with_files("0.2.0");
    let old = sandbox.run("learn cars.txt --exact").rules().len();
    assert_eq!(sandbox.run("learn cars.csv --exact --resume cars.json").rules().len(), old);
    sandbox.run("sweep cars.csv -e 0.3 --seeds 3 -o cars-sweep.csv").exits(0).says("1 of them new");

    let supports = |text: &str| {
        let figures = text.lines().filter_map(|line| line.split_once("  # support "));
        figures.map(|(_, rest)| rest.split(',').next().unwrap().to_owned()).collect_vec()
    };
    for (file, table) in
        [("cars-negated.txt", "cars.csv"), ("fruit.txt", "fruit.csv"), ("tea.txt", "tea.basket")]
    {
        let saved = supports(&sandbox.read(file));
        assert!(!saved.is_empty());
        assert_eq!(supports(&sandbox.run(&format!("apply {file} {table}")).exits(0).out), saved);
        sandbox.run(&format!("check {table} {file}")).exits(0);
    }
}

#[test]
fn a_sweep_is_reported_and_goes_on_with_its_old_rows() {
    let sandbox = with_files("0.2.0");
    let old = rows(&sandbox);
    assert!(old.len() == 8 && old.iter().all(|row| row["version"] == "0.2.0"));
    sandbox.run("report sweep.csv").exits(0).says("Reported on 8 runs");
    let command = "sweep data/bike.cnf data/digraphs.csv -e 0.3,0.1 --seeds 3 -o sweep.csv";
    sandbox.run(command).exits(0).says("12 of 12 runs, 4 of them new");
    let all = rows(&sandbox);
    assert!(
        old.iter().all(|old| all
            .iter()
            .any(|row| old.iter().all(|(column, value)| row[column] == *value)))
    );
}

#[test]
fn a_journal_keeps_its_added_variables_and_corrections() {
    let sandbox = with_files("0.2.0");
    let ran = sandbox.run("explore grown.jsonl --save-examples examples.csv");
    assert_eq!(ran.rules(), ["-> a"]);
    assert_eq!(sandbox.read("examples.csv").lines().collect_vec(), [",a,b,c", "first,1,0,1"]);
}

#[test]
fn journals_about_relations_and_an_ontology_need_no_new_answer() {
    let sandbox = with_files("0.2.0");
    let rules = "\nnear(X,Y) :- near(Y,X).\nnear(X,X) :- near(X,Y), near(Y,Y).\n";
    let found = sandbox.run("explore relations.jsonl").exits(0).out;
    assert!(found.starts_with("% exact: ") && found.ends_with(rules), "{found}");

    let command = "explore ontology.jsonl --ontology data/pond.ttl --attributes @fish.attributes";
    let found = sandbox.run(&format!("{command} --format json")).exits(0).json();
    let tadpole = json!({"iri": "urn:example:pond#tadpole", "is": ["Animal"], "is_not": ["Fish"]});
    assert_eq!((&found["status"], &found["individuals"]), (&json!("exact"), &json!([tadpole])));
}
