//! `compile`: the clauses that make unit propagation on a formula complete.

use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_core::measure::{Estimate, Estimator};
use hornpac_core::{Algorithm, Distribution, Form, Status, Theory};
use hornpac_expert::Knowledge;
use hornpac_formats::{Document, Format};

use crate::engine::{Attempt, Method, Plan, PromiseOptions, Resumed, Strategy, default_for};
use crate::input::Input;
use crate::rules::{Conclusion, Learned, View};
use crate::runtime::{
    Context, Event, Result, ResultExt, Role, count, impl_new, invalid, percent, require, round,
};

/// The sets on which the errors before and after are estimated.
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

/// Adds to a formula the clauses that unit propagation needs to find what a set of choices forces. As
/// [`Format::Dimacs`] the result is the whole formula; the other formats list what was learned.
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
    let default = default_for(input.domain(), Algorithm::Closure);
    let plan =
        Plan::new(options.strategy.clone(), options.promise.resolve(default.clone())?, context)?;
    let mut plan = Plan { seed: options.seed, ..plan };
    let origin = input.origin(plan.arguments(&default).flag("--replace", options.replace));
    options.strategy.warn_of_size(vocabulary.len(), context);

    // An exact run knows only the vocabulary, so it learns what hidden variables would give too.
    let before = statements.propagation(vocabulary);
    let mut start =
        if is_exact { Theory::of_literals(vocabulary.len() / 2) } else { before.clone() };
    if let Some(resumed) = &mut resumed {
        start.extend(resumed.validate(input, &mut plan)?);
    }
    plan.strategy.initial_rules = is_exact;
    plan.resumed = Some(start);
    context.stage("solving");
    let observer = |event: hornpac_core::Event<'_>| context.tell(Event::Learning(event));
    let mut attempt =
        Attempt::run(&plan, input.domain(), Knowledge::new(vocabulary.clone()), observer)?;
    let replaces = options.replace && attempt.outcome.status == Status::Exact;
    if is_exact && !replaces {
        let learned = std::mem::replace(&mut attempt.outcome.theory, before.clone());
        attempt.outcome.theory.extend(learned.rules().cloned());
    }
    if options.replace && !replaces {
        context.warn("the run did not finish, so the input's clauses are kept");
    }

    context.stage("measuring");
    let error_before = error(&before, input, options.seed, context)?;
    let error_after = match attempt.outcome.status {
        Status::Exact => Some(Estimate::default()),
        _ => error(&attempt.outcome.theory, input, options.seed, context)?,
    };
    let view = &View::new();
    let conclusion = Conclusion { plan: Some(&plan), input: Some(input), ..Conclusion::new(view) };
    let mut learned = conclusion.draw(attempt, context)?;
    learned.document.origin = Some(origin);
    learned.document.input_clauses = (!replaces).then(|| statements.cnf.clone());
    learned.summary.push(size(&learned.document));
    learned
        .summary
        .extend(error_before.zip(error_after).map(|(before, after)| gain(before, after)));
    Ok(learned)
}

/// The share of `choices` for which propagation misses something, if there is time to measure it.
fn error(theory: &Theory, input: &Input, seed: u64, context: &Context) -> Result<Option<Estimate>> {
    let estimator = Estimator::new(SAMPLES).seed(seed).all_valid(true);
    let estimator = estimator.threads(context.threads).cancel(context.cancel.clone());
    let errors =
        estimator.errors(input.domain.oracle()?.as_mut(), theory, &[Distribution::Choices]);
    Ok(errors.unless_cancelled()?.map(|errors| errors[0].strong))
}

fn size(document: &Document) -> String {
    let heads: usize = document.rules.iter().map(|rule| rule.heads().count()).sum();
    let learned = count(heads, "clause");
    match document.input_clauses.as_ref().map(|input| count(input.clauses().len(), "clause")) {
        Some(input) => format!("The result is the input's {input} and {learned} more."),
        None => format!("The result is {learned} in place of the input's."),
    }
}

fn gain(before: Estimate, after: Estimate) -> String {
    let [before, after] = [before, after].map(|Estimate { value, low, high, .. }| match high {
        0.0 => "none".into(),
        _ => format!(
            "{} ({} to {})",
            percent(value),
            percent(round(low, 2)),
            percent(round(high, 2))
        ),
    });
    format!(
        "Choices for which unit propagation misses something: {before} before, {after} after. Measured on \
         {}, with 95% intervals.",
        count(SAMPLES, "fresh set")
    )
}
