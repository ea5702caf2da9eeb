//! What a run promises and what it cost, in plain words.

use std::time::Duration;

use hornpac_core::{Acceptance, Cancel, Distribution, Guarantee, Outcome, Promise, Rule, Status};
use hornpac_formats::Document;
use itertools::Itertools;

use crate::logic::Logic;
use crate::runtime::{Context, count, percent, round, thousands};

/// Warns if rules that end in false would have kept the promise almost alone. The rules must not have
/// been filtered yet.
pub(super) fn judge_promise(document: &Document, context: &Context) {
    let Status::Pac(Acceptance {
        promise, samples, consistent: Some(consistent), given_up, ..
    }) = &document.status
    else {
        return;
    };
    let most = consistent.iter().copied().max().unwrap_or(*samples);
    // At a share of ε, "everything implies false" would keep the promise.
    let nearly_none = (5.0 * promise.epsilon).min(0.05).max(promise.epsilon);
    if most as f64 > nearly_none * *samples as f64
        || (document.all_valid && document.rules == [Rule::conflict([])])
    {
        return;
    }
    let remedy =
        if promise.distributions.iter().any(Distribution::is_guided) || !given_up.is_empty() {
            "a smaller --epsilon"
        } else {
            "--distribution uniform+scales+choices"
        };
    let (consistent, all) = (consistent.iter().sum::<u64>(), samples * consistent.len() as u64);
    context.warn(format!(
        "{} of the {all} final samples were contradictory, so the promise says little; try {remedy}",
        all - consistent
    ));
}

/// `rules` is their number before any filter.
pub(super) fn found(
    document: &Document,
    logic: &dyn Logic,
    rules: usize,
    elapsed: Duration,
) -> Vec<String> {
    let rule = logic.noun();
    let validity = match (document.all_valid, document.is_testimony) {
        _ if document.listing.is_some() && document.status == Status::Stopped => {
            " The search was stopped early.".into()
        }
        _ if document.listing.is_some() => String::new(),
        (true, false) => format!(" Every {rule} is proved valid."),
        (true, true) => format!(" Every {rule} was accepted by the oracle."),
        (false, _) => format!(" Some {rule}s may be invalid."),
    };
    let variables = count(document.vocabulary.without_negations().len(), "variable");
    let negations = if document.vocabulary.has_negations() { " and their negations" } else { "" };
    let over =
        if logic.is_plain() { format!(" over {variables}{negations}") } else { String::new() };
    let (rules, seconds) = (count(rules, rule), elapsed.as_secs_f64());
    let mut lines = vec![format!("Found {rules}{over} in {seconds:.2} s.{validity}")];
    lines.extend(document.scope.iter().map(|scope| format!("Scope: {scope}.")));
    lines.extend(logic.summary());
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
        Status::Exact if document.scope.is_some() && document.min_support == 0 => {
            format!("They are exact: every rule in this scope {valid} follows from them.")
        }
        Status::Exact if document.scope.is_some() => format!(
            "Every valid rule in this scope whose left side has {} or more follows from them.",
            count(document.min_support, "individual")
        ),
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

pub(super) fn cost(document: &Document, work: Option<String>) -> Option<String> {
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
pub(super) fn count_pairs(outcome: &Outcome, cancel: &Cancel, elapsed: Duration) -> Option<String> {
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
    let Acceptance { promise, samples, consistent, wrong, given_up, .. } = acceptance;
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
            Distribution::Biased(share) => {
                format!(
                    "about {} of all {items} at random, whether or not they fit together",
                    percent(*share)
                )
            }
            Distribution::Clicks => "all the steps of a whole configuration, click by click".into(),
            Distribution::Own(_) => "those of your own distribution".into(),
            _ => "a random part of a row, mostly of a long one".into(),
        };
        let name = format!("{distribution}:");
        let counted =
            consistent.as_ref().map(|counts| format!(", {} consistent", thousands(counts[place])));
        let (tested, counted) = (thousands(*samples), counted.unwrap_or_default());
        let wrong =
            if wrong[place] > 0 { format!(", {} wrong", wrong[place]) } else { String::new() };
        lines.push(format!("  {name:<9} {sets} ({tested} tested{counted}{wrong})"));
    }
    for (distribution, bound) in given_up {
        lines.push(format!(
            "`{distribution}` took too much work and was given up, so the result is partial. Measured, not \
             promised: with {} confidence, they miss something for at most {} of its draws.",
            percent(bound.confidence),
            percent(bound.error_high),
        ));
    }
    let mut all = promise.distributions.iter().chain(given_up.iter().map(|(own, _)| own));
    if !given_up.is_empty() {
        let names = all.clone().join("+");
        lines.push(format!(
            "To go on without a budget, --resume the result with --distribution {names}."
        ));
    }
    let others = if all
        .any(|own| own.is_guided() || matches!(own, Distribution::Frequent | Distribution::Own(_)))
    {
        "sets that are picked in another way"
    } else {
        "sets that fit together in particular (see --distribution choices)"
    };
    lines.push(format!(
        "The tests drew fresh sets with seed {}. Nothing is promised about {others}.",
        document.seed
    ));
    lines
}

/// What membership queries alone have shown.
pub(super) fn claim_about_function(document: &Document) -> Vec<String> {
    let measured = document.measured.map(|bound| {
        let (confidence, share) = (percent(bound.confidence), percent(round(bound.error_high, 4)));
        format!("Measured, not promised: with {confidence} confidence, they and the function disagree on at most {share} of the sets of each kind.")
    });
    match &document.status {
        Status::Pac(Acceptance { promise, .. }) => {
            let (chance, share) = (percent(1.0 - promise.delta), percent(1.0 - promise.epsilon));
            let kinds = quoted(promise, " and from ");
            vec![
                format!("With probability at least {chance}, they and the function agree on at least {share} of the sets from {kinds}."),
                "That proves no single rule, and says nothing of sets that are picked in another way.".into(),
            ]
        }
        Status::Exact => vec!["They are exact: they allow just the intersections of the sets that the function accepts.".into()],
        _ => ["Nothing is promised about them.".into()].into_iter().chain(measured).collect(),
    }
}

/// The distributions of a promise, with `joint` between them.
pub(super) fn quoted(promise: &Promise, joint: &str) -> String {
    promise.distributions.iter().map(|distribution| format!("`{distribution}`")).join(joint)
}
