//! Work that is done once for all queries: fix the *backbone*, the literals that every model has,
//! and find a small model to be the base of the search.
//!
//! Invariant: the simplified clauses have the same models as the given ones, and the base is one.
//!
//! In (¬a ∨ c)(¬b ∨ c)(a ∨ b), every model has c.
//! That satisfies the first two clauses, so (c)(a ∨ b) is left.
//! The search prefers false variables, and takes {b, c} for the base.

use std::sync::{Arc, OnceLock};

use hornpac_core::{Cancel, Result, VarSet};
use itertools::Itertools;

use crate::classes::Classes;
use crate::literal::{Clause, Lit};
use crate::patches::Patches;
use crate::search::Search;
use crate::solver::{Position, Problem, Projection, Solver};
use crate::work::Meter;

/// A satisfiable formula without its forced variables. The sets are over the vocabulary.
pub(crate) struct Simplified {
    pub(crate) problem: Arc<Problem>,
    pub(crate) projection: Arc<Projection>,
    /// What every model has.
    pub(crate) backbone: VarSet,
    /// What no model has.
    pub(crate) dead: VarSet,
    pub(crate) base: VarSet,
    classes: OnceLock<Classes>,
    losses: OnceLock<Patches>,
    gains: OnceLock<Patches>,
}

impl Simplified {
    /// `None` if `whole` is unsatisfiable.
    pub(crate) fn new(
        whole: Problem,
        projection: &Arc<Projection>,
        cancel: &Cancel,
        meter: Arc<Meter>,
    ) -> Result<Option<Self>> {
        let whole = Arc::new(whole);
        let mut solver = Solver::sharing(Arc::clone(&whole), cancel, meter);
        let Some(model) = solver.find_base()? else { return Ok(None) };

        let is_visible =
            |&lit: &Lit| projection.position(lit).or(projection.position(!lit)).is_some();
        let mut candidates = model.iter().copied().filter(is_visible).collect_vec();
        let mut forced = Vec::new();
        solver.add_implied(&mut forced, &mut candidates, &mut ())?;
        for lit in forced {
            solver.search.fix(lit);
        }
        solver.solve(&[])?;
        let fixed = solver.search.fixed();
        debug_assert!(fixed.iter().all(|&lit| model[lit.variable()] == lit));

        let mut problem =
            Problem::new(whole.variables, reduce(&whole.clauses, fixed, whole.variables));
        problem.visible = whole.visible;
        Ok(Some(Self::of(problem, &model, Arc::clone(projection))))
    }

    /// `problem` must have `base` for a model, and a unit clause for each forced position.
    pub(crate) fn of(mut problem: Problem, base: &[Lit], projection: Arc<Projection>) -> Self {
        problem.search.set_base(base);
        let fixed = problem.search.fixed();
        Self {
            backbone: projection.set_of(fixed.iter().copied()),
            dead: projection.set_of(fixed.iter().map(|&lit| !lit)),
            base: projection.set_of(base.iter().copied()),
            problem: Arc::new(problem),
            projection,
            classes: OnceLock::new(),
            losses: OnceLock::new(),
            gains: OnceLock::new(),
        }
    }

    /// The same, with each literal a class of its own.
    pub(crate) fn without_classes(self) -> Self {
        Self { classes: Classes::new(self.problem.variables, &[]).into(), ..self }
    }

    pub(crate) fn classes(&self) -> &Classes {
        self.classes.get_or_init(|| Classes::new(self.problem.variables, &self.problem.clauses))
    }

    /// The patches that take a position out of the base.
    pub(crate) fn losses(&self) -> &Patches {
        self.losses.get_or_init(|| self.patches(self.base.difference(&self.backbone)))
    }

    /// The patches that put one in.
    pub(crate) fn gains(&self) -> &Patches {
        self.gains.get_or_init(|| self.patches(self.base.complement().difference(&self.dead)))
    }

    fn patches(&self, positions: impl Iterator<Item = usize>) -> Patches {
        let wanted = positions.map(|position| {
            let lit = self.projection.literal(Position(position));
            (position, if self.base.contains(position) { !lit } else { lit })
        });
        Patches::new(wanted, self.base.variables(), self.classes())
    }

    /// The model that `search` has just found, cut down to the vocabulary. No two positions may share
    /// a literal, as they do in a compact formula.
    pub(crate) fn read_model(&self, search: &Search, model: &mut VarSet) {
        model.clone_from(&self.base);
        for flip in search.flips() {
            if let Some(gained) = self.projection.position(flip) {
                model.insert(gained.0);
            }
            if let Some(lost) = self.projection.position(!flip) {
                model.remove(lost.0);
            }
        }
    }
}

/// The `fixed` literals as unit clauses, and what they leave of the other clauses.
fn reduce(clauses: &[Clause], fixed: &[Lit], variables: usize) -> Vec<Clause> {
    let is_true = VarSet::of(2 * variables, fixed.iter().map(|lit| lit.index()));
    let open =
        clauses.iter().filter(|clause| !clause.iter().any(|lit| is_true.contains(lit.index())));
    let shortened = open.map(|clause| {
        clause.iter().copied().filter(|&lit| !is_true.contains((!lit).index())).collect()
    });
    let mut reduced: Vec<Clause> = fixed.iter().map(|&lit| vec![lit]).chain(shortened).collect();
    reduced.sort_unstable();
    reduced.dedup();
    reduced
}
