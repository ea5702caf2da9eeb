//! A CNF formula as an [`Oracle`](hornpac_core::Oracle).
//!
//! Most queries differ from a known model in a few variables, so they are first given to a
//! clause-learning search near that model. What it cannot settle soon goes to varisat.

mod backbone;
mod classes;
mod cnf;
mod compact;
mod dense;
mod eliminate;
mod exact;
mod formula;
mod literal;
mod models;
mod oracle;
mod patches;
mod plain;
mod search;
mod session;
pub mod solver;
mod witnesses;
mod work;

pub use cnf::Cnf;
pub use exact::CnfEquivalence;
pub use oracle::CnfOracle;
pub use work::Work;
