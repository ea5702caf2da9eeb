//! How a model writes its constraints.

use crate::error::is_unprintable;

/// What constraints must look like to fit into a model.
#[derive(Clone, Debug)]
pub struct UvlStyle {
    pub(crate) indent: String,
    /// What stands before the names of imported features, such as `sub.`.
    pub(crate) prefixes: Vec<String>,
}

impl Default for UvlStyle {
    fn default() -> Self {
        Self { indent: "\t".into(), prefixes: Vec::new() }
    }
}

impl UvlStyle {
    /// UVL has no escapes, and even between quotes a dot only follows the name of an import.
    pub(crate) fn can_write(&self, name: &str) -> bool {
        let rests = self.prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        let own = rests.min_by_key(|rest| rest.len()).unwrap_or(name);
        !own.is_empty() && !own.contains(|c| c == '"' || c == '.' || is_unprintable(c))
    }
}
