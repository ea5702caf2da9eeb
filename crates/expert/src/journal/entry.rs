//! The lines of a journal. They hold names, so that a person can read them.

use std::num::NonZero;

use hornpac_core::{Rule, VarSet};
use hornpac_formats::{Error, Result, Vocabulary, limits, printable};
use itertools::{Either, Itertools};
use serde::{Deserialize, Serialize};

use crate::{Example, Reply};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "entry", rename_all = "snake_case")]
pub(super) enum Entry {
    Yes(Question),
    No {
        #[serde(flatten)]
        question: Question,
        counterexample: Object,
    },
    Unknown(Question),
    /// Not asked, since the `Unknown` before it was meant for the whole premise.
    Skipped(Question),
    Example {
        from: String,
        #[serde(flatten)]
        object: Object,
    },
    Exception(Object),
    /// The examples of this name are exceptions.
    Except {
        name: String,
    },
    /// A clause: all of `premise` imply one of `one_of`.
    Background {
        premise: Vec<Atom>,
        one_of: Vec<Atom>,
    },
    Symmetry {
        cycles: Vec<Vec<String>>,
    },
    /// Some answer is wrong with this probability.
    Voting {
        risk: f64,
    },
    /// Answers from here on were voted on as if they were wrong this often.
    ErrorRate {
        rate: f64,
    },
    /// Further variables. The examples before it have them unknown.
    Variables {
        names: Vec<String>,
    },
    /// The variables are the atoms of these relations, such as `parent/2,male/1`.
    Relations {
        relations: String,
        variables: usize,
        distinct: bool,
    },
    /// The variables are class expressions over an ontology.
    Ontology,
    /// The earlier examples of this name are replaced by this one, or are forgotten.
    Correction {
        name: String,
        example: Option<Object>,
    },
    /// The last entry that equals this one no longer counts.
    Undo {
        of: Box<Entry>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Question {
    premise: Vec<String>,
    // It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    conclusion: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Object {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    facts: Option<String>,
    present: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unknown: Vec<String>,
}

/// A variable of a clause. Auxiliary ones count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Atom {
    Named(String),
    Auxiliary(NonZero<u32>),
}

pub(super) fn names(variables: impl IntoIterator<Item = usize>, all: &Vocabulary) -> Vec<String> {
    variables.into_iter().map(|variable| all.name(variable).into()).collect()
}

pub(super) fn variables(names: &[String], all: &Vocabulary) -> Result<Vec<usize>> {
    names.iter().map(|name| all.named(name)).collect()
}

impl Entry {
    pub(super) fn answer(question: &Rule, reply: &Reply, all: &Vocabulary) -> Self {
        let question = Question::of(question, all);
        match reply {
            Reply::Yes => Self::Yes(question),
            Reply::No(example) => Self::No { question, counterexample: Object::of(example, all) },
            Reply::Unknown => Self::Unknown(question),
        }
    }

    pub(super) fn as_answer(&self, all: &Vocabulary) -> Result<Option<(Rule, Reply)>> {
        let (question, reply) = match self {
            Self::Yes(question) => (question, Reply::Yes),
            Self::No { question, counterexample } => {
                (question, Reply::No(counterexample.read(all)?))
            }
            Self::Unknown(question) | Self::Skipped(question) => (question, Reply::Unknown),
            _ => return Ok(None),
        };
        let conclusion =
            question.conclusion.as_ref().map(|side| variables(side, all)).transpose()?;
        Ok(Some((Rule::with_conclusion(variables(&question.premise, all)?, conclusion), reply)))
    }

    pub(super) fn is_reply(&self) -> bool {
        matches!(self, Self::Yes(_) | Self::No { .. } | Self::Unknown(_))
    }

    /// The first format version that has its kind.
    pub(super) fn format_version(&self) -> u64 {
        match self {
            Self::Variables { .. }
            | Self::Correction { .. }
            | Self::Relations { .. }
            | Self::Ontology => 2,
            Self::Undo { of } => of.format_version(),
            _ => 1,
        }
    }

    pub(super) fn object(&self) -> Option<&Object> {
        match self {
            Self::No { counterexample: object, .. }
            | Self::Example { object, .. }
            | Self::Exception(object) => Some(object),
            Self::Correction { example, .. } => example.as_ref(),
            _ => None,
        }
    }

    /// Makes new variables unknown in its example.
    pub(super) fn widen(&mut self, names: &[String]) {
        if let Self::No { counterexample: object, .. }
        | Self::Example { object, .. }
        | Self::Exception(object)
        | Self::Correction { example: Some(object), .. } = self
        {
            object.unknown.extend_from_slice(names);
        }
    }

    /// The name of the example in it.
    pub(super) fn example_name(&self) -> Option<&str> {
        self.object()?.name.as_deref()
    }

    pub(super) fn clause(clause: &[i32], all: &Vocabulary) -> Self {
        let (premise, one_of) = clause.iter().partition_map(|literal| {
            let number = literal.unsigned_abs();
            let auxiliary = NonZero::new(number.saturating_sub(all.len() as u32));
            let named = || Atom::Named(all.name(number as usize - 1).into());
            let atom = auxiliary.map_or_else(named, Atom::Auxiliary);
            if *literal < 0 { Either::Left(atom) } else { Either::Right(atom) }
        });
        Self::Background { premise, one_of }
    }
}

impl Question {
    pub(super) fn of(rule: &Rule, all: &Vocabulary) -> Self {
        Self {
            premise: names(rule.premise().to_vec(), all),
            conclusion: rule.conclusion().map(|side| names(side.to_vec(), all)),
        }
    }
}

impl Atom {
    /// Its DIMACS number.
    pub(super) fn read(&self, all: &Vocabulary) -> Result<i32> {
        match self {
            Self::Named(name) => Ok(all.named(name)? as i32 + 1),
            Self::Auxiliary(number) if number.get() as usize > limits::VARIABLES => {
                Err(Error::new("this variable is past the limit"))
            }
            Self::Auxiliary(number) => Ok((all.len() as u32 + number.get()) as i32),
        }
    }
}

impl Object {
    pub(super) fn of(example: &Example, all: &Vocabulary) -> Self {
        Self {
            name: example.name.clone(),
            present: names(example.present.iter(), all),
            unknown: names(example.unknown().filter(|_| example.facts.is_none()), all),
            facts: example.facts.as_deref().map(str::to_owned),
        }
    }

    pub(super) fn read(&self, all: &Vocabulary) -> Result<Example> {
        if let Some(facts) = &self.facts {
            return Ok(Example::of_facts(facts, all.len()).named(self.name.clone()));
        }
        let example = Example::new(VarSet::of(all.len(), variables(&self.present, all)?));
        Ok(example.with_unknown(variables(&self.unknown, all)?).named(self.name.clone()))
    }
}

pub(super) fn line_of(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("entries have only text for keys");
    format!("{}\n", printable(&json))
}
