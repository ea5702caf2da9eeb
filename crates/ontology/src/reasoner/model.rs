//! The least model of some individuals, as a part of the saturation.

use std::collections::BTreeMap;

use hornpac_core::Result;
use itertools::Itertools;

use super::saturation::{Context, Standing};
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
        let mut elements =
            individuals.iter().map(|&name| self.root_of_individual(name)).collect_vec();
        let contexts = &self.state.contexts;
        let mut places = vec![None; contexts.len()];
        for (place, &root) in elements.iter().enumerate() {
            places[root] = Some(place);
        }
        let mut next = 0;
        while let Some(&root) = elements.get(next) {
            self.cancel.check()?;
            for &(role, needed) in &contexts[root].needs {
                if places[needed].is_none() && !self.is_met(root, role, &contexts[needed]) {
                    places[needed] = Some(elements.len());
                    elements.push(needed);
                }
            }
            next += 1;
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

    /// Whether `root` itself or a named individual is a successor with all that is `needed`.
    fn is_met(&self, root: Root, role: Name, needed: &Context) -> bool {
        self.state.contexts[root].successors.of(role).iter().any(|&end| {
            let successor = &self.state.contexts[end];
            (end == root || matches!(successor.key.standing, Standing::Individual(_)))
                && needed.key.conjuncts.iter().all(|&conjunct| successor.has(conjunct))
        })
    }
}
