//! A small structure, as an expert gives it for a counterexample.

use hornpac_core::{Error, Result, VarSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::atoms::{Atom, Atoms, is_word};

const MOST_INDIVIDUALS: usize = 20;

/// Facts about a few individuals. What is not stated is unknown, unless there are no others.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    individuals: Vec<String>,
    facts: FxHashMap<Atom, bool>,
    is_complete: bool,
}

impl Structure {
    /// Reads a text such as `parent(ann,bob), not male(ann)`, which may end with `no others`.
    pub fn parse(text: &str, atoms: &Atoms) -> Result<Self> {
        let mut structure = Self::default();
        for item in text.split_inclusive(')') {
            let item = item.trim_matches(|c: char| c.is_whitespace() || ",.;".contains(c));
            match item {
                "" => {}
                _ if item.eq_ignore_ascii_case("no others") => structure.is_complete = true,
                _ => structure.add(item, atoms).map_err(Error::Invalid)?,
            }
        }
        if structure.individuals.len() > MOST_INDIVIDUALS {
            return Err(Error::Invalid(format!(
                "a counterexample can have at most {MOST_INDIVIDUALS} individuals"
            )));
        }
        Ok(structure)
    }

    /// For each assignment, the atoms that are true and those that are unknown. Distinct variables
    /// that a small structure has no individuals for get isolated ones.
    pub fn rows(&self, atoms: &Atoms) -> Vec<(VarSet, Vec<usize>)> {
        let size = self.individuals.len();
        let spare = if atoms.is_distinct() { atoms.variables() - 1 } else { 0 };
        let row = |map: Vec<usize>| {
            let (mut present, mut unknown) = (VarSet::empty(atoms.len()), Vec::new());
            for number in 0..atoms.len() {
                let (predicate, arguments) = atoms.atom(number);
                let values = arguments.map(|variable| map[variable]);
                match self.facts.get(&(predicate, values)) {
                    Some(true) => drop(present.insert(number)),
                    None if !self.is_complete && values.iter().all(|&value| value < size) => {
                        unknown.push(number);
                    }
                    _ => {}
                }
            }
            (present, unknown)
        };
        atoms.assignments(size + spare).map(row).unique().collect()
    }

    fn add(&mut self, item: &str, atoms: &Atoms) -> Result<(), String> {
        let (holds, fact) = item.strip_prefix("not ").map_or((true, item), |rest| (false, rest));
        let malformed = || format!("expected a fact such as parent(ann,bob), not `{item}`");
        let (name, arguments) =
            fact.strip_suffix(')').and_then(|rest| rest.split_once('(')).ok_or_else(malformed)?;
        let (name, arguments) = (name.trim(), arguments.split(',').map(str::trim).collect_vec());
        if !arguments.iter().all(|argument| is_word(argument)) {
            return Err(malformed());
        }
        let known = || atoms.signatures().join(", ");
        let predicate = atoms
            .predicates()
            .iter()
            .position(|predicate| predicate.name == name && predicate.arity() == arguments.len());
        let predicate = predicate
            .ok_or_else(|| format!("`{name}/{}` is none of {}", arguments.len(), known()))?;
        let values = [arguments[0], arguments[arguments.len() - 1]].map(|name| {
            self.individuals.iter().position(|known| known == name).unwrap_or_else(|| {
                self.individuals.push(name.into());
                self.individuals.len() - 1
            })
        });
        match self.facts.insert((predicate, values), holds) {
            Some(earlier) if earlier != holds => Err(format!("`{fact}` is both stated and denied")),
            _ => Ok(()),
        }
    }
}
