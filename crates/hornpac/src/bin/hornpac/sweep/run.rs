//! One run of a sweep: learning, measuring, and the row that says how it went.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use hornpac::formats::Format;
use hornpac::{Cancel, Distribution, Error, Form, Outcome, Rule, Status};
use itertools::Itertools;

use super::{Point, Row};
use crate::console::round;
use crate::input::Input;
use crate::measurement::{Judge, share};
use crate::options::LearningOptions;
use crate::output::Output;
use crate::{presentation, stop};

/// Under a time limit, measuring a run that has finished may take at least this long.
const MEASURING_TIME: Duration = Duration::from_secs(60);

/// An input, and what all its runs share.
pub struct Subject<'a> {
    pub input: &'a Input,
    pub judge: Judge<'a>,
    pub blank: Row,
    /// Starts the names of its rule files.
    pub stem: String,
}

impl Subject<'_> {
    /// The row of a run that has not started.
    pub fn row(&self, Point { algorithm, promise, seed, .. }: &Point) -> Row {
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

pub struct Run<'a> {
    pub learning: &'a LearningOptions,
    pub subject: &'a Subject<'a>,
    pub point: &'a Point,
    pub threads: usize,
}

impl Run<'_> {
    /// Learns and measures. `None` if the whole sweep is `interrupted`.
    pub fn row(
        &self,
        keep: Option<(&Path, Form, Format)>,
        interrupted: &Cancel,
    ) -> Result<Option<Row>> {
        if interrupted.is_requested() {
            return Ok(None);
        }
        let Self { learning, subject: Subject { input, .. }, point, .. } = self;
        let limit = learning.time_limit;
        let (started, cancel) = (Instant::now(), stop::within(interrupted, limit));
        let plan = learning.plan(
            point.algorithm,
            point.promise.clone(),
            (point.seed, self.threads),
            &cancel,
        );
        let (outcome, _) = plan.run(input, |_| ())?;
        let (seconds, counts) = (round(started.elapsed().as_secs_f64(), 4), outcome.counts);

        let is_stopped = outcome.status == Status::Stopped;
        let allowance =
            limit.map(|limit| if is_stopped { limit } else { limit.max(MEASURING_TIME) });
        let cancel = stop::within(interrupted, allowance);
        let document = |form| presentation::document(&outcome, &input.vocabulary, form, &cancel);
        let canonical = document(Form::Canonical);
        let mut row = Row {
            status: canonical.status.to_string(),
            rules: canonical.rules.len(),
            equivalence_queries: counts.equivalence_queries,
            membership_queries: counts.membership_queries,
            closure_queries: counts.closure_queries,
            implication_queries: counts.implication_queries,
            samples: counts.samples,
            seconds,
            ..self.subject.row(point)
        };
        let kept = keep.map(|(path, form, format)| (path, document(form), format));
        let cancel = stop::within(interrupted, allowance);
        match self.measure(&outcome, &canonical.rules, &mut row, &cancel) {
            Err(Error::Cancelled) => row.error_kind = "stopped".into(),
            other => other?,
        }
        if interrupted.is_requested() {
            return Ok(None);
        }
        if let Some((path, mut document, format)) = kept {
            presentation::annotate(&mut document, point.seed, &input.warnings);
            input.add_supports(&mut document);
            Output::File(path.into()).write(|out| document.write(format, out))?;
        }
        Ok(Some(row))
    }

    fn measure(
        &self,
        outcome: &Outcome,
        canonical: &[Rule],
        row: &mut Row,
        cancel: &Cancel,
    ) -> hornpac::Result<()> {
        let (judge, Point { promise, seed, .. }) = (&self.subject.judge, self.point);
        let invalid = judge.refute(canonical, cancel)?.len();
        row.precision = Some(share((canonical.len() - invalid, canonical.len())));
        let measured = judge.measure(
            &outcome.theory,
            &promise.distributions,
            (*seed, self.threads),
            cancel,
        )?;
        row.recall = measured.recall.map(share);
        row.error_kind = if measured.is_exact { "exact" } else { "estimated" }.into();
        for errors in &measured.errors {
            let estimate = errors.of(promise.guarantee);
            let worst = |so_far: Option<f64>, new: f64| Some(so_far.unwrap_or(0.0).max(new));
            row.error = worst(row.error, estimate.value);
            row.error_low = worst(row.error_low, estimate.low);
            row.error_high = worst(row.error_high, estimate.high);
            *match errors.distribution {
                Distribution::Uniform => &mut row.error_uniform,
                Distribution::Scales => &mut row.error_scales,
                _ => &mut row.error_frequent,
            } = Some(estimate.value);
        }
        Ok(())
    }
}
