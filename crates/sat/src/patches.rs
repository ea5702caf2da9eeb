//! Telling without a search that a model can also have a variable, or do without one.
//!
//! A variable's *patch* is the set of flips that lead from the base to a model in which that
//! variable has its other value. A model *takes* a patch by making those flips too.
//!
//! Invariant: a model of the assumptions stays one if it takes the patch of a variable that is no
//! *suspect*. A clause in which the model has flipped a literal to true keeps it, since patches only
//! move away from the base. A clause whose true literals of the base the model has left alone holds
//! for the reason that it holds in the patched base. For each other clause, and each assumption, one
//! true literal is set aside as *needed*, and every patch that flips one of those is a suspect.
//!
//! Take (a ∨ b) and the base {a, b, c}, where each patch flips just its own variable.
//! The model {b, c} has flipped a, so the clause needs b, and b is a suspect.
//! c is none, so {b} is a model too, and no search is needed to see that c is not implied.

use hornpac_core::{Result, VarSet};

use crate::backbone::Simplified;
use crate::literal::Lit;
use crate::search::Search;
use crate::solver::{Position, Solver};

/// The flips that are stored over all patches.
const MOST_FLIPS: usize = 1 << 24;

pub(crate) struct Patches {
    /// For each variable: the positions whose patch flips it.
    flipped_by: Vec<Vec<u32>>,
    /// The positions for which there was no room.
    unknown: VarSet,
    /// For each variable: the clauses that would be exposed to a patch if it were flipped.
    exposed: Vec<Vec<u32>>,
    /// The variables that a patch must not flip, and the positions whose patch does.
    needed: VarSet,
    suspects: VarSet,
}

impl Patches {
    /// The patches that give each of the `wanted` positions the value that it lacks in the base.
    pub(crate) fn new(
        formula: &Simplified,
        solver: &mut Solver,
        wanted: impl Iterator<Item = usize>,
    ) -> Result<Self> {
        let problem = &formula.problem;
        let mut flipped_by = vec![Vec::new(); problem.variables];
        let (mut unknown, mut flips) = (VarSet::empty(formula.base.variables()), 0);
        for position in wanted {
            let lit = formula.projection.literal(Position(position));
            let lit = if formula.base.contains(position) { !lit } else { lit };
            debug_assert!(!problem.search.in_base(lit));
            if flips > MOST_FLIPS || !solver.solve(&[lit])? {
                unknown.insert(position);
                continue;
            }
            for flip in solver.search.flips() {
                flipped_by[flip.variable()].push(position as u32);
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

    /// The positions whose patch may not fit the model of `assumptions` that `search` has just found.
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
