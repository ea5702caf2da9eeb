//! Clauses in the making, and gates that define hidden variables (Tseitin, 1968).

use hornpac_sat::Cnf;

use crate::Statement;

pub(super) struct Circuit {
    cnf: Cnf,
    /// The first clause of the open statement.
    start: usize,
    /// Its assertions, which wait until it has all its definitions.
    assertions: Vec<Vec<i32>>,
    most_variables: usize,
    literals_left: usize,
    is_too_large: bool,
}

impl Circuit {
    pub(super) fn new(features: usize, most_variables: usize, most_literals: usize) -> Self {
        Self {
            cnf: Cnf::new(features),
            start: 0,
            assertions: Vec::new(),
            most_variables,
            literals_left: most_literals,
            is_too_large: features > most_variables,
        }
    }

    /// Once this is so, nothing more is stored, and loops may end early.
    pub(super) fn is_too_large(&self) -> bool {
        self.is_too_large
    }

    pub(super) fn assert(&mut self, clause: Vec<i32>) {
        if self.has_room(&clause) {
            self.assertions.push(clause);
        }
    }

    /// `None` if a limit has been passed.
    pub(super) fn end_statement(&mut self) -> Option<Statement> {
        let definitions = self.start..self.cnf.clauses().len();
        for clause in self.assertions.drain(..) {
            self.cnf.push(&clause);
        }
        self.start = self.cnf.clauses().len();
        (!self.is_too_large)
            .then_some(Statement { assertions: definitions.end..self.start, definitions })
    }

    pub(super) fn finish(self) -> Cnf {
        self.cnf
    }

    /// A literal that is true just if one of `inputs` is.
    pub(super) fn or(&mut self, inputs: &[i32]) -> i32 {
        if let [only] = inputs {
            return *only;
        }
        let output = self.hidden_variable();
        for &input in inputs {
            self.define(&[-input, output]);
        }
        self.define(&[&[-output], inputs].concat());
        output
    }

    /// A literal that is true just if all `inputs` are.
    pub(super) fn and(&mut self, inputs: &[i32]) -> i32 {
        if let [only] = inputs {
            return *only;
        }
        // As the negation of an `or` it would be true in small models, and be no Horn clause's head.
        let output = self.hidden_variable();
        for &input in inputs {
            self.define(&[-output, input]);
        }
        self.define(&inputs.iter().map(|input| -input).chain([output]).collect::<Vec<_>>());
        output
    }

    /// A literal that is true just if `a` and `b` agree.
    pub(super) fn equal(&mut self, a: i32, b: i32) -> i32 {
        let output = self.hidden_variable();
        for clause in [[-output, -a, b], [-output, a, -b], [-a, -b, output], [a, b, output]] {
            self.define(&clause);
        }
        output
    }

    fn hidden_variable(&mut self) -> i32 {
        self.is_too_large |= self.cnf.variables() >= self.most_variables;
        if !self.is_too_large {
            self.cnf.declare(self.cnf.variables() + 1);
        }
        self.cnf.variables() as i32
    }

    fn define(&mut self, clause: &[i32]) {
        if self.has_room(clause) {
            self.cnf.push(clause);
        }
    }

    fn has_room(&mut self, clause: &[i32]) -> bool {
        match self.literals_left.checked_sub(clause.len() + 1) {
            Some(left) => self.literals_left = left,
            None => self.is_too_large = true,
        }
        !self.is_too_large
    }
}
