//! Rules as people type them.

use crate::sandbox::Sandbox;

fn rules(text: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("typed.rules", text);
    sandbox.run("learn typed.rules --exact").rules()
}

#[test]
fn textbook_notation_means_what_it_says() {
    for (typed, plain) in [
        ("{p, q} -> {r}", "p, q -> r"),
        ("{\"p, q\", s} → { r }  # note", "\"p, q\", s -> r"),
        ("∅ -> p\n{} -> q", "-> p, q"),
        ("p -> ⊥\nq -> False\nr -> {⊥}", "p -> false\nq -> false\nr -> false"),
        ("p => q\nq --> r\nr-->s", "p -> q\nq -> r\nr -> s"),
        ("p <-> q, r\ns <=> t", "p -> q, r\nq, r -> p\ns -> t\nt -> s"),
        ("income=>50K -> p => q", "\"income=>50K\" -> \"p => q\""),
    ] {
        assert_eq!(rules(typed), rules(plain), "{typed}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("r.rules", "{p, q} -> {r}\n{r} -> {s}\n");
    sandbox.run("query r.rules 'p, q -> s'").exits(0);
    sandbox.run("query r.rules '{p, q} => {s}'").exits(0);
}

#[test]
fn a_conjunction_is_one_name_only_in_quotes() {
    let sandbox = Sandbox::new();
    for joint in ["&", "∧", "and"] {
        sandbox.write("r.rules", format!("p {joint} q -> r\n"));
        sandbox.run("learn r.rules").exits(2).says("commas between them");
        let quoted = format!("\"p {joint} q\" -> r");
        sandbox.write("r.rules", &quoted);
        assert_eq!(sandbox.run("learn r.rules").rules(), [quoted]);
    }
}

#[test]
fn names_stay_names_in_what_hornpac_wrote_and_where_the_input_has_them() {
    let (sandbox, old) = (Sandbox::new(), "{a, b} -> False\nQ & A -> ⊥\nnot b -> {a\n");
    let quoted = ["\"Q & A\" -> \"⊥\"", "not b -> \"{a\"", "\"{a\", \"b}\" -> \"False\""];
    sandbox.write("old.rules", format!("# exact: the whole Horn envelope\n{old}"));
    let ran = sandbox.run("learn old.rules --exact");
    assert!(!ran.err.contains("warning"));
    assert_eq!(ran.rules(), quoted);
    sandbox.write("typed.rules", old);
    let ran = sandbox.run("check old.rules typed.rules").exits(0);
    assert!(ran.out.contains("3 of 3 rules are valid") && !ran.err.contains("warning"));
}
