//! Testing a hypothesis on random sets.

mod draws;
mod equivalence;
mod probe;
mod promise;

pub(crate) use draws::{Draws, Purpose};
pub use equivalence::{Acceptance, Sampler};
pub(crate) use probe::{Probe, Validity, Verdict};
pub use promise::{Bound, Distribution, Guarantee, Promise};
