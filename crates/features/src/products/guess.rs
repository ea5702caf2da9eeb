//! Functions that give a part's private variables their values.
//!
//! In its turn, each variable takes a default value, unless a clause that it completes needs the
//! other. For a gate, that is the gate. And if the defaults are a model's, no clause needs another
//! value on that model's product, so the guess works there.

use hornpac_sat::solver::{Lit, Solver};
use itertools::Itertools;

use super::parts::Part;
use super::{number, signed};

pub(super) struct Guesser {
    /// By number: a shared variable, or a private one's value in the latest guess.
    values: Vec<Option<Lit>>,
}

impl Guesser {
    pub(super) fn new(shared: Vec<Option<Lit>>) -> Self {
        Self { values: shared }
    }

    /// Adds a guess to `solver`, and returns a literal that is true only if it breaks a clause. A
    /// variable that has an entry in `fixed` takes that value.
    pub(super) fn add(
        &mut self,
        part: &Part<'_>,
        defaults: &[bool],
        fixed: &[Option<Lit>],
        solver: &mut Solver,
    ) -> Lit {
        let mut broken = Vec::new();
        for ((&variable, clauses), &default) in
            part.variables.iter().zip(&part.clauses).zip(defaults)
        {
            let usual = if default { variable as i32 } else { -(variable as i32) };
            let fixed = fixed.get(variable).copied().flatten();
            let (demands, others): (Vec<&[i32]>, Vec<&[i32]>) =
                clauses.iter().partition(|clause| fixed.is_none() && !clause.contains(&usual));
            let value = fixed.unwrap_or_else(|| {
                let idle = demands.iter().map(|clause| or(&self.literals(clause, -usual), solver));
                let needs_other = idle.map(|lit| !lit).collect_vec();
                signed(or(&needs_other, solver), !default)
            });
            self.values[variable] = Some(value);
            broken.extend(others.iter().map(|clause| !or(&self.literals(clause, 0), solver)));
        }
        or(&broken, solver)
    }

    /// The values of a clause's literals, without `except`.
    fn literals(&self, clause: &[i32], except: i32) -> Vec<Lit> {
        let value = |&literal: &i32| {
            signed(self.values[number(literal)].expect("it came earlier"), literal > 0)
        };
        clause.iter().filter(|&&literal| literal != except).map(value).collect()
    }
}

/// A literal that is true just if one of `inputs` is.
fn or(inputs: &[Lit], solver: &mut Solver) -> Lit {
    if let [only] = inputs {
        return *only;
    }
    let output = solver.new_variable().positive();
    for &input in inputs {
        solver.add_clause([!input, output]);
    }
    solver.add_clause(inputs.iter().copied().chain([!output]));
    output
}
