//! Opening an exploration: its journal, with all that the options add to it and take from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hornpac_core::{Bound, Cancel, Promise, Status};
use hornpac_expert::{Journal, Knowledge};
use itertools::Itertools;

use super::{ExploreOptions, tables};
use crate::commands::examples::ExampleFile;
use crate::engine::{Attempt, Plan, Questioning};
use crate::input::Input;
use crate::logic::Logic;
use crate::rules::{Conclusion, Learned};
use crate::runtime::{
    Context, Error, Result, ResultExt, Role, file_name, invalid, is_dash, percent, require,
};

/// An exploration that is ready for its first question.
pub(super) struct Session {
    pub(super) journal: Journal,
    pub(super) logic: Arc<dyn Logic>,
    pub(super) questioning: Questioning,
    path: PathBuf,
    options: ExploreOptions,
    saved_examples: Option<ExampleFile>,
}

impl Session {
    /// Opens the journal at `path`, and returns all that is known. Nothing is written unless it fits.
    /// A `program` brings the variables.
    pub(super) fn open(
        path: &Path,
        program: Option<&Input>,
        options: &ExploreOptions,
        context: &Context,
    ) -> Result<(Self, Knowledge)> {
        require!(!is_dash(path), "a journal is read and written, so it needs a file, not `-`");
        context.files.enter(path, Role::Input)?;
        // Without practice each rule takes a test of its own, and the classic ones grow too fast.
        let promise = options.promise.resolve(Promise::default().bound(Bound::Tight))?;
        let plan = Plan::new(options.method().into(), promise, context)?;
        let questioning =
            Questioning::new(Plan { seed: options.seed, ..plan }, options.error_rate)?;
        let logic = options.logic(path, context)?;
        require!(program.is_some() || options.error_rate.is_none(), "--error-rate needs a program");
        require!(
            program.is_none() || !logic.is_open_world(),
            "--ontology is for a person; to ask another ontology, use `hornpac axioms --expert`"
        );
        let examples = options.read_examples(&*logic, context)?;
        let saved_examples = ExampleFile::claim(options.save_examples.as_deref(), context)?;
        let mut journal = options.journal(path, &*logic, program, examples.as_ref(), context)?;
        let logic = logic.enter(&mut journal).about(path.display())?;
        options.view.validate(journal.vocabulary(), options.method(), None)?;

        let cancel = context.grace();
        journal.set_cancel(&cancel);
        let mut session = Self {
            journal,
            logic,
            questioning,
            path: path.into(),
            options: options.clone(),
            saved_examples,
        };
        // A journal tells of its signal as of any other trouble.
        let knowledge = session.brief(examples.as_ref(), &cancel, context);
        let knowledge =
            knowledge.map_err(|error| cancel.check().map_or_else(Error::from, |()| error))?;
        session.journal.set_cancel(&Cancel::new());
        Ok((session, knowledge))
    }

    /// The result of `attempt`, in the logic of the exploration.
    pub(super) fn conclude(&self, attempt: Attempt, context: &Context) -> Result<Learned> {
        let known = &attempt.knowledge;
        let saved = self
            .saved_examples
            .as_ref()
            .map(|file| file.save(known.vocabulary(), known.examples()));
        let conclusion = Conclusion {
            logic: self.logic.after(&self.journal)?.unwrap_or_else(|| Arc::clone(&self.logic)),
            orbits: self.options.prior.orbits,
            plan: Some(&self.questioning.plan),
            ..Conclusion::new(&self.options.view)
        };
        let mut learned = conclusion.draw(attempt, context)?;
        learned.document.input = Some(file_name(&self.path));
        learned.failure = learned.failure.or(saved.and_then(Result::err));
        if learned.document.status == Status::Stopped && learned.failure.is_none() {
            learned.summary.push(self.options.how_to_go_on(&self.path));
        }
        Ok(learned)
    }

    /// Writes to the journal what the options say, and returns all that is then known.
    fn brief(
        &mut self,
        examples: Option<&Input>,
        cancel: &Cancel,
        context: &Context,
    ) -> Result<Knowledge> {
        self.take_back(context)?;
        self.stage(examples, context)?;
        let mut knowledge = self.journal.knowledge().map_err(|error| {
            let advice = "what is given does not fit the journal, see --exceptions and --take-back";
            if self.was_sound(context) { invalid!("{error}; {advice}") } else { error.into() }
        })?;
        self.options.prior.check_orbits(&knowledge)?;
        if !self.questioning.explores() {
            knowledge.set_cancel(cancel);
            require!(
                knowledge.open_questions()?.is_empty(),
                "the promise needs an answer to every question, and some are open; see --reopen"
            );
            let Promise { epsilon, delta, .. } = self.questioning.plan.promise;
            announce(epsilon, delta + knowledge.risk().max(self.questioning.voting_risk), context);
        }
        self.journal.commit()?;
        Ok(knowledge)
    }

    fn take_back(&mut self, context: &Context) -> Result<()> {
        let (journal, options) = (&mut self.journal, &self.options);
        let vocabulary = journal.vocabulary().clone();
        if options.undo {
            let undone = journal.undo()?.ok_or_else(|| invalid!("there is nothing to undo"))?;
            context.note(format!("Taken back: {undone}"));
        }
        for text in &options.take_back {
            let readings = self.logic.parse(text, &vocabulary).about("--take-back")?;
            let withdrawn =
                readings.iter().map(|rule| journal.withdraw(rule)).find_or_first(Result::is_ok);
            for question in withdrawn.transpose()?.into_iter().flatten() {
                context.note(format!("Taken back: the answer to {}", vocabulary.show(&question)));
            }
        }
        for name in &options.forget {
            match tables::find(journal, &self.path, name) {
                Some(table) => drop(journal.set_examples(&table, &[])),
                None => journal.correct(name, None).about("--forget")?,
            }
        }
        Ok(())
    }

    fn stage(&mut self, examples: Option<&Input>, context: &Context) -> Result<()> {
        let (journal, options) = (&mut self.journal, &self.options);
        journal.set_error_rate(options.error_rate.unwrap_or(0.0))?;
        if let Some(background) = options.prior.read_background(journal.vocabulary(), context)? {
            journal.set_background(&background);
        }
        let symmetries = options.prior.read_symmetries(journal.vocabulary())?;
        if !symmetries.is_empty() {
            journal.set_symmetries(&symmetries);
        }
        if let Some(examples) = examples {
            tables::stage(journal, &self.path, examples, &*self.logic, context)?;
        }
        for name in options.prior.exception_names(|name| journal.has_example(name))? {
            journal.mark_exception(&name)?;
        }
        if options.reopen {
            journal.reopen();
        }
        Ok(())
    }

    /// Whether the answers in the file fit together. What is staged is not there yet.
    fn was_sound(&self, context: &Context) -> bool {
        let Ok(mut saved) = Journal::read(&self.path) else { return false };
        saved.set_cancel(&context.cancel);
        saved.replies() > 0
            && Arc::clone(&self.logic).enter(&mut saved).is_ok()
            && saved.knowledge().is_ok()
    }
}

fn announce(epsilon: f64, delta: f64, context: &Context) {
    context.note(format!(
        "The questions are about random sets. In the end, with probability at least {}, the rules \
         are right on at least {} of such sets; rarer cases can be missing.",
        percent(1.0 - delta),
        percent(1.0 - epsilon)
    ));
}
