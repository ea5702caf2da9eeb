//! A program that only says which sets are models.

use hornpac_core::membership::MembershipOracle;
use hornpac_core::{Cancel, Result, Rule, VarSet};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Program, parse};

#[derive(Deserialize)]
struct Answers {
    members: Vec<bool>,
}

#[derive(Deserialize)]
struct Difference {
    // It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    counterexample: Option<Vec<String>>,
}

impl Program {
    /// Whether it answers membership queries and no implication queries.
    pub fn is_membership_only(&self) -> bool {
        self.answers("membership") && !self.answers("implication")
    }

    /// The program as a function over all its variables.
    pub fn into_membership(self) -> impl MembershipOracle {
        Members(self)
    }

    fn answers(&self, kind: &str) -> bool {
        self.queries.iter().any(|query| query == kind)
    }

    fn names(&self, sets: &[VarSet]) -> Value {
        sets.iter()
            .map(|set| set.iter().map(|variable| self.vocabulary.name(variable)).collect::<Value>())
            .collect()
    }
}

struct Members(Program);

impl MembershipOracle for Members {
    fn variables(&self) -> usize {
        self.0.vocabulary.len()
    }

    fn are_members(&mut self, sets: &[VarSet]) -> Result<Vec<bool>> {
        self.0.process.send(json!({"sets": self.0.names(sets)}).to_string());
        let line = self.0.process.receive(&format!("its answers for {} sets", sets.len()))?;
        parse(&line, r#"{"members": [true, false, ...]}"#).map(|Answers { members }| members)
    }

    fn has_equivalence(&self) -> bool {
        self.0.answers("equivalence")
    }

    fn counterexample(&mut self, rules: &[Rule], witnesses: &[VarSet]) -> Result<Option<VarSet>> {
        let mut question =
            json!({"rules": rules.iter().map(|rule| self.0.vocabulary.json(rule)).collect_vec()});
        if !witnesses.is_empty() {
            question["witnesses"] = self.0.names(witnesses);
        }
        self.0.process.send(question.to_string());
        let line = self.0.process.receive("an answer to an equivalence query")?;
        let Difference { counterexample } =
            parse(&line, r#"{"counterexample": [...]} or {"counterexample": null}"#)?;
        counterexample.map(|names| self.0.set_of(&names, &self.0.vocabulary)).transpose()
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.0.process.cancel = cancel.clone();
    }
}
