//! The commands that change what was said before.

use hornpac_core::{Error, Result};
use hornpac_expert::{Example, Knowledge};
use hornpac_formats::split_names;
use itertools::Itertools;

use super::Dialogue;
use super::syntax::{self, Named};

impl Dialogue<'_> {
    pub(super) fn add(&mut self, list: &str) -> Result<()> {
        let list = if list.is_empty() {
            self.prompt("   New variables, with commas between them:")?
        } else {
            list.into()
        };
        let added = split_names(&list).and_then(|names| {
            if names.is_empty() {
                Ok(names)
            } else {
                self.journal.add_variables(&names).map(|()| names)
            }
        });
        match added {
            Ok(names) if names.is_empty() => {}
            Ok(names) => {
                self.commit(format!(
                    "{} added. For earlier examples that is unknown, until you say `fix NAME`.",
                    names.join(", ")
                ))?;
                self.has_begun = false;
            }
            Err(error) => self.tell(format!("   Sorry, {error}.")),
        }
        Ok(())
    }

    /// The example that a person means, or `None` after telling them that there is none.
    fn recall(&mut self, name: &str) -> Option<(String, Example)> {
        let names = self.journal.example_names();
        let alike = || {
            names
                .iter()
                .filter(|known| known.to_lowercase() == name.to_lowercase())
                .exactly_one()
                .ok()
        };
        let found = names.iter().find(|&&known| known == name).or_else(alike);
        let found = found.and_then(|&name| Some((name.to_owned(), self.journal.example(name)?)));
        if found.is_none() {
            let lacking = if name.is_empty() {
                "Say which example".into()
            } else {
                format!("No example is called {name}")
            };
            self.tell(format!("   {lacking}; show lists them."));
        }
        found
    }

    pub(super) fn forget(&mut self, name: &str) -> Result<()> {
        let Some((name, _)) = self.recall(name) else { return Ok(()) };
        self.journal.correct(&name, None).map_err(Error::oracle)?;
        self.commit(format!("{name} is forgotten, and what it had settled is asked again."))
    }

    pub(super) fn fix(&mut self, (name, list): Named<'_>, known: &Knowledge) -> Result<()> {
        let Some((name, old)) = self.recall(name) else { return Ok(()) };
        let vocabulary = known.vocabulary();
        let change = list.and_then(|list| list.trim_start().strip_prefix("also "));
        let (is_change, list) = (change.is_some(), change.or(list));
        if list.is_none() {
            self.tell(format!("   So far: {}", old.show(vocabulary)));
        }
        let base = if is_change { old } else { syntax::anything(&[], vocabulary) };
        self.redescribe(&name, list, &base, is_change, known)
    }

    /// Replaces an example by one that fits, unless the person gives up.
    pub(super) fn redescribe(
        &mut self,
        name: &str,
        mut list: Option<&str>,
        base: &Example,
        keeps_unknown: bool,
        known: &Knowledge,
    ) -> Result<()> {
        while let Some(example) = self.describe(name, list.take(), (base, keeps_unknown), known)? {
            loop {
                let Err(error) = self.journal.correct(name, Some(&example)) else {
                    return self.commit(example.show(known.vocabulary()));
                };
                self.tell(format!("   But {error}."));
                let accepted = self.journal.knowledge().map_err(Error::oracle)?.accepted().to_vec();
                let Some(rule) = accepted.iter().find(|rule| example.refutes(rule)) else { break };
                match self
                    .prompt("   Enter describes it again, t takes the rule back:")?
                    .to_lowercase()
                    .as_str()
                {
                    "t" => self.take_back(rule)?,
                    "back" => return Ok(()),
                    "q" | "quit" => return Err(Error::Cancelled),
                    _ => break,
                }
            }
        }
        Ok(())
    }

    pub(super) fn take_back(&mut self, rule: &hornpac_core::Rule) -> Result<()> {
        self.is_revised = true;
        self.journal.take_back(rule).map_err(Error::oracle)
    }

    pub(super) fn except(&mut self, (name, list): Named<'_>, known: &Knowledge) -> Result<()> {
        if name.is_empty() || (list.is_some() && self.journal.has_example(name)) {
            self.tell(
                "   Say `except NAME` for an example that is known, or describe one of a new name.",
            );
        } else if self.journal.mark_exception(name).is_ok() {
            self.commit_exception(name)?;
        } else {
            if list.is_none() {
                self.tell(format!("   No example is called {name}. Describe it, or say back."));
            }
            if let Some(example) = self.describe(
                name,
                list,
                (&syntax::anything(&[], known.vocabulary()), false),
                known,
            )? {
                self.keep_exception(&example)?;
            }
        }
        Ok(())
    }

    pub(super) fn keep_exception(&mut self, example: &Example) -> Result<()> {
        self.journal.add_exception(example);
        self.commit_exception(example.name().unwrap_or_default())
    }

    fn commit_exception(&mut self, name: &str) -> Result<()> {
        self.commit(format!("{name} is an exception, and refutes nothing."))
    }

    /// Writes what is staged, and says what that was.
    fn commit(&mut self, what: String) -> Result<()> {
        self.journal.commit().map_err(Error::oracle)?;
        (self.is_revised, self.skipped) = (true, None);
        self.tell(format!("   Noted: {what}"));
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let undone = self.journal.undo().map_err(Error::oracle)?;
        (self.is_revised, self.skipped) = (self.is_revised || undone.is_some(), None);
        self.tell(undone.map_or("   There is nothing to undo.".into(), |answer| {
            format!("   Taken back: {answer}")
        }));
        Ok(())
    }
}
