//! Running a plan with someone who is taken at their word: a person or a program.

use hornpac_core::{Algorithm, Error, Event, Failure, Oracle, Outcome, Status};
use hornpac_expert::{Expert, Interview, Journal, Knowledge, Objection, Voting};
use itertools::Itertools;

use crate::domain::Domain;
use crate::engine::membership::Function;
use crate::engine::{Method, Plan, Resumed};
use crate::runtime::{Result, count, require};

/// What a run has come to, even if it failed.
pub(crate) struct Attempt {
    pub(crate) outcome: Outcome,
    pub(crate) knowledge: Knowledge,
    /// The cost in words.
    pub(crate) work: Option<String>,
    pub(crate) failure: Option<Error>,
    /// Whether the answers were someone's word, which nothing can check.
    pub(crate) is_testimony: bool,
    /// What membership queries alone have shown beside the rules.
    pub(crate) function: Option<Function>,
}

impl Attempt {
    /// Runs `plan` on the oracles of `domain`.
    pub(crate) fn run(
        plan: &Plan,
        domain: &dyn Domain,
        knowledge: Knowledge,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Self> {
        Self::counting(domain, knowledge, || plan.run(domain, observer))
    }

    /// Makes a `run`, and tells what the oracles of `domain` have done for it.
    pub(crate) fn counting(
        domain: &dyn Domain,
        knowledge: Knowledge,
        run: impl FnOnce() -> Result<Outcome, Failure>,
    ) -> Result<Self> {
        let before = domain.work();
        let attempt = Self::new(run(), knowledge)?;
        let work = domain.work().into_iter().zip(before);
        let work = work.map(|((after, noun), (before, _))| count(after - before, noun)).join(", ");
        Ok(Self { work: (!work.is_empty()).then_some(work), ..attempt })
    }

    /// Fails if the run had not even started.
    pub(crate) fn new(result: Result<Outcome, Failure>, knowledge: Knowledge) -> Result<Self> {
        let (mut outcome, failure) = match result {
            Ok(outcome) => (outcome, None),
            Err(Failure { error, partial: Some(partial), .. }) => (*partial, Some(error)),
            Err(failure) => return Err(failure.into()),
        };
        // Of two answers that contradict each other, the earlier may be the wrong one.
        if let Some(Error::Oracle(cause)) = &failure {
            outcome.all_valid &=
                !matches!(cause.downcast_ref(), Some(Objection::BreaksRule { .. }));
        }
        Ok(Self { outcome, knowledge, work: None, failure, is_testimony: false, function: None })
    }
}

/// A plan that has been checked for an expert.
pub(crate) struct Questioning {
    /// With voting, its promise has sampling's share of δ.
    pub(crate) plan: Plan,
    error_rate: Option<f64>,
    /// The share of δ that goes to the votes: half, or all if nothing is sampled.
    pub(crate) voting_risk: f64,
    /// Rules to ask about first. Those that are accepted are known from then on.
    pub(crate) claims: Option<Resumed>,
}

impl Questioning {
    pub(crate) fn new(plan: Plan, error_rate: Option<f64>) -> Result<Self> {
        require!(!matches!(plan.method(), Method::Supported(_)), "--min-support needs a table");
        let mut checked = Self { plan, error_rate, voting_risk: 0.0, claims: None };
        if checked.explores() {
            checked.plan.check_exploring()?;
        } else {
            let is_frequent =
                checked.plan.promise.distributions.contains(&hornpac_core::Distribution::Frequent);
            require!(
                !is_frequent || checked.plan.method() != Method::Approximate,
                "the distribution `frequent` needs a table with at least one row"
            );
        }
        if let Some(rate) = error_rate {
            require!(rate > 0.0 && rate < 0.5, "--error-rate must be between 0 and 0.5");
            require!(
                checked.plan.algorithm != Algorithm::Horn1,
                "horn1 needs whole counterexamples, which voting cannot always confirm"
            );
            require!(
                !matches!(checked.plan.method(), Method::Bounded(_)),
                "--max-literals promises certainty, which --error-rate cannot give"
            );
            checked.plan.promise.delta /= if checked.explores() { 1.0 } else { 2.0 };
            checked.voting_risk = checked.plan.promise.delta;
        }
        Ok(checked)
    }

    /// Whether it is an exploration, which draws no samples.
    pub(crate) fn explores(&self) -> bool {
        let (method, algorithm) = (self.plan.method(), self.plan.algorithm);
        method == Method::Exact
            || (method, algorithm) == (Method::Approximate, Algorithm::Exploration)
    }

    /// Runs the plan as far as `expert` lets it.
    pub(crate) fn run(
        &self,
        expert: &mut dyn Expert,
        knowledge: Knowledge,
        journal: Option<&mut Journal>,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Attempt> {
        let mut attempt = match self.error_rate {
            None => self.interview(expert, knowledge, journal, observer)?,
            Some(rate) => {
                let mut voting = Voting::new(expert, rate, self.voting_risk)?;
                let attempt = self.interview(&mut voting, knowledge, journal, observer)?;
                let replies = count(voting.asked(), "reply");
                let work = attempt.work.map(|asked| format!("{asked}, {replies} in their votes"));
                Attempt { work, ..attempt }
            }
        };
        if attempt.outcome.status != Status::Stopped
            && let Err(error) = expert.conclude()
        {
            (attempt.outcome.status, attempt.outcome.all_valid) = (Status::Stopped, false);
            attempt.failure = Some(error);
        }
        Ok(attempt)
    }

    fn interview(
        &self,
        expert: &mut dyn Expert,
        knowledge: Knowledge,
        journal: Option<&mut Journal>,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Attempt> {
        let mut interview = Interview::new(expert, knowledge);
        if let Some(journal) = journal {
            interview = interview.journal(journal);
        }
        interview.set_cancel(&self.plan.cancel);
        if let Some(claims) = &self.claims {
            let answers = interview.implies_each(&claims.saved.rules)?;
            claims
                .leave_out(&answers.iter().positions(|answer| !answer.is_valid()).collect_vec())?;
        }
        let result = if self.explores() {
            interview.explore()
        } else {
            self.learn(&mut interview, observer)
        };
        let work = Some(count(interview.asked(), "question") + " asked");
        Ok(Attempt {
            work,
            is_testimony: true,
            ..Attempt::new(result, interview.into_knowledge())?
        })
    }

    fn learn(
        &self,
        interview: &mut Interview<'_>,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Outcome, Failure> {
        let (learner, algorithm) = (self.plan.learner(), self.plan.algorithm);
        let result = match self.plan.method() {
            Method::Bounded(literals) => {
                learner.observe(observer).learn_bounded(interview, literals)
            }
            _ => learner.observe(observer).learn(interview),
        };
        match result {
            Ok(outcome) => Ok(interview.complete(outcome, algorithm)),
            Err(Failure { error, partial: Some(partial), .. }) => {
                Err(Failure::after(interview.complete(*partial, algorithm), error))
            }
            unstarted => unstarted,
        }
    }
}
