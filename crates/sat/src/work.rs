//! Counting what solvers do.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The work that an oracle and its copies have really done. It varies with the number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Calls of the search near a known model.
    pub local_searches: u64,
    /// Calls of the SAT solver.
    pub sat_calls: u64,
}

/// One solver's counters, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Meter {
    pub(crate) local_searches: AtomicU64,
    pub(crate) sat_calls: AtomicU64,
}

/// Only the solver's own thread writes a counter.
pub(crate) fn tick(counter: &AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}
