//! Rules in a tree of their premises, so that a set meets only the rules that begin within it.
//!
//! The premises of an exploration are closed sets in lectic order, which share long beginnings. With
//! a, c → x and a, d → y and b, c → z, the set {a, c} never looks past b.

use hornpac_core::{Rule, VarSet};
use rustc_hash::FxHashMap;

const ROOT: u32 = 0;
const END: u32 = u32::MAX;

/// The beginning of some premises, which ends in `variable`.
#[derive(Clone, Copy, Debug)]
struct Node {
    variable: u32,
    child: u32,
    sibling: u32,
    /// The latest rule with just this premise.
    rule: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Trie {
    rules: Vec<Rule>,
    /// For each rule: the one before it with the same premise.
    earlier: Vec<u32>,
    nodes: Vec<Node>,
    children: FxHashMap<(u32, u32), u32>,
}

impl Trie {
    pub(crate) fn of(rules: impl IntoIterator<Item = Rule>) -> Self {
        let nodes = vec![Node { variable: END, child: END, sibling: END, rule: END }];
        let (earlier, children) = Default::default();
        let mut trie = Self { rules: Vec::new(), earlier, nodes, children };
        trie.extend(rules);
        trie
    }

    /// In the order in which they were added.
    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules whose premise lies within `set`, in order. `None` if there are more than `most`.
    pub(crate) fn within(&self, set: &VarSet, most: usize) -> Option<Vec<&Rule>> {
        let (mut found, mut open) = (Vec::new(), vec![ROOT]);
        while let Some(node) = open.pop() {
            found.extend(self.rules_at(node));
            if found.len() > most {
                return None;
            }
            open.extend(self.children_of(node).filter(|&child| set.contains(self.variable(child))));
        }
        found.sort_unstable();
        Some(found.into_iter().map(|rule| &self.rules[rule]).collect())
    }

    /// The least model of the rules that contains `set`, or `None` if false follows.
    pub(crate) fn closure(&self, set: &VarSet) -> Option<VarSet> {
        let (mut closure, mut open) = (set.clone(), vec![ROOT]);
        // For each variable a list of the nodes that wait for it, each with the place of the next.
        let (mut queues, mut waiting) = (vec![END; set.variables()], Vec::with_capacity(64));
        while let Some(node) = open.pop() {
            for rule in self.rules_at(node) {
                for &head in self.rules[rule].conclusion()? {
                    let mut place = if closure.insert(head) { queues[head] } else { END };
                    while let Some(&(woken, next)) = waiting.get(place as usize) {
                        open.push(woken);
                        place = next;
                    }
                }
            }
            for child in self.children_of(node) {
                let variable = self.variable(child);
                if closure.contains(variable) {
                    open.push(child);
                } else {
                    let next = std::mem::replace(&mut queues[variable], waiting.len() as u32);
                    waiting.push((child, next));
                }
            }
        }
        Some(closure)
    }

    fn variable(&self, node: u32) -> usize {
        self.nodes[node as usize].variable as usize
    }

    fn children_of(&self, node: u32) -> impl Iterator<Item = u32> {
        chain(self.nodes[node as usize].child, |child| self.nodes[child as usize].sibling)
    }

    fn rules_at(&self, node: u32) -> impl Iterator<Item = usize> {
        chain(self.nodes[node as usize].rule, |id| self.earlier[id as usize]).map(|id| id as usize)
    }
}

impl Extend<Rule> for Trie {
    fn extend<I: IntoIterator<Item = Rule>>(&mut self, rules: I) {
        for rule in rules {
            let mut node = ROOT;
            for variable in rule.premise().iter().map(|&variable| variable as u32) {
                node = *self.children.entry((node, variable)).or_insert_with(|| {
                    let new = self.nodes.len() as u32;
                    let sibling = std::mem::replace(&mut self.nodes[node as usize].child, new);
                    self.nodes.push(Node { variable, child: END, sibling, rule: END });
                    new
                });
            }
            let latest = &mut self.nodes[node as usize].rule;
            self.earlier.push(std::mem::replace(latest, self.rules.len() as u32));
            self.rules.push(rule);
        }
    }
}

fn chain(first: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let link = |place| (place != END).then_some(place);
    std::iter::successors(link(first), move |&place| link(next(place)))
}

#[cfg(test)]
mod tests {
    use hornpac_testkit::generate::{rng, rules};
    use itertools::Itertools;
    use rand::Rng;

    use super::*;

    #[test]
    fn the_trie_gives_what_going_through_all_rules_gives() {
        let (mut chained, mut too_many) = (0, 0);
        for seed in 0..300 {
            let (mut rng, n) = (rng(seed), 4 + seed as usize % 20);
            let rules = rules(&mut rng, n, seed as usize % 25);
            let trie = Trie::of(rules.clone());
            for _ in 0..20 {
                let set = VarSet::of(n, (0..n).filter(|_| rng.random_ratio(1, 5)));
                let within =
                    rules.iter().filter(|rule| set.contains_all(rule.premise())).collect_vec();
                too_many += usize::from(within.len() > 3);
                assert_eq!(trie.within(&set, 3), (within.len() <= 3).then_some(within));

                let (mut closure, mut woken) = (Some(set.clone()), false);
                while let Some(grown) = &mut closure
                    && let Some(rule) = rules.iter().find(|rule| rule.is_refuted_by(grown))
                {
                    woken |= !set.contains_all(rule.premise());
                    match rule.conclusion() {
                        Some(heads) => grown.extend(heads.iter().copied()),
                        None => closure = None,
                    }
                }
                chained += usize::from(woken && closure.is_some());
                assert_eq!(trie.closure(&set), closure);
            }
        }
        assert!(chained > 100 && too_many > 100, "{chained} {too_many}");
    }
}
