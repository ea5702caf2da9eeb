//! Permutations of the variables that map the domain onto itself. What is known of one rule or
//! example is known of its whole orbit.

use std::hash::Hash;

use hornpac_core::{Cancel, Error, Result, Rule, Theory};
use hornpac_formats::{Vocabulary, excerpt, split_names};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Example;
use crate::poll::poll;

/// A group of permutations, given by generators. The default holds the identity alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symmetries {
    /// The cycles of each generator.
    pub(crate) generators: Vec<Vec<Vec<usize>>>,
    images: Vec<FxHashMap<usize, usize>>,
}

impl Symmetries {
    /// The most rules or examples that one orbit may have.
    pub const MAX_ORBIT: usize = 100_000;

    /// Adds the generator with these cycles. It fails if a variable occurs twice.
    pub fn push(&mut self, cycles: Vec<Vec<usize>>) -> Result<()> {
        if !cycles.iter().flatten().all_unique() {
            return Err(Error::Invalid("a variable occurs twice in one permutation".into()));
        }
        let steps = cycles.iter().flat_map(|cycle| cycle.iter().copied().circular_tuple_windows());
        self.images.push(steps.collect());
        self.generators.push(cycles);
        Ok(())
    }

    /// Adds a generator that is written as cycles: `(a, b)(c, d, e)`.
    pub fn push_text(&mut self, text: &str, vocabulary: &Vocabulary) -> Result<()> {
        let inner = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let inner = inner.ok_or_else(|| {
            Error::Invalid(format!("expected cycles such as (a,b)(c,d,e), not {}", excerpt(text)))
        })?;
        let cycle = |list: &str| -> hornpac_formats::Result<Vec<usize>> {
            let spaced = !list.contains([',', '"']) && vocabulary.get(list.trim()).is_none();
            let list = if spaced { list.split_whitespace().join(",") } else { list.into() };
            split_names(&list)?.iter().map(|name| vocabulary.find(name)).collect()
        };
        let cycles = split_cycles(inner).into_iter().map(cycle).try_collect();
        self.push(cycles.map_err(|error| Error::Invalid(error.to_string()))?)
    }

    /// Whether there is no generator.
    pub fn is_empty(&self) -> bool {
        self.generators.is_empty()
    }

    /// All images of `rule`, itself first. It fails past [`Self::MAX_ORBIT`].
    pub fn orbit(&self, rule: &Rule) -> Result<Vec<Rule>> {
        self.orbit_of_rule(rule, &Cancel::new())
    }

    /// One rule for each orbit: those that do not follow from the orbits of earlier ones.
    pub fn representatives(
        &self,
        rules: &[Rule],
        variables: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Rule>> {
        let (mut covered, mut kept) = (Theory::new(variables), Vec::new());
        for rule in rules {
            cancel.check()?;
            if !covered.entails(rule) {
                covered.extend(self.orbit_of_rule(rule, cancel)?);
                kept.push(rule.clone());
            }
        }
        Ok(kept)
    }

    pub(crate) fn orbit_of_rule(&self, rule: &Rule, cancel: &Cancel) -> Result<Vec<Rule>> {
        self.orbit_of(rule, Self::MAX_ORBIT, cancel, |rule, image| rule.rename(image))
    }

    pub(crate) fn orbit_of_example(
        &self,
        example: &Example,
        cancel: &Cancel,
    ) -> Result<Vec<Example>> {
        let variables = example.present.variables();
        self.orbit_of(example, Self::MAX_ORBIT, cancel, |example, image| {
            example.rename(variables, |v| Some(image(v)))
        })
    }

    pub(crate) fn orbit_of<T: Clone + Eq + Hash>(
        &self,
        first: &T,
        most: usize,
        cancel: &Cancel,
        apply: impl Fn(&T, &dyn Fn(usize) -> usize) -> T,
    ) -> Result<Vec<T>> {
        let (mut orbit, mut done) = (vec![first.clone()], 0);
        let mut seen = FxHashSet::from_iter([first.clone()]);
        while done < orbit.len() {
            poll(cancel, done)?;
            for images in &self.images {
                let image = apply(&orbit[done], &|v| images.get(&v).copied().unwrap_or(v));
                if seen.insert(image.clone()) {
                    orbit.push(image);
                }
            }
            if orbit.len() > most {
                return Err(Error::Invalid(format!(
                    "an orbit is past the limit of {most} members; give fewer symmetries"
                )));
            }
            done += 1;
        }
        Ok(orbit)
    }
}

/// Splits `a,b)(c,d` where a bracket closes and the next opens, outside quotes.
fn split_cycles(text: &str) -> Vec<&str> {
    let (mut cycles, mut start, mut quoted, mut escaped) = (Vec::new(), 0, false, false);
    for (at, c) in text.char_indices() {
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        if c == ')'
            && !quoted
            && let Some(rest) = text[at + 1..].trim_start().strip_prefix('(')
        {
            cycles.push(&text[start..at]);
            start = text.len() - rest.len();
        }
    }
    cycles.push(&text[start..]);
    cycles
}
