//! `hornpac explore`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use hornpac::expert::{Interview, Journal, Knowledge, Program};
use hornpac::formats::{Query, Source, Vocabulary};
use hornpac::{Algorithm, Bound, Cancel, Learner, Promise, Status};
use itertools::Itertools;

use crate::console::{self, count, percent};
use crate::dialogue::Dialogue;
use crate::examples::{self, SaveOptions};
use crate::extensions::ExtensionOptions;
use crate::input::{Input, InputOptions};
use crate::method::{Method, Plan};
use crate::options::{PromiseOptions, seconds};
use crate::presentation::{self, OutputOptions};
use crate::program::{Findings, ProgramOptions};
use crate::{Exit, stop, summary};

#[derive(Args)]
#[command(
    after_help = "It is exact unless -e or -d is given. To go on, run it again on the same journal."
)]
pub struct Explore {
    /// The file that keeps every answer; it is created if need be
    journal: PathBuf,
    /// The variables of a new journal: names joined by commas, or @FILE with one a line
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true, conflicts_with = "oracle_cmd")]
    variables: Option<String>,
    /// A table of examples to start from; `?` is an unknown cell
    #[arg(long, value_name = "TABLE")]
    examples: Option<PathBuf>,
    /// Take back the last answer before going on
    #[arg(long)]
    undo: bool,
    /// Take back an accepted rule, such as 'a, b -> c', as it was asked
    #[arg(long, value_name = "RULE", allow_hyphen_values = true)]
    take_back: Vec<String>,
    /// Ask again the questions that were answered with "don't know"
    #[arg(long)]
    reopen: bool,
    /// Stop after this long, and keep the rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    promise: PromiseOptions,
    /// Seed of all random samples
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    extensions: ExtensionOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    saving: SaveOptions,
}

impl Explore {
    pub fn run(self) -> Result<Exit> {
        let started = Instant::now();
        let cancel = stop::within(&Cancel::new(), self.time_limit);
        // Without practice each rule takes a test of its own, and the classic ones grow too fast.
        let promise = self.promise.promise()?.bound(self.promise.bound.unwrap_or(Bound::Tight));
        let plan = self.plan(&promise, &cancel);
        let table = self.examples.as_ref().map(|it| self.reading.load_examples(it)).transpose()?;
        stop::on_interrupt(&cancel)?;
        let program = self.program.start(&cancel)?.map(|program| program.allow_unknown(true));
        let mut journal = self.open(program.as_ref(), table.as_ref())?;

        let vocabulary = journal.vocabulary().clone();
        let files = [self.journal.as_path()].into_iter().chain(self.examples.as_deref());
        let files = files.chain(self.extensions.files()).collect_vec();
        let presentation = self.output.prepare(&vocabulary, plan.method, None, &files)?;
        let saver = self.saving.prepare(&files, &self.output)?;
        let mut knowledge = self.brief(&mut journal, table.as_ref())?;
        if !plan.explores() {
            ensure!(
                knowledge.open_questions()?.is_empty(),
                "the promise needs an answer to every question, and some are open; see --reopen"
            );
            let votes = self.program.voting_risk(&plan, &promise);
            announce(promise.epsilon, promise.delta - votes + knowledge.risk().max(votes));
        }

        let Findings { outcome, mut knowledge, work, failure } = match program {
            Some(program) => self.program.run(
                program,
                (&plan, &promise),
                (knowledge, Some(&mut journal)),
                |_| (),
            )?,
            None => converse(&plan, &mut journal, knowledge)?,
        };
        let mut document = presentation.document(&outcome, &vocabulary, &cancel);
        let found = document.rules.len();
        self.extensions.refine(&mut document, &mut knowledge, &cancel)?;
        presentation::annotate(&mut document, self.seed, &[]).iter().for_each(console::warn);
        presentation.write(&mut document, None)?;
        saver.save(&vocabulary, knowledge.examples())?;

        summary::summarize(&document, found, started.elapsed(), work);
        failure.map_or(Ok(()), Err)?;
        if document.status != Status::Stopped {
            return Ok(Exit::Done);
        }
        console::say(format!(
            "The answers are in {}; the same command{} goes on.",
            self.journal.display(),
            match (self.undo, self.take_back.is_empty()) {
                (true, _) => " without --undo",
                (false, false) => " without --take-back",
                (false, true) => "",
            }
        ));
        Ok(if cancel.check().is_ok() { Exit::Done } else { stop::exit_for(&cancel) })
    }

    fn plan(&self, promise: &Promise, cancel: &Cancel) -> Plan {
        // With voting, δ alone is about the votes.
        let samples = self.promise.epsilon.is_some()
            || (self.promise.delta.is_some() && self.program.error_rate.is_none());
        Plan {
            method: if samples { Method::Approximate } else { Method::Exact },
            algorithm: Algorithm::Closure,
            learner: Learner::new().promise(promise.clone()).seed(self.seed),
            cancel: cancel.clone(),
        }
    }

    /// The variables come from the first of these: program, list, journal, table.
    fn open(&self, program: Option<&Program>, table: Option<&Input>) -> Result<Journal> {
        let is_new = !self.journal.metadata().is_ok_and(|file| file.len() > 0);
        let listed = self.variables.as_deref().map(|list| match list.strip_prefix('@') {
            Some(file) => Vocabulary::read(&Source::open(Path::new(file))?),
            None => Vocabulary::parse(list),
        });
        let listed = listed.transpose().context("--variables")?;
        let mut warnings = Vec::new();
        let given = program.map(Program::vocabulary).or(listed.as_ref());
        let given = given.map(|all| self.reading.choose(all, &mut warnings)).transpose()?;
        if table.is_none() {
            warnings.extend(self.reading.unused_without_table());
            ensure!(
                is_new || given.is_some() || !self.reading.chooses(),
                "a journal keeps its variables, so --project and --exclude cannot change them"
            );
        }
        warnings.iter().for_each(console::warn);
        let of_table = table.map(|table| &table.vocabulary);
        ensure!(
            !is_new || given.is_some() || of_table.is_some(),
            "a new journal needs its variables: give --variables, --examples or --oracle-cmd"
        );
        let journal = match &given {
            Some(given) => Journal::open(&self.journal, Some(given))?,
            None => Journal::open(&self.journal, None).or_else(|error| {
                of_table.map_or(Err(error), |it| Journal::open(&self.journal, Some(it)))
            })?,
        };
        if journal.was_torn() {
            console::warn(format!(
                "{}: its last line was cut off, and is dropped",
                self.journal.display()
            ));
        }
        Ok(journal)
    }

    /// Puts into the journal what the options say.
    fn brief(&self, journal: &mut Journal, table: Option<&Input>) -> Result<Knowledge> {
        let vocabulary = journal.vocabulary().clone();
        if self.undo {
            let undone = journal.undo()?.context("there is nothing to undo")?;
            console::say(format!("Taken back: {undone}"));
        }
        for text in &self.take_back {
            let Query::Rule(rule) = vocabulary.parse_query(text).context("--take-back")? else {
                bail!("--take-back needs a rule with an arrow");
            };
            journal.take_back(&rule)?;
        }
        journal.set_error_rate(self.program.error_rate.unwrap_or(0.0))?;

        if let Some(background) = self.extensions.background(&vocabulary)? {
            journal.set_background(&background);
        }
        let symmetries = self.extensions.symmetries(&vocabulary)?;
        if !symmetries.is_empty() {
            journal.set_symmetries(&symmetries);
        }
        if let Some(table) = table {
            let name =
                Path::new(table.source.name()).file_name().unwrap_or_default().to_string_lossy();
            if let gone @ 1.. =
                journal.set_examples(&name, &examples::of_table(table, &vocabulary)?)
            {
                console::warn(format!(
                    "this table replaces {} of an earlier {name}",
                    count(gone, "example")
                ));
            }
            if let lacking @ 1.. = vocabulary.len() - table.vocabulary.len() {
                let lacking = count(lacking, "variable");
                console::warn(format!(
                    "{name} has no column for {lacking}; such cells are unknown"
                ));
            }
        }
        for name in self.extensions.exceptions(|name| journal.has_example(name))? {
            journal.mark_exception(&name)?;
        }
        if self.reopen {
            journal.reopen();
        }
        // What is staged is not in the file yet.
        let was_sound = || {
            Journal::read(&self.journal).is_ok_and(|it| it.replies() > 0 && it.knowledge().is_ok())
        };
        let knowledge = journal.knowledge().map_err(|error| match was_sound() {
            true => anyhow!(
                "{error}; what is given does not fit the journal, see --exceptions and --take-back"
            ),
            false => error.into(),
        })?;
        self.extensions.check(&knowledge)?;
        Ok(journal.commit()?)
    }
}

/// Asks a person. When they change an earlier answer, the run starts over from the journal.
fn converse(plan: &Plan, journal: &mut Journal, mut knowledge: Knowledge) -> Result<Findings> {
    let mut dialogue = Dialogue::new(journal, plan.explores());
    loop {
        let findings = Findings::of(plan, Interview::new(&mut dialogue, knowledge), |_| ())?;
        let is_finished = findings.outcome.status != Status::Stopped;
        match dialogue.revised(is_finished)? {
            Some(revised) => knowledge = revised,
            None => return Ok(Findings { work: Some(dialogue.work()), ..findings }),
        }
    }
}

fn announce(epsilon: f64, delta: f64) {
    console::say(format!(
        "The questions are about random sets. In the end, with probability at least {}, the rules \
         are right on at least {} of such sets; rarer cases can be missing.",
        percent(1.0 - delta),
        percent(1.0 - epsilon)
    ));
}
