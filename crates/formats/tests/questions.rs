//! The syntax of questions.

use hornpac_formats::Question::{All, Any, Set};
use hornpac_formats::Vocabulary;

fn vocabulary(names: &[&str]) -> Vocabulary {
    Vocabulary::new(names.iter().map(|&name| Some(name.into())))
}

#[test]
fn negations_alternatives_and_arrows_are_read() {
    let vocabulary = vocabulary(&["a", "b", "c", "d, e"]);
    for (text, question) in [
        ("", Set(vec![])),
        ("not b, a, !b, ¬ 3, not not a", Set(vec![-2, 1, -2, -3, 1])),
        ("a, not b -> c | \"d, e\"", Any(vec![1, -2], vec![3, 4])),
        ("-> not \"d, e\"|!a # why", Any(vec![], vec![-1, -4])),
        ("true → b, !c", All(vec![], vec![2, -3])),
        ("\"d, e\" => false", Any(vec![4], vec![])),
        ("a => true", All(vec![1], vec![])),
        ("a & not b --> c", All(vec![1, -2], vec![3])),
        ("{a, b} ⇒ ⊥", Any(vec![1, 2], vec![])),
        ("a and b ==> c | a", Any(vec![1, 2], vec![1, 3])),
    ] {
        assert_eq!(vocabulary.parse_question(text), Ok(question), "{text}");
    }
}

#[test]
fn a_name_wins_over_syntax_and_every_literal_reads_back() {
    let names = ["a", "b", "not a", "!b", "a|b", "a => b", "income=>50K", "not", "true"];
    let vocabulary = vocabulary(&names);
    for (text, question) in [
        ("not a, !b, !a, not b", Set(vec![3, 4, -1, -2])),
        ("not not a, not", Set(vec![-3, 8])),
        ("-> a|b", All(vec![], vec![5])),
        ("-> a | b", Any(vec![], vec![1, 2])),
        ("-> a|b | not a|b", Any(vec![], vec![5, -5])),
        ("a => b", Set(vec![6])),
        ("a => b -> a", All(vec![6], vec![1])),
        ("a => b => income=>50K", All(vec![6], vec![7])),
    ] {
        assert_eq!(vocabulary.parse_question(text), Ok(question), "{text}");
    }
    for literal in (1..=names.len() as i32).flat_map(|number| [number, -number]) {
        let shown = vocabulary.show_literal(literal);
        assert_eq!(vocabulary.parse_question(&shown), Ok(Set(vec![literal])), "{shown}");
    }
}

#[test]
fn only_a_misspelt_name_gets_a_suggestion() {
    let vocabulary = vocabulary(&["belt", "rack", "income=>50K", "age<18", "R & D"]);
    let botched = "belt&&rack;belt => ;belt =>;belt=>rack;belt <- rack;\
        belt - > rack;belt || rack;-> belt || rack;-> belt |;belt | rack;belt rack;\
        -belt;~belt;(belt);not;!;belt -> not;belt -> rack | false;\
        belt => rack -> belt;belt => rack => belt;belt \"rack\";\"belt\" rack;-> belt, rack | belt";
    for text in botched.split(';') {
        let cause = vocabulary.parse_question(text).unwrap_err().cause;
        assert!(cause.starts_with("bad syntax") || cause.contains("is missing"), "{text}: {cause}");
    }
    for text in ["not blet", "rack => blet", "-> rack | !bellt", "income=>50k", "age<19"] {
        let cause = vocabulary.parse_question(text).unwrap_err().cause;
        assert!(cause.contains("did you mean"), "{text}: {cause}");
    }
}
