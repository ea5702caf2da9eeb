//! Whether one formula has a product that another lacks, over the variables that they share.
//!
//! The other's *private* variables make this a question with two quantifiers: is there a product for
//! which no values of them work? It is settled by refinement, as in Janota and Marques-Silva (2011),
//! "Abstraction-based algorithm for 2QBF". Clauses that share private variables form a part. A part
//! has *guesses*, which compute those variables from the shared ones, and the solver looks for a
//! product on which all its guesses fail. If there is none, the part excludes no product. If the
//! other formula has that product all the same, its model gives a guess that works there.

mod guess;
mod parts;

use guess::Guesser;
use hornpac_core::{Cancel, Result};
use hornpac_sat::Cnf;
use hornpac_sat::solver::{Lit, Solver};
use itertools::Itertools;
use parts::Part;

/// One of two formulas.
#[derive(Clone, Copy, Debug)]
pub struct Version<'a> {
    cnf: &'a Cnf,
    shared: &'a [usize],
    namesakes: &'a [usize],
}

impl<'a> Version<'a> {
    /// A formula and the numbers of its `shared` variables, in the same order as the other's.
    /// `namesakes` pairs further variables in that way. They are only a hint, which can save time.
    pub fn new(cnf: &'a Cnf, shared: &'a [usize], namesakes: &'a [usize]) -> Self {
        Self { cnf, shared, namesakes }
    }
}

/// A formula in a solver.
struct Loaded {
    solver: Solver,
    /// By number.
    variables: Vec<Lit>,
}

impl Loaded {
    fn new(cnf: &Cnf, cancel: &Cancel) -> Self {
        let mut solver = Solver::new();
        solver.set_cancel(cancel);
        let variables =
            (0..=cnf.variables()).map(|_| solver.new_variable().positive()).collect_vec();
        for clause in cnf.clauses() {
            solver.add_clause(
                clause.iter().map(|&literal| signed(variables[number(literal)], literal > 0)),
            );
        }
        Self { solver, variables }
    }

    fn values(&self, numbers: &[usize]) -> Vec<bool> {
        numbers.iter().map(|&number| self.solver.holds(self.variables[number])).collect()
    }

    /// Whether some model gives `numbers` these values.
    fn allows(&mut self, numbers: &[usize], values: &[bool]) -> Result<bool> {
        let literal = |(&number, &value): (&usize, &bool)| signed(self.variables[number], value);
        self.solver.solve(&numbers.iter().zip(values).map(literal).collect_vec())
    }
}

fn number(literal: i32) -> usize {
    literal.unsigned_abs() as usize
}

fn signed(lit: Lit, is_positive: bool) -> Lit {
    if is_positive { lit } else { !lit }
}

/// The values of the shared variables in a product that `first` has and `second` lacks.
pub fn extra_product(
    first: Version<'_>,
    second: Version<'_>,
    cancel: &Cancel,
) -> Result<Option<Vec<bool>>> {
    let (mut own, mut other) = (Loaded::new(first.cnf, cancel), Loaded::new(second.cnf, cancel));
    if !own.solver.solve(&[])? {
        return Ok(None);
    }
    let product = own.values(first.shared);
    if !other.allows(second.shared, &product)? {
        return Ok(Some(product));
    }

    let counterparts = |numbers: &[usize], own_numbers: &[usize]| {
        let mut found = vec![None; second.cnf.variables() + 1];
        for (&number, &counterpart) in numbers.iter().zip(own_numbers) {
            found[number] = Some(own.variables[counterpart]);
        }
        found
    };
    let shared = counterparts(second.shared, first.shared);
    let namesakes = counterparts(second.namesakes, first.namesakes);
    let (plain, parts) = parts::split(second.cnf, |number| shared[number].is_none(), cancel)?;
    for clause in plain {
        let violation = clause
            .iter()
            .filter_map(|&literal| Some(signed(shared[number(literal)]?, literal < 0)));
        if own.solver.solve(&violation.collect_vec())? {
            return Ok(Some(own.values(first.shared)));
        }
    }

    // For each open part, literals that are true only if its guesses fail. The solver starts anew
    // after new clauses, so all parts get their next guess together.
    let mut guesser = Guesser::new(shared);
    let mut open: Vec<(&Part<'_>, Vec<Lit>, Vec<bool>)> = Vec::new();
    for part in &parts {
        let defaults = other.values(&part.variables);
        let has_namesakes = part.variables.iter().any(|&number| namesakes[number].is_some());
        let failure =
            has_namesakes.then(|| guesser.add(part, &defaults, &namesakes, &mut own.solver));
        open.push((part, failure.into_iter().collect(), defaults));
    }
    while !open.is_empty() {
        for (part, failures, defaults) in &mut open {
            cancel.check()?;
            failures.push(guesser.add(part, defaults, &[], &mut own.solver));
        }
        for (part, failures, _) in std::mem::take(&mut open) {
            if own.solver.solve(&failures)? {
                let product = own.values(first.shared);
                if !other.allows(second.shared, &product)? {
                    return Ok(Some(product));
                }
                open.push((part, failures, other.values(&part.variables)));
            }
        }
    }
    Ok(None)
}
