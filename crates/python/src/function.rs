//! A user's Python functions as a domain. Their adapter takes and gives lists of names.

use std::sync::Arc;

use hornpac::expert::{Example, Expert, Knowledge, Reply};
use hornpac::formats::Vocabulary;
use hornpac::membership::MembershipOracle;
use hornpac::tasks::{Input, Testimony};
use hornpac::{Error, Result, Rule, VarSet};
use pyo3::prelude::*;

use crate::bridge::Bridge;

type Names = Vec<String>;

/// Variables, and the adapter that answers about them.
#[pyclass(frozen, module = "hornpac._native")]
pub(crate) struct Function {
    vocabulary: Vocabulary,
    adapter: Arc<Py<PyAny>>,
    is_membership_only: bool,
    has_equivalence: bool,
}

#[pymethods]
impl Function {
    #[new]
    fn new(
        variables: Names,
        adapter: Py<PyAny>,
        is_membership_only: bool,
        has_equivalence: bool,
    ) -> Self {
        Self {
            vocabulary: Vocabulary::new(variables.into_iter().map(Some)),
            adapter: Arc::new(adapter),
            is_membership_only,
            has_equivalence,
        }
    }
}

impl Function {
    pub(crate) fn input(&self, name: &str, bridge: &Bridge) -> Input {
        let Self { vocabulary, adapter, has_equivalence, .. } = self;
        let caller = Caller {
            vocabulary: vocabulary.clone(),
            adapter: Arc::clone(adapter),
            bridge: bridge.clone(),
            has_equivalence: *has_equivalence,
            may_not_know: false,
        };
        let domain = match self.is_membership_only {
            true => {
                Testimony::of_members(vocabulary.clone(), move |_| Ok(Box::new(caller.clone())))
            }
            false => Testimony::of_expert(vocabulary.clone(), move |may_not_know, _| {
                Ok(Box::new(Caller { may_not_know, ..caller.clone() }))
            }),
        };
        Input::new(name, domain)
    }
}

#[derive(Clone)]
struct Caller {
    vocabulary: Vocabulary,
    adapter: Arc<Py<PyAny>>,
    bridge: Bridge,
    has_equivalence: bool,
    may_not_know: bool,
}

fn sides(rule: &Rule, vocabulary: &Vocabulary) -> (Names, Option<Names>) {
    let names =
        |side: &[usize]| side.iter().map(|&variable| vocabulary.name(variable).into()).collect();
    (names(rule.premise()), rule.conclusion().map(names))
}

impl Caller {
    fn set_of(&self, names: &[String], asked: &Vocabulary) -> Result<VarSet> {
        for name in names {
            self.vocabulary
                .named(name)
                .map_err(|error| Error::oracle(format!("in its counterexample, {error}")))?;
        }
        Ok(VarSet::of(asked.len(), names.iter().filter_map(|name| asked.get(name))))
    }

    /// Sets as positions, since a string for each member would take longer than most functions do.
    fn positions(sets: &[VarSet]) -> Vec<Vec<usize>> {
        sets.iter().map(|set| set.iter().collect()).collect()
    }
}

impl Expert for Caller {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply> {
        let (adapter, asked) = (Arc::clone(&self.adapter), known.vocabulary());
        let question = sides(question, asked);
        let (holds, present, unknown, name): (Option<bool>, Names, Names, Option<String>) = self
            .bridge
            .call(move |py| adapter.call_method1(py, "implies", question)?.extract(py))?;
        match holds {
            _ if !self.may_not_know && (holds.is_none() || !unknown.is_empty()) => {
                Err(Error::oracle("only `explore` takes an answer that leaves something unknown"))
            }
            None => Ok(Reply::Unknown),
            Some(true) => Ok(Reply::Yes),
            Some(false) => {
                let example = Example::new(self.set_of(&present, asked)?).named(name);
                Ok(Reply::No(example.with_unknown(self.set_of(&unknown, asked)?.iter())))
            }
        }
    }
}

impl MembershipOracle for Caller {
    fn variables(&self) -> usize {
        self.vocabulary.len()
    }

    fn are_members(&mut self, sets: &[VarSet]) -> Result<Vec<bool>> {
        let (adapter, sets) = (Arc::clone(&self.adapter), Self::positions(sets));
        self.bridge.call(move |py| adapter.call_method1(py, "members", (sets,))?.extract(py))
    }

    fn has_equivalence(&self) -> bool {
        self.has_equivalence
    }

    fn counterexample(&mut self, rules: &[Rule], witnesses: &[VarSet]) -> Result<Option<VarSet>> {
        let rules: Vec<_> = rules.iter().map(|rule| sides(rule, &self.vocabulary)).collect();
        let (adapter, witnesses) = (Arc::clone(&self.adapter), Self::positions(witnesses));
        let names: Option<Names> = self.bridge.call(move |py| {
            adapter.call_method1(py, "equivalence", (rules, witnesses))?.extract(py)
        })?;
        names.map(|names| self.set_of(&names, &self.vocabulary)).transpose()
    }
}
