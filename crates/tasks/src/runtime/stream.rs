//! Streams, whose reader can keep a writer waiting for ever.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::runtime::lock;

/// Since when a stream of the run has been waited for. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waiting(Arc<Mutex<Option<Instant>>>);

impl Waiting {
    pub(crate) fn so_far(&self) -> Duration {
        self.since().map(|since| since.elapsed()).unwrap_or_default()
    }

    pub(super) fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        *self.since() = Some(Instant::now());
        let result = call();
        *self.since() = None;
        result
    }

    fn since(&self) -> MutexGuard<'_, Option<Instant>> {
        lock(&self.0)
    }
}

pub(super) struct Watched<W>(pub(super) W, pub(super) Waiting);

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.during(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.during(|| self.0.flush())
    }
}
