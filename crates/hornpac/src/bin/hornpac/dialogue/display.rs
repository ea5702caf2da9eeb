//! How questions and knowledge are put to a person.

use hornpac::Rule;
use hornpac::expert::Knowledge;
use hornpac::formats::Vocabulary;
use itertools::Itertools;

use super::terminal::tell;

pub fn question(number: usize, question: &Rule, known: &Knowledge) {
    let wording = match (question.premise(), question.conclusion()) {
        ([], None) => "Is the domain empty? If not, any object is a counterexample.",
        ([_], None) => "Is this impossible?",
        (_, None) => "Are these impossible together?",
        ([], Some(_)) => "Does everything have this?",
        (_, Some(_)) => "Does this always hold?",
    };
    tell("");
    tell(format!("{number}. {wording}"));
    tell(format!("   {}", known.vocabulary().show(question)));
}

pub fn variables(vocabulary: &Vocabulary) {
    let numbered =
        (0..vocabulary.len()).map(|v| format!("{} {}", v + 1, vocabulary.show_list([v])));
    tell(format!("Variables: {}", numbered.format(", ")));
}

pub fn knowledge(known: &Knowledge) -> hornpac::Result<()> {
    let vocabulary = known.vocabulary();
    let rules = |rules: &[Rule]| rules.iter().map(|rule| vocabulary.show(rule)).collect_vec();
    variables(vocabulary);
    for (title, lines) in [
        ("Background rules", rules(&known.background().rules())),
        ("Accepted rules", rules(known.accepted())),
        ("Examples", known.examples().map(|it| it.show(vocabulary)).collect()),
        ("Exceptions", known.exceptions().iter().map(|it| it.show(vocabulary)).collect()),
        ("Open questions", rules(&known.clone().open_questions()?)),
    ] {
        if !lines.is_empty() {
            tell(format!("{title}:"));
            lines.iter().for_each(|line| tell(format!("   {line}")));
        }
    }
    Ok(())
}
