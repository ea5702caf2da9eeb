//! The learners and the sampler, on oracles that answer implication queries only.

use std::cell::RefCell;

use hornpac_core::{
    Algorithm, Answer, Bound, Cancel, Distribution, Error, Event, Guarantee, Learner, Oracle,
    Phase, Promise, Result, Rule, Sampler, Status, Theory, VarSet, oracle,
};
use hornpac_testkit::generate::domains;
use hornpac_testkit::{assert_conforms, assert_learners_work, set_of};
use itertools::Itertools;

#[test]
fn derived_queries_and_learners_equal_brute_force() {
    for domain in domains(150) {
        assert_conforms(&mut domain.clone(), &domain);
        assert_learners_work(&mut domain.clone(), &domain);
    }
}

#[test]
fn horn1_with_exact_queries_holds_the_canonical_premises() {
    for domain in domains(100) {
        let learner = Learner::new().algorithm(Algorithm::Horn1);
        let outcome = learner.learn_exactly(&mut domain.clone(), &mut domain.clone()).unwrap();
        assert_eq!(
            outcome.theory.rules().cloned().sorted().collect_vec(),
            domain.canonical_basis()
        );
    }
}

#[test]
fn bounds_have_their_published_values() {
    let classic = Promise::default();
    assert_eq!([1, 3, 100].map(|i| classic.samples(i)), [107, 147, 2087]);
    let tight = Promise::new(0.01, 0.05).bound(Bound::Tight);
    assert_eq!([1, 2, 100].map(|i| tight.samples(i)), [368, 477, 1216]);
    for (epsilon, delta) in [(0.0, 0.1), (0.1, 1.0), (f64::NAN, 0.1), (1e-300, 0.1)] {
        assert!(Promise::new(epsilon, delta).validate().is_err());
    }
}

/// Writes down each set that it is asked to close. All sets are closed, apart from one long rule
/// that practice is too short to find for sure.
struct Recorder<'a>(&'a RefCell<Vec<VarSet>>);

impl Oracle for Recorder<'_> {
    fn variables(&self) -> usize {
        200
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        let mut set = VarSet::of(200, rule.premise().iter().copied());
        set.extend(set.contains_all(&[0, 1, 2, 3, 4, 5]).then_some(6));
        Ok(if rule.is_refuted_by(&set) { Answer::Refuted(set) } else { Answer::Valid })
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        self.0.borrow_mut().push(set.clone());
        set.extend(set.contains_all(&[0, 1, 2, 3, 4, 5]).then_some(6));
        Ok(true)
    }
}

#[test]
fn the_accepting_call_tests_exactly_its_number_of_unseen_sets() {
    let mut calls = Vec::new();
    for (seed, bound) in (0..20).cartesian_product([Bound::Classic, Bound::Tight]) {
        let promise = Promise::default().distributions([Distribution::Uniform]).bound(bound);
        let (asked, mut last_test) = (RefCell::default(), 0);
        let learner = Learner::new().promise(promise.clone()).seed(seed).complete(0);
        let observed = learner.observe(|event| {
            if let Event::Progress { phase: Phase::Test, .. } = event {
                last_test = Vec::len(&asked.borrow());
            }
        });
        let outcome = observed.learn(&mut Recorder(&asked)).unwrap();

        let asked = asked.into_inner();
        let (earlier, tested) = asked.split_at(last_test);
        let call = outcome.counts.equivalence_queries;
        assert_eq!(tested.len() as u64, promise.samples(call));
        assert!(
            matches!(outcome.status, Status::Pac(a) if (a.call, a.samples) == (call, tested.len() as u64))
        );
        assert!(earlier.len() >= tested.len() && tested.iter().all_unique());
        assert!(tested.iter().all(|set| !earlier.contains(set)));
        calls.push(call);
    }
    assert!(calls.iter().any(|&call| call > 1), "no run tested more than once");
}

#[test]
fn the_sampler_returns_true_counterexamples() {
    let mut found = 0;
    for (seed, mut domain) in (0..).zip(domains(200)) {
        let n = domain.variables;
        let rules =
            hornpac_testkit::generate::rules(&mut hornpac_testkit::generate::rng(seed), n, 3);
        let hypothesis = Theory::of(n, rules);
        for guarantee in [Guarantee::Weak, Guarantee::Strong] {
            let mut sampler = Sampler::new(Promise::default().guarantee(guarantee), seed).unwrap();
            let Some(counterexample) = sampler.counterexample(&mut domain, &hypothesis).unwrap()
            else {
                continue;
            };
            let (set, positive) = match counterexample {
                hornpac_core::Counterexample::Positive(set) => (set, true),
                hornpac_core::Counterexample::Negative(set) => (set, false),
            };
            assert_eq!(
                (domain.is_member(&set).unwrap(), hypothesis.is_model(&set)),
                (positive, !positive)
            );
            found += 1;
        }
    }
    assert!(found > 200);
}

#[test]
fn complete_finds_every_short_clause() {
    for (domain, literals) in domains(80).cartesian_product(1..=4) {
        // The first equivalence query sees what the first step found.
        let (learner, mut first) = (Learner::new().complete(literals), None);
        let observed = learner.observe(|event| {
            if let Event::EquivalenceQuery { hypothesis, .. } = event {
                first.get_or_insert_with(|| hypothesis.clone());
            }
        });
        observed.learn_exactly(&mut domain.clone(), &mut domain.clone()).unwrap();
        let (first, n) = (first.unwrap(), domain.variables);
        for set in domain.sets().map(|set| set_of(n, set)) {
            for head in (0..n).map(Some).chain([None]) {
                let rule = Rule::clause(set.iter(), head);
                if rule.variables().count() <= literals {
                    assert_eq!(first.entails(&rule), domain.is_valid(&rule), "{rule:?}");
                }
            }
        }
    }
}

#[test]
fn a_run_that_is_cut_short_keeps_valid_rules() {
    for (mut domain, budget) in domains(40).cartesian_product([0, 5, 20, 60]) {
        let (truth, cancel, mut left) = (domain.clone(), Cancel::new(), budget);
        let mut oracle = oracle::from_fn(domain.variables, |rule| {
            left -= 1;
            match left {
                0.. => domain.implies(rule),
                _ if budget == 20 => Err(Error::oracle("out of order")),
                _ => {
                    cancel.request();
                    domain.implies(rule)
                }
            }
        });
        let outcome = match Learner::new().cancel(cancel.clone()).learn(&mut oracle) {
            Ok(outcome) => outcome,
            Err(failure) => *failure.partial.unwrap(),
        };
        drop(oracle);
        assert!(outcome.theory.rules().all(|rule| truth.is_valid(rule)));
        assert!(left > -20 || outcome.status == Status::Stopped);
    }
}

#[test]
fn a_counterexample_that_refutes_nothing_is_an_error() {
    for algorithm in [Algorithm::Closure, Algorithm::Horn1] {
        let mut liar = oracle::from_fn(3, |_| Ok(Answer::Refuted(VarSet::full(3))));
        let failure = Learner::new().algorithm(algorithm).learn(&mut liar).unwrap_err();
        assert!(failure.to_string().contains("does not refute"), "{failure}");
    }
}
