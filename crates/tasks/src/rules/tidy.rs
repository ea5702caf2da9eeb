//! The steps between a run and its document. Each has a moment more once the signal has fired. One
//! that does not finish is left out with a warning, and what the run has proved stands.

use hornpac_core::{Cancel, Form, Outcome, Rule, Status};
use hornpac_expert::Knowledge;
use hornpac_formats::{Document, Vocabulary};
use itertools::Itertools;

use super::summary;
use crate::context::Context;
use crate::error::{Result, ResultExt, invalid};
use crate::input::Input;
use crate::words::part_of;

/// A document in the making.
pub(crate) struct Draft {
    pub(crate) document: Document,
    /// Whether a step was left out.
    pub(crate) is_cut_short: bool,
    context: Context,
}

impl Draft {
    /// The outcome's rules in `form`, or all pairs for `None`.
    pub(crate) fn new(
        outcome: &Outcome,
        vocabulary: &Vocabulary,
        form: Option<Form>,
        context: &Context,
    ) -> Result<Self> {
        let mut document = Document::new(vocabulary.clone(), Vec::new(), outcome.status.clone());
        (document.all_valid, document.counts) = (outcome.all_valid, outcome.counts);
        (document.min_support, document.voting_risk) = (outcome.min_support, outcome.voting_risk);
        (document.complete_literals, document.tests) = (outcome.complete_literals, outcome.tests);
        let mut draft = Self { document, is_cut_short: false, context: context.clone() };
        let purpose =
            form.map_or("list all pairs".into(), |it| format!("bring the rules into {it} form"));
        let tidied = draft.step(&purpose, |_, cancel| {
            Ok(form
                .map_or_else(|| outcome.theory.all_pairs(cancel), |it| outcome.rules(it, cancel))?)
        })?;
        (draft.document.form, draft.document.rules) = match tidied {
            Some(rules) => (form, rules),
            None => (outcome.form, outcome.theory.rules().cloned().sorted_unstable().collect()),
        };
        Ok(draft)
    }

    /// What `work` gives, unless there is no time to do `purpose`.
    pub(super) fn step<T>(
        &mut self,
        purpose: &str,
        work: impl FnOnce(&Document, &Cancel) -> Result<T>,
    ) -> Result<Option<T>> {
        let result = work(&self.document, &self.context.grace()).unless_cancelled()?;
        if result.is_none() {
            self.is_cut_short = true;
            self.document.warnings.push(format!("there was no time left to {purpose}"));
        }
        Ok(result)
    }

    /// Keeps just `rules`, and says so with what `describe` makes of "3 of 8 rules".
    pub(super) fn filter(&mut self, rules: Vec<Rule>, describe: impl FnOnce(String) -> String) {
        let kept = part_of(rules.len(), self.document.rules.len(), "rule");
        self.document.filters.push(describe(kept));
        self.document.rules = rules;
    }

    /// Adds the remarks, and leaves out the rules that the background gives. With `orbits`, it leaves
    /// out those that the symmetries give too. Symmetries are first tested on any `checked` input.
    pub(super) fn apply_knowledge(
        &mut self,
        known: &mut Knowledge,
        orbits: bool,
        checked: Option<&Input>,
    ) -> Result<()> {
        let remarks = self.step("list the open questions and exceptions", |document, cancel| {
            known.set_cancel(cancel);
            Ok(known.remarks(&document.rules)?)
        })?;
        self.document.remarks.extend(remarks.into_iter().flatten());
        let reduce = |document: &Document, cancel: &Cancel| {
            Ok(known.background().reduce(
                &document.rules,
                document.form.unwrap_or_default(),
                cancel,
            )?)
        };
        if !known.background().is_empty()
            && let Some(rules) = self.step("apply the background", reduce)?
        {
            self.filter(rules, |kept| format!("the {kept} that go beyond the background"));
        }
        if known.symmetries().is_empty() {
            return Ok(());
        }
        let representatives =
            self.step("apply the symmetries", |Document { rules, vocabulary, .. }, cancel| {
                let kept = orbits
                    .then(|| known.symmetries().representatives(rules, vocabulary.len(), cancel));
                let kept = kept.transpose()?;
                if let Some(input) = checked {
                    check_symmetries(kept.as_ref().unwrap_or(rules), known, input, cancel)?;
                }
                Ok(kept)
            })?;
        if let Some(rules) = representatives.flatten() {
            self.filter(rules, |kept| format!("one rule for each orbit, {kept}"));
        }
        Ok(())
    }

    /// Adds what a reader must know about the `input`.
    pub(crate) fn describe_input(&mut self, input: &Input) {
        self.document.left_out = input.left_out.clone();
        self.document.is_projected = input.is_chosen;
        self.document.uvl = input.uvl.clone();
    }

    /// Adds the supports and the scaling, if `input` lists its objects.
    pub(crate) fn add_supports(&mut self, input: &Input) -> Result<()> {
        self.document.scaling = input.saved_scaling();
        if let Some(objects) = input.data() {
            self.document.supports = self.step("count the supports", |document, cancel| {
                let support =
                    |rule: &Rule| cancel.check().map(|()| objects.table.support(rule.premise()));
                Ok(document.rules.iter().map(support).try_collect()?)
            })?;
        }
        Ok(())
    }

    /// Warns if the promise says little. The rules must not have been filtered yet.
    pub(crate) fn judge_promise(&mut self) {
        if let Status::Pac(acceptance) = &self.document.status {
            let warning = summary::empty_promise(acceptance, &self.document);
            self.document.warnings.extend(warning);
        }
    }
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
