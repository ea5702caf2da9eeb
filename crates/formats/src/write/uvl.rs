//! Rules as constraints, to paste under the `constraints` of a UVL model.

use std::io::{self, Write};

use hornpac_core::Rule;
use itertools::Itertools;

use super::Document;
use crate::error::is_unprintable;
use crate::model::show_name;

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
    fn can_write(&self, name: &str) -> bool {
        let rests = self.prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        let own = rests.min_by_key(|rest| rest.len()).unwrap_or(name);
        !own.is_empty() && !own.contains(|c| c == '"' || c == '.' || is_unprintable(c))
    }
}

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let (style, indent) = (&document.uvl, &document.uvl.indent);
    document.write_notes(&format!("{indent}//"), None, out)?;
    let vocabulary = &document.vocabulary;
    let name =
        |variable| vocabulary.name_of_number(vocabulary.literal(variable).unsigned_abs() as usize);
    let literal = |variable, is_positive: bool| {
        let sign = if (vocabulary.literal(variable) > 0) == is_positive { "" } else { "!" };
        format!("{sign}{}", show_name(name(variable)))
    };
    let all = |side: &[usize]| side.iter().map(|&variable| literal(variable, true)).join(" & ");
    let constraint = |rule: &Rule| match (rule.premise(), rule.conclusion()) {
        _ if rule.variables().any(|v| !style.can_write(name(v))) => None,
        (_, Some([])) => None,
        ([], None) => (0..vocabulary.len())
            .find(|&variable| style.can_write(name(variable)))
            .map(|any| format!("{} & {}", literal(any, true), literal(any, false))),
        (&[only], None) => Some(literal(only, false)),
        (premise, None) => Some(format!("!({})", all(premise))),
        ([], Some(conclusion)) => Some(all(conclusion)),
        (premise, Some(conclusion)) => Some(format!("{} => {}", all(premise), all(conclusion))),
    };
    document.rules.iter().try_for_each(|rule| match constraint(rule) {
        Some(text) => writeln!(out, "{indent}{text}"),
        None => writeln!(out, "{indent}// UVL has no way to write {}", vocabulary.show(rule)),
    })
}
