//! Exact and estimated errors against brute force.

use std::cell::RefCell;

use hornpac_core::measure::{Enumeration, Estimator};
use hornpac_core::{
    Answer, Cancel, Distribution, Guarantee, Learner, Promise, Theory, VarSet, oracle,
};
use hornpac_testkit::generate::{domains, rng, rules};
use itertools::{Itertools, iproduct};

const DISTRIBUTIONS: [Distribution; 2] = [Distribution::Uniform, Distribution::Scales];
const GUARANTEES: [Guarantee; 2] = [Guarantee::Weak, Guarantee::Strong];

#[test]
fn enumeration_equals_brute_force() {
    for (seed, domain) in (0..).zip(domains(300)) {
        let enumeration = Enumeration::new(&mut domain.clone(), &Cancel::new()).unwrap();
        assert_eq!(enumeration.canonical_basis(), domain.canonical_basis());
        let rules = rules(&mut rng(seed), domain.variables, seed as usize % 6);
        let theory = Theory::of(domain.variables, rules.clone());
        let errors = enumeration.errors(&theory, &DISTRIBUTIONS).unwrap();
        for (errors, guarantee) in iproduct!(errors, GUARANTEES) {
            let truth = domain.error(&rules, guarantee, &errors.distribution);
            assert!((errors.of(guarantee).value - truth).abs() < 1e-12);
        }
    }
}

#[test]
fn intervals_cover_the_true_error_at_their_rate() {
    let (mut trials, mut missed) = (0, 0);
    for (seed, mut domain) in (0..).zip(domains(600)).filter(|(_, domain)| domain.variables > 4) {
        // Valid rules take a shortcut, and random ones do not.
        let rules = match seed % 2 {
            0 => domain.canonical_basis().into_iter().step_by(2).collect(),
            _ => rules(&mut rng(seed), domain.variables, 3),
        };
        let theory = Theory::of(domain.variables, rules.clone());
        let estimator = Estimator::new(400).confidence(0.8).seed(seed);
        let errors = estimator.errors(&mut domain, &theory, &DISTRIBUTIONS).unwrap();
        for guarantee in GUARANTEES {
            let covered = errors.iter().all(|errors| {
                let truth = domain.error(&rules, guarantee, &errors.distribution);
                let estimate = errors.of(guarantee);
                (estimate.low - 1e-12..=estimate.high + 1e-12).contains(&truth)
            });
            trials += 1;
            missed += usize::from(!covered);
        }
    }
    // Intervals that never missed would be too wide to say anything.
    assert!((trials / 20..=trials / 5).contains(&missed), "{missed} of {trials}");
}

#[test]
fn no_sample_is_one_that_the_learner_saw() {
    let asked = RefCell::new(Vec::new());
    let mut oracle = oracle::from_fn(100, |rule| {
        asked.borrow_mut().push(rule.premise().to_vec());
        Ok(Answer::Refuted(VarSet::of(100, rule.premise().iter().copied())))
    });
    let promise = Promise::default().distributions([Distribution::Uniform]);
    let theory = Learner::new().promise(promise).complete(0).learn(&mut oracle).unwrap().theory;
    let seen = asked.take();
    Estimator::new(500).errors(&mut oracle, &theory, &[Distribution::Uniform]).unwrap();
    let measured = asked.take();
    assert_eq!(measured.iter().unique().count(), 500);
    assert!(seen.len() > 100 && measured.iter().all(|set| !seen.contains(set)));
}
