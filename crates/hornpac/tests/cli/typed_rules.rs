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
fn a_conjunction_is_one_name_only_in_quotes_or_where_the_input_has_it() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.basket", "nut,bolt\nnut,bolt,saw\nnut & bolt set,saw\n");
    for joint in [" & ", " && ", " ∧ ", " and ", "&"] {
        sandbox.write("r.rules", format!("nut{joint}bolt -> saw\n"));
        let checked = sandbox.run("check shop.basket r.rules").exits(1).out;
        assert!(checked.starts_with("invalid (line 1): nut, bolt -> saw"), "{checked}");
        assert!(
            sandbox.run("apply r.rules shop.basket").exits(1).out.contains("breaks: nut, bolt ->")
        );
    }
    sandbox.write("r.rules", "Nut & bolt set & saw -> nut\n");
    assert!(sandbox.run("check shop.basket r.rules").exits(1).out.contains("line 3"));
    sandbox.write("r.rules", "p and q -> r\n");
    sandbox.run("learn r.rules").exits(2).says("commas between them");
    for (typed, read) in [("p & q -> r", "p, q -> r"), ("\"p & q\" -> r", "\"p & q\" -> r")] {
        sandbox.write("r.rules", typed);
        assert_eq!(sandbox.run("learn r.rules").rules(), [read]);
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
