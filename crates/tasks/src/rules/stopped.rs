//! What is known about the rules of a run that was stopped.

use std::time::Duration;

use hornpac_core::measure::Estimator;
use hornpac_core::{Outcome, Rule};
use hornpac_formats::Document;

use super::summary::quoted;
use crate::engine::{Method, Plan};
use crate::input::Input;
use crate::runtime::{Context, Result, ResultExt, count, percent};

/// Measuring may take this share of the run's time, within these limits. After a signal it gets the
/// least, since another one ends the process.
const SHARE: u32 = 10;
const LEAST: Duration = Duration::from_millis(250);
const MOST: Duration = Duration::from_secs(1);
const SAMPLES: u64 = 1600;

/// Finds out what it quickly can: whether there is a model, and a bound on the error.
pub(super) fn examine(
    document: &mut Document,
    outcome: &Outcome,
    input: &Input,
    plan: &Plan,
    context: &Context,
) -> Result<()> {
    context.stage("measuring the rules so far");
    let time = if context.cancel.is_requested() {
        LEAST
    } else {
        (context.elapsed() / SHARE).clamp(LEAST, MOST)
    };
    let (mut oracle, cancel) = (input.domain.oracle()?, context.cancel.delayed(time));
    oracle.set_cancel(&cancel);
    let is_empty = oracle.implies(&Rule::conflict([])).unless_cancelled()?;
    document.satisfiable = is_empty.map(|answer| !answer.is_valid());
    if document.satisfiable.is_some() && outcome.min_support == 0 {
        let estimator = Estimator::new(SAMPLES).seed(plan.seed).threads(plan.threads);
        let estimator = estimator.all_valid(outcome.all_valid).cancel(cancel);
        let has_rows = oracle.rows().is_some();
        let mut promise = plan.promise.clone();
        promise
            .distributions
            .retain(|own| has_rows || *own != hornpac_core::Distribution::Frequent);
        document.measured = estimator.bound(oracle.as_mut(), &outcome.theory, &promise)?;
    }
    Ok(())
}

/// What is known, and what would help. `plan` is there if the rules were examined.
pub(super) fn describe(document: &Document, plan: Option<&Plan>) -> Vec<String> {
    let mut lines = vec![
        "The run was stopped early, so nothing is promised about the rules that are missing."
            .into(),
    ];
    lines.extend(match document.complete_literals {
        0 => plan
            .map(|_| "Not even what is always true or never true is known to be complete.".into()),
        1 => Some("What is always true and never true is complete.".into()),
        2 => Some("What is always true, never true, required or excluded is complete.".into()),
        literals => Some(format!("Every valid rule of at most {literals} literals follows.")),
    });
    let Some(plan) = plan else { return lines };
    lines.extend(match document.satisfiable {
        None => Some("It is not even known whether the input is satisfiable.".into()),
        Some(false) => Some("The input is unsatisfiable: it has no model.".into()),
        Some(true) => None,
    });
    lines.push(match document.measured {
        Some(bound) => format!(
            "Measured, not promised: with {} confidence they are wrong on at most {} of the sets of \
             each kind ({} from {}).",
            percent(bound.confidence),
            percent(bound.error_high),
            count(bound.samples, "fresh set"),
            quoted(&plan.promise, ", ")
        ),
        None => "Their error could not be measured in the time that was left.".into(),
    });
    lines.push(advice(document, plan).into());
    lines
}

fn advice(document: &Document, plan: &Plan) -> &'static str {
    let seeks_short_rules = plan.algorithm == hornpac_core::Algorithm::Closure
        && document.complete_literals < plan.strategy.complete;
    match plan.method() {
        _ if document.satisfiable.is_none() => {
            "The very first query is too hard: only a longer --time-limit can help."
        }
        _ if plan.was_trying_exact => {
            "The time went into trying for an exact result. --distribution uniform+scales+choices+clicks skips that, and keeps the promise."
        }
        _ if document.scope.is_some() => "--resume goes on from these rules.",
        Method::Approximate if plan.algorithm != hornpac_core::Algorithm::Closure => {
            "The default --learner is faster, and keeps the same promise."
        }
        Method::Approximate if seeks_short_rules => {
            "The time went into finding all short rules. --complete 0 skips that, and keeps the promise."
        }
        Method::Approximate => {
            "A larger --epsilon or a smaller --project would end sooner, and --resume goes on."
        }
        Method::Bounded(_) => "Fewer --max-literals or a smaller --project would end sooner.",
        Method::Supported(_) => "A higher --min-support would end sooner.",
        _ => "Without --exact it would settle for a promise, and --resume goes on.",
    }
}
