//! What each finding claims, and why that holds.

use hornpac_features::{Claim, Switches};
use itertools::Itertools;

use super::{Analysis, Finding, FindingKind};
use crate::commands::reason::Reason;
use crate::domain::Statements;
use crate::runtime::Result;

impl Analysis {
    pub(super) fn add_reasons(
        &mut self,
        statements: &Statements,
        switches: &mut Switches,
    ) -> Result<()> {
        let redundant = self.findings.iter().filter_map(|finding| finding.statement).collect_vec();
        for place in 0..self.findings.len() {
            let (finding, mut reasons) = (&self.findings[place], Vec::new());
            // Its reason must still hold once all that are redundant have been removed.
            let removed = if finding.statement.is_some() { &redundant[..] } else { &[] };
            for (title, claims) in self.claims(finding, statements) {
                let reason = Reason::find(switches, statements, &self.all, &claims, removed)?;
                reasons.push((title, reason));
            }
            self.findings[place].reasons = reasons;
        }
        Ok(())
    }

    /// Each in words, and as the claims that say it.
    fn claims(&self, finding: &Finding, statements: &Statements) -> Vec<(String, Vec<Claim>)> {
        let rule = |premise: Option<usize>, head: Option<usize>| {
            let [premise, head] =
                [premise, head].map(|side| Vec::from_iter(side.map(|feature| feature as i32 + 1)));
            let clause = premise.iter().map(|literal| -literal).chain(head.clone()).collect_vec();
            (self.all.show_clause(&clause), vec![Claim::new(premise, head)])
        };
        let first = finding.features.first().copied();
        match finding.kind {
            FindingKind::Void | FindingKind::Dead => vec![rule(first, None)],
            FindingKind::Core => vec![rule(None, first)],
            FindingKind::FalseOptional => {
                let group = first.and_then(|feature| statements.model()?.group_of(feature));
                vec![rule(group.map(|group| group.parent), first)]
            }
            FindingKind::AtomicSet => {
                let cycle = finding.features.iter().copied().map(Some).circular_tuple_windows();
                cycle.map(|(premise, head)| rule(premise, head)).collect()
            }
            FindingKind::Redundant => {
                let said = finding.statement.zip(self.wording());
                Vec::from_iter(said.map(|(statement, wording)| {
                    (wording.text(statement), statements.grouped().claims(statement))
                }))
            }
        }
    }
}
