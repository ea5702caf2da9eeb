//! A program as the expert. One JSON object on a line goes each way; see `docs/programs.md`.

mod facts;
mod membership;
mod process;

use std::time::Duration;

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};
use hornpac_formats::{Vocabulary, excerpt, limits};
use itertools::Itertools;
use process::Process;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Example, Expert, Knowledge, Reply};

const PROTOCOL: u64 = 1;

#[derive(Deserialize)]
struct Greeting {
    protocol: u64,
    variables: Vec<String>,
    #[serde(default)]
    queries: serde_json::Value,
}

#[derive(Deserialize)]
struct Response {
    // It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    holds: Option<bool>,
    counterexample: Option<Vec<String>>,
    unknown: Option<Vec<String>>,
    name: Option<String>,
}

/// A running program. It ends, with all that it has started, when this is dropped.
///
/// Variables are matched by name, so the [`Knowledge`] may be about any part of its vocabulary.
pub struct Program {
    process: Process,
    vocabulary: Vocabulary,
    allow_unknown: bool,
    /// The kinds of query that it has announced, if any.
    queries: Vec<String>,
}

impl Program {
    /// Runs `command` in the shell, and waits for its variables. Each line may take `timeout`.
    pub fn start(command: &str, timeout: Duration, cancel: &Cancel) -> Result<Self> {
        let mut process = Process::start(command, timeout, cancel)?;
        let line = process.receive("its list of variables")?;
        let Greeting { protocol, variables, queries } =
            parse(&line, r#"{"protocol": 1, "variables": [...]}"#)?;
        if protocol != PROTOCOL {
            return Err(Error::oracle(format!("it speaks protocol {protocol}, not {PROTOCOL}")));
        }
        if let Some(name) = variables.iter().duplicates().next() {
            return Err(Error::oracle(format!("it lists the variable {} twice", excerpt(name))));
        }
        if variables.len() > limits::VARIABLES {
            let limit = limits::VARIABLES;
            return Err(Error::oracle(format!("it has more than the limit of {limit} variables")));
        }
        let vocabulary = Vocabulary::new(variables.into_iter().map(Some));
        Ok(Self {
            process,
            vocabulary,
            allow_unknown: false,
            queries: serde_json::from_value(queries).unwrap_or_default(),
        })
    }

    /// Sets whether it may say "don't know" and give incomplete examples. By default it may not.
    #[must_use]
    pub fn allow_unknown(self, allow_unknown: bool) -> Self {
        Self { allow_unknown, ..self }
    }

    /// The variables that it has announced.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// Ends the program. It fails if an answer is left over: then the others were out of step.
    pub fn finish(mut self) -> Result<()> {
        self.conclude()
    }

    fn set_of(&self, names: &[String], asked: &Vocabulary) -> Result<VarSet> {
        for name in names {
            let unknown = |error| Error::oracle(format!("in its counterexample, {error}"));
            self.vocabulary.named(name).map_err(unknown)?;
        }
        Ok(VarSet::of(asked.len(), names.iter().filter_map(|name| asked.get(name))))
    }
}

impl Expert for Program {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply> {
        if let Some(atoms) = known.substitution.as_deref() {
            return self.ask_for_facts(question, atoms, known);
        }
        let asked = known.vocabulary();
        self.process.send(asked.json(question).to_string());
        let line = self.process.receive(&format!("an answer to {}", asked.show(question)))?;
        let Response { holds, counterexample, unknown, name } =
            parse(&line, r#"{"holds": true} or {"holds": false, "counterexample": [...]}"#)?;
        let complaint = |what: &str| Err(Error::oracle(format!("{what}: {}", excerpt(&line))));
        let unknown = unknown.unwrap_or_default();
        if !self.allow_unknown && (holds.is_none() || !unknown.is_empty()) {
            return complaint("only `explore` takes an answer that leaves something unknown");
        }
        match (holds, counterexample) {
            (Some(false), None) => complaint("it said no without a counterexample"),
            (Some(false), Some(present)) if unknown.iter().any(|name| present.contains(name)) => {
                complaint("it calls a variable both present and unknown")
            }
            (Some(false), Some(present)) => {
                let example = Example::new(self.set_of(&present, asked)?).named(name);
                Ok(Reply::No(example.with_unknown(self.set_of(&unknown, asked)?.iter())))
            }
            (_, Some(present)) if !present.is_empty() => {
                complaint("it gave a counterexample without saying no")
            }
            (Some(true), _) => Ok(Reply::Yes),
            (None, _) => Ok(Reply::Unknown),
        }
    }

    fn conclude(&mut self) -> Result<()> {
        let rest = self.process.close();
        if rest.iter().any(|line| serde_json::from_str::<Response>(line).is_ok()) {
            return Err(Error::oracle(
                "it gave more answers than there were questions, so any of them may be misplaced",
            ));
        }
        Ok(())
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.process.cancel = cancel.clone();
    }
}

fn parse<T: DeserializeOwned>(line: &str, expected: &str) -> Result<T> {
    // A struct would be read from a list too.
    let object = serde_json::from_str(line).ok().filter(serde_json::Value::is_object);
    object.and_then(|object| serde_json::from_value(object).ok()).ok_or_else(|| {
        Error::oracle(format!(
            "it printed {} instead of {expected}; other output belongs on standard error",
            excerpt(line)
        ))
    })
}
