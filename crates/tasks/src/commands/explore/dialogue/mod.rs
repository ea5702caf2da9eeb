//! A person as the expert. Nothing they say is kept unless it fits, and all that fits is kept.

mod display;
mod revision;
mod structure;
mod syntax;
mod terminal;

use std::borrow::Cow;

use hornpac_core::{Cancel, Error, Result, Rule};
use hornpac_expert::{Example, Expert, Journal, Knowledge, Objection, Reply};
use syntax::{Command, EXAMPLE_HELP, HELP, Named};
pub use terminal::Terminal;

use crate::logic::Logic;
use crate::runtime::{count, require};

const NEEDS_ANSWER: &str =
    "   The promise needs an answer. Without -e and -d, questions can stay open.";
const COMMANDS: &str =
    "   Say y, n, ?, skip, undo, add, fix, forget, except, show or quit; help explains them.";

pub(crate) struct Dialogue<'a> {
    logic: &'a dyn Logic,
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
        logic: &'a dyn Logic,
        takes_unknown: bool,
        cancel: &Cancel,
    ) -> Self {
        let (skipped, is_revised, has_begun, answers) = Default::default();
        Self {
            logic,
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

    /// The knowledge to start over from, if something was changed. At a terminal, a finished
    /// exploration can be changed too.
    pub(crate) fn revised(
        &mut self,
        is_finished: bool,
    ) -> crate::runtime::Result<Option<Knowledge>> {
        if is_finished && self.terminal.is_interactive() {
            self.tell("");
            let known = self.journal.knowledge()?;
            while !self.is_revised {
                let line = self.prompt(
                    "No question is left. Press Enter, or type undo, add, fix, forget or show:",
                );
                let revision = syntax::command(line.as_deref().unwrap_or_default())
                    .filter(|command| !matches!(command, Command::Yes));
                match revision.map(|command| self.revise(command, &known)) {
                    None | Some(Err(Error::Cancelled)) => break,
                    Some(result) => result?,
                }
            }
        }
        Ok(std::mem::take(&mut self.is_revised).then(|| self.journal.knowledge()).transpose()?)
    }

    pub(crate) fn work(&self) -> String {
        count(self.answers, "question") + " asked in this run"
    }

    fn check(&self, known: &Knowledge, question: &Rule, reply: &Reply) -> Result<(), Objection> {
        known.check(question, reply)?;
        self.logic.vet(known, question, reply, &self.cancel)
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
        if self.terminal.is_interactive() {
            let vocabulary = self.journal.vocabulary();
            let labels = (0..vocabulary.len()).map(|variable| vocabulary.label(variable));
            let names = labels.chain(self.journal.example_names());
            self.terminal.offer(names.chain(syntax::WORDS).map(str::to_owned).collect());
        }
        self.terminal.prompt(prompt, &self.cancel)
    }

    /// A reply that is in the journal, or `None` after a command that gave none.
    fn take_turn(&mut self, question: &Rule, known: &Knowledge) -> Result<Option<Reply>> {
        let is_opening = *question == Rule::conflict([]);
        let line =
            self.prompt(if is_opening { "   Its name (or help):" } else { "   y, n, ? or help:" })?;
        match syntax::command(&line) {
            Some(Command::Yes) if is_opening && self.terminal.is_interactive() => {
                self.tell("   Type the name of any thing that the variables are about.");
            }
            Some(Command::YesTo(list)) => self.accept_part(question, list, known)?,
            Some(Command::Yes) => match self.check(known, question, &Reply::Yes) {
                Ok(()) => return self.keep(question, Reply::Yes).map(Some),
                Err(Objection::Failed(error)) => return Err(error),
                Err(objection) => self.tell(format!("   But {objection}.")),
            },
            Some(Command::No(named)) if known.takes_facts() => {
                return self.refute_by_facts(question, known, named);
            }
            Some(Command::No(named)) => return self.refute(question, known, named),
            Some(Command::Unknown | Command::Skip) if !self.takes_unknown => {
                self.tell(NEEDS_ANSWER);
            }
            Some(Command::Unknown) => return self.keep(question, Reply::Unknown).map(Some),
            Some(Command::Skip) => {
                self.skipped = Some(question.premise().into());
                return self.keep(question, Reply::Unknown).map(Some);
            }
            Some(Command::Show) => {
                display::knowledge(self.terminal, known)?;
                display::question(self.terminal, self.journal.replies() + 1, question, known);
            }
            Some(command) => self.revise(command, known)?,
            None if line.is_empty() => {}
            None if is_opening => return self.refute(question, known, syntax::named(&line)),
            None => self.tell(COMMANDS),
        }
        Ok(None)
    }

    /// Carries out a command that needs no question.
    fn revise(&mut self, command: Command<'_>, known: &Knowledge) -> Result<()> {
        match command {
            Command::Undo => self.undo(),
            Command::Add(_) | Command::Except(_) if self.logic.is_open_world() => {
                self.tell("   An ontology takes no exceptions, and its attributes come from --attributes.");
                Ok(())
            }
            Command::Help | Command::Add(_) | Command::Fix(_) | Command::Except(_)
                if known.takes_facts() =>
            {
                self.explain(structure::HELP);
                Ok(())
            }
            Command::Add(list) => self.add(list),
            Command::Fix(named) => self.fix(named, known),
            Command::Forget(name) => self.forget(name),
            Command::Except(named) => self.except(named, known),
            Command::Show => display::knowledge(self.terminal, known),
            Command::Quit => Err(Error::Cancelled),
            _ => {
                self.explain(if self.logic.is_open_world() {
                    syntax::OPEN_WORLD_HELP
                } else {
                    HELP
                });
                Ok(())
            }
        }
    }

    fn accept_part(&mut self, question: &Rule, list: &str, known: &Knowledge) -> Result<()> {
        let part = || -> crate::runtime::Result<Rule> {
            let heads = syntax::variables(list, known.vocabulary())?;
            let conclusion = question.conclusion().unwrap_or_default();
            let is_part = !heads.is_empty() && heads.iter().all(|head| conclusion.contains(head));
            require!(is_part, "after y can only come names from the right of the arrow");
            let part = Rule::new(question.premise().iter().copied(), heads);
            Ok(self.check(known, &part, &Reply::Yes).map(|()| part)?)
        };
        match part() {
            Ok(part) => {
                self.keep(&part, Reply::Yes)?;
                self.is_revised = true;
            }
            Err(complaint) => self.tell(format!("   Sorry, {complaint}.")),
        }
        Ok(())
    }

    /// Asks for a counterexample until there is one that fits, or the person gives up.
    fn refute(
        &mut self,
        question: &Rule,
        known: &Knowledge,
        named: Named<'_>,
    ) -> Result<Option<Reply>> {
        let (mut known, mut list) = (Cow::Borrowed(known), named.1);
        let Some(name) = self.choose_name(named, question, &known)? else { return Ok(None) };
        if let Some(earlier) = self.unfinished(&name, question) {
            return self.redescribe(&name, list, &earlier, false, &known).map(|()| None);
        }
        // Only the prompt says that the premise is taken for granted.
        let base = |is_listed| {
            syntax::anything(
                if is_listed { &[] } else { question.premise() },
                self.journal.vocabulary(),
            )
        };
        let (bare, granted, is_open) = (base(true), base(false), self.logic.is_open_world());
        while let Some(mut example) = match list.take() {
            Some(whole) => match syntax::example(whole, &bare, is_open, known.vocabulary()) {
                Ok(example) => Some(example.named(name.clone())),
                Err(_) => self.describe(&name, Some(whole), (&granted, is_open), &known)?,
            },
            None => self.describe(&name, None, (&granted, is_open), &known)?,
        } {
            loop {
                let reply = Reply::No(example.clone());
                let objection = match self.check(&known, question, &reply) {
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
                let closure = known
                    .consequences(example.present())
                    .filter(|closure| closure != example.present());
                let implied = closure.as_ref().map(|closure| {
                    format!(
                        "a adds {}, ",
                        known.vocabulary().show_list(closure.difference(example.present()))
                    )
                });
                let prompt = format!(
                    "   Enter describes it again, {}{choices}x makes it an exception:",
                    implied.unwrap_or_default()
                );
                match (self.prompt(&prompt)?.to_lowercase().as_str(), rule) {
                    ("t", Some(rule)) => {
                        self.take_back(rule)?;
                        known = Cow::Owned(self.journal.knowledge().map_err(Error::oracle)?);
                    }
                    ("a", _) if closure.is_some() => {
                        let fuller =
                            Example::new(closure.unwrap_or_else(|| example.present().clone()));
                        example = fuller.with_unknown(example.unknown()).named(name.clone());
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

    /// The earlier example of this name with the premise of `question`, if what is unknown about it
    /// could make it a counterexample.
    fn unfinished(&self, name: &str, question: &Rule) -> Option<Example> {
        let earlier = self.journal.has_example(name).then(|| self.journal.example(name))??;
        let mut present = earlier.present().clone();
        let fits = question
            .premise()
            .iter()
            .all(|&v| !present.insert(v) || earlier.unknown().any(|unknown| unknown == v));
        let fuller = Example::new(present).with_unknown(earlier.unknown());
        (fits && earlier.unknown().next().is_some() && question.is_refuted_by(fuller.present()))
            .then_some(fuller)
    }

    /// The name of a new or an unfinished example, or `None` to go back.
    fn choose_name(
        &mut self,
        (name, list): Named<'_>,
        question: &Rule,
        known: &Knowledge,
    ) -> Result<Option<String>> {
        let prompt = "   Name a counterexample:";
        let mut name =
            if name.is_empty() && list.is_none() { self.prompt(prompt)? } else { name.into() };
        while self.journal.has_example(&name) && self.unfinished(&name, question).is_none() {
            self.tell(format!("   There is an example called {name} already. To change it, say back, and then fix {name}."));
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

    /// The example that `list` or further lines make of `base`, or `None` to go back.
    fn describe(
        &mut self,
        name: &str,
        mut list: Option<&str>,
        (base, keeps_unknown): (&Example, bool),
        known: &Knowledge,
    ) -> Result<Option<Example>> {
        let vocabulary = known.vocabulary();
        let lacks_some = base.present().len() + base.unknown().count() < vocabulary.len();
        let prompt = match vocabulary.show_list(base.present().iter()) {
            _ if lacks_some && !keeps_unknown => format!(
                "   Which of {} does {name} have (or help)?",
                vocabulary.show_list(base.unknown())
            ),
            has if self.logic.is_open_world() => {
                let granted = if has.is_empty() { has } else { format!("{name} is {has}. ") };
                format!(
                    "   {granted}List what {name} is, and after `not` what it is not; the rest is unknown:"
                )
            }
            has if has.is_empty() => format!("   What does {name} have (or help)?"),
            has => format!("   {name} has {has}. What else (or help)?"),
        };
        loop {
            let line = match list.take() {
                Some(whole) => whole.into(),
                None => self.prompt(&prompt)?,
            };
            match (
                syntax::example(&line, base, keeps_unknown, vocabulary),
                &*line.trim().to_lowercase(),
            ) {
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

    fn keep(&mut self, question: &Rule, reply: Reply) -> Result<Reply> {
        self.journal.answer(question, &reply).map_err(Error::oracle)?;
        self.answers += 1;
        if let Reply::No(example) = &reply {
            self.tell(format!("   Noted: {}", example.show(self.journal.vocabulary())));
        }
        Ok(reply)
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
