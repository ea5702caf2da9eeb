//! `learn` without sampling, and the views of its result.

use hornpac_testkit::generate::{pigeonhole, product_family};

use crate::sandbox::Sandbox;

#[test]
fn every_learner_gives_the_same_exact_basis() {
    let sandbox = Sandbox::new();
    let learn = |learner| {
        let arguments = "learn data/server.cnf --exact --form canonical --format json --learner";
        sandbox.run(&format!("{arguments} {learner}")).exits(0).json()
    };
    let [closure, horn1, exploration] = ["closure", "horn1", "exploration"].map(learn);
    for result in [&closure, &horn1, &exploration] {
        assert_eq!((&result["status"], &result["rules"]), (&"exact".into(), &closure["rules"]));
        assert!(result["guarantee"].is_null() && result["counts"]["samples"] == 0);
    }
    assert!(horn1["counts"]["equivalence_queries"].as_u64() > Some(20));
}

#[test]
fn an_exact_run_that_is_stopped_is_not_called_exact() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(13).dimacs());
    let ran = sandbox.run("learn hard.cnf --exact --time-limit 0.2 --format json").exits(3);
    assert_eq!(ran.json()["status"], "stopped");
}

#[test]
fn pairs_come_reduced_or_in_full() {
    let sandbox = Sandbox::new();
    sandbox.write("chain.cnf", "p cnf 4 3\n-1 2 0\n-2 3 0\n-3 -4 0\n");
    let reduced = sandbox.run("learn chain.cnf --max-literals 2");
    let reduced = reduced.says("0 core, 0 dead, 3 requires, 3 excludes");
    assert_eq!(reduced.rules(), ["1 -> 2", "2 -> 3", "3, 4 -> false"]);
    assert_eq!(
        sandbox.run("learn chain.cnf --max-literals 2 --all-pairs").rules(),
        ["1 -> 2, 3", "2 -> 3", "1, 4 -> false", "2, 4 -> false", "3, 4 -> false"]
    );
    sandbox.run("learn chain.cnf --all-pairs").exits(2).says("needs --max-literals 2");
}

#[test]
fn too_many_literals_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("large.cnf", product_family(300, 1).dimacs());
    sandbox
        .run("learn large.cnf --max-literals 6 --time-limit 0.2")
        .exits(3)
        .says("may not finish");
}

#[test]
fn a_group_is_one_line_that_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.write("one.cnf", "p cnf 3 3\n-1 -2 0\n-1 -3 0\n-2 -3 0\n");
    assert_eq!(sandbox.run("learn one.cnf --groups").rules(), ["at most one of 1, 2, 3"]);
    sandbox.run("learn one.cnf --groups -o one.rules").exits(0);
    assert_eq!(sandbox.run("check one.cnf one.rules --format json").json()["recall"], 1.0);
}

#[test]
fn hidden_rules_are_those_beyond_the_horn_clauses() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", "p cnf 5 4\n-1 2 3 0\n-2 4 0\n-3 4 0\n-1 5 0\n");
    assert_eq!(sandbox.run("learn f.cnf --exact --hidden").rules(), ["1 -> 4"]);
}

#[test]
fn a_drawing_merges_equivalent_variables_and_keeps_names_as_text() {
    let sandbox = Sandbox::new();
    let names = "c 1 a\"];x\nc 2 b\nc 3 c\nc 4 d\n";
    sandbox.write("f.cnf", format!("{names}p cnf 4 3\n-1 2 0\n-2 1 0\n-1 -3 4 0\n"));
    let drawing = sandbox.run("learn f.cnf --exact --format dot").exits(0).out;
    assert!(drawing.contains(r#"v0 [label="a\"];x\n" + "b"]"#), "{drawing}");
    assert!(drawing.contains("v2 -> j") && drawing.contains(" -> v3") && !drawing.contains("v1"));
}
