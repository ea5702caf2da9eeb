//! Turning a counterexample into one rule that is as general as is cheap to find.
//!
//! Every step asks only what the domain determines, so any copy of the oracle gives the same rule.

use std::cmp::Reverse;

use super::inconsistent;
use super::short::ShortClauses;
use crate::oracle::derived::first_outside;
use crate::sampling::Gap;
use crate::theory::Chainer;
use crate::{Oracle, Result, Rule, Theory, VarSet};

/// Rules that are found from one chain know nothing of each other, so further ones mostly repeat them.
const MOST_FROM_CHAIN: usize = 16;

/// A valid rule that the hypothesis lacks. Its premise is minimal for each of its heads.
pub(super) struct MissingRule(pub(super) Rule);

/// One thread's working memory for finding rules.
pub(super) struct Generalizer {
    chainer: Chainer,
    truth: VarSet,
    short: ShortClauses,
}

impl Generalizer {
    pub(super) fn new(short: &ShortClauses) -> Self {
        let n = short.variables();
        Self { chainer: Chainer::new(n), truth: VarSet::empty(n), short: short.clone() }
    }

    /// A rule from within the closure of `set`, unless the hypothesis has that closure right.
    pub(super) fn generalize(
        &mut self,
        hypothesis: &Theory,
        oracle: &mut dyn Oracle,
        set: &VarSet,
    ) -> Result<Option<MissingRule>> {
        let mut premise: Vec<usize> = set.difference(hypothesis.facts()).collect();
        let Some(mut gap) = self.gap(hypothesis, oracle, &premise)? else { return Ok(None) };
        loop {
            let (before, head) = (premise.len(), gap.heads().next().ok_or_else(inconsistent)?);
            premise = oracle.minimal_premise(&premise, head)?;
            let mut changed = premise.len() < before;
            // The premise's consequences may do as well, and then they say more.
            if let Some(weaker) = self.strongest_first(hypothesis, &premise) {
                let weakest = oracle.minimal_premise(&weaker, head)?;
                changed |= weakest.iter().any(|variable| !premise.contains(variable));
                premise = weakest;
            }
            // A gap in a part of the premise is the deeper cause.
            if let Some(deeper) = self.gap_in_part(hypothesis, oracle, &premise)? {
                premise = deeper.premise().to_vec();
                gap = deeper;
                continue;
            }
            if head.is_none() {
                gap = Rule::conflict(premise);
            } else if changed {
                gap = self.gap(hypothesis, oracle, &premise)?.ok_or_else(inconsistent)?;
            }
            return Ok(Some(MissingRule(gap)));
        }
    }

    /// Rules for the `gaps` of a chain with these `members`.
    pub(super) fn close_gaps(
        &mut self,
        hypothesis: &Theory,
        oracle: &mut dyn Oracle,
        members: &[usize],
        gaps: &[Gap],
    ) -> Result<Vec<MissingRule>> {
        let (n, mut found) = (hypothesis.variables(), Vec::new());
        // One missing rule leaves a gap for each of its consequences.
        let mut explained = VarSet::empty(n);
        for &Gap { size, head } in gaps {
            if found.len() == MOST_FROM_CHAIN || head.is_some_and(|head| explained.contains(head)) {
                continue;
            }
            let latest_first: Vec<usize> = members[..size].iter().rev().copied().collect();
            let premise = VarSet::of(n, oracle.minimal_premise(&latest_first, head)?);
            let missing =
                self.generalize(hypothesis, oracle, &premise)?.ok_or_else(inconsistent)?;
            if self.chainer.close_list(hypothesis, missing.0.variables().chain(head)) {
                explained.union_with(self.chainer.closure());
            }
            found.push(missing);
        }
        Ok(found)
    }

    /// `premise` → all that it implies beyond its closure under the hypothesis, if anything.
    fn gap(
        &mut self,
        hypothesis: &Theory,
        oracle: &mut dyn Oracle,
        premise: &[usize],
    ) -> Result<Option<Rule>> {
        let premise = premise.iter().copied();
        if premise.len() < self.short.known_below
            || !self.chainer.close_list(hypothesis, premise.clone())
        {
            return Ok(None);
        }
        let guess = self.chainer.closure();
        self.truth.clone_from(guess);
        if !oracle.close(&mut self.truth)? {
            return Ok(Some(Rule::conflict(premise)));
        }
        Ok(first_outside(&self.truth, guess)
            .map(|_| Rule::new(premise, self.truth.difference(guess))))
    }

    fn gap_in_part(
        &mut self,
        hypothesis: &Theory,
        oracle: &mut dyn Oracle,
        premise: &[usize],
    ) -> Result<Option<Rule>> {
        for left_out in 0..premise.len() {
            let part = [&premise[..left_out], &premise[left_out + 1..]].concat();
            if let Some(gap) = self.gap(hypothesis, oracle, &part)? {
                return Ok(Some(gap));
            }
        }
        Ok(None)
    }

    /// The closure of `premise`, each variable before those that it implies; `None` if it adds
    /// nothing. Dropping variables in this order leaves the weakest.
    fn strongest_first(&mut self, hypothesis: &Theory, premise: &[usize]) -> Option<Vec<usize>> {
        self.chainer.close_list(hypothesis, premise.iter().copied());
        let mut closure = self.chainer.trail().to_vec();
        if closure.len() == premise.len() {
            return None;
        }
        closure.sort_by_cached_key(|&variable| {
            let strength = self.short.strength(variable, hypothesis, &mut self.chainer);
            (Reverse(strength), !premise.contains(&variable), variable)
        });
        Some(closure)
    }
}
