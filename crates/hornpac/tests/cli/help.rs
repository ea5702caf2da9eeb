//! The help of a command lists what applies to it.

use crate::sandbox::Sandbox;

#[test]
fn help_has_only_the_options_and_values_of_its_command() {
    let sandbox = Sandbox::new();
    for (command, listed, unlisted) in [
        ("analyze", "--subtree html", "--sheet --threads --attributes csv]"),
        ("compile", "--subtree --threads", "--sheet --ontology xlsx"),
        ("associations", "--sheet --negated", "--subtree --solver uvl"),
        ("apply", "--sheet", "--project --negated dimacs"),
        ("datalog", "--resume --trace turtle", "dimacs xlsx --ontology explore person membership"),
        ("axioms", "--resume --trace functional", "dimacs xlsx explore person membership"),
        ("merge", "--groups", "--hidden --all-pairs turtle"),
    ] {
        let help = sandbox.run(&format!("{command} --help")).exits(0).out;
        let help = help.split_once("Options:").unwrap().1;
        assert!(listed.split(' ').all(|word| help.contains(word)), "{help}");
        assert!(!unlisted.split(' ').any(|word| help.contains(word)), "{help}");
    }
}

#[test]
fn an_option_that_is_not_listed_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for option in ["--project=a", "--negated", "--scaling=r"] {
        let command = format!("apply data/digraphs.rules data/digraphs.csv {option}");
        sandbox.run(&command).exits(2).says(&format!("takes no {option}"));
    }
}
