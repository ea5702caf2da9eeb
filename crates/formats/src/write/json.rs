//! JSON results: a line for each field, and one for each rule.

use std::io::{self, Write};

use hornpac_core::Status;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Document, FORMAT_VERSION};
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
        ("format_version", json!(FORMAT_VERSION)),
        ("status", json!(document.status.to_string())),
        ("all_valid", json!(document.all_valid)),
        ("form", json!(document.form.map(|form| form.to_string()))),
        ("seed", json!(document.seed)),
        ("guarantee", guarantee),
        ("max_literals", json!(max_literals)),
        ("counts", json!(counts)),
        ("filtered", json!(document.filters)),
        ("warnings", json!(document.warnings)),
        ("variables", json!(vocabulary.names().collect_vec())),
    ];
    writeln!(out, "{{")?;
    for (key, value) in fields {
        writeln!(out, "  \"{key}\": {},", printable(&value.to_string()))?;
    }

    write!(out, "  \"rules\": [")?;
    for (place, rule) in document.rules.iter().enumerate() {
        let object = vocabulary.json(rule);
        write!(
            out,
            "{}\n    {}",
            if place == 0 { "" } else { "," },
            printable(&object.to_string())
        )?;
    }
    writeln!(out, "\n  ]\n}}")
}
