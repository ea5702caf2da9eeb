//! `learn`: the rules that hold in a domain.

use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_core::{Algorithm, Bound, Guarantee, Promise, Status, Theory};
use hornpac_expert::{Expert, Knowledge};
use hornpac_formats::Format;

use crate::engine::{
    Attempt, Method, Plan, Prior, PromiseOptions, Questioning, Resumed, Strategy, Trace,
    default_for, membership,
};
use crate::input::Input;
use crate::rules::{Conclusion, Learned, View};
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Arguments, Context, Event, Result, Role, impl_new, require};

/// A logic could not reduce a basis that takes more words of memory than this.
const LARGEST_BASIS: usize = 30_000_000;

/// The options of [`learn`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct LearnOptions {
    /// How close an approximation must be.
    #[cfg_attr(feature = "cli", command(flatten))]
    promise: PromiseOptions,
    /// Which rules to find.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    strategy: Strategy,
    /// `closure`, the default, keeps only valid rules; `horn1` is the algorithm of the papers, and
    /// the one for membership queries alone; `exploration` is exact, and slow if there are many
    /// closed sets.
    #[cfg_attr(feature = "cli", arg(long = "learner", value_name = "LEARNER"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<Algorithm>()))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Learning"))]
    #[setters(into)]
    algorithm: Option<Algorithm>,
    /// For an oracle that answers only membership queries: ask about at most N sets. The default is
    /// a million.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Learning"))]
    #[setters(into)]
    max_questions: Option<u64>,
    /// Go on from the rules of a stopped run, which are validated first; -o may name the same file.
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULES", help_heading = "Learning"))]
    #[setters(into)]
    pub resume: Option<PathBuf>,
    /// The seed of all random samples.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0, help_heading = "Running"))]
    seed: u64,
    /// How often a program errs at most. Each question is then repeated and voted on.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    error_rate: Option<f64>,
    /// What is known beforehand.
    #[cfg_attr(feature = "cli", command(flatten))]
    prior: Prior,
    /// Which rules to show.
    #[cfg_attr(feature = "cli", command(flatten))]
    view: View,
    /// The format that the result will be written in. A run that resumes another is refused if
    /// that cannot hold its count of tests.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    format: Option<Format>,
    /// Write a line of JSON for each equivalence query.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    #[setters(into)]
    trace: Option<PathBuf>,
}

impl_new!(LearnOptions);

type Observer<'a> = &'a mut dyn FnMut(hornpac_core::Event<'_>);

/// Finds the rules that hold in `input`, and gives them in its logic.
pub fn learn(input: &Input, options: &LearnOptions, context: &Context) -> Result<Learned> {
    let context = &context.begin(&input.warnings);
    let function = input.domain.membership(&context.cancel)?;
    let default = match function {
        Some(_) => Promise::default().guarantee(Guarantee::Weak),
        None => default_for(input.domain(), options.algorithm.unwrap_or_default()),
    };
    let mut plan = options.plan(default.clone(), context)?;
    options.validate(input, function.is_some())?;
    let origin = plan.origin(input, &default, options.further_arguments());
    let mut resumed = options.resumed(input, context)?;
    let input = resumed.as_ref().map_or(input, |resumed| &resumed.saved.input);
    options.view.validate(input.vocabulary(), plan.method(), Some(input))?;
    let (input, knowledge) = options.prior.apply(input, context)?;
    input.admit(&mut plan.promise.distributions, context)?;
    if knowledge.background().is_empty() {
        plan.form = input.logic.form(options.view.form);
    }
    plan.size = (!input.logic.is_plain()).then_some(LARGEST_BASIS);
    let trace = options.trace.as_ref().map(|path| Trace::create(path, input.vocabulary(), context));
    let mut trace = trace.transpose()?;
    options.strategy.warn_of_size(input.vocabulary().len(), context);

    let observer: Observer<'_> = &mut |event| {
        context.tell(Event::Learning(event));
        if let Some(trace) = &mut trace {
            trace.record(event);
        }
    };
    let run = Asking { options, plan: plan.clone(), knowledge, resumed: resumed.as_mut(), context };
    let mut attempt = if let Some(mut function) = function {
        context.stage("asking");
        membership::learn(&plan, function.as_mut(), run.knowledge, options.max_questions, observer)?
    } else if let Some(mut expert) = input.domain.expert(false, &context.cancel)? {
        run.interview(expert.as_mut(), observer)?
    } else {
        run.ask_oracle(&input, observer)?
    };

    let mut conclusion = Conclusion {
        logic: input.logic.clone(),
        orbits: options.prior.orbits,
        plan: Some(&plan),
        input: Some(&input),
        ..Conclusion::new(&options.view)
    };
    if let Some(Resumed { saved, .. }) = &resumed {
        attempt.outcome.tests = attempt.outcome.tests.max(saved.heading.tests);
        if !input.logic.is_plain() {
            (conclusion.logic, conclusion.carried) = (saved.logic.clone(), &saved.rules);
        }
    }
    let mut learned = conclusion.draw(attempt, context)?;
    learned.document.origin = Some(origin);
    learned.failure = learned.failure.or(trace.and_then(|trace| trace.finish().err()));
    Ok(learned)
}

impl LearnOptions {
    fn plan(&self, default: Promise, context: &Context) -> Result<Plan> {
        let plan = Plan::new(self.strategy.clone(), self.promise.resolve(default)?, context)?;
        Ok(Plan { algorithm: self.algorithm.unwrap_or_default(), seed: self.seed, ..plan })
    }

    fn resumed(&self, input: &Input, context: &Context) -> Result<Option<Resumed>> {
        // A part of the rules must not take the place of all.
        let role =
            if self.view.filters() || self.prior.filters() { Role::Input } else { Role::Resumed };
        let read = |path| {
            Resumed::read(
                path,
                role,
                input,
                (self.strategy.method, self.view.form),
                self.format,
                context,
            )
        };
        self.resume.as_deref().map(read).transpose()
    }

    /// Those that are no part of a plan, and have a say in the rules.
    fn further_arguments(&self) -> Arguments {
        Arguments::default()
            .each("--max-questions", self.max_questions)
            .each("--error-rate", self.error_rate)
            .and(self.prior.arguments())
            .and(self.view.arguments())
    }

    fn validate(&self, input: &Input, is_membership_only: bool) -> Result<()> {
        if matches!(self.strategy.method, Method::Supported(_)) {
            input.refuse_graph("--min-support")?;
        }
        require!(
            input.logic.is_plain() || (self.prior.is_empty() && !self.view.filters()),
            "filters and prior knowledge need variables that are mere names"
        );
        if is_membership_only {
            require!(
                self.algorithm.is_none_or(|learner| learner == Algorithm::Horn1),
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

/// A run that is ready for its first question.
struct Asking<'a> {
    options: &'a LearnOptions,
    plan: Plan,
    knowledge: Knowledge,
    resumed: Option<&'a mut Resumed>,
    context: &'a Context,
}

impl Asking<'_> {
    fn ask_oracle(mut self, input: &Input, observer: Observer<'_>) -> Result<Attempt> {
        if self.options.error_rate.is_some() {
            self.context.warn("this is no program, so --error-rate has no effect");
        }
        if let Some(resumed) = self.resumed {
            let valid = resumed.validate(input, &mut self.plan)?;
            self.plan.resumed = Some(Theory::of(input.vocabulary().len(), valid));
        }
        self.context.stage("solving");
        let mut attempt = Attempt::run(&self.plan, input.domain(), self.knowledge, observer)?;
        let has_given_up = attempt.outcome.status == Status::Stopped && attempt.failure.is_none();
        if has_given_up && self.plan.size.is_some() && self.plan.cancel.check().is_ok() {
            let cause = "the search has found more implications than its limit; ask for a smaller scope or more support";
            self.context.cut_short(cause.into());
        }
        if !attempt.knowledge.background().is_empty() {
            attempt.outcome.theory.extend(attempt.knowledge.background().rules());
            attempt.outcome.form = None;
        }
        Ok(attempt)
    }

    fn interview(self, expert: &mut dyn Expert, observer: Observer<'_>) -> Result<Attempt> {
        let is_classic = self.plan.promise.bound == Bound::Classic;
        let samples = self.plan.method() == Method::Approximate && is_classic;
        let mut questioning = Questioning::new(self.plan, self.options.error_rate)?;
        if samples && !questioning.explores() && self.options.promise.bound.is_none() {
            self.context
                .note("--bound tight keeps the same promise, often with far fewer questions");
        }
        // The learner itself starts anew. With the same seed it takes the same way, so no set is
        // tested that it has learned from.
        questioning.claims = self.resumed.cloned();
        self.context.stage("asking");
        questioning.run(expert, self.knowledge, None, observer)
    }
}
