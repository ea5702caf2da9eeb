//! The tasks as a library user calls them.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use hornpac_core::{Answer, Cancel, Form, Oracle, Outcome, Rule, Status, Theory};
use hornpac_formats::{Format, Vocabulary};
use hornpac_tasks::{
    BasisRequest, Context, DiffOptions, Domain, Ending, Event, Findings, Input, LearnOptions,
    Method, QueryOptions, ReadOptions, View, diff, learn, query, read,
};
use hornpac_testkit::generate::domains;

/// A vocabulary and an oracle, and nothing else.
struct Plain(Vocabulary, hornpac_testkit::Domain);

impl Domain for Plain {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }
    fn oracle(&self) -> hornpac_core::Result<Box<dyn Oracle>> {
        Ok(Box::new(self.1.clone()))
    }
}

fn names(variables: usize) -> Vocabulary {
    Vocabulary::new((0..variables).map(|v| Some(format!("v{v}"))))
}

#[test]
fn a_vocabulary_and_an_oracle_are_enough_for_the_tasks() {
    let context = Context::new();
    let options =
        LearnOptions::new().strategy(Method::Exact).view(View::new().form(Form::Canonical));
    for domain in domains(30) {
        let input = Input::new("plain", Plain(names(domain.variables), domain.clone()));
        let document = learn(&input, &options, &context).unwrap().document;
        assert_eq!((document.status, &document.rules), (Status::Exact, &domain.canonical_basis()));
        for rule in &document.rules {
            let reply =
                query(&input, &document.vocabulary.show(rule), &QueryOptions::new(), &context)
                    .unwrap();
            assert_eq!(reply.json()["holds"], true);
        }
        if domain.variables > 0 {
            let ending = |options| diff(&input, &input, &options, &context).unwrap().ending();
            assert_eq!(ending(DiffOptions::new().strategy(Method::Exact)), Ending::Done);
            assert_eq!(ending(DiffOptions::new()), Ending::CutShort);
        }
    }
}

/// Its basis is at hand, and takes minutes to tidy: each rule asks for the closure of a long chain.
struct Chain(Vocabulary);

impl Domain for Chain {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }
    fn oracle(&self) -> hornpac_core::Result<Box<dyn Oracle>> {
        Err(hornpac_core::Error::oracle("the basis needs no query"))
    }
    fn basis(&self, _: &BasisRequest) -> Option<Outcome> {
        let n = self.0.len();
        let rules = (2..n).map(|v| Rule::new([v - 2, v - 1], [v]));
        Some(Outcome::new(Theory::of(n, rules), Status::Exact))
    }
}

#[test]
fn an_exact_basis_stays_exact_when_its_tidying_is_cut_short() {
    let context = Context::new().cancel(Cancel::new().with_time_limit(Duration::ZERO));
    let options =
        LearnOptions::new().strategy(Method::Exact).view(View::new().form(Form::Canonical));
    let learned = learn(&Input::new("chain", Chain(names(200_000))), &options, &context).unwrap();
    assert_eq!((&learned.document.status, learned.document.form), (&Status::Exact, None));
    assert_eq!((learned.ending(), learned.document.rules.len()), (Ending::CutShort, 199_998));
    assert!(learned.warnings()[0].contains("no time left"));
}

/// Even its minimal form takes quadratic time: half of its rules set off a long chain of the others.
struct Fan(Vocabulary);

impl Domain for Fan {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }
    /// It is only asked about its own rules.
    fn oracle(&self) -> hornpac_core::Result<Box<dyn Oracle>> {
        Ok(Box::new(hornpac_core::oracle::from_fn(self.0.len(), |_| Ok(Answer::Valid))))
    }
    fn basis(&self, _: &BasisRequest) -> Option<Outcome> {
        let third = self.0.len() / 3;
        let chain = (2..third).map(|v| Rule::new([v - 2, v - 1], [v]));
        let fan = (third..2 * third).map(|v| Rule::new([0, 1, v], [v + third]));
        Some(Outcome::new(Theory::of(self.0.len(), chain.chain(fan)), Status::Exact))
    }
}

#[test]
fn a_stopped_comparison_lacks_no_reasons_that_nobody_asked_for() {
    let context = Context::new().cancel(Cancel::new().with_time_limit(Duration::ZERO));
    let input = Input::new("fan", Fan(names(150_000)));
    let options = DiffOptions::new().strategy(Method::Exact);
    let found = diff(&input, &input, &options, &context).unwrap();
    assert!(found.warnings().iter().any(|warning| warning.contains("into minimal form")));
    let mut text = Vec::new();
    found.write(Format::Text, &mut text).unwrap();
    assert!(!String::from_utf8(text).unwrap().contains("reasons"));
}

#[test]
fn results_say_what_they_are_and_hold_their_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.csv");
    let rows: String = (0..26).map(|row| format!("1,kind{}\n", row % 13)).collect();
    std::fs::write(&path, format!("a,b\n{rows}")).unwrap();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let context = Context::new().observer(move |event| {
        if let Event::Warning(warning) = event {
            log.lock().unwrap().push(warning.to_owned());
        }
    });
    let input = read(&path, &ReadOptions::new().header(true), &context).unwrap();
    let learned =
        learn(&input, &LearnOptions::new().strategy(Method::Supported(0.5)), &context).unwrap();
    assert_eq!(learned.document.min_support, 13);
    assert!(heard.lock().unwrap()[0].ends_with(&learned.warnings()[0]));
    let mut text = Vec::new();
    learned.write(Format::Text, &mut text).unwrap();
    assert!(text.starts_with(b"# exact: all valid rules with a support of at least 13"));
    assert!(context.output(&path).unwrap_err().to_string().contains("also an input"));

    let exact = || Outcome::new(Theory::new(1), Status::Exact);
    let voted = exact().at_risk(0.1);
    assert!(exact().is_envelope() && !voted.is_envelope() && voted.voting_risk == 0.1);
    assert!(matches!(voted.status, Status::Pac(acceptance) if !acceptance.sampled));
}
