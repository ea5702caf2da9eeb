//! Gathering conflicts between pairs into groups of variables that all exclude each other.

use std::collections::{BTreeMap, BTreeSet};

use hornpac_core::Rule;
use itertools::Itertools;

/// Groups of three or more, found greedily if they are `wanted`, and the places of the other rules.
pub(super) fn find(rules: &[Rule], wanted: bool) -> (Vec<Vec<usize>>, Vec<usize>) {
    let pair = |rule: &Rule| match (rule.premise(), rule.conclusion()) {
        (&[a, b], None) if wanted => Some((a, b)),
        _ => None,
    };
    let mut later: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for (a, b) in rules.iter().filter_map(pair) {
        later.entry(a).or_default().insert(b);
    }
    let (mut groups, mut covered) = (Vec::new(), BTreeSet::new());
    for (a, b) in rules.iter().filter_map(pair) {
        if covered.contains(&(a, b)) {
            continue;
        }
        let mut group = vec![a, b];
        for &next in later.get(&b).into_iter().flatten() {
            if group.iter().all(|member| later.get(member).is_some_and(|set| set.contains(&next))) {
                group.push(next);
            }
        }
        if group.len() > 2 {
            covered.extend(group.iter().copied().tuple_combinations::<(_, _)>());
            groups.push(group);
        }
    }
    (
        groups,
        rules
            .iter()
            .positions(|rule| pair(rule).is_none_or(|pair| !covered.contains(&pair)))
            .collect(),
    )
}
