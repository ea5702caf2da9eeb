//! The order in which an exploration visits closed sets.

use crate::{Result, VarSet};

impl VarSet {
    /// The closed set that comes after this one in lectic order (Ganter 1984). `close` gives the closure
    /// of a set, and `is_wanted` can pass over a closed set with all that share its first so many variables.
    pub fn next_closed<S>(
        mut self,
        state: &mut S,
        close: impl Fn(&mut S, &Self) -> Option<Self>,
        is_wanted: impl Fn(&mut S, &Self, usize) -> Result<bool>,
    ) -> Result<Option<Self>> {
        for variable in (0..self.variables()).rev() {
            if self.insert(variable)
                && let Some(closure) = close(state, &self)
                && closure.difference(&self).next().is_none_or(|first| first > variable)
                && is_wanted(state, &closure, variable + 1)?
            {
                return Ok(Some(closure));
            }
            self.remove(variable);
        }
        Ok(None)
    }
}
