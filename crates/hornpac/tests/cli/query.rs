//! `hornpac query`

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_yes_lists_its_clauses_by_line() {
    let ran = Sandbox::new().run("query data/cases.cnf '-> c'").exits(0);
    assert_eq!(ran.out, "yes: -> c\n  line 6: a -> c\n  line 7: b -> c\n  line 8: -> a | b\n");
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
    assert_eq!(ran.out, "a -> c\nerror: z\nno: b -> a\n  counterexample: {b, c}\n");
}
