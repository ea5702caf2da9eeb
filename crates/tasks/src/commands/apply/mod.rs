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

use crate::input::{ReadOptions, no_rows, rules_for_table};
use crate::runtime::{
    Context, Ending, Event, Findings, POLL, Result, Role, count, impl_new, invalid, lacks, part_of,
    require,
};

/// The options of [`apply`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct ApplyOptions {
    /// List only the first N rows that fail; all are counted.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[setters(into)]
    top: Option<usize>,
    /// How to read the table, beyond what the rules say.
    #[cfg_attr(feature = "cli", command(flatten))]
    reading: ReadOptions,
}

impl_new!(ApplyOptions);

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
    if let Some(option) = options.reading.choice_of_variables() {
        return Err(invalid!("`apply` reads the table as its rules say, so it takes no {option}"));
    }
    let text = context.open(rules.as_ref())?;
    let given = context.given::<Source>(&path).cloned();
    context.files.enter(&path, Role::Input)?;
    let reading = options.reading.clone();
    let (name, file, rows) = context.wait_for(move || {
        open(
            &text,
            given.map_or_else(|| Stream::open(&path), |source| Ok(source.into()))?,
            &reading,
        )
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
    // Nothing but a table makes sense here, so a file need not say that it is one.
    let shown = InputFormat::of(&head).filter(|&format| format != InputFormat::Triples);
    let format = reading.format.or(shown).unwrap_or(InputFormat::Csv);
    require!(
        InputFormat::TABLES.contains(&format),
        "{}: expected a table, not {}; the rules come first, and --input-format csv reads any text as one",
        head.name(),
        format.description()
    );
    let file = rules_for_table(rules, &head)?;
    let rows = reading.table_reader(format).for_rules(&file).stream(stream)?;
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
