use std::fs;
use std::path::Path;

use hornpac_core::{Answer, Learner, Oracle, Outcome, Rule};
use hornpac_expert::{Background, Example, Interview, Journal, Reply, Symmetries, from_fn};
use hornpac_testkit::Domain;
use hornpac_testkit::generate::domains;
use itertools::Itertools;

use crate::{basis, example, letters};

/// Goes on with a journal, and returns the result and the questions. The expert has moods that
/// depend on the question alone.
fn resume(path: &Path, domain: &Domain, samples: bool) -> (Outcome, Vec<Rule>) {
    let (n, mut questions) = (domain.variables, Vec::new());
    let mut expert = from_fn(|question| {
        questions.push(question.clone());
        let mood = question.variables().sum::<usize>() % 5;
        Ok(match domain.clone().implies(question)? {
            _ if mood == 1 && !samples => Reply::Unknown,
            Answer::Refuted(model) if mood == 2 => {
                let spare = (0..n).filter(|v| !question.variables().contains(v));
                Reply::No(Example::new(model).with_unknown(spare))
            }
            answer => answer.into(),
        })
    });
    let mut journal = Journal::open(path, Some(&letters(n))).unwrap();
    let knowledge = journal.commit().unwrap();
    let mut interview = Interview::new(&mut expert, knowledge).journal(&mut journal);
    let outcome = if samples { Learner::new().learn(&mut interview) } else { interview.explore() };
    drop(interview);
    drop(expert);
    (outcome.unwrap(), questions)
}

#[test]
fn a_run_that_is_cut_off_anywhere_goes_on_with_the_same_questions() {
    let folder = tempfile::tempdir().unwrap();
    let small = domains(40).filter(|domain| (3..6).contains(&domain.variables));
    for (number, domain) in small.take(6).enumerate() {
        let (path, samples) = (folder.path().join(number.to_string()), number % 2 == 1);
        let (outcome, questions) = resume(&path, &domain, samples);
        let whole = fs::read(&path).unwrap();
        let ends = whole.iter().positions(|&byte| byte == b'\n').collect_vec();
        for (answers, &end) in ends.iter().enumerate() {
            for cut in [end, end + 1, end + 9].into_iter().filter(|&cut| cut <= whole.len()) {
                fs::write(&path, &whole[..cut]).unwrap();
                let (resumed, rest) = resume(&path, &domain, samples);
                assert_eq!((&resumed.status, basis(&resumed)), (&outcome.status, basis(&outcome)));
                assert_eq!(rest, questions[answers..]);
                assert_eq!(fs::read(&path).unwrap(), whole);
            }
        }
    }
}

/// This text must open in every later version.
const VERSION_1: &str = r#"{"format":"hornpac journal","format_version":1,"variables":["a","b","c","d"]}
{"entry":"background","premise":["a"],"one_of":["b",1]}
{"entry":"symmetry","cycles":[["c","d"]]}
{"entry":"example","from":"t.csv","name":"first","present":["b"],"unknown":["c"]}
{"entry":"example","from":"t.csv","name":"odd","present":["c"]}
{"entry":"except","name":"odd"}
{"entry":"exception","name":"odder","present":["d"]}
{"entry":"yes","premise":["c"],"conclusion":["a"]}
{"entry":"no","premise":["a"],"conclusion":null,"counterexample":{"present":["a"]}}
{"entry":"unknown","premise":["a","b"],"conclusion":["c"]}
{"entry":"yes","premise":["a","c"],"conclusion":null}
{"entry":"undo","of":{"entry":"yes","premise":["a","c"],"conclusion":null}}
"#;

#[test]
fn every_kind_of_entry_is_written_and_read_in_format_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("j");
    let mut journal = Journal::open(&path, Some(&letters(4))).unwrap();
    let named = |has: &[usize], name: &str| example(4, has).named(name.to_owned());
    let (mut background, mut symmetries) = (Background::new(4), Symmetries::default());
    background.push_clause(&[-1, 2, 5]);
    symmetries.push(vec![vec![2, 3]]).unwrap();
    for _ in 0..2 {
        journal.set_background(&background);
        journal.set_symmetries(&symmetries);
        journal
            .set_examples("t.csv", &[named(&[1], "first").with_unknown([2]), named(&[2], "odd")]);
        journal.mark_exception("odd").unwrap();
    }
    journal.add_exception(&named(&[3], "odder"));
    journal.answer(&Rule::new([2], [0]), &Reply::Yes).unwrap();
    journal.answer(&Rule::conflict([0]), &Reply::No(example(4, &[0]))).unwrap();
    journal.answer(&Rule::new([0, 1], [2]), &Reply::Unknown).unwrap();
    journal.answer(&Rule::conflict([0, 2]), &Reply::Yes).unwrap();
    assert_eq!(journal.undo().unwrap().unwrap(), "the answer to a, c -> false");
    assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1);

    let saved =
        format!("\u{feff}{VERSION_1}\n{{\"entry\":\"voting\",\"risk\":0.5}}").replace('\n', "\r\n");
    fs::write(folder.path().join("k"), saved).unwrap();
    let mut known = Journal::read(&folder.path().join("k")).unwrap().knowledge().unwrap();
    assert!(known.examples().eq(&[named(&[1], "first"), example(4, &[0])]));
    assert_eq!((known.background(), known.symmetries()), (&background, &symmetries));
    assert_eq!(
        (known.accepted(), known.exceptions().len(), known.risk()),
        (&[Rule::new([2], [0])][..], 2, 0.5)
    );
    assert_eq!(known.open_questions().unwrap(), [Rule::new([0, 1], [2])]);
}

#[test]
fn a_journal_has_one_writer_and_a_bad_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("j");
    let refusal = || {
        let opened = Journal::open(&path, Some(&letters(4))).and_then(|mut it| it.commit());
        opened.unwrap_err().to_string()
    };
    let first = Journal::open(&path, Some(&letters(4))).unwrap();
    assert!(refusal().contains("another run"));
    drop(first);
    for (text, cause) in [
        ("a,b\n1,0\n".into(), "j:1: this is no journal"),
        ("{\"notes\": [".into(), "no journal"),
        (VERSION_1.replace("\"format_version\":1", "\"format_version\":99"), "later hornpac"),
        (VERSION_1.replace(",\"d\"]}\n", "]}\n"), "lacks the variable `d`"),
        (VERSION_1.replace("\"except\"", "except"), "j:6: this is no entry"),
        (format!("{VERSION_1}oops"), "j:13: this is no entry"),
        (
            VERSION_1.replace("[\"b\"],\"unknown\"", "[\"e\"],\"unknown\""),
            "j:4: no variable is called `e`",
        ),
        (
            VERSION_1.replace("{\"present\":[\"a\"]}", "{\"present\":[\"d\"]}"),
            "j:9: {d} breaks, by symmetry, the accepted rule c -> a",
        ),
    ] {
        fs::write(&path, &text).unwrap();
        assert!(refusal().contains(cause), "{}", refusal());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_created_journal_is_removed_unless_something_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let open = || Journal::open(&path, Some(&crate::letters(2))).unwrap();
    open().add_exception(&crate::example(2, &[0]));
    assert!(!path.exists());
    std::fs::write(&path, "").unwrap();
    drop(open());
    assert!(path.exists() && !Journal::is_at(&path));
    std::fs::remove_file(&path).unwrap();
    open().commit().unwrap();
    assert!(Journal::is_at(&path) && !Journal::is_at(folder.path()));
}

#[test]
fn a_journal_is_read_from_text_and_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rule) = (folder.path().join("journal"), Rule::new([0], [1]));
    Journal::open(&path, Some(&crate::letters(2))).unwrap().answer(&rule, &Reply::Yes).unwrap();
    let text = std::fs::read_to_string(&path).unwrap() + r#"{"entry":"ye"#;
    let mut journal = Journal::from_source(&hornpac_formats::Source::new("input", &text)).unwrap();
    assert!(journal.was_torn() && journal.commit().is_err());
    assert_eq!(journal.knowledge().unwrap().accepted(), [rule]);
}

#[test]
fn its_replies_and_names_follow_what_is_written_and_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal");
    let named = |name: &str| example(3, &[0]).named(name.to_owned());
    let state = |it: &Journal| (it.replies(), it.has_example("x"), it.has_example("y"));
    let mut journal = Journal::open(&path, Some(&letters(3))).unwrap();
    journal.set_examples("table", &[named("x")]);
    journal.answer(&Rule::new([1], [2]), &Reply::Yes).unwrap();
    for name in ["x", "y"] {
        journal.answer(&Rule::new([0], [1]), &Reply::No(named(name))).unwrap();
    }
    for expected in [(3, true, true), (2, true, false), (1, true, false), (0, true, false)] {
        assert_eq!([state(&journal), state(&Journal::read(&path).unwrap())], [expected; 2]);
        journal.undo().unwrap();
    }
    journal.set_examples("table", &[]);
    assert_eq!(state(&journal), (0, false, false));
}
