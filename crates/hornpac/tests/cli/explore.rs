//! `explore` and `merge`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Sandbox, digraph_oracle};
use crate::tables::THEOREMS;

/// The questions are `-> false`, `-> a, b`, `b -> a` and `a -> b`.
const ANSWERS: [&str; 4] = ["n both: a, b\n", "n\nneither\n\n", "n only b: b\n", "y\n"];

fn questions(dialogue: &str) -> Vec<&str> {
    let lines = dialogue.lines().zip(dialogue.lines().skip(1));
    lines.filter(|(line, _)| line.starts_with(char::is_numeric)).map(|(_, it)| it.trim()).collect()
}

#[test]
fn a_dialogue_gives_rules_and_a_table_of_examples() {
    let sandbox = Sandbox::new();
    let ran = sandbox.pipe(&ANSWERS.concat(), "explore j --variables a,b --save-examples e.csv");
    assert_eq!(questions(&ran.err), ["-> false", "-> a, b", "b -> a", "a -> b"]);
    assert_eq!(ran.out, "# exact: the whole Horn envelope\na -> b\n");
    assert_eq!(sandbox.read("e.csv"), ",a,b\nboth,1,1\nneither,0,0\nonly b,0,1\n");
    assert_eq!(questions(&sandbox.run("explore k --examples e.csv").err), ["a -> b"]);
    assert_eq!(questions(&sandbox.run("explore j --undo").exits(0).err), ["a -> b"]);
    sandbox.run("explore j -o j").exits(2).says("also an input");
    sandbox.run("explore j --variables a,c").exits(2).says("lacks the variable `c`");
    sandbox.run("explore new").exits(2).says("--variables");
    assert!(!sandbox.path("new").exists());
}

#[test]
fn after_a_kill_at_any_question_it_goes_on_from_there() {
    for done in 0..ANSWERS.len() {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("explore j --variables a,b");
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(ANSWERS[..done].concat().as_bytes()).unwrap();
        let mut dialogue = BufReader::new(child.stderr.take().unwrap()).lines();
        dialogue
            .find(|line| line.as_ref().unwrap().starts_with(&format!("{}. ", done + 1)))
            .unwrap()
            .unwrap();
        sandbox.run("explore j").exits(2).says("another run");
        child.kill().and_then(|()| child.wait()).unwrap();

        sandbox.write("j", sandbox.read("j") + "{\"entry\":\"ye");
        let ran =
            sandbox.pipe(&ANSWERS[done..].concat(), "explore j --variables a,b").says("cut off");
        assert_eq!(questions(&ran.err), ["-> false", "-> a, b", "b -> a", "a -> b"][done..]);
        assert_eq!(ran.rules(), ["a -> b"]);
    }
}

#[test]
fn a_counterexample_that_does_not_fit_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", ",a,b,c\nall,1,1,1\nnone,0,0,0\n");
    // After `c -> a, b` is accepted, `b -> a, c` is asked.
    let talk = |journal, rest: &str| {
        sandbox.pipe(&format!("y\n{rest}"), &format!("explore {journal} --examples e.csv"))
    };
    let ran = talk("1", "n x: all\nd\nnot b\nback\nshow\nquit\ny\n");
    let ran = ran.says("it would need to lack one of a, c").says("no variable is called `d`");
    assert_eq!(
        ran.says("it would need to have b").says("Accepted rules:\n   c -> a, b").rules(),
        ["c -> a, b"]
    );

    let ran = talk("2", "n x: b, c\nt\n").says("x {b, c} breaks the accepted rule c -> a, b");
    assert_eq!(questions(&ran.err)[2], "c -> b");
    assert!(ran.rules().is_empty());
    assert!(talk("3", "n x: b, c\nx\n").out.contains("# exception: x breaks c -> a, b\n"));
    assert_eq!(questions(&talk("4", "undo\n").err), ["c -> a, b", "b -> a, c", "c -> a, b"]);
    assert_eq!(questions(&talk("5", "except none\nundo\n").err)[2..], ["-> a, b, c", "b -> a, c"]);
}

#[test]
fn what_is_unknown_stays_open() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", ",a,b\nfirst,1,?\nsecond,0,0\nthird,1,1\n");
    let command = "explore j --examples e.csv --save-examples filled.csv --format json";
    let result = sandbox.pipe("?\ny\n", command).exits(0).json();
    assert_eq!(result["status"], "open");
    assert_eq!(result["open"], json!([{"premise": ["b"], "conclusion": ["a"]}]));
    assert_eq!(result["rules"], json!([{"premise": ["a"], "conclusion": ["b"]}]));
    assert!(sandbox.read("filled.csv").contains("first,1,1"));
    sandbox.run("explore j -e 0.1").exits(2).says("--reopen");
    assert_eq!(sandbox.pipe("y\n", "explore j --reopen").rules(), ["a -> b", "b -> a"]);
    let skipped = sandbox.pipe("skip\n", "explore k --variables a,b,c");
    assert_eq!(questions(&skipped.err), ["-> false", "c -> false"]);
}

#[test]
fn a_program_answers_once_and_sampling_says_what_it_promises() {
    let (sandbox, oracle) = (Sandbox::new(), digraph_oracle());
    assert_eq!(sandbox.run(&format!("explore j {oracle}")).rules(), THEOREMS);
    assert_eq!(sandbox.run(&format!("explore j {oracle}")).says(" 0 questions").rules(), THEOREMS);
    let sampled = sandbox.run(&format!("explore k {oracle} -e 0.001 -d 0.01"));
    assert!(sampled.out.starts_with("# pac: strong, epsilon 0.001, delta 0.01"));
    assert_eq!(sampled.says("at least 99.9% of such sets").rules(), THEOREMS);
    sandbox.pipe("?\n", "explore l --variables a -e 0.1").says("needs an answer");
}

#[test]
fn sampling_asks_far_less_where_the_basis_is_huge() {
    let sandbox = Sandbox::new();
    let ran = sandbox.pipe(&"y\n".repeat(4096), "explore j --examples data/exams.csv -e 0.05");
    assert!(ran.out.starts_with("# pac") && questions(&ran.err).len() < 400);
    assert_eq!(sandbox.run("learn data/exams.csv --exact").rules().len(), 4096);
}

#[test]
fn journals_are_merged() {
    let sandbox = Sandbox::new();
    sandbox.pipe(&ANSWERS.concat(), "explore first.jsonl --variables a,b").exits(0);
    sandbox.pipe("n x: a\ny\nn y: a, b\n", "explore second.jsonl --variables b,a").says("exact");
    let merged = sandbox.run("merge first.jsonl second.jsonl --save-examples all.cxt").exits(0).out;
    assert!(merged.starts_with("# exact"));
    assert!(merged.contains("a -> b is accepted by first and refuted by second (x)"), "{merged}");
    assert!(merged.lines().all(|line| line.starts_with('#')));
    assert!(sandbox.run("query all.cxt 'a -> b'").exits(1).out.contains("x (second)"));
}

#[test]
fn one_undo_takes_back_a_whole_skip() {
    let sandbox = Sandbox::new();
    let replies = "n x: all\nn y:\nskip\nundo\n";
    let ran = sandbox.pipe(replies, "explore j --variables a,b,c,d").says("\n4. ");
    assert_eq!(ran.err.matches("\n3. ").count(), 2, "{}", ran.err);
    assert_eq!(sandbox.run("explore j --format json").json()["open"], serde_json::json!([]));
    sandbox.run("explore j --undo").says("the same command without --undo goes on");
}

#[test]
fn a_rule_that_a_new_table_breaks_can_be_taken_back() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", ",a,b\nx,1,1\ny,0,1\nz,0,0\n");
    assert_eq!(sandbox.pipe("y\n", "explore j --examples t.csv").rules(), ["a -> b"]);
    sandbox.write("t.csv", ",a,b\nx,1,1\ny,0,1\nw,1,0\n");
    sandbox.run("explore j --examples t.csv").exits(2).says("see --exceptions and --take-back");
    sandbox.run("explore j --take-back 'b -> a'").exits(2).says("not among the accepted rules");
    let ran = sandbox.run("explore j --examples t.csv --take-back 'a -> b'");
    assert_eq!(ran.says("replaces 1 example").says("exact").rules(), [""; 0]);
    sandbox.run("explore j --project a").exits(2).says("a journal keeps its variables");
}
