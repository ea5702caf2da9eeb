//! What a hypothesis is known to get right, once it has all short clauses.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::theory::Chainer;
use crate::{Rule, Theory};

/// Clones share their memory.
#[derive(Clone)]
pub(super) struct ShortClauses {
    /// The hypothesis has the right closure for all sets smaller than this.
    pub(super) known_below: usize,
    /// For each variable: the size of its closure if that can no longer change, or 0.
    strengths: Arc<[AtomicU32]>,
}

impl ShortClauses {
    pub(super) fn new(variables: usize, known_below: usize) -> Self {
        Self { known_below, strengths: (0..variables).map(|_| AtomicU32::new(0)).collect() }
    }

    pub(super) fn variables(&self) -> usize {
        self.strengths.len()
    }

    /// The size of a variable's closure. One that implies another is at least as strong.
    pub(super) fn strength(
        &self,
        variable: usize,
        hypothesis: &Theory,
        chainer: &mut Chainer,
    ) -> u32 {
        if let known @ 1.. = self.strengths[variable].load(Relaxed) {
            return known;
        }
        chainer.close_list(hypothesis, [variable]);
        let strength = chainer.trail().len() as u32;
        if self.known_below >= 2 {
            self.strengths[variable].store(strength, Relaxed);
        }
        strength
    }

    /// `rule` without the heads that follow from its premise and its stronger heads. In a theory of
    /// literals each head is a clause of its own, and a choice can switch off thousands of variables.
    pub(super) fn without_spare_heads(
        &self,
        rule: Rule,
        hypothesis: &Theory,
        chainer: &mut Chainer,
    ) -> Rule {
        let Some(heads) = rule.conclusion().filter(|_| hypothesis.has_negations()) else {
            return rule;
        };
        let mut heads = heads.to_vec();
        heads.sort_by_cached_key(|&head| Reverse(self.strength(head, hypothesis, chainer)));
        let mut consistent = chainer.close_list(hypothesis, rule.premise().iter().copied());
        heads.retain(|&head| {
            let is_new = consistent && !chainer.closure().contains(head);
            consistent = consistent && chainer.add(hypothesis, head);
            is_new
        });
        Rule::new(rule.premise().iter().copied(), heads)
    }
}
