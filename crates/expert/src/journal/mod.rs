//! The record of an exploration: a JSON line for each answer and each correction. See `docs/formats.md`.

mod entry;
mod file;
mod header;
mod replay;
mod revision;
mod summary;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use entry::{Entry, Object, Question, line_of};
use file::{Content, Log};
use hornpac_core::{Cancel, Rule};
use hornpac_formats::{Error, Result, Source, Vocabulary, excerpt};
use itertools::Itertools;
use summary::Summary;

pub use self::replay::Meaning;
use crate::{Background, Example, Knowledge, Reply, Substitution, Symmetries};

/// All that an expert was told and has answered. It needs no other file.
///
/// An answer is on disk when its call returns. What is given beforehand is staged, and written by
/// [`commit`](Self::commit) if it fits what the journal already holds.
pub struct Journal {
    name: String,
    vocabulary: Vocabulary,
    /// The entries that have not been undone, with their lines; 0 for those of this run.
    entries: Vec<(usize, Entry)>,
    summary: Summary,
    log: Option<Log>,
    unwritten: String,
    /// Where the header says version 1, and whether a staged entry needs more.
    first_version: Option<usize>,
    needs_second_version: bool,
    /// Whether the header is on disk.
    has_header: bool,
    was_torn: bool,
    substitution: Option<std::sync::Arc<dyn Substitution>>,
    cancel: Cancel,
}

impl Journal {
    /// Opens and locks a journal. With a `vocabulary`, a missing one is created, and an existing
    /// one must have the same variables, in any order, or those and some that were added later. A created one to which nothing is written is
    /// removed when this is dropped.
    pub fn open(path: &Path, vocabulary: Option<&Vocabulary>) -> Result<Self> {
        let opened = Log::open(path, vocabulary.is_some()).map_err(Error::new);
        let journal = opened.and_then(|(log, content)| {
            Ok(Self {
                log: Some(log),
                ..Self::parse(path.display().to_string(), &content, vocabulary)?
            })
        });
        journal.map_err(|error| error.in_file(&path.display().to_string()))
    }

    /// Reads a journal that is not going to be written. Another run may be at work on it.
    pub fn read(path: &Path) -> Result<Self> {
        let content = File::open(path).and_then(|file| Content::of(&file)).map_err(Error::new);
        let journal =
            content.and_then(|content| Self::parse(path.display().to_string(), &content, None));
        journal.map_err(|error| error.in_file(&path.display().to_string()))
    }

    /// Reads a journal that is not going to be written from text, such as that of standard input.
    pub fn from_source(source: &Source) -> Result<Self> {
        let content = Content::split(source.text().into());
        Self::parse(source.name().into(), &content, None)
            .map_err(|error| error.in_file(source.name()))
    }

    /// Whether `path` is a plain file that starts like a journal. Nothing else is opened.
    pub fn is_at(path: &Path) -> bool {
        let mut start = Vec::new();
        path.is_file()
            && File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
            && header::is_start(&start)
    }

    /// Sets the signal soon after which [`knowledge`](Self::knowledge) and
    /// [`commit`](Self::commit) fail. The knowledge that they return does not have it.
    pub fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
    }

    /// Gives up the lock while nothing is asked. It returns what [`reclaim`](Self::reclaim) takes.
    pub fn release(&mut self) -> Result<u64> {
        self.log
            .as_mut()
            .map_or(Ok(0), Log::release)
            .map_err(|cause| Error::new(cause).in_file(&self.name))
    }

    /// Takes the lock again. It fails if another run has written since [`release`](Self::release).
    pub fn reclaim(&mut self, released: u64) -> Result<()> {
        let reclaimed = self.log.as_mut().map_or(Ok(()), |log| log.reclaim(released));
        reclaimed.map_err(|cause| Error::new(cause).in_file(&self.name))
    }

    /// The variables, in the journal's order.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// Whether the last line was cut off, and has been dropped.
    pub fn was_torn(&self) -> bool {
        self.was_torn
    }

    /// Stages `background` in place of any earlier one.
    pub fn set_background(&mut self, background: &Background) {
        let clauses =
            background.cnf.clauses().map(|clause| Entry::clause(clause, &self.vocabulary));
        self.replace(|entry| matches!(entry, Entry::Background { .. }), clauses.collect());
    }

    /// Stages `symmetries` in place of any earlier ones.
    pub fn set_symmetries(&mut self, symmetries: &Symmetries) {
        let names = |cycle: &Vec<usize>| entry::names(cycle.iter().copied(), &self.vocabulary);
        let generators = symmetries.generators.iter();
        let new =
            generators.map(|cycles| Entry::Symmetry { cycles: cycles.iter().map(names).collect() });
        self.replace(|entry| matches!(entry, Entry::Symmetry { .. }), new.collect());
    }

    /// Stages `examples` in place of the earlier ones from the same `source`, and returns how many
    /// of those are gone.
    pub fn set_examples(&mut self, source: &str, examples: &[Example]) -> usize {
        let objects = examples.iter().map(|example| Object::of(example, &self.vocabulary));
        let new = objects.map(|object| Entry::Example { from: source.into(), object }).collect();
        self.replace(|entry| matches!(entry, Entry::Example { from, .. } if from == source), new)
    }

    /// Whether `source` has given just these examples, and some.
    pub fn has_examples(&self, source: &str, examples: &[Example]) -> bool {
        let own = self.entries.iter().filter_map(|(_, entry)| match entry {
            Entry::Example { from, object } if from == source => Some(object.clone()),
            _ => None,
        });
        !examples.is_empty()
            && own.eq(examples.iter().map(|example| Object::of(example, &self.vocabulary)))
    }

    /// Stages an example that refutes nothing.
    pub fn add_exception(&mut self, example: &Example) {
        self.push(Entry::Exception(Object::of(example, &self.vocabulary)));
    }

    /// Whether an example has this name.
    pub fn has_example(&self, name: &str) -> bool {
        self.summary.has_example(name).unwrap_or_else(|| self.example(name).is_some())
    }

    /// Stages that the examples of this name refute nothing. It fails if there are none.
    pub fn mark_exception(&mut self, name: &str) -> Result<()> {
        if !self.has_example(name) {
            return Err(Error::new(format!("no example is called {}", excerpt(name))));
        }
        let mark = Entry::Except { name: name.into() };
        if !self.entries.iter().any(|(_, entry)| *entry == mark) {
            self.push(mark);
        }
        Ok(())
    }

    /// Stages that the questions which got "don't know" are to be asked again.
    pub fn reopen(&mut self) {
        self.replace(|entry| matches!(entry, Entry::Unknown(_) | Entry::Skipped(_)), Vec::new());
    }

    /// Writes what is staged, unless it contradicts the rest, and returns all that is known.
    pub fn commit(&mut self) -> Result<Knowledge> {
        let knowledge = self.knowledge()?;
        self.flush().map(|()| knowledge)
    }

    /// Writes an answer, which [`Knowledge::record`] should have taken.
    pub fn answer(&mut self, question: &Rule, reply: &Reply) -> Result<()> {
        self.push(Entry::answer(question, reply, &self.vocabulary));
        self.flush()
    }

    /// Writes "don't know" for a question that the last one stood for, and is taken back with.
    pub fn skip(&mut self, question: &Rule) -> Result<()> {
        self.push(Entry::Skipped(Question::of(question, &self.vocabulary)));
        self.flush()
    }

    /// How many questions the expert has seen and replied to.
    pub fn replies(&self) -> usize {
        self.summary.replies
    }

    /// Stages the error rate that the next answers are voted on for, which is 0 without voting. It
    /// fails if an earlier answer was trusted more than that allows.
    pub fn set_error_rate(&mut self, rate: f64) -> Result<()> {
        let mut assumed = 0.0;
        self.visit_entries(|entry| {
            if let Entry::ErrorRate { rate } = entry {
                assumed = *rate;
            }
            if entry.is_reply() && assumed < rate {
                return Err(Error::new(format!(
                    "this answer was taken at an error rate of {assumed}, so it is not safe at {rate}; start a new journal"
                )));
            }
            Ok(())
        })?;
        if assumed != rate {
            self.push(Entry::ErrorRate { rate });
        }
        Ok(())
    }

    /// Takes back the last answer, exception or correction, and returns it in words.
    pub fn undo(&mut self) -> Result<Option<String>> {
        for place in (0..self.entries.len()).rev() {
            let entry = &self.entries[place].1;
            let what = match (entry, entry.as_answer(&self.vocabulary)?) {
                (Entry::Except { name } | Entry::Exception(Object { name: Some(name), .. }), _) => {
                    format!("that {name} is an exception")
                }
                (Entry::Correction { name, .. }, _) => format!("the correction of {name}"),
                (Entry::Skipped(_), _) => {
                    self.remove(place);
                    continue;
                }
                (_, Some((question, _))) => {
                    format!("the answer to {}", self.vocabulary.show(&question))
                }
                _ => continue,
            };
            self.remove(place);
            return self.commit().map(|_| Some(what));
        }
        Ok(None)
    }

    /// Stages that answers are wrong with this probability, if that is more than was known.
    pub(crate) fn raise_risk(&mut self, risk: f64) {
        if risk > 0.0 && !self.summary.covers(risk) {
            self.push(Entry::Voting { risk });
        }
    }

    fn visit_entries<'a>(&'a self, mut visit: impl FnMut(&'a Entry) -> Result<()>) -> Result<()> {
        self.entries.iter().try_for_each(|(line, entry)| {
            let place = |error: Error| if *line > 0 { error.on_line(*line) } else { error };
            visit(entry).map_err(|error| place(error).in_file(&self.name))
        })
    }

    /// Makes `new` the entries of a kind, leaving alone those that stay. Returns how many go.
    fn replace(&mut self, is_of_kind: impl Fn(&Entry) -> bool, new: Vec<Entry>) -> usize {
        let before = self.entries.len();
        let mut missing = new.iter().map(line_of).counts();
        for place in
            self.entries.iter().positions(|(_, entry)| is_of_kind(entry)).rev().collect_vec()
        {
            match missing.get_mut(&line_of(&self.entries[place].1)) {
                Some(count @ 1..) => *count -= 1,
                _ => self.remove(place),
            }
        }
        let removed = before - self.entries.len();
        for entry in new {
            if let Some(count @ 1..) = missing.get_mut(&line_of(&entry)) {
                *count -= 1;
                self.push(entry);
            }
        }
        removed
    }

    fn stage(&mut self, entry: &Entry) {
        self.unwritten += &line_of(entry);
        self.needs_second_version |= entry.format_version() > 1;
    }

    fn push(&mut self, entry: Entry) {
        self.stage(&entry);
        self.summary.add(&entry);
        self.entries.push((0, entry));
    }

    fn remove(&mut self, place: usize) {
        let (_, entry) = self.entries.remove(place);
        self.summary.remove(&entry);
        self.stage(&Entry::Undo { of: Box::new(entry) });
    }

    fn flush(&mut self) -> Result<()> {
        let failed =
            |cause: String| Error::new(format!("cannot write it: {cause}")).in_file(&self.name);
        let log = self.log.as_mut().ok_or_else(|| failed("it is open for reading only".into()))?;
        if let Some(place) = self.first_version.filter(|_| self.needs_second_version) {
            // The header goes to disk first, so that an earlier hornpac never meets what it cannot read.
            if self.has_header {
                log.overwrite(place, b'2').map_err(|cause| failed(cause.to_string()))?;
            } else {
                self.unwritten.replace_range(place..=place, "2");
            }
            self.first_version = None;
        }
        log.append(&self.unwritten).map_err(|cause| failed(cause.to_string()))?;
        self.has_header = true;
        self.unwritten.clear();
        Ok(())
    }

    fn parse(name: String, content: &Content, wanted: Option<&Vocabulary>) -> Result<Self> {
        let text = std::str::from_utf8(&content.text)
            .map_err(|_| Error::new("this is no journal: it is not UTF-8 text"))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
        let (first, unwritten) = match lines.next() {
            Some((line, text)) => {
                (header::read(text).map_err(|error| error.on_line(line))?, String::new())
            }
            None => header::new(&content.torn, wanted)?,
        };
        let (mut vocabulary, mut entries) = (first.clone(), Vec::<(usize, Entry)>::new());
        for (line, text) in lines {
            let damaged =
                |cause: &str| Error::new(format!("{cause}: {}", excerpt(text))).on_line(line);
            match serde_json::from_str(text)
                .map_err(|_| damaged("this is no entry of a journal"))?
            {
                Entry::Undo { of } => {
                    let place = entries.iter().rposition(|(_, entry)| *entry == *of);
                    entries.remove(place.ok_or_else(|| damaged("there is nothing to undo for"))?);
                }
                Entry::Variables { names } => revision::grow(&mut vocabulary, &mut entries, &names)
                    .map_err(|error| error.on_line(line))?,
                entry => entries.push((line, entry)),
            }
        }
        if let Some(wanted) = wanted {
            header::check_variables(wanted, &first, &vocabulary)
                .map_err(|error| error.on_line(1))?;
        }
        let has_header = unwritten.is_empty();
        let first_version = header::place_of_first_version(if has_header {
            &content.text
        } else {
            unwritten.as_bytes()
        });
        let mut summary = Summary::default();
        for (_, entry) in &entries {
            summary.add(entry);
        }
        let was_torn = !content.torn.trim_ascii().is_empty();
        Ok(Self {
            name,
            vocabulary,
            entries,
            summary,
            log: None,
            unwritten,
            first_version,
            needs_second_version: false,
            has_header,
            was_torn,
            substitution: None,
            cancel: Cancel::new(),
        })
    }
}
