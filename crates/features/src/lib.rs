//! Feature models as clauses, and the questions about a formula that no oracle answers: which of
//! its [`Statement`]s prove a claim, which are redundant, and whether two formulas have the same
//! products.
//!
//! A literal is a number with a sign, as in DIMACS. Feature `i` is the variable `i + 1`.

mod argument;
mod encode;
mod expression;
mod model;
mod products;
mod rotation;
mod statement;
mod switches;

pub use argument::{Inference, Step, argue};
pub use encode::{Encoding, Relation, TooLarge};
pub use expression::Expression;
pub use model::{Constraint, Feature, FeatureModel, Group, GroupKind, Place};
pub use products::{Version, extra_product};
pub use statement::{Claim, Grouped, Statement};
pub use switches::Switches;
