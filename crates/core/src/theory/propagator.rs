//! One thread's unit propagation over shared [`Clauses`]. A pointer that has moved waits in a queue
//! here, and nothing is allocated once the buffers have grown.

use super::RuleId;
use super::clauses::{Clauses, Literal, Pointer, Step};
use crate::VarSet;

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Waiting {
    pointer: Pointer,
    literal: Literal,
    next: u32,
}

pub(super) struct Propagator {
    values: VarSet,
    /// The literals that have become true, in order, without the facts.
    pub(super) trail: Vec<Literal>,
    done: usize,
    queues: Vec<u32>,
    waiting: Vec<Waiting>,
}

impl Propagator {
    pub(super) fn new() -> Self {
        Self {
            values: VarSet::empty(0),
            trail: Vec::new(),
            done: 0,
            queues: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Starts again from the facts.
    pub(super) fn start(&mut self, clauses: &Clauses) {
        self.undo(0, 0);
        self.queues.resize(clauses.pointers.len(), END);
        self.values.clone_from(&clauses.fixed);
    }

    pub(super) fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Goes back to when the trail and the queues had these lengths.
    pub(super) fn undo(&mut self, trail: usize, waiting: usize) {
        for waiting in self.waiting.drain(waiting..).rev() {
            self.queues[waiting.literal as usize] = waiting.next;
        }
        for literal in self.trail.drain(trail..) {
            self.values.remove(literal as usize);
        }
        self.done = trail;
    }

    /// Makes a literal true, unless it is false.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal) -> bool {
        if self.values.insert(literal as usize) {
            self.trail.push(literal);
        }
        !self.values.contains(literal as usize ^ 1)
    }

    /// Whether propagation ends without a conflict.
    pub(super) fn propagate(&mut self, clauses: &Clauses, usable: impl Fn(RuleId) -> bool) -> bool {
        while let Some(&literal) = self.trail.get(self.done) {
            self.done += 1;
            let lost = literal as usize ^ 1;
            if !clauses.pointers[lost]
                .iter()
                .all(|&pointer| self.advance(clauses, pointer, &usable))
            {
                return false;
            }
            let mut place = self.queues[lost];
            while place != END {
                let Waiting { pointer, next, .. } = self.waiting[place as usize];
                if !self.advance(clauses, pointer, &usable) {
                    return false;
                }
                place = next;
            }
        }
        true
    }

    #[inline]
    fn advance(
        &mut self,
        clauses: &Clauses,
        pointer: Pointer,
        usable: impl Fn(RuleId) -> bool,
    ) -> bool {
        if self.values.contains(pointer.blocker as usize) {
            return true;
        }
        match clauses.step(pointer, &self.values, usable) {
            Step::Done => true,
            Step::Conflict => false,
            Step::Implies(literal) => self.assign(literal),
            Step::Waits(literal, pointer) => {
                let next = std::mem::replace(
                    &mut self.queues[literal as usize],
                    self.waiting.len() as u32,
                );
                self.waiting.push(Waiting { pointer, literal, next });
                true
            }
        }
    }
}
