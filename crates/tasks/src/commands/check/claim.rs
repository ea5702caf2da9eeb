//! The claim that all rules are valid, as a formula that any SAT solver can judge.
//!
//! It is the input together with "some clause of the rules is false", so it is unsatisfiable just if
//! the claim is true.

use std::io::{self, Write};

use hornpac_sat::Cnf;
use itertools::Itertools;

use crate::input::Saved;
use crate::runtime::{Output, Result, count, invalid, partial, require};

/// Writes the claim about the `saved` rules as DIMACS.
pub(super) fn write(saved: &Saved, output: &Output) -> Result<()> {
    let (input, vocabulary) = (&saved.input, saved.input.vocabulary());
    let needs_formula = || invalid!("{}: --claim needs a feature model or a formula", input.name);
    let statements = input.domain.statements().filter(|_| input.logic.is_plain());
    let cnf = &statements.ok_or_else(needs_formula)?.cnf;
    let variables = cnf.variables().max(vocabulary.without_negations().whole().len());
    let clauses = match &saved.cnf {
        Some(file) => file.clauses.clone(),
        None => saved.rules.iter().flat_map(|rule| vocabulary.clauses(rule)).collect(),
    };
    require!(
        clauses.iter().flatten().all(|literal| literal.unsigned_abs() as usize <= variables),
        "{} has variables that the input lacks, and --claim cannot speak of those",
        saved.name
    );
    output.write(|out| {
        writeln!(out, "c unsatisfiable exactly if all rules are valid")?;
        if !input.left_out.is_empty() {
            writeln!(out, "c {}", partial(&input.left_out))?;
        }
        write_formula(cnf, variables, &clauses, out)
    })
}

fn write_formula(
    input: &Cnf,
    variables: usize,
    clauses: &[Vec<i32>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (stated, selectors) = (input.clauses().len(), variables + 1..=variables + clauses.len());
    writeln!(
        out,
        "c after the input's {}, the variable {variables} + j makes the j-th clause of the rules false",
        count(stated, "clause")
    )?;
    let total = stated + clauses.iter().map(Vec::len).sum::<usize>() + 1;
    writeln!(out, "p cnf {} {total}", selectors.end())?;
    for clause in input.clauses() {
        writeln!(out, "{}", clause.iter().chain([&0]).format(" "))?;
    }
    for (selector, clause) in selectors.clone().zip(clauses) {
        clause.iter().try_for_each(|literal| writeln!(out, "-{selector} {} 0", -literal))?;
    }
    writeln!(out, "{}", selectors.chain([0]).format(" "))
}
