//! Testing a hypothesis on random sets.

mod equivalence;
mod probe;

pub use equivalence::{Acceptance, Sampler};
pub(crate) use probe::{Probe, Validity, Verdict};
