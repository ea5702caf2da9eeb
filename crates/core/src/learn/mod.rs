//! Setting up and running a learner.

mod closure;
mod exploration;
mod history;
mod horn1;
mod outcome;
mod run;

use std::sync::Arc;

pub use history::History;
pub use outcome::{Event, Failure, Outcome, Phase, Status};
use run::{Goal, Run};

use strum::{Display, EnumString, VariantNames};

use crate::draws::rows_of;
use crate::team::Team;
use crate::{
    Cancel, Distribution, EquivalenceOracle, Error, Oracle, Promise, Sampler, Theory, VarSet,
};

/// A learning algorithm. Each works with every oracle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Algorithm {
    /// Keeps only valid rules, so that even a stopped run gives a true result.
    #[default]
    Closure,
    /// Angluin, Frazier and Pitt's algorithm. With sampling, some of its rules may be invalid.
    Horn1,
    /// Attribute exploration. It is always exact, needs no equivalence queries, and visits every
    /// closed set, of which there can be exponentially many.
    Exploration,
}

/// Learns a domain's Horn envelope.
///
/// The same settings and domain give the same rules and counts on any number of threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Learner {
    algorithm: Algorithm,
    promise: Promise,
    seed: u64,
    threads: usize,
    complete: usize,
    initial_rules: bool,
    start: Option<Arc<Theory>>,
    history: Option<History>,
    tabulated: usize,
    cancel: Cancel,
}

impl Default for Learner {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            promise: Promise::default(),
            seed: 0,
            threads: 0,
            complete: 2,
            initial_rules: true,
            start: None,
            history: None,
            tabulated: Theory::MOST_TABULATED,
            cancel: Cancel::new(),
        }
    }
}

impl Learner {
    /// [`Algorithm::Closure`] with the default [`Promise`] and seed 0, on all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets how close the result must be.
    pub fn promise(self, promise: Promise) -> Self {
        Self { promise, ..self }
    }

    /// Sets the seed of all samples.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// [`Algorithm::Closure`] first finds every valid Horn clause of at most this many literals,
    /// unless the oracle is costly. The default is 2.
    pub fn complete(self, literals: usize) -> Self {
        Self { complete: literals, ..self }
    }

    /// Whether to start from [`Oracle::known_rules`], as by default. [`Algorithm::Horn1`] never does.
    pub fn initial_rules(self, initial_rules: bool) -> Self {
        Self { initial_rules, ..self }
    }

    /// Goes on from the `outcome` of an earlier run, whose rules must be valid, with fresh samples.
    pub fn resume(self, outcome: &Outcome) -> Self {
        let history = History::new(outcome.theory.rules(), outcome.tests);
        self.start_from(outcome.theory.clone()).after(history)
    }

    /// Starts from `theory`. It is taken on trust, so it must be valid, and any rules that were learned
    /// from samples need [`after`](Self::after) too. [`Algorithm::Horn1`] ignores its rules.
    pub fn start_from(self, theory: Theory) -> Self {
        Self { start: Some(Arc::new(theory)), ..self }
    }

    /// Draws other sets than the runs of `history` did, and counts on their tests.
    pub fn after(self, history: History) -> Self {
        Self { history: Some(history), ..self }
    }

    /// For an oracle [with negations](Oracle::has_negations): up to this many variables, and at most 20
    /// as by default, an exact run of [`Algorithm::Closure`] lists the models, and asks no equivalence query.
    pub fn tabulate(self, variables: usize) -> Self {
        Self { tabulated: variables, ..self }
    }

    /// Sets the signal that stops the run, which then ends with [`Status::Stopped`].
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Learns an approximation that keeps the promise.
    pub fn learn(&self, oracle: &mut dyn Oracle) -> Result<Outcome, Failure> {
        self.observe(|_| ()).learn(oracle)
    }

    /// Learns the envelope itself, with real equivalence queries about the same domain.
    pub fn learn_exactly(
        &self,
        oracle: &mut dyn Oracle,
        equivalence: &mut dyn EquivalenceOracle,
    ) -> Result<Outcome, Failure> {
        self.observe(|_| ()).learn_exactly(oracle, equivalence)
    }

    /// Finds rules equivalent to all valid Horn clauses of at most `literals` literals. It draws no
    /// samples, and is the same for every algorithm.
    pub fn learn_bounded(
        &self,
        oracle: &mut dyn Oracle,
        literals: usize,
    ) -> Result<Outcome, Failure> {
        self.observe(|_| ()).learn_bounded(oracle, literals)
    }

    /// Prepares a run that tells `observer` how it goes, on the calling thread.
    pub fn observe<F: FnMut(Event<'_>)>(&self, observer: F) -> Observed<'_, F> {
        Observed { learner: self, observer }
    }

    fn seed_of_draws(&self) -> u64 {
        self.history.map_or(self.seed, |history| history.seed(self.seed))
    }

    fn earlier_tests(&self) -> u64 {
        self.history.map_or(0, |history| history.tests())
    }

    /// A theory of the kind that the run learns.
    fn empty_hypothesis(&self, oracle: &dyn Oracle) -> Result<Theory, Error> {
        let (n, has_negations) = (oracle.variables(), oracle.has_negations());
        if let Some(start) = &self.start {
            VarSet::empty(start.variables()).check_over(n)?;
            if start.has_negations() && !has_negations {
                return Err(Error::Invalid(
                    "a theory of literals needs an oracle with negations".into(),
                ));
            }
        }
        Ok(match &self.start {
            _ if !has_negations => Theory::new(n),
            _ if n % 2 == 1 => {
                return Err(Error::oracle("it has negations, and an odd number of variables"));
            }
            Some(start) if start.has_negations() => start.without_rules(),
            _ => Theory::of_literals(n / 2),
        })
    }
}

/// A [`Learner`] with an observer.
#[derive(Debug)]
#[must_use]
pub struct Observed<'a, F> {
    learner: &'a Learner,
    observer: F,
}

impl<F: FnMut(Event<'_>)> Observed<'_, F> {
    /// See [`Learner::learn`].
    pub fn learn(mut self, oracle: &mut dyn Oracle) -> Result<Outcome, Failure> {
        let sampler = Sampler::new(self.learner.promise.clone(), self.learner.seed_of_draws())?;
        let sampler = sampler.after_calls(self.learner.earlier_tests());
        if self.learner.promise.distributions.contains(&Distribution::Frequent) {
            rows_of(oracle)?;
        }
        self.run(oracle, Goal::Approximate(Box::new(sampler)))
    }

    /// See [`Learner::learn_exactly`].
    pub fn learn_exactly(
        mut self,
        oracle: &mut dyn Oracle,
        equivalence: &mut dyn EquivalenceOracle,
    ) -> Result<Outcome, Failure> {
        equivalence.set_cancel(&self.learner.cancel);
        let result = self.run(oracle, Goal::Exact(equivalence));
        equivalence.set_cancel(&Cancel::new());
        result
    }

    /// See [`Learner::learn_bounded`].
    pub fn learn_bounded(
        mut self,
        oracle: &mut dyn Oracle,
        literals: usize,
    ) -> Result<Outcome, Failure> {
        if literals == 0 {
            return Err(Error::Invalid("the bound must be at least one literal".into()).into());
        }
        self.run(oracle, Goal::Bounded(literals))
    }

    fn run<'a>(
        &'a mut self,
        oracle: &'a mut dyn Oracle,
        goal: Goal<'a>,
    ) -> Result<Outcome, Failure> {
        let settings = self.learner;
        let hypothesis = settings.empty_hypothesis(oracle)?;
        let team = Team::new(oracle, settings.threads, &settings.cancel)?;
        let observer = &mut self.observer;
        let mut run = Run {
            settings,
            hypothesis,
            team,
            goal,
            complete_literals: 0,
            has_all_rules: false,
            observer,
        };
        let (mut all_valid, mut is_exact) = (true, false);
        let ending = match (&run.goal, settings.algorithm) {
            (&Goal::Bounded(literals), _) => closure::learn_bounded(&mut run, literals),
            (_, Algorithm::Closure) => closure::learn(&mut run),
            (_, Algorithm::Horn1) if run.hypothesis.has_negations() => {
                let has_dropped = horn1::learn_clauses(&mut run);
                all_valid = has_dropped.is_ok();
                has_dropped
                    .and_then(|dropped| if dropped { closure::refine(&mut run, 0) } else { Ok(()) })
            }
            (_, Algorithm::Horn1) => {
                all_valid = false;
                horn1::learn(&mut run)
            }
            (_, Algorithm::Exploration) => {
                is_exact = true;
                exploration::learn(&mut run)
            }
        };
        let status = match ending {
            Ok(()) if is_exact => Status::Exact,
            Ok(()) => run.goal.reached(),
            Err(_) => Status::Stopped,
        };
        let tests = match &run.goal {
            Goal::Approximate(sampler) => sampler.calls(),
            _ => settings.earlier_tests(),
        };
        let outcome = Outcome {
            tests,
            all_valid: all_valid || status == Status::Exact,
            counts: run.team.counts,
            complete_literals: run.complete_literals,
            ..Outcome::new(run.hypothesis, status)
        };
        match ending {
            Ok(()) | Err(Error::Cancelled) => Ok(outcome),
            Err(error) => Err(Failure::after(outcome, error)),
        }
    }
}
