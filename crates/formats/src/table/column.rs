//! A column's values, and the kind that they show it to be: yes and no, numbers, or names.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::cells::text;
use super::value::{Notation, TRUTHS, UNKNOWN, are_codes, is_among, is_missing_word};
use super::{TableReader, Unknown};
use crate::Record;

/// With more values than this, numbers are measurements and words may be names.
pub(super) const MANY_VALUES: usize = 12;

const SIGNS: [char; 9] = ['%', '$', '€', '£', '¥', '<', '>', '~', ' '];

/// A column's cells, each as a place among its distinct values.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) name: Option<String>,
    /// In the order in which they first occur.
    pub(super) values: Vec<Value>,
    pub(super) cells: Vec<u32>,
    /// Whether its file is of a kind that writes a thousand as `1.000`.
    pub(super) points_may_group: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Value {
    pub(super) text: String,
    /// The number of rows that have it, and the first of them.
    pub(super) rows: usize,
    pub(super) first_row: usize,
    /// Whether it is empty, `?` or a word for that.
    pub(super) is_missing: bool,
}

impl Column {
    pub(super) fn new(rows: &[Record], place: usize) -> Self {
        Self::of(rows.iter().map(|row| text(row, place)))
    }

    pub(super) fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let (mut places, mut values) = (FxHashMap::default(), Vec::new());
        let cells = texts.enumerate().map(|(first_row, text)| {
            let place = *places.entry(text).or_insert_with(|| {
                let is_missing = text.is_empty() || text == UNKNOWN;
                values.push(Value { text: text.into(), rows: 0, first_row, is_missing });
                values.len() as u32 - 1
            });
            values[place as usize].rows += 1;
            place
        });
        Self { name: None, cells: cells.collect(), values, points_may_group: false }
    }

    /// Marks the words that stand for a missing value.
    pub(super) fn mark_missing(&mut self, options: &TableReader) {
        for value in &mut self.values {
            value.is_missing |= options.missing.contains(&value.text);
        }
        if !self.known().any(is_missing_word) {
            return;
        }
        let rest = self.known().filter(|text| !is_missing_word(text));
        let is_typed = rest.clone().next().is_some()
            && (are_truths(rest.clone()) || Notation::of(rest.clone()).is_some());
        if options.unknown == Some(Unknown::Value) && !is_typed {
            return;
        }
        let are_codes = are_codes(rest);
        for value in &mut self.values {
            value.is_missing |=
                is_missing_word(&value.text) && !(are_codes && value.text.len() == 2);
        }
    }

    pub(super) fn drop_last_row(&mut self) {
        let Some(last) = self.cells.pop() else { return };
        self.values[last as usize].rows -= 1;
        self.values.pop_if(|value| value.rows == 0);
    }

    pub(super) fn value(&self, row: usize) -> &Value {
        &self.values[self.cells[row] as usize]
    }

    pub(super) fn known_values(&self) -> impl Iterator<Item = &Value> + Clone {
        self.values.iter().filter(|value| !value.is_missing)
    }

    /// The distinct texts that are not missing.
    pub(super) fn known(&self) -> impl Iterator<Item = &str> + Clone {
        self.known_values().map(|value| value.text.as_str())
    }

    pub(super) fn has(&self, text: &str) -> bool {
        self.values.iter().any(|value| value.text == text)
    }

    pub(super) fn has_many_values(&self) -> bool {
        self.known().nth(MANY_VALUES).is_some()
    }

    /// Whether it says nothing but yes and no.
    pub(super) fn is_truth(&self) -> bool {
        are_truths(self.known())
    }

    /// How it writes its numbers, if it holds nothing else.
    pub(super) fn notation(&self) -> Option<Notation> {
        Notation::of(self.known())
    }

    /// Whether many of its values are numbers, perhaps as in `$5` or `<1`, and at most a fifth are not.
    pub(super) fn is_mostly_numbers(&self) -> bool {
        let values = self.known().count();
        [Notation::Point, Notation::Comma].into_iter().any(|notation| {
            let mut others =
                self.known().filter(|text| notation.read(text.trim_matches(SIGNS)).is_none());
            let others = others.by_ref().take(values / 5 + 1).count();
            others <= values / 5 && values - others > MANY_VALUES
        })
    }

    /// Whether it is text that tells the rows apart. Only a long list may repeat a name now and then.
    pub(super) fn is_names(&self) -> bool {
        let (names, rows) = (self.known().count(), self.known_values().map(|value| value.rows));
        let rows = rows.sum::<usize>();
        let is_distinct = names == rows || (names > MANY_VALUES && 10 * names >= 9 * rows);
        is_distinct
            && 2 * rows > self.cells.len()
            && !self.is_truth()
            && self.notation().is_none()
            && !self.is_mostly_numbers()
    }
}

/// Sweep files hold this hash of a frame's columns, so it must not change.
impl Hash for Column {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let texts: Vec<&String> = self.values.iter().map(|value| &value.text).collect();
        (&self.name, texts, &self.cells, None::<()>).hash(state);
    }
}

/// Whether `values` all say yes or no in one of the usual ways. `F` alone may be a sex or a grade.
pub(super) fn are_truths<'a>(values: impl Iterator<Item = &'a str> + Clone) -> bool {
    let are_among = |(yes, no): &(&[&str], &[&str])| {
        values.clone().all(|value| is_among(value, yes) || is_among(value, no))
    };
    let are_letters = values.clone().all(|value| value == "T" || value == "F");
    TRUTHS.iter().any(are_among) || (are_letters && values.clone().any(|value| value == "T"))
}
