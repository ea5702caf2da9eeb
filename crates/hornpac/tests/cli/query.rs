//! `hornpac query`

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_yes_argues_by_cases() {
    let ran = Sandbox::new().run("query data/cases.cnf '-> c'").exits(0);
    let cases = "  case a:\n    line 6: a -> c  # so c\n  case b:\n    line 7: b -> c  # so c\n";
    assert_eq!(ran.out, format!("yes: -> c\n  line 8: -> a | b  # so a or b\n{cases}"));
    let answer = Sandbox::new().run("query data/cases.cnf '-> c' --format json").json();
    assert_eq!(answer["clauses"][0], json!({"line": 8, "literals": [1, 2], "text": "-> a | b"}));
    assert_eq!(answer["argument"][1], json!({"depth": 0, "case": "a"}));
}

#[test]
fn a_no_has_a_small_counterexample() {
    let answer = Sandbox::new().run("query data/cases.cnf 'c -> a' --format json").exits(1).json();
    assert_eq!((&answer["holds"], &answer["counterexample"]), (&json!(false), &json!(["b", "c"])));
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    Sandbox::new().run("query data/bike.cnf 'blet, carbn'").exits(2).says("did you mean `belt`");
}

#[test]
fn piped_queries_get_an_answer_each_even_after_a_bad_one() {
    let ran = Sandbox::new().pipe("a\r\n\n# note\nz\nb -> a, b\n", "query data/cases.cnf");
    let ran = ran.exits(2).says("standard input:4");
    assert_eq!(ran.out, "a -> true\n  always: c\nerror: z\nno: b -> a\n  counterexample: {b, c}\n");
}

const SHOP: &str = "c 1 a\nc 2 b\nc 3 c\nc 4 d\nc 5 core\nc 6 dead\np cnf 6 4\n\
                    -1 2 3 0\n-3 -4 0\n5 0\n-6 0\n";

#[test]
fn a_set_keeps_what_it_causes_apart_with_or_without_negated() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.cnf", SHOP);
    let expected = "a, not b -> c\n  excluded: d\n  always: core\n  never: dead\n";
    for flag in ["", "--negated"] {
        assert_eq!(sandbox.run(&format!("query shop.cnf '!b, a' {flag}")).exits(0).out, expected);
        let ran = sandbox.run(&format!("query shop.cnf 'a, core => b | ¬d' {flag}")).exits(0);
        assert_eq!(
            ran.out,
            "yes: a, core -> b | not d\n  line 8: a -> b | c  # so b or c\n  case b: as claimed\n  case c:\n    line 9: c, d -> false  # so not d\n"
        );
    }
    assert_eq!(
        sandbox.run("query shop.cnf c --format json").json(),
        json!({"premise": ["c"], "conclusion": ["core"], "closure": ["c", "core"],
               "excluded": ["d", "dead"], "always": ["core"], "never": ["dead"]})
    );
    let negated = sandbox.run("query shop.cnf '\"not a\", c' --negated --format json").json();
    assert_eq!(negated["closure"], json!(["c", "core", "not a", "not d", "not dead"]));
}

#[test]
fn a_contradiction_always_has_a_reason_and_a_consequence_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.cnf", SHOP);
    assert_eq!(
        sandbox.run("query shop.cnf 'a, c, d'").exits(0).out,
        "a, c, d -> false\n  undo: c\n  because c, d -> false\n    line 9: c, d -> false  # a contradiction\n"
    );
    let out = sandbox.run("query shop.cnf 'a, d' --explain").exits(0).out;
    assert!(
        out.ends_with("  because d -> not c\n    line 9: c, d -> false  # so not c\n"),
        "{out}"
    );
}

#[test]
fn a_syntax_error_gets_no_suggestion() {
    let ran = Sandbox::new().run("query data/bike.cnf 'carbon ^ belt'").exits(2).says("bad syntax");
    assert!(!ran.err.contains("did you mean"));
}
