//! What a task can ask of an input. A new kind of input is one reader and one [`Domain`].

mod entailments;
mod formula;
mod full_table;
mod graph;
mod objects;
mod offers;
mod program;
mod statements;
mod table;
mod testimony;

pub(crate) use entailments::Entailments;
pub(crate) use formula::Formula;
pub use formula::Solver;
pub(crate) use graph::Tuples;
pub use objects::Objects;
pub(crate) use objects::{Object, Partial, Verdict};
pub(crate) use offers::{BUDGET_TABULATED, BUDGET_VARIABLES};
pub use offers::{BasisRequest, Domain, Effort};
pub(crate) use program::start as start_program;
pub use statements::Statements;
pub(crate) use statements::propagation;
pub(crate) use table::Rows;
pub use testimony::Testimony;
