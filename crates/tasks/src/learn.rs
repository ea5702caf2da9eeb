//! `learn`: the rules that hold in a domain.

use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_core::{Algorithm, Guarantee, Promise, Theory};
use hornpac_expert::{Expert, Knowledge};
use hornpac_formats::{Format, Origin};

use crate::arguments::Arguments;
use crate::context::{Context, Event};
use crate::error::{Result, require};
use crate::files::Role;
use crate::input::Input;
use crate::interview::{Attempt, Questioning};
use crate::membership;
use crate::prior::Prior;
use crate::promise::{PromiseOptions, default_for};
use crate::rules::{Conclusion, Learned, View};
use crate::saved::Saved;
use crate::strategy::{Method, Plan, Strategy};
use crate::trace::Trace;

/// The options of [`learn`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct LearnOptions {
    /// Sets which rules to find.
    #[setters(into)]
    strategy: Strategy,
    /// Sets how close an approximation must be.
    promise: PromiseOptions,
    /// Sets the learner. The default is `closure`, or `horn1` for membership queries alone.
    #[setters(into)]
    algorithm: Option<Algorithm>,
    /// Sets the budget for membership queries alone. The default is a million.
    #[setters(into)]
    max_questions: Option<u64>,
    /// Sets the seed of all samples.
    seed: u64,
    /// Sets what is known beforehand.
    prior: Prior,
    /// Sets which rules to show.
    view: View,
    /// Sets how often a program errs at most. Each question is then repeated and voted on.
    #[setters(into)]
    error_rate: Option<f64>,
    /// Sets a file of rules to go on from. What is invalid in it is left out, with a warning, unless
    /// the result is to replace that file.
    #[setters(into)]
    resume: Option<PathBuf>,
    /// Sets the format that the result will be written in. A run that resumes another is refused if
    /// that cannot hold its count of tests.
    #[setters(into)]
    format: Option<Format>,
    /// Sets a file that gets a line of JSON for each equivalence query.
    #[setters(into)]
    trace: Option<PathBuf>,
}

impl LearnOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

type Observer<'a> = &'a mut dyn FnMut(hornpac_core::Event<'_>);

/// Finds the rules that hold in `input`.
pub fn learn(input: &Input, options: &LearnOptions, context: &Context) -> Result<Learned> {
    let context = &context.begin(&input.warnings);
    let function = input.domain.membership(&context.cancel)?;
    let default = if function.is_some() {
        Promise::default().guarantee(Guarantee::Weak)
    } else {
        default_for(input.domain())
    };
    let plan =
        Plan::new(options.strategy.clone(), options.promise.resolve(default.clone())?, context)?;
    let plan =
        Plan { algorithm: options.algorithm.unwrap_or_default(), seed: options.seed, ..plan };
    options.validate(function.is_some())?;
    if matches!(plan.method(), Method::Supported(_)) {
        input.refuse_graph("--min-support")?;
    }
    let origin = input.origin_of(&plan, &default, options.further_arguments());

    // A part of the rules must not take the place of all.
    let role =
        if options.view.filters() || options.prior.filters() { Role::Input } else { Role::Resumed };
    let saved = options
        .resume
        .as_ref()
        .map(|path| Saved::resume(path, role, input, (plan.method(), options.format), context));
    let saved = saved.transpose()?;
    let input = saved.as_ref().map_or(input, |saved| &saved.input);
    options.view.validate(input.vocabulary(), plan.method(), Some(input))?;
    let (input, knowledge) = options.prior.apply(input, context)?;
    let trace = options.trace.as_ref().map(|path| Trace::create(path, input.vocabulary(), context));
    let mut trace = trace.transpose()?;
    options.strategy.warn_of_size(input.vocabulary().len(), context);

    let observer: Observer<'_> = &mut |event| {
        context.tell(Event::Learning(event));
        if let Some(trace) = &mut trace {
            trace.record(event);
        }
    };
    if let Some(mut function) = function {
        let run = membership::Run {
            input: &input,
            plan: &plan,
            view: &options.view,
            max_questions: options.max_questions,
            context,
        };
        return Ok(finish(run.learn(function.as_mut(), observer)?, origin, trace));
    }
    let expert = input.domain.expert(false, &context.cancel)?;
    let is_testimony = expert.is_some();
    let run = Run { options, plan: plan.clone(), knowledge, saved: saved.as_ref(), context };
    let mut attempt = match expert {
        Some(mut expert) => run.interview(expert.as_mut(), observer)?,
        None => run.ask_oracle(&input, observer)?,
    };
    if let Some(saved) = &saved {
        attempt.outcome.tests = attempt.outcome.tests.max(saved.heading.tests);
    }
    let conclusion = Conclusion {
        view: &options.view,
        orbits: options.prior.orbits,
        plan: Some(&plan),
        input: Some(&input),
        is_testimony,
        remarks: &|_| Vec::new(),
    };
    Ok(finish(conclusion.draw(attempt, context)?, origin, trace))
}

fn finish(mut learned: Learned, origin: Origin, trace: Option<Trace>) -> Learned {
    learned.document.origin = Some(origin);
    learned.failure = learned.failure.or(trace.and_then(|trace| trace.finish().err()));
    learned
}

impl LearnOptions {
    /// Those that are no part of a plan, and have a say in the rules.
    fn further_arguments(&self) -> Arguments {
        Arguments::default()
            .each("--max-questions", self.max_questions)
            .each("--error-rate", self.error_rate)
            .and(self.prior.arguments())
            .and(self.view.arguments())
    }

    fn validate(&self, is_membership_only: bool) -> Result<()> {
        if is_membership_only {
            require!(
                self.algorithm.is_none_or(|it| it == Algorithm::Horn1),
                "with membership queries alone, the only --learner is horn1"
            );
            require!(
                self.prior.is_empty() && self.resume.is_none() && self.error_rate.is_none(),
                "--background, --symmetry, --exceptions, --resume and --error-rate need more than membership queries"
            );
        }
        require!(
            is_membership_only || self.max_questions.is_none(),
            "--max-questions is for an oracle that answers only membership queries"
        );
        require!(
            self.resume.is_none() || self.algorithm != Some(Algorithm::Horn1),
            "horn1 always starts from nothing, so it cannot --resume"
        );
        require!(
            !matches!(self.strategy.method, Method::Supported(_))
                || self.algorithm.unwrap_or_default() == Algorithm::Closure,
            "--min-support has a method of its own, and takes no --learner"
        );
        require!(
            !self.view.all_pairs || !self.prior.filters(),
            "--all-pairs goes with neither --background nor --orbits"
        );
        Ok(())
    }
}

struct Run<'a> {
    options: &'a LearnOptions,
    plan: Plan,
    knowledge: Knowledge,
    saved: Option<&'a Saved>,
    context: &'a Context,
}

impl Run<'_> {
    fn ask_oracle(mut self, input: &Input, observer: Observer<'_>) -> Result<Attempt> {
        if self.options.error_rate.is_some() {
            self.context.warn("this is no program, so --error-rate has no effect");
        }

        if let Some(saved) = self.saved {
            self.context.stage("validating the rules so far");
            let valid = saved.validated(input, self.context)?;
            self.plan.history = Some(saved.history(&valid));
            self.plan.resumed = Some(Theory::of(input.vocabulary().len(), valid));
        }
        if self.knowledge.background().is_empty() {
            self.plan.form = self.options.view.form;
        }
        self.context.stage("solving");
        let mut attempt = Attempt::run(&self.plan, input.domain(), self.knowledge, observer)?;
        if !attempt.knowledge.background().is_empty() {
            attempt.outcome.theory.extend(attempt.knowledge.background().rules());
            attempt.outcome.form = None;
        }
        Ok(attempt)
    }

    fn interview(self, expert: &mut dyn Expert, observer: Observer<'_>) -> Result<Attempt> {
        let samples = self.plan.method() == Method::Approximate;
        let mut questioning = Questioning::new(self.plan, self.options.error_rate)?;
        if samples && !questioning.explores() && self.options.promise.bound.is_none() {
            self.context
                .note("--bound tight keeps the same promise, often with far fewer questions");
        }
        // The learner itself starts anew. With the same seed it takes the same way, so no set is
        // tested that it has learned from.
        questioning.claims = self.saved.cloned();
        self.context.stage("asking");
        questioning.run(expert, self.knowledge, None, observer)
    }
}
