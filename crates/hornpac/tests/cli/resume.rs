//! `learn --resume`.

use hornpac_testkit::generate::pigeonhole;

use crate::sandbox::Sandbox;

const FORMATS: [&str; 4] = ["txt", "json", "cnf", "csv"];

/// So lax that it misses most rules.
const HASTY: &str = "-e 0.9 -d 0.9 --complete 0 --no-initial-rules";

fn basis(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    sandbox.run(&format!("learn {arguments} --form canonical")).rules()
}

#[test]
fn the_rules_of_any_format_are_kept() {
    let sandbox = Sandbox::new();
    let exact = basis(&sandbox, "data/server.cnf --exact");
    assert_ne!(basis(&sandbox, &format!("data/server.cnf {HASTY}")), exact);
    for ending in FORMATS {
        sandbox.run(&format!("learn data/server.cnf --exact -o r.{ending}")).exits(0);
        assert_eq!(basis(&sandbox, &format!("data/server.cnf {HASTY} --resume r.{ending}")), exact);
    }
}

#[test]
fn a_part_of_the_rules_leads_to_the_basis_of_a_fresh_run() {
    let sandbox = Sandbox::new();
    for input in ["data/server.cnf", "data/digraphs.csv", "data/bike.cnf --exclude '*_motor'"] {
        let exact = basis(&sandbox, &format!("{input} --exact"));
        for ending in FORMATS {
            sandbox.run(&format!("learn {input} --top 3 -o r.{ending}")).exits(0);
            assert_eq!(basis(&sandbox, &format!("{input} --exact --resume r.{ending}")), exact);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_stopped_run_goes_on_in_its_own_file() {
    let sandbox = Sandbox::new();
    sandbox.write("tires.sh", "for n in 1 2 3 4 5 6 7 8; do read q; echo \"$q\"; done");
    let tiring = "--oracle-cmd 'sh tires.sh | python3 data/integers.py'";
    sandbox.run(&format!("learn --exact {tiring} -o r.txt")).exits(2);
    let stopped = sandbox.read("r.txt");
    assert!(stopped.starts_with("# stopped") && stopped.contains("perfect ->"), "{stopped}");

    let command = "learn --exact --form canonical --oracle-cmd 'python3 data/integers.py'";
    sandbox.run(&format!("{command} --resume r.txt -o r.txt")).exits(0);
    assert_eq!(sandbox.read("r.txt"), sandbox.run(command).out);
}

#[test]
fn an_invalid_rule_is_dropped_with_a_warning() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.run("learn data/bike.cnf --exact --form canonical --resume data/bike.rules -q");
    let warnings: Vec<&str> = ran.err.lines().filter(|line| line.contains("invalid")).collect();
    assert!(matches!(warnings[..], [line] if line.contains("bike.rules:4")), "{}", ran.err);
    assert_eq!(ran.rules(), basis(&sandbox, "data/bike.cnf --exact"));
}

#[test]
fn a_run_that_is_stopped_while_validating_leaves_the_file_alone() {
    let (sandbox, rules) = (Sandbox::new(), "1, 17 -> false\n-> false\n2, 18 -> false\n");
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    sandbox.write("r.txt", rules);
    sandbox.run("learn hard.cnf --resume r.txt -o r.txt --time-limit 0.3").exits(3);
    assert_eq!(sandbox.read("r.txt"), rules);
}

#[test]
fn horn1_cannot_start_from_rules() {
    let command = "learn data/digraphs.csv --learner horn1 --resume data/digraphs.rules";
    Sandbox::new().run(command).exits(2).says("horn1");
}

#[test]
fn a_file_with_a_rule_that_would_be_lost_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.run("learn data/bike.cnf --exact -o bike.txt").exits(0);
    sandbox.write("foreign.cnf", "c 1 belt\nc 2 rack\np cnf 3 1\n-1 3 0\n");
    sandbox.run("learn data/digraphs.csv --exact -o digraphs.txt").exits(0);
    sandbox.write("numbers.txt", "even -> prime\n");
    let mut cases = vec![
        ("learn data/bike-next.cnf", "bike.txt"),
        ("compile data/bike-next.cnf", "bike.txt"),
        ("learn data/bike.cnf --max-literals 2", "bike.txt"),
        ("compile data/bike.cnf", "foreign.cnf"),
        ("learn data/bike.cnf --format dot", "bike.txt"),
        ("learn data/digraphs.csv --min-support 0.3", "digraphs.txt"),
    ];
    cases.extend(
        cfg!(unix).then_some(("learn --oracle-cmd 'python3 data/integers.py'", "numbers.txt")),
    );
    for (command, file) in cases {
        let before = sandbox.read(file);
        sandbox
            .run(&format!("{command} --resume {file} -o ./{file}"))
            .exits(2)
            .says("must not replace");
        assert_eq!(sandbox.read(file), before);
        sandbox.run(&format!("{command} --resume {file} -o other.txt")).exits(0);
    }
}

#[test]
fn a_format_that_cannot_count_tests_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("r.txt", "belt -> rack\n");
    for command in ["learn data/bike.cnf -o r.csv", "compile data/bike.cnf --format plain-dimacs"] {
        sandbox.run(&format!("{command} --resume r.txt")).exits(2).says("must count the tests");
        sandbox.run(&format!("{command} --resume r.txt --exact")).exits(0);
    }
}
