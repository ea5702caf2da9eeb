//! The CNF oracle, and the learners on it, against brute force.

use hornpac_core::{
    Algorithm, Bound, Cancel, Distribution, Event, Form, Guarantee, Learner, Oracle, Promise, Rule,
    Status, Theory,
};
use hornpac_sat::{Cnf, CnfOracle};
use hornpac_testkit::generate::{Formula, clauses, formulas, many_premises, pigeonhole, rng};
use hornpac_testkit::{assert_conforms, assert_learners_work};
use itertools::{Itertools, iproduct};

const ALGORITHMS: [Algorithm; 2] = [Algorithm::Closure, Algorithm::Horn1];

fn oracle(formula: &Formula) -> CnfOracle {
    CnfOracle::projected(&Cnf::of(formula.variables, &formula.clauses), &formula.vocabulary)
        .unwrap()
}

fn learn(learner: &Learner, formula: &Formula) -> Vec<Rule> {
    let outcome = learner.learn(&mut oracle(formula)).unwrap();
    assert!(matches!(outcome.status, Status::Pac(_)));
    outcome.theory.to_form(Form::Minimal, &Cancel::new()).unwrap()
}

#[test]
fn the_oracle_conforms() {
    for formula in formulas(400) {
        assert_conforms(&mut oracle(&formula), &formula.domain());
    }
}

#[test]
fn with_exact_equivalence_each_learner_ends_with_the_canonical_basis() {
    for formula in formulas(150) {
        assert_learners_work(&mut oracle(&formula), &formula.domain());
    }
}

#[test]
fn only_a_horn_formula_without_hidden_variables_is_its_own_envelope() {
    let mut reached = 0;
    for mut formula in formulas(200) {
        formula.clauses.retain(|clause| clause.iter().filter(|&&literal| literal > 0).count() < 2);
        reached += usize::from(oracle(&formula).knows_all_rules());
        assert_conforms(&mut oracle(&formula), &formula.domain());
        assert_learners_work(&mut oracle(&formula), &formula.domain());
    }
    assert!((50..200).contains(&reached), "{reached}");
}

#[test]
fn the_generator_makes_hard_cases() {
    let hides_rules = |formula: &Formula| {
        let own = Theory::of(formula.vocabulary.len(), oracle(formula).known_rules());
        let basis = formula.domain().canonical_basis();
        basis.len() > 5 && !basis.iter().all(|rule| own.entails(rule))
    };
    assert!(formulas(150).filter(hides_rules).count() >= 30);
}

#[test]
fn at_most_delta_of_the_runs_exceed_epsilon() {
    let (epsilon, delta) = (0.1, 0.1);
    let cases = formulas(100).map(|formula| (formula.domain(), formula)).collect_vec();
    let guarantees = [Guarantee::Weak, Guarantee::Strong];
    for (algorithm, guarantee, bound) in
        iproduct!(ALGORITHMS, guarantees, [Bound::Classic, Bound::Tight])
    {
        let promise = Promise::new(epsilon, delta).guarantee(guarantee).bound(bound);
        let learner = Learner::new()
            .algorithm(algorithm)
            .promise(promise)
            .threads(1)
            .complete(0)
            .initial_rules(false);
        let error = |(seed, (domain, formula)): (u64, &(hornpac_testkit::Domain, Formula))| {
            let rules = learn(&learner.clone().seed(seed), formula);
            assert!(
                algorithm == Algorithm::Horn1 || rules.iter().all(|rule| domain.is_valid(rule))
            );
            let [a, b] = [Distribution::Uniform, Distribution::Scales]
                .map(|d| domain.error(&rules, guarantee, &d));
            a.max(b)
        };
        let errors = (0..).zip(&cases).map(error).collect_vec();
        let over = errors.iter().filter(|&&error| error > epsilon).count();
        assert!(
            over as f64 <= delta * errors.len() as f64,
            "{algorithm} {guarantee} {bound}: {over}"
        );
        assert!(errors.iter().any(|&error| error > 0.0), "no run was approximate");
    }
}

#[test]
fn two_known_envelopes() {
    let cases = Formula::new(3, vec![vec![-1, 3], vec![-2, 3], vec![1, 2]]);
    let horn = Formula::new(4, vec![vec![-3, -4, 1], vec![-1, 3], vec![-1, 4], vec![-1, -2, -3]]);
    for algorithm in ALGORITHMS {
        let learner = Learner::new()
            .algorithm(algorithm)
            .promise(Promise::new(0.001, 0.01))
            .initial_rules(false);
        assert_eq!(learn(&learner, &cases), [Rule::new([], [2])]);
        let learned = Theory::of(4, learn(&learner, &horn));
        let own = Theory::of(4, oracle(&horn).known_rules());
        assert!(own.len() == 4 && own.rules().all(|rule| learned.entails(rule)));
        assert!(learned.rules().all(|rule| own.entails(rule)));
    }
}

#[test]
fn exponentially_many_minimal_premises_take_few_rules() {
    let k = 24;
    for (twins, complete, seed) in iproduct!([false, true], [0, 2], 0..4) {
        let (formula, wanted) = many_premises(k, twins, seed);
        let (learner, mut most) =
            (Learner::new().promise(Promise::new(0.001, 0.05)).complete(complete).seed(seed), 0);
        let observed = learner.observe(|event| {
            if let Event::Progress { rules, .. } = event {
                most = rules.max(most);
            }
        });
        assert!(observed.learn(&mut oracle(&formula)).unwrap().theory.entails(&wanted));
        assert!(most <= 3 * k + 4, "{most} rules with twins: {twins}, complete: {complete}");
    }
}

/// Here no variable implies another, so only the intersection with earlier premises can help.
#[test]
fn premises_that_are_reached_in_many_ways_take_few_rules() {
    let k: i32 = 10;
    let (b, x, y) = (|i: i32| 1 + i, |i: i32| 1 + k + i, |i: i32| 1 + 2 * k + i);
    let (c, hidden): (i32, i32) = (3 * k + 1, 3 * k + 2);
    let mut clauses = (0..k).map(|i| vec![-x(i), -y(i), b(i)]).collect_vec();
    clauses.extend([hidden, -hidden].map(|z| (0..k).map(|i| -b(i)).chain([c, z]).collect()));
    let formula =
        Formula { variables: hidden as usize, clauses, vocabulary: (1..=c as usize).collect() };
    let outcome =
        Learner::new().promise(Promise::new(0.001, 0.05)).learn(&mut oracle(&formula)).unwrap();
    assert!(outcome.theory.entails(&Rule::new(0..k as usize, [c as usize - 1])));
    assert!(outcome.theory.len() <= 2 * k as usize, "{}", outcome.theory.len());
}

#[test]
fn threads_change_neither_rules_nor_counts() {
    for (seed, algorithm, guarantee) in
        iproduct!(0..3, ALGORITHMS, [Guarantee::Weak, Guarantee::Strong])
    {
        let formula = Formula::new(22, clauses(&mut rng(seed), 22, 40, &[2, 3, 3, 3]));
        let learner = Learner::new()
            .algorithm(algorithm)
            .promise(Promise::new(0.02, 0.1).guarantee(guarantee));
        let runs = [1, 2, 7].map(|threads| {
            let outcome = learner.clone().threads(threads).learn(&mut oracle(&formula)).unwrap();
            (outcome.theory.rules().cloned().collect_vec(), outcome.counts, outcome.status)
        });
        assert!(runs.iter().all_equal());
    }
}

#[test]
fn hard_queries_go_to_the_solver() {
    // Variable 73 switches on a pigeonhole formula.
    let mut formula = pigeonhole(8);
    for clause in formula.clauses.iter_mut() {
        clause.push(-73);
    }
    let mut oracle = oracle(&Formula { variables: 74, vocabulary: vec![73, 74], ..formula });
    let outcome = Learner::new().learn(&mut oracle).unwrap();
    assert_eq!(outcome.theory.rules().collect_vec(), [&Rule::conflict([0])]);
    assert!(oracle.work().sat_calls > 0);
}

#[test]
fn a_time_limit_ends_a_hard_call() {
    let cancel = Cancel::new().with_time_limit(std::time::Duration::from_millis(100));
    let outcome = Learner::new().cancel(cancel).learn(&mut oracle(&pigeonhole(14))).unwrap();
    assert_eq!(outcome.status, Status::Stopped);
}
