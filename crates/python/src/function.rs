//! A user's Python functions as a domain. Their adapter takes and gives lists of names.

use std::sync::Arc;

use hornpac::tasks::{Input, Testimony};
use hornpac::{Error, Result, Rule, VarSet};
use hornpac_core::membership::MembershipOracle;
use hornpac_expert::{Example, Expert, Knowledge, Reply};
use hornpac_formats::Vocabulary;
use pyo3::prelude::*;

use crate::bridge::Bridge;

type Names = Vec<String>;
/// A premise, and a conclusion unless that is false.
pub(crate) type Sides = (Names, Option<Names>);
/// Whether a rule holds if that is known, and what a counterexample has, may have, and is called.
pub(crate) type Answer = (Option<bool>, Names, Names, Option<String>);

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
        let domain = if self.is_membership_only {
            Testimony::of_members(vocabulary.clone(), move |_| Ok(Box::new(caller.clone())))
        } else {
            Testimony::of_expert(vocabulary.clone(), move |may_not_know, _| {
                Ok(Box::new(Caller { may_not_know, ..caller.clone() }))
            })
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

pub(crate) fn sides(rule: &Rule, vocabulary: &Vocabulary) -> Sides {
    let names =
        |side: &[usize]| side.iter().map(|&variable| vocabulary.name(variable).into()).collect();
    (names(rule.premise()), rule.conclusion().map(names))
}

/// The variables among those `asked` that have `names`, each of which must be of `all`.
fn set_of(names: &[String], all: &Vocabulary, asked: &Vocabulary) -> Result<VarSet> {
    for name in names {
        all.named(name)
            .map_err(|error| Error::oracle(format!("in its counterexample, {error}")))?;
    }
    Ok(VarSet::of(asked.len(), names.iter().filter_map(|name| asked.get(name))))
}

/// Sets as positions, since a string for each member would take longer than most functions do.
fn positions(sets: &[VarSet]) -> Vec<Vec<usize>> {
    sets.iter().map(|set| set.iter().collect()).collect()
}

pub(crate) fn reply(answer: Answer, all: &Vocabulary, asked: &Vocabulary) -> Result<Reply> {
    match answer {
        (None, ..) => Ok(Reply::Unknown),
        (Some(true), ..) => Ok(Reply::Yes),
        (Some(false), present, unknown, name) => {
            let example = Example::new(set_of(&present, all, asked)?).named(name);
            Ok(Reply::No(example.with_unknown(set_of(&unknown, all, asked)?.iter())))
        }
    }
}

impl Expert for Caller {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply> {
        let adapter = Arc::clone(&self.adapter);
        let question = sides(question, known.vocabulary());
        let answer: Answer = self
            .bridge
            .call(move |py| adapter.call_method1(py, "implies", question)?.extract(py))?;
        let (holds, _, unknown, _) = &answer;
        if !self.may_not_know && (holds.is_none() || !unknown.is_empty()) {
            return Err(Error::oracle(
                "only `explore` takes an answer that leaves something unknown",
            ));
        }
        reply(answer, &self.vocabulary, known.vocabulary())
    }
}

impl MembershipOracle for Caller {
    fn variables(&self) -> usize {
        self.vocabulary.len()
    }

    fn are_members(&mut self, sets: &[VarSet]) -> Result<Vec<bool>> {
        let (adapter, sets) = (Arc::clone(&self.adapter), positions(sets));
        self.bridge.call(move |py| adapter.call_method1(py, "members", (sets,))?.extract(py))
    }

    fn has_equivalence(&self) -> bool {
        self.has_equivalence
    }

    fn counterexample(&mut self, rules: &[Rule], witnesses: &[VarSet]) -> Result<Option<VarSet>> {
        let rules: Vec<_> = rules.iter().map(|rule| sides(rule, &self.vocabulary)).collect();
        let (adapter, witnesses) = (Arc::clone(&self.adapter), positions(witnesses));
        let names: Option<Names> = self.bridge.call(move |py| {
            adapter.call_method1(py, "equivalence", (rules, witnesses))?.extract(py)
        })?;
        names.map(|names| set_of(&names, &self.vocabulary, &self.vocabulary)).transpose()
    }
}
