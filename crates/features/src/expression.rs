//! The Boolean expressions of constraints.

use itertools::Itertools;

/// A condition on features. Work on it recurses, so readers limit its depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expression {
    /// The product has the feature with this index.
    Feature(usize),
    /// This does not hold.
    Not(Box<Expression>),
    /// All of these hold.
    And(Vec<Expression>),
    /// One of these holds.
    Or(Vec<Expression>),
    /// If the first holds, so does the second.
    Implies(Box<[Expression; 2]>),
    /// Both hold, or neither.
    Equivalent(Box<[Expression; 2]>),
    /// No two of these hold.
    AtMostOne(Vec<Expression>),
}

impl Expression {
    /// Whether it holds for a product that `has` some features.
    pub fn holds(&self, has: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Feature(feature) => has(*feature),
            Self::Not(inner) => !inner.holds(has),
            Self::And(parts) => parts.iter().all(|part| part.holds(has)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(has)),
            Self::Implies(sides) => !sides[0].holds(has) || sides[1].holds(has),
            Self::Equivalent(sides) => sides[0].holds(has) == sides[1].holds(has),
            Self::AtMostOne(parts) => parts.iter().filter(|part| part.holds(has)).count() < 2,
        }
    }

    /// The expression with UVL's operators, and with what `name` calls each feature.
    pub fn show(&self, name: &impl Fn(usize) -> String) -> String {
        let operand = |part: &Self| {
            let is_associative = matches!(
                (self, part),
                (Self::And(_), Self::And(_))
                    | (Self::Or(_), Self::Or(_))
                    | (Self::Not(_), Self::Not(_))
            );
            let shown = part.show(name);
            if is_associative || part.looseness() < self.looseness() {
                shown
            } else {
                format!("({shown})")
            }
        };
        match self {
            Self::Feature(feature) => name(*feature),
            Self::Not(inner) => format!("!{}", operand(inner)),
            Self::And(parts) => parts.iter().map(operand).join(" & "),
            Self::Or(parts) => parts.iter().map(operand).join(" | "),
            Self::Implies(sides) => sides.iter().map(operand).join(" => "),
            Self::Equivalent(sides) => sides.iter().map(operand).join(" <=> "),
            Self::AtMostOne(parts) => {
                format!("atmost1({})", parts.iter().map(|part| part.show(name)).join(", "))
            }
        }
    }

    /// How weakly its operator binds.
    fn looseness(&self) -> u8 {
        match self {
            Self::Feature(_) | Self::AtMostOne(_) => 0,
            Self::Not(_) => 1,
            Self::And(_) => 2,
            Self::Or(_) => 3,
            Self::Implies(_) => 4,
            Self::Equivalent(_) => 5,
        }
    }
}
