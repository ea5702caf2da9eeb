//! Formulas over their literals, and varisat alone, against brute force.

use hornpac_core::{
    Algorithm, Cancel, Distribution, Form, Guarantee, Learner, Oracle, Promise, Status, Theory,
    VarSet,
};
use hornpac_sat::{Cnf, CnfEquivalence, CnfOracle};
use hornpac_testkit::generate::{Formula, formulas, product_family};
use hornpac_testkit::{Domain, assert_conforms, mask_of, set_of};
use itertools::Itertools;

fn oracle(formula: &Formula) -> CnfOracle {
    CnfOracle::projected(&Cnf::of(formula.variables, &formula.clauses), &formula.vocabulary)
        .unwrap()
}

/// Formulas of few enough variables to list all sets of their literals.
fn small(count: u64) -> impl Iterator<Item = (CnfOracle, Domain)> {
    formulas(count).filter(|formula| formula.vocabulary.len() <= 6).map(|formula| {
        let (n, models) = (formula.vocabulary.len(), formula.domain().models);
        let both = models.into_iter().map(|model| model | (!model & ((1 << n) - 1)) << n);
        (oracle(&formula).with_negations(), Domain::new(2 * n, both.collect()))
    })
}

fn closure(theory: &Theory, set: u32) -> Option<u32> {
    theory.closure(&set_of(theory.variables(), set)).map(|closure| mask_of(closure.iter()))
}

#[test]
fn both_oracles_conform_with_and_without_negations() {
    for (mut oracle, domain) in small(150) {
        assert_conforms(&mut oracle, &domain);
        assert_conforms(&mut oracle.varisat_alone(), &domain);
    }
    for formula in formulas(40) {
        let fast = oracle(&formula);
        assert_conforms(&mut fast.varisat_alone(), &formula.domain());
        assert_eq!(fast.work().local_searches, 0);
    }
}

#[test]
fn every_exact_method_gives_every_closure() {
    let mut asked = 0;
    for (mut oracle, domain) in small(120) {
        for learner in [
            Learner::new(),
            Learner::new().tabulate(0),
            Learner::new().tabulate(0).complete(0).initial_rules(false),
            Learner::new().tabulate(0).complete(3),
            Learner::new().algorithm(Algorithm::Horn1),
            Learner::new().algorithm(Algorithm::Exploration),
        ] {
            let mut equivalence = CnfEquivalence::new(&oracle);
            let outcome = learner.threads(1).learn_exactly(&mut oracle, &mut equivalence).unwrap();
            assert!(outcome.is_envelope() && outcome.theory.has_negations());
            asked += outcome.counts.equivalence_queries.saturating_sub(1);
            let listed = [Form::Minimal, Form::Canonical].map(|form| {
                let mut theory = Theory::of_literals(domain.variables / 2);
                theory.extend(outcome.rules(form, &Cancel::new()).unwrap());
                theory
            });
            for theory in listed.iter().chain([&outcome.theory, &outcome.theory.to_horn()]) {
                assert!(domain.sets().all(|set| closure(theory, set) == domain.closure_of(set)));
            }
        }
    }
    assert!(asked > 300, "{asked}");
}

#[test]
fn clauses_keep_the_promise_with_every_learner() {
    let promise = Promise::new(0.2, 0.1).distributions([Distribution::Choices]);
    let (mut runs, mut over, mut inexact) = (0, 0, 0);
    for (mut oracle, domain) in small(120).filter(|(_, domain)| domain.variables >= 8) {
        let chances = domain.choices();
        for (algorithm, guarantee) in [Algorithm::Closure, Algorithm::Horn1]
            .into_iter()
            .cartesian_product([Guarantee::Strong, Guarantee::Weak])
        {
            let learner =
                Learner::new().algorithm(algorithm).complete(0).initial_rules(false).threads(1);
            let outcome =
                learner.promise(promise.clone().guarantee(guarantee)).learn(&mut oracle).unwrap();
            assert!(matches!(outcome.status, Status::Pac(_)) && outcome.all_valid);
            assert!(outcome.theory.rules().all(|rule| domain.is_valid(rule)));
            let differs = |&set: &u32| match (closure(&outcome.theory, set), domain.closure_of(set))
            {
                (guess, truth) if guarantee == Guarantee::Weak => {
                    (guess == Some(set)) != (truth == Some(set))
                }
                (guess, truth) => guess != truth,
            };
            let error: f64 = domain.sets().filter(differs).map(|set| chances[set as usize]).sum();
            (runs, over, inexact) =
                (runs + 1, over + usize::from(error > 0.2), inexact + usize::from(error > 0.0));
        }
    }
    assert!(over * 10 <= runs && inexact > 10, "{over} and {inexact} of {runs}");
}

#[test]
fn larger_formulas_give_one_result_with_any_threads_and_either_solver() {
    let promise = Promise::default().distributions([Distribution::Scales, Distribution::Choices]);
    for (seed, negated) in (0..4).cartesian_product([false, true]) {
        let plain = oracle(&product_family(70, seed));
        let fast = if negated { plain.with_negations() } else { plain };
        let run = |oracle: &mut dyn Oracle, threads| {
            let outcome =
                Learner::new().promise(promise.clone()).threads(threads).learn(oracle).unwrap();
            (outcome.rules(Form::Minimal, &Cancel::new()).unwrap(), outcome.counts)
        };
        let first = run(&mut fast.clone(), 1);
        assert_eq!(first, run(&mut fast.clone(), 3));
        assert_eq!(first, run(&mut fast.varisat_alone(), 2));
        let nothing = VarSet::empty(fast.variables());
        assert!(fast.clone().closure(&nothing).unwrap().is_some());
    }
}
