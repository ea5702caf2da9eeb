//! Attribute exploration with closure queries.

use super::{Phase, Run};
use crate::exploration::{Explorer, explore};
use crate::{Oracle, Result, Rule, Theory, VarSet};

pub(super) fn learn(run: &mut Run<'_>) -> Result<()> {
    run.add_known_rules(|_| true)?;
    explore(run)
}

impl Explorer for Run<'_> {
    fn rules(&self) -> &Theory {
        &self.hypothesis
    }

    fn visit(&mut self, set: &VarSet) -> Result<()> {
        let closure = self.team.lead().closure(set)?;
        if closure.as_ref() != Some(set) {
            self.hypothesis
                .push(Rule::with_conclusion(set.iter(), closure.as_ref().map(VarSet::iter)));
            self.report(Phase::Explore);
        }
        Ok(())
    }
}
