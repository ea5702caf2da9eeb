//! CSV cells that stay text in a spreadsheet.

use std::borrow::Cow;

/// Puts `'` before text that a spreadsheet would take for a formula, or that starts with `'` itself.
pub fn escape(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Undoes [`escape`]. A name such as `'tis`, typed by hand, keeps its quote.
pub fn unescape(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| escape(text) != *text).unwrap_or(cell)
}

/// One line of CSV.
pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let written = writer.write_record(cells.into_iter().map(|cell| cell.as_ref().to_owned()));
    written.ok().and_then(|()| writer.into_inner().ok()).expect("writing to memory succeeds")
}
