//! Learning from membership queries, against brute force.

use hornpac_core::membership::{MembershipLearner, MembershipOracle, TruthTable, from_fn};
use hornpac_core::{
    Cancel, Distribution, Form, Guarantee, Promise, Result, Rule, Status, Theory, VarSet,
};
use hornpac_testkit::generate::{rng, rules};
use hornpac_testkit::{mask_of, set_of};
use itertools::Itertools;
use rand::Rng;

const N: usize = 8;

/// A truth table that answers equivalence queries too.
struct Exact(Vec<bool>);

impl MembershipOracle for Exact {
    fn variables(&self) -> usize {
        N
    }

    fn are_members(&mut self, sets: &[VarSet]) -> Result<Vec<bool>> {
        Ok(sets.iter().map(|set| self.0[mask_of(set.iter()) as usize]).collect())
    }

    fn has_equivalence(&self) -> bool {
        true
    }

    fn counterexample(&mut self, rules: &[Rule], witnesses: &[VarSet]) -> Result<Option<VarSet>> {
        let theory = Theory::of(N, rules.iter().cloned());
        let differs = |set: &VarSet| theory.is_model(set) != self.0[mask_of(set.iter()) as usize];
        Ok(all_sets().rev().find(|set| differs(set) && !witnesses.contains(set)))
    }
}

fn all_sets() -> impl DoubleEndedIterator<Item = VarSet> {
    (0..1 << N).map(|mask| set_of(N, mask))
}

fn horn(seed: u64) -> Theory {
    Theory::of(N, rules(&mut rng(seed), N, 5))
}

/// Whether a set is an intersection of `models`.
fn is_closed(set: &VarSet, models: &[VarSet]) -> bool {
    let above =
        models.iter().filter(|model| set.is_subset(model)).map(|model| mask_of(model.iter()));
    above.reduce(|a, b| a & b) == Some(mask_of(set.iter()))
}

#[test]
fn a_horn_function_gives_its_canonical_basis_within_the_bounds() {
    for seed in 0..300 {
        let target = horn(seed);
        let found = MembershipLearner::new()
            .learn(&mut Exact(all_sets().map(|it| target.is_model(&it)).collect()))
            .unwrap();
        let basis = target.to_form(Form::Canonical, &Cancel::new()).unwrap();
        assert_eq!(found.outcome.theory.rules().cloned().sorted().collect_vec(), basis);
        let (m, n, counts) = (basis.len() as u64, N as u64 + 1, found.outcome.counts);
        assert!(found.outcome.status == Status::Exact && found.witnesses.is_empty());
        assert!(
            counts.equivalence_queries <= 2 * m * n + 1
                && counts.membership_queries <= m * m * n + counts.equivalence_queries
        );
    }
}

#[test]
fn sampling_keeps_the_promise() {
    let promise =
        Promise::new(0.05, 0.1).guarantee(Guarantee::Weak).distributions([Distribution::Uniform]);
    let is_over = |&seed: &u64| {
        let target = horn(seed);
        let found = MembershipLearner::new()
            .promise(promise.clone())
            .seed(seed)
            .learn(&mut from_fn(N, |set| Ok(target.is_model(set))))
            .unwrap();
        assert!(
            matches!(&found.outcome.status, Status::Pac(it) if it.samples == promise.samples(it.call))
                && !found.outcome.all_valid
        );
        all_sets().filter(|set| target.is_model(set) != found.outcome.theory.is_model(set)).count()
            as f64
            > 0.05 * 256.0
    };
    assert!((0..200).filter(is_over).count() <= 20);
}

#[test]
fn any_function_ends_and_exact_methods_give_its_envelope() {
    let mut not_horn = 0;
    for seed in 0..120 {
        let (mut rng, density) = (rng(seed), [0.02, 0.1, 0.6][seed as usize % 3]);
        let table = (0..1 << N).map(|_| rng.random_bool(density)).collect_vec();
        let models = all_sets()
            .zip(&table)
            .filter(|(_, is_member)| **is_member)
            .map(|it| it.0)
            .collect_vec();
        let mut asked = 0;
        let mut counted = from_fn(N, |set| {
            asked += 1;
            Ok(models.contains(set))
        });
        let budget = [500, 1_000_000][seed as usize % 2];
        let sampled =
            MembershipLearner::new().seed(seed).max_questions(budget).learn(&mut counted).unwrap();
        drop(counted);
        assert!(
            asked <= budget
                && sampled
                    .witnesses
                    .iter()
                    .all(|it| is_closed(it, &models) && !models.contains(it))
        );
        assert_eq!(sampled.outcome.status == Status::Stopped, sampled.disagreement.is_some());

        let exact = MembershipLearner::new().learn(&mut Exact(table.clone())).unwrap().outcome;
        let tabulated = TruthTable::of(&mut Exact(table), &Cancel::new()).unwrap();
        for set in all_sets() {
            let expected = is_closed(&set, &models);
            assert_eq!(
                (exact.theory.is_model(&set), is_closed(&set, &tabulated.irreducible)),
                (expected, expected)
            );
        }
        assert_eq!(
            tabulated.witnesses.is_empty(),
            all_sets().filter(|it| is_closed(it, &models)).count() == models.len()
        );
        not_horn += usize::from(!sampled.witnesses.is_empty());
    }
    assert!(not_horn > 60, "{not_horn}");
}
