//! Explorations that grow and are corrected.

use crate::sandbox::Sandbox;

const START: &str = "Both: A, b\nn neither: none\nn only b: B\ny\n";

fn explored() -> Sandbox {
    let sandbox = Sandbox::new();
    let ran = sandbox.pipe(START, "explore j --variables a,b").says("1. Name any example");
    assert_eq!(ran.rules(), ["a -> b"]);
    sandbox
}

#[test]
fn new_variables_keep_the_rules_and_raise_the_format_version() {
    let sandbox = explored();
    assert!(sandbox.read("j").contains("\"format_version\":1"));
    let ran = sandbox.pipe("show\n", "explore j --add-variables c").says("Both {a, b, c?}");
    assert_eq!(ran.rules(), ["a -> b"]);
    assert!(sandbox.read("j").starts_with("{\"format\":\"hornpac journal\",\"format_version\":2,"));
    // An earlier example serves again once its new cells are known.
    let answers = "n neither\nnone\nfix only b: also c\nfix both: a, b\nshow\n";
    let ran = sandbox.pipe(answers, "explore j --variables a,b --add-variables c");
    ran.says("Noted: neither {}").says("Noted: only b {b, c}").says("Noted: Both {a, b}");
    sandbox
        .pipe("show\n", "explore j --undo")
        .says("the correction of Both")
        .says("Both {a, b, c?}");
}

#[test]
fn a_forgotten_example_brings_its_question_back() {
    let sandbox = explored();
    let ran = sandbox.pipe("y\n", "explore j --forget 'only b'").says("   b -> a\n");
    assert_eq!(ran.rules(), ["a -> b", "b -> a"]);
    sandbox.run("explore j --forget 'only b'").exits(2).says("no example is called");
}

#[test]
fn a_yes_can_be_for_a_part_and_known_parts_of_a_premise_are_not_repeated() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", ",a,b,c\nall,1,1,1\nnone,0,0,0\n");
    let ran = sandbox
        .pipe("y c\ny B\n", "explore j --examples e.csv")
        .says("only come names from the right");
    assert_eq!(ran.rules(), ["c -> b"]);
    let ran = sandbox.pipe("n y: b\nn x: c\na\n", "explore j").says("   c -> a\n").says("a adds b");
    ran.says("Noted: x {b, c}");
}

#[test]
fn a_rule_is_taken_back_as_it_was_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", ",a,b,c\nall,1,1,1\nnone,0,0,0\nb,0,1,0\nab,1,1,0\n");
    assert_eq!(sandbox.pipe("y\ny\n", "explore j --examples e.csv").rules(), ["a -> b", "c -> a"]);
    let ran =
        sandbox.run("explore j --take-back 'c -> a'").says("Taken back: the answer to c -> a, b");
    assert_eq!(ran.rules(), ["a -> b"]);
    sandbox.run("explore j --take-back 'b -> a'").exits(2).says("not among the accepted");
}

#[test]
fn a_corrected_table_replaces_rows_or_says_that_it_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", ",a,b\nx,1,0\ny,1,1\nz,0,0\n");
    sandbox.write("fixed.csv", ",a,b\nx,0,1\ny,1,1\n");
    sandbox.run("explore j --examples e.csv").exits(0);
    let ran = sandbox
        .pipe("show\n", "explore j --examples fixed.csv")
        .says("replaces 2 earlier examples");
    assert!(!ran.says("also keeps 1 example from `e.csv`").says("x {b}").err.contains("x {a}"));
    assert!(
        !sandbox
            .pipe("show\n", "explore j --examples fixed.csv --forget e.csv")
            .err
            .contains("z {}")
    );
}

#[test]
fn only_the_same_path_replaces_a_table() {
    let sandbox = Sandbox::new();
    for (folder, row) in [("spring", "x,1,0"), ("autumn", "x,0,1")] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.write(&format!("{folder}/e.csv"), format!(",a,b\n{row}\n"));
        sandbox.run(&format!("explore j --examples {folder}/e.csv")).exits(0);
    }
    let examples = |options: &str| {
        sandbox.run(&format!("explore j {options} --save-examples all.csv")).exits(0);
        sandbox.read("all.csv")
    };
    assert_eq!(examples(""), ",a,b\nx,1,0\nx,0,1\n");
    sandbox.write("spring/e.csv", ",a,b\nx,1,1\n");
    assert_eq!(examples("--examples autumn/../spring/e.csv"), ",a,b\nx,0,1\nx,1,1\n");
    assert_eq!(examples("--forget autumn/e.csv"), ",a,b\nx,1,1\n");
    assert!(!sandbox.read("j").contains("spring"));
}
