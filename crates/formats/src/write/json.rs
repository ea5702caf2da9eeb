//! JSON results: a line for each field, and one for each rule.

use std::io::{self, Write};

use hornpac_core::{Acceptance, Bound, Status, VarSet};
use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::{Document, remark};
use crate::printable;
use crate::rules::heading::FORMAT_VERSION;

type Field = (&'static str, Value);

impl Document {
    /// Writes one object, with a logic's `own` fields and what it makes of the `rule` at each place.
    pub fn write_json(
        &self,
        own: impl IntoIterator<Item = Field>,
        rule: impl Fn(usize) -> Value,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let status =
            [("format_version", json!(FORMAT_VERSION)), ("status", json!(self.status_word()))];
        let run =
            self.listing.as_ref().map_or_else(|| self.run(), |listing| listing.fields.clone());
        let notes = [("filtered", json!(self.filters)), ("warnings", json!(self.warnings))];
        writeln!(out, "{{")?;
        for (key, value) in chain!(status, run, notes, own, self.where_they_apply(), self.remarks())
        {
            writeln!(out, "  \"{key}\": {},", printable(&value.to_string()))?;
        }
        write!(out, "  \"rules\": [")?;
        for place in 0..self.rules.len() {
            let comma = if place == 0 { "" } else { "," };
            write!(out, "{comma}\n    {}", printable(&rule(place).to_string()))?;
        }
        writeln!(out, "\n  ]\n}}")
    }

    /// What the learner has done.
    fn run(&self) -> Vec<Field> {
        let (guarantee, max_literals) = match &self.status {
            Status::Pac(acceptance) => (guarantee(acceptance), None),
            Status::Bounded(literals) => (Value::Null, Some(literals)),
            _ => (Value::Null, None),
        };
        vec![
            ("all_valid", json!(self.all_valid)),
            ("form", json!(self.form.map(|form| form.to_string()))),
            ("seed", json!(self.seed)),
            ("guarantee", guarantee),
            ("max_literals", json!(max_literals)),
            ("min_support", json!((self.min_support > 0).then_some(self.min_support))),
            ("counts", json!(self.counts)),
        ]
    }

    fn where_they_apply(&self) -> impl Iterator<Item = Field> {
        let names = |set: &VarSet| set.iter().map(|own| self.vocabulary.name(own)).collect_vec();
        let witnesses = self.witnesses.iter().flatten().map(names).collect_vec();
        let is_stopped = self.status == Status::Stopped && self.listing.is_none();
        let (mut left_out, mut measured) = (self.left_out.json(), self.measured);
        if let Some(bound) = self.status.worst_given_up() {
            left_out["distributions"] =
                self.status.given_up().iter().map(|(own, _)| own.to_string()).collect();
            measured = Some(bound);
        }
        let fields = [
            ("scope", self.scope.is_some(), json!(self.scope)),
            ("origin", self.origin.is_some(), json!(self.origin.as_ref().map(crate::Origin::json))),
            ("left_out", !self.left_out.is_empty() || self.is_partial(), left_out),
            ("status_of_rest", self.is_partial(), json!(self.word_for_rest())),
            ("voting_risk", self.voting_risk > 0.0, json!(self.voting_risk)),
            ("scaling", self.scaling.is_some(), json!(self.scaling)),
            ("witnesses", self.witnesses.is_some(), json!(witnesses)),
            ("testimony", self.is_testimony, json!(true)),
            ("negated", self.vocabulary.has_negations(), json!(true)),
            ("addition", self.input_clauses.is_some(), json!(true)),
            ("tests_begun", self.tests_to_carry().is_some(), json!(self.tests)),
            ("measured", is_stopped || !self.status.given_up().is_empty(), json!(measured)),
            ("complete_literals", is_stopped, json!(self.complete_literals)),
            ("satisfiable", is_stopped, json!(self.satisfiable)),
        ];
        fields.into_iter().filter_map(|(key, applies, value)| applies.then_some((key, value)))
    }

    fn remarks(&self) -> impl Iterator<Item = Field> {
        let remarks = self.remarks.iter().map(|remark| remark.json(&self.vocabulary));
        let mut lists = remarks.into_group_map();
        let fields = remark::FIELDS.into_iter().filter(|_| self.listing.is_none());
        fields.map(move |field| (field, json!(lists.remove(field).unwrap_or_default())))
    }
}

fn guarantee(Acceptance { promise, call, samples, consistent, wrong, .. }: &Acceptance) -> Value {
    let mut guarantee = json!({
        "kind": promise.guarantee.to_string(),
        "epsilon": promise.epsilon,
        "delta": promise.delta,
        "bound": promise.bound.to_string(),
        "distributions": promise.distributions.iter().map(ToString::to_string).collect_vec(),
        "equivalence_queries": call,
        "final_samples": samples,
        "consistent_samples": consistent,
    });
    if promise.bound == Bound::Tolerant {
        guarantee["wrong_samples"] = json!(wrong);
    }
    guarantee
}
