//! `compile`: the clauses that make unit propagation on a formula complete.

use std::collections::HashSet;
use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_core::measure::{Estimate, Estimator};
use hornpac_core::{Algorithm, Counts, Distribution, Form, Rule, Status, Theory};
use hornpac_expert::Knowledge;
use hornpac_formats::{Document, Format};
use itertools::izip;

use crate::domain::{BUDGET_VARIABLES, Effort};
use crate::engine::{Attempt, Method, Plan, PromiseOptions, Resumed, Strategy, default_for};
use crate::input::Input;
use crate::rules::{Conclusion, Learned, View};
use crate::runtime::{
    Context, Event, Result, ResultExt, Role, count, impl_new, invalid, percent, require, round,
};

/// The draws on which the errors before and after are estimated.
const SAMPLES: u64 = 200;

/// The options of [`compile`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct CompileOptions {
    /// With --exact: write only clauses over the vocabulary, none of them absorbed by the others.
    #[cfg_attr(feature = "cli", arg(long, requires = "exact"))]
    replace: bool,
    /// Go on from the result of a stopped run; -o may name the same file.
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULES"))]
    #[setters(into)]
    resume: Option<PathBuf>,
    /// How few.
    #[cfg_attr(feature = "cli", command(flatten))]
    promise: PromiseOptions,
    /// Whether propagation must be complete for all choices, or for all but a few.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    strategy: Strategy,
    /// The seed of all random samples.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0, help_heading = "Running"))]
    seed: u64,
    /// The format that the result will be written in. A run that resumes another is refused if
    /// that cannot hold its count of tests.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    format: Option<Format>,
}

impl_new!(CompileOptions);

/// Adds to a formula the clauses that unit propagation needs to find what a set of choices forces. It
/// is exact if that is cheap. As [`Format::Dimacs`] the result is the whole formula; the other formats
/// list what was learned.
pub fn compile(input: &Input, options: &CompileOptions, context: &Context) -> Result<Learned> {
    let context = &context.begin(&input.warnings);
    let is_exact = options.strategy.method == Method::Exact;
    require!(
        is_exact || !options.replace,
        "--replace needs --exact: only then do the clauses keep all of the input"
    );
    let needs_formula = || {
        invalid!(
            "{}: only a formula can be compiled; for other inputs, use `hornpac learn`",
            input.name
        )
    };
    let input = input.negated().ok_or_else(needs_formula)?;
    let read = |path| {
        let wanted = (options.strategy.method, Form::Minimal);
        Resumed::read(path, Role::Resumed, &input, wanted, options.format, context)
    };
    let mut resumed = options.resume.as_deref().map(read).transpose()?;
    let input = &resumed.as_ref().map_or(input, |resumed| resumed.saved.input.clone());
    let (statements, vocabulary) =
        (input.domain.statements().ok_or_else(needs_formula)?, input.vocabulary());
    let mut default = default_for(input.domain(), Algorithm::Closure);
    default.distributions.push(Distribution::Clicks);
    let plan =
        Plan::new(options.strategy.clone(), options.promise.resolve(default.clone())?, context)?;
    let mut plan = Plan { seed: options.seed, ..plan };
    let origin = input.origin(plan.arguments(&default).flag("--replace", options.replace));
    input.admit(&mut plan.promise.distributions, context)?;
    options.strategy.warn_of_size(vocabulary.len(), context);

    let before = statements.propagation(vocabulary);
    let mut earlier = Theory::of_literals(vocabulary.len() / 2);
    if let Some(resumed) = &mut resumed {
        earlier.extend(resumed.validate(input, &mut plan)?);
    }
    // Whoever names a distribution wants to study it.
    let tries_exact = PromiseOptions::beyond(&plan.promise, &default).distributions.is_none()
        && vocabulary.len() / 2 <= BUDGET_VARIABLES;
    context.stage("solving");
    let compiler =
        Compiler { input, before: &before, tries_exact, replace: options.replace, context };
    let attempt = compiler.run(&mut plan, earlier)?;
    let replaces = options.replace && attempt.outcome.status == Status::Exact;
    if options.replace && !replaces {
        context.warn("the run did not finish, so the input's clauses are kept");
    }

    context.stage("measuring");
    let kinds = kinds_of_use(&plan, &attempt.outcome.status);
    let errors_before = errors(&before, &kinds, input, options.seed, context)?;
    let errors_after = match attempt.outcome.status {
        Status::Exact => Some(vec![Estimate::default(); kinds.len()]),
        _ => errors(&attempt.outcome.theory, &kinds, input, options.seed, context)?,
    };
    let view = &View::new();
    let conclusion = Conclusion { plan: Some(&plan), input: Some(input), ..Conclusion::new(view) };
    let mut learned = conclusion.draw(attempt, context)?;
    learned.document.origin = Some(origin);
    learned.document.input_clauses = (!replaces).then(|| statements.cnf.clone());
    learned.summary.push(size(&learned.document));
    if let Some((before, after)) = errors_before.zip(errors_after).filter(|_| !kinds.is_empty()) {
        learned.summary.push(format!(
            "Unit propagation misses something, measured on {} each, with 95% intervals:",
            count(SAMPLES, "fresh draw")
        ));
        learned.summary.extend(
            izip!(&kinds, before, after).map(|(kind, before, after)| gain(kind, before, after)),
        );
    }
    Ok(learned)
}

struct Compiler<'a> {
    input: &'a Input,
    /// Unit propagation on the input.
    before: &'a Theory,
    /// Whether an approximation is sought only if the exact result is beyond the budget.
    tries_exact: bool,
    /// Whether an exact result takes the place of the input's clauses. Any other is on top of them.
    replace: bool,
    context: &'a Context,
}

impl Compiler<'_> {
    /// Goes on from `earlier` rules.
    fn run(&self, plan: &mut Plan, mut earlier: Theory) -> Result<Attempt> {
        let (domain, is_exact) = (self.input.domain(), plan.method() == Method::Exact);
        let observer = |event: hornpac_core::Event<'_>| self.context.tell(Event::Learning(event));
        let knowledge = || Knowledge::new(self.input.vocabulary().clone());
        let from = |start: Theory, initial_rules| Plan {
            strategy: plan.strategy.clone().initial_rules(initial_rules),
            resumed: Some(start),
            ..plan.clone()
        };
        let mut counts = Counts::default();
        // An exact run knows only the vocabulary, so it learns what hidden variables would give too.
        if is_exact || (self.tries_exact && plan.method() == Method::Approximate) {
            let effort = if is_exact { Effort::Unlimited } else { Effort::Budget };
            let run = || from(earlier, true).exactly(domain, effort, observer);
            let mut attempt = Attempt::counting(domain, knowledge(), run)?;
            let is_done = attempt.outcome.status == Status::Exact;
            if is_exact || is_done || attempt.failure.is_some() || plan.cancel.check().is_err() {
                plan.was_trying_exact = !is_exact;
                if !(self.replace && is_done) {
                    attempt.outcome.theory = self.on_input(&attempt.outcome.theory)?;
                }
                return Ok(attempt);
            }
            // Its rules owe nothing to any sample, and go to the root of what propagation misses.
            (earlier, counts) = (attempt.outcome.theory, attempt.outcome.counts);
        }
        let mut attempt =
            Attempt::run(&from(self.on_input(&earlier)?, false), domain, knowledge(), observer)?;
        attempt.outcome.counts += counts;
        Ok(attempt)
    }

    /// The input's clauses, with those `rules` that are not among them.
    fn on_input(&self, rules: &Theory) -> Result<Theory> {
        let stated: HashSet<Rule> = self.input.domain.oracle()?.known_rules().into_iter().collect();
        let mut theory = self.before.clone();
        theory.extend(rules.rules().filter(|rule| !stated.contains(rule)).cloned());
        Ok(theory)
    }
}

/// What to measure. Whole configurations take long, so only if they were asked for, and what was given up
/// has been measured.
fn kinds_of_use(plan: &Plan, status: &Status) -> Vec<Distribution> {
    let clicks = plan.promise.distributions.iter().find(|&own| *own == Distribution::Clicks);
    let kinds = [&Distribution::Choices].into_iter().chain(clicks);
    kinds.filter(|&kind| status.given_up().iter().all(|(own, _)| own != kind)).cloned().collect()
}

/// How often propagation misses something under each of the `kinds` of use, if there is time to measure it.
fn errors(
    theory: &Theory,
    kinds: &[Distribution],
    input: &Input,
    seed: u64,
    context: &Context,
) -> Result<Option<Vec<Estimate>>> {
    let estimator = Estimator::new(SAMPLES).seed(seed).all_valid(true);
    let estimator = estimator.threads(context.threads).cancel(context.cancel.clone());
    let errors = estimator.errors(input.domain.oracle()?.as_mut(), theory, kinds);
    Ok(errors.unless_cancelled()?.map(|errors| errors.iter().map(|own| own.strong).collect()))
}

fn size(document: &Document) -> String {
    let heads: usize = document.rules.iter().map(|rule| rule.heads().count()).sum();
    let learned = count(heads, "clause");
    match document.input_clauses.as_ref().map(|input| count(input.clauses().len(), "clause")) {
        Some(input) => format!("The result is the input's {input} and {learned} more."),
        None => format!("The result is {learned} in place of the input's."),
    }
}

fn gain(kind: &Distribution, before: Estimate, after: Estimate) -> String {
    let [before, after] = [before, after].map(|Estimate { value, low, high, .. }| match high {
        0.0 => "none".into(),
        _ => format!(
            "{} ({} to {})",
            percent(value),
            percent(round(low, 2)),
            percent(round(high, 2))
        ),
    });
    let uses =
        if *kind == Distribution::Clicks { "whole configurations" } else { "sets of choices" };
    format!("  in {uses}: {before} before, {after} after")
}
