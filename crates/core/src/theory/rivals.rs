//! Conflicts between two variables. A group of k alternatives has k² of them, and a closure has few
//! of its members, so they are looked up and not walked through.

use super::RuleId;
use crate::VarSet;

/// A list is searched for each member of a closure if it is this many times as long as that.
const SEARCH_RATIO: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Rival {
    variable: u32,
    rule: u32,
}

/// For each variable: its rivals, sorted.
#[derive(Clone, Debug)]
pub(super) struct Rivals(Vec<Vec<Rival>>);

impl Rivals {
    pub(super) fn new(variables: usize) -> Self {
        Self(vec![Vec::new(); variables])
    }

    #[inline]
    pub(super) fn count(&self, variable: usize) -> usize {
        self.0[variable].len()
    }

    pub(super) fn insert(&mut self, a: usize, b: usize, id: RuleId) {
        for (own, other) in [(a, b as u32), (b, a as u32)] {
            let list = &mut self.0[own];
            let place = match list.last() {
                Some(last) if last.variable > other => {
                    list.partition_point(|rival| rival.variable <= other)
                }
                _ => list.len(),
            };
            list.insert(place, Rival { variable: other, rule: id as u32 });
        }
    }

    pub(super) fn remove(&mut self, a: usize, b: usize, id: RuleId) {
        self.unlist(a, b, id);
        self.unlist(b, a, id);
    }

    /// Removes all conflicts of `variable`, and returns their rules.
    pub(super) fn take(&mut self, variable: usize) -> Vec<RuleId> {
        let rivals = std::mem::take(&mut self.0[variable]);
        for rival in &rivals {
            self.unlist(rival.variable as usize, variable, rival.rule as usize);
        }
        rivals.into_iter().map(|rival| rival.rule as usize).collect()
    }

    /// Whether a `usable` rule forbids `variable` beside `closure`. It may overlook the members
    /// that are not in `trail`; they must ask in their turn.
    #[inline]
    pub(super) fn forbid(
        &self,
        variable: usize,
        closure: &VarSet,
        trail: &[usize],
        usable: impl Fn(RuleId) -> bool,
    ) -> bool {
        let list = &self.0[variable];
        if list.len() <= SEARCH_RATIO * trail.len().max(1) {
            return list.iter().any(|rival| {
                closure.contains(rival.variable as usize) && usable(rival.rule as usize)
            });
        }
        trail.iter().any(|&other| {
            self.between(variable, other).any(|place| usable(list[place].rule as usize))
        })
    }

    fn between(&self, own: usize, other: usize) -> impl Iterator<Item = usize> {
        let list = &self.0[own];
        let first = list.partition_point(|rival| (rival.variable as usize) < other);
        (first..list.len()).take_while(move |&place| list[place].variable as usize == other)
    }

    fn unlist(&mut self, own: usize, other: usize, id: RuleId) {
        let place = self.between(own, other).find(|&place| self.0[own][place].rule as usize == id);
        if let Some(place) = place {
            self.0[own].remove(place);
        }
    }
}
