//! Draws that are chains, `clicks` among them, against their definitions.

use hornpac_core::measure::{Enumeration, Estimator};
use hornpac_core::oracle::Prefix;
use hornpac_core::{
    Algorithm, Answer, Bound, Cancel, Counterexample, Distribution, Guarantee, Learner, Oracle,
    Promise, Result, Rule, Sampler, Status, Theory,
};
use hornpac_testkit::generate::{domains, formulas, rng, rules};
use hornpac_testkit::{Domain, Mask, chain, mask_of, set_of};
use itertools::{Itertools, iproduct};
use rand::Rng;

const CLICKS: [Distribution; 1] = [Distribution::Clicks];
const GUARANTEES: [Guarantee; 2] = [Guarantee::Strong, Guarantee::Weak];

/// Domains of up to 12 variables, and smaller ones with their negations.
fn small_domains(count: u64) -> impl Iterator<Item = Domain> {
    let plain = move || domains(count).chain(formulas(count).map(|formula| formula.domain()));
    let negated = plain().filter(|domain| domain.variables <= 6);
    plain().chain(negated.map(|domain| domain.with_negations()))
}

/// A part of the envelope, as the kind of theory that a learner has for the domain.
fn valid_rules(domain: &Domain, keeps: impl FnMut(&Rule) -> bool) -> Theory {
    let n = domain.variables;
    let mut theory =
        if domain.has_negations() { Theory::of_literals(n / 2) } else { Theory::new(n) };
    theory.extend(domain.canonical_basis().into_iter().filter(keeps));
    theory
}

fn horn_rules(theory: &Theory) -> Vec<Rule> {
    theory.to_horn().rules().cloned().collect()
}

/// Counts the last sets of the chains that pass through it.
struct Tally(Domain, Vec<u32>);

impl Oracle for Tally {
    fn variables(&self) -> usize {
        self.0.variables
    }
    fn has_negations(&self) -> bool {
        self.0.has_negations()
    }
    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        self.0.implies(rule)
    }
    fn implied_by_prefixes(
        &mut self,
        chosen: &[usize],
        prefixes: &[Prefix<'_>],
    ) -> Result<Vec<(usize, usize)>> {
        self.1[mask_of(chosen.iter().copied()) as usize] += 1;
        self.0.implied_by_prefixes(chosen, prefixes)
    }
}

#[test]
fn configurations_come_as_often_as_the_definition_says() {
    const DRAWS: u64 = 6000;
    let mut with_negations = 0;
    for domain in small_domains(12).filter(|domain| !domain.models.is_empty()) {
        let (expected, _) = domain.clicks(|_| false);
        let (envelope, mut tally) =
            (valid_rules(&domain, |_| true), Tally(domain.clone(), vec![0; expected.len()]));
        let errors = Estimator::new(DRAWS).errors(&mut tally, &envelope, &CLICKS).unwrap();
        assert_eq!(errors[0].strong.value, 0.0);
        for (set, (&count, chance)) in tally.1.iter().zip(&expected).enumerate() {
            let mean = DRAWS as f64 * chance;
            let slack = if mean == 0.0 { 0.0 } else { 5.0 * mean.sqrt() + 4.0 };
            assert!((f64::from(count) - mean).abs() <= slack, "{set:b}: {count}, not {mean}");
        }
        assert!((expected.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        with_negations += usize::from(domain.has_negations());
    }
    assert!(with_negations > 4);
}

/// Up to five sets, which soon stop fitting together.
fn steps(variables: usize, seed: u64) -> Vec<Vec<usize>> {
    let mut rng = rng(seed);
    let length = rng.random_range(0..6);
    (0..length).map(|_| (0..variables).filter(|_| rng.random_bool(0.12)).collect()).collect()
}

#[test]
fn one_pass_agrees_with_a_closure_after_every_step() {
    let (mut wrong, mut weakly_wrong) = (0, 0);
    for (seed, mut domain) in (0..).zip(small_domains(30)) {
        let (mut random, n) = (rng(seed), domain.variables);
        let theory = valid_rules(&domain, |_| random.random_bool(0.6));
        // A rule that is not known to be valid makes the estimator compare every closure.
        let (mut doubter, mut theory) = (Doubter(domain.clone()), theory);
        theory.push(Rule::new([], []));
        let own = Distribution::own(move |seed| Ok(steps(n, seed)));
        for (distribution, seed) in iproduct!([Distribution::Clicks, own], 0..25) {
            let (estimator, kinds) = (Estimator::new(1).seed(seed), [distribution]);
            let once =
                estimator.clone().all_valid(true).errors(&mut domain, &theory, &kinds).unwrap();
            let each = estimator.errors(&mut doubter, &theory, &kinds).unwrap();
            assert_eq!(once, each, "{domain:?} {kinds:?} {seed}");
            wrong += once[0].strong.value as usize;
            weakly_wrong += once[0].weak.value as usize;
        }
    }
    assert!(weakly_wrong > 100 && wrong > weakly_wrong + 100, "{wrong} {weakly_wrong}");
}

/// Vouches for no batch of rules, and tells the truth about closures.
struct Doubter(Domain);

impl Oracle for Doubter {
    fn variables(&self) -> usize {
        self.0.variables
    }
    fn has_negations(&self) -> bool {
        self.0.has_negations()
    }
    fn implies(&mut self, _: &Rule) -> Result<Answer> {
        Ok(Answer::Refuted(set_of(self.0.variables, 0)))
    }
    fn close(&mut self, set: &mut hornpac_core::VarSet) -> Result<bool> {
        self.0.close(set)
    }
}

#[test]
fn errors_equal_brute_force_also_for_invalid_rules() {
    for (seed, mut domain) in (0..).zip(small_domains(10)) {
        let (mut random, n) = (rng(seed), domain.variables);
        let all = Enumeration::new(&mut domain, &Cancel::new()).unwrap();
        let theories = [
            valid_rules(&domain, |_| random.random_bool(0.6)),
            Theory::of(n, rules(&mut random, n, 3)),
        ];
        for (theory, kind) in
            iproduct!(&theories, [Distribution::Clicks, Distribution::Biased(0.2)])
        {
            let kinds = [kind];
            let exact = all.errors(theory, &kinds).unwrap();
            let estimated = Estimator::new(500)
                .confidence(0.999_99)
                .errors(&mut domain, theory, &kinds)
                .unwrap();
            for guarantee in GUARANTEES {
                let (truth, estimate) = (
                    domain.error(&horn_rules(theory), guarantee, &kinds[0]),
                    estimated[0].of(guarantee),
                );
                assert!(
                    (exact[0].of(guarantee).value - truth).abs() < 1e-9,
                    "{domain:?} {kinds:?}"
                );
                assert!(
                    estimate.low - 1e-9 <= truth && truth <= estimate.high + 1e-9,
                    "{domain:?} {kinds:?}"
                );
            }
        }
    }
}

#[test]
fn the_counterexample_is_the_first_wrong_set() {
    let mut later = 0;
    for (seed, mut domain) in (0..).zip(domains(300)) {
        let (mut random, n) = (rng(seed), domain.variables);
        let theory = valid_rules(&domain, |_| random.random_bool(0.5));
        let (rules, sets) = (horn_rules(&theory), steps(n, seed));
        let grow = |set: &mut Mask, added: &Vec<usize>| {
            *set |= mask_of(added.iter().copied());
            Some(*set)
        };
        let masks = sets.iter().scan(0, grow).chain(sets.is_empty().then_some(0));
        let first =
            masks.enumerate().find(|&(_, set)| chain(&rules, set) != domain.closure_of(set));
        let expected = first
            .and_then(|(_, set)| chain(&rules, set))
            .map(|set| Counterexample::Negative(set_of(n, set)));
        let promise =
            Promise::new(0.5, 0.5).distributions([Distribution::own(move |_| Ok(sets.clone()))]);
        let found = Sampler::new(promise.clone(), 0).unwrap().counterexample(&mut domain, &theory);
        assert_eq!(found.unwrap(), expected);

        // With a costly oracle the learner does not practise, so its first test is of these rules.
        let mut seen = None;
        let learner = Learner::new().promise(promise).start_from(theory);
        let observed = learner.observe(|event| {
            if let hornpac_core::Event::EquivalenceQuery { counterexample, .. } = event {
                seen.get_or_insert(counterexample.cloned());
            }
        });
        observed.learn(&mut Costly(domain)).unwrap();
        assert_eq!(seen, Some(expected));
        later += usize::from(first.is_some_and(|(place, _)| place > 0));
    }
    assert!(later > 20, "{later}");
}

struct Costly(Domain);

impl Oracle for Costly {
    fn variables(&self) -> usize {
        self.0.variables
    }
    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        self.0.implies(rule)
    }
    fn is_costly(&self) -> bool {
        true
    }
}

#[test]
fn the_share_of_runs_over_epsilon_is_at_most_delta() {
    let (epsilon, delta) = (0.2, 0.2);
    let is_rich = |domain: &Domain| domain.variables >= 8 && domain.models.len() > 6;
    let (negated, plain): (Vec<_>, Vec<_>) =
        small_domains(80).filter(is_rich).partition(Oracle::has_negations);
    let domains = negated.iter().take(2).chain(plain.iter().rev().take(2)).collect_vec();
    assert_eq!(domains.len(), 4);
    let settings = [
        (Algorithm::Closure, Bound::Tolerant),
        (Algorithm::Closure, Bound::Tight),
        (Algorithm::Horn1, Bound::Tight),
    ];
    let mut inexact = 0;
    for ((algorithm, bound), guarantee) in iproduct!(settings, GUARANTEES) {
        let promise =
            Promise::new(epsilon, delta).guarantee(guarantee).bound(bound).distributions(CLICKS);
        let learner = Learner::new().algorithm(algorithm).promise(promise).complete(0);
        let error = |(&domain, seed): (&&Domain, u64)| {
            let outcome = learner.clone().seed(seed).learn(&mut domain.clone()).unwrap();
            assert!(matches!(outcome.status, Status::Pac(_)) && outcome.counts.drawing_queries > 0);
            domain.error(&horn_rules(&outcome.theory), guarantee, &Distribution::Clicks)
        };
        let errors = iproduct!(&domains, 0..8).map(error).collect_vec();
        let over = errors.iter().filter(|&&error| error > epsilon).count();
        assert!(
            over as f64 <= delta * errors.len() as f64,
            "{algorithm} {guarantee} {bound}: {over}"
        );
        inexact += errors.iter().filter(|&&error| error > 0.0).count();
    }
    assert!(inexact > 30, "{inexact}");
}

#[test]
fn a_draw_outside_the_vocabulary_is_refused() {
    let promise =
        Promise::default().distributions([Distribution::own(|_| Ok(vec![vec![0], vec![3]]))]);
    let failure =
        Learner::new().promise(promise).learn(&mut Domain::new(3, vec![1, 6])).unwrap_err();
    assert!(matches!(failure.error, hornpac_core::Error::Invalid(_)), "{failure}");
}

#[test]
fn names_are_read_back_and_a_probability_must_be_one() {
    for name in ["uniform", "uniform:0.1", "scales", "frequent", "choices", "clicks"] {
        assert_eq!(name.parse::<Distribution>().unwrap().to_string(), name);
    }
    for name in
        ["own", "uniform:", "uniform:0", "uniform:1", "uniform:NaN", "uniform:x", "scales:0.5"]
    {
        assert!(name.parse::<Distribution>().is_err(), "{name}");
    }
}
