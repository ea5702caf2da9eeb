//! What a run reports, on its way and at its end.

use itertools::Itertools;

use crate::promise::ErrorBound;
use crate::{
    Acceptance, Cancel, Counterexample, Counts, Distribution, Error, Form, Promise, Result, Rule,
    Theory,
};

/// The result of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The rules as they were learned. [`Self::rules`] tidies them.
    pub theory: Theory,
    /// What is known about them.
    pub status: Status,
    /// Whether every rule is proved valid.
    pub all_valid: bool,
    /// What the run asked and drew.
    pub counts: Counts,
    /// How many tests by sampling were begun, in this run and in those that it went on from.
    pub tests: u64,
    /// The form that the rules already have, if any.
    pub form: Option<Form>,
    /// If this is above 0, the status is only about rules whose premise that many rows have.
    pub min_support: usize,
    /// The probability that some answer was wrong. It is 0 unless answers were voted on.
    pub voting_risk: f64,
    /// All valid clauses of at most this many literals are known to follow, whatever the status says.
    pub complete_literals: usize,
}

impl Outcome {
    /// Rules that are all proved valid, found without a query.
    pub fn new(theory: Theory, status: Status) -> Self {
        let counts = Counts::default();
        Self {
            theory,
            status,
            all_valid: true,
            counts,
            tests: 0,
            form: None,
            min_support: 0,
            voting_risk: 0.0,
            complete_literals: 0,
        }
    }

    /// Whether the rules are proved to be the whole Horn envelope.
    pub fn is_envelope(&self) -> bool {
        self.status == Status::Exact && self.min_support == 0
    }

    /// What is left of this outcome if, with probability `risk`, some answer was wrong. Nothing is
    /// proved then, and an exact result becomes a promise with ε = 0 that is not
    /// [`sampled`](Acceptance::sampled).
    #[must_use]
    pub fn at_risk(self, risk: f64) -> Self {
        if risk == 0.0 {
            return self;
        }
        let status = match self.status {
            Status::Exact => {
                let promise = Promise::new(0.0, risk).distributions([]);
                Status::Pac(Acceptance {
                    sampled: false,
                    ..Acceptance::new(promise, 0, 0, Vec::new())
                })
            }
            Status::Pac(mut acceptance) => {
                // Without the noise of binary fractions, since people read it.
                let sum = acceptance.promise.delta + risk;
                acceptance.promise.delta = format!("{sum:.14e}").parse().unwrap_or(sum);
                Status::Pac(acceptance)
            }
            Status::Open => Status::Open,
            Status::Bounded(_) | Status::Stopped => Status::Stopped,
        };
        Self { status, all_valid: false, voting_risk: self.voting_risk + risk, ..self }
    }

    /// The rules in `form`, sorted. It fails only if it is cancelled.
    pub fn rules(&self, form: Form, cancel: &Cancel) -> Result<Vec<Rule>> {
        if self.form == Some(form) {
            return Ok(self.theory.rules().cloned().sorted_unstable().collect());
        }
        self.theory.to_form(form, cancel)
    }
}

impl Status {
    /// The distributions whose budget ran out, and the error that was measured under each.
    pub fn given_up(&self) -> &[(Distribution, ErrorBound)] {
        let Self::Pac(acceptance) = self else { return &[] };
        &acceptance.given_up
    }

    /// The largest of those errors.
    pub fn worst_given_up(&self) -> Option<ErrorBound> {
        let bounds = self.given_up().iter().map(|&(_, bound)| bound);
        bounds.max_by(|a, b| a.error_high.total_cmp(&b.error_high))
    }
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The promise holds: the rules passed a test by sampling, or see [`Outcome::at_risk`].
    Pac(Acceptance),
    /// The rules are proved to be the Horn envelope.
    Exact,
    /// The rules are equivalent to all valid Horn clauses of at most this many literals.
    Bounded(usize),
    /// Exploration came to its end, but an expert could not answer some questions.
    Open,
    /// The run was cancelled or failed. Nothing is promised about what is missing.
    #[default]
    Stopped,
}

/// A run that could not start or go on.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Failure {
    /// The cause.
    pub error: Error,
    /// What was learned until then, if the run had started.
    pub partial: Option<Box<Outcome>>,
}

impl Failure {
    /// The failure of a run that had learned `partial`.
    pub fn after(partial: Outcome, error: Error) -> Self {
        Self { error, partial: Some(Box::new(partial)) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, partial: None }
    }
}

/// What an observer is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The run is at work.
    #[non_exhaustive]
    Progress {
        /// On what.
        phase: Phase,
        /// How many rules it holds.
        rules: usize,
    },
    /// An equivalence query was answered.
    #[non_exhaustive]
    EquivalenceQuery {
        /// The rules that it was asked about.
        hypothesis: &'a Theory,
        /// The sets that it drew, over all distributions.
        samples: u64,
        /// How many wrong sets it met. Only a tolerant test goes on after the first.
        wrong: u64,
        /// `None` if it accepted the rules.
        counterexample: Option<&'a Counterexample>,
        /// The run's counts, this query included.
        counts: Counts,
    },
}

/// A stage of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Phase {
    /// Finding all short clauses.
    #[non_exhaustive]
    Complete {
        /// The steps taken for clauses of the current length.
        done: u64,
        /// The steps that they need.
        total: u64,
    },
    /// The oracle is settling all pairs of variables at once.
    #[non_exhaustive]
    Pairs {
        /// The literals that have been paired with the others.
        done: u64,
        /// The literals that there are.
        total: u64,
    },
    /// Learning from samples between equivalence queries.
    #[non_exhaustive]
    Practice {
        /// The share of recent samples that showed a difference.
        error: f64,
        /// The error that is asked for.
        epsilon: f64,
        /// The name of their distribution, if it is a [guided](Distribution::is_guided) one.
        guided: Option<&'static str>,
        /// The share of their budget that is used up, if they have one.
        spent: Option<f64>,
    },
    /// An equivalence query begins.
    Test,
    /// Measuring the error under a distribution that was given up.
    Measure,
    /// Exploration has found a rule.
    Explore,
    /// An exact equivalence query is proving the rules complete.
    #[non_exhaustive]
    Prove {
        /// The parts of the proof that are done. A new rule can undo some.
        done: u64,
        /// The parts that it has.
        total: u64,
    },
}
