//! Telling without a search that a model can also have a variable, or do without one.
//!
//! A variable's *patch* is what else must be flipped in the base when it is. Applying a patch to a
//! model breaks a clause only if the two each flip one of its true literals and neither makes
//! another true. So a model can take every patch that keeps away from the few clauses that it has
//! weakened.

use hornpac_core::{Result, VarSet};

use crate::backbone::Simplified;
use crate::engine::Engine;
use crate::literal::Lit;
use crate::search::Search;

/// The flips that are stored over all patches.
const MOST_FLIPS: usize = 1 << 24;

pub(crate) struct Patches {
    /// For each variable: those whose patch flips it.
    flipped_by: Vec<Vec<u32>>,
    /// The variables for which there was no room.
    unknown: VarSet,
    /// For each variable: the clauses that would be exposed to a patch if it were flipped.
    exposed: Vec<Vec<u32>>,
    /// The variables that a patch must not flip, and those whose patch does.
    needed: VarSet,
    suspects: VarSet,
}

impl Patches {
    /// The patches that give the base each of the `wanted` literals, which it lacks.
    pub(crate) fn new(
        formula: &Simplified,
        engine: &mut Engine,
        wanted: impl Iterator<Item = Lit>,
    ) -> Result<Self> {
        let problem = &formula.problem;
        let mut flipped_by = vec![Vec::new(); problem.variables];
        let (mut unknown, mut flips) = (VarSet::empty(formula.base.variables()), 0);
        for lit in wanted {
            if flips > MOST_FLIPS || !engine.solve(&[lit])? {
                unknown.insert(lit.variable());
                continue;
            }
            for flip in engine.search.flips() {
                flipped_by[flip.variable()].push(lit.variable() as u32);
                flips += 1;
            }
        }
        let mut exposed = vec![Vec::new(); problem.variables];
        for (place, clause) in (0..).zip(&problem.clauses) {
            let supports = || clause.iter().filter(|&&lit| problem.search.in_base(lit));
            let is_patched = |lit: &Lit| usize::from(!flipped_by[lit.variable()].is_empty());
            let patched: usize = supports().map(is_patched).sum();
            for lit in supports().filter(|lit| patched > is_patched(lit)) {
                exposed[lit.variable()].push(place);
            }
        }
        let (needed, suspects) = (VarSet::empty(problem.variables), unknown.clone());
        Ok(Self { flipped_by, unknown, exposed, needed, suspects })
    }

    /// The variables whose patch may not fit the model of `assumptions` that `search` has just found.
    pub(crate) fn suspects(
        &mut self,
        formula: &Simplified,
        search: &Search,
        assumptions: &[Lit],
    ) -> &VarSet {
        let Self { flipped_by, needed, suspects, .. } = self;
        needed.clear();
        needed.extend(
            assumptions.iter().filter(|&&lit| search.in_base(lit)).map(|lit| lit.variable()),
        );
        for &clause in search.flips().flat_map(|flip| &self.exposed[flip.variable()]) {
            let holding =
                formula.problem.clauses[clause as usize].iter().filter(|&&lit| search.holds(lit));
            let risk = |lit: &&Lit| search.in_base(**lit).then(|| flipped_by[lit.variable()].len());
            let safest = holding.min_by_key(risk).filter(|&&lit| search.in_base(lit));
            needed.extend(safest.map(|lit| lit.variable()));
        }
        suspects.clone_from(&self.unknown);
        suspects.extend(needed.iter().flat_map(|v| &flipped_by[v]).map(|&v| v as usize));
        suspects
    }
}
