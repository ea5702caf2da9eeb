//! A person as the expert. Nothing they say is kept unless it fits, and all that fits is kept.

mod display;
mod syntax;
mod terminal;

use std::borrow::Cow;

use hornpac_core::{Cancel, Error, Result, Rule};
use hornpac_expert::{Example, Expert, Journal, Knowledge, Objection, Reply};
use syntax::{Command, EXAMPLE_HELP, HELP, Named};
pub use terminal::Terminal;

use crate::words::count;

pub(crate) struct Dialogue<'a> {
    journal: &'a mut Journal,
    terminal: &'a mut dyn Terminal,
    cancel: Cancel,
    takes_unknown: bool,
    /// All questions with this premise get "don't know".
    skipped: Option<Vec<usize>>,
    /// Whether the journal has changed in a way that the interview does not know of.
    is_revised: bool,
    has_begun: bool,
    answers: u64,
}

impl<'a> Dialogue<'a> {
    pub(crate) fn new(
        journal: &'a mut Journal,
        terminal: &'a mut dyn Terminal,
        takes_unknown: bool,
        cancel: &Cancel,
    ) -> Self {
        let (skipped, is_revised, has_begun, answers) = Default::default();
        Self {
            journal,
            terminal,
            cancel: cancel.clone(),
            takes_unknown,
            skipped,
            is_revised,
            has_begun,
            answers,
        }
    }

    /// The knowledge to start over from, if something was taken back. At a terminal, the answer
    /// that has finished the exploration can be taken back too.
    pub(crate) fn revised(&mut self, is_finished: bool) -> crate::error::Result<Option<Knowledge>> {
        if is_finished && self.has_begun && self.terminal.is_interactive() {
            self.tell("");
            let reply = self.prompt("No question is left. Press Enter, or type undo:");
            if matches!(syntax::command(&reply.unwrap_or_default()), Some(Command::Undo)) {
                self.undo()?;
            }
        }
        Ok(std::mem::take(&mut self.is_revised).then(|| self.journal.knowledge()).transpose()?)
    }

    pub(crate) fn work(&self) -> String {
        count(self.answers, "question") + " asked in this run"
    }

    fn tell(&mut self, line: impl AsRef<str>) {
        self.terminal.tell(line.as_ref());
    }

    fn explain(&mut self, help: &str) {
        for line in help.lines() {
            self.tell(format!("     {}", line.trim_start()));
        }
    }

    fn prompt(&mut self, prompt: &str) -> Result<String> {
        self.terminal.prompt(prompt, &self.cancel)
    }

    /// A reply that is in the journal, or `None` after a command that gave none.
    fn take_turn(&mut self, question: &Rule, known: &Knowledge) -> Result<Option<Reply>> {
        let line = self.prompt("   y, n, ? or help:")?;
        match syntax::command(&line) {
            Some(Command::Yes) => match known.check(question, &Reply::Yes) {
                Ok(()) => return self.keep(question, Reply::Yes).map(Some),
                Err(Objection::Failed(error)) => return Err(error),
                Err(objection) => self.tell(format!("   But {objection}.")),
            },
            Some(Command::No(named)) => return self.refute(question, known, named),
            Some(Command::Unknown | Command::Skip) if !self.takes_unknown => {
                self.tell(
                    "   The promise needs an answer. Without -e and -d, questions can stay open.",
                );
            }
            Some(Command::Unknown) => return self.keep(question, Reply::Unknown).map(Some),
            Some(Command::Skip) => {
                self.skipped = Some(question.premise().into());
                return self.keep(question, Reply::Unknown).map(Some);
            }
            Some(Command::Undo) => self.undo()?,
            Some(Command::Except(named)) => self.except(named, known)?,
            Some(Command::Show) => {
                display::knowledge(self.terminal, known)?;
                display::question(self.terminal, self.journal.replies() + 1, question, known);
            }
            Some(Command::Quit) => return Err(Error::Cancelled),
            Some(Command::Help) => self.explain(HELP),
            None if line.is_empty() => {}
            None => {
                self.tell("   Say y, n, ?, skip, undo, except, show or quit; help explains them.");
            }
        }
        Ok(None)
    }

    /// Asks for a counterexample until there is one that fits, or the person gives up.
    fn refute(
        &mut self,
        question: &Rule,
        known: &Knowledge,
        named: Named<'_>,
    ) -> Result<Option<Reply>> {
        let (mut known, mut list) = (Cow::Borrowed(known), named.1);
        let Some(name) = self.fresh_name(named, &known)? else { return Ok(None) };
        while let Some(example) = self.describe(&name, list.take(), question.premise(), &known)? {
            let reply = Reply::No(example.clone());
            loop {
                let objection = match known.check(question, &reply) {
                    Ok(()) => return self.keep(question, reply).map(Some),
                    Err(Objection::Failed(error)) => return Err(error),
                    Err(objection) => objection,
                };
                self.tell(format!("   But {objection}."));
                let (rule, choices) = match &objection {
                    Objection::BreaksRule { rule, .. } => (Some(rule), "t takes the rule back, "),
                    Objection::BreaksBackground(_) => (None, ""),
                    _ => break,
                };
                let prompt =
                    format!("   Enter describes it again, {choices}x makes it an exception:");
                match (self.prompt(&prompt)?.to_lowercase().as_str(), rule) {
                    ("t", Some(rule)) => {
                        self.journal.take_back(rule).map_err(Error::oracle)?;
                        known = Cow::Owned(self.journal.knowledge().map_err(Error::oracle)?);
                        self.is_revised = true;
                    }
                    ("x", _) => return self.keep_exception(&example).map(|()| None),
                    ("back", _) => return Ok(None),
                    ("q" | "quit", _) => return Err(Error::Cancelled),
                    _ => break,
                }
            }
        }
        Ok(None)
    }

    /// A name that no example has, or `None` to go back.
    fn fresh_name(&mut self, (name, list): Named<'_>, known: &Knowledge) -> Result<Option<String>> {
        let prompt = "   Name a counterexample:";
        let mut name =
            if name.is_empty() && list.is_none() { self.prompt(prompt)? } else { name.into() };
        while self.journal.has_example(&name) {
            self.tell(format!("   There is an example called {name} already."));
            name = self.prompt(prompt)?;
        }
        let mut spare = (known.examples().len() + 1..).map(|number| format!("example {number}"));
        match name.as_str() {
            "back" | "undo" => Ok(None),
            "quit" => Err(Error::Cancelled),
            "" => Ok(spare.find(|name| !self.journal.has_example(name))),
            _ => Ok(Some(name)),
        }
    }

    /// The example that `list` or further lines describe, or `None` to go back.
    fn describe(
        &mut self,
        name: &str,
        mut list: Option<&str>,
        premise: &[usize],
        known: &Knowledge,
    ) -> Result<Option<Example>> {
        let vocabulary = known.vocabulary();
        let prompt = match vocabulary.show_list(premise.iter().copied()) {
            has if has.is_empty() => format!("   What does {name} have (or help)?"),
            has => format!("   {name} has {has}. What else (or help)?"),
        };
        loop {
            // Only the prompt says that the premise is taken for granted.
            let (line, granted) = match list.take() {
                Some(whole) => (whole.into(), &[][..]),
                None => (self.prompt(&prompt)?, premise),
            };
            match (syntax::example(&line, granted, vocabulary), line.trim()) {
                (Ok(example), _) => return Ok(Some(example.named(name.to_owned()))),
                (_, "back" | "undo") => return Ok(None),
                (_, "q" | "quit") => return Err(Error::Cancelled),
                (_, "show") => display::knowledge(self.terminal, known)?,
                (_, "h" | "help") => {
                    self.explain(EXAMPLE_HELP);
                    display::variables(self.terminal, vocabulary);
                }
                (Err(error), _) => self.tell(format!("   Sorry, {error}")),
            }
        }
    }

    fn except(&mut self, (name, list): Named<'_>, known: &Knowledge) -> Result<()> {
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
            if let Some(example) = self.describe(name, list, &[], known)? {
                self.keep_exception(&example)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, question: &Rule, reply: Reply) -> Result<Reply> {
        self.journal.answer(question, &reply).map_err(Error::oracle)?;
        self.answers += 1;
        if let Reply::No(example) = &reply {
            self.tell(format!("   Noted: {}", example.show(self.journal.vocabulary())));
        }
        Ok(reply)
    }

    fn keep_exception(&mut self, example: &Example) -> Result<()> {
        self.journal.add_exception(example);
        self.commit_exception(example.name().unwrap_or_default())
    }

    fn commit_exception(&mut self, name: &str) -> Result<()> {
        self.journal.commit().map_err(Error::oracle)?;
        self.is_revised = true;
        self.tell(format!("   Noted: {name} is an exception, and refutes nothing."));
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let undone = self.journal.undo().map_err(Error::oracle)?;
        (self.is_revised, self.skipped) = (undone.is_some(), None);
        self.tell(
            undone
                .map_or("   There is nothing to undo.".into(), |it| format!("   Taken back: {it}")),
        );
        Ok(())
    }
}

impl Expert for Dialogue<'_> {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply> {
        if self.skipped.as_deref() == Some(question.premise()) {
            return self.journal.skip(question).map(|()| Reply::Unknown).map_err(Error::oracle);
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            display::variables(self.terminal, known.vocabulary());
        }
        display::question(self.terminal, self.journal.replies() + 1, question, known);
        loop {
            match self.take_turn(question, known)? {
                _ if self.is_revised => return Err(Error::Cancelled),
                Some(reply) => return Ok(reply),
                None => {}
            }
        }
    }
}
