//! A first pass over a large theory, which drops what plainly follows from shorter rules. Exports of
//! feature models state most of their rules many times over, and every closure pays for each.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Chainer, Theory};
use crate::{Cancel, Result, Rule, VarSet};

/// Smaller theories are tidied fast enough as they are.
const FEWEST_RULES: usize = 4096;

impl Theory {
    /// An equivalent theory with fewer rules, if this one is large.
    pub(super) fn thinned(&self, cancel: &Cancel) -> Result<Option<Self>> {
        if self.len() < FEWEST_RULES {
            return Ok(None);
        }
        let (n, is_open) = (self.variables(), |variable: &&usize| !self.facts.contains(**variable));
        let mut implied = vec![0u32; n];
        for rule in self.rules() {
            if let ([variable], Some(heads)) = (rule.premise(), rule.conclusion()) {
                implied[*variable] += heads.len() as u32;
            }
        }
        // What implies little comes first, and with what implies much, so that paths are there
        // before the edges that they make needless.
        let order = |rule: &&Rule| match (rule.premise().iter().filter(is_open).count(), rule.conclusion()) {
            (1, Some(heads)) => {
                let strongest = heads.iter().map(|&head| implied[head]).max();
                (2, 0, implied[rule.premise()[0]], Reverse(strongest))
            }
            (length, Some(_)) => (2 * length, 1, 0, Reverse(None)),
            (length, None) => ((2 * length).saturating_sub(1), 0, 0, Reverse(None)),
        };
        let mut thin = Self::of(n, [Rule::new([], self.facts.iter())]);
        let mut chainer = Chainer::new(n);
        for (place, rule) in self.rules().sorted_by_cached_key(order).enumerate() {
            if place % 64 == 0 {
                cancel.check()?;
            }
            if !chainer.entails(&thin, rule) {
                thin.push(rule.clone());
            }
        }
        Ok(Some(thin))
    }

    /// The variables whose closure is false.
    pub(super) fn dead_variables(&self, cancel: &Cancel) -> Result<VarSet> {
        let n = self.variables();
        let (mut chainer, mut dead, mut alive) = (Chainer::new(n), VarSet::empty(n), VarSet::empty(n));
        if self.rules().all(|rule| rule.conclusion().is_some()) {
            return Ok(dead);
        }
        // All that a live variable implies is alive, so those that nothing implies go first.
        let triggers = (0..n).filter(|&variable| !self.watches[variable].is_empty());
        for variable in triggers.sorted_by_key(|&variable| self.conclusions[variable] > 0) {
            cancel.check()?;
            if alive.contains(variable) {
                continue;
            }
            match chainer.close_list(self, [variable]) {
                true => alive.extend(chainer.trail().iter().copied()),
                false => dead.extend([variable]),
            }
        }
        Ok(dead)
    }
}
