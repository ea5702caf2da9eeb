//! A solver's variables and literals. Its tables are indexed by variables that count from 0.

use std::ops::Not;

use hornpac_core::Rule;

/// A variable of a solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The literal that is true when this variable is.
    #[inline]
    pub fn positive(self) -> Lit {
        Lit::positive(self.0 as usize)
    }
}

/// A variable of a solver, or its negation, which `!` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

pub(crate) type Clause = Vec<Lit>;

impl Lit {
    #[inline]
    pub(crate) fn new(variable: usize, positive: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!positive))
    }

    #[inline]
    pub(crate) fn positive(variable: usize) -> Self {
        Self::new(variable, true)
    }

    #[inline]
    pub(crate) fn negative(variable: usize) -> Self {
        Self::new(variable, false)
    }

    #[inline]
    pub(crate) fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub(crate) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// A place in tables that have an entry for each literal.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Sorts a clause and drops repeated literals. `None` if it is a tautology.
pub(crate) fn normalize(literals: impl IntoIterator<Item = Lit>) -> Option<Clause> {
    let mut clause: Clause = literals.into_iter().collect();
    clause.sort_unstable();
    clause.dedup();
    clause.windows(2).all(|pair| pair[0] != !pair[1]).then_some(clause)
}

/// The rule that a clause stands for, if it has at most one positive literal.
pub(crate) fn horn_rule(clause: &[Lit]) -> Option<Rule> {
    let side =
        |sign| clause.iter().filter(move |lit| lit.is_positive() == sign).map(|lit| lit.variable());
    side(true).nth(1).is_none().then(|| Rule::clause(side(false), side(true).next()))
}
