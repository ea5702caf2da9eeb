//! Results as a table.

use std::io::{self, Write};

use super::Document;
use crate::cell;

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let header =
        ["premise", "conclusion"].into_iter().chain(document.supports.as_ref().map(|_| "support"));
    out.write_all(&cell::row(header))?;
    document.rules.iter().enumerate().try_for_each(|(place, rule)| {
        let support = document.support(place).map(|support| support.to_string());
        out.write_all(&cell::row(document.vocabulary.cells(rule).into_iter().chain(support)))
    })
}
