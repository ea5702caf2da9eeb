//! Changing what a journal holds: more variables, corrected examples, and rules that are taken back.

use hornpac_core::{Rule, Theory, VarSet};
use hornpac_formats::{Error, Result, Vocabulary, excerpt, limits};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Journal;
use super::entry::{Entry, Object};
use crate::{Example, Reply};

impl Journal {
    /// Stages further variables. Accepted rules stay, and earlier examples have them unknown. It fails
    /// on a name that is taken, and under symmetries, which need not hold for the new variables.
    pub fn add_variables(&mut self, names: &[String]) -> Result<()> {
        let moves = |(_, entry): &(usize, Entry)| matches!(entry, Entry::Symmetry { cycles } if cycles.iter().any(|cycle| cycle.len() > 1));
        if self.entries.iter().any(moves) {
            return Err(Error::new(
                "the symmetries need not hold for new variables; --symmetry '()' drops them",
            ));
        }
        grow(&mut self.vocabulary, &mut self.entries, names)?;
        self.stage(&Entry::Variables { names: names.into() });
        Ok(())
    }

    /// The last example of this name, as it was given.
    pub fn example(&self, name: &str) -> Option<Example> {
        let mut entries = self.entries.iter().rev().map(|(_, entry)| entry);
        let last = entries.find(|entry| {
            entry.example_name() == Some(name)
                || matches!(entry, Entry::Correction { name: own, .. } if own == name)
        });
        last?.object()?.read(&self.vocabulary).ok()
    }

    /// The names of the examples and exceptions.
    pub fn example_names(&self) -> Vec<&str> {
        let current = self.entries.iter().zip(self.superseded()).filter(|(_, is_gone)| !is_gone);
        current.filter_map(|((_, entry), _)| entry.example_name()).unique().collect()
    }

    /// The tables that examples are from, each with their number.
    pub fn tables(&self) -> Vec<(&str, usize)> {
        let current = self.entries.iter().zip(self.superseded()).filter(|(_, is_gone)| !is_gone);
        let sources = current.filter_map(|((_, entry), _)| {
            if let Entry::Example { from, .. } = entry { Some(from.as_str()) } else { None }
        });
        sources.counts().into_iter().sorted().collect()
    }

    /// Stages that the examples of this name are replaced by `example`, or are forgotten. What only
    /// they had refuted is open again. It fails if there are none, or if `example` does not fit.
    pub fn correct(&mut self, name: &str, example: Option<&Example>) -> Result<()> {
        if !self.has_example(name) {
            return Err(Error::new(format!("no example is called {}", excerpt(name))));
        }
        let example = example
            .map(|example| Object::of(&example.clone().named(name.to_owned()), &self.vocabulary));
        let correction = Entry::Correction { name: name.into(), example };
        if correction.object().is_some() {
            self.entries.push((0, correction.clone()));
            let fits = self.knowledge();
            self.entries.pop();
            fits.map_err(|error| Error::new(error.cause))?;
        }
        self.push(correction);
        Ok(())
    }

    /// Stages that no other example has the name of one from the table `source`. Returns those names
    /// that others had.
    pub fn prefer_table(&mut self, source: &str, is_name: impl Fn(&str) -> bool) -> Vec<String> {
        let is_own = |entry: &Entry| matches!(entry, Entry::Example { from, .. } if from == source);
        let current = self
            .entries
            .iter()
            .zip(self.superseded())
            .filter(|(_, is_gone)| !is_gone)
            .map(|((_, entry), _)| entry);
        let (own, others): (Vec<&Entry>, Vec<&Entry>) = current.partition(|entry| is_own(entry));
        let taken: FxHashSet<&str> =
            others.iter().filter_map(|entry| entry.example_name()).collect();
        let clashing = own.into_iter().filter(|entry| {
            entry.example_name().is_some_and(|name| is_name(name) && taken.contains(name))
        });
        let clashing = clashing.cloned().collect_vec();
        let names = clashing
            .iter()
            .filter_map(Entry::example_name)
            .unique()
            .map(str::to_owned)
            .collect_vec();
        // A correction hides all that is before it, so the table's rows move behind it.
        self.replace(|entry| clashing.contains(entry), Vec::new());
        for name in &names {
            self.push(Entry::Correction { name: name.clone(), example: None });
        }
        for entry in clashing {
            self.push(entry);
        }
        names
    }

    /// Takes back the "yes" to `rule` or, if there is none, those by which it follows. It fails if
    /// there are none of those either.
    pub fn take_back(&mut self, rule: &Rule) -> Result<()> {
        self.withdraw(rule)?;
        self.flush()
    }

    /// Stages [`take_back`](Self::take_back), and returns the questions whose "yes" is gone.
    pub fn withdraw(&mut self, rule: &Rule) -> Result<Vec<Rule>> {
        let mut accepted = Vec::new();
        self.visit_entries(|entry| {
            let answer = matches!(entry, Entry::Yes(_))
                .then(|| entry.as_answer(&self.vocabulary))
                .transpose()?;
            accepted.extend(answer.flatten().map(|(question, _)| question));
            Ok(())
        })?;
        let withdrawn = if accepted.contains(rule) {
            vec![rule.clone()]
        } else {
            self.grounds(rule, &accepted)
        };
        if withdrawn.is_empty() {
            let rule = self.vocabulary.show(rule);
            return Err(
                Error::new(format!("{rule} is not among the accepted rules")).in_file(&self.name)
            );
        }
        let answers = withdrawn
            .iter()
            .map(|rule| Entry::answer(rule, &Reply::Yes, &self.vocabulary))
            .collect_vec();
        self.replace(|entry| answers.contains(entry), Vec::new());
        Ok(withdrawn)
    }

    /// The accepted rules that take the last step from the premise of `rule` to one of its heads.
    fn grounds(&self, rule: &Rule, accepted: &[Rule]) -> Vec<Rule> {
        let variables = self.vocabulary.len();
        let concludes = |other: &&Rule| other.heads().any(|head| rule.heads().contains(&head));
        let given = self.knowledge().map(|known| known.background().rules()).unwrap_or_default();
        let theory = Theory::of(
            variables,
            accepted.iter().chain(&given).filter(|rule| rule.conclusion().is_some()).cloned(),
        );
        let reached = theory.closure(&VarSet::of(variables, rule.premise().iter().copied()));
        let fires =
            |other: &&Rule| reached.as_ref().is_some_and(|set| set.contains_all(other.premise()));
        let found = accepted.iter().filter(concludes).filter(fires).cloned().collect_vec();
        let follows = Theory::of(variables, accepted.iter().chain(&given).cloned()).entails(rule);
        if follows { found } else { Vec::new() }
    }

    /// For each entry, whether a later correction hides its example.
    pub(super) fn superseded(&self) -> Vec<bool> {
        let mut last = FxHashMap::default();
        for (place, (_, entry)) in self.entries.iter().enumerate() {
            if let Entry::Correction { name, .. } = entry {
                last.insert(name.as_str(), place);
            }
        }
        let is_hidden = |(place, (_, entry)): (usize, &(usize, Entry))| {
            entry.example_name().and_then(|name| last.get(name)) > Some(&place)
        };
        self.entries.iter().enumerate().map(is_hidden).collect()
    }
}

/// Adds variables, which the examples so far have unknown.
pub(super) fn grow(
    vocabulary: &mut Vocabulary,
    entries: &mut [(usize, Entry)],
    names: &[String],
) -> Result<()> {
    let all = vocabulary.names().chain(names.iter().map(String::as_str)).collect_vec();
    if let Some(name) = all.iter().duplicates().next() {
        return Err(Error::new(format!("there is a variable {} already", excerpt(name))));
    } else if all.len() > limits::VARIABLES {
        return Err(Error::new(format!("more than the limit of {} variables", limits::VARIABLES)));
    }
    *vocabulary = Vocabulary::new(all.into_iter().map(|name| Some(name.to_owned())));
    for (_, entry) in entries {
        entry.widen(names);
    }
    Ok(())
}
