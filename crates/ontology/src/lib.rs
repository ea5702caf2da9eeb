//! The description logic EL⊥, with class expressions as the variables of rules.
//!
//! An [`Ontology`] is read from OWL into a [`Signature`]. Its [`Reasoner`] is an oracle for
//! implications between chosen [`Concept`]s, and its [`Interpretation`] is a table of them.
//! [`prune`] turns the rules that a learner finds into axioms that a person can read.

mod concept;
mod interpretation;
mod ontology;
mod prune;
mod reasoner;
mod signature;
mod syntax;

pub use concept::{Axiom, Concept, Name};
pub use interpretation::Interpretation;
pub use ontology::Ontology;
pub use prune::prune;
pub use reasoner::Reasoner;
pub use signature::{Kind, Signature};
