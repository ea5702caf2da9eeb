//! Stopping a run from outside.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// A signal that long computations poll. Clones share it; the default never fires by itself.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    request: Arc<Request>,
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Request {
    made: OnceLock<Instant>,
    inherited: Option<Inherited>,
}

/// Another signal's request, which takes effect `delay` after it is made, or after `since`.
#[derive(Debug)]
struct Inherited {
    request: Arc<Request>,
    since: Instant,
    delay: Duration,
}

impl Request {
    #[inline]
    fn takes_effect(&self) -> Option<Instant> {
        let inherited = self.inherited.as_ref().and_then(|Inherited { request, since, delay }| {
            request.takes_effect()?.max(*since).checked_add(*delay)
        });
        self.made.get().copied().into_iter().chain(inherited).min()
    }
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
        Self { request: Arc::clone(&self.request), deadline }
    }

    /// A signal that fires `delay` after this one, or `delay` from now if this one has fired. It
    /// gives a stopped run a moment to save its work. A request to it does not reach this one.
    #[must_use]
    pub fn delayed(&self, delay: Duration) -> Self {
        let since = Instant::now();
        let inherited = Some(Inherited { request: Arc::clone(&self.request), since, delay });
        Self {
            request: Arc::new(Request { made: OnceLock::new(), inherited }),
            deadline: self.deadline.and_then(|deadline| deadline.max(since).checked_add(delay)),
        }
    }

    /// Fires this signal and all its clones.
    pub fn request(&self) {
        self.request.made.get_or_init(Instant::now);
    }

    /// Whether [`request`](Self::request) was called, as opposed to a time limit having passed.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.request.takes_effect().is_some_and(|moment| Instant::now() >= moment)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delayed_signal_follows_its_origin_and_not_the_reverse() {
        let origin = Cancel::new();
        let [prompt, late] = [Duration::ZERO, Duration::from_secs(3600)].map(|d| origin.delayed(d));
        origin.delayed(Duration::ZERO).request();
        assert!(origin.check().is_ok() && prompt.check().is_ok());
        origin.request();
        assert!(prompt.is_requested() && late.check().is_ok());

        let expired = Cancel::new().with_time_limit(Duration::ZERO);
        assert!(expired.delayed(Duration::ZERO).check().is_err());
        assert!(expired.delayed(Duration::from_secs(3600)).check().is_ok());
    }
}
