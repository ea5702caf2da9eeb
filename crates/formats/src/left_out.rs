//! The logical parts of an input that a result is not about.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde_json::Value;

/// How many things of each kind were left out. A result of which that is any is `partial`.
#[derive(Clone, Debug, Default)]
pub struct LeftOut(BTreeMap<String, usize>);

impl LeftOut {
    /// Counts `number` more of a kind, which is named in the plural, such as `constraints`.
    pub fn add(&mut self, kind: &str, number: usize) {
        if number > 0 {
            let total = self.0.entry(kind.into()).or_default();
            *total = total.saturating_add(number);
        }
    }

    /// Counts all of `other` too.
    pub fn extend(&mut self, other: &Self) {
        for (kind, &number) in &other.0 {
            self.add(kind, number);
        }
    }

    /// Reads what [`Display`](fmt::Display) has written.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut left_out = Self::default();
        for item in text.split(", ") {
            let (kind, number) = item.strip_suffix(')')?.rsplit_once(" (")?;
            left_out.add(kind, number.parse().ok()?);
        }
        Some(left_out)
    }

    /// Whether the input is whole.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The field `left_out`.
    pub fn json(&self) -> Value {
        self.0.iter().map(|(kind, &number)| (kind.replace(' ', "_"), number)).collect()
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = self.0.iter().map(|(kind, number)| format!("{kind} ({number})"));
        write!(f, "{}", kinds.format(", "))
    }
}
