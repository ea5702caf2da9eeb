//! The findings about features. All follow from the closures of single features.

use std::collections::BTreeMap;

use hornpac_core::{Cancel, VarSet};
use hornpac_features::FeatureModel;
use hornpac_formats::Vocabulary;

use super::FindingKind::{AtomicSet, Core, Dead, FalseOptional, Redundant, Void};
use super::{Analysis, Finding, FindingKind};
use crate::domain::Statements;
use crate::runtime::Result;

impl Analysis {
    pub(super) fn find_features(&mut self, cancel: &Cancel) -> Result<()> {
        let input = self.input.clone();
        let model = input.domain.statements().and_then(Statements::model);
        let asked = with_parents(input.vocabulary(), model);
        let feature = |variable: usize| asked.numbers()[variable] - 1;
        let mut oracle = input.project(asked.clone())?.domain.oracle()?;
        oracle.set_cancel(cancel);

        let Some(core) = oracle.closure(&VarSet::empty(asked.len()))? else {
            self.findings.push(Finding::new(Void, Vec::new()));
            self.settled.clone_from(&self.wanted);
            return Ok(());
        };
        self.add_each(Core, core.iter().map(feature));
        self.settled.extend([Void, Core]);

        let (mut dead, mut false_optional) = (Vec::new(), Vec::new());
        let mut sizes = vec![0; asked.len()];
        let mut classes: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for variable in 0..asked.len() {
            cancel.check()?;
            let closure = if core.contains(variable) {
                Some(core.clone())
            } else {
                oracle.closure(&VarSet::of(asked.len(), [variable]))?
            };
            let Some(closure) = closure else {
                dead.push(feature(variable));
                continue;
            };
            // A feature in the closure has a part of it for its own, so equal sizes mean equal closures.
            sizes[variable] = closure.len();
            if !core.contains(variable) && self.is_chosen(feature(variable)) {
                let first = closure.iter().find(|&other| sizes[other] == sizes[variable]);
                classes.entry(first.unwrap_or(variable)).or_default().push(feature(variable));
            }
            let is_implied = |child: &usize| {
                asked
                    .numbers()
                    .binary_search(&(child + 1))
                    .is_ok_and(|place| closure.contains(place))
            };
            false_optional.extend(optional_children(model, feature(variable)).filter(is_implied));
        }
        false_optional.sort_unstable();
        self.add_each(Dead, dead);
        self.add_each(FalseOptional, false_optional);
        let sets = classes.into_values().filter(|class| class.len() > 1);
        self.findings.extend(sets.map(|set| Finding::new(AtomicSet, set)));
        self.settled = self.wanted.iter().copied().filter(|&kind| kind != Redundant).collect();
        Ok(())
    }

    fn is_chosen(&self, feature: usize) -> bool {
        self.input.vocabulary().numbers().binary_search(&(feature + 1)).is_ok()
    }

    fn add_each(&mut self, kind: FindingKind, features: impl IntoIterator<Item = usize>) {
        for feature in features {
            if self.is_chosen(feature) {
                self.findings.push(Finding::new(kind, vec![feature]));
            }
        }
    }
}

/// The parent of a chosen feature is asked about even if it is not chosen.
fn with_parents(chosen: &Vocabulary, model: Option<&FeatureModel>) -> Vocabulary {
    let parents = chosen.numbers().iter().filter_map(|&number| {
        let model = model.filter(|model| number <= model.features().len())?;
        Some(model.group_of(number - 1)?.parent + 1)
    });
    chosen.choose(parents.chain(chosen.numbers().iter().copied()))
}

fn optional_children(model: Option<&FeatureModel>, feature: usize) -> impl Iterator<Item = usize> {
    let groups = model.into_iter().flat_map(move |model| {
        let own = model.features().get(feature).into_iter().flat_map(|parent| &parent.groups);
        own.map(|&group| &model.groups()[group])
    });
    groups.filter(|group| group.leaves_a_choice()).flat_map(|group| group.members.iter().copied())
}
