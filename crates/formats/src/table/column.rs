//! A column's values, and the kind that they show it to be: yes and no, numbers, or names.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::text;
use super::scaling::Levels;
use crate::Record;

pub(super) const UNKNOWN: &str = "?";

/// What other programs write for a value that is not known, in lower case.
const MISSING: [&str; 13] = [
    "na", "nan", "n/a", "null", "<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!",
    "#null!", "#spill!",
];

/// The ways to say yes and no, in lower case. An empty cell is a no in each.
const TRUTHS: [(&[&str], &[&str]); 2] = [
    (&["x", "×", "✓"], &[".", "-", "0"]),
    (&["1", "1.0", "true", "yes", "y"], &["0", "0.0", "false", "no", "n"]),
];

/// A column's cells, each as a place among its distinct values.
#[derive(Clone, Debug, Hash)]
pub(super) struct Column {
    pub(super) name: Option<String>,
    pub(super) values: Vec<String>,
    pub(super) cells: Vec<u32>,
    /// The first word such as `NA` that was taken for `?`, and its row.
    pub(super) first_missing: Option<(String, usize)>,
}

impl Column {
    pub(super) fn new(rows: &[Record], place: usize) -> Self {
        Self::of(rows.iter().map(|row| text(row, place)))
    }

    pub(super) fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let (mut places, mut values) = (FxHashMap::default(), Vec::new());
        let cells = texts.map(|value| {
            *places.entry(value).or_insert_with(|| {
                values.push(value.to_owned());
                values.len() as u32 - 1
            })
        });
        Self { name: None, cells: cells.collect(), values, first_missing: None }
    }

    /// Makes `?` of the `missing` cells. With `guess`, so it does of `NA` and its like among numbers
    /// or among yes and no.
    pub(super) fn mark_missing(&mut self, missing: &[String], guess: bool) {
        let is_listed = |value: &String| missing.contains(value);
        if missing.is_empty() && !self.values.iter().any(|it| is_missing_word(it)) {
            return;
        }
        let rest = self
            .known()
            .filter(|it| !is_missing_word(it))
            .map(str::to_owned)
            .filter(|it| !is_listed(it))
            .collect_vec();
        let is_typed = guess
            && !rest.is_empty()
            && (truths(&rest).is_some() || rest.iter().all(|it| number(it).is_some()));
        let guessed =
            self.values.iter().position(|it| is_typed && is_missing_word(it) && !is_listed(it));
        self.first_missing =
            guessed.map(|value| (self.values[value].clone(), self.first_row(value)));
        let (mut places, mut unknown) = (Vec::new(), None);
        for value in std::mem::take(&mut self.values) {
            let (fresh, is_unknown) = (
                self.values.len() as u32,
                value == UNKNOWN || is_listed(&value) || (is_typed && is_missing_word(&value)),
            );
            places.push(if is_unknown { *unknown.get_or_insert(fresh) } else { fresh });
            self.values.extend(
                (places.last() == Some(&fresh))
                    .then(|| if is_unknown { UNKNOWN.into() } else { value }),
            );
        }
        for cell in &mut self.cells {
            *cell = places[*cell as usize];
        }
    }

    pub(super) fn text(&self, row: usize) -> &str {
        &self.values[self.cells[row] as usize]
    }

    /// Its scale as a column of yes and no.
    pub(super) fn truth_levels(&self) -> Levels {
        if self.known().any(|value| truth(value) == Some(false)) {
            Levels::Truth
        } else {
            Levels::Crosses
        }
    }

    /// The distinct values that are neither empty nor `?`.
    pub(super) fn known(&self) -> impl Iterator<Item = &str> {
        self.values
            .iter()
            .map(String::as_str)
            .filter(|&value| !value.is_empty() && value != UNKNOWN)
    }

    pub(super) fn place_of(&self, text: &str) -> Option<usize> {
        self.values.iter().position(|value| value == text)
    }

    pub(super) fn first_row(&self, value: usize) -> usize {
        self.cells.iter().position(|&cell| cell as usize == value).unwrap_or(0)
    }

    /// For each value, whether it says yes, if the column says only yes and no.
    pub(super) fn truths(&self) -> Option<Vec<bool>> {
        truths(&self.values)
    }

    /// Whether the column has no word for no.
    pub(super) fn is_crosses(&self) -> bool {
        let yeses = |truths: Vec<bool>| truths.into_iter().filter(|&yes| yes).count();
        self.truths().map(yeses) == Some(self.known().count())
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.known().all(|value| number(value).is_some())
    }

    pub(super) fn is_nearly_distinct(&self) -> bool {
        5 * self.values.len() >= 4 * self.cells.len()
    }

    pub(super) fn is_names(&self) -> bool {
        self.truths().is_none() && !self.is_numeric() && self.is_nearly_distinct()
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn is_missing_word(text: &str) -> bool {
    text.len() > 1 && MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether a word says yes, if it says yes or no.
pub(super) fn truth(text: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    TRUTHS.iter().rev().find_map(|(yes, no)| (is_among(yes) || is_among(no)).then(|| is_among(yes)))
}

/// Whether each value says yes, if all say yes, no, nothing or `?`.
pub(super) fn truths(values: &[String]) -> Option<Vec<bool>> {
    TRUTHS.iter().find_map(|(yes, no)| {
        let truth = |value: &String| {
            let is_among =
                |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
            (is_among(yes) || is_among(no) || is_among(&["", UNKNOWN])).then(|| is_among(yes))
        };
        values.iter().map(truth).collect()
    })
}

/// Whether `values` could be one column: a word for yes and the word for no that goes with it.
pub(super) fn are_one_kind_of_truth<'a>(values: impl Iterator<Item = &'a str>) -> bool {
    let words = values.filter(|value| !["", UNKNOWN].contains(value)).map(str::to_lowercase);
    let (words, [(crosses, blanks), (yes, no)]) = (words.collect_vec(), TRUTHS);
    let mut pairs = crosses.iter().cartesian_product(blanks).chain(yes.iter().zip(no));
    pairs.any(|(yes, no)| words.iter().all(|word| word == yes || word == no))
}

/// Whether `row` is of another kind than the rest, if those are all numbers or all yes and no.
pub(super) fn spoils(column: &Column, row: usize) -> Option<bool> {
    let own = column.cells[row];
    let mut rest = column.values.clone();
    if column.cells.iter().filter(|&&cell| cell == own).count() == 1 {
        rest.swap_remove(own as usize);
    }
    rest.retain(|value| !value.is_empty());
    match truths(&rest) {
        _ if rest.is_empty() => None,
        Some(_) => Some(column.truths().is_none()),
        None => rest.iter().all(|value| number(value).is_some()).then(|| !column.is_numeric()),
    }
}
