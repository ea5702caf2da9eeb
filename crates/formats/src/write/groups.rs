//! Gathering conflicts between pairs into groups of variables that all exclude each other.

use std::collections::{BTreeMap, BTreeSet};

use hornpac_core::Rule;
use itertools::Itertools;

/// Groups of three or more, found greedily if they are `wanted`, and the places of the other rules.
/// No pair is in two groups, so they are never longer than the rules that they stand for.
pub(super) fn find(rules: &[Rule], wanted: bool) -> (Vec<Vec<usize>>, Vec<usize>) {
    let pair = |rule: &Rule| match (rule.premise(), rule.conclusion()) {
        (&[a, b], None) if wanted => Some((a, b)),
        _ => None,
    };
    let mut later: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for (a, b) in rules.iter().filter_map(pair) {
        later.entry(a).or_default().insert(b);
    }
    let mut groups = Vec::new();
    for (a, b) in rules.iter().filter_map(pair) {
        let Some(after_b) = later.get(&b).filter(|_| later[&a].contains(&b)) else { continue };
        let mut group = vec![a, b];
        let mut common = later[&a].intersection(after_b).copied().collect_vec();
        while let Some(&next) = common.first() {
            group.push(next);
            common.retain(|other| later.get(&next).is_some_and(|set| set.contains(other)));
        }
        if group.len() > 2 {
            for (first, second) in group.iter().tuple_combinations() {
                later.entry(*first).or_default().remove(second);
            }
            groups.push(group);
        }
    }
    let is_left = |rule| pair(rule).is_none_or(|(a, b)| later[&a].contains(&b));
    (groups, rules.iter().positions(is_left).collect())
}
