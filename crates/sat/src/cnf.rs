//! Formulas as users write them.

use hornpac_core::Rule;

/// A formula in conjunctive normal form. As in DIMACS, variables count from 1, and a negative
/// literal is a negated variable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    variables: usize,
    literals: Vec<i32>,
    ends: Vec<usize>,
}

impl Cnf {
    /// The formula without clauses over `1..=variables`.
    pub fn new(variables: usize) -> Self {
        Self { variables, ..Self::default() }
    }

    /// The formula of `clauses`, over at least `1..=variables`. Panics on the literal 0.
    pub fn of(variables: usize, clauses: impl IntoIterator<Item = impl AsRef<[i32]>>) -> Self {
        let mut cnf = Self::new(variables);
        for clause in clauses {
            cnf.push(clause.as_ref());
        }
        cnf
    }

    /// Adds a clause, and any variables that it needs. Panics on the literal 0.
    pub fn push(&mut self, clause: &[i32]) {
        for literal in clause {
            assert_ne!(*literal, 0, "0 is no literal");
            self.declare(literal.unsigned_abs() as usize);
        }
        self.literals.extend_from_slice(clause);
        self.ends.push(self.literals.len());
    }

    /// Adds a Horn clause for each head of `rule`, whose variable `i` is the formula's `i + 1`.
    pub fn push_rule(&mut self, rule: &Rule) {
        for head in rule.heads() {
            let premise = rule.premise().iter().map(|&variable| -(variable as i32) - 1);
            self.push(&premise.chain(head.map(|head| head as i32 + 1)).collect::<Vec<_>>());
        }
    }

    /// Makes sure that the formula has the variables `1..=variables`.
    pub fn declare(&mut self, variables: usize) {
        self.variables = self.variables.max(variables);
    }

    /// The highest variable.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The clauses, as they were added.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[i32]> {
        (0..self.ends.len()).map(|index| self.clause(index))
    }

    /// The clause that was added after `index` others. Panics if there is none.
    pub fn clause(&self, index: usize) -> &[i32] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.literals[start..self.ends[index]]
    }
}
