//! The records of a stream. The reader is one ahead, so that the last is known as such.

use std::io::Read;

use crate::records::Records;
use crate::source::decoder;
use crate::table::doubts::{self, Borders};
use crate::{Record, Result, Stream};

pub(super) struct Lookahead {
    records: Records<Box<dyn Read + Send>>,
    pub(super) borders: Borders,
    skips_remarks: bool,
    /// The line of the last remark that was skipped.
    pub(super) remark: Option<usize>,
    pub(super) current: Record,
    pub(super) ahead: Record,
    pub(super) is_last: bool,
}

impl Lookahead {
    pub(super) fn new(stream: Stream, borders: Borders, skips_remarks: bool) -> Self {
        let text: Box<dyn Read + Send> = Box::new(decoder(stream.into_bytes(), None));
        let records = Records::new(text, borders.delimiter);
        let (current, ahead) = Default::default();
        Self { records, borders, skips_remarks, remark: None, current, ahead, is_last: false }
    }

    /// Goes on to the next record that has any text, if there is one.
    pub(super) fn advance(&mut self) -> Result<bool> {
        if self.is_last {
            return Ok(false);
        }
        std::mem::swap(&mut self.current, &mut self.ahead);
        self.ahead.line = self.current.line;
        loop {
            self.is_last = !self.records.advance(&mut self.ahead)?;
            if self.is_last || !self.skips_remarks || !doubts::is_remark(&self.ahead) {
                return Ok(true);
            }
            self.remark = Some(self.ahead.line);
        }
    }
}
