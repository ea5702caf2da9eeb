//! Results as a table.

use std::io::{self, Write};

use super::Document;
use crate::cell;

pub(super) fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let has_shares = document.listing.is_some();
    let width = if has_shares { 5 } else { 2 + usize::from(document.supports.is_some()) };
    out.write_all(&cell::row(
        &["premise", "conclusion", "support", "confidence", "lift"][..width],
    ))?;
    for (place, rule) in document.rules.iter().enumerate() {
        let mut cells = document.vocabulary.cells(rule).to_vec();
        cells.extend(document.support(place).map(|support| support.to_string()));
        if let Some((confidence, lift)) = document.shares(place) {
            cells.extend([confidence.to_string(), lift.to_string()]);
        }
        out.write_all(&cell::row(cells))?;
    }
    Ok(())
}
