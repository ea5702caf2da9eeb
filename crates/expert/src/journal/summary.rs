//! What is asked about a journal's entries at every question, kept up to date as they come and go.

use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::Entry;

#[derive(Default)]
pub(super) struct Summary {
    pub(super) replies: usize,
    /// How many examples have each name.
    names: FxHashMap<String, usize>,
    /// The names that a correction is about, for which the counts do not tell.
    corrected: FxHashSet<String>,
    risks: Vec<f64>,
}

impl Summary {
    pub(super) fn add(&mut self, entry: &Entry) {
        self.replies += usize::from(entry.is_reply());
        if let Entry::Correction { name, .. } = entry {
            self.corrected.insert(name.clone());
        }
        if let Some(name) = entry.example_name() {
            *self.names.entry(name.into()).or_default() += 1;
        }
        if let Entry::Voting { risk } = entry {
            self.risks.push(*risk);
        }
    }

    pub(super) fn remove(&mut self, entry: &Entry) {
        self.replies -= usize::from(entry.is_reply());
        if let Some(count) = entry.example_name().and_then(|name| self.names.get_mut(name)) {
            *count -= 1;
        }
        if let Entry::Voting { risk } = entry
            && let Some(place) = self.risks.iter().rposition(|known| known == risk)
        {
            self.risks.remove(place);
        }
    }

    /// `None` if that depends on corrections.
    pub(super) fn has_example(&self, name: &str) -> Option<bool> {
        (!self.corrected.contains(name))
            .then(|| self.names.get(name).is_some_and(|&count| count > 0))
    }

    /// Whether an entry states this risk or a higher one.
    pub(super) fn covers(&self, risk: f64) -> bool {
        self.risks.iter().rev().any(|&known| known >= risk)
    }
}
