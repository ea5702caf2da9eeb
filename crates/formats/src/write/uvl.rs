//! Rules as constraints, to paste under the `constraints` of a UVL model.

use std::io::{self, Write};

use hornpac_core::Rule;
use itertools::Itertools;

use super::Document;
use crate::error::is_unprintable;
use crate::model::show_name;

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    document.write_notes("\t//", out)?;
    let vocabulary = &document.vocabulary;
    let name =
        |variable| vocabulary.name_of_number(vocabulary.literal(variable).unsigned_abs() as usize);
    let literal = |variable, is_positive: bool| {
        let sign = if (vocabulary.literal(variable) > 0) == is_positive { "" } else { "!" };
        format!("{sign}{}", show_name(name(variable)))
    };
    let all = |side: &[usize]| side.iter().map(|&variable| literal(variable, true)).join(" & ");
    let constraint = |rule: &Rule| match (rule.premise(), rule.conclusion()) {
        _ if rule.variables().any(|v| name(v).contains(|c| c == '"' || is_unprintable(c))) => None,
        (_, Some([])) => None,
        ([], None) => (!vocabulary.is_empty())
            .then(|| format!("{} & {}", literal(0, true), literal(0, false))),
        (&[only], None) => Some(literal(only, false)),
        (premise, None) => Some(format!("!({})", all(premise))),
        ([], Some(conclusion)) => Some(all(conclusion)),
        (premise, Some(conclusion)) => Some(format!("{} => {}", all(premise), all(conclusion))),
    };
    document.rules.iter().try_for_each(|rule| match constraint(rule) {
        Some(text) => writeln!(out, "\t{text}"),
        None => writeln!(out, "\t// UVL has no way to write {}", vocabulary.show(rule)),
    })
}
