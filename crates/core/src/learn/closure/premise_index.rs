//! Adding rules to the hypothesis without collecting many variants of one rule.
//!
//! Two counterexamples that violate the same rule of the envelope both contain its premise, so
//! their intersection is a better counterexample (Arias, Balcázar and Tîrnăucă 2017). Trying every
//! earlier one would cost a query each. But a premise P is minimal for its head, so a part of its
//! closure can imply that head only if, for each p in P, it holds something that P − p does not
//! imply. An index finds the few earlier rules with that head which pass this test.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::generalize::{Generalizer, MissingRule};
use super::short::ShortClauses;
use crate::theory::{Chainer, RuleId};
use crate::{Oracle, Result, Rule, Theory, VarSet};

/// An earlier rule, and its premise's closure before it was learned.
struct Entry {
    rule: RuleId,
    context: Vec<usize>,
}

pub(super) struct PremiseIndex {
    entries: Vec<Entry>,
    /// Entries by their first head and each variable of their context.
    index: FxHashMap<(Option<usize>, usize), Vec<u32>>,
    chainer: Chainer,
    generalizer: Generalizer,
    short: ShortClauses,
}

impl PremiseIndex {
    pub(super) fn new(short: ShortClauses) -> Self {
        let (chainer, generalizer) = (Chainer::new(short.variables()), Generalizer::new(&short));
        Self { entries: Vec::new(), index: FxHashMap::default(), chainer, generalizer, short }
    }

    pub(super) fn short_clauses(&self) -> &ShortClauses {
        &self.short
    }

    /// Makes the hypothesis entail the rule, or a more general rule found through it.
    pub(super) fn record(
        &mut self,
        hypothesis: &mut Theory,
        oracle: &mut dyn Oracle,
        missing: MissingRule,
    ) -> Result<()> {
        let MissingRule(mut rule) = missing;
        let mut outdated = Vec::new();
        let (head, context) = loop {
            // Another rule from the same batch may have come first.
            let consistent = self.chainer.close_list(hypothesis, rule.premise().iter().copied());
            let is_new =
                |head: &Option<usize>| !head.is_some_and(|v| self.chainer.closure().contains(v));
            let Some(head) = rule.heads().find(is_new).filter(|_| consistent) else {
                return Ok(());
            };
            let context: Vec<usize> =
                self.chainer.trail().iter().copied().sorted_unstable().collect();
            let Some((earlier, common)) =
                self.intersect(hypothesis, oracle, rule.premise(), head, &context)?
            else {
                break (head, context);
            };
            let Some(MissingRule(general)) =
                self.generalizer.generalize(hypothesis, oracle, &common)?
            else {
                break (head, context);
            };
            outdated.push(earlier);
            rule = general;
        };

        for &variable in &context {
            self.index.entry((head, variable)).or_default().push(self.entries.len() as u32);
        }
        let rule = self.short.without_spare_heads(rule, hypothesis, &mut self.chainer);
        self.entries.push(Entry { rule: hypothesis.insert(rule), context });
        for id in outdated {
            let gives_facts = hypothesis
                .get(id)
                .is_some_and(|old| hypothesis.facts().contains_all(old.premise()));
            if !gives_facts && self.chainer.is_redundant(hypothesis, id) {
                hypothesis.remove(id);
            }
        }
        Ok(())
    }

    /// An earlier rule whose context shares with this one a smaller set that still implies `head`.
    fn intersect(
        &mut self,
        hypothesis: &Theory,
        oracle: &mut dyn Oracle,
        premise: &[usize],
        head: Option<usize>,
        context: &[usize],
    ) -> Result<Option<(RuleId, VarSet)>> {
        if context.len() <= premise.len() {
            return Ok(None);
        }
        let mut owed_to = |p: &usize| -> Vec<usize> {
            self.chainer.close_list(hypothesis, premise.iter().copied().filter(|q| q != p));
            context.iter().copied().filter(|&v| !self.chainer.closure().contains(v)).collect()
        };
        let groups: Vec<Vec<usize>> =
            premise.iter().map(&mut owed_to).filter(|group| !group.is_empty()).collect();
        let entries_of = |v: &usize| self.index.get(&(head, *v)).map_or(&[][..], Vec::as_slice);
        let Some(rarest) = groups
            .iter()
            .min_by_key(|group| group.iter().map(|v| entries_of(v).len()).sum::<usize>())
        else {
            return Ok(None);
        };

        let mut tried = FxHashSet::default();
        for &entry in rarest.iter().flat_map(entries_of).sorted_unstable().dedup() {
            let entry = &self.entries[entry as usize];
            let shared = |v: &usize| entry.context.binary_search(v).is_ok();
            if hypothesis.get(entry.rule).is_none()
                || !groups.iter().all(|group| group.iter().any(shared))
            {
                continue;
            }
            let common: Vec<usize> = context.iter().copied().filter(shared).collect();
            self.chainer.close_list(hypothesis, common.iter().copied());
            if self.chainer.trail().len() < context.len()
                && tried.insert(common.clone())
                && oracle.implies(&Rule::clause(common.iter().copied(), head))?.is_valid()
            {
                return Ok(Some((entry.rule, VarSet::of(hypothesis.variables(), common))));
            }
        }
        Ok(None)
    }
}
