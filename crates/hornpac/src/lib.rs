#![doc = include_str!("library.md")]
//!
//! ```
#![doc = include_str!("../examples/divisors.rs")]
//! ```

// It is here so that the Python package can share it, and is no part of the library.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use hornpac_core::{
    Algorithm, Answer, Bound, Cancel, Distribution, Draw, EquivalenceOracle, Error, Failure, Form,
    Guarantee, Learner, Oracle, Outcome, Promise, Result, Rule, Sampler, Status, Theory, VarSet,
};
pub use hornpac_sat::{Cnf, CnfOracle};
pub use hornpac_table::{Table, TableOracle};
#[doc(inline)]
pub use hornpac_tasks as tasks;

/// Oracles of your own.
pub mod oracle {
    pub use hornpac_core::membership::MembershipOracle;
    pub use hornpac_core::oracle::from_fn;
}

/// People and programs as oracles. [`tasks::explore`] puts these parts together.
pub mod expert {
    pub use hornpac_expert::{
        Example, Expert, Exploration, Interview, Journal, Knowledge, Reply, Voting, from_fn,
    };
}

/// Names, texts and formats.
pub mod formats {
    pub use hornpac_formats::{Document, Format, InputFormat, Scale, Source, Unknown, Vocabulary};
}
