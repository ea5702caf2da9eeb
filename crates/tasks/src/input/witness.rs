//! Refuting rules, and naming what refutes them.

use hornpac_core::{Answer, Cancel, Oracle, Rule, VarSet};
use hornpac_formats::{Vocabulary, printable};
use serde_json::{Value, json};

use super::Input;
use crate::domain::{Object, Partial, Verdict};
use crate::runtime::Result;

/// Rules that are put to an oracle at once.
const BATCH: usize = 256;

/// A model, and which of the listed objects it is.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub(crate) model: VarSet,
    object: Option<Object>,
    /// Whether it refutes a rule only because a cell of its row is missing.
    rests_on_missing_cell: bool,
}

impl Input {
    /// Like [`Self::refute`], but an oracle without shortcuts decides, if there is one.
    pub(crate) fn refute_plainly(
        &self,
        rules: &[Rule],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, VarSet)>> {
        let Some(plain) = self.domain.plain_oracle() else { return self.refute(rules, cancel) };
        let mut invalid = refute(plain, rules, cancel)?;
        // The fast oracle's counterexamples are smaller.
        let refuted: Vec<Rule> = invalid.iter().map(|&(place, _)| rules[place].clone()).collect();
        for (place, smaller) in self.refute(&refuted, cancel)? {
            let (_, model) = &mut invalid[place];
            *model = smaller;
        }
        Ok(invalid)
    }

    /// The places of the invalid ones among `rules`, each with a model that refutes it.
    pub(crate) fn refute(&self, rules: &[Rule], cancel: &Cancel) -> Result<Vec<(usize, VarSet)>> {
        refute(self.domain.oracle()?, rules, cancel)
    }

    /// The counterexample `model` to a claim. A table gives its first row of which the `verdict` is
    /// certain, or else of which it is doubtful.
    pub(crate) fn witness(
        &self,
        model: VarSet,
        verdict: impl Fn(&Partial<'_>) -> Verdict,
    ) -> Witness {
        let objects = self.domain.objects();
        let Some(objects) = objects.filter(|objects| objects.has_missing_cells()) else {
            let object = objects.and_then(|objects| objects.find(&model));
            return Witness { object, model, rests_on_missing_cell: false };
        };
        let first = |wanted| objects.partial_rows().position(|row| verdict(&row) == wanted);
        let certain = first(Verdict::Refutes);
        let place = certain.or_else(|| first(Verdict::Undecided));
        Witness {
            model: place.map_or(model, |place| objects.table.rows()[place].clone()),
            object: place.map(|place| objects.object(place)),
            rests_on_missing_cell: certain.is_none(),
        }
    }
}

fn refute(
    mut oracle: Box<dyn Oracle>,
    rules: &[Rule],
    cancel: &Cancel,
) -> Result<Vec<(usize, VarSet)>> {
    let mut invalid = Vec::new();
    oracle.set_cancel(cancel);
    for (first, batch) in (0..).step_by(BATCH).zip(rules.chunks(BATCH)) {
        cancel.check()?;
        let answers = oracle.implies_each(batch)?;
        if answers.len() != batch.len() {
            return Err(hornpac_core::Error::oracle("it left questions unanswered").into());
        }
        for (place, answer) in (first..).zip(answers) {
            if let Answer::Refuted(model) = answer {
                invalid.push((place, model));
            }
        }
    }
    Ok(invalid)
}

impl Witness {
    /// Its true variables, after the row that it is.
    pub(crate) fn show(&self, vocabulary: &Vocabulary) -> String {
        let row = match &self.object {
            Some(Object { name: Some(name), line, .. }) => {
                format!("{} (line {line}) ", printable(name))
            }
            Some(Object { line, .. }) => format!("the row on line {line} "),
            None => String::new(),
        };
        let doubt =
            if self.rests_on_missing_cell { ", but only since a cell is missing" } else { "" };
        format!("{row}{{{}}}{doubt}", vocabulary.show_list(self.model.iter()))
    }

    /// Makes it the counterexample in a JSON object.
    pub(crate) fn add_to(&self, object: &mut Value, vocabulary: &Vocabulary) {
        object["counterexample"] = self.model.iter().map(|v| vocabulary.name(v)).collect();
        if let Some(row) = &self.object {
            object["row"] = json!(row);
        }
        if self.rests_on_missing_cell {
            object["rests_on_missing_cell"] = true.into();
        }
    }
}
