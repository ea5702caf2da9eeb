//! The distribution `choices`, against its definition.

use hornpac_core::measure::{Enumeration, Estimator};
use hornpac_core::{
    Algorithm, Answer, Bound, Cancel, Distribution, Guarantee, Learner, Oracle, Promise, Result,
    Rule, Status, Theory,
};
use hornpac_testkit::generate::{domains, formulas, rng, rules};
use hornpac_testkit::{Domain, mask_of};
use itertools::{Itertools, iproduct};

const CHOICES: [Distribution; 1] = [Distribution::Choices];

/// Counts the sets that are drawn.
struct Tally(Domain, Vec<u32>);

impl Oracle for Tally {
    fn variables(&self) -> usize {
        self.0.variables
    }
    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        self.0.implies(rule)
    }
    fn compatible(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
    ) -> Result<Vec<usize>> {
        let chosen = self.0.compatible(candidates, most)?;
        self.1[mask_of(chosen.iter().copied()) as usize] += 1;
        Ok(chosen)
    }
}

fn small_domains() -> impl Iterator<Item = Domain> {
    domains(12).chain(formulas(12).map(|formula| formula.domain()))
}

#[test]
fn sets_come_as_often_as_the_definition_says() {
    const DRAWS: u64 = 20_000;
    let mut cut_short = 0;
    for domain in small_domains() {
        let (n, expected) = (domain.variables, domain.choices());
        let mut tally = Tally(domain.clone(), vec![0; 1 << n]);
        let _ = Estimator::new(DRAWS).errors(&mut tally, &Theory::new(n), &CHOICES).unwrap();
        for (set, (&count, chance)) in tally.1.iter().zip(&expected).enumerate() {
            let mean = DRAWS as f64 * chance;
            let slack = if mean == 0.0 { 0.0 } else { 5.0 * mean.sqrt() + 4.0 };
            assert!((f64::from(count) - mean).abs() <= slack, "{set:b}: {count}, not {mean}");
        }
        assert!((expected.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        cut_short += usize::from(expected[(1 << n) - 1] == 0.0);
    }
    assert!(cut_short > 10);
}

#[test]
fn no_more_than_63_are_chosen() {
    let mut largest = 0;
    let mut oracle = hornpac_core::oracle::from_fn(200, |rule| {
        // The first question of a closure is about the whole sample.
        largest = largest.max(rule.premise().len());
        let model = rule.premise().iter().copied();
        Ok(Answer::Refuted(hornpac_core::VarSet::of(200, model)))
    });
    let _ = Estimator::new(2000).errors(&mut oracle, &Theory::new(200), &CHOICES).unwrap();
    drop(oracle);
    assert_eq!(largest, 63);
}

#[test]
fn exact_errors_equal_brute_force() {
    for (seed, mut domain) in (0..).zip(small_domains()) {
        let rules = rules(&mut rng(seed), domain.variables, 4);
        let all = Enumeration::new(&mut domain, &Cancel::new()).unwrap();
        let errors = all.errors(&Theory::of(domain.variables, rules.clone()), &CHOICES).unwrap();
        for guarantee in [Guarantee::Weak, Guarantee::Strong] {
            let truth = domain.error(&rules, guarantee, &Distribution::Choices);
            assert!((errors[0].of(guarantee).value - truth).abs() < 1e-9);
        }
    }
}

#[test]
fn the_share_of_runs_over_epsilon_is_at_most_delta() {
    let (epsilon, delta) = (0.1, 0.2);
    let domains = formulas(40).filter(|it| it.vocabulary.len() >= 8).map(|it| it.domain());
    let domains = domains.filter(|domain| domain.models.len() > 3).take(4).collect_vec();
    let settings = iproduct!(
        [Algorithm::Closure, Algorithm::Horn1],
        [Guarantee::Strong, Guarantee::Weak],
        [Bound::Classic, Bound::Tight]
    );
    let mut inexact = 0;
    for (algorithm, guarantee, bound) in settings {
        let promise =
            Promise::new(epsilon, delta).guarantee(guarantee).bound(bound).distributions(CHOICES);
        let learner = Learner::new().algorithm(algorithm).promise(promise).complete(0);
        let error = |(domain, seed): (&Domain, u64)| {
            let outcome = learner.clone().seed(seed).learn(&mut domain.clone()).unwrap();
            assert!(matches!(outcome.status, Status::Pac(_)) && outcome.counts.drawing_queries > 0);
            domain.error(
                &outcome.theory.rules().cloned().collect_vec(),
                guarantee,
                &Distribution::Choices,
            )
        };
        let errors = iproduct!(&domains, 0..10).map(error).collect_vec();
        let over = errors.iter().filter(|&&error| error > epsilon).count();
        assert!(
            over as f64 <= delta * errors.len() as f64,
            "{algorithm} {guarantee} {bound}: {over}"
        );
        inexact += errors.iter().filter(|&&error| error > 0.0).count();
    }
    assert!(inexact > 50, "{inexact}");
}

#[test]
fn a_measured_bound_holds_with_its_confidence() {
    let promise = Promise::default().distributions([Distribution::Scales, Distribution::Choices]);
    let (mut missed, mut runs) = (0, 0);
    for (seed, mut domain) in (0..).zip(domains(60)) {
        let rules = domain.canonical_basis().into_iter().step_by(2).collect_vec();
        let theory = Theory::of(domain.variables, rules.clone());
        let bound =
            Estimator::new(400).seed(seed).bound(&mut domain, &theory, &promise).unwrap().unwrap();
        let errors =
            promise.distributions.iter().map(|it| domain.error(&rules, Guarantee::Strong, it));
        let worst = errors.fold(0.0, f64::max);
        assert!(bound.samples == 400 && bound.error_high < worst + 0.2);
        (missed, runs) = (missed + usize::from(worst > bound.error_high + 1e-9), runs + 1);
    }
    assert!(missed * 20 <= runs);
}
