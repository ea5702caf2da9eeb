//! The rows of a table one by one, for rules that are known. The head of the file settles how it is
//! read, so CSV and baskets take the same memory whatever their length.

mod records;

use hornpac_core::VarSet;
use itertools::Itertools;
use records::Lookahead;

use super::categories::Categories;
use super::cells::{check_width, text};
use super::doubts::{self, Borders, Sum, Summed};
use super::draft::{Completion, about_dropped};
use super::scaler::{self, Reading, Scaler};
use super::sheet::{Part, Sheet};
use super::value::Notation;
use super::{Draft, Row, TableReader, Unknown, basket, choice, items};
use crate::{Error, InputFormat, Record, Result, Source, Stream, Vocabulary};

/// The rows of a table, over the attributes that earlier rules need.
pub struct RowStream {
    vocabulary: Vocabulary,
    notes: Vec<String>,
    rows: Rows,
}

enum Rows {
    Read(std::iter::Zip<std::ops::RangeFrom<usize>, std::vec::IntoIter<Row>>),
    Streamed(Box<Streamer>),
}

impl TableReader {
    /// Starts to read a table [for some rules](Self::for_rules).
    pub fn stream(&self, stream: Stream) -> Result<RowStream> {
        let (head, options) = (stream.head(), Self { is_gate: true, ..self.clone() });
        if head.workbook.is_some()
            || stream.given.is_some()
            || !matches!(self.format, InputFormat::Csv | InputFormat::Basket)
        {
            let table = options.read(&stream.into_source()?)?;
            let rows = Rows::Read((1..).zip(table.rows));
            return Ok(RowStream { vocabulary: table.vocabulary, notes: table.notes, rows });
        }
        head.read(|| options.start(&head, stream))
    }

    fn start(mut self, head: &Source, stream: Stream) -> Result<RowStream> {
        self.check_options()?;
        let (mut records, mut draft) = (head.records().collect_vec(), Draft::default());
        // The last may be cut off within a quote.
        records.truncate(records.len() - usize::from(!stream.is_complete() && records.len() > 1));
        let mut records: Vec<Record> = records.into_iter().try_collect()?;
        let (borders, skips_remarks) = (Borders::of(head), self.format != InputFormat::Basket);
        records.iter().try_for_each(|record| borders.check_quotes(record, false))?;
        let (start, sheet) = match self.format {
            InputFormat::Basket => (0, None),
            _ => self.find_sheet(&mut records, head, Part::Data, &mut draft.notes)?,
        };
        let (skipped, cells) = if let Some(mut sheet) = sheet {
            sheet.is_head = !stream.is_complete();
            let columns = Columns::new(&self, &sheet, records[start].clone(), &mut draft)?;
            self.negated = draft.add_needed(&self);
            (records.len() - sheet.lines.len(), Cells::Columns(columns))
        } else {
            self = self.for_baskets();
            let layout = basket::Layout::of(&self, &records[start..], &mut draft.notes)?;
            self.negated = draft.add_needed(&self);
            let known = items::categories(&items::known(&self), &self);
            (start + usize::from(layout.has_header), Cells::Items(layout, known))
        };
        let completion = Completion {
            valued: Vec::new(),
            unknown: self.unknown.unwrap_or(Unknown::Open),
            is_negated: self.negated,
        };
        let vocabulary = completion.vocabulary(&draft.names);
        let mut records = Lookahead::new(stream, borders, skips_remarks);
        for _ in 0..=skipped + usize::from(head.declared_delimiter().is_some()) {
            records.advance()?;
        }
        let streamer = Streamer {
            file: head.name().into(),
            records,
            attributes: draft.names.len(),
            rows: 0,
            dropped: 0,
            total: None,
            options: self,
            cells,
            completion,
        };
        Ok(RowStream { vocabulary, notes: draft.notes, rows: Rows::Streamed(streamer.into()) })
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

    /// The notes about what has been read.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        if let Rows::Streamed(streamer) = &self.rows {
            notes.extend(streamer.records.remark.map(doubts::note_on_remark));
            notes.extend(streamer.total.map(doubts::note_on_total));
            if streamer.dropped > 0 {
                notes.push(about_dropped(streamer.dropped, streamer.rows));
            }
            if let Cells::Columns(columns) = &streamer.cells {
                let scalers = columns.scalers.iter().map(|(_, scaler)| scaler);
                notes.extend(scaler::notes(scalers, &streamer.options));
            }
        }
        notes
    }
}

enum Cells {
    Columns(Columns),
    Items(basket::Layout, Categories),
}

/// How to read the records of a spreadsheet. Each `usize` is a place in a record.
struct Columns {
    first: Record,
    name: Option<usize>,
    scalers: Vec<(usize, Scaler)>,
    /// What a total would hold.
    sums: Vec<(usize, Notation, Sum)>,
    /// Whether a row before the last had the label of a total.
    had_label: bool,
}

impl Columns {
    fn new(options: &TableReader, sheet: &Sheet, first: Record, draft: &mut Draft) -> Result<Self> {
        let scalers;
        (scalers, draft.names) =
            Scaler::all(&choice::choose(options, sheet, draft)?, options, sheet)?;
        let sums = sheet.places.iter().zip(&sheet.columns).map(|(&place, column)| {
            (place, column.notation().unwrap_or(Notation::Plain), Sum::default())
        });
        Ok(Self {
            first,
            name: sheet.label(options).map(|place| sheet.places[place]),
            scalers: scalers
                .into_iter()
                .map(|scaler| (sheet.places[scaler.place], scaler))
                .collect(),
            sums: sums.collect(),
            had_label: false,
        })
    }

    fn is_total(&self, last: &Record, options: &TableReader) -> Result<bool> {
        let cells = self.sums.iter().map(|&(place, notation, above)| Summed {
            text: text(last, place),
            notation,
            above,
        });
        doubts::is_total(last.line, &cells.collect_vec(), !self.had_label, options)
    }

    /// Adds a record's cells to its row, and returns whether one is missing.
    fn read(&mut self, record: &Record, options: &TableReader, row: &mut Row) -> Result<bool> {
        for (place, notation, sum) in &mut self.sums {
            sum.add(text(record, *place), *notation, 1);
        }
        self.had_label |=
            record.cells.iter().find(|cell| !cell.is_empty()).is_some_and(doubts::is_total_label);
        row.name =
            self.name.map(|place| text(record, place).to_owned()).filter(|name| !name.is_empty());
        let mut has_gap = false;
        for (place, scaler) in &mut self.scalers {
            let cell = text(record, *place);
            let reading = scaler.read(cell, options);
            if !matches!(&reading, Ok(Reading::Has(some)) if !some.is_empty()) {
                check_intact(cell)?;
            }
            has_gap |= scaler.add(&reading?, cell, options, row);
        }
        Ok(has_gap)
    }
}

fn check_intact(cell: &str) -> Result<()> {
    if !cell.is_ascii() && cell.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::new("this is not UTF-8 text; save the file as UTF-8"));
    }
    Ok(())
}

struct Streamer {
    file: String,
    options: TableReader,
    records: Lookahead,
    cells: Cells,
    attributes: usize,
    completion: Completion,
    rows: usize,
    dropped: usize,
    /// The line of a total that was skipped.
    total: Option<usize>,
}

impl Streamer {
    fn next(&mut self) -> Result<Option<(usize, Row)>> {
        while self.records.advance()? {
            let record = &self.records.current;
            self.records.borders.check_quotes(record, self.options.has_ragged_rows())?;
            if let Cells::Columns(columns) = &self.cells {
                check_width(record, &columns.first, &[])?;
                if !self.records.is_last {
                    doubts::check_under_total(record, &self.records.ahead)?;
                } else if self.rows > 0 && columns.is_total(record, &self.options)? {
                    self.total = Some(record.line);
                    break;
                }
            }
            self.rows += 1;
            let line = record.line;
            let mut row =
                Row { line, ..Row::new(None, VarSet::empty(self.attributes), Vec::new()) };
            let has_gap = self.fill(&mut row).map_err(|error| error.on_line(line))?;
            if !has_gap || self.completion.unknown != Unknown::Drop {
                self.completion.apply(&mut row, self.attributes);
                return Ok(Some((self.rows, row)));
            }
            self.dropped += 1;
        }
        Ok(None)
    }

    /// Adds the current record to its row, and returns whether a cell is missing.
    fn fill(&mut self, row: &mut Row) -> Result<bool> {
        let record = &self.records.current;
        match &mut self.cells {
            Cells::Columns(columns) => columns.read(record, &self.options, row),
            Cells::Items(layout, known) => {
                row.name = layout.name(record);
                for item in layout.items(record) {
                    check_intact(item)?;
                    let is_listed = self.options.missing.iter().any(|word| word == item);
                    // The items that the rules mention come first.
                    let place =
                        known.place_of(item, None)?.filter(|&place| place < self.attributes);
                    row.present.extend(place.filter(|_| !is_listed));
                }
                Ok(false)
            }
        }
    }
}
