use hornpac_core::{Cancel, Form, Rule, Status};
use hornpac_expert::{Background, Knowledge, Symmetries};
use hornpac_testkit::generate::{clauses, rng};
use hornpac_testkit::{Domain, Mask, set_of};
use itertools::Itertools;
use rand::Rng;

use crate::{Explored, basis, explore, honest, letters};

fn explore_given(domain: &Domain, background: &Background) -> Explored {
    let known = Knowledge::given(
        letters(domain.variables),
        background.clone(),
        Symmetries::default(),
        &hornpac_core::Cancel::new(),
    );
    explore(&mut honest(domain), known.unwrap())
}

fn relative(explored: &Explored, form: Form) -> Vec<Rule> {
    let rules = explored.outcome.rules(form, &Cancel::new()).unwrap();
    explored.knowledge.background().reduce(&rules, form, &Cancel::new()).unwrap()
}

/// The models of `given` that satisfy `rules`.
fn restricted<'a>(given: &Domain, rules: impl Iterator<Item = &'a Rule> + Clone) -> Domain {
    let fits =
        |&model: &Mask| !rules.clone().any(|it| it.is_refuted_by(&set_of(given.variables, model)));
    Domain::new(given.variables, given.models.iter().copied().filter(fits).collect())
}

#[test]
fn nothing_that_follows_is_asked_and_the_result_is_relative() {
    let mut with_clauses = 0;
    for seed in 0..400 {
        let (mut rng, n) = (rng(seed), 2 + seed as usize % 6);
        let all = n + seed as usize % 3 / 2;
        let given = clauses(&mut rng, all, 1 + n / 2, &[2, 3, 3]);
        let mut background = Background::new(n);
        for clause in given.iter() {
            background.push_clause(clause);
        }
        let possible = Domain::of_clauses(all, &given, &(1..=n).collect_vec());
        let rows = possible.models.iter().copied().filter(|_| rng.random_bool(0.4));
        let domain = Domain::new(n, rows.collect());
        with_clauses += usize::from(background.rules().len() < given.len());

        let explored = explore_given(&domain, &background);
        assert_eq!(
            (&explored.outcome.status, basis(&explored.outcome)),
            (&Status::Exact, domain.canonical_basis())
        );
        let mut accepted = Vec::new();
        for question in &explored.questions {
            assert!(!restricted(&possible, accepted.iter()).is_valid(question));
            accepted.extend(domain.is_valid(question).then(|| question.clone()));
        }
        for form in [Form::Minimal, Form::Canonical] {
            let rules = relative(&explored, form);
            assert_eq!(
                restricted(&possible, rules.iter()).canonical_basis(),
                domain.canonical_basis()
            );
            for rule in &rules {
                assert!(
                    !restricted(&possible, rules.iter().filter(|it| *it != rule)).is_valid(rule)
                );
            }
            if form == Form::Canonical && background.rules().len() == given.len() {
                assert_eq!(rules, accepted.iter().cloned().sorted().collect_vec());
            }
        }
    }
    assert!((100..350).contains(&with_clauses), "{with_clauses}");
}

#[test]
fn a_given_rule_saves_a_question() {
    let domain = Domain::new(4, vec![0b1001, 0b0101, 0b0110, 0b1110]);
    let [first, second, third] = domain.canonical_basis().try_into().unwrap();
    assert_eq!(third.premise(), [0, 1, 2]);
    let plain = explore_given(&domain, &Background::new(4)).questions.len();
    for (given, left) in [
        (Rule::new([2, 3], [1]), [first.clone(), third]),
        (Rule::conflict([0, 1]), [first, second]),
    ] {
        let mut background = Background::new(4);
        background.push_rule(&given);
        let explored = explore_given(&domain, &background);
        assert_eq!(relative(&explored, Form::Canonical), left);
        assert_eq!(explored.questions.len(), plain - 1);
    }
}
