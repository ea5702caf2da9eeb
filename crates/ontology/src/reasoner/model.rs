//! The least model of some individuals, as a part of the saturation.

use std::collections::BTreeMap;

use hornpac_core::Result;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::saturation::{Derived, Standing};
use super::{Reasoner, Root};
use crate::concept::Name;

/// Elements by their places. The named individuals come first, in order.
pub(crate) struct Model {
    pub(crate) individuals: Vec<Name>,
    pub(crate) size: usize,
    pub(crate) classes: BTreeMap<Name, Vec<usize>>,
    pub(crate) roles: BTreeMap<Name, Vec<[usize; 2]>>,
}

impl Reasoner {
    /// The canonical model, without the anonymous successors that a named one can stand in for.
    pub(crate) fn model(&mut self) -> Result<Model> {
        self.contradiction()?;
        let individuals = self.individuals();
        let elements = self.elements(&individuals)?;
        let (contexts, mut places) = (&self.state.contexts, vec![None; self.state.contexts.len()]);
        for (place, &root) in elements.iter().enumerate() {
            places[root] = Some(place);
        }
        let (mut classes, mut roles) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (place, &root) in elements.iter().enumerate() {
            self.classes_of(root).for_each(|class| classes.entry(class).or_default().push(place));
            for (role, ends) in contexts[root].successors.lists() {
                for end in ends.iter().filter_map(|&end| places[end]) {
                    roles.entry(role).or_default().push([place, end]);
                }
            }
        }
        Ok(Model { individuals, size: elements.len(), classes, roles })
    }

    /// The roots of `individuals`, and of the anonymous ones that they need.
    fn elements(&mut self, individuals: &[Name]) -> Result<Vec<Root>> {
        let mut elements =
            individuals.iter().map(|&name| self.root_of_individual(name)).collect_vec();
        let mut chosen: FxHashSet<Root> = elements.iter().copied().collect();
        // For each element, how many of its needs have been seen to.
        let mut settled = Vec::new();
        loop {
            let (mut has_grown, mut place) = (false, 0);
            while let Some(&root) = elements.get(place) {
                self.cancel.check()?;
                settled.resize(elements.len(), 0);
                let needs = self.state.contexts[root].needs[settled[place]..].to_vec();
                settled[place] += needs.len();
                for (role, needed) in needs {
                    has_grown = true;
                    match self.stand_in(root, role, needed) {
                        // It may owe a conjunct to the very successor that it replaces, so it takes on its needs.
                        Some(other) => {
                            let conjuncts = &self.state.contexts[needed].key.conjuncts;
                            self.state
                                .todo
                                .extend(conjuncts.iter().map(|&id| Derived::Told(other, id)));
                        }
                        None if chosen.insert(needed) => elements.push(needed),
                        None => {}
                    }
                }
                place += 1;
            }
            if !has_grown {
                return Ok(elements);
            }
            self.saturate()?;
        }
    }

    /// The first successor of `root` with all that is `needed`, among the named ones and itself.
    fn stand_in(&self, root: Root, role: Name, needed: Root) -> Option<Root> {
        let contexts = &self.state.contexts;
        let name = |end: Root| match contexts[end].key.standing {
            Standing::Individual(name) => Some(name),
            _ => None,
        };
        let fits = |&end: &Root| {
            (end == root || name(end).is_some())
                && contexts[needed]
                    .key
                    .conjuncts
                    .iter()
                    .all(|&conjunct| contexts[end].has(conjunct))
        };
        contexts[root].successors.of(role).iter().copied().filter(fits).min_by_key(|&end| name(end))
    }
}
