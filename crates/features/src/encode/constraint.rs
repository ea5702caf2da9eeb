//! Constraints as clauses: multiplied out where that stays small, and else as a circuit.

use itertools::{Itertools, iproduct};

use super::circuit::Circuit;
use super::{BLOWUP, literal};
use crate::Expression::{self, And, AtMostOne, Equivalent, Feature, Implies, Not, Or};

impl Circuit {
    pub(super) fn assert_expression(&mut self, expression: &Expression) {
        match expression {
            And(parts) => parts.iter().for_each(|part| self.assert_expression(part)),
            AtMostOne(parts) if parts.len() > 1 => {
                let absent = parts.iter().map(|part| -self.gate(part)).collect();
                self.assert_at_least(parts.len() - 1, absent, None);
            }
            _ if Sizes::of(expression).is_small() => {
                for clause in clauses(expression, true) {
                    self.assert(clause.into_iter().unique().collect());
                }
            }
            _ => {
                let output = self.gate(expression);
                self.assert(vec![output]);
            }
        }
    }

    /// A literal that is true just if `expression` is.
    fn gate(&mut self, expression: &Expression) -> i32 {
        let mut inputs =
            |parts: &[Expression]| parts.iter().map(|part| self.gate(part)).collect_vec();
        match expression {
            Feature(feature) => literal(*feature),
            Not(inner) => -self.gate(inner),
            And(parts) => {
                let inputs = inputs(parts);
                self.and(&inputs)
            }
            Or(parts) => {
                let inputs = inputs(parts);
                self.or(&inputs)
            }
            Implies(sides) => {
                let sides = inputs(&sides[..]);
                self.or(&[-sides[0], sides[1]])
            }
            Equivalent(sides) => {
                let sides = inputs(&sides[..]);
                self.equal(sides[0], sides[1])
            }
            AtMostOne(parts) if parts.len() < 2 => self.and(&[]),
            AtMostOne(parts) => {
                let inputs = inputs(parts);
                -self.at_least(2, &inputs)
            }
        }
    }
}

type Clauses = Vec<Vec<i32>>;

/// The clauses that say that `expression` has this value.
fn clauses(expression: &Expression, value: bool) -> Clauses {
    match (expression, value) {
        (Feature(feature), _) => {
            vec![vec![if value { literal(*feature) } else { -literal(*feature) }]]
        }
        (Not(inner), _) => clauses(inner, !value),
        (And(parts), true) | (Or(parts), false) => {
            parts.iter().flat_map(|part| clauses(part, value)).collect()
        }
        (And(parts), false) | (Or(parts), true) => {
            parts.iter().map(|part| clauses(part, value)).fold(vec![Vec::new()], either)
        }
        (Implies(sides), true) => either(clauses(&sides[0], false), clauses(&sides[1], true)),
        (Implies(sides), false) => [clauses(&sides[0], true), clauses(&sides[1], false)].concat(),
        (Equivalent(sides), _) => [false, true]
            .map(|first| either(clauses(&sides[0], first), clauses(&sides[1], first != value)))
            .concat(),
        (AtMostOne(_), _) => unreachable!("its size counts as infinite"),
    }
}

/// The clauses that say that all of `first` or all of `second` hold.
fn either(mut first: Clauses, second: Clauses) -> Clauses {
    if let [only] = &second[..] {
        first.iter_mut().for_each(|clause| clause.extend(only));
        return first;
    }
    iproduct!(&first, &second).map(|(a, b)| [&a[..], b].concat()).collect()
}

/// How many clauses and literals [`clauses`] gives.
#[derive(Clone, Copy)]
struct Size {
    clauses: f64,
    literals: f64,
}

impl Size {
    const TRUE: Self = Self { clauses: 0.0, literals: 0.0 };
    const FALSE: Self = Self { clauses: 1.0, literals: 0.0 };

    fn and(self, other: Self) -> Self {
        Self { clauses: self.clauses + other.clauses, literals: self.literals + other.literals }
    }

    fn or(self, other: Self) -> Self {
        let literals = self.literals * other.clauses + other.literals * self.clauses;
        Self { clauses: self.clauses * other.clauses, literals }
    }
}

/// The sizes for both values of an expression, and its own length.
#[derive(Clone, Copy)]
struct Sizes {
    holds: Size,
    fails: Size,
    mentions: f64,
}

impl Sizes {
    fn of(expression: &Expression) -> Self {
        let atom = |size| Self { holds: size, fails: size, mentions: 1.0 };
        let falsum = Self { holds: Size::FALSE, fails: Size::TRUE, mentions: 0.0 };
        match expression {
            Feature(_) => atom(Size { clauses: 1.0, literals: 1.0 }),
            AtMostOne(_) => atom(Size { clauses: f64::INFINITY, literals: f64::INFINITY }),
            Not(inner) => Self::of(inner).negated(),
            And(parts) => {
                parts.iter().map(|part| Self::of(part).negated()).fold(falsum, Self::or).negated()
            }
            Or(parts) => parts.iter().map(Self::of).fold(falsum, Self::or),
            Implies(sides) => Self::of(&sides[0]).negated().or(Self::of(&sides[1])),
            Equivalent(sides) => {
                let [a, b] = sides.each_ref().map(Self::of);
                Self {
                    holds: a.fails.or(b.holds).and(a.holds.or(b.fails)),
                    fails: a.fails.or(b.fails).and(a.holds.or(b.holds)),
                    mentions: a.mentions + b.mentions,
                }
            }
        }
    }

    fn negated(self) -> Self {
        Self { holds: self.fails, fails: self.holds, ..self }
    }

    fn or(self, other: Self) -> Self {
        let (holds, fails) = (self.holds.or(other.holds), self.fails.and(other.fails));
        Self { holds, fails, mentions: self.mentions + other.mentions }
    }

    /// A size that has overflowed is not a number, and so is not small.
    fn is_small(self) -> bool {
        self.holds.literals <= BLOWUP * self.mentions
    }
}
