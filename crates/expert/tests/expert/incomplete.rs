use hornpac_core::{Answer, Learner, Oracle, Rule, Status, VarSet};
use hornpac_expert::{Background, Example, Interview, Knowledge, Reply, Symmetries, from_fn};
use hornpac_testkit::generate::{domains, rng};
use hornpac_testkit::{Domain, set_of};
use itertools::Itertools;
use rand::Rng;

use crate::{basis, example, explore, letters, nothing};

/// `model` with some variables hidden, so that it still refutes `question`.
fn blurred(model: &VarSet, question: &Rule, rng: &mut impl Rng) -> Example {
    let n = model.variables();
    let lacking = question.heads().flatten().find(|&head| !model.contains(head));
    let may_go = |v: &usize| !question.premise().contains(v) && Some(*v) != lacking;
    let hidden = VarSet::of(n, (0..n).filter(may_go).filter(|_| rng.random_bool(0.4)));
    Example::new(VarSet::of(n, model.difference(&hidden))).with_unknown(hidden.iter())
}

#[test]
fn incomplete_counterexamples_lead_to_the_same_basis() {
    for (seed, domain) in (0..).zip(domains(200)) {
        let (n, truth, mut rng) = (domain.variables, domain.canonical_basis(), rng(seed));
        let mut expert = from_fn(|question| {
            Ok(match domain.clone().implies(question)? {
                Answer::Valid => Reply::Yes,
                Answer::Refuted(model) => Reply::No(blurred(&model, question, &mut rng)),
            })
        });
        let explored = explore(&mut expert, nothing(n));
        assert_eq!(
            (basis(&explored.outcome), explored.outcome.status),
            (truth.clone(), Status::Exact)
        );
        let mut interview = Interview::new(&mut expert, nothing(n));
        let learned = Learner::new().learn(&mut interview).unwrap().theory;
        assert!(learned.rules().all(|rule| domain.is_valid(rule)));
    }
}

#[test]
fn what_the_expert_cannot_tell_stays_open() {
    let mut open_runs = 0;
    for (seed, possible) in (0..).zip(domains(300).filter(|domain| domain.variables < 8)) {
        // The expert has seen some rows, and cannot rule out the others.
        let (n, mut rng) = (possible.variables, rng(seed));
        let rows = possible.models.iter().copied().filter(|_| rng.random_bool(0.7));
        let mut seen = Domain::new(n, rows.collect());
        let mut expert = from_fn(|question| {
            Ok(match seen.implies(question)? {
                Answer::Valid if !possible.is_valid(question) => Reply::Unknown,
                answer => answer.into(),
            })
        });
        let mut explored = explore(&mut expert, nothing(n));
        drop(expert);
        assert_eq!(basis(&explored.outcome), possible.canonical_basis());
        let open = explored.knowledge.open_questions().unwrap();
        assert!(open.iter().all(|rule| seen.is_valid(rule) && !possible.is_valid(rule)));
        let is_open = seen.canonical_basis() != possible.canonical_basis();
        assert_eq!(explored.outcome.status, if is_open { Status::Open } else { Status::Exact });
        assert_eq!(open.is_empty(), !is_open);
        open_runs += usize::from(is_open);
    }
    assert!(open_runs > 30);
}

#[test]
fn unknowns_are_filled_with_what_all_completions_share() {
    for (seed, domain) in (0..).zip(domains(300)) {
        let (n, mut rng, mut known) = (domain.variables, rng(seed), nothing(domain.variables));
        let Some(&row) = domain.models.first() else { continue };
        let given = blurred(&set_of(n, row), &Rule::conflict([]), &mut rng);
        known.add_example(&given).unwrap();
        for rule in domain.canonical_basis().iter() {
            known.record(rule, &Reply::Yes).unwrap();
        }
        let closed = domain.sets().filter(|&set| domain.closure_of(set) == Some(set));
        let completions = closed.map(|set| set_of(n, set)).filter(|set| {
            given.present().is_subset(set)
                && set.difference(given.present()).all(|v| given.unknown().contains(&v))
        });
        let completions = completions.collect_vec();
        let sure = (0..n).filter(|&v| completions.iter().all(|set| set.contains(v)));
        let possible = completions.iter().flat_map(VarSet::iter);
        assert!(known.examples().eq([&Example::new(VarSet::of(n, sure)).with_unknown(possible)]));
    }
}

#[test]
fn a_clause_fills_in_an_unknown_and_refuses_an_example() {
    let mut background = Background::new(2);
    background.push_clause(&[1, 2]);
    let mut known = Knowledge::given(
        letters(2),
        background,
        Symmetries::default(),
        &hornpac_core::Cancel::new(),
    )
    .unwrap();
    assert!(known.add_example(&example(2, &[])).is_err());
    known.add_example(&example(2, &[]).with_unknown([1])).unwrap();
    assert!(known.examples().eq([&example(2, &[1])]));
}

#[test]
fn a_learner_cannot_do_without_an_answer() {
    let mut expert = from_fn(|_| Ok(Reply::Unknown));
    let mut interview = Interview::new(&mut expert, nothing(1));
    assert!(Learner::new().learn(&mut interview).is_err());
    assert_eq!(interview.explore().unwrap().status, Status::Open);
    assert!(interview.closure(&VarSet::empty(1)).is_err());
}
