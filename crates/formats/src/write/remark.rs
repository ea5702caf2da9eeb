//! What a result says beside its rules.

use hornpac_core::Rule;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::Vocabulary;

/// Something that an exploration has left unsettled or set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// Nobody could say whether this rule holds.
    Open(Rule),
    /// An example that was not allowed to refute anything.
    Exception {
        /// What it is called.
        name: String,
        /// The rules that it breaks.
        breaks: Vec<Rule>,
    },
    /// A rule that some experts accept and others refute.
    Disagreement {
        /// The rule.
        rule: Rule,
        /// The experts who accept it.
        accepted_by: Vec<String>,
        /// The experts who refute it, each with the name of a counterexample.
        refuted_by: Vec<(String, String)>,
    },
}

/// The JSON fields that list remarks.
pub(super) const FIELDS: [&str; 3] = ["open", "exceptions", "disagreements"];

impl Remark {
    /// The remark in words, a line for each rule.
    pub fn lines(&self, vocabulary: &Vocabulary) -> Vec<String> {
        match self {
            Self::Open(rule) => vec![format!("open question: {}", vocabulary.show(rule))],
            Self::Exception { name, breaks } if breaks.is_empty() => {
                vec![format!("exception: {name} breaks no rule")]
            }
            Self::Exception { name, breaks } => {
                let line = |rule| format!("exception: {name} breaks {}", vocabulary.show(rule));
                breaks.iter().map(line).collect()
            }
            Self::Disagreement { rule, accepted_by, refuted_by } => vec![format!(
                "disagreement: {} is accepted by {} and refuted by {}",
                vocabulary.show(rule),
                accepted_by.join(", "),
                refuted_by.iter().map(|(expert, name)| format!("{expert} ({name})")).join(", ")
            )],
        }
    }

    /// The field that lists this remark, and its object.
    pub(super) fn json(&self, vocabulary: &Vocabulary) -> (&'static str, Value) {
        let [open, exceptions, disagreements] = FIELDS;
        match self {
            Self::Open(rule) => (open, vocabulary.json(rule)),
            Self::Exception { name, breaks } => {
                let breaks = breaks.iter().map(|rule| vocabulary.json(rule)).collect_vec();
                (exceptions, json!({"name": name, "breaks": breaks}))
            }
            Self::Disagreement { rule, accepted_by, refuted_by } => {
                let mut object = vocabulary.json(rule);
                object["accepted_by"] = json!(accepted_by);
                object["refuted_by"] = refuted_by
                    .iter()
                    .map(|(expert, name)| json!({"expert": expert, "counterexample": name}))
                    .collect();
                (disagreements, object)
            }
        }
    }
}
