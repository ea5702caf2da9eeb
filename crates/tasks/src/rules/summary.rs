//! What a run promises and what it cost, in plain words.

use std::time::Duration;

use hornpac_core::{Acceptance, Cancel, Distribution, Guarantee, Outcome, Rule, Status};
use hornpac_formats::Document;
use itertools::Itertools;

use crate::words::{count, percent, thousands};

/// A warning if rules that end in false would have kept the promise almost alone.
pub(super) fn empty_promise(acceptance: &Acceptance, document: &Document) -> Option<String> {
    let Acceptance { promise, samples, consistent, .. } = acceptance;
    let most = *consistent.iter().max()?;
    // At a share of ε, "everything implies false" would keep the promise.
    let nearly_none = (5.0 * promise.epsilon).min(0.05).max(promise.epsilon);
    if most as f64 > nearly_none * *samples as f64
        || (document.all_valid && document.rules == [Rule::conflict([])])
    {
        return None;
    }
    let remedy = if promise.distributions.contains(&Distribution::Scales) {
        "a smaller --epsilon, or --project to fewer variables"
    } else {
        "--distribution uniform+scales"
    };
    let (consistent, all) = (consistent.iter().sum::<u64>(), samples * consistent.len() as u64);
    Some(format!(
        "{} of the {all} final samples were contradictory, so the promise says little; try {remedy}",
        all - consistent
    ))
}

/// `found` is the number of rules before any filter, and `work` what the oracle really did.
pub(super) fn summarize(
    document: &Document,
    found: usize,
    elapsed: Duration,
    work: Option<String>,
) -> Vec<String> {
    let validity = if document.all_valid {
        "Every rule is proved valid."
    } else {
        "Some rules may be invalid."
    };
    let (rules, variables) = (count(found, "rule"), count(document.vocabulary.len(), "variable"));
    let seconds = elapsed.as_secs_f64();
    let mut lines = vec![format!("Found {rules} over {variables} in {seconds:.2} s. {validity}")];
    lines.extend(document.filters.iter().map(|filter| format!("Shown: {filter}.")));
    lines.extend(claim(document));
    lines.extend(cost(document, work));
    lines
}

fn claim(document: &Document) -> Vec<String> {
    let is_false = document.rules == [Rule::conflict([])];
    vec![match &document.status {
        _ if document.all_valid && is_false => {
            "The input is unsatisfiable: it has no model.".into()
        }
        Status::Pac(Acceptance { promise, sampled: false, .. }) => format!(
            "With probability at least {}, no vote went wrong and they are the whole envelope.",
            percent(1.0 - promise.delta)
        ),
        Status::Open => "Some questions are open, so valid rules may be missing.".into(),
        Status::Pac(acceptance) => {
            let doubt = is_false
                .then(|| "No sample had a model: the input seems to be unsatisfiable.".into());
            return explain(acceptance, document.seed).into_iter().chain(doubt).collect();
        }
        Status::Exact if document.min_support > 0 => format!(
            "Every valid rule whose premise is in {} or more follows from them.",
            count(document.min_support, "row")
        ),
        Status::Exact => "They are exact: every valid rule follows from them.".into(),
        Status::Bounded(literals) => format!(
            "Every valid Horn clause of at most {} follows from them.",
            count(*literals, "literal")
        ),
        _ => "The run was stopped early, so nothing is promised about the rules that are missing."
            .into(),
    }]
}

fn cost(document: &Document, work: Option<String>) -> Option<String> {
    let counts = document.counts;
    let asked = [
        (counts.equivalence_queries, "equivalence query"),
        (counts.membership_queries, "membership query"),
        (counts.closure_queries, "closure query"),
        (counts.implication_queries, "implication query"),
        (counts.samples, "sample"),
    ];
    let asked = asked
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|&(number, noun)| count(number, noun))
        .join(", ");
    let cost = [asked].into_iter().filter(|asked| !asked.is_empty()).chain(work).join("; ");
    (!cost.is_empty()).then(|| format!("Cost: {cost}."))
}

/// The sizes of the full dependency graphs, if the run has found just those.
pub(super) fn count_pairs(outcome: &Outcome, cancel: &Cancel) -> Option<String> {
    let pairs =
        (outcome.status == Status::Bounded(2)).then(|| outcome.theory.count_pairs(cancel))?.ok()?;
    let [core, dead, requires, excludes] =
        [pairs.core, pairs.dead, pairs.requires, pairs.excludes].map(thousands);
    Some(format!("In all: {core} core, {dead} dead, {requires} requires, {excludes} excludes."))
}

fn explain(Acceptance { promise, samples, consistent, .. }: &Acceptance, seed: u64) -> [String; 2] {
    let claim = match promise.guarantee {
        Guarantee::Weak => "they tell whether a random set is closed",
        _ => "they give a random set exactly its true consequences",
    };
    let (chance, share) = (percent(1.0 - promise.delta), percent(1.0 - promise.epsilon));

    let each = promise
        .distributions
        .iter()
        .zip(consistent)
        .map(|(name, fine)| format!("`{name}` ({fine} consistent)"));
    [
        format!("With probability at least {chance}, {claim} at least {share} of the time."),
        format!(
            "They passed a test on {} from {}, with seed {seed}.",
            count(*samples, "fresh set"),
            each.format(" and as many from ")
        ),
    ]
}
