//! Saying why an example cannot be taken.

use hornpac_core::{Result, Rule};

use super::Knowledge;
use crate::{Example, Objection};

impl Knowledge {
    /// Finds the answer since which there has been no room for `image`.
    pub(super) fn blame(&self, example: &Example, image: &Example) -> Result<Objection> {
        let (mut fitting, mut last) = (0, self.accepted.len());
        while fitting < last {
            let middle = (fitting + last) / 2;
            match self.completer(&self.rules_after(middle)?).fill(image)? {
                Some(_) => fitting = middle + 1,
                None => last = middle,
            }
        }
        let shown = example.show(&self.vocabulary);
        let Some(rule) = last.checked_sub(1).map(|place| self.accepted[place].clone()) else {
            let rule = self.rules_after(0)?.rules().find(|rule| example.refutes(rule)).cloned();
            let what = rule
                .map_or("knowledge".into(), |rule| format!("rule {}", self.vocabulary.show(&rule)));
            return Ok(Objection::BreaksBackground(format!(
                "{shown} breaks the background {what}"
            )));
        };
        let how = match (example.refutes(&rule), example.is_complete()) {
            (true, _) => "breaks",
            (false, true) => "breaks, by symmetry,",
            (false, false) => "cannot be completed without breaking",
        };
        let reason = format!("{shown} {how} the accepted rule {}", self.vocabulary.show(&rule));
        Ok(Objection::BreaksRule { rule, reason })
    }

    pub(super) fn refutes_nothing(&self, example: &Example, question: &Rule) -> Objection {
        let vocabulary = &self.vocabulary;
        let lacking = question.premise().iter().copied().filter(|&v| !example.present.contains(v));
        let why = match vocabulary.show_list(lacking) {
            lacking if !lacking.is_empty() => format!("it would need to have {lacking}"),
            _ => {
                let heads = vocabulary.show_list(question.heads().flatten());
                let some = if question.heads().count() > 1 { "one of " } else { "" };
                format!("it would need to lack {some}{heads}")
            }
        };
        let (example, question) = (example.show(vocabulary), vocabulary.show(question));
        Objection::Unfounded(format!("{example} does not refute {question}: {why}"))
    }
}
