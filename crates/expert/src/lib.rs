//! People and programs as oracles. Their answers are costly, may be incomplete, and may be wrong.
//!
//! An [`Interview`] puts questions to an [`Expert`], checks the replies and keeps them as
//! [`Knowledge`]. It asks nothing that this settles. It can explore the domain, and it is an
//! [`Oracle`](hornpac_core::Oracle) for any learner. An [`Exploration`] is the same walk without an
//! expert, for a caller that fetches the answers itself.
//!
//! ```
//! use hornpac_core::{Rule, Status, VarSet};
//! use hornpac_expert::{Example, Interview, Knowledge, Reply, from_fn};
//! use hornpac_formats::Vocabulary;
//!
//! let vocabulary = Vocabulary::new(["bird", "sparrow"].map(|name| Some(name.into())));
//! let animals = [&[][..], &[0], &[0, 1]].map(|has| Example::new(VarSet::of(2, has.to_vec())));
//! let mut expert = from_fn(|question| {
//!     let counterexample = animals.iter().find(|animal| animal.refutes(question));
//!     Ok(counterexample.cloned().map_or(Reply::Yes, Reply::No))
//! });
//! let outcome = Interview::new(&mut expert, Knowledge::new(vocabulary)).explore()?;
//! assert_eq!(outcome.status, Status::Exact);
//! assert!(outcome.theory.rules().eq([&Rule::new([1], [0])]));
//! # Ok::<(), hornpac_core::Failure>(())
//! ```

mod background;
mod clause_solver;
mod example;
mod exceptions;
mod expert;
mod exploration;
mod frontier;
mod incomplete;
mod interview;
mod journal;
mod knowledge;
mod merge;
mod objection;
mod poll;
mod program;
mod reply;
mod substitution;
mod symmetry;
mod trie;
mod voting;

pub use background::Background;
pub use example::Example;
pub use exceptions::exception;
pub use expert::{Expert, from_fn};
pub use exploration::Exploration;
pub use interview::Interview;
pub use journal::{Journal, Meaning};
pub use knowledge::Knowledge;
pub use merge::{Merged, merge};
pub use objection::Objection;
pub use program::Program;
pub use reply::Reply;
pub use substitution::Substitution;
pub use symmetry::Symmetries;
pub use voting::Voting;
