//! The proof by cases against brute force, with settings that reach each of its shortcuts.

use hornpac_testkit::generate::{Formula, clauses, rng};
use hornpac_testkit::{chain, mask_of, set_of};
use rand::Rng;

use super::*;
use crate::exact::parts;
use crate::{Cnf, CnfOracle};

/// Mostly implications, which make long derivations, and a few choices.
fn formula(seed: u64) -> Formula {
    let mut rng = rng(seed);
    let n = rng.random_range(7..=12);
    let mut all = clauses(&mut rng, n, 2 * n, &[2, 3, 3, 3, 4]);
    for (place, clause) in all.iter_mut().enumerate() {
        let positives = [1, 1, 0, 1, 2, 1, 1, 3][place % 8];
        for (at, literal) in clause.iter_mut().enumerate() {
            *literal = if at < positives { literal.abs() } else { -literal.abs() };
        }
    }
    Formula::new(n, all)
}

/// Learns each envelope from the counterexamples, checks it, and returns how it was proved.
fn learn_all(count: u64, adjust: impl Fn(&mut Cases)) -> Result<Vec<Statistics>> {
    let (cancel, budget, mut tallies) = (Cancel::new(), Budget::default(), Vec::new());
    for formula in (0..count).map(formula) {
        let (domain, n) = (formula.domain(), formula.variables);
        let oracle = CnfOracle::new(&Cnf::of(n, &formula.clauses));
        let Some(simplified) = oracle.formula.simplified(&cancel)? else { continue };
        let (mut rules, parts) = parts::split(&simplified);
        let mut cases = Cases::new(&simplified, parts);
        adjust(&mut cases);
        for rule in &rules {
            cases.add_rule(rule);
        }
        let mut last = (0, 0);
        while let Some(set) = cases.counterexample(&cancel, &budget, &mut |a, b| last = (a, b))? {
            let mut set = mask_of(set.iter());
            assert_eq!(chain(&rules, set), Some(set), "{formula:?}");
            let closure = domain.closure_of(set);
            assert_ne!(closure, Some(set), "{formula:?}");
            let head = closure.map(|closure| (closure & !set).trailing_zeros() as usize);
            let rule = |set| Rule::clause(set_of(n, set).iter(), head);
            for variable in 0..n {
                if domain.is_valid(&rule(set & !(1 << variable))) {
                    set &= !(1 << variable);
                }
            }
            cases.add_rule(&rule(set));
            rules.push(rule(set));
        }
        assert_eq!(last.0, last.1);
        let theory = Theory::of(n, rules);
        assert_eq!(
            theory.to_form(Form::Canonical, &cancel)?,
            domain.canonical_basis(),
            "{formula:?}"
        );
        tallies.push(Statistics { forgettings: cases.engine.forgettings, ..cases.statistics });
    }
    Ok(tallies)
}

fn reached(tallies: &[Statistics], count: impl Fn(&Statistics) -> u64) -> bool {
    tallies.iter().filter(|statistics| count(statistics) > 0).count() >= 20
}

#[test]
fn patches_prove_just_the_envelope() -> Result<()> {
    let tallies = learn_all(500, |_| ())?;
    assert!(reached(&tallies, |statistics| statistics.wide_patches));
    assert!(reached(&tallies, |statistics| statistics.proofs_kept));
    assert!(reached(&tallies, |statistics| statistics.proofs_spoiled));
    Ok(())
}

#[test]
fn short_turns_and_a_short_memory_prove_just_the_envelope() -> Result<()> {
    let tallies = learn_all(300, |cases| {
        for obligation in &mut cases.obligations {
            obligation.allowance = 50;
        }
        cases.ticks_before_tidying = 0;
        cases.engine.memory = 0;
    })?;
    assert!(reached(&tallies, |statistics| statistics.turns_over));
    assert!(reached(&tallies, |statistics| statistics.tidyings));
    assert!(reached(&tallies, |statistics| statistics.forgettings));
    Ok(())
}

/// Groups of alternatives under a root, with constraints between their options.
fn groups(seed: u64) -> Formula {
    let (mut rng, mut all) = (rng(seed), Vec::new());
    for group in [vec![1, 2, 3], vec![4, 5, 6], vec![7, 8]] {
        let rivals = group.iter().tuple_combinations().map(|(a, b)| vec![-a, -b]);
        all.extend(rivals.filter(|_| rng.random_bool(0.8)));
        all.push(group);
    }
    all.extend(clauses(&mut rng, 8, 4, &[2, 3, 3, 4]));
    Formula::new(8, all)
}

#[test]
fn over_literals_the_proof_ends_just_when_no_literal_can_fail() -> Result<()> {
    let (cancel, budget, mut tallies) = (Cancel::new(), Budget::default(), Vec::new());
    for (seed, formula) in (0..300).map(groups).enumerate() {
        let (domain, n) = (formula.domain(), formula.variables);
        let oracle = CnfOracle::new(&Cnf::of(n, &formula.clauses)).with_negations();
        let Some(simplified) = oracle.formula.dual_rail().simplified(&cancel)? else { continue };
        let (known, parts) = parts::split(&simplified);
        let mut cases = Cases::over_literals(&simplified, parts::choices(&known, n), parts);
        if seed % 2 == 0 {
            cases.obligations.iter_mut().for_each(|obligation| obligation.allowance = 50);
        }
        let literals = |model: u32| model | (!model & ((1 << n) - 1)) << n;
        let models = domain.models.iter().map(|&model| literals(model)).collect_vec();
        let truth = |set: u32| {
            models.iter().copied().filter(|model| model & set == set).reduce(|a, b| a & b)
        };
        let mut theory = Theory::of_literals(n);
        theory.extend(known);
        loop {
            theory.to_horn().rules().for_each(|rule| cases.add_rule(rule));
            let Some(set) = cases.counterexample(&cancel, &budget, &mut |_, _| ())? else { break };
            assert!(theory.is_model(&set), "{formula:?}");
            let (mut set, closure) = (mask_of(set.iter()), truth(mask_of(set.iter())));
            assert_ne!(closure, Some(set), "{formula:?}");
            let head = closure.map(|closure| (closure & !set).trailing_zeros() as usize);
            for bit in (0..2 * n).map(|position| 1 << position) {
                if truth(set & !bit)
                    .is_none_or(|rest| head.is_some_and(|head| rest >> head & 1 == 1))
                {
                    set &= !bit;
                }
            }
            theory.push(Rule::clause(set_of(2 * n, set).iter(), head));
        }
        for set in (0..1 << (2 * n)).filter(|set| set & set >> n == 0) {
            let closure = theory.closure(&set_of(2 * n, set));
            assert_eq!(closure.map(|closure| mask_of(closure.iter())), truth(set), "{formula:?}");
        }
        tallies.push(cases.statistics);
    }
    assert!(reached(&tallies, |statistics| statistics.weaker_cases));
    assert!(reached(&tallies, |statistics| statistics.proofs_spoiled));
    assert!(reached(&tallies, |statistics| statistics.turns_over));
    Ok(())
}
