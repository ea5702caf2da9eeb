//! The rows of a table one by one, for rules that are known. The head of the file settles how it is
//! read, so CSV and baskets take the same memory whatever their length.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;
use hornpac_core::VarSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::{self, check_width, text};
use super::draft::{Completion, about_dropped, about_unknown};
use super::scaler::{Reading, Scaler};
use super::{Draft, Row, TableFormat, TableReader, Unknown, basket, inference, sheet};
use crate::{Error, Record, Result, Source, Stream, Vocabulary};

/// A last record that is lost if a quote is not closed.
const END: &str = "\u{1}";

/// The rows of a table, over the attributes that earlier rules need.
pub struct RowStream {
    vocabulary: Vocabulary,
    notes: Vec<String>,
    warnings: Vec<String>,
    rows: Rows,
}

enum Rows {
    Read(std::iter::Zip<std::ops::RangeFrom<usize>, std::vec::IntoIter<Row>>),
    Streamed(Box<Streamer>),
}

impl TableReader {
    /// Starts to read a table [for some rules](Self::for_rules).
    pub fn stream(&self, stream: Stream) -> Result<RowStream> {
        let head = stream.head();
        if head.workbook.is_some()
            || stream.given.is_some()
            || !matches!(self.format, TableFormat::Csv | TableFormat::Basket)
        {
            let table = self.read(&stream.into_source()?)?;
            let (vocabulary, notes, warnings) = (table.vocabulary, table.notes, table.warnings);
            return Ok(RowStream {
                vocabulary,
                notes,
                warnings,
                rows: Rows::Read((1..).zip(table.rows)),
            });
        }
        head.read(|| self.start(&head, stream))
    }

    fn start(&self, head: &Source, stream: Stream) -> Result<RowStream> {
        self.check_options()?;
        let (mut records, mut draft) = (head.records()?, Draft::default());
        // The last may be cut off within a quote.
        records.truncate(records.len() - usize::from(!stream.is_complete() && records.len() > 1));
        let mut options = self.clone();
        let (skipped, cells) = if self.format == TableFormat::Basket {
            let layout = basket::Layout::of(self, &records, &mut draft.notes)?;
            options.negated = draft.add_needed(self);
            (
                usize::from(layout.has_header),
                Cells::Items(layout, draft.names.iter().cloned().zip(0..).collect()),
            )
        } else {
            let start = cells::tidy(&mut records, self.header, head, &mut draft.notes);
            let sheet = sheet::read(self, &records[start..], head, &mut draft)?;
            let mut absent = Vec::new();
            let columns = match self.saved.as_ref().filter(|saved| !saved.columns.is_empty()) {
                Some(saved) => inference::present_columns(&saved.columns, self, &sheet)?,
                None => inference::extend(Vec::new(), self, &sheet, &mut absent)?,
            };
            // A value that the head lacks may still come.
            draft.warnings.extend(absent.into_iter().filter(|_| stream.is_complete()));
            let scalers;
            (scalers, draft.names) = Scaler::all(&columns, self, &sheet);
            options.negated = draft.add_needed(self);
            let scalers =
                scalers.into_iter().map(|scaler| (sheet.places[scaler.place], scaler)).collect();
            let name = sheet.has_row_names.then(|| sheet.places[0]);
            (
                records.len() - sheet.lines.len(),
                Cells::Columns { first: records.swap_remove(start), name, scalers },
            )
        };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(stream.into_bytes());
        let text: Box<dyn Read + Send> =
            Box::new(decoded.chain(std::io::Cursor::new(format!("\n{END}\n"))));
        let reader = csv::ReaderBuilder::new()
            .delimiter(head.delimiter())
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        let completion = Completion {
            valued: Vec::new(),
            unknown: self.unknown.unwrap_or(Unknown::Value),
            is_negated: options.negated,
        };
        let vocabulary = completion.vocabulary(&draft.names);
        let streamer = Streamer {
            file: head.name().into(),
            reader,
            record: Record { line: 0, cells: csv::StringRecord::new() },
            skipped: skipped + usize::from(head.declared_delimiter().is_some()),
            attributes: draft.names.len(),
            tally: Tally::default(),
            options,
            cells,
            completion,
        };
        Ok(RowStream {
            vocabulary,
            notes: draft.notes,
            warnings: draft.warnings,
            rows: Rows::Streamed(streamer.into()),
        })
    }
}

impl RowStream {
    /// The attributes of the rows.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The next row, after its number from 1.
    pub fn next_row(&mut self) -> Result<Option<(usize, Row)>> {
        match &mut self.rows {
            Rows::Read(rows) => Ok(rows.next()),
            Rows::Streamed(streamer) => {
                streamer.next().map_err(|error| error.in_file(&streamer.file))
            }
        }
    }

    /// The notes and the warnings about what has been read.
    pub fn remarks(&self) -> (Vec<String>, Vec<String>) {
        let (mut notes, mut warnings) = (self.notes.clone(), self.warnings.clone());
        if let Rows::Streamed(streamer) = &self.rows {
            let Tally { rows, dropped, unknown, first_unknown } = streamer.tally;
            notes.extend((dropped > 0).then(|| about_dropped(dropped, rows)));
            warnings.extend(
                first_unknown.and_then(|line| about_unknown(&streamer.options, unknown, line)),
            );
            if let Cells::Columns { scalers, .. } = &streamer.cells {
                warnings.extend(scalers.iter().filter_map(|(_, scaler)| scaler.warning()).unique());
            }
        }
        (notes, warnings)
    }
}

enum Cells {
    /// Each scaler has its place in a record, and so may the row's name.
    Columns {
        first: Record,
        name: Option<usize>,
        scalers: Vec<(usize, Scaler)>,
    },
    Items(basket::Layout, FxHashMap<String, usize>),
}

#[derive(Clone, Copy, Default)]
struct Tally {
    rows: usize,
    dropped: usize,
    unknown: usize,
    first_unknown: Option<usize>,
}

struct Streamer {
    file: String,
    options: TableReader,
    reader: csv::Reader<Box<dyn Read + Send>>,
    record: Record,
    /// The records that are still to come before the rows.
    skipped: usize,
    cells: Cells,
    attributes: usize,
    completion: Completion,
    tally: Tally,
}

impl Streamer {
    fn next(&mut self) -> Result<Option<(usize, Row)>> {
        while self.advance()? {
            self.tally.rows += 1;
            let (mut row, unknown) = self.row()?;
            self.tally.unknown += unknown;
            self.tally.first_unknown =
                self.tally.first_unknown.or((unknown > 0).then_some(row.line));
            if unknown == 0 || self.completion.unknown != Unknown::Drop {
                self.completion.apply(&mut row, self.attributes);
                return Ok(Some((self.tally.rows, row)));
            }
            self.tally.dropped += 1;
        }
        Ok(None)
    }

    /// Reads the next record of a row, if there is one.
    fn advance(&mut self) -> Result<bool> {
        loop {
            let Record { line, cells } = &mut self.record;
            if !self.reader.read_record(cells).map_err(|cause| Error::at(*line + 1, cause))?
                || cells.as_slice() == END
            {
                return Ok(false);
            }
            // The reader counts line feeds, and has passed the record's own unless a return came first.
            let inner = cells.as_slice().matches('\n').count();
            let start = cells.position().map_or(0, |at| at.line() as usize);
            *line = (*line + 1)
                .max(start)
                .max((self.reader.position().line() as usize).saturating_sub(inner + 1));
            if cells.as_slice().trim_end_matches('\n').ends_with(END) {
                return Err(Error::at(*line, "a quote is not closed"));
            } else if !cells.as_slice().trim().is_empty() {
                let Some(left) = self.skipped.checked_sub(1) else { return Ok(true) };
                self.skipped = left;
            }
        }
    }

    /// The row of the record, and the number of its `?` cells.
    fn row(&mut self) -> Result<(Row, usize)> {
        let (record, options, mut unknown) = (&self.record, &self.options, 0);
        let mut row =
            Row { line: record.line, ..Row::new(None, VarSet::empty(self.attributes), Vec::new()) };
        let check_intact = |cell: &str| match cell.contains(char::REPLACEMENT_CHARACTER) {
            true => Err(Error::at(record.line, "this is not UTF-8 text; save the file as UTF-8")),
            false => Ok(()),
        };
        match &mut self.cells {
            Cells::Items(layout, places) => {
                row.name = layout.name(record);
                for item in layout.items(record, &options.missing) {
                    match places.get(item) {
                        Some(&place) => drop(row.present.insert(place)),
                        None => check_intact(item)?,
                    }
                }
            }
            Cells::Columns { first, name, scalers } => {
                check_width(record, first, &[])?;
                row.name = name
                    .map(|place| text(record, place).to_owned())
                    .filter(|name| !name.is_empty());
                for (place, scaler) in scalers {
                    let cell = text(record, *place);
                    let reading = scaler.read(cell, &options.missing);
                    if !matches!(&reading, Reading::Has(some) if !some.is_empty()) {
                        check_intact(cell)?;
                    }
                    unknown += usize::from(scaler.add(reading, cell, options, &mut row));
                }
            }
        }
        Ok((row, unknown))
    }
}
