//! A bounded store of models seen before, kept both by model and by variable.

use hornpac_core::VarSet;

const MOST_MODELS: usize = 2048;
/// Each of the two views takes at most this many bits.
const MOST_BITS: usize = 1 << 27;
/// After this many models, few candidates are left, and asking about each of them is cheaper.
const BY_MODEL: usize = 32;

pub(crate) struct Models {
    models: Vec<VarSet>,
    /// For each variable: the places of the models that have it.
    columns: Vec<VarSet>,
    used: VarSet,
    capacity: usize,
    added: usize,
}

impl Models {
    pub(crate) fn new(variables: usize) -> Self {
        let capacity = (MOST_BITS / variables.max(1)).clamp(1, MOST_MODELS);
        Self {
            models: Vec::new(),
            columns: vec![VarSet::empty(capacity); variables],
            used: VarSet::empty(capacity),
            capacity,
            added: 0,
        }
    }

    /// Adds a model, in place of the oldest if the store is full.
    pub(crate) fn add(&mut self, model: &VarSet) {
        let place = self.added % self.capacity;
        self.added += 1;
        self.used.insert(place);
        if place == self.models.len() {
            self.models.push(VarSet::empty(model.variables()));
        }
        let old = &mut self.models[place];
        for variable in old.difference(model) {
            self.columns[variable].remove(place);
        }
        for variable in model.difference(old) {
            self.columns[variable].extend([place]);
        }
        old.clone_from(model);
    }

    /// What the known models of `set` have in common, if there is one.
    pub(crate) fn common(&self, set: impl Iterator<Item = usize>) -> Option<VarSet> {
        let places = self.places(set)?;
        let mut matching = places.iter();
        let mut common = self.models[matching.next()?].clone();
        for place in matching.by_ref().take(BY_MODEL) {
            common.intersect_with(&self.models[place]);
        }
        if matching.next().is_some() {
            for variable in common.clone().iter().filter(|&v| !places.is_subset(&self.columns[v])) {
                common.remove(variable);
            }
        }
        Some(common)
    }

    /// The places of the models that contain `set`, if there are any.
    fn places(&self, set: impl Iterator<Item = usize>) -> Option<VarSet> {
        let mut places = self.used.clone();
        for variable in set {
            places.intersect_with(&self.columns[variable]);
            if places.is_empty() {
                return None;
            }
        }
        Some(places)
    }

    /// Takes out of `candidates` each variable that a known model has together with `set`.
    pub(crate) fn remove_compatible(
        &self,
        set: impl Iterator<Item = usize>,
        candidates: &mut VarSet,
    ) {
        let Some(places) = self.places(set) else { return };
        let mut matching = places.iter();
        for place in matching.by_ref().take(BY_MODEL) {
            candidates.subtract(&self.models[place]);
        }
        if matching.next().is_some() {
            for variable in
                candidates.clone().iter().filter(|&v| self.columns[v].intersects(&places))
            {
                candidates.remove(variable);
            }
        }
    }
}
