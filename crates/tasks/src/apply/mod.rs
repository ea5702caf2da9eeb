//! `apply`: which rows of a table break which rules, and what the rules would add to them.
//!
//! Rows come in blocks, and those that fail wait in a temporary file. So the memory does not
//! grow with the table.

mod block;
mod spool;
mod write;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};

use block::{Block, Counts, Tally};
use derive_setters::Setters;
use hornpac_core::Rule;
use hornpac_formats::{Format, InputFormat, Row, RowStream, RuleFile, Source, Stream, Vocabulary};
use spool::Spool;

use crate::context::{Context, Event, POLL};
use crate::error::{Result, invalid};
use crate::files::Role;
use crate::findings::{Ending, Findings, lacks};
use crate::read::{ReadOptions, no_rows, rules_for_table};
use crate::words::{count, part_of};

/// The options of [`apply`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct ApplyOptions {
    /// Sets how to read the table, beyond what the rules say.
    reading: ReadOptions,
    /// Sets how many of the rows that fail are listed. All are counted.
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
    /// The confidences that the file of rules has.
    saved: BTreeMap<usize, f64>,
    counts: Counts,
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
    let (name, file, rows) = context.wait_for(move || {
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
        saved: file.confidences,
        counts: Counts::default(),
        listed,
        is_stopped: false,
        warnings: Vec::new(),
    };

    // A read can block, so it has a thread of its own, which ends when nobody takes its rows.
    let (sender, blocks) = mpsc::sync_channel(2);
    let reader = std::thread::Builder::new().spawn(move || send(rows, &sender));
    reader.map_err(|cause| invalid!("cannot start a thread: {cause}"))?;
    let notes = loop {
        applied.is_stopped = context.cancel.check().is_err();
        match blocks.recv_timeout(POLL) {
            Ok(Ok(Message::End(notes))) => {
                applied.is_stopped = false;
                break notes;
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
    if applied.counts.all == 0 && !applied.is_stopped {
        return Err(no_rows(&name));
    }
    applied.listed.finish()?;
    Ok(Applied { warnings: context.warnings(), ..applied })
}

/// The table's name, the rules, and the rows.
fn open(
    rules: &Source,
    stream: Stream,
    reading: &ReadOptions,
) -> Result<(String, RuleFile, RowStream)> {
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
    let file = rules_for_table(rules, &head)?;
    let rows = reading.table_reader(layout).for_rules(&file).stream(stream)?;
    Ok((head.name().into(), file, rows))
}

enum Message {
    Rows(Vec<(usize, Row)>),
    /// With the notes about the table.
    End(Vec<String>),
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
            return sender.send(Ok(Message::End(rows.notes()))).ok();
        }
    }
}

impl Applied {
    /// The number of rows that break a rule.
    pub fn breaking_rows(&self) -> usize {
        self.counts.breaking
    }

    fn take(&mut self, rows: &[(usize, Row)], top: Option<usize>, context: &Context) -> Result<()> {
        let block = Block::new(self.vocabulary.len(), rows);
        let room = top.unwrap_or(usize::MAX).saturating_sub(self.counts.failing);
        for breach in block.judge(&self.rules, &mut self.tallies, &mut self.counts, room) {
            self.listed.push(&breach)?;
        }
        context.stage(&format!("applying: {}", count(self.counts.all, "row")));
        Ok(())
    }

    fn headlines(&self) -> Vec<String> {
        let Counts { all, breaking, unseen, undecided, .. } = self.counts;
        let broken = self.tallies.iter().filter(|tally| tally.broken > 0).count();
        let rules = part_of(broken, self.rules.len(), "rule");
        let mut lines = vec![format!("broken: {rules}, by {}", part_of(breaking, all, "row"))];
        if unseen > 0 {
            let rows = count(unseen, "row");
            lines.push(format!("unseen: {rows} with a value that the rules' own table lacked"));
        }
        if undecided > 0 {
            let rows = count(undecided, "row");
            lines.push(format!(
                "undecided: {rows} in which a missing cell hides whether a rule holds"
            ));
        }
        lines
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
        match self.counts.failing {
            _ if self.is_stopped => Ending::CutShort,
            0 => Ending::Done,
            _ => Ending::No,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
