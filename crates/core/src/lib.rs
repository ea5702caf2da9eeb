//! Sets, rules, oracles and learners. This crate does no I/O and holds no solver.
//!
//! Variables are numbered from 0. A closure is an `Option<VarSet>`, and `None` stands for *false*:
//! the value of a set that no model contains.

mod cancel;
mod distribution;
mod draws;
mod error;
mod learn;
mod lectic;
pub mod measure;
pub mod membership;
pub mod oracle;
mod promise;
mod rule;
mod sampling;
mod set;
mod team;
mod theory;
pub mod threads;

pub use cancel::Cancel;
pub use distribution::{Distribution, Draw};
pub use error::{Error, Result};
pub use learn::{Algorithm, Event, Failure, History, Learner, Observed, Outcome, Phase, Status};
pub use oracle::{Answer, Counterexample, Counts, EquivalenceOracle, Oracle};
pub use promise::{Bound, Guarantee, Promise};
pub use rule::Rule;
pub use sampling::{Acceptance, Sampler};
pub use set::VarSet;
pub use theory::{Form, PairCounts, Theory};
