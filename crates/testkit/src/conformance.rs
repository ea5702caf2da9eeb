//! What every oracle must pass, and every learner with it.

use hornpac_core::oracle::Prefix;
use hornpac_core::{
    Algorithm, Answer, Cancel, Form, Learner, Oracle, Rule, Status, Theory, VarSet,
};
use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::generate::rng;
use crate::{Domain, Mask, mask_of, set_of};

/// Panics unless `oracle`, and a copy from its factory, answer all kinds of query as `domain` does.
pub fn assert_conforms(oracle: &mut dyn Oracle, domain: &Domain) {
    assert_eq!(oracle.variables(), domain.variables);
    assert!(oracle.known_rules().iter().all(|rule| domain.is_valid(rule)));
    if oracle.knows_all_rules() {
        let known = Theory::of(domain.variables, oracle.known_rules());
        assert_eq!(
            known.to_form(Form::Canonical, &Cancel::new()).unwrap(),
            domain.canonical_basis()
        );
    }
    // A run whose time is up must not leave its signal behind.
    let expired = Cancel::new().with_time_limit(std::time::Duration::ZERO);
    let stopped = Learner::new().threads(1).cancel(expired).learn(oracle).unwrap();
    assert_eq!(stopped.status, Status::Stopped);
    assert_answers(oracle, domain, 1);
    if let Some(factory) = oracle.factory() {
        assert_answers(factory().as_mut(), domain, 2);
    }
}

fn assert_answers(oracle: &mut dyn Oracle, domain: &Domain, seed: u64) {
    let (n, mut rng) = (domain.variables, rng(seed));
    for round in 0..60 {
        let density = f64::from(round % 6) / 5.0;
        let mask = mask_of((0..n).filter(|_| rng.random_bool(density * density)));
        let (set, closure) = (set_of(n, mask), domain.closure_of(mask));
        assert_eq!(
            oracle.closure(&set).unwrap(),
            closure.map(|c| set_of(n, c)),
            "closure of {set:?}"
        );
        assert_eq!(oracle.is_member(&set).unwrap(), closure == Some(mask), "membership of {set:?}");

        let among = VarSet::of(n, (0..n).filter(|_| rng.random_bool(0.8)));
        let conflicts =
            VarSet::of(n, among.iter().filter(|v| domain.closure_of(mask | 1 << v).is_none()));
        assert_eq!(oracle.conflicts(&set, &among).unwrap(), conflicts, "conflicts of {set:?}");

        let wide = Rule::new(set.iter(), (0..n).filter(|_| rng.random_bool(0.2)));
        let heads = (0..n).filter(|&v| !set.contains(v)).map(Some).chain([None]).collect_vec();
        let rules =
            heads.iter().map(|&head| Rule::clause(set.iter(), head)).chain([wide]).collect_vec();
        for (rule, answer) in rules.iter().zip_eq(oracle.implies_each(&rules).unwrap()) {
            assert_eq!(answer.is_valid(), domain.is_valid(rule), "{rule:?}");
            if let Answer::Refuted(model) = answer {
                assert!(
                    rule.is_refuted_by(&model) && domain.models.contains(&mask_of(model.iter()))
                );
            }
        }

        let mut candidates = (0..n).collect_vec();
        candidates.shuffle(&mut rng);
        let (most, mut kept, mut tried) = (round as usize % 7, Vec::new(), 0);
        while kept.len() < most && tried < n {
            let together = mask_of(kept.iter().copied().chain([candidates[tried]]));
            kept.extend(domain.closure_of(together).map(|_| candidates[tried]));
            tried += 1;
        }
        let mut rest = candidates.iter().copied();
        assert_eq!(
            oracle.compatible(&mut rest, most).unwrap(),
            kept,
            "choices among {candidates:?}"
        );
        assert_eq!(rest.len(), n - tried);

        if domain.closure_of(0).is_some() {
            let sizes = (0..=kept.len()).filter(|_| rng.random_bool(0.7)).collect_vec();
            let prefixes =
                sizes.iter().map(|&size| Prefix { size, candidates: &candidates }).collect_vec();
            let is_implied = |&(size, head): &(usize, usize)| {
                domain.is_valid(&Rule::new(kept[..size].iter().copied(), [head]))
            };
            let implied =
                sizes.into_iter().cartesian_product(candidates.iter().copied()).filter(is_implied);
            assert_eq!(
                oracle.implied_by_prefixes(&kept, &prefixes).unwrap(),
                implied.collect_vec(),
                "prefixes of {kept:?}"
            );
        }

        let mut order = set.iter().collect_vec();
        order.shuffle(&mut rng);
        for head in heads {
            let implies = |mask: Mask| domain.is_valid(&Rule::clause(set_of(n, mask).iter(), head));
            if implies(mask) {
                let drop = |mask: Mask, v: &usize| {
                    if implies(mask & !(1 << v)) { mask & !(1 << v) } else { mask }
                };
                let minimal = oracle.minimal_premise(&order, head).unwrap();
                assert_eq!(
                    mask_of(minimal),
                    order.iter().fold(mask, drop),
                    "{order:?} -> {head:?}"
                );
            }
        }
    }
}

/// Panics unless each learner, given exact equivalence queries, finds the canonical basis.
pub fn assert_learners_work(oracle: &mut dyn Oracle, domain: &Domain) {
    let basis = domain.canonical_basis();
    let learners = [
        Learner::new(),
        Learner::new().complete(0).initial_rules(false),
        Learner::new().algorithm(Algorithm::Horn1),
        Learner::new().algorithm(Algorithm::Exploration),
    ];
    for learner in learners.map(|learner| learner.threads(1)) {
        let outcome = learner.learn_exactly(oracle, &mut domain.clone()).unwrap();
        assert_eq!((outcome.status, outcome.all_valid), (Status::Exact, true));
        assert_eq!(
            outcome.theory.to_form(Form::Canonical, &Cancel::new()).unwrap(),
            basis,
            "{learner:?}"
        );
    }
}
