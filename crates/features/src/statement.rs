//! A formula as the things that its author has said.

use std::ops::Range;

use hornpac_sat::Cnf;

/// The clauses that stand for one thing that was said, by their indexes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// Clauses that give its own hidden variables one value for each product, and forbid nothing.
    pub definitions: Range<usize>,
    /// The clauses right after those, which say it.
    pub assertions: Range<usize>,
}

impl Statement {
    pub(crate) fn clauses(&self) -> Range<usize> {
        self.definitions.start..self.assertions.end
    }
}

/// A formula in which each clause belongs to one statement.
#[derive(Clone, Copy, Debug)]
pub struct Grouped<'a> {
    pub(crate) cnf: &'a Cnf,
    /// Without these, each clause is a statement.
    pub(crate) statements: Option<&'a [Statement]>,
    /// The variables after this one are hidden.
    pub(crate) visible: usize,
}

impl<'a> Grouped<'a> {
    /// Each clause is a statement of its own.
    pub fn by_clause(cnf: &'a Cnf) -> Self {
        Self { cnf, statements: None, visible: cnf.variables() }
    }

    /// The formula.
    pub fn cnf(&self) -> &'a Cnf {
        self.cnf
    }

    /// The number of statements.
    pub fn count(&self) -> usize {
        self.statements.map_or(self.cnf.clauses().len(), <[_]>::len)
    }

    /// The index of the statement that a clause belongs to.
    pub fn owner(&self, clause: usize) -> usize {
        self.statements.map_or(clause, |all| {
            all.partition_point(|statement| statement.assertions.end <= clause)
        })
    }

    /// What a statement says, as claims.
    pub fn claims(&self, statement: usize) -> Vec<Claim> {
        let claim = |index| {
            let (heads, body): (Vec<i32>, Vec<i32>) =
                self.cnf.clause(index).iter().partition(|&&literal| literal > 0);
            Claim::new(body.into_iter().map(|literal| -literal).collect(), heads)
        };
        self.statement(statement).assertions.map(claim).collect()
    }

    pub(crate) fn statement(&self, index: usize) -> Statement {
        let single = Statement { definitions: index..index, assertions: index..index + 1 };
        self.statements.map_or(single, |all| all[index].clone())
    }

    /// Whether the definitions of `statement` have a hidden variable of `claims`.
    pub(crate) fn defines(&self, statement: usize, claims: &[Claim]) -> bool {
        let is_claimed = |literal: &i32| {
            let mut claimed =
                claims.iter().flat_map(|claim| claim.premise.iter().chain(&claim.one_of));
            !self.is_visible(*literal) && claimed.any(|other| other.abs() == literal.abs())
        };
        self.statement(statement)
            .definitions
            .flat_map(|index| self.cnf.clause(index))
            .any(is_claimed)
    }

    pub(crate) fn is_visible(&self, literal: i32) -> bool {
        literal.unsigned_abs() as usize <= self.visible
    }
}

/// "Every product with all literals of `premise` has one of `one_of`".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// What is supposed.
    pub premise: Vec<i32>,
    /// What follows. An empty list is false.
    pub one_of: Vec<i32>,
}

impl Claim {
    /// The claim that `premise` implies one of `one_of`.
    pub fn new(premise: Vec<i32>, one_of: Vec<i32>) -> Self {
        Self { premise, one_of }
    }

    /// The literals of a product that refutes it.
    pub(crate) fn violation(&self) -> Vec<i32> {
        self.premise.iter().copied().chain(self.one_of.iter().map(|head| -head)).collect()
    }
}
