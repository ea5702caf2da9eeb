//! Threads that each own a copy of the oracle.
//!
//! A solver need not be `Send`, so a helper builds its oracle inside its thread and keeps it there
//! until the team's pool ends. The calling thread works too.

use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPool;

use crate::draws::Generator;
use crate::oracle::{Counting, Factory};
use crate::threads::{pool, usable_threads};
use crate::{Cancel, Counts, Distribution, Oracle, Result};

thread_local! {
    static HELPER_ORACLE: RefCell<Option<Box<dyn Oracle>>> = const { RefCell::new(None) };
}

pub(crate) struct Team<'a> {
    original: &'a mut dyn Oracle,
    /// Does the calling thread's share of the team's work, if the original must not see that.
    stand_in: Option<Box<dyn Oracle>>,
    helpers: Option<(ThreadPool, Factory)>,
    generators: Vec<(Distribution, Generator)>,
    pub(crate) cancel: Cancel,
    pub(crate) counts: Counts,
}

impl<'a> Team<'a> {
    /// A team of `threads`, or of one for each core if that is 0.
    pub(crate) fn new(oracle: &'a mut dyn Oracle, threads: usize, cancel: &Cancel) -> Result<Self> {
        let threads = usable_threads(threads);
        let helpers = match oracle.factory() {
            Some(factory) if threads > 1 => Some((pool(threads - 1)?, factory)),
            _ => None,
        };
        oracle.set_cancel(cancel);
        let (cancel, counts) = (cancel.clone(), Counts::default());
        Ok(Self {
            original: oracle,
            stand_in: None,
            helpers,
            generators: Vec::new(),
            cancel,
            counts,
        })
    }

    /// Keeps the original oracle for [`lead`](Self::lead) alone, so that the models which it
    /// returns do not depend on how the team's work was shared out.
    pub(crate) fn reserve_original(&mut self) {
        self.stand_in = self.original.factory().map(|factory| build(&factory, &self.cancel));
    }

    pub(crate) fn variables(&self) -> usize {
        self.original.variables()
    }

    /// What to draw from. It is prepared once for a run.
    pub(crate) fn generator(&mut self, distribution: &Distribution) -> Result<Generator> {
        if let Some((_, generator)) = self.generators.iter().find(|(own, _)| own == distribution) {
            return Ok(generator.clone());
        }
        let generator = Generator::new(distribution, self.original)?;
        self.generators.push((distribution.clone(), generator.clone()));
        Ok(generator)
    }

    pub(crate) fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, |(pool, _)| pool.current_num_threads())
    }

    pub(crate) fn has_helpers(&self) -> bool {
        self.helpers.is_some()
    }

    /// The oracle for the learner's own queries.
    pub(crate) fn lead(&mut self) -> Counting<'_> {
        Counting { oracle: self.original, counts: &mut self.counts, cancel: &self.cancel }
    }

    /// Runs `job` on the calling thread. Nothing is counted.
    pub(crate) fn alone<T>(&mut self, job: impl FnOnce(&mut dyn Oracle) -> T) -> T {
        match &mut self.stand_in {
            Some(stand_in) => job(stand_in.as_mut()),
            None => job(self.original),
        }
    }

    /// Runs `job` once on every thread. Nothing is counted.
    pub(crate) fn together<T: Send>(
        &mut self,
        job: impl Fn(&mut dyn Oracle) -> T + Sync,
    ) -> Vec<T> {
        let Some((pool, factory)) = self.helpers.take() else { return vec![self.alone(job)] };
        let (results, cancel) = (Mutex::new(Vec::new()), self.cancel.clone());
        let work = |oracle: &mut dyn Oracle| {
            let result = job(oracle);
            results.lock().expect("pushing does not panic").push(result);
        };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                HELPER_ORACLE.with_borrow_mut(|oracle| {
                    work(oracle.get_or_insert_with(|| build(&factory, &cancel)).as_mut());
                });
            });
            self.alone(work);
        });
        self.helpers = Some((pool, factory));
        results.into_inner().expect("pushing does not panic")
    }

    /// Runs `job` on each of `0..count` with working memory from `memory`, counts its queries, and
    /// returns what it found in that order.
    pub(crate) fn filter_map<M, T: Send>(
        &mut self,
        count: usize,
        memory: impl Fn() -> M + Sync,
        job: impl Fn(&mut M, &mut Counting<'_>, usize) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<T>> {
        let (next, cancel) = (AtomicUsize::new(0), self.cancel.clone());
        let step = count.div_ceil(256).max(1);
        let shares = self.together(|oracle| -> Result<_> {
            let (mut memory, mut counts, mut found) = (memory(), Counts::default(), Vec::new());
            let mut oracle = Counting { oracle, counts: &mut counts, cancel: &cancel };
            while let start = next.fetch_add(step, Relaxed)
                && start < count
            {
                cancel.check()?;
                for index in start..count.min(start + step) {
                    let result = job(&mut memory, &mut oracle, index);
                    let item = result.inspect_err(|_| next.store(count, Relaxed))?;
                    found.extend(item.map(|item| (index, item)));
                }
            }
            Ok((counts, found))
        });
        let mut all = Vec::new();
        for share in shares {
            let (counts, found) = share?;
            self.counts += counts;
            all.extend(found);
        }
        all.sort_unstable_by_key(|&(index, _)| index);
        Ok(all.into_iter().map(|(_, item)| item).collect())
    }
}

impl Drop for Team<'_> {
    /// The oracle outlives the run, and must not go on obeying its signal.
    fn drop(&mut self) {
        self.original.set_cancel(&Cancel::new());
    }
}

fn build(factory: &Factory, cancel: &Cancel) -> Box<dyn Oracle> {
    let mut oracle = factory();
    oracle.set_cancel(cancel);
    oracle
}
