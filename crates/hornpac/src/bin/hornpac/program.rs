//! A program as the oracle: its options, and running a plan with it.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use hornpac::expert::{Expert, Interview, Journal, Knowledge, Objection, Program, Voting};
use hornpac::{Algorithm, Cancel, Error, Event, Outcome, Promise, Status};

use crate::console::count;
use crate::method::{Method, Plan};
use crate::options::seconds;

#[derive(Args)]
#[command(next_help_heading = "A program as the oracle")]
pub struct ProgramOptions {
    /// A shell command that answers the questions, in lines of JSON
    #[arg(long, value_name = "COMMAND")]
    pub oracle_cmd: Option<String>,
    /// How long it may take for one line
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    #[arg(requires = "oracle_cmd")]
    oracle_timeout: Duration,
    /// It errs at random, at most at this rate: repeat each question and vote, so that --delta holds
    #[arg(long, value_name = "RATE", value_parser = error_rate, requires = "oracle_cmd")]
    pub error_rate: Option<f64>,
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.trim().parse().ok().filter(|&rate| rate > 0.0 && rate < 0.5);
    rate.ok_or("expected a number between 0 and 0.5, exclusive")
}

/// What an interview has come to, even if it failed.
pub struct Findings {
    pub outcome: Outcome,
    pub knowledge: Knowledge,
    /// The cost in words.
    pub work: Option<String>,
    pub failure: Option<Error>,
}

impl Findings {
    /// Runs `plan` as far as the expert lets it.
    pub fn of(
        plan: &Plan,
        mut interview: Interview<'_>,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Self> {
        let (outcome, failure) = match plan.run_on_interview(&mut interview, observer) {
            Ok(outcome) => (outcome, None),
            Err(failure) => match failure.partial {
                Some(partial) => (*partial, Some(failure.error)),
                None => return Err(failure.error.into()),
            },
        };
        let work = Some(count(interview.asked(), "question") + " asked");
        let mut findings = Self { outcome, work, failure, knowledge: interview.into_knowledge() };
        // Of two answers that contradict each other, the earlier may be the wrong one.
        if let Some(Error::Oracle(cause)) = &findings.failure {
            let objection = cause.downcast_ref();
            findings.outcome.all_valid &= !matches!(objection, Some(Objection::BreaksRule { .. }));
        }
        Ok(findings)
    }
}

impl ProgramOptions {
    pub fn start(&self, cancel: &Cancel) -> Result<Option<Program>> {
        let start = |command: &String| Program::start(command, self.oracle_timeout, cancel);
        Ok(self.oracle_cmd.as_ref().map(start).transpose()?)
    }

    /// The part of δ that goes to the votes: half, or all if nothing is sampled.
    pub fn voting_risk(&self, plan: &Plan, promise: &Promise) -> f64 {
        match self.error_rate {
            None => 0.0,
            Some(_) if plan.explores() => promise.delta,
            Some(_) => promise.delta / 2.0,
        }
    }

    /// Runs `plan`. With voting, sampling gets as much of the promise's δ as the votes.
    pub fn run(
        &self,
        mut program: Program,
        (plan, promise): (&Plan, &Promise),
        (knowledge, journal): (Knowledge, Option<&mut Journal>),
        observer: impl FnMut(Event<'_>),
    ) -> Result<Findings> {
        let interview = |expert: &mut dyn Expert, plan: &Plan| {
            let interview = Interview::new(expert, knowledge);
            match journal {
                Some(journal) => Findings::of(plan, interview.journal(journal), observer),
                None => Findings::of(plan, interview, observer),
            }
        };
        let mut findings = if let Some(rate) = self.error_rate {
            ensure!(
                plan.algorithm != Algorithm::Horn1,
                "horn1 needs whole counterexamples, which voting cannot always confirm"
            );
            ensure!(
                !matches!(plan.method, Method::Bounded(_)),
                "--max-literals promises certainty, which --error-rate cannot give"
            );
            let mut promise = promise.clone();
            promise.delta = self.voting_risk(plan, &promise);
            let mut voting = Voting::new(&mut program, rate, promise.delta)?;
            let plan = Plan { learner: plan.learner.clone().promise(promise), ..plan.clone() };
            let mut findings = interview(&mut voting, &plan)?;
            let replies = count(voting.asked(), "reply");
            findings.work = findings.work.map(|asked| format!("{asked}, {replies} in their votes"));
            findings
        } else {
            interview(&mut program, plan)?
        };
        if findings.failure.is_none()
            && findings.outcome.status != Status::Stopped
            && let Err(error) = program.finish()
        {
            (findings.outcome.status, findings.outcome.all_valid) = (Status::Stopped, false);
            findings.failure = Some(error);
        }
        Ok(findings)
    }
}
