//! Bringing rules into form, and leaving out what was known before.

use hornpac_core::{Cancel, Form, Outcome, Rule};
use hornpac_expert::Knowledge;
use hornpac_formats::{Document, Vocabulary};
use itertools::Itertools;

use crate::input::Input;
use crate::runtime::{Context, Result, invalid, part_of};

/// The outcome's rules in `form`, or all pairs for `None`.
pub(crate) fn in_form(
    outcome: &Outcome,
    vocabulary: Vocabulary,
    form: Option<Form>,
    context: &Context,
) -> Result<Document> {
    let mut document = Document::new(vocabulary, Vec::new(), outcome.status.clone());
    (document.all_valid, document.counts) = (outcome.all_valid, outcome.counts);
    (document.min_support, document.voting_risk) = (outcome.min_support, outcome.voting_risk);
    (document.complete_literals, document.tests) = (outcome.complete_literals, outcome.tests);
    let tidied = match form {
        Some(form) => context.step(&format!("bring the rules into {form} form"), |cancel| {
            outcome.rules(form, cancel)
        })?,
        None => context.step("list all pairs", |cancel| outcome.theory.all_pairs(cancel))?,
    };
    (document.form, document.rules) = match tidied {
        Some(rules) => (form, rules),
        None => (outcome.form, outcome.theory.rules().cloned().sorted_unstable().collect()),
    };
    Ok(document)
}

/// Keeps just `rules`, and says so with what `describe` makes of "3 of 8 rules".
pub(super) fn filter(
    document: &mut Document,
    rules: Vec<Rule>,
    describe: impl FnOnce(String) -> String,
) {
    document.filters.push(describe(part_of(rules.len(), document.rules.len(), "rule")));
    document.rules = rules;
}

/// Adds the remarks, and leaves out the rules that the background gives. With `orbits`, it leaves
/// out those that the symmetries give too. Symmetries are first tested on any `checked` input.
pub(super) fn apply_knowledge(
    document: &mut Document,
    known: &mut Knowledge,
    orbits: bool,
    checked: Option<&Input>,
    context: &Context,
) -> Result<()> {
    let remarks = context.step("list the open questions and exceptions", |cancel| {
        known.set_cancel(cancel);
        known.remarks(&document.rules)
    })?;
    document.remarks.extend(remarks.into_iter().flatten());
    let form = document.form.unwrap_or_default();
    let reduce = |cancel: &Cancel| known.background().reduce(&document.rules, form, cancel);
    if !known.background().is_empty()
        && let Some(rules) = context.step("apply the background", reduce)?
    {
        filter(document, rules, |kept| format!("the {kept} that go beyond the background"));
    }
    if known.symmetries().is_empty() {
        return Ok(());
    }
    let Document { rules, vocabulary, .. } = &*document;
    let representatives = context.step("apply the symmetries", |cancel| -> Result<_> {
        let kept =
            orbits.then(|| known.symmetries().representatives(rules, vocabulary.len(), cancel));
        let kept = kept.transpose()?;
        if let Some(input) = checked {
            check_symmetries(kept.as_ref().unwrap_or(rules), known, input, cancel)?;
        }
        Ok(kept)
    })?;
    if let Some(rules) = representatives.flatten() {
        filter(document, rules, |kept| format!("one rule for each orbit, {kept}"));
    }
    Ok(())
}

/// Adds the supports, if `input` lists its objects.
pub(super) fn add_supports(
    document: &mut Document,
    input: &Input,
    context: &Context,
) -> Result<()> {
    if let Some(objects) = input.data() {
        document.supports = context.step("count the supports", |cancel| {
            let support =
                |rule: &Rule| cancel.check().map(|()| objects.table.support(rule.premise()));
            document.rules.iter().map(support).try_collect()
        })?;
    }
    Ok(())
}

/// Makes sure that the symmetries map those of `rules` that are valid to valid rules.
fn check_symmetries(
    rules: &[Rule],
    known: &Knowledge,
    input: &Input,
    cancel: &Cancel,
) -> Result<()> {
    let mut oracle = input.domain.oracle()?;
    oracle.set_cancel(cancel);
    for rule in rules {
        cancel.check()?;
        let orbit = known.symmetries().orbit(rule)?;
        let answers = oracle.implies_each(&orbit)?;
        if let Some(place @ 1..) = answers.iter().position(|answer| !answer.is_valid()) {
            let [rule, image] = [rule, &orbit[place]].map(|rule| known.vocabulary().show(rule));
            return Err(invalid!(
                "--symmetry does not fit the input: {rule} holds, and its image {image} does not"
            ));
        }
    }
    Ok(())
}
