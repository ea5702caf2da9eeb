//! Going through one distribution's samples, from one wrong set to the next.
//!
//! Threads take blocks of samples in order, and the wrong set with the lowest number wins, so their
//! number and timing do not show in the result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::probe::{Probe, Validity, Verdict};
use crate::draws::Draws;
use crate::team::Team;
use crate::{Cancel, Counterexample, Counts, Guarantee, Oracle, Result, Theory};

/// Most searches end sooner than this, which is about what it takes to wake the other threads.
const HEAD_START: Duration = Duration::from_micros(100);

pub(super) struct Scan<'a> {
    hypothesis: &'a Theory,
    validity: Validity,
    guarantee: Guarantee,
    draws: Draws,
    /// The samples so far, and how many of them were wrong, and consistent.
    pub(super) drawn: u64,
    pub(super) wrong: u64,
    pub(super) consistent: u64,
}

/// The samples that no thread has taken yet.
struct Queue {
    next: AtomicU64,
    /// Samples from here on do not matter. It drops to each wrong set that is found.
    end: AtomicU64,
    cancel: Cancel,
}

#[derive(Default)]
struct Found {
    counterexample: Option<(u64, Counterexample)>,
    blocks: Vec<Block>,
}

/// A block that starts before the first wrong set is whole or ends with it, so these add up to what
/// one thread would have counted.
struct Block {
    start: u64,
    consistent: u64,
    drawing_queries: u64,
}

impl<'a> Scan<'a> {
    pub(super) fn new(
        hypothesis: &'a Theory,
        validity: Validity,
        guarantee: Guarantee,
        draws: Draws,
    ) -> Self {
        Self { hypothesis, validity, guarantee, draws, drawn: 0, wrong: 0, consistent: 0 }
    }

    /// Draws until a set is wrong, or until there are `samples` in all.
    pub(super) fn next_wrong(
        &mut self,
        team: &mut Team<'_>,
        samples: u64,
    ) -> Result<Option<Counterexample>> {
        let cancel = team.cancel.clone();
        let queue = Queue { next: self.drawn.into(), end: samples.into(), cancel };
        let until = team.has_helpers().then(|| Instant::now() + HEAD_START);
        let mut found = team.alone(|oracle| self.work(oracle, &queue, until))?;
        if queue.next.load(Relaxed) < queue.end.load(Relaxed) {
            for share in team.together(|oracle| self.work(oracle, &queue, None)) {
                let share = share?;
                found.blocks.extend(share.blocks);
                let both = found.counterexample.into_iter().chain(share.counterexample);
                found.counterexample = both.min_by_key(|&(number, _)| number);
            }
        }

        let drawn = found.counterexample.as_ref().map_or(samples, |(number, _)| number + 1);
        team.counts += Counts::of_samples(drawn - self.drawn, self.guarantee);
        for block in found.blocks.iter().filter(|block| block.start < drawn) {
            team.counts.drawing_queries += block.drawing_queries;
            self.consistent += block.consistent;
        }
        self.drawn = drawn;
        self.wrong += u64::from(found.counterexample.is_some());
        Ok(found.counterexample.map(|(_, counterexample)| counterexample))
    }

    fn work(
        &self,
        oracle: &mut dyn Oracle,
        queue: &Queue,
        until: Option<Instant>,
    ) -> Result<Found> {
        let mut probe = Probe::new(self.hypothesis, self.validity, self.guarantee, &queue.cancel);
        let (mut draws, mut found) = (self.draws.clone(), Found::default());
        let mut is_done = false;
        while !is_done && until.is_none_or(|until| Instant::now() < until) {
            queue.cancel.check()?;
            // Blocks grow, so that little is drawn in vain and threads rarely meet at the counter.
            let size = ((queue.next.load(Relaxed) - self.drawn) / 16).clamp(1, 2048);
            let (start, mut consistent) = (queue.next.fetch_add(size, Relaxed), 0);
            for number in start..start + size {
                is_done = number >= queue.end.load(Relaxed);
                if is_done {
                    break;
                }
                let verdict = probe.judge(oracle, &mut draws, number);
                let verdict = verdict.inspect_err(|_| queue.end.store(0, Relaxed))?;
                consistent += u64::from(probe.is_consistent());
                if let Verdict::Differs(counterexample) = verdict {
                    queue.end.fetch_min(number, Relaxed);
                    found.counterexample = Some((number, counterexample));
                    is_done = true;
                    break;
                }
            }
            let drawing_queries = draws.take_queries();
            if consistent + drawing_queries > 0 {
                found.blocks.push(Block { start, consistent, drawing_queries });
            }
        }
        Ok(found)
    }
}
