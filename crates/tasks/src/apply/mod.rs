//! `apply`: which rows of a table break which rules, and what the rules would add to them.
//!
//! Rows come in blocks, and those that break a rule wait in a temporary file. So the memory does not
//! grow with the table.

mod block;
mod spool;
mod write;

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};

use block::{Block, Tally};
use derive_setters::Setters;
use hornpac_core::Rule;
use hornpac_formats::{Format, InputFormat, Row, RowStream, RuleFile, Source, Stream, Vocabulary};
use spool::Spool;

use crate::context::{Context, Event, POLL};
use crate::error::{Result, invalid};
use crate::files::Role;
use crate::findings::{Ending, Findings, lacks};

use crate::read::ReadOptions;
use crate::words::{count, part_of};

/// The options of [`apply`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct ApplyOptions {
    /// Sets how to read the table, beyond what the rules say.
    reading: ReadOptions,
    /// Sets how many of the rows that break a rule are listed. All are counted.
    #[setters(into)]
    top: Option<usize>,
}

impl ApplyOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

/// What rules say about a table.
#[derive(Debug)]
pub struct Applied {
    vocabulary: Vocabulary,
    rules: Vec<Rule>,
    tallies: Vec<Tally>,
    rows: usize,
    /// The rows that break a rule, and those of them that are listed.
    breaking: usize,
    listed: Spool,
    is_stopped: bool,
    warnings: Vec<String>,
}

/// Applies a file of rules to a table, which is read with the attributes that they were learned with.
pub fn apply(
    rules: impl AsRef<Path>,
    table: impl AsRef<Path>,
    options: &ApplyOptions,
    context: &Context,
) -> Result<Applied> {
    let (context, path) = (&context.begin(&[]), table.as_ref().to_owned());
    let text = context.open(rules.as_ref())?;
    let given = context.given(&path).map(|_| context.open(&path)).transpose()?;
    context.files.enter(&path, Role::Input)?;
    let reading = options.reading.clone();
    let (file, rows) = context.wait_for(move || {
        open(&text, given.map_or_else(|| Stream::open(&path), |it| Ok(it.into()))?, &reading)
    })?;
    let vocabulary = rows.vocabulary().clone();
    for warning in &file.warnings {
        context.warn(format!("{}: {warning}", rules.as_ref().display()));
    }
    let rules = file.over(&vocabulary)?;
    let (tallies, listed) = (vec![Tally::default(); rules.len()], Spool::new()?);
    let mut applied = Applied {
        vocabulary,
        rules,
        tallies,
        rows: 0,
        breaking: 0,
        listed,
        is_stopped: false,
        warnings: Vec::new(),
    };

    // A read can block, so it has a thread of its own, which ends when nobody takes its rows.
    let (sender, blocks) = mpsc::sync_channel(2);
    let reader = std::thread::Builder::new().spawn(move || send(rows, &sender));
    reader.map_err(|cause| invalid!("cannot start a thread: {cause}"))?;
    let (notes, warnings) = loop {
        applied.is_stopped = context.cancel.check().is_err();
        match blocks.recv_timeout(POLL) {
            Ok(Ok(Message::End(notes, warnings))) => {
                applied.is_stopped = false;
                break (notes, warnings);
            }
            _ if applied.is_stopped => break Default::default(),
            Ok(Ok(Message::Rows(rows))) => applied.take(&rows, options.top, context)?,
            Ok(Err(error)) => return Err(error.into()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => unreachable!("the reader says when it is done"),
        }
    };
    for note in notes {
        context.tell(Event::Note(&note));
    }
    for warning in warnings {
        context.warn(warning);
    }
    applied.listed.finish()?;
    Ok(Applied { warnings: context.warnings(), ..applied })
}

fn open(rules: &Source, stream: Stream, reading: &ReadOptions) -> Result<(RuleFile, RowStream)> {
    let head = stream.head();
    let format = reading.format.unwrap_or_else(|| match InputFormat::of(&head) {
        // Nothing but a table makes sense here, so a file need not say that it is one.
        InputFormat::Dimacs if !matches!(head.ending(), "cnf" | "dimacs") => InputFormat::Csv,
        other => other,
    });
    let expected = || {
        invalid!(
            "{}: expected a table, not {}; the rules come first",
            head.name(),
            format.description()
        )
    };
    let layout = format.table().ok_or_else(expected)?;
    let file = RuleFile::read_for(rules, &|name| head.text().contains(name))?;
    let rows = reading.table_reader(layout).for_rules(&file).stream(stream)?;
    Ok((file, rows))
}

enum Message {
    Rows(Vec<(usize, Row)>),
    End(Vec<String>, Vec<String>),
}

fn send(
    mut rows: RowStream,
    sender: &mpsc::SyncSender<hornpac_formats::Result<Message>>,
) -> Option<()> {
    loop {
        let block = std::iter::from_fn(|| rows.next_row().transpose()).take(block::ROWS);
        let block: hornpac_formats::Result<Vec<_>> = block.collect();
        let is_last = block.as_ref().map_or(true, |block| block.len() < block::ROWS);
        sender.send(block.map(Message::Rows)).ok()?;
        if is_last {
            let (notes, warnings) = rows.remarks();
            return sender.send(Ok(Message::End(notes, warnings))).ok();
        }
    }
}

impl Applied {
    /// The number of rows that break a rule.
    pub fn breaking_rows(&self) -> usize {
        self.breaking
    }

    fn take(&mut self, rows: &[(usize, Row)], top: Option<usize>, context: &Context) -> Result<()> {
        let block = Block::new(self.vocabulary.len(), rows);
        let room = top.unwrap_or(usize::MAX).saturating_sub(self.breaking);
        let (breaking, breaches) = block.judge(&self.rules, &mut self.tallies, room);
        for breach in breaches {
            self.listed.push(&breach)?;
        }
        (self.rows, self.breaking) = (self.rows + rows.len(), self.breaking + breaking);
        context.stage(&format!("applying: {}", count(self.rows, "row")));
        Ok(())
    }

    fn headline(&self) -> String {
        let broken = self.tallies.iter().filter(|tally| tally.broken > 0).count();
        let rules = part_of(broken, self.rules.len(), "rule");
        format!("broken: {rules}, by {}", part_of(self.breaking, self.rows, "row"))
    }
}

impl Findings for Applied {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => self.write_json(out),
            Format::Csv => self.write_csv(out),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        match self.breaking {
            _ if self.is_stopped => Ending::CutShort,
            0 => Ending::Done,
            _ => Ending::No,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
