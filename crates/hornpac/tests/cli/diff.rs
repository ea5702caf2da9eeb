//! `hornpac diff`

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_renumbered_copy_is_the_same_even_with_a_redundant_clause() {
    let sandbox = Sandbox::new();
    let copy = "c 1 c\nc 2 a\nc 3 b\n-2 1 0\n3 2 0\n1 -3 0\n";
    for more in ["", "1 0\n"] {
        sandbox.write("copy.cnf", format!("{copy}{more}"));
        assert_eq!(sandbox.run("diff data/cases.cnf copy.cnf").rules(), [""; 0]);
    }
}

#[test]
fn a_removed_clause_shows_up() {
    let sandbox = Sandbox::new();
    sandbox.write("new.cnf", sandbox.read("data/bike.cnf").replace("-6 14 0\n", ""));
    let lost = sandbox.run("diff data/bike.cnf new.cnf --format json").exits(1).json();
    assert_eq!((&lost["status"], &lost["gained"]), (&json!("exact"), &json!([])));
    assert_eq!(lost["lost"], json!([{"premise": ["electric"], "conclusion": ["lights"]}]));
    let gained = sandbox.run("diff new.cnf data/bike.cnf --max-literals 2").exits(1).out;
    assert!(gained.starts_with("# bounded") && gained.ends_with("gained: electric -> lights\n"));
}

#[test]
fn variables_are_matched_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("new.cnf", "c 1 d\nc 2 c\nc 3 a\np cnf 3 1\n2 0\n");
    let ran = sandbox.run("diff data/cases.cnf new.cnf").exits(1);
    assert!(ran.out.ends_with("\nremoved: b\nadded: d\n"), "{}", ran.out);
}
