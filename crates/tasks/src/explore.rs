//! `explore`: building a domain's rules by asking, with every answer kept in a journal.

use std::path::{Path, PathBuf};

use derive_setters::Setters;
use hornpac_core::{Bound, Cancel, Promise, Status};
use hornpac_expert::{Journal, Knowledge};
use hornpac_formats::{Query, Unknown, Vocabulary};

use crate::context::Context;
use crate::dialogue::{Dialogue, Terminal};
use crate::error::{Error, Result, ResultExt, invalid, require};
use crate::examples::ExampleFile;
use crate::files::{Role, is_dash};
use crate::input::Input;
use crate::interview::{Attempt, Questioning};
use crate::prior::Prior;
use crate::promise::PromiseOptions;
use crate::read::ReadOptions;
use crate::rules::{Conclusion, Learned, View};
use crate::strategy::{Method, Plan};
use crate::words::{count, percent};

/// Who answers the questions of [`explore`].
#[non_exhaustive]
pub enum Respondent<'a> {
    /// A person, in a dialogue.
    Person(&'a mut dyn Terminal),
    /// The [expert](crate::Domain::expert) of an input, such as a program from
    /// [`start`](crate::start). It brings the variables.
    Input(&'a Input),
}

/// The options of [`explore`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct ExploreOptions {
    /// Sets the variables of a new journal: names joined by commas, or `@FILE` with one on each line.
    #[setters(into)]
    variables: Option<String>,
    /// Sets a table of examples to start from. A `?` in it is an unknown cell.
    #[setters(into)]
    examples: Option<PathBuf>,
    /// Sets how to read the examples and choose among the variables.
    reading: ReadOptions,
    /// Sets whether to take back the last answer before going on.
    undo: bool,
    /// Sets accepted rules to take back.
    #[setters(into)]
    take_back: Vec<String>,
    /// Sets whether to ask again the questions that got "don't know".
    reopen: bool,
    /// Sets a promise. With an ε or a δ, the questions are about random sets.
    promise: PromiseOptions,
    /// Sets the seed of all samples.
    seed: u64,
    /// Sets how often a program errs at most. Each question is then repeated and voted on.
    #[setters(into)]
    error_rate: Option<f64>,
    /// Sets what is known beforehand.
    prior: Prior,
    /// Sets which rules to show.
    view: View,
    /// Sets a `.csv` or `.cxt` file that gets the examples.
    #[setters(into)]
    save_examples: Option<PathBuf>,
}

/// Asks `respondent` until the rules are complete. The `journal` is created if need be, and the same
/// call goes on from it.
pub fn explore(
    journal: impl AsRef<Path>,
    respondent: Respondent<'_>,
    options: &ExploreOptions,
    context: &Context,
) -> Result<Learned> {
    let (context, path) = (&context.begin(&[]), journal.as_ref());
    require!(!is_dash(path), "a journal is read and written, so it needs a file, not `-`");
    context.files.enter(path, Role::Input)?;
    // Without practice each rule takes a test of its own, and the classic ones grow too fast.
    let promise = options.promise.resolve(Promise::default().bound(Bound::Tight))?;
    let plan = Plan::new(options.method().into(), promise.clone(), context)?;
    let questioning = Questioning::new(Plan { seed: options.seed, ..plan }, options.error_rate)?;
    let given = match &respondent {
        Respondent::Person(_) => {
            // The answers may come from a file.
            context.files.enter("/dev/stdin".as_ref(), Role::Input)?;
            options.listed_variables(context)?
        }
        Respondent::Input(input) => Some(input.vocabulary().clone()),
    };
    let load = |path: &PathBuf| options.reading.load(path, Some(Unknown::Open), context);
    let table = options.examples.as_ref().map(load).transpose()?;
    let saved_examples = ExampleFile::claim(options.save_examples.as_deref(), context)?;

    let mut journal = options.open(path, given, table.as_ref(), context)?;
    options.view.validate(journal.vocabulary(), options.method(), None)?;
    let cancel = context.grace();
    journal.set_cancel(&cancel);
    let briefed = options.brief(&mut journal, path, table.as_ref(), context);
    let mut knowledge = unless_fired(briefed, &cancel)?;
    if !questioning.explores() {
        knowledge.set_cancel(&cancel);
        require!(
            knowledge.open_questions()?.is_empty(),
            "the promise needs an answer to every question, and some are open; see --reopen"
        );
        let votes = questioning.voting_risk;
        announce(promise.epsilon, promise.delta - votes + knowledge.risk().max(votes), context);
    }
    let attempt = match respondent {
        Respondent::Person(terminal) => {
            require!(options.error_rate.is_none(), "--error-rate needs a program");
            unless_fired(journal.commit().map_err(Error::from), &cancel)?;
            converse(
                &questioning,
                Dialogue::new(&mut journal, terminal, questioning.explores(), &context.cancel),
                knowledge,
            )?
        }
        Respondent::Input(input) => {
            let expert = input.domain.expert(true, &context.cancel)?;
            let mut expert =
                expert.ok_or_else(|| invalid!("{}: it has no expert to ask", input.name))?;
            unless_fired(journal.commit().map_err(Error::from), &cancel)?;
            questioning.run(expert.as_mut(), knowledge, Some(&mut journal), |_| ())?
        }
    };

    let known = &attempt.knowledge;
    let unsaved =
        saved_examples.and_then(|file| file.save(known.vocabulary(), known.examples()).err());
    let conclusion = Conclusion {
        view: &options.view,
        orbits: options.prior.orbits,
        plan: Some(&questioning.plan),
        input: None,
        is_testimony: true,
        remarks: &|_| Vec::new(),
    };
    let mut learned = conclusion.draw(attempt, context)?;
    learned.failure = learned.failure.or(unsaved);
    if learned.document.status == Status::Stopped && learned.failure.is_none() {
        learned.summary.push(options.how_to_go_on(path));
    }
    Ok(learned)
}

impl ExploreOptions {
    /// The defaults: an exact exploration.
    pub fn new() -> Self {
        Self::default()
    }

    fn method(&self) -> Method {
        // With voting, δ alone is about the votes.
        let samples = self.promise.epsilon.is_some()
            || (self.promise.delta.is_some() && self.error_rate.is_none());
        if samples { Method::Approximate } else { Method::Exact }
    }

    fn listed_variables(&self, context: &Context) -> Result<Option<Vocabulary>> {
        let mut warnings = Vec::new();
        if self.examples.is_none() {
            warnings.extend(self.reading.unused_without_table());
        }
        let listed = self.variables.as_deref().map(|list| match list.strip_prefix('@') {
            Some(file) => Ok(Vocabulary::read(&context.open(file.as_ref())?)?),
            None => Vocabulary::parse(list).map_err(Error::from),
        });
        let listed = listed.transpose().about("--variables")?;
        let chosen = listed.map(|all| self.reading.choose(&all, &mut warnings, context));
        for warning in warnings {
            context.warn(warning);
        }
        chosen.transpose()
    }

    /// The variables are the `given` ones, or else the journal's, or else the table's.
    fn open(
        &self,
        path: &Path,
        given: Option<Vocabulary>,
        table: Option<&Input>,
        context: &Context,
    ) -> Result<Journal> {
        let is_new = !path.metadata().is_ok_and(|file| file.len() > 0);
        if given.is_none() && table.is_none() {
            require!(
                !is_new,
                "a new journal needs its variables: give --variables, --examples or --oracle-cmd"
            );
            require!(
                !self.reading.chooses(),
                "a journal keeps its variables, so --project and --exclude cannot change them"
            );
        }
        let (owned, of_table) = (path.to_owned(), table.map(|table| table.vocabulary().clone()));
        let journal = context.wait_for(move || {
            Ok(match (given, of_table) {
                (None, Some(of_table)) => {
                    Journal::open(&owned, None).or_else(|_| Journal::open(&owned, Some(&of_table)))
                }
                (given, _) => Journal::open(&owned, given.as_ref()),
            }?)
        })?;
        if journal.was_torn() {
            context.warn(format!("{}: its last line was cut off, and is dropped", path.display()));
        }
        Ok(journal)
    }

    /// Stages in the journal what the options say, and returns all that is then known.
    fn brief(
        &self,
        journal: &mut Journal,
        path: &Path,
        table: Option<&Input>,
        context: &Context,
    ) -> Result<Knowledge> {
        let vocabulary = journal.vocabulary().clone();
        let background = self.prior.read_background(&vocabulary, context)?;
        let symmetries = self.prior.read_symmetries(&vocabulary)?;
        if self.undo {
            let undone = journal.undo()?.ok_or_else(|| invalid!("there is nothing to undo"))?;
            context.note(format!("Taken back: {undone}"));
        }
        for text in &self.take_back {
            let Query::Rule(rule) = vocabulary.parse_query(text).about("--take-back")? else {
                return Err(invalid!("--take-back needs a rule with an arrow"));
            };
            journal.take_back(&rule)?;
        }
        journal.set_error_rate(self.error_rate.unwrap_or(0.0))?;
        if let Some(background) = background {
            journal.set_background(&background);
        }
        if !symmetries.is_empty() {
            journal.set_symmetries(&symmetries);
        }
        if let Some(table) = table {
            stage_examples(journal, table, context)?;
        }
        for name in self.prior.exception_names(|name| journal.has_example(name))? {
            journal.mark_exception(&name)?;
        }
        if self.reopen {
            journal.reopen();
        }
        // What is staged is not in the file yet.
        let was_sound = || {
            let Ok(mut saved) = Journal::read(path) else { return false };
            saved.set_cancel(&context.cancel);
            saved.replies() > 0 && saved.knowledge().is_ok()
        };
        let knowledge = journal.knowledge().map_err(|error| match was_sound() {
            true => invalid!(
                "{error}; what is given does not fit the journal, see --exceptions and --take-back"
            ),
            false => error.into(),
        })?;
        self.prior.check_orbits(&knowledge).map(|()| knowledge)
    }

    fn how_to_go_on(&self, journal: &Path) -> String {
        let change = match (self.undo, self.take_back.is_empty()) {
            (true, _) => " without --undo",
            (false, false) => " without --take-back",
            (false, true) => "",
        };
        format!("The answers are in {}; the same command{change} goes on.", journal.display())
    }
}

/// A journal tells of its signal as of any other trouble.
fn unless_fired<T>(result: Result<T>, cancel: &Cancel) -> Result<T> {
    result.map_err(|error| cancel.check().map_or_else(Error::from, |()| error))
}

fn stage_examples(journal: &mut Journal, table: &Input, context: &Context) -> Result<()> {
    let name = Path::new(&table.name).file_name().unwrap_or_default().to_string_lossy();
    let examples = table.examples(journal.vocabulary())?;
    if let gone @ 1.. = journal.set_examples(&name, &examples) {
        context
            .warn(format!("this table replaces {} of an earlier {name}", count(gone, "example")));
    }
    if let lacking @ 1.. = journal.vocabulary().len() - table.vocabulary().len() {
        let lacking = count(lacking, "variable");
        context.warn(format!("{name} has no column for {lacking}; such cells are unknown"));
    }
    Ok(())
}

/// Asks a person. When they change an earlier answer, the run starts over from the journal.
fn converse(
    questioning: &Questioning,
    mut dialogue: Dialogue<'_>,
    mut knowledge: Knowledge,
) -> Result<Attempt> {
    loop {
        let attempt = questioning.run(&mut dialogue, knowledge, None, |_| ())?;
        match dialogue.revised(attempt.outcome.status != Status::Stopped)? {
            Some(revised) => knowledge = revised,
            None => return Ok(Attempt { work: Some(dialogue.work()), ..attempt }),
        }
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
