use hornpac_core::{Oracle, Rule, Status, VarSet};
use hornpac_expert::{Background, Example, Exploration, Knowledge, Reply, Symmetries};
use hornpac_testkit::Domain;
use hornpac_testkit::generate::{domains, rng};
use rand::Rng;

use crate::{basis, example, explore, honest, letters, nothing};

/// Answers at most `questions` about the variables that `exploration` has so far.
fn answer(exploration: &mut Exploration, domain: &mut Domain, questions: usize) {
    let n = exploration.knowledge().vocabulary().len();
    for _ in 0..questions {
        let Some(question) = exploration.question().unwrap() else { return };
        assert!(exploration.knowledge().counterexample(&question).is_none());
        let reply = match domain.implies(&question).unwrap().into() {
            Reply::No(model) => Reply::No(model.rename(n, |v| (v < n).then_some(v))),
            other => other,
        };
        exploration.answer(&reply).unwrap();
    }
}

#[test]
fn a_grown_exploration_ends_like_a_clean_one() {
    let mut rng = rng(0);
    for mut domain in domains(300) {
        let (all, mut n) = (letters(domain.variables), rng.random_range(0..=domain.variables));
        let mut exploration = Exploration::new(nothing(n));
        while n < all.len() {
            answer(&mut exploration, &mut domain, [2, usize::MAX][rng.random_range(0..2)]);
            let (before, more) =
                (exploration.knowledge().clone(), rng.random_range(1..=all.len() - n));
            exploration.add_variables(all.names().skip(n).take(more)).unwrap();
            assert_eq!(exploration.knowledge().accepted(), before.accepted());
            let is_open = |it: &Example| it.unknown().filter(|&v| v >= n).eq(n..n + more);
            assert!(exploration.knowledge().examples().all(is_open));
            n += more;
        }
        answer(&mut exploration, &mut domain, usize::MAX);
        let outcome = exploration.outcome().unwrap();
        assert_eq!(outcome.status, Status::Exact);
        assert_eq!(basis(&outcome), basis(&explore(&mut honest(&domain), nothing(n)).outcome));
    }
}

#[test]
fn a_new_variable_is_not_taken_for_an_auxiliary_one() {
    let mut background = Background::new(2);
    background.push_clause(&[-1, 3]);
    background.push_clause(&[-3, 2]);
    let known = Knowledge::given(
        letters(2),
        background,
        Symmetries::default(),
        &hornpac_core::Cancel::new(),
    )
    .unwrap();
    let mut exploration = Exploration::new(known);
    exploration.add_variables(["c"]).unwrap();
    let mut known = exploration.into_knowledge();
    assert!(known.entails(&Rule::new([0], [1])).unwrap());
    assert!(!known.entails(&Rule::new([0], [2])).unwrap());
}

#[test]
fn growth_is_refused_for_a_taken_name_and_under_symmetries() {
    assert!(Exploration::new(nothing(2)).add_variables(["c", "a"]).is_err());
    let mut symmetries = Symmetries::default();
    symmetries.push(vec![vec![0, 1]]).unwrap();
    let known =
        Knowledge::given(letters(2), Background::new(2), symmetries, &hornpac_core::Cancel::new())
            .unwrap();
    assert!(Exploration::new(known).add_variables(["c"]).is_err());
}

#[test]
fn a_question_stays_after_an_objection() {
    let mut exploration = Exploration::new(nothing(2));
    exploration.answer(&Reply::No(Example::new(VarSet::full(2)))).unwrap();
    let question = exploration.question().unwrap();
    assert!(exploration.answer(&Reply::No(example(2, &[0, 1]))).is_err());
    assert_eq!(exploration.question().unwrap(), question);
    assert_eq!(exploration.outcome().unwrap().status, Status::Stopped);
}
