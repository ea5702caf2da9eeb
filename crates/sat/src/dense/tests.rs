//! The dense way, forced on, against brute force and against the search near the base.

use hornpac_core::{Oracle, Result, VarSet};
use hornpac_testkit::generate::{formulas, product_family, rng};
use hornpac_testkit::{Domain, assert_conforms, set_of};
use itertools::Itertools;
use rand::Rng;

use crate::{Cnf, CnfOracle};

/// With a `conflict_limit` of 0, each search that meets a conflict is handed on.
fn forced_on(mut oracle: CnfOracle, threads: usize, conflict_limit: u32) -> Result<CnfOracle> {
    if let Some(session) = oracle.session()? {
        session.solver.conflict_limit = conflict_limit;
    }
    oracle.find_pairs(threads, &mut |done, total| assert!(done <= total))?;
    Ok(oracle)
}

#[test]
fn every_answer_equals_brute_force() -> Result<()> {
    let mut merged = 0;
    for (seed, formula) in formulas(400).enumerate() {
        let mut oracle = CnfOracle::projected(
            &Cnf::of(formula.variables, &formula.clauses),
            &formula.vocabulary,
        )?;
        let mut domain = formula.domain();
        if let half @ ..=6 = domain.variables
            && seed % 3 == 0
        {
            let both =
                domain.models.iter().map(|model| model | (!model & ((1 << half) - 1)) << half);
            (oracle, domain) = (oracle.with_negations(), Domain::new(2 * half, both.collect()));
        }
        let (n, mut oracle) =
            (domain.variables, forced_on(oracle, 1 + seed % 3, [0, 200][seed / 4 % 2])?);
        for variable in 0..n {
            oracle.anticipate(&[variable]);
            let (set, closure) = (VarSet::of(n, [variable]), domain.closure_of(1 << variable));
            assert_eq!(oracle.closure(&set)?, closure.map(|closure| set_of(n, closure)));
            let rivals =
                (0..n).filter(|other| domain.closure_of(1 << variable | 1 << other).is_none());
            assert!(oracle.conflicts(&set, &VarSet::full(n))?.iter().eq(rivals));
        }
        // The last hint stays, and is wrong for most of these queries.
        assert_conforms(&mut oracle, &domain);
        if let Some(session) = oracle.session()? {
            assert!(session.pairs.is_some());
            let mut open =
                session.formula.projection.literals().iter().filter(|lit| lit.variable() > 0);
            merged += usize::from(!open.all_unique());
            session.solver.strain.is_hard = true;
            assert_conforms(&mut oracle, &domain);
        }
    }
    assert!(merged > 20, "{merged}");
    Ok(())
}

/// Two groups of alternatives have more pairs than there are dense models, and gates hide pairs from
/// propagation.
fn family_with_groups_and_gates(seed: u64) -> Cnf {
    let (mut clauses, mut rng) = (product_family(150, seed).clauses, rng(seed));
    for group in [151..=190, 191..=230] {
        clauses.extend(group.tuple_combinations().map(|(a, b)| vec![-a, -b]));
    }
    for gate in 231..=400 {
        let [a, b] =
            [(); 2].map(|()| rng.random_range(1..gate) * if rng.random_bool(0.8) { 1 } else { -1 });
        let gate = if rng.random() { gate } else { -gate };
        clauses.extend([vec![-gate, a], vec![-gate, b], vec![gate, -a, -b]]);
    }
    Cnf::of(400, clauses)
}

#[test]
fn larger_formulas_get_the_answers_of_the_search_near_the_base() -> Result<()> {
    for seed in 0..6 {
        let (cnf, mut rng) = (family_with_groups_and_gates(seed), rng(seed));
        let vocabulary = (1..=400).filter(|number| seed % 3 != 1 || number % 4 != 0).collect_vec();
        let oracle = || {
            let oracle = CnfOracle::projected(&cnf, &vocabulary);
            oracle.map(|oracle| if seed % 3 == 2 { oracle.with_negations() } else { oracle })
        };
        let (mut sparse, mut dense) =
            (oracle()?, forced_on(oracle()?, 1 + seed as usize % 4, 200)?);
        let (n, all) = (sparse.variables(), VarSet::full(sparse.variables()));
        for variable in 0..n {
            dense.anticipate(&[variable]);
            let others = (0..rng.random_range(1..4)).map(|_| rng.random_range(0..n)).collect_vec();
            for set in [VarSet::of(n, [variable]), VarSet::of(n, others)] {
                assert_eq!(dense.closure(&set)?, sparse.closure(&set)?);
                assert_eq!(dense.conflicts(&set, &all)?, sparse.conflicts(&set, &all)?);
            }
        }
    }
    Ok(())
}
