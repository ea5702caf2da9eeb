//! The records of a stream. The reader is one ahead, so that the last is known as such.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::table::doubts::{self, Borders};
use crate::{Error, Record, Result, Stream};

/// A last record that is lost if a quote is not closed.
const END: &str = "\u{1}";

pub(super) struct Records {
    reader: csv::Reader<Box<dyn Read + Send>>,
    pub(super) borders: Borders,
    skips_remarks: bool,
    /// The line of the last remark that was skipped.
    pub(super) remark: Option<usize>,
    pub(super) current: Record,
    pub(super) ahead: Record,
    pub(super) is_last: bool,
}

impl Records {
    pub(super) fn new(stream: Stream, borders: Borders, skips_remarks: bool) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(stream.into_bytes());
        let text: Box<dyn Read + Send> =
            Box::new(decoded.chain(std::io::Cursor::new(format!("\n{END}\n"))));
        let reader = csv::ReaderBuilder::new()
            .delimiter(borders.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        let none = Record { line: 0, cells: csv::StringRecord::new() };
        Self {
            reader,
            borders,
            skips_remarks,
            remark: None,
            current: none.clone(),
            ahead: none,
            is_last: false,
        }
    }

    /// Goes on to the next record that has any text, if there is one.
    pub(super) fn advance(&mut self) -> Result<bool> {
        if self.is_last {
            return Ok(false);
        }
        std::mem::swap(&mut self.current, &mut self.ahead);
        self.ahead.line = self.current.line;
        loop {
            let Record { line, cells } = &mut self.ahead;
            self.is_last =
                !self.reader.read_record(cells).map_err(|cause| Error::at(*line + 1, cause))?
                    || cells.as_slice() == END;
            // The reader counts line feeds, and has passed the record's own unless a return came first.
            let inner = cells.as_slice().matches('\n').count();
            let start = cells.position().map_or(0, |at| at.line() as usize);
            *line = (*line + 1)
                .max(start)
                .max((self.reader.position().line() as usize).saturating_sub(inner + 1));
            if !self.is_last && cells.as_slice().trim_end_matches('\n').ends_with(END) {
                return Err(Error::at(*line, "a quote is not closed"));
            } else if self.skips_remarks && doubts::is_remark(&self.ahead) {
                self.remark = Some(self.ahead.line);
            } else if self.is_last || !self.ahead.cells.as_slice().trim().is_empty() {
                return Ok(true);
            }
        }
    }
}
