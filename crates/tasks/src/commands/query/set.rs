//! The answer for a set of choices: what they force on, what they exclude, and why; what to undo if they
//! do not fit together, and a product that has them if they do.

use hornpac_core::VarSet;
use hornpac_features::Claim;
use hornpac_formats::Question;
use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::models::Forced;
use super::{Queries, Reply};
use crate::runtime::{Ending, Result, ResultExt};

impl Queries {
    pub(super) fn consequences(&mut self, clicks: &[i32]) -> Result<Reply> {
        let choices = &Question::ordered(clicks.to_vec());
        let forced = self.models.forced(choices)?;
        let fixed = self.fixed()?;
        let mut json = json!({
            "premise": self.names(choices), "conclusion": null, "closure": null, "excluded": null,
            "always": fixed.as_ref().map(|fixed| self.names(&self.literals(&fixed.on, 1))),
            "never": fixed.as_ref().map(|fixed| self.names(&self.literals(&fixed.off, 1))),
        });
        let remark = self.support(choices, &mut json).map(|rows| format!("  # support {rows}"));
        let remark = remark.unwrap_or_default();
        let (Some(forced), Some(fixed)) = (forced, fixed) else {
            let mut lines = vec![self.show_rule(choices, "false") + &remark];
            let undo = self.undo(clicks)?;
            lines.extend((!undo.is_empty()).then(|| format!("undo: {}", self.show_all(&undo))));
            json["undo"] = self.names(&undo);
            if self.options.product {
                json["product"] = Value::Null;
            }
            return self.with_reasons(choices, &[None], lines, json);
        };

        let mut closure = self.literals(&forced.on, 1);
        if self.input.vocabulary().has_negations() {
            closure.extend(self.literals(&forced.off, -1));
        }
        let conclusion =
            closure.iter().copied().filter(|literal| !choices.contains(literal)).collect_vec();
        json["conclusion"] = self.names(&conclusion);
        json["closure"] = self.names(&closure);
        json["excluded"] = self.names(&self.literals(&forced.off, 1));

        let caused = |all: &VarSet, anyway: &VarSet, sign: i32| {
            let literals = all.difference(anyway).map(|v| sign * self.variables.literal(v));
            literals.filter(|literal| !choices.contains(literal)).collect_vec()
        };
        let (on, off) = (caused(&forced.on, &fixed.on, 1), caused(&forced.off, &fixed.off, -1));
        let mut lines = vec![self.show_rule(choices, &self.show_all(&on)) + &remark];
        for (label, variables) in [
            ("excluded", off.iter().map(|literal| -literal).collect()),
            ("always", self.literals(&fixed.on, 1)),
            ("never", self.literals(&fixed.off, 1)),
        ] {
            if !variables.is_empty() {
                lines.push(format!("{label}: {}", self.show_all(&variables)));
            }
        }
        if self.options.product
            && let Some(product) = self.models.product(choices)?
        {
            lines.push(format!("product: {{{}}}", self.variables.show_list(product.iter())));
            json["product"] = self.names(&self.literals(&product, 1));
        }
        if !self.options.explain {
            return Ok(Reply { ending: Ending::Done, text: lines.join("\n  "), json });
        }
        self.with_reasons(choices, &chain(on, off).map(Some).collect_vec(), lines, json)
    }

    /// The `clicks` to give up, in their order. From the last to the first, each is kept if it fits with
    /// those kept so far.
    fn undo(&mut self, clicks: &[i32]) -> Result<Vec<i32>> {
        let (mut kept, mut undone) = (Vec::new(), Vec::new());
        for &click in clicks.iter().rev().unique() {
            self.cancel.check()?;
            kept.push(click);
            if !self.models.can_fail(&kept, &[])? {
                undone.extend(kept.pop());
            }
        }
        undone.reverse();
        Ok(undone)
    }

    /// What holds without any choice.
    fn fixed(&mut self) -> Result<Option<Forced>> {
        if self.fixed.is_none() {
            self.fixed = Some(self.models.forced(&[])?);
        }
        Ok(self.fixed.clone().flatten())
    }

    fn literals(&self, set: &VarSet, sign: i32) -> Vec<i32> {
        set.iter().map(|variable| sign * self.variables.literal(variable)).collect()
    }

    /// Adds a reason for each of `heads`, where `None` is false. A stop costs only later reasons.
    fn with_reasons(
        &mut self,
        choices: &[i32],
        heads: &[Option<i32>],
        mut lines: Vec<String>,
        mut json: Value,
    ) -> Result<Reply> {
        let (mut ending, mut reasons) = (Ending::Done, Vec::new());
        for &head in heads {
            let Some((text, reason)) = self.reason(choices, head).unless_cancelled()? else {
                lines.push("stopped before all reasons were found".into());
                json["reasons_stopped"] = true.into();
                ending = Ending::CutShort;
                break;
            };
            lines.push(text);
            reasons.push(reason);
        }
        json["reasons"] = reasons.into();
        Ok(Reply { ending, text: lines.join("\n  "), json })
    }

    /// Choices that imply `head`, and clauses that prove it. None of either can be dropped.
    fn reason(&mut self, choices: &[i32], head: Option<i32>) -> Result<(String, Value)> {
        let mut needed = choices.to_vec();
        for choice in choices {
            self.cancel.check()?;
            let others = needed.iter().copied().filter(|other| other != choice).collect_vec();
            if !self.models.can_fail(&others, head.as_slice())? {
                needed = others;
            }
        }
        let conclusion = head.as_ref().map(std::slice::from_ref);
        let mut json = json!({
            "premise": self.names(&needed), "conclusion": conclusion.map(|heads| self.names(heads)),
        });
        let shown = conclusion.map_or("false".into(), |heads| self.show_all(heads));
        let mut lines = vec![format!("because {}", self.show_rule(&needed, &shown))];
        if let Some(rows) = self.support(&needed, &mut json) {
            lines[0] += &format!("  # support {rows}");
        }
        let claim = Claim::new(needed, head.into_iter().collect());
        lines.extend(self.argue(&[claim], &mut json)?);
        Ok((lines.join("\n    "), json))
    }
}
