//! Incompletely specified examples (Burmeister and Holzer 2000): what is known fills in unknowns.

use hornpac_core::{Cancel, Result, Rule, Theory, VarSet};

use crate::clause_solver::ClauseSolver;
use crate::poll::poll;
use crate::{Background, Example};

/// Fills in examples by fixed rules and clauses.
pub(crate) struct Completer<'a> {
    rules: &'a Theory,
    /// A few rules on trial, which spare a copy of the others.
    more: Option<Theory>,
    solver: Option<ClauseSolver>,
    cancel: &'a Cancel,
}

impl<'a> Completer<'a> {
    pub(crate) fn new(rules: &'a Theory, clauses: Option<&Background>, cancel: &'a Cancel) -> Self {
        let solver = clauses.map(|clauses| ClauseSolver::new(clauses, rules, cancel));
        Self { rules, more: None, solver, cancel }
    }

    /// Takes `more` rules for granted too.
    pub(crate) fn with(mut self, more: &[Rule]) -> Self {
        match &mut self.solver {
            Some(solver) => solver.add_rules(more),
            None => self.more = Some(Theory::of(self.rules.variables(), more.iter().cloned())),
        }
        self
    }

    /// `example` with all that its completions agree on, if any satisfies the rules and clauses.
    pub(crate) fn fill(&mut self, example: &Example) -> Result<Option<Example>> {
        let bounds = match &mut self.solver {
            Some(solver) => solver.narrow(&example.present, &example.possible)?,
            None => self.narrow_by_rules(example)?,
        };
        Ok(bounds.map(|(present, possible)| Example {
            facts: example.facts.clone(),
            name: example.name.clone(),
            present,
            possible,
        }))
    }

    fn closure(&self, mut set: VarSet) -> Option<VarSet> {
        loop {
            let closure = self.rules.closure(&set)?;
            let Some(more) = &self.more else { return Some(closure) };
            set = more.closure(&closure)?;
            if set == closure {
                return Some(set);
            }
        }
    }

    fn narrow_by_rules(&self, example: &Example) -> Result<Option<(VarSet, VarSet)>> {
        let least_completion = |more: Option<usize>| {
            let mut set = example.present.clone();
            set.extend(more);
            self.closure(set).filter(|closure| closure.is_subset(&example.possible))
        };
        let Some(present) = least_completion(None) else { return Ok(None) };
        let mut possible = example.possible.clone();
        for (step, variable) in example.possible.difference(&present).enumerate() {
            poll(self.cancel, step)?;
            if least_completion(Some(variable)).is_none() {
                possible.remove(variable);
            }
        }
        Ok(Some((present, possible)))
    }
}
