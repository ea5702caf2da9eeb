//! Exact queries, short rules and explanations against brute force.

use hornpac_core::{
    Algorithm, Cancel, Counterexample, EquivalenceOracle, Form, Learner, Rule, Status, Theory,
};
use hornpac_sat::{Cnf, CnfEquivalence, CnfOracle};
use hornpac_testkit::generate::{Formula, clauses, formulas, many_premises, rng, rules};
use hornpac_testkit::{chain, mask_of, set_of};
use itertools::{Itertools, iproduct};

fn cnf(formula: &Formula) -> Cnf {
    Cnf::of(formula.variables, &formula.clauses)
}

fn oracles(formula: &Formula) -> (CnfOracle, CnfEquivalence) {
    let oracle = CnfOracle::projected(&cnf(formula), &formula.vocabulary).unwrap();
    (oracle.clone(), CnfEquivalence::new(&oracle))
}

#[test]
fn every_learner_ends_with_the_canonical_basis() {
    for formula in formulas(500) {
        let basis = formula.domain().canonical_basis();
        for algorithm in [Algorithm::Closure, Algorithm::Horn1, Algorithm::Exploration] {
            let (mut oracle, mut equivalence) = oracles(&formula);
            let learner = Learner::new().algorithm(algorithm).complete(0).threads(1);
            let outcome = learner.learn_exactly(&mut oracle, &mut equivalence).unwrap();
            assert_eq!((outcome.status, outcome.all_valid), (Status::Exact, true));
            assert_eq!(
                outcome.theory.to_form(Form::Canonical, &Cancel::new()).unwrap(),
                basis,
                "{formula:?}"
            );
        }
    }
}

#[test]
fn counterexamples_equal_brute_force() {
    for (seed, formula) in (0..).zip(formulas(300)) {
        let (domain, (_, mut equivalence)) = (formula.domain(), oracles(&formula));
        let (n, basis) = (domain.variables, domain.canonical_basis());
        for (skipped, added) in [(1, 0), (0, 1), (1, 2), (0, 0), (2, 0)] {
            let rules = basis
                .iter()
                .rev()
                .skip(skipped)
                .cloned()
                .chain(rules(&mut rng(seed), n, added))
                .collect_vec();
            let sides =
                |set| (chain(&rules, set) == Some(set), domain.closure_of(set) == Some(set));
            let hypothesis = Theory::of(n, rules.clone());
            let is_valid = domain.sets().all(|set| sides(set) != (false, true));
            match equivalence.counterexample(&hypothesis).unwrap() {
                Some(Counterexample::Positive(set)) => {
                    assert_eq!(sides(mask_of(set.iter())), (false, true));
                }
                Some(Counterexample::Negative(set)) => {
                    assert!(is_valid && sides(mask_of(set.iter())) == (true, false));
                }
                None => assert!(is_valid && domain.sets().all(|set| sides(set) != (true, false))),
            }
        }
    }
}

#[test]
fn the_proof_does_not_enumerate() {
    // Forty independent choices have 3⁴⁰ models.
    let choice = |i: i32| [vec![3 * i + 1, 3 * i + 2], vec![-3 * i - 1, 3 * i + 3, 121]];
    let choices = Formula::new(121, (0..40).flat_map(choice).collect());
    for formula in [choices, many_premises(24, true, 0).0] {
        let (mut oracle, equivalence) = oracles(&formula);
        let outcome =
            Learner::new().learn_exactly(&mut oracle, &mut equivalence.budget(10_000_000));
        assert_eq!(outcome.unwrap().status, Status::Exact);
    }
}

#[test]
fn a_budget_stops_the_run_at_the_same_place() {
    let formula = Formula::new(40, clauses(&mut rng(1), 40, 100, &[3]));
    let run = |threads| {
        let (mut oracle, equivalence) = oracles(&formula);
        let outcome = Learner::new()
            .threads(threads)
            .learn_exactly(&mut oracle, &mut equivalence.budget(100_000))
            .unwrap();
        assert_eq!(outcome.status, Status::Stopped);
        outcome.theory.rules().cloned().collect_vec()
    };
    assert_eq!(run(1), run(3));
}

#[test]
fn bounded_rules_are_the_short_valid_clauses() {
    for (formula, literals) in formulas(120).cartesian_product(1..=3) {
        let domain = formula.domain();
        let n = domain.variables;
        let premises = domain.sets().filter(|set| set.count_ones() as usize <= literals);
        let short = iproduct!(premises, (0..n).map(Some).chain([None]))
            .map(|(set, head)| Rule::clause(set_of(n, set).iter(), head))
            .filter(|rule| rule.literals() <= literals && domain.is_valid(rule))
            .collect_vec();
        let outcome = Learner::new().learn_bounded(&mut oracles(&formula).0, literals).unwrap();
        assert_eq!(outcome.status, Status::Bounded(literals));
        assert!(
            outcome.theory.rules().all(|rule| rule.literals() <= literals && domain.is_valid(rule))
        );
        assert!(short.iter().all(outcome.theory.entailment()));

        if literals == 2 {
            let split =
                |r: &Rule| r.heads().map(|h| Rule::clause(r.premise().to_vec(), h)).collect_vec();
            let smaller = |a: &Rule, b: &Rule| {
                let within = a.premise().iter().all(|v| b.premise().contains(v));
                a != b && within && (a.conclusion().is_none() || a.conclusion() == b.conclusion())
            };
            let is_plain = |b: &&Rule| {
                let has_core = b.premise().iter().any(|&v| short.contains(&Rule::new([], [v])));
                b.heads().count() == 1 && !has_core && !short.iter().any(|a| smaller(a, b))
            };
            let listed = outcome
                .theory
                .all_pairs(&Cancel::new())
                .unwrap()
                .iter()
                .flat_map(split)
                .sorted()
                .collect_vec();
            assert_eq!(listed, short.iter().filter(is_plain).cloned().sorted().collect_vec());
        }
    }
}
