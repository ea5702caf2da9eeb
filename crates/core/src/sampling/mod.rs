//! Testing a hypothesis on random sets.

mod draws;
mod equivalence;
mod frequent;
mod probe;
mod promise;

pub(crate) use draws::{Draws, Purpose, Urn};
pub use equivalence::{Acceptance, Sampler};
pub(crate) use frequent::rows_of;
pub(crate) use probe::{Probe, Validity, Verdict};
pub use promise::{Bound, Distribution, Guarantee, Promise};
