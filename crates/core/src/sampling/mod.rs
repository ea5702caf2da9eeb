//! Testing a hypothesis on random sets.

mod equivalence;
mod probe;
mod scan;
mod stopping;

pub use equivalence::{Acceptance, Sampler};
pub(crate) use probe::{Gap, Probe, Validity, Verdict};
