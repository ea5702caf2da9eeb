//! Results as a table.

use std::io::{self, Write};

use super::Document;
use crate::cell;

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let vocabulary = &document.vocabulary;
    out.write_all(&cell::row(["premise", "conclusion"]))?;
    document.rules.iter().try_for_each(|rule| {
        let cells = [
            vocabulary.show_list(rule.premise().iter().copied()),
            vocabulary.show_conclusion(rule),
        ];
        out.write_all(&cell::row(cells.iter().map(|text| cell::escape(text))))
    })
}
