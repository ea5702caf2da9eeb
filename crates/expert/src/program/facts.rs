//! First-order questions: an atom is a list, and a counterexample is a list of facts.

use hornpac_core::{Error, Result, Rule};
use hornpac_formats::excerpt;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::{Program, parse};
use crate::{Example, Knowledge, Reply, Substitution};

#[derive(Deserialize)]
struct Response {
    // It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    holds: Option<bool>,
    facts: Option<Vec<Vec<String>>>,
    #[serde(default)]
    absent: Vec<Vec<String>>,
    #[serde(default)]
    complete: bool,
    name: Option<String>,
}

impl Program {
    pub(super) fn ask_for_facts(
        &mut self,
        question: &Rule,
        atoms: &dyn Substitution,
        known: &Knowledge,
    ) -> Result<Reply> {
        let words = |side: &[usize]| side.iter().map(|&atom| atoms.words(atom)).collect_vec();
        self.process.send(json!({"premise": words(question.premise()), "conclusion": question.conclusion().map(words)}).to_string());
        let line =
            self.process.receive(&format!("an answer to {}", known.vocabulary().show(question)))?;
        let Response { holds, facts, absent, complete, name } =
            parse(&line, r#"{"holds": true} or {"holds": false, "facts": [...]}"#)?;
        let fact = |words: &Vec<String>| {
            format!("{}({})", words.iter().take(1).format(""), words.iter().skip(1).format(","))
        };
        match (holds, facts) {
            (Some(false), Some(facts)) => {
                let denied = absent.iter().map(|atom| format!("not {}", fact(atom)));
                let text = facts
                    .iter()
                    .map(fact)
                    .chain(denied)
                    .chain(complete.then(|| "no others".into()))
                    .join(", ");
                Ok(Reply::No(Example::of_facts(&text, known.vocabulary().len()).named(name)))
            }
            (Some(true), None) => Ok(Reply::Yes),
            (None, None) => Ok(Reply::Unknown),
            _ => Err(Error::oracle(format!(
                "a no needs facts, and no other answer has them: {}",
                excerpt(&line)
            ))),
        }
    }
}
