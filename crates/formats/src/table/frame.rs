//! A table that comes from memory, column by column.

use super::TableReader;
use super::column::Column;
use super::sheet::{Sheet, drop_total, names_rows};
use crate::error::excerpt;
use crate::{Error, Result, Source};

/// Columns of equal length, each as its distinct values and a place among them for each row.
#[derive(Clone, Debug, Default, Hash)]
pub struct Frame {
    columns: Vec<Column>,
    has_row_names: bool,
}

impl Frame {
    /// No column yet. With `has_row_names`, the first one will name the rows.
    pub fn new(has_row_names: bool) -> Self {
        Self { columns: Vec::new(), has_row_names }
    }

    /// Adds a column. A cell that is no place among `values` is not known.
    pub fn push(
        &mut self,
        name: &str,
        values: &[String],
        cells: impl IntoIterator<Item = u32>,
    ) -> Result<()> {
        let texts = cells
            .into_iter()
            .map(|cell| values.get(cell as usize).map_or("?", |value| value.trim()));
        let column = Column { name: Some(name.into()), ..Column::of(texts) };
        if self.columns.first().is_some_and(|first| first.cells.len() != column.cells.len()) {
            return Err(Error::new(format!(
                "the column {} differs in length from the first",
                excerpt(name)
            )));
        }
        self.columns.push(column);
        Ok(())
    }

    pub(crate) fn has_text(&self, piece: &str) -> bool {
        self.columns.iter().any(|column| column.name.as_deref() == Some(piece) || column.has(piece))
    }

    pub(super) fn sheet(&self, options: &TableReader, notes: &mut Vec<String>) -> Result<Sheet> {
        let mut columns = self.columns.clone();
        let first = columns.first().ok_or_else(|| Error::new("the table has no columns"))?;
        let mut lines = (1..=first.cells.len()).collect();
        for column in &mut columns {
            column.mark_missing(options);
        }
        drop_total(&mut columns, &mut lines, options, notes)?;
        let is_named = || columns.len() > 1 && names_rows(&columns[0], options);
        let has_row_names = self.has_row_names || options.row_names.unwrap_or_else(is_named);
        let mut sheet = Sheet::new(columns, lines, has_row_names);
        sheet.is_frame = true;
        Ok(sheet)
    }
}

impl Source {
    /// A table in memory. It is read as CSV with a header would be.
    pub fn of_frame(name: &str, frame: Frame) -> Self {
        let mut source = Self::standing_for(name, "csv", &frame);
        source.parsed = Some(std::sync::Arc::new(frame));
        source
    }

    /// Whether `piece` occurs in it. Several words must be all of a cell.
    pub fn has_text(&self, piece: &str) -> bool {
        match self.parsed::<Frame>() {
            Some(frame) => frame.has_text(piece),
            _ if !piece.contains(' ') => self.text().contains(piece),
            // Only a name that might be taken for two is worth a search in any letter case.
            _ if piece.contains('&') => {
                has_cell(&self.text().to_lowercase(), &piece.to_lowercase())
            }
            _ => has_cell(self.text(), piece),
        }
    }
}

fn has_cell(text: &str, cell: &str) -> bool {
    text.match_indices(cell).any(|(at, _)| {
        let before = text[..at].trim_end_matches(' ').chars().next_back();
        let after = text[at + cell.len()..].trim_start_matches(' ').chars().next();
        ![before, after].into_iter().flatten().any(char::is_alphanumeric)
    })
}
