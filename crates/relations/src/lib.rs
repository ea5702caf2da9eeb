//! First-order rules as implications between atoms (Zickwolff 1991).
//!
//! The [`Atoms`] over a few variables are the variables of a [`Rule`](hornpac_core::Rule), and the
//! [`rows`] of a [`Graph`] are a table for any learner. [`irredundant`] then removes what follows by
//! substitution. [`ClosedRules`] searches a few fixed shapes for rules that nearly hold.

mod atoms;
mod closed;
mod graph;
mod prune;
mod rows;
mod structure;

pub use atoms::{Atom, Atoms, Predicate};
pub use closed::{ClosedRule, ClosedRules};
pub use graph::Graph;
pub use prune::irredundant;
pub use rows::rows;
pub use structure::Structure;
