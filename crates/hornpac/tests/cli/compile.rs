//! `compile`, `--negated` for formulas, `--solver`, and what a summary says.

use hornpac_testkit::generate::{Formula, clauses, pigeonhole, product_family, rng};
use itertools::Itertools;

use crate::sandbox::{Sandbox, digraph_oracle};

#[test]
fn rules_about_what_is_off_read_back_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", "c 1 a\nc 2 b\nc 3 c\nc 4 not a\np cnf 4 3\n-1 2 3 0\n-2 3 0\n1 4 0\n");
    assert_eq!(
        sandbox.run("learn f.cnf --negated --exact").rules(),
        ["a -> c", "b -> c", "not a@1 -> not a"]
    );
    assert!(
        sandbox
            .run("learn f.cnf --negated --exact --format dimacs")
            .out
            .ends_with("-1 3 0\n-2 3 0\n1 4 0\n")
    );
    for file in ["r.txt", "r.json", "r.csv", "r.cnf"] {
        sandbox.run(&format!("learn data/server.cnf --negated --exact --project tls,openssl,rustls,fips -o {file}")).exits(0);
        let command =
            format!("check data/server.cnf {file} --project tls,openssl,rustls,fips --format json");
        let found = sandbox.run(&command).exits(0).json();
        assert_eq!(found["errors"]["choices"]["strong"]["value"], 0.0, "{file}");
    }
    sandbox
        .run("check data/server.cnf data/server.cnf")
        .exits(2)
        .says("--negated takes any clause");
}

#[test]
fn check_measures_any_cnf() {
    let sandbox = Sandbox::new();
    let error = |file: &str| {
        let found = sandbox
            .run(&format!("check data/server.cnf {file} --negated --format json"))
            .exits(0)
            .json();
        found["errors"]["choices"]["strong"]["value"].as_f64().unwrap()
    };
    sandbox.run("compile data/server.cnf --exact -o out.cnf").exits(0).says("before, none after");
    assert!(error("data/server.cnf") > 0.1 && error("out.cnf") == 0.0);
    sandbox.write("wrong.cnf", "p cnf 3 1\n1 -3 0\n");
    assert!(
        sandbox
            .run("check data/cases.cnf wrong.cnf --negated")
            .exits(1)
            .out
            .contains("(line 2): c -> a")
    );
    sandbox.run("compile data/digraphs.csv").exits(2).says("only a formula");
}

#[test]
fn compile_is_exact_if_that_is_cheap_and_else_keeps_its_promise_for_whole_configurations() {
    let sandbox = Sandbox::new();
    let compile =
        |rest: &str| sandbox.run(&format!("compile {rest} --format json")).exits(0).json();
    assert_eq!(compile("data/server.cnf")["status"], "exact");
    assert_eq!(
        compile("data/server.cnf --distribution clicks")["guarantee"]["distributions"][0],
        "clicks"
    );

    // Free variables put it beyond the budget for an exact result.
    sandbox.write("f.cnf", product_family(60, 3).dimacs().replace("p cnf 60 ", "p cnf 5001 "));
    let result = compile("f.cnf -e 0.1");
    assert_eq!(
        result["guarantee"]["distributions"],
        serde_json::json!(["uniform", "scales", "choices", "clicks"])
    );
    sandbox.write("r.json", result.to_string());
    let error = |rules: &str| {
        let options = "--negated --distribution clicks --eval-samples 300 --format json";
        sandbox.run(&format!("check f.cnf {rules} {options}")).exits(0).json()["errors"]["clicks"]["strong"].take()
    };
    assert!(
        error("f.cnf")["low"].as_f64() > Some(0.1) && error("r.json")["high"].as_f64() < Some(0.1)
    );
}

#[test]
fn neither_threads_nor_the_solver_change_a_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", product_family(45, 3).dimacs());
    for command in [
        "learn",
        "learn --exact",
        "learn --negated",
        "compile",
        "compile --exact",
        "compile --distribution clicks",
        "learn --distribution clicks+uniform:0.1",
    ] {
        let run =
            |options| sandbox.run(&format!("{command} f.cnf --format json {options}")).exits(0).out;
        assert!(
            ["--threads 1", "--threads 3", "--solver varisat"].map(run).iter().all_equal(),
            "{command}"
        );
    }
    sandbox.run("learn f.cnf --solver varisat").says("; 0 quick searches");
}

#[test]
fn a_stopped_run_says_what_is_known() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    let ran = sandbox.run("learn hard.cnf --time-limit 0.2 --format json").exits(3);
    let result = ran.says("not even known whether the input is satisfiable").json();
    assert!(
        result["measured"].is_null()
            && result["satisfiable"].is_null()
            && result["complete_literals"] == 0
    );

    let command = "learn data/bike.cnf -e 0.000000002 --time-limit 3 --format json";
    let result = sandbox
        .run(command)
        .exits(3)
        .says("Measured, not promised")
        .says("larger --epsilon")
        .json();
    assert!(
        result["status"] == "stopped"
            && result["satisfiable"] == true
            && result["complete_literals"] == 2
    );
    assert!(
        result["measured"]["error_high"].as_f64() < Some(0.3)
            && result["measured"]["confidence"] == 0.95
    );

    sandbox.write("dense.cnf", Formula::new(100, clauses(&mut rng(1), 100, 250, &[3])).dimacs());
    let ran = sandbox.run("compile dense.cnf --complete 5 --time-limit 1").exits(3);
    ran.says("trying for an exact result");

    let ran = sandbox.run("compile hard.cnf --exact --replace --time-limit 0.2").exits(3);
    assert!(
        ran.says("clauses are kept").out.contains("\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 0\n")
    );
}

#[test]
fn a_summary_names_its_sets_and_its_evidence() {
    let sandbox = Sandbox::new();
    sandbox
        .run("learn data/bike.cnf")
        .says("proved valid")
        .says("that fit together, as in a configurator");
    sandbox.run("learn data/bike.cnf --distribution scales").says("see --distribution choices");
    let ran = sandbox
        .run(&format!("learn {} --bound tight", digraph_oracle()))
        .says("accepted by the oracle");
    assert!(!ran.err.contains("proved") && ran.out.contains(" uniform+scales, "));
}
