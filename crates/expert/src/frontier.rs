//! Where questions are left. Examples can settle exponentially many closed sets in a row, so
//! exploration asks a solver whether a branch is worth walking.

use hornpac_core::{Result, VarSet};
use hornpac_sat::solver::{Position, Projection, Solver};
use itertools::Itertools;

use crate::Knowledge;

/// A formula whose models are a model of the known rules and a head that no example refutes for it.
#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    solver: Solver,
    /// What the set has.
    inside: Projection,
}

impl Frontier {
    pub(crate) fn of(knowledge: &Knowledge) -> Result<Self> {
        let (n, mut solver) = (knowledge.vocabulary().len(), Solver::new());
        solver.set_cancel(&knowledge.cancel);
        let inside = Projection::fresh(&mut solver, n);
        let heads = Projection::fresh(&mut solver, n);
        let head_is_false = solver.new_variable().positive();
        for rule in knowledge.rules.rules() {
            inside.add_rule(&mut solver, rule, None);
        }
        solver.add_clause(heads.literals().iter().copied().chain([head_is_false]));
        for (&head, &member) in heads.literals().iter().zip(inside.literals()) {
            solver.add_clause([!head, !member]);
        }
        for witness in &knowledge.witnesses {
            knowledge.cancel.check()?;
            // The set escapes a witness if it has something that the witness may lack.
            let escapes = solver.new_variable().positive();
            let (lacking, absent) = (witness.present.complement(), witness.possible.complement());
            solver.add_clause(inside.literals_of(lacking.iter()).chain([!escapes]));
            for refuted in heads.literals_of(absent.iter()).chain([head_is_false]) {
                solver.add_clause([!refuted, escapes]);
            }
        }
        Ok(Self { solver, inside })
    }

    /// Whether all is settled about the sets that agree with `set` on the first `prefix` variables.
    pub(crate) fn is_settled(&mut self, set: &VarSet, prefix: usize) -> Result<bool> {
        let as_in_set = |member| {
            let lit = self.inside.literal(Position(member));
            if set.contains(member) { lit } else { !lit }
        };
        let assumptions = (0..prefix).map(as_in_set).collect_vec();
        Ok(!self.solver.solve(&assumptions)?)
    }
}
