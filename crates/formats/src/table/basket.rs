//! Baskets: the names of a row's items, each in a cell or all in one.

use itertools::{Either, Itertools};

use super::cells::{text, width};
use super::column::Column;
use super::items::{Items, List, Lists};
use super::value::{Notation, number};
use super::{Draft, TableReader, doubts, in_option};
use crate::error::excerpt;
use crate::{Record, Result, Vocabulary};

const SEPARATORS: [char; 3] = [',', ';', '|'];
/// First cells that are taken for a header.
const TITLES: [&str; 8] =
    ["id", "tid", "item", "items", "basket", "products", "transaction", "order"];

/// Where a file has its items.
pub(super) struct Layout {
    pub(super) has_header: bool,
    has_row_names: bool,
    /// The cells with items, unless all have some.
    places: Option<Vec<usize>>,
    /// Whether a cell holds a list.
    has_lists: bool,
}

/// Whether a row is `Item1,Item2…`, perhaps after one other cell.
pub(super) fn is_item_header(record: &Record) -> bool {
    let is_numbered = |cell: &str| {
        let stem = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        stem.len() < cell.len()
            && ["item", "product"]
                .contains(&&*stem.trim_end_matches([' ', '_', '.', '-']).to_lowercase())
    };
    record.cells.len() > 1 && record.cells.iter().skip(1).all(is_numbered)
}

/// Whether a row numbers its columns as pandas and R do: `0,1,2` or `V1,V2`, perhaps after a corner.
pub(super) fn is_counting(record: &Record) -> bool {
    let cells = || record.cells.iter().skip_while(|cell| cell.is_empty());
    let counts = |prefix: &str, from: usize| {
        cells().zip(from..).all(|(cell, number)| cell == format!("{prefix}{number}"))
    };
    counts("", 0) || counts("V", 1) || counts("X", 1)
}

/// What is inside a list as Python or R prints one: `['a']`, `frozenset({'a'})` or `c("a")`.
fn unwrapped(cell: &str) -> Option<&str> {
    let call = ["frozenset(", "set(", "c("].iter().find_map(|name| cell.strip_prefix(name));
    let tuple = cell.strip_prefix('(').filter(|rest| rest.starts_with(['\'', '"']));
    let inner = call.or(tuple).and_then(|rest| rest.strip_suffix(')'));
    let bracketed = inner.unwrap_or(cell).strip_prefix(['[', '{']);
    bracketed.and_then(|rest| rest.strip_suffix([']', '}'])).or(inner)
}

/// The items of a cell that holds a list.
pub(super) fn split_list(cell: &str) -> impl Iterator<Item = &str> {
    let items = unwrapped(cell).unwrap_or(cell).split(SEPARATORS);
    items.map(|item| item.trim_matches(|c: char| c.is_whitespace() || "'\"".contains(c)))
}

/// The column of a regular table in which many cells are lists.
pub(super) fn list_column(records: &[Record]) -> Option<usize> {
    let columns = records.iter().map(|record| record.cells.len()).all_equal_value().ok()?;
    let is_list = |record: &&Record, place| {
        let cell: &str = &record.cells[place];
        unwrapped(cell).is_some()
            || (cell.contains(SEPARATORS) && Notation::of([cell].into_iter()).is_none())
    };
    let lists = |place: usize| records.iter().filter(|record| is_list(record, place)).count();
    // An item's own comma comes with the same neighbours each time.
    let is_mixed = |place: usize| {
        let cells = records.iter().map(|record| &record.cells[place]).unique();
        !cells.flat_map(split_list).all_unique()
    };
    let is_printed = |place: usize| {
        records.len() > 1
            && records[1..].iter().all(|record| unwrapped(&record.cells[place]).is_some())
    };
    (0..columns)
        .filter(|&place| {
            3 * lists(place) >= records.len() && (is_printed(place) || is_mixed(place))
        })
        .max_by_key(|&place| lists(place))
}

/// Whether the `first` record is no basket. `list` is the column that holds lists.
fn looks_like_header(first: &Record, rows: &[Record], list: Option<usize>) -> bool {
    let recurs = |word: &str| {
        rows.iter().flat_map(|row| &row.cells).flat_map(split_list).any(|item| item == word)
    };
    let is_title = |cell: &str| {
        TITLES.contains(&&*cell.to_lowercase()) || cell.eq_ignore_ascii_case("item(s)")
    };
    let heads_list = list.map(|place| &first.cells[place]).is_some_and(|cell| {
        !cell.contains(SEPARATORS) && unwrapped(cell).is_none() && !recurs(cell)
    });
    let has_words =
        rows.iter().any(|row| number(text(row, 1)).is_none() && !text(row, 1).is_empty());
    is_item_header(first)
        || heads_list
        || has_corner(first, rows)
        || (is_counting(first) && has_words)
        || (is_title(&first.cells[0]) && !recurs(&first.cells[0]))
}

/// Whether an empty cell stands above the names of the rows.
fn has_corner(first: &Record, rows: &[Record]) -> bool {
    let names = || rows.iter().map(|row| &row.cells[0]);
    first.cells[0].is_empty()
        && !rows.is_empty()
        && !names().any(str::is_empty)
        && names().all_unique()
}

impl Layout {
    pub(super) fn of(
        options: &TableReader,
        records: &[Record],
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let Some((first, rows)) = records.split_first() else {
            return Ok(Self {
                has_header: false,
                has_row_names: false,
                places: None,
                has_lists: false,
            });
        };
        doubts::check_baskets(first, rows, options)?;
        let chosen = options
            .columns
            .as_ref()
            .map(|list| columns(first, list, options.header))
            .transpose()?;
        let list = list_column(records)
            .filter(|place| chosen.as_ref().is_none_or(|(places, _)| places.contains(place)));
        let is_header = looks_like_header(first, rows, list);
        let has_header = options
            .header
            .unwrap_or(is_header || chosen.as_ref().is_some_and(|&(_, by_name)| by_name));
        if has_header && options.header.is_none() {
            notes.push(format!(
                "line {} is taken for a header; --header no makes it a basket",
                first.line
            ));
        }
        let rows = if has_header { rows } else { records };
        let is_number = |row: &Record, place| number(text(row, place)).is_some();
        let is_numbered = rows.iter().all(|row| is_number(row, 0) && !is_number(row, 1))
            && rows.iter().map(|row| &row.cells[0]).all_unique();
        let is_titled = has_header
            && (has_corner(first, rows)
                || (is_item_header(first)
                    && !first.cells[0].ends_with(|c: char| c.is_ascii_digit())));
        let places = chosen.map(|(places, _)| places).or(list.map(|place| vec![place]));
        let is_apart = places.as_ref().map(|places| !places.contains(&0));
        let has_row_names =
            options.row_names.or(is_apart).unwrap_or(is_titled || (is_numbered && rows.len() > 1));
        if has_row_names && options.row_names.is_none() && is_apart.is_none() {
            notes.push("the first column names the baskets; --row-names no makes it items".into());
        }
        Ok(Self { has_header, has_row_names, places, has_lists: list.is_some() })
    }

    pub(super) fn name(&self, record: &Record) -> Option<String> {
        Some(text(record, 0)).filter(|name| self.has_row_names && !name.is_empty()).map(Into::into)
    }

    pub(super) fn items<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = &'a str> {
        let is_wanted = |place: &usize| match &self.places {
            Some(places) => places.contains(place),
            None => *place > 0 || !self.has_row_names,
        };
        let cells = (0..width(record)).filter(is_wanted).map(|place| text(record, place));
        let items = cells.flat_map(|cell| {
            if self.has_lists {
                Either::Left(split_list(cell))
            } else {
                Either::Right([cell].into_iter())
            }
        });
        items.filter(|item| !item.is_empty())
    }
}

/// The places of the columns in `list`, in its order, and whether `first` had to name any.
pub(super) fn columns(
    first: &Record,
    list: &str,
    header: Option<bool>,
) -> Result<(Vec<usize>, bool)> {
    let name = |place| {
        Some(text(first, place).to_owned())
            .filter(|name| header != Some(false) && number(name).is_none())
    };
    let all = Vocabulary::new((0..first.cells.len()).map(name));
    let (mut places, mut by_name) = (Vec::new(), false);
    for item in crate::split_names(list)? {
        by_name |= number(&item).is_none();
        let quoted = crate::syntax::quote(&item);
        let found = all.matching(&quoted).map_err(in_option("--columns"));
        places.extend(found.map_err(|error| error.on_line(first.line))?);
    }
    if places.is_empty() {
        return Err(crate::Error::new(format!("--columns: {} names no column", excerpt(list))));
    }
    Ok((places, by_name))
}

pub(super) fn read(options: &TableReader, records: &[Record], mut draft: Draft) -> Result<Draft> {
    let layout = Layout::of(options, records, &mut draft.notes)?;
    let records = &records[usize::from(layout.has_header)..];
    let lines =
        records.iter().flat_map(|record| layout.items(record).map(|_| record.line)).collect_vec();
    let cells = Column::of(records.iter().flat_map(|record| layout.items(record)));
    let Items { names, places } = Items::of(cells, &lines, options, &mut draft.notes)?;
    let mut places = places.into_iter();
    let list = |record: &Record| List {
        line: record.line,
        name: layout.name(record),
        items: places.by_ref().take(layout.items(record).count()).flatten().collect(),
    };
    Lists { names, rows: records.iter().map(list).collect() }.into_draft(options, draft)
}
