//! `compile`: the clauses that make unit propagation on a formula complete.

use std::io::{self, Write};
use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_core::measure::{Estimate, Estimator};
use hornpac_core::{Distribution, Status, Theory};
use hornpac_expert::Knowledge;
use hornpac_formats::Format;

use crate::context::{Context, Event};
use crate::error::{Result, ResultExt, invalid, require};
use crate::files::Role;
use crate::findings::{Ending, Findings};
use crate::input::Input;
use crate::interview::Attempt;
use crate::promise::{PromiseOptions, default_for};
use crate::rules::{Conclusion, Learned, View};
use crate::saved::Saved;
use crate::strategy::{Method, Plan, Strategy};
use crate::words::{count, percent, round};

/// The sets on which the errors before and after are estimated.
const SAMPLES: u64 = 200;

/// The options of [`compile`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct CompileOptions {
    /// Sets whether propagation must be complete for all choices, or for all but a few.
    #[setters(into)]
    strategy: Strategy,
    /// Sets how few.
    promise: PromiseOptions,
    /// Sets the seed of all samples.
    seed: u64,
    /// Sets whether an exact result takes the place of the input's clauses. It then has only
    /// clauses over the vocabulary, and none is absorbed by the others.
    replace: bool,
    /// Sets a file of clauses or rules to go on from.
    #[setters(into)]
    resume: Option<PathBuf>,
    /// Sets the format that the result will be written in. A run that resumes another is refused if
    /// that cannot hold its count of tests.
    #[setters(into)]
    format: Option<Format>,
}

impl CompileOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

/// A formula on which unit propagation finds what a set of choices forces. As [`Format::Dimacs`] it
/// is the whole formula; the other formats list what was learned.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The clauses that were learned.
    pub learned: Learned,
    /// The share of `choices` for which propagation on the input misses something, if there was time
    /// to measure it.
    pub error_before: Option<Estimate>,
    /// The same for the result.
    pub error_after: Option<Estimate>,
}

/// Adds to a formula the clauses that unit propagation needs.
pub fn compile(input: &Input, options: &CompileOptions, context: &Context) -> Result<Compiled> {
    let context = &context.begin(&input.warnings);
    let is_exact = options.strategy.method == Method::Exact;
    require!(
        is_exact || !options.replace,
        "--replace needs --exact: only then do the clauses keep all of the input"
    );
    let needs_formula = || invalid!("{}: only a formula can be compiled", input.name);
    let input = input.negated().ok_or_else(needs_formula)?;
    let saved = options
        .resume
        .as_ref()
        .map(|path| {
            Saved::resume(
                path,
                Role::Resumed,
                &input,
                (options.strategy.method, options.format),
                context,
            )
        })
        .transpose()?;
    let input = saved.as_ref().map_or(&input, |saved| &saved.input);
    let (statements, vocabulary) =
        (input.domain.statements().ok_or_else(needs_formula)?, input.vocabulary());
    let default = default_for(input.domain());
    let plan =
        Plan::new(options.strategy.clone(), options.promise.resolve(default.clone())?, context)?;
    let mut plan = Plan { seed: options.seed, ..plan };
    let origin = input.origin(plan.arguments(&default).flag("--replace", options.replace));
    options.strategy.warn_of_size(vocabulary.len(), context);

    // An exact run knows only the vocabulary, so it learns what hidden variables would give too.
    let before = statements.propagation(vocabulary);
    let mut start =
        if is_exact { Theory::of_literals(vocabulary.len() / 2) } else { before.clone() };
    if let Some(saved) = &saved {
        let valid = saved.validated(input, context)?;
        plan.history = Some(saved.history(&valid));
        start.extend(valid);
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
    let conclusion = Conclusion {
        view: &View::new(),
        orbits: false,
        plan: Some(&plan),
        input: Some(input),
        is_testimony: false,
        remarks: &|_| Vec::new(),
    };
    let mut learned = conclusion.draw(attempt, context)?;
    learned.document.origin = Some(origin);
    learned.document.input_clauses = (!replaces).then(|| statements.cnf.clone());
    Ok(Compiled { learned, error_before, error_after })
}

fn error(theory: &Theory, input: &Input, seed: u64, context: &Context) -> Result<Option<Estimate>> {
    let estimator = Estimator::new(SAMPLES).seed(seed).all_valid(true);
    let estimator = estimator.threads(context.threads).cancel(context.cancel.clone());
    let errors =
        estimator.errors(input.domain.oracle()?.as_mut(), theory, &[Distribution::Choices]);
    Ok(errors.unless_cancelled()?.map(|errors| errors[0].strong))
}

impl Findings for Compiled {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.learned.write(format, out)
    }

    fn ending(&self) -> Ending {
        self.learned.ending()
    }

    fn warnings(&self) -> &[String] {
        self.learned.warnings()
    }

    fn summary(&self) -> Vec<String> {
        let document = &self.learned.document;
        let learned =
            count(document.rules.iter().map(|rule| rule.heads().count()).sum::<usize>(), "clause");
        let mut lines = self.learned.summary();
        lines.push(match &document.input_clauses {
            Some(input) => format!(
                "The result is the input's {} and {learned} more.",
                count(input.clauses().len(), "clause")
            ),
            None => format!("The result is {learned} in place of the input's."),
        });
        let show = |Estimate { value, low, high, .. }| match high {
            0.0 => "none".into(),
            _ => format!(
                "{} ({} to {})",
                percent(value),
                percent(round(low, 2)),
                percent(round(high, 2))
            ),
        };
        if let (Some(before), Some(after)) = (self.error_before, self.error_after) {
            lines.push(format!(
                "Choices for which unit propagation misses something: {} before, {} after. Measured on \
                 {}, with 95% intervals.",
                show(before),
                show(after),
                count(SAMPLES, "fresh set")
            ));
        }
        lines
    }
}
