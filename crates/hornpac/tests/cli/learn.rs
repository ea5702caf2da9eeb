//! `learn` and `info`.

use hornpac_testkit::generate::{Formula, clauses, rng};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn one_seed_has_one_output() {
    let sandbox = Sandbox::new();
    let run = |learner| {
        sandbox.run(&format!(
            "learn data/server.cnf -e 0.2 --seed 42 --format json --learner {learner}"
        ))
    };
    assert_eq!(run("closure").out, include_str!("golden/closure.json"));
    assert_eq!(run("horn1").out, include_str!("golden/horn1.json"));
}

#[test]
fn threads_do_not_change_a_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", Formula::new(26, clauses(&mut rng(5), 26, 45, &[2, 3, 3, 3])).dimacs());
    for learner in ["closure", "horn1"] {
        let run = |options: &str| {
            let ran = sandbox
                .run(&format!("learn f.cnf --learner {learner} --format json --trace t {options}"));
            (ran.exits(0).out, sandbox.read("t"))
        };
        assert!(["--threads 1", "--threads 2", "--threads 7"].map(run).iter().all_equal());
        assert_ne!(run("--seed 1").1, run("--seed 2").1);
    }
}

#[test]
fn each_format_holds_the_rules() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "f.cnf",
        "c 1 =a\nc 2 false\nc 3 x, y\nc 4 z\nc 5 h\np cnf 5 4\n-1 5 0\n-5 2 0\n-2 -3 0\n4 0\n",
    );
    let run = |options| sandbox.run(&format!("learn f.cnf --exclude h {options}")).exits(0);
    assert_eq!(run("").rules(), ["-> z", "=a -> \"false\"", "\"false\", \"x, y\" -> false"]);
    assert_eq!(run("--form canonical").rules()[1], "=a, z -> \"false\"");
    let csv =
        "premise,conclusion\n,z\n'=a,\"\"\"false\"\"\"\n\"\"\"false\"\", \"\"x, y\"\"\",false\n";
    assert_eq!(run("--format csv").out, csv);
    assert!(
        run("--format dimacs")
            .out
            .ends_with("c 5 h\np cnf 5 3\nc p show 1 2 3 4 0\n4 0\n-1 2 0\n-2 -3 0\n")
    );

    assert_eq!(run("-o out.JSON").out, "");
    let result: Value = serde_json::from_str(&sandbox.read("out.JSON")).unwrap();
    assert_eq!(result["variables"], json!(["=a", "false", "x, y", "z"]));
    assert_eq!(result["rules"][2], json!({"premise": ["false", "x, y"], "conclusion": null}));
    assert_eq!((&result["format_version"], &result["status"]), (&json!(1), &json!("pac")));
    let call = result["guarantee"]["equivalence_queries"].as_f64().unwrap();
    assert_eq!(
        result["guarantee"]["final_samples"].as_f64(),
        Some(((call + 20f64.log2()) / 0.05).ceil())
    );
}

#[test]
fn corner_cases_come_through_standard_input() {
    let sandbox = Sandbox::new();
    for learner in ["closure", "horn1"] {
        let learn =
            |formula| sandbox.pipe(formula, &format!("learn - -e 0.001 --learner {learner}"));
        assert_eq!(learn("p cnf 0 0\n").rules(), [""; 0]);
        assert_eq!(learn("p cnf 3 0\n").rules(), [""; 0]);
        assert_eq!(learn("p cnf 2 1\n0\n").says("unsatisfiable").rules(), ["-> false"]);
        assert_eq!(learn("p cnf 3 1\n-1 -2 -3 0\n").rules(), ["1, 2, 3 -> false"]);
        assert_eq!(learn("p cnf 3 3\n-1 2 2 0\n-1 2 0\n3 -3 1 0\n").rules(), ["1 -> 2"]);
    }
}

#[test]
fn a_filtered_result_says_so() {
    let ran = Sandbox::new().run("learn data/bike.cnf --about carbon --top 1 --format json");
    assert_eq!(ran.json()["rules"], json!([{"premise": ["carbon"], "conclusion": ["mountain"]}]));
    assert_eq!(ran.json()["filtered"].as_array().unwrap().len(), 2);
}

#[test]
fn warnings_reach_the_user_and_stay_in_the_result() {
    let sandbox = Sandbox::new();
    let exclusive =
        (1..=30).tuple_combinations().map(|(a, b): (i32, i32)| format!("-{a} -{b} 0\n")).join("");
    let ran = sandbox.pipe(&exclusive, "learn - -q --distribution uniform");
    for warning in
        ["no `p cnf` header", "the promise says little; try --distribution uniform+scales"]
    {
        assert!(ran.err.contains(warning) && ran.out.contains(warning), "{ran:?}");
    }
    assert!(!sandbox.pipe(&exclusive, "learn -").err.contains("says little"));
    sandbox.pipe("c 1 a\nc 2 _X1\nc 3 _X2\np cnf 3 0\n", "learn -").says("--exclude '_X*'");
}

#[test]
fn mistakes_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    for (arguments, message) in [
        ("missing.cnf", "missing.cnf: "),
        ("data/bike.cnf -e 1", "between 0 and 1"),
        ("data/bike.cnf -e 1e-300", "more than the limit"),
        ("data/bike.cnf --distribution scales+scales", "named twice"),
        ("data/digraphs.csv --negated --distribution clicks", "use `choices`"),
        ("data/bike.cnf --distribution uniform:1.5", "between 0 and 1"),
        ("data/bike.cnf -o x.json.gz", "pack the file afterwards"),
        ("data/bike.cnf -o same.json --trace ./same.json", "named for two results"),
        ("data/bike.cnf --time-limit nan", "positive number"),
        ("data/bike.cnf --project carbn", "did you mean `carbon`?"),
        ("data/bike.cnf --project city --about rack", "outside the vocabulary"),
        ("data/bike.cnf -o nowhere/rules.txt", "cannot write nowhere/rules.txt"),
        ("data/bike.cnf -o data/../data/bike.cnf", "also an input"),
        ("data/bike.cnf --trace data/bike.cnf", "also an input"),
    ] {
        assert_eq!(sandbox.run(&format!("learn {arguments}")).exits(2).says(message).out, "");
    }
}

#[test]
fn names_cannot_steer_a_terminal() {
    let ran = Sandbox::new().pipe("c 1 \x1b[2J\nc 2 b\np cnf 2 1\n-1 2 0\n", "learn -");
    assert_eq!(ran.rules(), [r#""\u001b[2J" -> b"#]);
}

#[test]
fn info_shows_how_a_file_was_read() {
    let out = Sandbox::new().run("info data/server.cnf").exits(0).out;
    for fact in [
        "variables:  18 (18 named)",
        "clauses:    28 (22 Horn)",
        "vocabulary: 16",
        "marks as auxiliary",
    ] {
        assert!(out.contains(fact), "{out}");
    }
}

#[test]
fn a_part_is_written_like_its_whole() {
    let sandbox = Sandbox::new();
    let pairs = (1..=50).flat_map(|a| (1..a).map(move |b| format!("-{a} -{b} 0\n")));
    sandbox.write("one.cnf", format!("p cnf 50 1225\n{}", pairs.collect::<String>()));
    for (options, part) in
        [("--top 1000", "first 1,000"), ("--symmetry '(1,2)' --orbits", "orbit, 1,177")]
    {
        let text = sandbox.run(&format!("learn one.cnf {options}")).exits(0).out;
        assert!(text.contains(&format!("{part} of 1,225 rules")), "{options}");
    }
    sandbox.write("tiny.cnf", "p cnf 1 1\n1 0\n");
    sandbox
        .run("sweep tiny.cnf --seeds 1000 -o runs.csv")
        .says("1,000 of 1,000 runs, 1,000 of them new");
}
