//! The listed models of a domain, with what their file calls them.

use std::collections::BTreeMap;
use std::sync::Arc;

use hornpac_core::{Result, Rule, VarSet};
use hornpac_formats::{Row, Vocabulary};
use hornpac_table::Table;

/// A domain's models as a list of rows.
#[derive(Clone, Debug)]
pub struct Objects {
    /// The rows cut down to the vocabulary.
    pub(crate) table: Table,
    /// The rows as the file has them.
    pub(crate) rows: Arc<[Row]>,
    /// What is unknown in those rows that have a missing cell, cut down to the vocabulary.
    unknown: Arc<BTreeMap<usize, VarSet>>,
}

/// A row that may have missing cells.
pub(crate) struct Partial<'a> {
    pub(crate) present: &'a VarSet,
    pub(crate) unknown: Option<&'a VarSet>,
}

/// What a row says about a claim.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Keeps,
    /// It has the premise, and a missing cell hides whether it has the conclusion.
    Undecided,
    Refutes,
}

impl Partial<'_> {
    /// Whether it has an attribute, if that is known.
    pub(crate) fn has(&self, attribute: usize) -> Option<bool> {
        let is_unknown = self.unknown.is_some_and(|unknown| unknown.contains(attribute));
        (!is_unknown).then(|| self.present.contains(attribute))
    }

    pub(crate) fn judge(&self, rule: &Rule) -> Verdict {
        if !self.present.contains_all(rule.premise()) {
            return Verdict::Keeps;
        }
        let Some(conclusion) = rule.conclusion() else { return Verdict::Refutes };
        Verdict::of_all(conclusion.iter().map(|&attribute| self.has(attribute)))
    }
}

impl Verdict {
    /// For a row with the premise, and a conclusion of which all `parts` must hold.
    pub(crate) fn of_all(parts: impl Iterator<Item = Option<bool>>) -> Self {
        parts.map(Self::of).max().unwrap_or(Self::Keeps)
    }

    /// The same where one of them must hold.
    pub(crate) fn of_any(parts: impl Iterator<Item = Option<bool>>) -> Self {
        parts.map(Self::of).min().unwrap_or(Self::Refutes)
    }

    fn of(holds: Option<bool>) -> Self {
        holds.map_or(Self::Undecided, |holds| if holds { Self::Keeps } else { Self::Refutes })
    }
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
        let table = Table::new(vocabulary.len(), cut)?;
        let gapped = rows.iter().enumerate().filter(|(_, row)| !row.unknown.is_empty());
        let unknown = gapped.map(|(place, row)| {
            (
                place,
                vocabulary.cut(&VarSet::of(row.present.variables(), row.unknown.iter().copied())),
            )
        });
        Ok(Self { table, unknown: Arc::new(unknown.collect()), rows })
    }

    pub(crate) fn has_missing_cells(&self) -> bool {
        !self.unknown.is_empty()
    }

    /// The attributes that the row at `place` may have, since a cell is missing.
    pub(crate) fn unknown_in(&self, place: usize) -> Option<&VarSet> {
        self.unknown.get(&place)
    }

    pub(crate) fn partial_rows(&self) -> impl Iterator<Item = Partial<'_>> {
        let mut unknown = self.unknown.iter().peekable();
        self.table.rows().iter().enumerate().map(move |(place, present)| {
            let own = unknown.next_if(|&(&row, _)| row == place);
            Partial { present, unknown: own.map(|(_, set)| set) }
        })
    }

    /// The first row that is `model`.
    pub(crate) fn find(&self, model: &VarSet) -> Option<Object> {
        self.table.rows().iter().position(|row| row == model).map(|place| self.object(place))
    }

    pub(crate) fn object(&self, place: usize) -> Object {
        let Row { name, line, .. } = &self.rows[place];
        Object { number: place + 1, name: name.clone(), line: *line }
    }
}
