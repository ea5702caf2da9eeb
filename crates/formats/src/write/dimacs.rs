//! Results as clauses.

use std::io::{self, Write};

use itertools::Itertools;

use super::Document;
use crate::{Vocabulary, printable};

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    document.write_comments("c", None, out)?;
    let variables = document.vocabulary.without_negations();
    let (all, numbers) = (variables.whole(), variables.numbers());
    // A hidden variable goes by more than its number if that is a feature's name.
    let needs_name = |&v: &usize| all.is_named(v) || all.name(v) != (v + 1).to_string();
    let named = (0..all.len()).filter(needs_name).collect_vec();
    // A few plain name comments would be taken for prose.
    let keyword =
        if named.starts_with(&[0, 1]) || 2 * named.len() >= all.len() { "c" } else { "c varname" };
    for variable in named {
        writeln!(out, "{keyword} {} {}", variable + 1, printable(all.name(variable)))?;
    }

    write_clauses(document, all.len(), (numbers.len() < all.len()).then_some(numbers), out)
}

pub(super) fn write_plain(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let all = document.vocabulary.without_negations().whole();
    let word = |name| Some(printable(name).replace(char::is_whitespace, "_"));
    for (number, name) in (1..).zip(Vocabulary::new(all.names().map(word)).names()) {
        writeln!(out, "c {number} {name}")?;
    }
    write_clauses(document, all.len(), None, out)
}

fn write_clauses(
    document: &Document,
    variables: usize,
    shown: Option<&[usize]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let vocabulary = &document.vocabulary;
    let clauses: usize = document.rules.iter().map(|rule| rule.heads().count()).sum();
    let input = || document.input_clauses.iter().flat_map(|cnf| cnf.clauses());
    writeln!(out, "p cnf {variables} {}", input().count() + clauses)?;
    if let Some(numbers) = shown {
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
