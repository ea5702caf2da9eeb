//! Background knowledge, exceptions and symmetries on the command line.

use crate::sandbox::Sandbox;

const ROWS: &str = ",a,b,c,d\nad,1,0,0,1\nac,1,0,1,0\nbc,0,1,1,0\nbcd,0,1,1,1\n";

#[test]
fn the_result_is_relative_to_the_background() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", ROWS);
    for (number, (file, text, left)) in [
        ("k.rules", "c, d -> b\n", ["b -> c", "a, b, c -> false"]),
        ("k.rules", "a, b -> false\n", ["b -> c", "c, d -> b"]),
        ("k.cnf", "c 1 c\nc 2 a\nc 3 b\np cnf 3 2\n1 2 0\n-2 -3 0\n", ["c, d -> b", ""]),
    ]
    .into_iter()
    .enumerate()
    {
        sandbox.write(file, text);
        let left: Vec<&str> = left.into_iter().filter(|rule| !rule.is_empty()).collect();
        let options = format!("--form canonical --background {file}");
        assert_eq!(sandbox.run(&format!("learn t.csv --exact {options}")).rules(), left);
        let explored = sandbox.pipe(
            &"y\n".repeat(left.len()),
            &format!("explore {number} --examples t.csv {options}"),
        );
        assert_eq!(explored.says("exact").rules(), left);
        assert_eq!(sandbox.run(&format!("explore {number} --form canonical")).rules(), left);
    }
}

#[test]
fn a_background_that_does_not_hold_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", ROWS);
    sandbox.write("k.rules", "a -> c\n");
    for command in ["learn t.csv", "explore j --examples t.csv"] {
        let ran = sandbox.run(&format!("{command} --background k.rules"));
        ran.exits(2).says("ad {a, d} breaks the background rule a -> c");
    }
    sandbox.run("learn data/cases.cnf --background k.rules").exits(0);
    sandbox.write("k.rules", "c -> a\n");
    sandbox.run("learn data/cases.cnf --background k.rules").exits(2).says("does not follow");
    sandbox.write("k.cnf", "c 1 a\nc 2 z\np cnf 2 1\n1 2 0\n");
    sandbox
        .run("learn t.csv --background k.cnf")
        .exits(2)
        .says("k.cnf:4: no variable is called `z`");
}

#[test]
fn an_exception_changes_the_result() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", ",bird,flies\nrobin,1,1\npenguin,1,0\nbee,0,1\ndog,0,0\n");
    assert!(sandbox.run("learn t.csv --exact").rules().is_empty());
    for command in ["learn t.csv --exact", "explore j --examples t.csv"] {
        let ran = sandbox.pipe("y\n", &format!("{command} --exceptions penguin"));
        assert!(ran.out.contains("# exception: penguin breaks bird -> flies\n"));
        assert_eq!(ran.rules(), ["bird -> flies"]);
        sandbox.run(&format!("{command} --exceptions emu")).exits(2).says("no row is called `emu`");
    }
}

#[test]
fn a_symmetry_saves_questions_and_a_false_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", ",a,b,c\nnone,0,0,0\nall,1,1,1\n");
    let options = "--symmetry '(a,b,c)' --orbits --form canonical";
    let explored = sandbox.pipe("y\n", &format!("explore j --examples t.csv {options}"));
    assert_eq!(explored.says("exact").rules(), ["a -> b, c"]);
    assert_eq!(sandbox.run("explore j --form canonical").rules().len(), 3);
    assert_eq!(sandbox.run(&format!("learn t.csv {options}")).rules(), ["a -> b, c"]);
    sandbox.run("learn data/cases.cnf --symmetry '(a,c)'").exits(2).says("its image -> a does not");
    sandbox.run("learn t.csv --orbits").exits(2).says("needs --symmetry");
}

#[test]
fn symmetries_map_a_background_that_is_not_horn() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", ",a,b,c\nx,1,0,1\ny,0,0,0\nz,1,1,1\nw,0,0,1\n");
    // Both say a -> c by cases: on b, and on an auxiliary variable.
    for cases in [2, 4] {
        let clauses = format!("-1 {cases} 3 0\n-1 -{cases} 3 0\n");
        sandbox.write("k.cnf", format!("c 1 a\nc 2 b\nc 3 c\np cnf 4 2\n{clauses}"));
        let command =
            format!("explore {cases} --examples t.csv --symmetry (a,b) --background k.cnf");
        assert_eq!(sandbox.run(&command).says(" 0 questions").rules(), ["b -> c"]);
    }
}
