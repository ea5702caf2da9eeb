//! Lines of cells, as spreadsheets save them.

use crate::{Error, Result, Source};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// A line's cells, without the spaces around them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts.
    pub line: usize,
    /// The cells.
    pub cells: csv::StringRecord,
}

impl Source {
    /// The lines that have a cell with text. Cells are divided by what a `sep=` line says or else
    /// by the comma, semicolon, tab or bar that divides the first lines most evenly.
    pub fn records(&self) -> Result<Vec<Record>> {
        self.read(|| {
            let (declared, delimiter) = (self.declared_delimiter(), self.delimiter());
            let intact = |record: Record| {
                self.check_intact(record.line, record.cells.as_slice()).map(|()| record)
            };
            let records = split(self.text(), delimiter).skip(usize::from(declared.is_some()));
            records.map(|record| record.and_then(intact)).collect()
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
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let records = builder.from_reader(text.as_bytes()).into_records().map(move |cells| {
        let cells = cells.map_err(Error::new)?;
        // A record's position lies before the blank lines that lead up to it.
        let line = cells.position().map_or(1, |at| {
            let blank = text[at.byte() as usize..].bytes().take_while(|&byte| byte == b'\n');
            at.line() as usize + blank.count()
        });
        Ok(Record { line, cells })
    });
    records.filter(|record| !record.as_ref().is_ok_and(|record| record.cells.as_slice().is_empty()))
}
