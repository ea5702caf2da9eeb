//! Reading rules back, and matching them to an input.

use hornpac_core::{Bound, Distribution, Learner, Promise, Rule, Status};
use hornpac_formats::{Document, Format, Result, RuleFile, Source, Vocabulary};
use hornpac_testkit::Domain;
use hornpac_testkit::generate::{rng, rules};
use itertools::Itertools;

fn vocabulary(names: &[&str]) -> Vocabulary {
    Vocabulary::new(names.iter().map(|&name| (!name.is_empty()).then(|| name.into())))
}

fn read(text: &str, names: &[&str]) -> Result<Vec<Rule>> {
    RuleFile::read(&Source::new("r", text))?.over(&vocabulary(names))
}

fn clauses(rules: &[Rule]) -> Vec<Rule> {
    let split = |r: &Rule| r.heads().map(|h| Rule::clause(r.premise().to_vec(), h)).collect_vec();
    rules.iter().flat_map(split).collect()
}

#[test]
fn every_format_reads_back_with_any_names() {
    let names = [
        "=1+1",
        "false",
        "FALSE",
        "->",
        "a, b",
        "\"q\"",
        "7",
        "",
        "twin",
        "twin",
        "#",
        "'x",
        "-y",
        "é\u{1b}",
        "a;b",
        "p cnf 1 1",
        "{",
        "premise",
        "conclusion",
        "a|b",
    ];
    let vocabulary = vocabulary(&names);
    for seed in 0..200 {
        let rules = rules(&mut rng(seed), names.len(), seed as usize % 9);
        let document = Document::new(vocabulary.clone(), rules.clone(), Status::Exact);
        for format in [Format::Text, Format::Json, Format::Dimacs, Format::Csv] {
            let mut text = Vec::new();
            document.write(format, &mut text).unwrap();
            let text = String::from_utf8(text).unwrap();
            assert_eq!(clauses(&read(&text, &names).expect(&text)), clauses(&rules), "{text}");
        }
    }
}

#[test]
fn rules_are_read_as_people_type_and_save_them() {
    let wanted = [Rule::new([0, 1], [2]), Rule::new([], [0]), Rule::conflict([2])];
    for text in [
        "a,b->c # why\r\n\r\n  true → a\n\"c\" -> false",
        "Conclusion;Premise;note\nc;a, b;x\na;;\n;;\nFALSE;c;\n",
        "sep=;\npremise;conclusion\na, b;c\n;a\nc;false\n",
        "2, 1 -> 3\n-> 1\n3 -> false\n",
        "p cnf 3 3\n-1 -2 3 0 1 0 -3 0\n",
        "c 1 c\nc 2 b\nc 3 a\np cnf 3 3\n-3 -2 1 1 0\n3 0\n-1 0\n",
    ] {
        assert_eq!(read(text, &["a", "b", "c"]).unwrap(), wanted, "{text}");
    }
    assert_eq!(read("c 1 x\nc 2 y\np cnf 2 1\n-2 1 0", &["", ""]).unwrap(), [Rule::new([1], [0])]);
    assert_eq!(read("1 -> 2", &["2", "1"]).unwrap(), [Rule::new([1], [0])]);
}

#[test]
fn mistakes_name_their_line() {
    for (text, message) in [
        ("alpha -> b\nalpah -> b", "r:2: no variable is called `alpah`; did you mean `alpha`?"),
        ("alpha -> 2", "r:1: no variable is called `2`"),
        ("\nalpha = b", "r:2: expected a rule"),
        ("b ->", "r:1: the conclusion is missing"),
        ("premise,conclusion\n\nalpha,b,b\n", "r:3: more cells"),
        ("p cnf 2 1\n1 2 0", "r:2: this clause is no rule"),
        (
            "{\"rules\": [\n{\"premise\": [\"b\"]}]}",
            "r:2: not JSON rules: missing field `conclusion`",
        ),
        ("{\"format_version\": 2, \"rules\": 0}", "needs a newer hornpac"),
    ] {
        let error = read(text, &["alpha", "b"]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_distribution_that_was_given_up_makes_the_result_partial_and_leaves_the_input_whole() {
    let models = (0..1 << 12).filter(|set: &u32| set.count_ones() < 3 || set >> 11 == 1);
    let promise = Promise::default().bound(Bound::Tolerant).budget(Some(0));
    let promise = promise.distributions([Distribution::Uniform, Distribution::Choices]);
    let outcome =
        Learner::new().promise(promise).learn(&mut Domain::new(12, models.collect())).unwrap();
    let names = "a b c d e f g h i j k l".split(' ').collect_vec();
    let error = outcome.status.given_up()[0].1.error_high;
    let document = Document::new(
        vocabulary(&names),
        outcome.theory.rules().cloned().collect(),
        outcome.status,
    );
    let [text, json, _] = [Format::Text, Format::Json, Format::Dimacs].map(|format| {
        let mut text = Vec::new();
        document.write(format, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let file = RuleFile::read(&Source::new("r", &text)).unwrap();
        assert!(file.heading.left_out.is_empty(), "{text}");
        assert_eq!(clauses(&file.over(&document.vocabulary).unwrap()), clauses(&document.rules));
        text
    });
    let header = format!(
        "# partial: gave up choices (no promise; measured error at most {error}, confidence 0.95, 100 samples); \
         for the rest, pac: strong, epsilon 0.05, delta 0.05, uniform, "
    );
    assert!(text.starts_with(&header), "{text}");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(json["status"] == "partial" && json["status_of_rest"] == "pac");
    assert_eq!(json["left_out"], serde_json::json!({ "distributions": ["choices"] }));
    assert_eq!(json["guarantee"]["distributions"], serde_json::json!(["uniform"]));
    assert_eq!(json["measured"]["error_high"], error);
}

#[test]
fn what_was_left_out_of_the_input_must_be_a_number() {
    let mut text = Vec::new();
    Document::new(vocabulary(&["a"]), Vec::new(), Status::Exact)
        .write(Format::Json, &mut text)
        .unwrap();
    let text = String::from_utf8(text).unwrap();
    let with = |count: &str| {
        let field =
            format!(r#"{{"left_out": {{"distributions": ["choices"], "constraints": {count}}},"#);
        RuleFile::read(&Source::new("r", text.replacen('{', &field, 1)))
    };
    assert!(!with("3").unwrap().heading.left_out.is_empty());
    assert!(with(r#""3""#).is_err());
}
