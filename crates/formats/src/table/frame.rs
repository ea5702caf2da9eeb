//! A table that comes from memory, column by column.

use super::TableReader;
use super::column::Column;
use super::sheet::Sheet;
use crate::error::excerpt;
use crate::{Error, Result, Vocabulary};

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

    pub(super) fn sheet(&self, options: &TableReader) -> Result<Sheet> {
        let mut columns = self.columns.clone();
        let first = columns.first().ok_or_else(|| Error::new("the table has no columns"))?;
        let names = Vocabulary::new(columns.iter().map(|column| column.name.clone()));
        let is_scaled = options.chosen_scales(&names).is_ok_and(|it| it[0].is_some());
        let is_data = is_scaled || options.needs_column(names.name(0)) || columns.len() == 1;
        let has_row_names =
            self.has_row_names || options.row_names.unwrap_or(!is_data && first.is_names());
        let lines = (1..=first.cells.len()).collect();
        for column in &mut columns {
            column.mark_missing(&options.missing, options.saved.is_none());
        }
        Ok(Sheet { places: (0..columns.len()).collect(), columns, names, has_row_names, lines })
    }
}
