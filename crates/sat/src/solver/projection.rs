//! The three numberings of variables, and the one map between them.
//!
//! An input has DIMACS [`Number`]s, rules and sets have [`Position`]s, and a solver has [`Var`]s.
//! With the vocabulary 7, 2, the number 2 is position 1. The number 5 has no position: it is
//! *hidden*, and gets a variable when it is first met.

use std::iter::successors;

use hornpac_core::{Rule, VarSet};

use super::{Lit, Solver, Var};

/// A variable as an input calls it. As in DIMACS, numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub usize);

/// A place in the vocabulary, as rules and sets have it. Positions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub usize);

/// Gives each position a literal of a solver, and each number a variable.
#[derive(Clone, Debug, Default)]
pub struct Projection {
    /// By position.
    literals: Vec<Lit>,
    /// By literal: its last position.
    positions: Vec<Option<u32>>,
    /// By position: the one before it that has the same literal.
    twins: Vec<Option<u32>>,
    /// By number.
    variables: Vec<Option<Var>>,
}

impl Projection {
    /// A position for each of these variables, in order, which the input knows by these numbers.
    pub fn new(vocabulary: impl IntoIterator<Item = (Number, Var)>) -> Self {
        let mut projection = Self::default();
        for (Number(number), variable) in vocabulary {
            *slot(&mut projection.variables, number) = Some(variable);
            projection.push(variable.positive());
        }
        projection
    }

    /// New variables of `solver` for the first `positions` positions, numbered from 1.
    pub fn fresh(solver: &mut Solver, positions: usize) -> Self {
        Self::new((1..=positions).map(|number| (Number(number), solver.new_variable())))
    }

    /// Adds a position for `lit`, which may have others.
    pub fn push(&mut self, lit: Lit) -> Position {
        let position = self.literals.len();
        self.twins.push(slot(&mut self.positions, lit.index()).replace(position as u32));
        self.literals.push(lit);
        Position(position)
    }

    /// The literal of each position.
    pub fn literals(&self) -> &[Lit] {
        &self.literals
    }

    /// The literal that is true when a set has `position`. Panics if it is out of range.
    #[inline]
    pub fn literal(&self, position: Position) -> Lit {
        self.literals[position.0]
    }

    /// The last position that stands for `lit`.
    #[inline]
    pub fn position(&self, lit: Lit) -> Option<Position> {
        self.positions.get(lit.index())?.map(|position| Position(position as usize))
    }

    /// The literals of a set's members, or of one side of a rule.
    #[inline]
    pub fn literals_of(
        &self,
        members: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = Lit> {
        members.into_iter().map(|member| self.literal(Position(member)))
    }

    /// The members of a set that stand for any of `literals`.
    #[inline]
    pub fn members_of(
        &self,
        literals: impl IntoIterator<Item = Lit>,
    ) -> impl Iterator<Item = usize> {
        let last = literals.into_iter().map(|lit| self.position(lit).map(|position| position.0));
        last.flat_map(|last| successors(last, |&at| self.twins[at].map(|twin| twin as usize)))
    }

    /// [`literals_of`](Self::literals_of) with each literal once, for members that come with all the
    /// others of the same literal.
    #[inline]
    pub(crate) fn distinct_literals_of(
        &self,
        members: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Lit> {
        self.literals_of(members.filter(|&member| self.twins[member].is_none()))
    }

    /// [`members_of`](Self::members_of) as a set.
    pub fn set_of(&self, literals: impl IntoIterator<Item = Lit>) -> VarSet {
        VarSet::of(self.literals.len(), self.members_of(literals))
    }

    /// The literals that make the Horn clause `premise` → `head` false, where `None` is false.
    #[inline]
    pub fn violation(&self, premise: &[usize], head: Option<usize>) -> impl Iterator<Item = Lit> {
        self.literals_of(premise.iter().copied()).chain(self.literals_of(head).map(|lit| !lit))
    }

    /// Adds `rule` to `solver`. With a `switch`, it holds only when that is true.
    pub fn add_rule(&self, solver: &mut Solver, rule: &Rule, switch: Option<Lit>) {
        for head in rule.heads() {
            solver.add_clause(self.violation(rule.premise(), head).chain(switch).map(|lit| !lit));
        }
    }

    /// A DIMACS clause in the terms of `solver`, which gives each new number a variable.
    pub fn import(&mut self, solver: &mut Solver, clause: &[i32]) -> Vec<Lit> {
        let import = |&literal: &i32| {
            let variable = slot(&mut self.variables, literal.unsigned_abs() as usize);
            let lit = variable.get_or_insert_with(|| solver.new_variable()).positive();
            if literal > 0 { lit } else { !lit }
        };
        clause.iter().map(import).collect()
    }

    /// The rule that `clause` stands for, if it is a Horn clause over the vocabulary.
    pub(crate) fn rule(&self, clause: &[Lit]) -> Option<Rule> {
        let mut heads = clause.iter().filter(|&&lit| self.position(!lit).is_none());
        let head = match (heads.next(), heads.next()) {
            (None, _) => None,
            (Some(&lit), None) => Some(self.position(lit)?.0),
            _ => return None,
        };
        Some(Rule::clause(self.members_of(clause.iter().map(|&lit| !lit)), head))
    }

    /// Whether the positions are the solver's first variables, as the exact method needs.
    pub(crate) fn is_prefix(&self) -> bool {
        self.literals.iter().copied().eq((0..self.literals.len()).map(Lit::positive))
    }
}

fn slot<T: Clone>(table: &mut Vec<Option<T>>, index: usize) -> &mut Option<T> {
    if table.len() <= index {
        table.resize(index + 1, None);
    }
    &mut table[index]
}
