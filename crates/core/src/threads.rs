//! The one place where threads are started to share out work.

use std::num::NonZero;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Result};

/// As much as a main thread has, since searches call themselves.
const STACK: usize = 8 << 20;
/// Idle threads look for work among all the others, so a great many keep the cores busy with that.
const THREADS_PER_CORE: usize = 8;

/// How many threads a run starts when it is asked for `threads`; 0 asks for one for each core.
/// More than eight for each core would only be in each other's way.
pub fn usable_threads(threads: usize) -> usize {
    if threads == 1 {
        return 1;
    }
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    if threads == 0 { cores } else { threads.min(THREADS_PER_CORE * cores) }
}

/// A pool of just so many threads.
pub fn pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build();
    pool.map_err(|cause| Error::Invalid(format!("cannot start {threads} threads: {cause}")))
}

/// Runs `job` once for each of `workers`, the first on the calling thread. The jobs must share out the
/// work among themselves: if the system has no threads to give, the first does it all.
pub fn together<W: Send, T: Send>(
    workers: impl ExactSizeIterator<Item = W>,
    job: impl Fn(W) -> T + Sync,
) -> Vec<T> {
    let mut results: Vec<Option<T>> = (0..workers.len()).map(|_| None).collect();
    let helpers = (workers.len() > 1).then(|| pool(workers.len() - 1));
    let mut shares = workers.zip(&mut results);
    let (own, job) = (shares.next(), &job);
    let work = move |(worker, result): (W, &mut Option<T>)| *result = Some(job(worker));
    match helpers {
        Some(Ok(helpers)) => helpers.in_place_scope(|scope| {
            shares.for_each(|share| scope.spawn(move |_| work(share)));
            own.map(work)
        }),
        _ => own.map(work),
    };
    results.into_iter().flatten().collect()
}

/// Runs `own` on the calling thread, and `help` on so many others, as far as the system gives any.
/// The jobs must share out the work among themselves.
pub fn with_helpers(
    helpers: usize,
    help: impl Fn() -> Result<()> + Sync,
    own: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let Some(Ok(pool)) = (helpers > 0).then(|| pool(helpers)) else { return own() };
    let failure = OnceLock::new();
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| drop(help().map_err(|error| failure.set(error))));
        own()
    })?;
    failure.into_inner().map_or(Ok(()), Err)
}
