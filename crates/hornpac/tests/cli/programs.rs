//! `--oracle-cmd`, with programs that behave and programs that do not.
#![cfg(unix)]

use std::time::Duration;

use hornpac::Cancel;
use hornpac_expert::{Interview, Knowledge, Program};
use hornpac_formats::{InputFormat, Source, TableReader};
use hornpac_testkit::{Domain, assert_conforms, mask_of};

use crate::sandbox::{Ran, Sandbox, digraph_oracle, root};

/// Exploration first asks `-> false`, and then `-> a`, `c -> false` and so on.
const OPENING: &str = r#"
echo '{"protocol": 1, "variables": ["a", "b", "c"]}'
read q; echo '{"holds": false, "counterexample": ["a"]}'
read q; echo '{"holds": true}'
read q
"#;

fn learn_with(sandbox: &Sandbox, script: &str, options: &str) -> Ran {
    sandbox.write("oracle.sh", script);
    sandbox.run(&format!("learn --exact --oracle-cmd 'exec sh oracle.sh' {options}"))
}

#[test]
fn a_program_conforms() {
    let source = Source::open(&root().join("data/digraphs.csv")).unwrap();
    let rows = TableReader::new(InputFormat::Csv).read(&source).unwrap().rows;
    let domain = Domain::new(7, rows.iter().map(|row| mask_of(row.present.iter())).collect());
    let command = shlex::split(&digraph_oracle()).unwrap().remove(1);
    let mut program = Program::start(&command, Duration::from_secs(60), &Cancel::new()).unwrap();
    let knowledge = Knowledge::new(program.vocabulary().clone());
    assert_conforms(&mut Interview::new(&mut program, knowledge), &domain);
    program.finish().unwrap();
}

#[test]
fn no_question_is_asked_twice_and_the_vocabulary_can_be_chosen() {
    let sandbox = Sandbox::new();
    let command =
        "learn --oracle-cmd 'tee asked | python3 data/integers.py' -e 0.001 --exclude even";
    let rules = sandbox.run(command).rules();
    assert!(rules.contains(&"odd, perfect -> false".into()));
    let asked = sandbox.read("asked");
    assert!(itertools::Itertools::all_unique(&mut asked.lines()) && !asked.contains("even"));
}

#[test]
fn a_program_that_misbehaves_is_an_error_and_the_rules_so_far_are_kept() {
    let no = |rest: &str| format!(r#"echo '{{"holds": false{rest}}}'"#);
    for (ending, cause) in [
        ("exit 7".into(), "ended (exit status: 7) before giving an answer to a, c -> false"),
        ("exec >&-; sleep 60".into(), "closed its output"),
        ("echo thinking".into(), "printed `thinking` instead of"),
        ("echo '{}'".into(), "instead of"),
        ("echo '[true, null, null, null]'".into(), "instead of"),
        (r"printf '\377\n'".into(), "unreadable"),
        (r#"echo '{"holds": null}'"#.into(), "only `explore`"),
        (no(""), "without a counterexample"),
        (no(r#", "counterexample": ["a", "c"], "unknown": ["b"]"#), "only `explore`"),
        (no(r#", "counterexample": ["a", "1"]"#), "no variable is called `1`"),
        (no(r#", "counterexample": ["a"]"#), "{a} does not refute a, c -> false"),
        (no(r#", "counterexample": ["c"]"#), "{c} breaks the accepted rule -> a"),
    ] {
        let ran =
            learn_with(&Sandbox::new(), &format!("{OPENING}{ending}"), "").exits(2).says(cause);
        assert!(ran.out.starts_with("# stopped") && ran.out.ends_with("\n-> a\n"), "{}", ran.out);
    }
}

#[test]
fn a_bad_greeting_or_an_answer_too_many_is_an_error() {
    let sandbox = Sandbox::new();
    let greeting =
        |protocol, names| format!(r#"echo '{{"protocol": {protocol}, "variables": [{names}]}}'"#);
    for (script, cause) in [
        ("no-such-command".into(), "before giving its list of variables"),
        (greeting(2, ""), "protocol 2"),
        (greeting(1, r#""a", "a""#), "`a` twice"),
        (greeting(1, "") + r#"; yes '{"holds": true}'"#, "more answers than"),
    ] {
        learn_with(&sandbox, &script, "").exits(2).says(cause);
    }
}

#[test]
fn a_program_that_hangs_is_ended_with_its_children() {
    // A survivor would hold standard error open, and the run would not return for ten minutes.
    let script = format!("trap '' TERM HUP; sleep 600 &{OPENING}sleep 600; touch survived");
    let sandbox = Sandbox::new();
    learn_with(&sandbox, &script, "--oracle-timeout 1").exits(2).says("timed out after 1 s");
    assert!(learn_with(&sandbox, &script, "--time-limit 1").exits(3).out.ends_with("\n-> a\n"));
    learn_with(&sandbox, "sleep 600", "--time-limit 0.2").exits(3);
    assert!(!sandbox.path("survived").exists());
}

#[test]
fn voting_mends_random_errors_and_is_never_exact() {
    let sandbox = Sandbox::new();
    let noise = "import json, random, sys
random.seed(1)
for line in sys.stdin:
    answer = json.loads(line)
    if 'holds' in answer and random.random() < 0.1:
        answer = {'holds': not answer['holds']} | ({'counterexample': ['odd', 'even']} if answer['holds'] else {})
    print(json.dumps(answer), flush=True)";
    sandbox.write("noise.py", noise);
    let truth = sandbox.run("learn --exact --oracle-cmd 'python3 data/integers.py'").rules();
    let noisy = "--oracle-cmd 'python3 data/integers.py | python3 noise.py' --error-rate 0.1";
    for (command, epsilon) in [("learn --exact", 0.0), ("learn -e 0.01", 0.01), ("explore j", 0.0)]
    {
        assert_eq!(sandbox.run(&format!("{command} {noisy} -d 0.01")).rules(), truth);
        let result = sandbox.run(&format!("{command} {noisy} -d 0.01 --format json")).json();
        let promise = [&result["guarantee"]["epsilon"], &result["guarantee"]["delta"]];
        assert!(
            result["status"] == "pac" && result["all_valid"] == false && promise == [epsilon, 0.01]
        );
    }
    assert!(sandbox.run("explore j").out.starts_with("# pac"));
    sandbox.run(&format!("learn {noisy} --learner horn1")).exits(2).says("whole counterexamples");
    sandbox.run(&format!("learn {noisy} --max-literals 2")).exits(2).says("certainty");
}

#[test]
fn answers_that_were_trusted_more_do_not_count_as_voted() {
    let sandbox = Sandbox::new();
    for (number, earlier) in ["", "--error-rate 0.1"].into_iter().enumerate() {
        let command = format!("explore {number} --oracle-cmd 'python3 data/integers.py'");
        sandbox.run(&format!("{command} {earlier}")).exits(0);
        sandbox.run(&format!("{command} --error-rate 0.2")).exits(2).says("not safe at 0.2");
    }
}

const CLASSIFIER: &str = r#"import json, sys
print(json.dumps({"protocol": 1, "variables": ["a", "b", "c"], "queries": sys.argv[1:]}), flush=True)
sets = [set(it) for it in ["", "a", "b", "c", "ab", "ac", "bc", "abc"]]
accepts = lambda it: "a" not in it or "b" in it
keeps = lambda it, rule: not it >= set(rule["premise"]) or rule["conclusion"] is not None and it >= set(rule["conclusion"])
for question in map(json.loads, sys.stdin):
    if "sets" in question:
        answer = {"members": [accepts(it) for it in question["sets"]]}
    else:
        wrong = [sorted(it) for it in sets if accepts(it) != all(keeps(it, rule) for rule in question["rules"])]
        answer = {"counterexample": wrong[0] if wrong else None}
    print(json.dumps(answer), flush=True)
"#;

#[test]
fn a_program_may_answer_membership_queries_only() {
    let sandbox = Sandbox::new();
    sandbox.write("f.py", CLASSIFIER);
    let learn = |queries: &str, options: &str| {
        sandbox.run(&format!("learn --oracle-cmd 'python3 f.py membership {queries}' {options}"))
    };
    for (queries, options, start) in
        [("", "", "# pac: weak"), ("", "--exact", "# exact"), ("equivalence", "", "# exact")]
    {
        let ran = learn(queries, options);
        assert!(
            ran.out.starts_with(start)
                && ran.out.contains("may be invalid") == start.contains("pac"),
            "{}",
            ran.out
        );
        assert_eq!(ran.rules(), ["a -> b"]);
    }
    let stopped = learn("", "--max-questions 50 --format json").exits(3).json();
    assert!(stopped["status"] == "stopped" && stopped["measured"]["samples"] == 5);
    for option in [
        "--guarantee strong",
        "--learner closure",
        "--max-literals 2",
        "--project a",
        "--distribution choices",
    ] {
        learn("", option).exits(2).says("membership queries");
    }
}
