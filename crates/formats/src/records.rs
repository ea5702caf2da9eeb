//! Lines of cells, as spreadsheets save them.

use std::io::Read;

use crate::{Error, Result, Source};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// A last line that is lost if a quote is not closed.
const END: &str = "\n\u{1}\n";

/// The cells of a line.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts.
    pub line: usize,
    /// The cells.
    pub cells: csv::StringRecord,
}

/// The one way from text to cells, for whole files and for streams.
pub(crate) struct Records<R>(csv::Reader<std::io::Chain<R, &'static [u8]>>);

impl<R: Read> Records<R> {
    pub(crate) fn new(text: R, delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self(builder.from_reader(text.chain(END.as_bytes())))
    }

    /// Replaces `record` by the next one that has any text, if there is one.
    pub(crate) fn advance(&mut self, Record { line, cells }: &mut Record) -> Result<bool> {
        while self.0.read_record(cells).map_err(|cause| Error::at(*line + 1, cause))? {
            let text = cells.as_slice();
            // The reader counts line feeds, and has passed the record's own unless a return came first.
            let passed = text.matches('\n').count() + usize::from(!text.ends_with(END));
            let start = cells.position().map_or(0, |start| start.line() as usize);
            *line = (*line + 1).max(start).max(self.0.position().line() as usize - passed);
            if text.ends_with(END) {
                return Err(Error::at(*line, "a quote is not closed"));
            } else if text != END.trim() && !text.trim().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Source {
    /// The lines that have a cell with text, without the spaces around the cells. Those are divided by
    /// what a `sep=` line says, or else by the sign that divides the first lines most evenly.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> + '_ {
        let records = split(self.text(), self.delimiter());
        records.skip(usize::from(self.declared_delimiter().is_some())).map(|record| {
            let intact = |record: Record| {
                self.check_intact(record.line, record.cells.as_slice()).map(|()| record)
            };
            record.and_then(intact).map_err(|error| error.in_file(self.name()))
        })
    }

    pub(crate) fn declared_delimiter(&self) -> Option<u8> {
        match self.lines().next().map_or("", |(_, text)| text.trim_matches('"')).as_bytes() {
            [b's', b'e', b'p', b'=', delimiter] => Some(*delimiter),
            b"sep=" => Some(b'\t'),
            _ => None,
        }
    }

    pub(crate) fn delimiter(&self) -> u8 {
        self.declared_delimiter().unwrap_or_else(|| self.likely_delimiter())
    }

    fn likely_delimiter(&self) -> u8 {
        let evenness = |&delimiter: &u8| {
            let records = split(self.text(), delimiter).take(30).flatten();
            let widths: Vec<usize> = records.map(|record| record.cells.len()).collect();
            let lines_with = |width| widths.iter().filter(|&&other| other == width).count();
            // Decimal commas can divide the rows as evenly as semicolons do, and prose can not.
            widths.iter().filter(|&&width| width > 1).map(|&width| (lines_with(width), width)).max()
        };
        let best = DELIMITERS.into_iter().rev().max_by_key(evenness).unwrap_or(b',');
        // R divides by spaces, and quotes the names.
        let is_spaced = self.text().starts_with('"')
            && self.lines().take(1).any(|(_, text)| text.contains("\" \""));
        if is_spaced && evenness(&best).is_none() { b' ' } else { best }
    }
}

fn split(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Record>> + '_ {
    let (mut records, mut record) = (Records::new(text.as_bytes(), delimiter), Record::default());
    std::iter::from_fn(move || {
        let has_more = records.advance(&mut record);
        record.cells.trim();
        has_more.map(|has_more| has_more.then(|| record.clone())).transpose()
    })
}
