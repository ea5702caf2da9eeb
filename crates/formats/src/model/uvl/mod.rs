//! The Universal Variability Language, at its Boolean level.

mod attributes;
mod constraint;
mod document;
mod imports;
mod tokens;

use document::Document;
use hornpac_features::GroupKind;
use itertools::Itertools;

use super::Builder;
use crate::error::excerpt;
use crate::{Error, Result, Source};

/// Words that other tools take for no name.
const KEYWORDS: [&str; 27] = [
    "alternative",
    "Arithmetic",
    "as",
    "avg",
    "Boolean",
    "cardinality",
    "ceil",
    "constraint",
    "constraints",
    "false",
    "features",
    "floor",
    "imports",
    "include",
    "Integer",
    "len",
    "mandatory",
    "namespace",
    "optional",
    "or",
    "Real",
    "String",
    "sum",
    "true",
    "Type",
    "max",
    "min",
];

pub(super) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    Document::parse(source, 0, &mut imports::Importer::new(source), builder)?
        .add_to(builder, "", None)?;
    Ok(())
}

/// A name as a constraint has it. The parts of an imported feature's name are quoted one by one.
pub(crate) fn show_name(name: &str) -> String {
    let is_plain = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !KEYWORDS.contains(&part)
    };
    let quote = |part: &str| if is_plain(part) { part.into() } else { format!("\"{part}\"") };
    let mut parts = name.split('.');
    let is_path = parts.next().is_some_and(is_plain) && parts.all(|part| !part.is_empty());
    if is_path { name.split('.').map(quote).join(".") } else { quote(name) }
}

/// The group of `[2]`, `[2..3]` or `[2..*]`.
pub(super) fn cardinality(text: &str, line: usize) -> Result<GroupKind> {
    let bounds = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).and_then(|inner| {
        let (least, most) = inner.split_once("..").unwrap_or((inner, inner));
        let most = if most.trim() == "*" { Ok(usize::MAX) } else { most.trim().parse() };
        least.trim().parse().ok().zip(most.ok())
    });
    match bounds {
        Some((least, most)) if least <= most => Ok(GroupKind::Between(least, most)),
        Some(_) => {
            Err(Error::at(line, format!("the lower bound of {} is above its upper", excerpt(text))))
        }
        None => {
            Err(Error::at(line, format!("expected the bounds of a group, found {}", excerpt(text))))
        }
    }
}
