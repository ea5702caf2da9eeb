//! Stopping a run from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// A signal that long computations poll. Clones share it; the default never fires by itself.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// A signal that has not fired.
    pub fn new() -> Self {
        Self::default()
    }

    /// A clone that also fires once `limit` has passed.
    #[must_use]
    pub fn with_time_limit(&self, limit: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        Self { requested: Arc::clone(&self.requested), deadline }
    }

    /// Fires this signal and all its clones.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Whether [`request`](Self::request) was called, as opposed to a time limit having passed.
    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed)
    }

    /// Fails with [`Error::Cancelled`] once the signal has fired.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}
