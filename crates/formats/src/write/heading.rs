//! What a result says before its rules.

use std::io::{self, Write};

use hornpac_core::measure::ErrorBound;
use hornpac_core::{Rule, Status, VarSet};
use itertools::{Itertools, chain};

use super::Document;
use crate::rules::heading::{
    ADDITION, CLAUSES, FURTHER, LEFT_OUT, PARTIAL, SCOPE, TESTS, VARIABLES,
};
use crate::{Origin, Scaling, printable};

impl Document {
    /// The status in one word. It is `partial` if a finished run was about a part of its input, or has
    /// given up a distribution.
    pub fn status_word(&self) -> String {
        if self.is_partial() { "partial".into() } else { self.word_for_rest() }
    }

    pub(super) fn word_for_rest(&self) -> String {
        match &self.listing {
            Some(listing) if self.status == Status::Exact => listing.word.into(),
            _ => self.status.to_string(),
        }
    }

    pub(super) fn is_partial(&self) -> bool {
        (!self.left_out.is_empty() && self.status != Status::Stopped)
            || !self.status.given_up().is_empty()
    }

    /// The count that a run which goes on from these rules needs. A test that was passed ends it.
    pub(super) fn tests_to_carry(&self) -> Option<u64> {
        (self.tests > 0 && !matches!(self.status, Status::Pac(_))).then_some(self.tests)
    }

    /// Writes the heading and `further` notes as comments.
    pub(super) fn write_notes(
        &self,
        mark: &str,
        further: impl IntoIterator<Item = String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for line in self.heading().into_iter().chain(further) {
            writeln!(out, "{mark} {}", printable(&line))?;
        }
        Ok(())
    }

    /// Writes all that a reader needs before the rules, and `further` notes, as comments after `mark`.
    pub fn write_comments(
        &self,
        mark: &str,
        further: impl IntoIterator<Item = String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let scaling = self.scaling.as_ref().and_then(Scaling::note);
        let origin = self.origin.as_ref().and_then(Origin::note);
        self.write_notes(mark, chain!(scaling, origin, further), out)
    }

    /// What text says of its variables, where a reader could not tell them from the rules and the input.
    pub(super) fn variables_note(&self) -> Option<String> {
        let variables = self.vocabulary.without_negations();
        let looks_negated = |variable: usize| {
            self.vocabulary.has_negations() && variables.name(variable).starts_with("not ")
        };
        if !self.is_projected && !(0..variables.len()).any(looks_negated) {
            return None;
        }
        let literals = self.rules.iter().flat_map(Rule::variables);
        let shown = VarSet::of(variables.len(), literals.map(|literal| literal % variables.len()));
        let further =
            (0..variables.len()).filter(|&own| !shown.contains(own) || looks_negated(own));
        let further = variables.show_list(further);
        Some(if further.is_empty() {
            VARIABLES.into()
        } else {
            format!("{VARIABLES}{FURTHER}{further}")
        })
    }

    /// The status, and all else that is said before the rules.
    pub(super) fn heading(&self) -> Vec<String> {
        let mut status = format!("{}: {}", self.word_for_rest(), self.meaning_of_status());
        if self.is_partial() {
            let left_out =
                (!self.left_out.is_empty()).then(|| format!("{LEFT_OUT}{}", self.left_out));
            let given_up = self.status.given_up().iter().map(|(distribution, bound)| {
                format!("gave up {distribution} (no promise; {})", measured(*bound))
            });
            let parts = chain!(left_out, given_up).join("; ");
            status = format!("{PARTIAL}{parts}; for the rest, {status}");
        }
        let filters = self.filters.iter().map(|filter| format!("filtered: {filter}"));
        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        let remarks = self.remarks.iter().flat_map(|remark| remark.lines(&self.vocabulary));
        let scope = self.scope.iter().map(|scope| format!("{SCOPE}{scope}"));
        chain!([status], scope, self.notes(), filters, warnings, remarks).collect()
    }

    fn meaning_of_status(&self) -> String {
        if let Some(listing) = &self.listing {
            return listing.meaning.clone();
        }
        match &self.status {
            Status::Pac(acceptance) if !acceptance.sampled => format!(
                "the whole Horn envelope unless a vote went wrong, delta {}",
                acceptance.promise.delta
            ),
            Status::Open => "the rules that are known to hold; some questions are open".into(),
            Status::Pac(acceptance) => {
                let promise = &acceptance.promise;
                let (kind, epsilon, delta) = (promise.guarantee, promise.epsilon, promise.delta);
                let (distributions, seed) = (promise.distributions.iter().join("+"), self.seed);
                format!(
                    "{kind}, epsilon {epsilon}, delta {delta}, {distributions}, {} bound, seed {seed}",
                    promise.bound
                )
            }
            Status::Exact if self.min_support > 0 => {
                format!("all valid rules with a support of at least {} follow", self.min_support)
            }
            Status::Exact if self.scope.is_some() => "all valid rules in the scope follow".into(),
            Status::Exact if self.vocabulary.has_negations() => {
                "unit propagation finds all that any choice forces".into()
            }
            Status::Exact => "the whole Horn envelope".into(),
            Status::Bounded(literals) => self.short_clauses(*literals),
            _ => "the run did not finish, so any number of rules may be missing".into(),
        }
    }

    fn short_clauses(&self, literals: usize) -> String {
        let kind = if self.vocabulary.has_negations() { "" } else { "Horn " };
        format!("all valid {kind}clauses of at most {literals} literals follow")
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.listing.is_some() {
            return notes;
        } else if !self.all_valid {
            notes.push("note: some rules may be invalid".into());
        } else if self.rules == [Rule::conflict([])] {
            notes.push("note: the input is unsatisfiable".into());
        }
        if self.vocabulary.has_negations() {
            notes.push(CLAUSES.into());
        }
        if let Some(input) = &self.input_clauses {
            notes.push(format!("{ADDITION}{} clauses", input.clauses().len()));
        }
        if self.status == Status::Stopped && self.complete_literals > 0 {
            notes.push(format!("note: {}", self.short_clauses(self.complete_literals)));
        }
        if self.witnesses.is_some() && self.status != Status::Exact {
            notes.push(
                "note: the error is the chance that the rules and the function disagree on a set"
                    .into(),
            );
        }
        notes.extend(self.measured.map(|bound| format!("note: {}", measured(bound))));
        notes.extend(self.tests_to_carry().map(|tests| format!("{TESTS}{tests}")));
        notes
    }
}

fn measured(ErrorBound { error_high, confidence, samples, .. }: ErrorBound) -> String {
    format!("measured error at most {error_high}, confidence {confidence}, {samples} samples")
}
