//! The trait of a domain.

use std::sync::Arc;

use hornpac_core::membership::MembershipOracle;
use hornpac_core::{Cancel, EquivalenceOracle, Error, Form, Oracle, Outcome, Result};
use hornpac_expert::Expert;
use hornpac_formats::Vocabulary;

use super::objects::Objects;
use super::statements::Statements;

/// How much work an exact method may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Whatever it takes.
    Unlimited,
    /// A few seconds' worth, counted in steps so that every machine gives the same result. Then it
    /// ends as if it were cancelled.
    Budget,
}

/// An exact envelope is not tried within [`Effort::Budget`] for a larger vocabulary.
pub(crate) const BUDGET_VARIABLES: usize = 5_000;
/// A truth table counts no steps, so within a budget it is for no more variables than this.
pub(crate) const BUDGET_TABULATED: usize = 12;

/// What [`Domain::basis`] is asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BasisRequest {
    /// How much work it may do.
    pub effort: Effort,
    /// If this is set, it gives up after about so many steps of a few nanoseconds each.
    pub steps: Option<u64>,
    /// If this is set, it gives up once its rules have about so many words of memory.
    pub size: Option<usize>,
    /// The form in which the rules will be wanted. It is a hint: [`Outcome::form`] says what they have.
    pub form: Form,
    /// Only rules whose premise this many objects have are wanted.
    pub min_support: usize,
    /// The signal that stops it.
    pub cancel: Cancel,
    /// The number of threads; 0 means one for each core.
    pub threads: usize,
}

/// A family of models over named variables.
///
/// A vocabulary and an oracle are enough to learn and check rules. The other methods are offers: a task
/// asks for what it can use, and never which kind of domain it has.
pub trait Domain: Send + Sync {
    /// The variables that rules may mention.
    fn vocabulary(&self) -> &Vocabulary;

    /// A new oracle. Work that all of them need is done once.
    fn oracle(&self) -> Result<Box<dyn Oracle>>;

    /// The same domain over another choice of its variables.
    fn project(&self, _vocabulary: Vocabulary) -> Result<Arc<dyn Domain>> {
        Err(Error::Invalid("the variables of this input cannot be chosen".into()))
    }

    /// The same domain over its variables and their [negations](Vocabulary::with_negations).
    fn negated(&self) -> Option<Arc<dyn Domain>> {
        None
    }

    /// An oracle that has none of the shortcuts of [`oracle`](Self::oracle), to check its results.
    fn plain_oracle(&self) -> Option<Box<dyn Oracle>> {
        None
    }

    /// Its sizes, each with a label.
    fn describe(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Exact equivalence queries. Without them, an exact run is an exploration.
    fn equivalence(&self, _effort: Effort) -> Option<Box<dyn EquivalenceOracle>> {
        None
    }

    /// The exact basis, by a method that needs no queries.
    fn basis(&self, _request: &BasisRequest) -> Option<Outcome> {
        None
    }

    /// The clauses that define it. They give the reasons for a rule.
    fn statements(&self) -> Option<&Statements> {
        None
    }

    /// Its models as a list. They give supports and the names of counterexamples.
    fn objects(&self) -> Option<&Objects> {
        None
    }

    /// The domain of other objects.
    fn with_objects(&self, _objects: Objects) -> Option<Arc<dyn Domain>> {
        None
    }

    /// Someone who knows the domain and is taken at their word. With `may_not_know`, they may leave
    /// a question open.
    fn expert(&self, _may_not_know: bool, _cancel: &Cancel) -> Result<Option<Box<dyn Expert>>> {
        Ok(None)
    }

    /// For a domain that can only say whether a set is a model: that function, over all of the input's
    /// variables. It then needs no [`oracle`](Self::oracle).
    fn membership(&self, _cancel: &Cancel) -> Result<Option<Box<dyn MembershipOracle>>> {
        Ok(None)
    }

    /// What its oracles have really done so far, as numbers of things.
    fn work(&self) -> Vec<(u64, &'static str)> {
        Vec::new()
    }
}
