//! One run of a sweep: learning, measuring, and the row that says how it went.

use std::path::Path;
use std::time::{Duration, Instant};

use hornpac_core::{Distribution, Form, Outcome, Status};
use hornpac_expert::Knowledge;
use hornpac_formats::{digest, digest_of_sources, printable};
use itertools::Itertools;

use super::grid::Point;
use super::options::SweepOptions;
use super::row::{FORMAT_VERSION, Row};
use crate::engine::{Attempt, Judge, Plan, Strategy, default_for};
use crate::input::Input;
use crate::rules::{Conclusion, View, in_form};
use crate::runtime::{Context, Output, Result, ResultExt, invalid, round, share};

/// Under a time limit, measuring a run that has finished may take at least this long.
const MEASURING_TIME: Duration = Duration::from_secs(60);

/// An input, and what all its runs share.
pub(super) struct Subject<'a> {
    input: &'a Input,
    strategy: Strategy,
    judge: Judge<'a>,
    blank: Row,
    /// Starts the names of its rule files.
    pub(super) stem: String,
}

impl<'a> Subject<'a> {
    /// `input` is one of `all`.
    pub(super) fn new(
        input: &'a Input,
        all: &[Input],
        strategy: Strategy,
        options: &SweepOptions,
    ) -> Result<Self> {
        let (name, vocabulary) = (input.name(), input.vocabulary());
        let limit = options.time_limit.map(|limit| limit.as_secs_f64());
        let arguments =
            strategy.arguments().each("--time-limit", limit).and(input.arguments.clone());
        let quoted = |argument: String| match argument.split_once('=') {
            Some((flag, value)) => shlex::try_quote(value).map(|value| format!("{flag}={value}")),
            None => Ok(argument),
        };
        let command: Result<Vec<String>, _> =
            ["learn".into()].into_iter().chain(arguments.joined()).map(quoted).collect();
        let command =
            command.map_err(|cause| invalid!("{name}: an option cannot be recorded: {cause}"))?;
        let blank = Row {
            input: printable(name).trim().into(),
            eval_samples: options.measuring.samples,
            confidence: options.measuring.confidence,
            variables: vocabulary.len(),
            command: printable(&command.join(" ")).into(),
            format_version: FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION").into(),
            input_digest: input
                .sources()
                .map_or_else(|| digest(name), |sources| digest_of_sources(&sources)),
            vocabulary_digest: digest(&vocabulary.fingerprint()),
            ..Row::default()
        };
        let stem_of = |input: &Input| {
            Path::new(input.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        };
        let mut stem = stem_of(input);
        if all.iter().filter(|other| stem_of(other) == stem).count() > 1 {
            stem = format!("{stem}-{}", &digest(name)["sha256:".len()..][..8]);
        }
        Ok(Self { input, strategy, judge: Judge::new(input, options.measuring)?, blank, stem })
    }

    /// The row of a run that has not started.
    pub(crate) fn row(&self, Point { algorithm, promise, seed, .. }: &Point) -> Row {
        Row {
            learner: algorithm.to_string(),
            guarantee: promise.guarantee.to_string(),
            distribution: promise.distributions.iter().join("+"),
            bound: promise.bound.to_string(),
            epsilon: promise.epsilon,
            delta: promise.delta,
            seed: *seed,
            ..self.blank.clone()
        }
    }
}

pub(super) struct Trial<'a> {
    pub(super) options: &'a SweepOptions,
    pub(super) subject: &'a Subject<'a>,
    pub(super) point: &'a Point,
    /// Its signal is that of the whole sweep.
    pub(super) context: &'a Context,
}

impl Trial<'_> {
    /// Learns, measures, and writes the rules to `keep`. `None` if the whole sweep is stopped.
    pub(super) fn row(&self, keep: Option<Output>) -> Result<Option<Row>> {
        let Self { options, subject: Subject { input, strategy, .. }, point, .. } = self;
        if self.context.cancel.check().is_err() {
            return Ok(None);
        }
        let (started, limit) = (Instant::now(), options.time_limit);
        let plan = Plan::new(strategy.clone(), point.promise.clone(), &self.within(limit))?;
        let plan = Plan { algorithm: point.algorithm, seed: point.seed, ..plan };
        let outcome = plan.run(input.domain(), |_| ())?;
        let (seconds, counts) = (round(started.elapsed().as_secs_f64(), 4), outcome.counts);

        let is_stopped = outcome.status == Status::Stopped;
        let allowance =
            limit.map(|limit| if is_stopped { limit } else { limit.max(MEASURING_TIME) });
        let vocabulary = input.vocabulary().clone();
        let mut canonical =
            in_form(&outcome, vocabulary.clone(), Some(Form::Canonical), &self.within(allowance))?;
        canonical.left_out = input.left_out.clone();
        let rules = canonical.rules.iter().map(|rule| input.vocabulary().show(rule) + "\n");
        let mut row = Row {
            rules_digest: digest(&rules.collect::<String>()),
            status: canonical.status_word(),
            rules: canonical.rules.len(),
            equivalence_queries: counts.equivalence_queries,
            membership_queries: counts.membership_queries,
            closure_queries: counts.closure_queries,
            implication_queries: counts.implication_queries,
            drawing_queries: counts.drawing_queries,
            samples: counts.samples,
            seconds,
            ..self.subject.row(point)
        };
        let measured = self.measure(&outcome, &mut row, &self.within(allowance));
        if measured.unless_cancelled()?.is_none() {
            row.error_kind = "stopped".into();
        }
        if self.context.cancel.check().is_err() {
            return Ok(None);
        }
        if let Some(output) = keep {
            let view = &View::new().form(options.form);
            let conclusion = Conclusion { input: Some(input), ..Conclusion::new(view) };
            let attempt = Attempt::new(Ok(outcome), Knowledge::new(vocabulary))?;
            let mut kept = conclusion.draw(attempt, &self.within(allowance))?.document;
            kept.origin = Some(plan.origin(
                input,
                &default_for(input.domain(), point.algorithm),
                view.arguments(),
            ));
            kept.seed = point.seed;
            output.write(|out| kept.write(options.format, out))?;
        }
        Ok(Some(row))
    }

    /// A context of this run alone, with a time limit from now on if there is one.
    fn within(&self, limit: Option<Duration>) -> Context {
        let context = self.context.begin(&self.subject.input.warnings).observer(|_| ());
        let cancel = &self.context.cancel;
        context.cancel(limit.map_or_else(|| cancel.clone(), |limit| cancel.with_time_limit(limit)))
    }

    fn measure(&self, outcome: &Outcome, row: &mut Row, context: &Context) -> Result<()> {
        let (Subject { input, judge, .. }, Point { promise, seed, .. }) =
            (self.subject, self.point);
        let rules = outcome.rules(self.options.form, &context.cancel)?;
        let invalid = input.refute(&rules, &context.cancel)?.len();
        row.precision = Some(share(rules.len() - invalid, rules.len()));
        let measured = judge.measure(&outcome.theory, &promise.distributions, *seed, context)?;
        row.recall = measured.recall.map(|(part, whole)| share(part, whole));
        row.error_kind = if measured.is_exact { "exact" } else { "estimated" }.into();
        for errors in &measured.errors {
            let estimate = errors.of(promise.guarantee);
            let worst = |so_far: Option<f64>, new: f64| Some(so_far.unwrap_or(0.0).max(new));
            row.error = worst(row.error, estimate.value);
            row.error_low = worst(row.error_low, estimate.low);
            row.error_high = worst(row.error_high, estimate.high);
            row.weak_error = worst(row.weak_error, errors.weak.value);
            row.strong_error = worst(row.strong_error, errors.strong.value);
            let column = match errors.distribution {
                Distribution::Uniform => &mut row.error_uniform,
                Distribution::Scales => &mut row.error_scales,
                Distribution::Frequent => &mut row.error_frequent,
                Distribution::Choices => &mut row.error_choices,
                Distribution::Clicks => &mut row.error_clicks,
                _ => continue,
            };
            *column = Some(estimate.value);
        }
        Ok(())
    }
}
