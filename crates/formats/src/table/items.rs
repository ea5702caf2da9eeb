//! The items of baskets, pairs and transactions, and the rows that list them.

use hornpac_core::VarSet;
use itertools::Itertools;

use super::categories::{Categories, gather};
use super::column::Column;
use super::inference::plain;
use super::{Draft, Row, TableReader, check_size, doubts};
use crate::Result;
use crate::error::excerpt;

/// `names` as the categories among which to find the items of a file.
pub(super) fn categories(names: &[String], options: &TableReader) -> Categories {
    Categories::new(names, None).literal(options.has_literal_items())
}

/// The items that earlier rules know, of which those that they mention come first.
pub(super) fn known(options: &TableReader) -> Vec<String> {
    let names = options.needed.iter().chain(&options.known);
    let names = names.map(|name| if options.negated { plain(name) } else { name });
    names.unique().map(str::to_owned).collect()
}

pub(super) struct Items {
    /// In the order in which they occur.
    pub(super) names: Vec<String>,
    /// For each cell, its place among them, unless it is missing.
    pub(super) places: Vec<Option<usize>>,
}

impl Items {
    /// The items in all `cells` of a file. `lines` holds the line of each.
    pub(super) fn of(
        mut cells: Column,
        lines: &[usize],
        options: &TableReader,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut names = known(options);
        cells.mark_missing(options);
        for value in
            cells.values.iter_mut().filter(|value| value.is_missing && !value.text.is_empty())
        {
            let is_listed = options.missing.contains(&value.text);
            value.is_missing = is_listed
                || !(options.unknown == Some(super::Unknown::Value) || names.contains(&value.text));
            if value.is_missing && !is_listed {
                let (word, line) = (excerpt(&value.text), lines[value.first_row]);
                notes.push(format!(
                    "{word}, as on line {line}, is no item; --unknown value makes it one"
                ));
            }
        }
        if options.has_literal_items() {
            names = names.into_iter().chain(cells.known().map(str::to_owned)).unique().collect();
        } else {
            names.extend(gather(&cells, None, &names, lines)?);
            notes.extend(doubts::note_on_spellings(&cells, &names));
        }

        let items = categories(&names, options);
        let (mut numbers, mut met) = (vec![None; names.len()], Vec::new());
        let mut places = Vec::new();
        for value in &cells.values {
            let found = if value.is_missing { Ok(None) } else { items.place_of(&value.text, None) };
            let found = found.map_err(|error| error.on_line(lines[value.first_row]))?;
            places.push(found.map(|place| {
                *numbers[place].get_or_insert_with(|| {
                    met.push(names[place].clone());
                    met.len() - 1
                })
            }));
        }
        Ok(Self {
            names: met,
            places: cells.cells.iter().map(|&cell| places[cell as usize]).collect(),
        })
    }
}

/// A row by the places of its items.
pub(super) struct List {
    pub(super) line: usize,
    pub(super) name: Option<String>,
    pub(super) items: Vec<usize>,
}

pub(super) struct Lists {
    pub(super) names: Vec<String>,
    pub(super) rows: Vec<List>,
}

impl Lists {
    pub(super) fn into_draft(self, options: &TableReader, mut draft: Draft) -> Result<Draft> {
        let (mut places, all) = (Vec::new(), self.names.len());
        for (is_kept, name) in self.kept(options).into_iter().zip(self.names) {
            places.push(is_kept.then_some(draft.names.len()));
            if is_kept {
                draft.names.push(name);
            }
        }
        let kept = draft.names.len();
        check_size(self.rows.len(), kept)?;
        if kept < all && !options.is_gate {
            draft.notes.push(format!(
                "{} of {all} items are too rare for any rule, and are left out",
                all - kept
            ));
        }
        for List { line, name, items } in self.rows {
            let present = VarSet::of(kept, items.into_iter().filter_map(|item| places[item]));
            draft.rows.push(Row { line, ..Row::new(name, present, Vec::new()) });
        }
        Ok(draft)
    }

    /// For each item, whether it becomes an attribute. All do, unless they are past the limit.
    fn kept(&self, options: &TableReader) -> Vec<bool> {
        if check_size(self.rows.len(), self.names.len()).is_ok() || options.negated {
            return vec![true; self.names.len()];
        }
        let mut rows = vec![0; self.names.len()];
        for &item in self.rows.iter().flat_map(|row| row.items.iter().unique()) {
            rows[item] += 1;
        }
        let (least, needed) =
            ((options.min_support * self.rows.len() as f64) as usize, options.needed_attributes());
        let is_kept = |(name, rows): (&String, usize)| {
            needed.contains(name.as_str()) || (!options.is_gate && rows >= least)
        };
        self.names.iter().zip(rows).map(is_kept).collect()
    }
}
