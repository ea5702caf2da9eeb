//! Gathering pairs into groups of variables that all exclude each other, or all imply each other.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use hornpac_core::Rule;
use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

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

/// The variables that imply each other by rules with one premise.
#[derive(Default)]
pub(super) struct Equivalences {
    pub(super) classes: Vec<Vec<usize>>,
    class_of: BTreeMap<usize, usize>,
}

impl Equivalences {
    pub(super) fn of(rules: &[Rule]) -> Self {
        let singles = rules.iter().filter(|rule| rule.premise().len() == 1);
        let edges =
            singles.flat_map(|rule| rule.heads().flatten().map(|head| (rule.premise()[0], head)));
        let components = kosaraju_scc(&DiGraphMap::<usize, ()>::from_edges(edges)).into_iter();
        let classes = components
            .filter(|class| class.len() > 1)
            .update(|class| class.sort_unstable())
            .sorted()
            .collect_vec();
        let class_of = classes
            .iter()
            .flat_map(|class| class.iter().map(|&member| (member, class[0])))
            .collect();
        Self { classes, class_of }
    }

    /// What a rule says beyond the classes.
    pub(super) fn rest<'a>(&self, rule: &'a Rule) -> Option<Cow<'a, Rule>> {
        let (&[premise], Some(heads)) = (rule.premise(), rule.conclusion()) else {
            return Some(Cow::Borrowed(rule));
        };
        let Some(class) = self.class_of.get(&premise) else { return Some(Cow::Borrowed(rule)) };
        let others = heads
            .iter()
            .copied()
            .filter(|head| self.class_of.get(head) != Some(class))
            .collect_vec();
        (!others.is_empty()).then(|| Cow::Owned(Rule::new([premise], others)))
    }
}
