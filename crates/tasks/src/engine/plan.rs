//! Choosing how to find a domain's rules, from what is wanted and what the domain offers.

use derive_setters::Setters;
use hornpac_core::{
    Algorithm, Cancel, Event, Failure, Form, History, Learner, Outcome, Promise, Rule, Status,
    Theory,
};
use hornpac_formats::Origin;

use super::shortcut;
use crate::domain::{BUDGET_TABULATED, BUDGET_VARIABLES, BasisRequest, Domain, Effort};
use crate::engine::PromiseOptions;
use crate::input::Input;
use crate::runtime::{Arguments, Context, Result, count, impl_new, require};

/// More premises than this are worth a warning.
const MANY_PREMISES: f64 = 1e6;
const COMPLETE: usize = 2;

/// Which rules to find.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Enough of them to keep the promise.
    #[default]
    Approximate,
    /// The whole envelope, with proof.
    Exact,
    /// All valid Horn clauses of at most this many literals.
    Bounded(usize),
    /// All valid rules whose premise this share of a table's rows have.
    Supported(f64),
}

/// Which rules to find, and where the `closure` learner starts. A [`Method`] converts into one.
#[derive(Clone, Debug, Setters)]
#[must_use]
pub struct Strategy {
    /// Sets which rules to find.
    pub(crate) method: Method,
    /// Sets the length up to which all valid Horn clauses are found first. The default is 2.
    pub(crate) complete: usize,
    /// Sets whether to start from a formula's own Horn clauses, or from a table's exact basis if that is
    /// cheap, as by default.
    pub(crate) initial_rules: bool,
}

impl Default for Strategy {
    fn default() -> Self {
        Method::default().into()
    }
}

impl From<Method> for Strategy {
    fn from(method: Method) -> Self {
        Self { method, complete: COMPLETE, initial_rules: true }
    }
}

impl_new!(Strategy);

impl Strategy {
    /// Warns before the work starts if there is too much of it.
    pub(crate) fn warn_of_size(&self, variables: usize, context: &Context) {
        let literals = if let Method::Bounded(most) = self.method { most } else { self.complete };
        let size = literals.saturating_sub(1).min(variables / 2);
        let premises: f64 = (0..size).map(|i| (variables - i) as f64 / (i + 1) as f64).product();
        if literals > 2 && premises > MANY_PREMISES {
            context.warn(format!(
                "clauses of {literals} literals over {} can have {premises:.0e} premises, so this \
                 may not finish; try fewer literals, --project or --time-limit",
                count(variables, "variable")
            ));
        }
    }

    /// These options as they would be typed, without the defaults.
    pub(crate) fn arguments(&self) -> Arguments {
        let method = match self.method {
            Method::Approximate => Arguments::default(),
            Method::Exact => Arguments::default().flag("--exact", true),
            Method::Bounded(literals) => Arguments::default().each("--max-literals", [literals]),
            Method::Supported(share) => Arguments::default().each("--min-support", [share]),
        };
        method
            .value("--complete", self.complete, COMPLETE)
            .flag("--no-initial-rules", !self.initial_rules)
    }
}

/// All that a run needs but its domain.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) strategy: Strategy,
    pub(crate) algorithm: Algorithm,
    pub(crate) promise: Promise,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) cancel: Cancel,
    /// Valid rules to go on from.
    pub(crate) resumed: Option<Theory>,
    /// What the runs that have learned them leave to this one.
    pub(crate) history: Option<History>,
    /// The form that a direct method should give.
    pub(crate) form: Form,
    /// The size of a basis at which that should give up.
    pub(crate) size: Option<usize>,
    /// Whether the run ended in an attempt at the exact result that nobody had asked for.
    pub(crate) was_trying_exact: bool,
}

impl Plan {
    /// The `closure` learner with seed 0.
    pub(crate) fn new(strategy: Strategy, promise: Promise, context: &Context) -> Result<Self> {
        match strategy.method {
            Method::Supported(share) => {
                require!((0.0..=1.0).contains(&share), "--min-support must be from 0 to 1");
            }
            Method::Bounded(literals) => {
                require!(literals > 0, "--max-literals must be at least 1");
            }
            Method::Approximate | Method::Exact => {}
        }
        Ok(Self {
            strategy,
            algorithm: Algorithm::Closure,
            promise,
            seed: 0,
            threads: context.threads,
            cancel: context.cancel.clone(),
            resumed: None,
            history: None,
            form: Form::Canonical,
            size: None,
            was_trying_exact: false,
        })
    }

    pub(crate) fn method(&self) -> Method {
        self.strategy.method
    }

    pub(crate) fn learner(&self) -> Learner {
        let learner = Learner::new()
            .algorithm(self.algorithm)
            .complete(self.strategy.complete)
            .initial_rules(self.strategy.initial_rules)
            .promise(self.promise.clone())
            .seed(self.seed)
            .threads(self.threads)
            .cancel(self.cancel.clone());
        let learner = self.history.into_iter().fold(learner, Learner::after);
        self.resumed.clone().into_iter().fold(learner, Learner::start_from)
    }

    /// The options that make this plan, for a task with this `default` promise.
    pub(crate) fn arguments(&self, default: &Promise) -> Arguments {
        let promise = PromiseOptions::beyond(&self.promise, default).arguments();
        let arguments = self.strategy.arguments().and(promise);
        arguments
            .value("--learner", self.algorithm, Algorithm::Closure)
            .value("--seed", self.seed, 0)
    }

    /// How to get again the rules that it finds in `input`, with `further` options.
    pub(crate) fn origin(&self, input: &Input, default: &Promise, further: Arguments) -> Origin {
        let mut arguments = self.arguments(default).and(further);
        // Only this learner takes the solver's models.
        if self.algorithm == Algorithm::Horn1 {
            arguments = arguments.and(input.arguments.clone().only("--solver"));
        }
        input.origin(arguments)
    }

    pub(crate) fn run(
        &self,
        domain: &dyn Domain,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Outcome, Failure> {
        let learner = self.learner();
        match self.method() {
            Method::Approximate
                if self.strategy.initial_rules && self.algorithm == Algorithm::Closure =>
            {
                shortcut::learn(self, domain, observer)
            }
            Method::Approximate => learner.observe(observer).learn(domain.oracle()?.as_mut()),
            Method::Bounded(literals) => {
                learner.observe(observer).learn_bounded(domain.oracle()?.as_mut(), literals)
            }
            Method::Exact => self.exactly(domain, Effort::Unlimited, observer),
            Method::Supported(share) => {
                let rows = domain.objects().map(|objects| objects.table.rows_in_share(share));
                let basis = rows.and_then(|rows| self.basis(domain, Effort::Unlimited, rows));
                let needs_table =
                    || hornpac_core::Error::Invalid("--min-support needs a table".into());
                Ok(basis.ok_or_else(needs_table)?)
            }
        }
    }

    /// The exact envelope, if it is within the budget.
    pub(crate) fn exact_if_cheap(&self, domain: &dyn Domain) -> Result<Option<Outcome>> {
        if domain.vocabulary().len() > BUDGET_VARIABLES {
            return Ok(None);
        }
        let outcome = self.exactly(domain, Effort::Budget, |_| ())?;
        Ok(outcome.is_envelope().then_some(outcome))
    }

    /// The exact envelope, or the valid rules that were found with that `effort`.
    pub(crate) fn exactly(
        &self,
        domain: &dyn Domain,
        effort: Effort,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Outcome, Failure> {
        // Whoever names another learner wants to study it.
        if self.algorithm == Algorithm::Closure
            && let Some(outcome) = self.basis(domain, effort, 0)
        {
            return Ok(outcome);
        }
        let mut oracle = domain.oracle()?;
        match domain.equivalence(effort) {
            Some(mut equivalence) => {
                let most = if effort == Effort::Budget { BUDGET_TABULATED } else { usize::MAX };
                let learner = self.learner().tabulate(most);
                learner.observe(observer).learn_exactly(oracle.as_mut(), equivalence.as_mut())
            }
            None if effort == Effort::Budget => {
                Ok(Outcome::new(Theory::new(oracle.variables()), Status::Stopped))
            }
            None => {
                self.check_exploring()?;
                self.learner()
                    .algorithm(Algorithm::Exploration)
                    .observe(observer)
                    .learn(oracle.as_mut())
            }
        }
    }

    /// Fails if an exploration cannot stand in for the learner.
    pub(crate) fn check_exploring(&self) -> hornpac_core::Result<()> {
        if self.algorithm == Algorithm::Horn1 {
            let reason =
                "horn1 needs equivalence queries for --exact, and this oracle answers none";
            return Err(hornpac_core::Error::Invalid(reason.into()));
        }
        Ok(())
    }

    /// The request for the whole basis.
    pub(crate) fn request(&self, effort: Effort) -> BasisRequest {
        let (cancel, threads) = (self.cancel.clone(), self.threads);
        BasisRequest {
            effort,
            steps: None,
            size: self.size,
            form: self.form,
            min_support: 0,
            cancel,
            threads,
        }
    }

    fn basis(&self, domain: &dyn Domain, effort: Effort, min_support: usize) -> Option<Outcome> {
        let mut outcome = domain.basis(&BasisRequest { min_support, ..self.request(effort) })?;
        // A direct method starts afresh, so until it is done the earlier rules may say more.
        if outcome.status == Status::Stopped
            && let Some(resumed) = &self.resumed
        {
            let found: std::collections::HashSet<Rule> = outcome.theory.rules().cloned().collect();
            outcome.theory.extend(resumed.rules().filter(|rule| !found.contains(rule)).cloned());
            outcome.form = None;
        }
        Some(outcome)
    }
}
