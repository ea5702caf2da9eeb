//! `diff`, `analyze --fail-on` and `check` exit with 0 only if there is nothing to find.

use hornpac_testkit::generate::pigeonhole;
use serde_json::json;

use crate::sandbox::Sandbox;

const TENT: &str = "features\n\tTent\n\t\toptional\n\t\t\tPole\n\t\t\tMat\nconstraints\n";

#[test]
fn a_change_that_no_rule_shows_fails_a_diff() {
    let sandbox = Sandbox::new();
    sandbox.write("old.uvl", TENT);
    sandbox.write("new.uvl", format!("{TENT}\t!Pole => Mat\n"));
    for options in ["", "--max-literals 1", "--exact"] {
        let found =
            sandbox.run(&format!("diff old.uvl new.uvl --format json {options}")).exits(1).json();
        assert_eq!((&found["edit"], &found["gained"]), (&json!("specialization"), &json!([])));
    }
    let chosen = sandbox.run("diff old.uvl new.uvl --exclude Mat").exits(0);
    assert!(chosen.out.contains("refactoring; over the chosen variables"));
    sandbox.run("diff old.uvl new.uvl --exclude '*'").exits(2).says("no variable to compare");
}

#[test]
fn variables_that_share_a_name_are_compared_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("old.cnf", "c 1 a\nc 2 x\nc 3 x\np cnf 3 1\n-2 3 0\n");
    sandbox.write("new.cnf", "c 1 a\nc 2 x\nc 3 x\np cnf 3 1\n2 3 0\n");
    sandbox.write("moved.cnf", "c 1 x\nc 2 x\nc 3 a\np cnf 3 1\n-1 2 0\n");
    sandbox.run("diff old.cnf new.cnf").exits(1);
    sandbox.run("diff old.cnf moved.cnf").exits(2).says("--exclude '*@*'");
    sandbox.run("diff old.cnf moved.cnf --exclude '*@*'").exits(0);
}

#[test]
fn a_row_that_sampling_would_miss_fails_a_diff_of_tables() {
    // Each row lacks one of 30 columns, so there are far too many closed sets for an exact search.
    let row = |lacking: usize| {
        (0..30).map(|column| if column == lacking { "0," } else { "1," }).collect::<String>()
            + "0\n"
    };
    let header = (0..30).map(|column| format!("c{column},")).collect::<String>() + "z\n";
    let table = header + &(0..30).map(row).collect::<String>();
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", &table);
    sandbox.write("same.csv", &table);
    sandbox.write("new.csv", table + &row(30));
    sandbox.run("diff old.csv same.csv").exits(0);
    sandbox.run("diff old.csv new.csv").exits(1);
}

#[test]
fn a_gate_that_is_stopped_does_not_pass() {
    let sandbox = Sandbox::new();
    let mut easier = pigeonhole(14);
    sandbox.write("hard.cnf", easier.dimacs());
    easier.clauses.pop();
    sandbox.write("easier.cnf", easier.dimacs());
    sandbox.write("r.txt", "-> 1\n");
    for gate in
        ["diff hard.cnf easier.cnf", "analyze hard.cnf --fail-on dead", "check hard.cnf r.txt"]
    {
        sandbox.run(&format!("{gate} --time-limit 0.2")).exits(3);
    }
}

#[test]
fn a_void_model_fails_on_anything_and_an_empty_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("void.uvl", format!("{TENT}\t!Tent\n"));
    for kind in ["void", "core", "dead", "false-optional", "atomic-set", "redundant"] {
        sandbox.run(&format!("analyze void.uvl --fail-on {kind}")).exits(1).says("Failed on: void");
    }
    sandbox.write("empty.cnf", "p cnf 0 0\n");
    sandbox.write("comments.txt", "# to do\n");
    for gate in [
        "analyze empty.cnf --fail-on dead",
        "diff empty.cnf empty.cnf",
        "check empty.cnf empty.cnf",
        "check data/bike.cnf comments.txt",
    ] {
        sandbox.run(gate).exits(2);
    }
}

#[test]
fn hidden_dependencies_do_not_depend_on_the_order_of_the_variables() {
    let sandbox = Sandbox::new();
    let names = "c 1 a\nc 2 b\nc 3 c\nc 4 d\n";
    let counts = [[1, 2, 3, 4], [4, 3, 2, 1], [2, 4, 1, 3], [3, 1, 4, 2]].map(|[a, b, c, d]| {
        // By cases, a needs b, which is the same as c.
        let clauses =
            format!("-{a} {b} {d} 0\n-{d} {b} 0\n-{b} {c} 0\n-{c} {b} 0\n-{a} {c} {d} 0\n");
        sandbox.write("f.cnf", format!("{names}p cnf 4 5\n{clauses}"));
        sandbox.run("analyze f.cnf --format json").json()["hidden_dependencies"].clone()
    });
    assert_eq!(counts, [1; 4]);
}

#[test]
fn clauses_with_variables_of_their_own_are_checked_together() {
    let sandbox = Sandbox::new();
    sandbox.write("input.cnf", "c 1 a\nc 2 b\np cnf 2 1\n-1 2 0\n");
    sandbox.write("same.cnf", "c 1 a\nc 2 b\np cnf 3 2\n-1 3 0\n-3 2 0\n");
    sandbox.write("more.cnf", "c 1 a\nc 2 b\np cnf 3 2\n-2 3 0\n-3 1 0\n");
    assert!(
        sandbox
            .run("check input.cnf same.cnf --negated")
            .exits(0)
            .out
            .starts_with("valid: the 2 clauses")
    );
    let found = sandbox.run("check input.cnf more.cnf --negated --format json").exits(1).json();
    assert_eq!(found["excluded_model"], json!(["b"]));
}

#[cfg(unix)]
#[test]
fn a_reader_that_goes_away_changes_no_verdict() {
    let sandbox = Sandbox::new();
    for gate in [
        "diff data/bike.cnf data/bike-next.cnf",
        "analyze data/scooter.uvl --fail-on dead",
        "check data/bike.cnf data/bike.rules",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            sandbox.command(gate).stdout(writer).output().unwrap().status.code(),
            Some(1),
            "{gate}"
        );
    }
}
