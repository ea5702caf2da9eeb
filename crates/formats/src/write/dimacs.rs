//! Results as clauses.

use std::io::{self, Write};

use itertools::Itertools;

use super::Document;
use crate::printable;

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    document.write_notes("c", out)?;
    let (vocabulary, variables) = (&document.vocabulary, document.vocabulary.without_negations());
    let (all, numbers) = (variables.whole(), variables.numbers());
    let named = (0..all.len()).filter(|&variable| all.is_named(variable)).collect_vec();
    // A few plain name comments would be taken for prose.
    let keyword =
        if named.starts_with(&[0, 1]) || 2 * named.len() >= all.len() { "c" } else { "c varname" };
    for variable in named {
        writeln!(out, "{keyword} {} {}", variable + 1, printable(all.name(variable)))?;
    }

    let clauses: usize = document.rules.iter().map(|rule| rule.heads().count()).sum();
    let input = || document.input_clauses.iter().flat_map(|cnf| cnf.clauses());
    writeln!(out, "p cnf {} {}", all.len(), input().count() + clauses)?;
    if numbers.len() < all.len() {
        writeln!(out, "c p show {}", numbers.iter().chain([&0]).format(" "))?;
    }
    for clause in input() {
        writeln!(out, "{}", clause.iter().chain([&0]).format(" "))?;
    }
    for rule in &document.rules {
        let premise: String = rule
            .premise()
            .iter()
            .map(|&variable| format!("{} ", -vocabulary.literal(variable)))
            .collect();
        for head in rule.heads() {
            match head {
                Some(variable) => writeln!(out, "{premise}{} 0", vocabulary.literal(variable))?,
                None => writeln!(out, "{premise}0")?,
            }
        }
    }
    Ok(())
}
