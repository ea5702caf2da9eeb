//! The queries that a learner can ask about a domain.

mod counting;
pub(crate) mod derived;

use std::sync::Arc;

pub(crate) use counting::Counting;
pub use counting::Counts;

use crate::{Cancel, Result, Rule, Theory, VarSet};

/// The reply to "is this rule valid?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Every model of the domain satisfies the rule.
    Valid,
    /// This model of the domain contains the premise but not the conclusion.
    Refuted(VarSet),
}

impl Answer {
    /// Whether the rule holds.
    pub fn is_valid(&self) -> bool {
        *self == Self::Valid
    }
}

/// The start of a list of variables, and some that it may imply.
#[derive(Clone, Copy, Debug)]
pub struct Prefix<'a> {
    /// Its length.
    pub size: usize,
    /// The variables in question.
    pub candidates: &'a [usize],
}

/// Builds oracles for one domain, each inside the thread that will use it.
pub type Factory = Arc<dyn Fn() -> Box<dyn Oracle> + Send + Sync>;

/// A domain that answers questions about its models.
///
/// [`implies`](Self::implies) is the only query to implement, and [`from_fn`] makes an oracle of
/// just that function. The others are derived from it. An override must give the same result,
/// since the domain alone determines each of them, and a wrapper must pass overrides on.
pub trait Oracle {
    /// The size of the vocabulary. All sets and rules are over `0..variables()`.
    fn variables(&self) -> usize;

    /// Is `rule` valid?
    fn implies(&mut self, rule: &Rule) -> Result<Answer>;

    /// The answers to a batch of implication queries, in order. Override it if they cost less
    /// together: the derived queries and every validation of rules ask in batches.
    fn implies_each(&mut self, rules: &[Rule]) -> Result<Vec<Answer>> {
        rules.iter().map(|rule| self.implies(rule)).collect()
    }

    /// Is `set` a model of the Horn envelope, that is, an intersection of the domain's models?
    fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        derived::is_member(self, set)
    }

    /// Adds to `set` all that it implies. Returns `false`, leaving `set` unspecified, if no model
    /// contains it.
    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        derived::close(self, set)
    }

    /// [`close`](Self::close) on a copy; `None` is false.
    fn closure(&mut self, set: &VarSet) -> Result<Option<VarSet>> {
        let mut closure = set.clone();
        Ok(self.close(&mut closure)?.then_some(closure))
    }

    /// The variables of `among` that no model has together with `set`.
    fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        derived::conflicts(self, set, among)
    }

    /// What remains of `premise`, which must imply `head` (`None` is false), after dropping from
    /// first to last each variable that the rest can do without.
    fn minimal_premise(&mut self, premise: &[usize], head: Option<usize>) -> Result<Vec<usize>> {
        derived::minimal_premise(self, premise, head)
    }

    /// Goes through `candidates`, and keeps each that some model has together with those kept before.
    /// It takes no further candidate once it has `most`.
    fn compatible(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
    ) -> Result<Vec<usize>> {
        derived::compatible(self, candidates, most)
    }

    /// The candidates that their prefix of `chosen` implies, each after the size of that prefix, in the
    /// order given. The sizes must not fall, and some model must have all of `chosen`.
    fn implied_by_prefixes(
        &mut self,
        chosen: &[usize],
        prefixes: &[Prefix<'_>],
    ) -> Result<Vec<(usize, usize)>> {
        derived::implied_by_prefixes(self, chosen, prefixes)
    }

    /// Whether the vocabulary is n variables and then their n negations, so that each model has
    /// exactly one of i and n + i. Rules are then learned as [clauses](Theory::of_literals).
    fn has_negations(&self) -> bool {
        false
    }

    /// A hint that each variable is going to be asked about, for an oracle that finds all clauses of two
    /// literals faster at once. It may use so many `threads`, and tell `progress` how many steps are
    /// done, and of how many. No answer may depend on it.
    fn prepare_pairs(
        &mut self,
        _threads: usize,
        _progress: &mut dyn FnMut(u64, u64),
    ) -> Result<()> {
        Ok(())
    }

    /// A hint that the next queries are about these variables, one at a time with what it implies. An
    /// empty list takes it back. No answer may depend on it.
    fn anticipate(&mut self, _variables: &[usize]) {}

    /// Valid rules that cost nothing to know, such as a formula's own Horn clauses.
    fn known_rules(&self) -> Vec<Rule> {
        Vec::new()
    }

    /// Whether every valid rule follows from [`known_rules`](Self::known_rules), as for a Horn formula.
    fn knows_all_rules(&self) -> bool {
        false
    }

    /// All models with their repeats, if the domain is a table. The distribution
    /// [`Frequent`](crate::Distribution::Frequent) draws from them.
    fn rows(&self) -> Option<Arc<[VarSet]>> {
        None
    }

    /// Whether answers cost time or money, so that a learner should ask only what it needs.
    fn is_costly(&self) -> bool {
        false
    }

    /// A way to duplicate this oracle. Without one, a run uses a single thread.
    fn factory(&self) -> Option<Factory> {
        None
    }

    /// Hands over the signal of the run that is starting, for oracles whose queries can take long.
    /// When the run ends, it hands over one that never fires.
    fn set_cancel(&mut self, _cancel: &Cancel) {}
}

/// A set on which a hypothesis and the Horn envelope differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counterexample {
    /// A model of the envelope only.
    Positive(VarSet),
    /// A model of the hypothesis only.
    Negative(VarSet),
}

/// Decides exactly whether a hypothesis is a domain's Horn envelope.
pub trait EquivalenceOracle {
    /// A set on which the two differ, or `None` if it is proved that there is none.
    fn counterexample(&mut self, hypothesis: &Theory) -> Result<Option<Counterexample>>;

    /// [`counterexample`](Self::counterexample) as a learner asks it, for an oracle that keeps its
    /// work from one query to the next.
    ///
    /// If `added` is given, `hypothesis` is equivalent to that of the last query together with these
    /// rules. A long query may tell `progress` how many parts of its proof are done, and of how many.
    fn counterexample_after(
        &mut self,
        hypothesis: &Theory,
        _added: Option<&[Rule]>,
        _progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Option<Counterexample>> {
        self.counterexample(hypothesis)
    }

    /// Hands over the signal of the run that is starting, and one that never fires at its end.
    fn set_cancel(&mut self, _cancel: &Cancel) {}
}

/// The oracle over `0..variables` whose implication query is `implies`.
pub fn from_fn(variables: usize, implies: impl FnMut(&Rule) -> Result<Answer>) -> impl Oracle {
    struct FromFn<F>(usize, F);

    impl<F: FnMut(&Rule) -> Result<Answer>> Oracle for FromFn<F> {
        fn variables(&self) -> usize {
            self.0
        }

        fn implies(&mut self, rule: &Rule) -> Result<Answer> {
            self.1(rule)
        }
    }

    FromFn(variables, implies)
}
