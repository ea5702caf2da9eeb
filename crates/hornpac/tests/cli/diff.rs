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

#[test]
fn variables_without_a_name_of_their_own_are_left_out() {
    let sandbox = Sandbox::new();
    for names in ["", "c 3 x\nc 4 x\n"] {
        sandbox.write("old.cnf", format!("c 1 a\nc 2 b\n{names}p cnf 4 2\n-1 3 0 -3 2 0\n"));
        sandbox.write("new.cnf", format!("c 1 a\nc 2 b\n{names}p cnf 4 2\n-1 4 0 -4 2 0\n"));
        let ran = sandbox.run("diff old.cnf new.cnf").says("no Horn rule");
        assert!(ran.out.contains("# warning: new: only names can be matched, which leaves out 2"));
        assert_eq!(ran.rules(), [""; 0]);
    }
}

#[test]
fn options_may_name_a_variable_of_one_version() {
    let sandbox = Sandbox::new();
    let diff = |option| sandbox.run(&format!("diff data/bike.cnf data/bike-next.cnf {option}"));
    let out = diff("--exclude child_seat").exits(1).out;
    assert!(!out.contains("added") && out.ends_with("lost: mountain, rack -> false\n"), "{out}");
    assert!(diff("--project child_seat,rack").exits(1).out.ends_with("\nadded: child_seat\n"));
    diff("--exclude saddle").exits(2).says("no variable is called `saddle`");
}

#[test]
fn a_long_rule_is_found_among_many_variables() {
    let sandbox = Sandbox::new();
    sandbox.write("old.cnf", "p cnf 1500 1\n-1 -2 3 0\n");
    sandbox.write("new.cnf", "p cnf 1500 0\n");
    let out = sandbox.run("diff old.cnf new.cnf --no-initial-rules").exits(1).out;
    assert!(out.starts_with("# exact") && out.ends_with("lost: 1, 2 -> 3\n"), "{out}");
}
