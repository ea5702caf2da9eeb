//! JSON results: a line for each field, and one for each rule.

use std::io::{self, Write};

use hornpac_core::Status;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Document, FORMAT_VERSION, remark};
use crate::printable;

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let Document { vocabulary, counts, .. } = document;
    let guarantee = match &document.status {
        Status::Pac(acceptance) => json!({
            "kind": acceptance.promise.guarantee.to_string(),
            "epsilon": acceptance.promise.epsilon,
            "delta": acceptance.promise.delta,
            "bound": acceptance.promise.bound.to_string(),
            "distributions": acceptance.promise.distributions.iter().map(ToString::to_string).collect_vec(),
            "equivalence_queries": acceptance.call,
            "final_samples": acceptance.samples,
            "consistent_samples": acceptance.consistent,
        }),
        _ => Value::Null,
    };
    let max_literals =
        if let Status::Bounded(literals) = document.status { Some(literals) } else { None };
    let fields = [
        ("status", json!(document.status_word())),
        ("all_valid", json!(document.all_valid)),
        ("form", json!(document.form.map(|form| form.to_string()))),
        ("seed", json!(document.seed)),
        ("guarantee", guarantee),
        ("max_literals", json!(max_literals)),
        ("min_support", json!((document.min_support > 0).then_some(document.min_support))),
        ("counts", json!(counts)),
        ("filtered", json!(document.filters)),
        ("warnings", json!(document.warnings)),
        ("variables", json!(vocabulary.names().collect_vec())),
    ];
    // These are there only where they apply.
    let mut more = Vec::new();
    more.extend(document.origin.as_ref().map(|origin| ("origin", origin.json())));
    if !document.left_out.is_empty() {
        more.push(("left_out", document.left_out.json()));
    }
    if document.is_partial() {
        more.push(("status_of_rest", json!(document.status.to_string())));
    }
    if document.voting_risk > 0.0 {
        more.push(("voting_risk", json!(document.voting_risk)));
    }
    more.extend(document.scaling.as_ref().map(|scaling| ("scaling", json!(scaling))));
    let names = |set: &hornpac_core::VarSet| {
        set.iter().map(|variable| vocabulary.name(variable)).collect::<Value>()
    };
    more.extend(
        document.witnesses.as_ref().map(|sets| ("witnesses", sets.iter().map(names).collect())),
    );
    if document.is_testimony {
        more.push(("testimony", json!(true)));
    }
    if vocabulary.has_negations() {
        more.push(("negated", json!(true)));
    }
    if document.input_clauses.is_some() {
        more.push(("addition", json!(true)));
    }
    more.extend(document.tests_to_carry().map(|tests| ("tests_begun", json!(tests))));
    if document.status == Status::Stopped {
        more.push(("measured", json!(document.measured)));
        more.push(("complete_literals", json!(document.complete_literals)));
        more.push(("satisfiable", json!(document.satisfiable)));
    }
    let rules = document.rules.iter().enumerate().map(|(place, rule)| {
        let mut object = vocabulary.json(rule);
        if let Some(support) = document.support(place) {
            object["support"] = support.into();
        }
        object
    });
    let mut remarks =
        document.remarks.iter().map(|remark| remark.json(vocabulary)).into_group_map();
    let remarks =
        remark::FIELDS.map(|field| (field, json!(remarks.remove(field).unwrap_or_default())));
    write_json_rules(out, fields.into_iter().chain(more).chain(remarks), rules)
}

/// Writes an object of the format's version, `fields` and `rules`, without holding it in memory.
pub fn write_json_rules<'a>(
    out: &mut dyn Write,
    fields: impl IntoIterator<Item = (&'a str, Value)>,
    rules: impl Iterator<Item = Value>,
) -> io::Result<()> {
    writeln!(out, "{{\n  \"format_version\": {FORMAT_VERSION},")?;
    for (key, value) in fields {
        writeln!(out, "  {}: {},", json!(key), printable(&value.to_string()))?;
    }
    write!(out, "  \"rules\": [")?;
    for (place, object) in rules.enumerate() {
        write!(
            out,
            "{}\n    {}",
            if place == 0 { "" } else { "," },
            printable(&object.to_string())
        )?;
    }
    writeln!(out, "\n  ]\n}}")
}
