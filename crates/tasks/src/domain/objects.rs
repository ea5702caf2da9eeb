//! The listed models of a domain, with what their file calls them.

use std::sync::Arc;

use hornpac_core::{Result, VarSet};
use hornpac_formats::{Row, Vocabulary};
use hornpac_table::Table;

/// A domain's models as a list of rows.
#[derive(Clone, Debug)]
pub struct Objects {
    /// The rows cut down to the vocabulary.
    pub(crate) table: Table,
    /// The rows as the file has them.
    pub(crate) rows: Arc<[Row]>,
}

/// Which row a model is.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Object {
    pub(crate) number: usize,
    pub(crate) name: Option<String>,
    pub(crate) line: usize,
}

impl Objects {
    pub(crate) fn new(rows: Arc<[Row]>, vocabulary: &Vocabulary) -> Result<Self> {
        let cut = rows.iter().map(|row| vocabulary.cut(&row.present));
        Ok(Self { table: Table::new(vocabulary.len(), cut)?, rows })
    }

    /// The first row that is `model`.
    pub(crate) fn find(&self, model: &VarSet) -> Option<Object> {
        let place = self.table.rows().iter().position(|row| row == model)?;
        let Row { name, line, .. } = &self.rows[place];
        Some(Object { number: place + 1, name: name.clone(), line: *line })
    }
}
