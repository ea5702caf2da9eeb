//! A first pass over a large theory, which drops what plainly follows from shorter rules. Exports of
//! feature models state most of their rules many times over, and every closure pays for each.

use std::cell::RefCell;
use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Chainer, RuleId, Theory};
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
        let (mut parents, mut others) = (vec![Vec::new(); n], Vec::new());
        for rule in self.rules() {
            match (rule.premise().iter().filter(is_open).at_most_one(), rule.conclusion()) {
                (Ok(Some(&child)), Some(heads)) => {
                    parents[child].extend(heads.iter().filter(is_open));
                }
                _ => others.push(rule),
            }
        }
        let (mut thin, mut chainer) =
            (Self::of(n, [Rule::new([], self.facts.iter())]), Chainer::new(n));
        // Paths are there before the edges that they make needless.
        let order = parents_first(&(0..n).collect_vec(), &parents);
        let mut places = vec![0; n];
        for (place, &variable) in order.iter().enumerate() {
            places[variable] = place;
        }
        for child in order {
            let direct = &mut parents[child];
            if direct.len() > 1 {
                cancel.check()?;
                direct.sort_unstable_by_key(|&parent| Reverse(places[parent]));
                chainer.start(&thin);
                direct.retain(|&parent| {
                    !chainer.closure().contains(parent) && chainer.add(&thin, parent)
                });
            }
            if !direct.is_empty() {
                thin.push(Rule::new([child], direct.iter().copied()));
            }
        }
        others.sort_by_cached_key(|rule| rule.premise().iter().filter(is_open).count());
        for (place, rule) in others.into_iter().enumerate() {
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
        let (mut chainer, mut dead, mut alive) =
            (Chainer::new(n), VarSet::empty(n), VarSet::empty(n));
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
            if chainer.close_list(self, [variable]) {
                alive.extend(chainer.trail().iter().copied());
            } else {
                dead.extend([variable]);
            }
        }
        Ok(dead)
    }
}

/// Tells with one closure for each premise that most rules of a sorted theory are not redundant: no
/// other rule that the closure touches has their head. Removing rules keeps that true.
pub(super) struct SoleSources {
    premise: Option<Box<[usize]>>,
    /// The heads of the touched rules with other premises, or `None` if anything may be redundant.
    rederived: Option<FxHashSet<usize>>,
}

impl SoleSources {
    pub(super) fn new() -> Self {
        Self { premise: None, rederived: None }
    }

    /// Whether the Horn clause `id` is sure to be needed. No clause may be there twice.
    pub(super) fn has(&mut self, theory: &Theory, id: RuleId, chainer: &mut Chainer) -> bool {
        let Some((rule, &[head])) =
            theory.get(id).and_then(|rule| Some((rule, rule.conclusion()?)))
        else {
            return false;
        };
        if self.premise.as_deref() != Some(rule.premise()) {
            // It pays only for a premise with several heads, and a matrix looks at too few rules.
            let has_sibling = id
                .checked_sub(1)
                .and_then(|id| theory.get(id))
                .is_some_and(|last| last.premise() == rule.premise());
            if !has_sibling || theory.is_dense() {
                return false;
            }
            let touched = RefCell::new(Vec::new());
            let consistent = chainer.close_using(theory, rule.premise().iter().copied(), |id| {
                touched.borrow_mut().push(id);
                true
            });
            let others = touched.take().into_iter().filter_map(|id| theory.get(id));
            let others = others.filter(|other| other.premise() != rule.premise());
            self.rederived =
                consistent.then(|| others.flat_map(|other| other.heads().flatten()).collect());
            self.premise = Some(rule.premise().into());
        }
        self.rederived.as_ref().is_some_and(|heads| !heads.contains(&head))
    }
}

/// The `variables`, each after those of its `parents` that are among them, as far as circles allow,
/// and otherwise in their order.
pub(crate) fn parents_first(variables: &[usize], parents: &[Vec<usize>]) -> Vec<usize> {
    let mut open = VarSet::of(parents.len(), variables.iter().copied());
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for &first in variables {
        if open.contains(first) {
            path.push((first, 0));
        }
        while let Some((variable, next)) = path.pop() {
            open.remove(variable);
            match parents[variable].get(next) {
                Some(&parent) => {
                    path.push((variable, next + 1));
                    if open.contains(parent) {
                        path.push((parent, 0));
                    }
                }
                None => order.push(variable),
            }
        }
    }
    order
}
