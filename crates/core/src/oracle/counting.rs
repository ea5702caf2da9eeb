//! Counting what a learner asks.

use std::ops::AddAssign;
use std::sync::Arc;

use super::{Answer, Factory, Oracle, Prefix};
use crate::{Cancel, Result, Rule, VarSet};

/// What one thread would have asked and drawn, before any cache or shortcut. The counts depend on
/// the seed, and not on the number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Calls of the equivalence oracle.
    pub equivalence_queries: u64,
    /// The learner's own, and one for each sample under the weak guarantee.
    pub membership_queries: u64,
    /// The learner's own, and one for each sample under the strong guarantee.
    pub closure_queries: u64,
    /// The learner's own, with those that answer `horn1`'s membership queries.
    pub implication_queries: u64,
    /// Sets drawn for practice and for tests, up to each test's first counterexample.
    pub samples: u64,
    /// The variables that the [guided](crate::Distribution::is_guided) distributions have tried for those sets. Each
    /// is an implication query, and is not among the learner's own.
    #[serde(skip_serializing_if = "is_zero")]
    pub drawing_queries: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.equivalence_queries += other.equivalence_queries;
        self.membership_queries += other.membership_queries;
        self.closure_queries += other.closure_queries;
        self.implication_queries += other.implication_queries;
        self.samples += other.samples;
        self.drawing_queries += other.drawing_queries;
    }
}

/// Counts the queries that pass through it, and stops them once the run is cancelled.
pub(crate) struct Counting<'a> {
    pub(crate) oracle: &'a mut dyn Oracle,
    pub(crate) counts: &'a mut Counts,
    pub(crate) cancel: &'a Cancel,
}

impl Counting<'_> {
    fn implications(&mut self, count: usize) -> Result<&mut dyn Oracle> {
        self.cancel.check()?;
        self.counts.implication_queries += count as u64;
        Ok(self.oracle)
    }
}

impl Oracle for Counting<'_> {
    fn variables(&self) -> usize {
        self.oracle.variables()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        self.implications(1)?.implies(rule)
    }

    fn implies_each(&mut self, rules: &[Rule]) -> Result<Vec<Answer>> {
        self.implications(rules.len())?.implies_each(rules)
    }

    fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        self.cancel.check()?;
        self.counts.membership_queries += 1;
        self.oracle.is_member(set)
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        self.cancel.check()?;
        self.counts.closure_queries += 1;
        self.oracle.close(set)
    }

    fn closure(&mut self, set: &VarSet) -> Result<Option<VarSet>> {
        self.cancel.check()?;
        self.counts.closure_queries += 1;
        self.oracle.closure(set)
    }

    fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        self.implications(among.len())?.conflicts(set, among)
    }

    fn minimal_premise(&mut self, premise: &[usize], head: Option<usize>) -> Result<Vec<usize>> {
        self.implications(premise.len())?.minimal_premise(premise, head)
    }

    fn compatible(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
    ) -> Result<Vec<usize>> {
        self.cancel.check()?;
        self.oracle.compatible(&mut candidates.inspect(|_| self.counts.drawing_queries += 1), most)
    }

    fn implied_by_prefixes(
        &mut self,
        chosen: &[usize],
        prefixes: &[Prefix<'_>],
    ) -> Result<Vec<(usize, usize)>> {
        let questions = prefixes.iter().map(|prefix| prefix.candidates.len()).sum();
        self.implications(questions)?.implied_by_prefixes(chosen, prefixes)
    }

    fn prepare_pairs(&mut self, threads: usize, progress: &mut dyn FnMut(u64, u64)) -> Result<()> {
        self.oracle.prepare_pairs(threads, progress)
    }

    fn anticipate(&mut self, variables: &[usize]) {
        self.oracle.anticipate(variables);
    }

    fn has_negations(&self) -> bool {
        self.oracle.has_negations()
    }

    fn known_rules(&self) -> Vec<Rule> {
        self.oracle.known_rules()
    }

    fn knows_all_rules(&self) -> bool {
        self.oracle.knows_all_rules()
    }

    fn rows(&self) -> Option<Arc<[VarSet]>> {
        self.oracle.rows()
    }

    fn is_costly(&self) -> bool {
        self.oracle.is_costly()
    }

    fn factory(&self) -> Option<Factory> {
        self.oracle.factory()
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.oracle.set_cancel(cancel);
    }
}
