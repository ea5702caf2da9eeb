//! Running one job on several threads.

use std::thread;

/// Runs `job` once for each of `workers`, the first on the calling thread. The jobs must share out the
/// work among themselves: a worker for which the system has no thread is left out.
pub(crate) fn together<S: Send, T: Send>(
    workers: impl IntoIterator<Item = S>,
    job: impl Fn(S) -> T + Sync,
) -> Vec<T> {
    let (mut workers, job) = (workers.into_iter(), &job);
    let first = workers.next();
    thread::scope(|scope| {
        let spawn = |worker| {
            thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, move || job(worker)).ok()
        };
        let helpers: Vec<_> = workers.map_while(spawn).collect();
        let own = first.map(job);
        let results = helpers.into_iter().map(|helper| helper.join());
        let results = results.map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        own.into_iter().chain(results).collect()
    })
}
