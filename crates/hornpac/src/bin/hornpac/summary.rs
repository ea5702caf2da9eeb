//! What a run promises and what it cost, in plain words.

use std::time::Duration;

use hornpac::formats::Document;
use hornpac::{Acceptance, Distribution, Guarantee, Outcome, Rule, Status};
use indicatif::HumanCount;
use itertools::Itertools;

use crate::console::{count, is_quiet, percent, say};

/// A warning if rules that end in false would have kept the promise almost alone.
pub fn empty_promise(document: &Document) -> Option<String> {
    let Status::Pac(Acceptance { promise, samples, consistent, .. }) = &document.status else {
        return None;
    };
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
pub fn summarize(document: &Document, found: usize, elapsed: Duration, work: Option<String>) {
    let validity = if document.all_valid {
        "Every rule is proved valid."
    } else {
        "Some rules may be invalid."
    };
    let (rules, variables) = (count(found, "rule"), count(document.vocabulary.len(), "variable"));
    say(format!("Found {rules} over {variables} in {:.2} s. {validity}", elapsed.as_secs_f64()));
    document.filters.iter().for_each(|filter| say(format!("Shown: {filter}.")));
    match &document.status {
        _ if document.all_valid && document.rules == [Rule::conflict([])] => {
            say("The input is unsatisfiable: it has no model.");
        }
        Status::Pac(Acceptance { promise, .. }) if promise.epsilon == 0.0 => say(format!(
            "With probability at least {}, no vote went wrong and they are the whole envelope.",
            percent(1.0 - promise.delta)
        )),
        Status::Open => say("Some questions are open, so valid rules may be missing."),
        Status::Pac(acceptance) => {
            explain(acceptance, document.seed);
            if document.rules == [Rule::conflict([])] {
                say("No sample had a model: the input seems to be unsatisfiable.");
            }
        }
        Status::Exact if document.min_support > 0 => say(format!(
            "Every valid rule whose premise is in {} or more follows from them.",
            count(document.min_support, "row")
        )),
        Status::Exact => say("They are exact: every valid rule follows from them."),
        Status::Bounded(literals) => say(format!(
            "Every valid Horn clause of at most {} follows from them.",
            count(*literals, "literal")
        )),
        _ => say(
            "The run was stopped early, so nothing is promised about the rules that are missing.",
        ),
    }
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
    if !cost.is_empty() {
        say(format!("Cost: {cost}."));
    }
}

/// The sizes of the full dependency graphs, if the run has found just those.
pub fn count_pairs(outcome: &Outcome) {
    if outcome.status != Status::Bounded(2) || is_quiet() {
        return;
    }
    let mut counts = [[0; 2]; 3];
    for rule in outcome.theory.all_pairs() {
        counts[rule.premise().len()][usize::from(rule.conclusion().is_none())] +=
            rule.heads().count() as u64;
    }
    let [[core, _], [requires, dead], [_, excludes]] = counts.map(|pair| pair.map(HumanCount));
    say(format!("In all: {core} core, {dead} dead, {requires} requires, {excludes} excludes."));
}

fn explain(Acceptance { promise, samples, consistent, .. }: &Acceptance, seed: u64) {
    let claim = match promise.guarantee {
        Guarantee::Weak => "they tell whether a random set is closed",
        _ => "they give a random set exactly its true consequences",
    };
    let (chance, share) = (percent(1.0 - promise.delta), percent(1.0 - promise.epsilon));
    say(format!("With probability at least {chance}, {claim} at least {share} of the time."));
    let each = promise
        .distributions
        .iter()
        .zip(consistent)
        .map(|(name, fine)| format!("`{name}` ({fine} consistent)"));
    say(format!(
        "They passed a test on {} from {}, with seed {seed}.",
        count(*samples, "fresh set"),
        each.format(" and as many from ")
    ));
}
