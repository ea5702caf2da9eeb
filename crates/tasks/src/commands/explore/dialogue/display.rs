//! How questions and knowledge are put to a person.

use hornpac_core::Rule;
use hornpac_expert::Knowledge;
use hornpac_formats::Vocabulary;
use itertools::Itertools;

use super::terminal::Terminal;

pub(crate) fn question(
    terminal: &mut dyn Terminal,
    number: usize,
    question: &Rule,
    known: &Knowledge,
) {
    let question = &known.shortened(question);
    let wording = match (question.premise(), question.conclusion()) {
        ([], None) => "Name any example, to have something to start from.",
        ([_], None) => "Is this impossible?",
        (_, None) => "Are these impossible together?",
        ([], Some(_)) => "Does everything have this?",
        (_, Some(_)) => "Does this always hold?",
    };
    terminal.tell("");
    terminal.tell(&format!("{number}. {wording}"));
    // A script goes by the rule, but this one would only puzzle a person.
    if *question != Rule::conflict([]) || !terminal.is_interactive() {
        terminal.tell(&format!("   {}", known.vocabulary().show(question)));
    }
}

pub(crate) fn variables(terminal: &mut dyn Terminal, vocabulary: &Vocabulary) {
    let numbered =
        (0..vocabulary.len()).map(|v| format!("{} {}", v + 1, vocabulary.show_list([v])));
    terminal.tell(&format!("Variables: {}", numbered.format(", ")));
}

pub(crate) fn knowledge(
    terminal: &mut dyn Terminal,
    known: &Knowledge,
) -> hornpac_core::Result<()> {
    let vocabulary = known.vocabulary();
    let rules = |rules: &[Rule]| rules.iter().map(|rule| vocabulary.show(rule)).collect_vec();
    variables(terminal, vocabulary);
    for (title, lines) in [
        ("Background rules", rules(&known.background().rules())),
        ("Accepted rules", rules(known.accepted())),
        ("Examples", known.examples().map(|example| example.show(vocabulary)).collect()),
        ("Exceptions", known.exceptions().iter().map(|example| example.show(vocabulary)).collect()),
        ("Open questions", rules(&known.clone().open_questions()?)),
    ] {
        if !lines.is_empty() {
            terminal.tell(&format!("{title}:"));
            for line in lines {
                terminal.tell(&format!("   {line}"));
            }
        }
    }
    Ok(())
}
