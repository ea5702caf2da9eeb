use hornpac_core::{Cancel, Error, Form, Rule, Status};
use hornpac_expert::{
    Background, Exploration, Journal, Knowledge, Objection, Reply, Symmetries, merge,
};
use hornpac_testkit::generate::domains;

use crate::{example, explore, honest, letters, nothing};

fn fired() -> Cancel {
    let cancel = Cancel::new();
    cancel.request();
    cancel
}

#[test]
fn long_loops_end_at_the_signal() {
    let mut symmetries = Symmetries::default();
    symmetries.push(vec![(0..200).collect()]).unwrap();
    let (rules, mut background) = ([Rule::new([0], [1])], Background::new(200));
    let is_cancelled = |error| matches!(error, Error::Cancelled);
    assert!(symmetries.representatives(&rules, 200, &fired()).is_err_and(is_cancelled));
    assert!(background.reduce(&rules, Form::Canonical, &fired()).is_err_and(is_cancelled));

    let mut known =
        Knowledge::given(letters(200), background.clone(), symmetries.clone(), &fired()).unwrap();
    assert!(matches!(
        known.record(&rules[0], &Reply::Yes),
        Err(Objection::Failed(Error::Cancelled))
    ));
    background.push_clause(&[1, 2]);
    assert!(
        Knowledge::given(letters(200), background, symmetries, &fired()).is_err_and(is_cancelled)
    );

    let mut known = nothing(200);
    known.set_cancel(&fired());
    assert!((0..200).any(|v| known.add_example(&example(200, &[v])).is_err()));
    // An answer that has been given is still taken.
    known.record(&Rule::new([0, 1], [2]), &Reply::Yes).unwrap();
}

#[test]
fn a_journal_and_an_exploration_go_on_with_a_new_signal() {
    let folder = tempfile::tempdir().unwrap();
    let mut journal = Journal::open(&folder.path().join("journal"), Some(&letters(2))).unwrap();
    journal.set_examples("file", &[example(2, &[0])]);
    journal.set_cancel(&fired());
    assert!(journal.commit().is_err());
    journal.set_cancel(&Cancel::new());

    let mut exploration = Exploration::new(journal.commit().unwrap());
    exploration.set_cancel(&fired());
    assert!(matches!(exploration.question(), Err(Error::Cancelled)));
    exploration.set_cancel(&Cancel::new());
    assert_eq!(exploration.question().unwrap(), Some(Rule::new([], [0])));
}

#[test]
fn a_cancelled_merge_is_stopped_and_calls_nobody_unfinished() {
    for domain in domains(30) {
        let known = explore(&mut honest(&domain), nothing(domain.variables)).knowledge;
        let merged =
            merge(vec![("one".into(), known.clone()), ("two".into(), known)], &fired()).unwrap();
        assert_eq!(merged.outcome.status, Status::Stopped);
        assert!(merged.unfinished.is_empty());
        assert!(merged.outcome.theory.rules().all(|rule| domain.is_valid(rule)));
    }
}
