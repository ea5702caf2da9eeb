//! Work that is done once for all queries: fix the forced variables, and find a small model to be
//! the base of the search.

use std::sync::Arc;

use hornpac_core::{Cancel, Result, VarSet};
use itertools::Itertools;

use crate::engine::{Engine, Problem};
use crate::formula::Formula;
use crate::literal::{Clause, Lit};
use crate::search::Search;

/// A satisfiable formula without its forced variables. The sets are over the vocabulary.
pub(crate) struct Simplified {
    pub(crate) problem: Arc<Problem>,
    pub(crate) core: VarSet,
    pub(crate) dead: VarSet,
    pub(crate) base: VarSet,
}

impl Simplified {
    pub(crate) fn new(formula: &Formula, cancel: &Cancel) -> Result<Option<Self>> {
        let (n, variables) = (formula.vocabulary, formula.all_variables);
        let whole = Arc::new(Problem::new(variables, formula.clauses.clone()));
        let mut engine = Engine::new(whole, cancel, formula.new_meter());
        if !engine.solve_wishing(&[], &(0..variables).map(Lit::negative).collect_vec())? {
            return Ok(None);
        }
        let model = (0..variables)
            .map(|v| Lit::new(v, engine.search.holds(Lit::positive(v))))
            .collect_vec();
        engine.search.set_base(&model);

        let mut forced = Vec::new();
        engine.add_implied(&mut forced, &mut model[..n].to_vec(), |_| ())?;
        forced.iter().for_each(|&lit| engine.search.fix(lit));
        engine.solve(&[])?;
        let fixed = engine.search.fixed();

        let mut problem = Problem::new(variables, reduce(&formula.clauses, fixed, variables));
        problem.search.set_base(&model);
        let true_in = |literals: &[Lit], sign: bool| {
            let chosen =
                literals.iter().filter(|lit| lit.is_positive() == sign && lit.variable() < n);
            VarSet::of(n, chosen.map(|lit| lit.variable()))
        };
        let (core, dead, base) =
            (true_in(fixed, true), true_in(fixed, false), true_in(&model, true));

        Ok(Some(Self { problem: Arc::new(problem), core, dead, base }))
    }

    /// The model that `search` has just found, cut down to the vocabulary.
    pub(crate) fn read_model(&self, search: &Search, model: &mut VarSet) {
        model.clone_from(&self.base);
        for flip in search.flips().filter(|flip| flip.variable() < self.base.variables()) {
            if flip.is_positive() {
                model.insert(flip.variable());
            } else {
                model.remove(flip.variable());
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
