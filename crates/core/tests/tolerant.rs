//! The tolerant test, and the budget for `choices`.

use hornpac_core::Distribution::{Choices, Uniform};
use hornpac_core::{Bound, Guarantee, Learner, Outcome, Promise, Rule, Sampler, Status, Theory};
use hornpac_testkit::Domain;

fn tolerant(epsilon: f64, delta: f64) -> Promise {
    Promise::new(epsilon, delta).bound(Bound::Tolerant)
}

/// Its envelope has a rule for each set of `most` + 1 variables.
fn at_most(most: u32, variables: usize) -> Domain {
    Domain::new(
        variables,
        (0..1 << variables).filter(|set: &u32| set.count_ones() <= most).collect(),
    )
}

fn rules(outcome: &Outcome) -> Vec<Rule> {
    outcome.theory.rules().cloned().collect()
}

#[test]
fn an_error_just_over_epsilon_passes_no_more_often_than_the_proof_allows() {
    const SEEDS: u64 = 4000;
    let (mut domain, hypothesis) = (at_most(2, 3), Theory::new(3));
    assert_eq!(domain.error(&[], Guarantee::Strong, &Uniform), 0.125);
    let promise = tolerant(0.1249, 0.5).distributions([Uniform]);
    let (mut accepted, mut in_spite_of_errors) = ([0; 4], [0; 4]);
    for seed in 0..SEEDS {
        let mut sampler = Sampler::new(promise.clone(), seed).unwrap().threads(1);
        for call in 0..accepted.len() {
            let counterexample = sampler.counterexample(&mut domain, &hypothesis).unwrap();
            assert_eq!(counterexample.is_none(), sampler.acceptance().is_some());
            let Some(acceptance) = sampler.acceptance() else { continue };
            let (least, is_clean) = (promise.samples(call as u64 + 1), acceptance.wrong == [0]);
            assert!(acceptance.samples >= least && is_clean == (acceptance.samples == least));
            assert_eq!(acceptance.promise.bound == Bound::Classic, is_clean);
            accepted[call] += 1;
            in_spite_of_errors[call] += u64::from(!is_clean);
        }
    }
    for (call, (all, tolerated)) in (1..).zip(accepted.into_iter().zip(in_spite_of_errors)) {
        let (i, share) = (f64::from(call), |count: u64| count as f64 / SEEDS as f64);
        assert!(share(all - tolerated) <= (-i).exp() * promise.delta.powf(1.44), "{call}: {all}");
        assert!(share(tolerated) <= 0.4 * promise.delta / (i * (i + 1.0)), "{call}: {tolerated}");
        assert!(tolerated > 0);
    }
}

#[test]
fn the_share_of_runs_over_epsilon_is_at_most_delta() {
    /// It is not practised on, so the tests alone decide when a run ends.
    struct Costly(Domain);
    impl hornpac_core::Oracle for Costly {
        fn variables(&self) -> usize {
            self.0.variables
        }
        fn implies(&mut self, rule: &Rule) -> hornpac_core::Result<hornpac_core::Answer> {
            self.0.implies(rule)
        }
        fn is_costly(&self) -> bool {
            true
        }
    }

    let (epsilon, delta, domain) = (0.2, 0.2, at_most(4, 9));
    for guarantee in [Guarantee::Strong, Guarantee::Weak] {
        let promise = tolerant(epsilon, delta).guarantee(guarantee).distributions([Uniform]);
        let (mut errors, mut tolerated) = (Vec::new(), 0);
        for seed in 0..100 {
            let learner = Learner::new().promise(promise.clone()).seed(seed);
            let outcome = learner.learn(&mut Costly(domain.clone())).unwrap();
            let Status::Pac(acceptance) = &outcome.status else { panic!("{}", outcome.status) };
            tolerated += usize::from(acceptance.promise.bound == Bound::Tolerant);
            errors.push(domain.error(&rules(&outcome), guarantee, &Uniform));
        }
        let over = errors.iter().filter(|&&error| error > epsilon).count();
        assert!(over as f64 <= delta * errors.len() as f64, "{guarantee}: {over}");
        assert!(tolerated > 50 && errors.iter().any(|&error| error > epsilon / 4.0), "{tolerated}");
    }
}

#[test]
fn a_spent_budget_leaves_the_promise_under_the_other_distributions() {
    // Each three variables imply the last, which no short clause shows.
    let models = (0..1 << 12).filter(|set: &u32| set.count_ones() < 3 || set >> 11 == 1);
    let domain = Domain::new(12, models.collect());
    let learn = |budget, bound| {
        let promise = tolerant(0.05, 0.05).distributions([Uniform, Choices]).bound(bound);
        Learner::new().promise(promise.budget(budget)).learn(&mut domain.clone()).unwrap()
    };
    let partial = learn(Some(0), Bound::Tolerant);
    let Status::Pac(acceptance) = &partial.status else { panic!("{}", partial.status) };
    let (given_up, measured) = partial.status.given_up()[0].clone();
    assert_eq!((given_up, &acceptance.promise.distributions[..]), (Choices, &[Uniform][..]));
    let error = |distribution| domain.error(&rules(&partial), Guarantee::Strong, distribution);
    assert!(error(&Uniform) <= 0.05 && error(&Choices) <= measured.error_high);

    for (budget, bound) in [(None, Bound::Tolerant), (Some(0), Bound::Classic)] {
        assert_eq!(learn(budget, bound).status.given_up(), []);
    }
}
