//! Rules as constraints, to paste under the `constraints` of a UVL model.

use std::io::{self, Write};

use hornpac_core::Rule;
use itertools::Itertools;

use super::Document;
use crate::model::show_name;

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
