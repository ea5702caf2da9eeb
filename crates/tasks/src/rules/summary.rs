//! What a run promises and what it cost, in plain words.

use std::time::Duration;

use hornpac_core::{Acceptance, Cancel, Distribution, Guarantee, Outcome, Rule, Status};
use hornpac_formats::Document;
use itertools::Itertools;

use crate::words::{count, percent, thousands};

/// A warning if rules that end in false would have kept the promise almost alone.
pub(super) fn empty_promise(acceptance: &Acceptance, document: &Document) -> Option<String> {
    let Acceptance { promise, samples, consistent, .. } = acceptance;
    let consistent = consistent.as_ref()?;
    let most = *consistent.iter().max()?;
    // At a share of ε, "everything implies false" would keep the promise.
    let nearly_none = (5.0 * promise.epsilon).min(0.05).max(promise.epsilon);
    if most as f64 > nearly_none * *samples as f64
        || (document.all_valid && document.rules == [Rule::conflict([])])
    {
        return None;
    }
    let remedy = if promise.distributions.contains(&Distribution::Choices) {
        "a smaller --epsilon"
    } else {
        "--distribution uniform+scales+choices"
    };
    let (consistent, all) = (consistent.iter().sum::<u64>(), samples * consistent.len() as u64);
    Some(format!(
        "{} of the {all} final samples were contradictory, so the promise says little; try {remedy}",
        all - consistent
    ))
}

/// `rules` is their number before any filter.
pub(crate) fn found(document: &Document, rules: usize, elapsed: Duration) -> Vec<String> {
    let validity = match (document.all_valid, document.is_testimony) {
        (true, false) => "Every rule is proved valid.",
        (true, true) => "Every rule was accepted by the oracle.",
        (false, _) => "Some rules may be invalid.",
    };
    let variables = count(document.vocabulary.without_negations().len(), "variable");
    let negations = if document.vocabulary.has_negations() { " and their negations" } else { "" };
    let (rules, seconds) = (count(rules, "rule"), elapsed.as_secs_f64());
    let mut lines =
        vec![format!("Found {rules} over {variables}{negations} in {seconds:.2} s. {validity}")];
    if !document.left_out.is_empty() {
        lines.push(format!(
            "Left out of the input: {}. All is said of the rest.",
            document.left_out
        ));
    }
    lines.extend(document.filters.iter().map(|filter| format!("Shown: {filter}.")));
    lines
}

/// What a run that has come to its end says about its rules.
pub(super) fn claim(document: &Document) -> Vec<String> {
    let is_false = document.rules == [Rule::conflict([])];
    let valid =
        if document.is_testimony { "that the oracle would accept" } else { "that is valid" };
    vec![match &document.status {
        _ if document.all_valid && is_false => {
            "The input is unsatisfiable: it has no model.".into()
        }
        Status::Pac(Acceptance { promise, sampled: false, .. }) => format!(
            "With probability at least {}, no vote went wrong and they are the whole envelope.",
            percent(1.0 - promise.delta)
        ),
        Status::Pac(acceptance) => {
            let doubt = is_false
                .then(|| "No sample had a model: the input seems to be unsatisfiable.".into());
            return promise(acceptance, document).into_iter().chain(doubt).collect();
        }
        Status::Exact if document.min_support > 0 => format!(
            "Every valid rule whose premise is in {} or more follows from them.",
            count(document.min_support, "row")
        ),
        Status::Exact if document.vocabulary.has_negations() => {
            "They are exact: unit propagation finds all that any set of choices forces.".into()
        }
        Status::Exact => format!("They are exact: every rule {valid} follows from them."),
        Status::Bounded(literals) => format!(
            "Every {}clause of at most {} {valid} follows from them.",
            if document.vocabulary.has_negations() { "" } else { "Horn " },
            count(*literals, "literal")
        ),
        _ => "Some questions are open, so valid rules may be missing.".into(),
    }]
}

pub(crate) fn cost(document: &Document, work: Option<String>) -> Option<String> {
    let counts = document.counts;
    let asked = [
        (counts.equivalence_queries, "equivalence query"),
        (counts.membership_queries, "membership query"),
        (counts.closure_queries, "closure query"),
        (counts.implication_queries, "implication query"),
        (counts.samples, "sample"),
        (counts.drawing_queries, "drawing query"),
    ];
    let asked = asked
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|&(number, noun)| count(number, noun))
        .join(", ");
    let cost = [asked].into_iter().filter(|asked| !asked.is_empty()).chain(work).join("; ");
    (!cost.is_empty()).then(|| format!("Cost: {cost}."))
}

/// The sizes of the full dependency graphs, if the run has found just those. They can be the square
/// of what was found, so counting is given up once it takes much longer than the run did.
pub(super) fn count_pairs(
    outcome: &Outcome,
    cancel: &Cancel,
    elapsed: std::time::Duration,
) -> Option<String> {
    let cancel = &cancel.with_time_limit(elapsed + Duration::from_secs(2));
    let pairs = (outcome.status == Status::Bounded(2) && !outcome.theory.has_negations())
        .then(|| outcome.theory.count_pairs(cancel))?
        .ok()?;
    let [core, dead, requires, excludes] =
        [pairs.core, pairs.dead, pairs.requires, pairs.excludes].map(thousands);
    Some(format!("In all: {core} core, {dead} dead, {requires} requires, {excludes} excludes."))
}

/// The promise, with the kinds of set that it is about.
fn promise(acceptance: &Acceptance, document: &Document) -> Vec<String> {
    let Acceptance { promise, samples, consistent, .. } = acceptance;
    let (chance, share) = (percent(1.0 - promise.delta), percent(1.0 - promise.epsilon));
    let claim = match promise.guarantee {
        Guarantee::Weak => "they tell whether a set has all its consequences, for",
        _ => "they give all the consequences, and no others, of",
    };
    let kinds = if promise.distributions.len() > 1 { "each of these kinds" } else { "this kind" };
    let mut lines = vec![format!(
        "With probability at least {chance}, {claim} at least {share} of the sets of {kinds}:"
    )];
    let items =
        if document.vocabulary.has_negations() { "variables or negations" } else { "variables" };
    for (place, distribution) in promise.distributions.iter().enumerate() {
        let sets = match distribution {
            Distribution::Uniform => {
                format!("about half of all {items} at random, whether or not they fit together")
            }
            Distribution::Scales => {
                format!("few or many {items} at random, whether or not they fit together")
            }
            Distribution::Choices => {
                format!("up to 63 {items} at random that fit together, as in a configurator")
            }
            _ => "a random part of a row, mostly of a long one".into(),
        };
        let name = format!("{distribution}:");
        let counted =
            consistent.as_ref().map(|counts| format!(", {} consistent", thousands(counts[place])));
        let (tested, counted) = (thousands(*samples), counted.unwrap_or_default());
        lines.push(format!("  {name:<9} {sets} ({tested} tested{counted})"));
    }
    let is_about_use =
        |it: &Distribution| matches!(it, Distribution::Choices | Distribution::Frequent);
    let others = match promise.distributions.iter().any(is_about_use) {
        true => "sets that are picked in another way",
        false => "sets that fit together in particular (see --distribution choices)",
    };
    lines.push(format!(
        "The tests drew fresh sets with seed {}. Nothing is promised about {others}.",
        document.seed
    ));
    lines
}

/// The status in one word, as a file of rules has it.
pub(crate) fn status(status: &Status) -> &'static str {
    match status {
        Status::Exact => "exact",
        Status::Pac(_) => "pac",
        Status::Bounded(_) => "bounded",
        Status::Open => "open",
        _ => "stopped",
    }
}

/// What is promised about the rules.
pub(crate) fn verdict(document: &Document) -> Vec<String> {
    match document.status {
        Status::Stopped => vec!["The run was stopped, so rules may be missing.".into()],
        _ => claim(document),
    }
}
