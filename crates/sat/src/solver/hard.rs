//! Hard calls, and formulas on which most calls are hard.
//!
//! In a circuit, one flip changes much of the model, so the search near the base assigns most
//! variables anyway, and has conflicts on top. Once that has gone on for a while, the formula counts as
//! *hard*. Each call then goes to the models of earlier ones, the *witnesses*, and only if none fits to
//! the thorough search. On any other formula, these two take just the calls that were given up.

use hornpac_core::Result;

use super::archive::Archive;
use super::{Lit, Problem, Solver};
use crate::search::thorough::Heuristics;
use crate::search::{Finding, Search};
use crate::work::tick;

/// A formula is hard if in this many calls in a row, one in so many has a conflict, and they assign so
/// much of it, on average.
const WINDOW: usize = 256;
const CALLS_PER_CONFLICT: usize = 16;
const PERCENT_ASSIGNED: usize = 45;

/// What the latest calls near the base have cost.
#[derive(Default)]
pub(crate) struct Strain {
    calls: usize,
    conflicts: usize,
    assigned: usize,
    pub(crate) is_hard: bool,
}

/// What a solver keeps from its first hard call on.
pub(super) struct Hard {
    heuristics: Heuristics,
    archive: Archive,
}

impl Solver {
    #[inline]
    pub(crate) fn is_hard(&self) -> bool {
        self.strain.is_hard
    }

    /// Books the last search near the base.
    #[inline]
    pub(super) fn add_strain(&mut self, own_conflicts: usize) {
        let Strain { calls, conflicts, assigned, is_hard } = &mut self.strain;
        *calls += 1;
        *conflicts += own_conflicts;
        *assigned += self.search.assigned();
        if *calls == WINDOW {
            *is_hard |= *conflicts >= WINDOW / CALLS_PER_CONFLICT
                && *assigned / WINDOW >= self.variables * PERCENT_ASSIGNED / 100;
            (*calls, *conflicts, *assigned) = (0, 0, 0);
        }
    }

    /// [`solve`](Self::solve) without the search near the base.
    pub(super) fn solve_hard(&mut self, assumptions: &[Lit], hints: &[Lit]) -> Result<bool> {
        self.cancel.check()?;
        if hints.is_empty()
            && let Some(hard) = &self.hard
            && let Some(model) = hard.archive.find(assumptions)
        {
            self.search.adopt(assumptions, model);
            return Ok(true);
        }
        self.search_thoroughly(assumptions, hints)
    }

    /// [`solve`](Self::solve) for a caller that does not read the model.
    pub(super) fn has_model(&mut self, assumptions: &[Lit]) -> Result<bool> {
        if !self.is_hard() {
            return self.solve(assumptions);
        }
        self.cancel.check()?;
        Ok(self.hard().archive.find(assumptions).is_some()
            || self.search_thoroughly(assumptions, &[])?)
    }

    /// Appends to `assumptions` those `candidates` that they imply, and uses up the candidates. Tells
    /// whether the assumptions have a model.
    pub(crate) fn add_implied_hard(
        &mut self,
        assumptions: &mut Vec<Lit>,
        candidates: &mut Vec<Lit>,
    ) -> Result<bool> {
        self.cancel.check()?;
        if !self.hard().archive.sift(assumptions, candidates)
            && !self.refute_some(assumptions, candidates)?
        {
            return Ok(false);
        }
        let mut implied = Vec::new();
        while !candidates.is_empty() {
            self.search.follow(assumptions);
            implied.extend(candidates.extract_if(.., |lit| self.search.is_forced(*lit)));
            let Some(last) = candidates.pop() else { break };
            assumptions.push(!last);
            let refuted = self.refute_some(assumptions, candidates);
            assumptions.pop();
            if !refuted? {
                implied.push(last);
            }
        }
        assumptions.append(&mut implied);
        Ok(true)
    }

    /// Goes through `candidates`, and keeps each whose `literal` a model has together with those kept
    /// before. It takes no further candidate once it has `most`.
    pub(crate) fn compatible_hard(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
        literal: impl Fn(usize) -> Result<Lit>,
    ) -> Result<Vec<usize>> {
        let (mut kept, mut assumptions) = (Vec::new(), Vec::new());
        self.hard().archive.select_all();
        while kept.len() < most
            && let Some(candidate) = candidates.next()
        {
            let lit = literal(candidate)?;
            assumptions.push(lit);
            if self.hard().archive.narrow(lit) || self.search_thoroughly(&assumptions, &[])? {
                kept.push(candidate);
            } else {
                assumptions.pop();
            }
        }
        Ok(kept)
    }

    /// Whether `assumptions` have a model. If so, it drops the `candidates` that one of them lacks.
    fn refute_some(&mut self, assumptions: &[Lit], candidates: &mut Vec<Lit>) -> Result<bool> {
        let mut hints = std::mem::take(&mut self.preferred_literals);
        hints.clear();
        hints.extend(candidates.iter().map(|&lit| !lit));
        let has_model = self.search_thoroughly(assumptions, &hints)?;
        self.preferred_literals = hints;
        if has_model {
            candidates.retain(|&lit| self.search.holds(lit));
        }
        Ok(has_model)
    }

    /// A model that it finds becomes the one selected witness.
    fn search_thoroughly(&mut self, assumptions: &[Lit], hints: &[Lit]) -> Result<bool> {
        self.cancel.check()?;
        tick(&self.meter.local_searches);
        self.refuted_by_backend = false;
        let Self { hard, search, problem, thorough_conflict_limit, cancel, .. } = self;
        let Hard { heuristics, .. } = &mut **hard.get_or_insert_with(|| Hard::new(problem, search));
        let has_model = match search.solve_thoroughly(
            heuristics,
            (assumptions, hints),
            *thorough_conflict_limit,
            cancel,
        )? {
            Finding::Model => true,
            Finding::Unsatisfiable => false,
            Finding::GaveUp => self.ask_backend(assumptions)?,
        };
        if has_model && let Some(hard) = &mut self.hard {
            hard.archive.add(|lit| self.search.holds(lit));
        }
        Ok(has_model)
    }

    fn hard(&mut self) -> &mut Hard {
        self.hard.get_or_insert_with(|| Hard::new(&self.problem, &self.search))
    }
}

impl Hard {
    fn new(problem: &Problem, search: &Search) -> Box<Self> {
        let (variables, hidden) = (search.variables(), problem.variables - problem.visible);
        let archive = Archive::new(variables, variables - hidden);
        Box::new(Self { heuristics: Heuristics::new(search), archive })
    }
}

#[cfg(test)]
mod tests {
    use hornpac_core::{Cancel, Oracle, VarSet};
    use hornpac_testkit::assert_conforms;
    use hornpac_testkit::generate::{clauses, formulas, rng};
    use itertools::Itertools;
    use rand::Rng;

    use super::*;
    use crate::{Cnf, CnfOracle};

    #[test]
    fn the_oracle_conforms_on_a_formula_that_counts_as_hard() -> Result<()> {
        let (mut with_witnesses, mut sat_calls) = (0, 0);
        for (seed, formula) in formulas(300).enumerate() {
            let cnf = Cnf::of(formula.variables, &formula.clauses);
            let mut oracle = CnfOracle::projected(&cnf, &formula.vocabulary)?;
            if let Some(session) = oracle.session()? {
                session.solver.strain.is_hard = true;
                session.solver.thorough_conflict_limit = if seed % 3 == 0 { 0 } else { 1000 };
            }
            assert_conforms(&mut oracle, &formula.domain());
            let hard = oracle.session()?.and_then(|session| session.solver.hard.as_ref());
            with_witnesses +=
                usize::from(hard.is_some_and(|hard| hard.archive.find(&[]).is_some()));
            sat_calls += oracle.work().sat_calls;
        }
        assert!(with_witnesses > 150 && sat_calls > 10, "{with_witnesses} {sat_calls}");
        Ok(())
    }

    #[test]
    fn a_formula_that_turns_out_hard_gives_the_answers_of_varisat_alone() -> Result<()> {
        let (mut turned_hard, mut consistent) = (0, 0);
        for seed in 0..8 {
            let (mut rng, n) = (rng(seed), 90);
            let cnf = Cnf::of(n, clauses(&mut rng, n, 7 * n / 2, &[3]));
            let mut oracle = CnfOracle::projected(&cnf, &(1..=40).collect_vec())?;
            if seed % 2 == 1 {
                oracle = oracle.with_negations();
            }
            let (mut plain, positions) = (oracle.varisat_alone(), oracle.variables());
            for round in 0..120 {
                let drawn = (0..round % 12).map(|_| rng.random_range(0..positions)).collect_vec();
                let (set, all) = (VarSet::of(positions, drawn.clone()), VarSet::full(positions));
                let closure = oracle.closure(&set)?;
                assert_eq!(closure, plain.closure(&set)?);
                assert_eq!(oracle.conflicts(&set, &all)?, plain.conflicts(&set, &all)?);
                let compatible =
                    |oracle: &mut dyn Oracle| oracle.compatible(&mut drawn.iter().copied(), 9);
                assert_eq!(compatible(&mut oracle)?, compatible(&mut plain)?);
                consistent += usize::from(closure.is_some());
                if closure.is_none() {
                    let premise = set.iter().collect_vec();
                    let minimal = |oracle: &mut dyn Oracle| oracle.minimal_premise(&premise, None);
                    assert_eq!(minimal(&mut oracle)?, minimal(&mut plain)?);
                }
            }
            turned_hard +=
                usize::from(oracle.session()?.is_some_and(|session| session.solver.is_hard()));
        }
        assert!(turned_hard > 5 && consistent > 200, "{turned_hard} {consistent}");
        Ok(())
    }

    #[test]
    fn a_model_is_minimal_even_if_the_search_for_a_sparse_one_gives_up() -> Result<()> {
        let mut given_up = 0;
        for seed in 0..200 {
            let (n, mut solver) = (12, Solver::new());
            let all = clauses(&mut rng(seed), n, 40, &[3]);
            let literals = (0..n).map(|_| solver.new_variable().positive()).collect_vec();
            for clause in &all {
                solver.add_clause(
                    clause.iter().map(|&own| Lit::new(own.unsigned_abs() as usize - 1, own > 0)),
                );
            }
            (solver.conflict_limit, solver.thorough_conflict_limit) = (0, 0);
            let Some(minimal) = solver.minimal_model(&[], &literals)? else { continue };
            let mask = hornpac_testkit::mask_of(minimal.iter().map(|lit| lit.variable()));
            let models =
                hornpac_testkit::Domain::of_clauses(n, &all, &(1..=n).collect_vec()).models;
            assert_eq!(models.into_iter().filter(|model| model & !mask == 0).collect_vec(), [mask]);
            given_up +=
                usize::from(solver.meter.sat_calls.load(std::sync::atomic::Ordering::Relaxed) > 0);
        }
        assert!(given_up > 20, "{given_up}");
        Ok(())
    }

    #[test]
    fn a_long_call_obeys_the_signal() {
        let formula = hornpac_testkit::generate::pigeonhole(14);
        let oracle = CnfOracle::new(&Cnf::of(formula.variables, &formula.clauses));
        let problem = Problem::new(formula.variables, oracle.formula.clauses.clone());
        let (mut search, cancel) = (problem.search.clone(), Cancel::new());
        cancel.request();
        let mut heuristics = Heuristics::new(&search);
        assert!(search.solve_thoroughly(&mut heuristics, (&[], &[]), u32::MAX, &cancel).is_err());
    }
}
