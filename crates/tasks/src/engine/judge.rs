//! Measuring rules against an input, for `check` and `sweep`.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use derive_setters::Setters;
use hornpac_core::measure::{self, Enumeration, Errors, Estimator};
use hornpac_core::{Distribution, Form, Promise, Rule, Theory};

use crate::engine::{Method, Plan};
use crate::input::Input;
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Context, Result, impl_new, require};

/// How often a thread that waits for another's reference looks at its own signal.
const POLL: Duration = Duration::from_millis(1);

/// How errors are estimated where the vocabulary is too large to enumerate.
#[derive(Clone, Copy, Debug, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Measuring"))]
#[must_use]
pub struct Measuring {
    /// Fresh sets for each distribution, if the vocabulary is too large to enumerate.
    #[cfg_attr(feature = "cli", arg(long = "eval-samples", value_name = "N"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Measuring::default().samples))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::samples()))]
    pub(crate) samples: u64,
    /// The probability with which the intervals around estimated errors hold.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::probability))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Measuring::default().confidence))]
    pub(crate) confidence: f64,
}

impl Default for Measuring {
    fn default() -> Self {
        Self { samples: 10_000, confidence: 0.95 }
    }
}

impl_new!(Measuring);

/// How far some rules are from an input's envelope.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// The errors under each distribution.
    pub errors: Vec<Errors>,
    /// Whether they were counted over all sets, and not estimated.
    pub is_exact: bool,
    /// How many rules of the canonical basis follow, and how many it has, if it is within reach.
    pub recall: Option<(usize, usize)>,
}

/// What is known exactly about an input's envelope.
enum Reference {
    Enumerated(Enumeration),
    /// The canonical basis, if it is within the budget.
    Basis(Option<Vec<Rule>>),
}

/// Judges any number of results for one input, from any thread.
pub(crate) struct Judge<'a> {
    input: &'a Input,
    options: Measuring,
    reference: OnceLock<Reference>,
    /// Held by the thread that is finding the reference.
    searching: Mutex<()>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(input: &'a Input, options: Measuring) -> Result<Self> {
        let Measuring { samples, confidence } = options;
        require!((1..=Promise::MAX_SAMPLES).contains(&samples), "--eval-samples is out of range");
        require!(confidence > 0.0 && confidence < 1.0, "--confidence must be between 0 and 1");
        Ok(Self { input, options, reference: OnceLock::new(), searching: Mutex::default() })
    }

    pub(crate) fn measure(
        &self,
        theory: &Theory,
        distributions: &[Distribution],
        seed: u64,
        context: &Context,
    ) -> Result<Measurement> {
        self.measure_with(&self.estimator(seed, context), theory, distributions, context)
    }

    pub(crate) fn estimator(&self, seed: u64, context: &Context) -> Estimator {
        let estimator = Estimator::new(self.options.samples).confidence(self.options.confidence);
        estimator.seed(seed).threads(context.threads).cancel(context.cancel.clone())
    }

    pub(crate) fn measure_with(
        &self,
        estimator: &Estimator,
        theory: &Theory,
        distributions: &[Distribution],
        context: &Context,
    ) -> Result<Measurement> {
        let (all, basis) = match self.reference(context)? {
            Reference::Enumerated(all) => (Some(all), Some(all.canonical_basis())),
            Reference::Basis(basis) => (None, basis.as_deref()),
        };
        let all =
            all.filter(|_| !distributions.iter().any(|own| matches!(own, Distribution::Own(_))));
        let errors = match all {
            Some(all) => all.errors(theory, distributions)?,
            None => {
                estimator.errors(self.input.domain.oracle()?.as_mut(), theory, distributions)?
            }
        };
        let is_exact = all.is_some();
        let mut recalled = 0;
        for part in basis.unwrap_or_default().chunks(1024) {
            context.cancel.check()?;
            recalled += measure::recalled(theory, part);
        }
        Ok(Measurement { errors, is_exact, recall: basis.map(|basis| (recalled, basis.len())) })
    }

    fn reference(&self, context: &Context) -> Result<&Reference> {
        let _turn = loop {
            if let Some(reference) = self.reference.get() {
                return Ok(reference);
            }
            match self.searching.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
                turn => break turn,
            }
            context.cancel.check()?;
        };
        if let Some(reference) = self.reference.get() {
            return Ok(reference);
        }
        let (domain, cancel) = (self.input.domain(), &context.cancel);
        let reference = if domain.vocabulary().len() <= Enumeration::MAX_VARIABLES {
            Reference::Enumerated(Enumeration::new(domain.oracle()?.as_mut(), cancel)?)
        } else {
            let plan = Plan::new(Method::Exact.into(), Promise::default(), context)?;
            let exact = Plan { threads: 1, ..plan }.exact_if_cheap(domain)?;
            cancel.check()?;
            Reference::Basis(
                exact.map(|outcome| outcome.rules(Form::Canonical, cancel)).transpose()?,
            )
        };
        Ok(self.reference.get_or_init(|| reference))
    }
}
