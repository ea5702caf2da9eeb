//! Looking at the cancel signal in loops whose steps are short.

use hornpac_core::{Cancel, Result};

const STEPS: usize = 64;

/// Checks `cancel` once in a few steps, counted from 0. A short loop ends even after the signal, so
/// an answer that has just been given is not lost, and a small stopped run keeps its remarks.
pub(crate) fn poll(cancel: &Cancel, step: usize) -> Result<()> {
    if step % STEPS == STEPS - 1 { cancel.check() } else { Ok(()) }
}
