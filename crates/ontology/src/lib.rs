//! The description logic EL⊥, with class expressions as the variables of rules.
//!
//! Each [`OwlFile`] becomes an [`Ontology`] over a shared [`Signature`]. Its [`Reasoner`] is an oracle
//! for implications between chosen [`Concept`]s, and its [`Interpretation`] is a table of them.
//! [`prune`] turns the rules that a learner finds into axioms that a person can read, and a [`Review`]
//! tells which of those are safe to adopt.

mod attributes;
mod concept;
mod guard;
mod interpretation;
mod near_misses;
mod ontology;
mod prune;
mod reasoner;
mod review;
mod signature;
mod syntax;

pub use attributes::Attributes;
pub use concept::{Axiom, Concept, Name};
pub use guard::{Guard, Harm};
pub use interpretation::Interpretation;
pub use near_misses::near_misses;
pub use ontology::{Ontology, Reach};
pub use prune::{merge, prune};
pub use reasoner::Reasoner;
pub use review::Review;
pub use signature::{Kind, Signature};
pub use syntax::{Naming, OwlFile};
