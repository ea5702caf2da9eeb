//! The findings about features. All follow from the closures of single features.

use std::collections::BTreeMap;

use hornpac_core::{Cancel, VarSet};

use super::FindingKind::{AtomicSet, Core, Dead, FalseOptional, Redundant, Void};
use super::{Analysis, Finding};
use crate::domain::Statements;
use crate::error::Result;

impl Analysis {
    pub(super) fn find_features(&mut self, cancel: &Cancel) -> Result<()> {
        let (input, chosen) = (self.input.clone(), self.input.vocabulary().clone());
        let model = input.domain.statements().and_then(Statements::model);
        // The parent of a chosen feature is asked about even if it is not chosen.
        let parents = chosen.numbers().iter().filter_map(|&number| {
            model
                .filter(|model| number <= model.features().len())?
                .group_of(number - 1)
                .map(|it| it.parent + 1)
        });
        let asked = chosen.choose(parents.chain(chosen.numbers().iter().copied()));
        let feature = |variable: usize| asked.numbers()[variable] - 1;
        let is_chosen = |feature: usize| chosen.numbers().binary_search(&(feature + 1)).is_ok();
        let mut oracle = input.project(asked.clone())?.domain.oracle()?;
        oracle.set_cancel(cancel);

        let Some(core) = oracle.closure(&VarSet::empty(asked.len()))? else {
            self.findings.push(Finding::new(Void, Vec::new()));
            self.settled.clone_from(&self.wanted);
            return Ok(());
        };
        self.findings.extend(
            core.iter()
                .map(feature)
                .filter(|&it| is_chosen(it))
                .map(|it| Finding::new(Core, vec![it])),
        );
        self.settled.extend([Void, Core]);

        let (mut dead, mut false_optional) = (Vec::new(), Vec::new());
        let (mut sizes, mut classes) = (vec![0; asked.len()], BTreeMap::<usize, Vec<usize>>::new());
        for variable in 0..asked.len() {
            cancel.check()?;
            let closure = match core.contains(variable) {
                true => Some(core.clone()),
                false => oracle.closure(&VarSet::of(asked.len(), [variable]))?,
            };
            let Some(closure) = closure else {
                dead.push(feature(variable));
                continue;
            };
            // A feature in the closure has a part of it for its own, so equal sizes mean equal closures.
            sizes[variable] = closure.len();
            if !core.contains(variable) && is_chosen(feature(variable)) {
                let first = closure
                    .iter()
                    .find(|&other| sizes[other] == sizes[variable])
                    .unwrap_or(variable);
                classes.entry(first).or_default().push(feature(variable));
            }
            let Some(model) = model.filter(|model| feature(variable) < model.features().len())
            else {
                continue;
            };
            let groups = model.features()[feature(variable)]
                .groups
                .iter()
                .map(|&group| &model.groups()[group]);
            let children =
                groups.filter(|group| group.leaves_a_choice()).flat_map(|group| &group.members);
            let is_implied = |&&child: &&usize| {
                asked.numbers().binary_search(&(child + 1)).is_ok_and(|it| closure.contains(it))
            };
            false_optional.extend(children.filter(is_implied));
        }
        false_optional.sort_unstable();
        for (kind, features) in [(Dead, dead), (FalseOptional, false_optional)] {
            self.findings.extend(
                features
                    .into_iter()
                    .filter(|&it| is_chosen(it))
                    .map(|it| Finding::new(kind, vec![it])),
            );
        }
        self.findings.extend(
            classes.into_values().filter(|it| it.len() > 1).map(|it| Finding::new(AtomicSet, it)),
        );
        self.settled = self.wanted.iter().copied().filter(|&kind| kind != Redundant).collect();
        Ok(())
    }
}
