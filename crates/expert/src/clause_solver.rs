//! What follows from rules together with clauses that are no rules.

use hornpac_core::{Cancel, Result, Rule, Theory, VarSet};
use hornpac_sat::solver::{Lit, Projection, Solver};
use itertools::Itertools;

use crate::Background;

#[derive(Clone, Debug)]
pub(crate) struct ClauseSolver {
    solver: Solver,
    projection: Projection,
}

impl ClauseSolver {
    pub(crate) fn new(clauses: &Background, rules: &Theory, cancel: &Cancel) -> Self {
        let (solver, projection) = clauses.solver(cancel);
        let mut solver = Self { solver, projection };
        solver.add_rules(rules.rules());
        solver
    }

    pub(crate) fn add_rules<'a>(&mut self, rules: impl IntoIterator<Item = &'a Rule>) {
        for rule in rules {
            self.projection.add_rule(&mut self.solver, rule, None);
        }
    }

    /// What all models that contain `set` have, or `None` if there is none.
    pub(crate) fn closure(&mut self, set: &VarSet) -> Result<Option<VarSet>> {
        let assumptions = self.projection.literals_of(set.iter()).collect_vec();
        let absent = set.complement();
        let implied =
            self.solver.implied(&assumptions, self.projection.literals_of(absent.iter()))?;
        Ok(implied.map(|implied| self.projection.set_of(assumptions.into_iter().chain(implied))))
    }

    /// Of the models that contain `least` and lie within `most`: what all have, and what any has.
    /// `None` if there is none.
    pub(crate) fn narrow(
        &mut self,
        least: &VarSet,
        most: &VarSet,
    ) -> Result<Option<(VarSet, VarSet)>> {
        let Self { solver, projection } = self;
        let mut known = projection.literals_of(least.iter()).collect_vec();
        known.extend(projection.literals_of(most.complement().iter()).map(|lit| !lit));
        let open = projection.literals_of(most.difference(least)).flat_map(|lit| [lit, !lit]);
        let Some(implied) = solver.implied(&known, open)? else { return Ok(None) };
        known.extend(implied);
        let absent = projection.set_of(known.iter().map(|&lit| !lit));
        Ok(Some((projection.set_of(known), absent.complement())))
    }

    /// The clause for `head`, which `premise` implies, without the variables that it can spare.
    pub(crate) fn minimal_clause(&mut self, premise: &VarSet, head: Option<usize>) -> Result<Rule> {
        let fixed: Vec<Lit> = self.projection.violation(&[], head).collect();
        let optional = self.projection.literals_of(premise.iter()).collect_vec();
        let needed = self.solver.minimal_core(&fixed, &optional)?;
        Ok(Rule::clause(self.projection.members_of(needed.iter().map(|&at| optional[at])), head))
    }
}
