//! Which dead features die of one cause.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use hornpac_features::FeatureModel;
use itertools::Itertools;

use crate::commands::reason::Reason;

/// Groups the `dead` features, each with its reason if that is known. Larger groups come first, and each
/// starts with a feature whose reason is the cause.
///
/// A feature dies with a dead parent, or else with a dead feature that its reason shows it to need. Those
/// that are left have one cause if their reasons have the same statements.
pub(super) fn group(
    dead: &BTreeMap<usize, Option<&Reason>>,
    model: Option<&FeatureModel>,
) -> Vec<Vec<usize>> {
    let parent = |feature: usize| Some(model?.group_of(feature)?.parent);
    let needs = |feature: usize| {
        let is_below =
            |other| std::iter::successors(Some(other), |&own| parent(own)).contains(&feature);
        let needed = dead[&feature].into_iter().flat_map(|reason| &reason.selected);
        let mut others = parent(feature).into_iter().chain(needed.copied());
        others.find(|&other| dead.contains_key(&other) && !is_below(other))
    };
    let mut causes: HashMap<usize, usize> = HashMap::new();
    let mut by_statements = HashMap::new();
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &feature in dead.keys() {
        // Features that need each other go in a circle, which ends where it began.
        let (mut way, mut last) = (Vec::new(), feature);
        let cause = loop {
            if let Some(&cause) = causes.get(&last) {
                break cause;
            }
            causes.insert(last, last);
            way.push(last);
            match (needs(last), dead[&last]) {
                (Some(next), _) => last = next,
                (None, Some(reason)) => break *by_statements.entry(&reason.used).or_insert(last),
                (None, None) => break last,
            }
        };
        causes.extend(way.into_iter().map(|own| (own, cause)));
        let members = groups.entry(cause).or_insert_with(|| vec![cause]);
        members.extend((feature != cause).then_some(feature));
    }
    groups.into_values().sorted_by_key(|members| Reverse(members.len())).collect()
}
