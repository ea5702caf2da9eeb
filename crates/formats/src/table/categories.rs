//! The values of a column or the items of baskets, each of which may have several spellings.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::column::{Column, Value};
use super::doubts;
use super::value::{Notation, fold, may_differ, spell};
use crate::Result;

/// Finds a cell among some categories, however it is spelled.
pub(super) struct Categories {
    names: Vec<String>,
    by_text: FxHashMap<String, usize>,
    by_key: FxHashMap<String, Vec<usize>>,
    /// The notation of the cells, if the categories are numbers.
    notation: Option<Notation>,
    /// Whether each spelling is a category of its own.
    is_literal: bool,
}

pub(super) enum Found<'a> {
    At(usize),
    Nowhere,
    /// It may or may not be this one.
    Perhaps(&'a str),
}

/// What all spellings of a category have in common.
fn key(text: &str, notation: Option<Notation>) -> String {
    match notation.and_then(|notation| notation.spell(text)) {
        Some(number) => format!("={}", number.trim_start_matches('0')),
        None => fold(text),
    }
}

impl Categories {
    /// `notation` is that of the cells that will be looked up.
    pub(super) fn new(names: &[String], notation: Option<Notation>) -> Self {
        let own = notation.and(Notation::of(names.iter().map(String::as_str)));
        let notation = own.and(notation);
        Self {
            names: names.to_vec(),
            by_text: names.iter().cloned().zip(0..).collect(),
            by_key: names
                .iter()
                .map(|name| key(name, own))
                .zip(0..)
                .into_group_map()
                .into_iter()
                .collect(),
            notation,
            is_literal: false,
        }
    }

    /// With `is_literal`, a cell is found only if it is spelled just so.
    pub(super) fn literal(self, is_literal: bool) -> Self {
        Self { is_literal, ..self }
    }

    /// The place of the category that is spelled just so.
    pub(super) fn get(&self, text: &str) -> Option<usize> {
        self.by_text.get(text).copied()
    }

    pub(super) fn find(&self, text: &str) -> Found<'_> {
        if let Some(place) = self.get(text) {
            return Found::At(place);
        } else if self.is_literal {
            return Found::Nowhere;
        }
        match self.by_key.get(&key(text, self.notation)).map(Vec::as_slice) {
            Some(&[place]) if !may_differ(text, &self.names[place]) => Found::At(place),
            Some(&[place, ..]) => Found::Perhaps(&self.names[place]),
            _ => Found::Nowhere,
        }
    }

    /// The place of a cell of `column`, or of an item. It fails, without a line, if that is in doubt.
    pub(super) fn place_of(&self, text: &str, column: Option<&str>) -> Result<Option<usize>> {
        match self.find(text) {
            Found::At(place) => Ok(Some(place)),
            Found::Nowhere => Ok(None),
            Found::Perhaps(other) => Err(doubts::one_value_or_two(column, text, other)),
        }
    }
}

/// The categories of a column beyond those that are `known`, each in its most usual spelling, in
/// the order in which they occur. `lines` holds the line of each row.
pub(super) fn gather(
    column: &Column,
    notation: Option<Notation>,
    known: &[String],
    lines: &[usize],
) -> Result<Vec<String>> {
    let known = Categories::new(known, notation);
    let mut spellings: FxHashMap<String, Vec<&Value>> = FxHashMap::default();
    for value in column.known_values() {
        if matches!(known.find(&value.text), Found::Nowhere) {
            spellings.entry(key(&value.text, notation)).or_default().push(value);
        }
    }
    let mut names = Vec::new();
    for alike in spellings.into_values().sorted_unstable_by_key(|alike| alike[0].first_row) {
        if let Some(other) = alike[1..].iter().find(|other| may_differ(&other.text, &alike[0].text))
        {
            let doubt =
                doubts::one_value_or_two(column.name.as_deref(), &other.text, &alike[0].text);
            return Err(doubt.on_line(lines[other.first_row]));
        }
        let usual = alike.iter().min_by_key(|value| Reverse(value.rows)).unwrap_or(&alike[0]);
        let number = notation.and_then(|notation| notation.spell(&usual.text));
        names.push(number.unwrap_or_else(|| spell(&usual.text)));
    }
    Ok(names)
}
