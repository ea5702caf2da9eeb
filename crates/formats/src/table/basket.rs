//! Baskets: the names of a row's items, each in a cell or all in one.

use hornpac_core::VarSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::{text, width};
use super::column::number;
use super::{Draft, Row, TableReader, check_size, in_option};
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

/// The column of a regular table in which many cells are lists.
pub(super) fn list_column(records: &[Record]) -> Option<usize> {
    let columns = records.iter().map(|record| record.cells.len()).all_equal_value().ok()?;
    let is_list = |record: &&Record, place| {
        record.cells[place].contains(SEPARATORS)
            && number(&record.cells[place].replace(',', ".")).is_none()
    };
    let lists = |place: usize| records.iter().filter(|record| is_list(record, place)).count();
    // An item's own comma comes with the same neighbours each time.
    let is_mixed = |place: usize| {
        let cells = records.iter().map(|record| &record.cells[place]).unique();
        !cells.flat_map(|cell| cell.split(SEPARATORS)).map(str::trim).all_unique()
    };
    (0..columns)
        .filter(|&place| 3 * lists(place) >= records.len() && is_mixed(place))
        .max_by_key(|&place| lists(place))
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
        let chosen = options
            .columns
            .as_ref()
            .map(|list| columns(first, list, options.header))
            .transpose()?;
        let list = list_column(records)
            .filter(|place| chosen.as_ref().is_none_or(|(places, _)| places.contains(place)));
        let recurs = |word: &str| {
            rows.iter()
                .flat_map(|row| &row.cells)
                .flat_map(|it| it.split(SEPARATORS))
                .any(|it| it.trim() == word)
        };
        let is_title = |cell: &str| {
            TITLES.contains(&&*cell.to_lowercase()) || cell.eq_ignore_ascii_case("item(s)")
        };
        let heads_list = list.is_some_and(|place| {
            !first.cells[place].contains(SEPARATORS) && !recurs(&first.cells[place])
        });
        let is_header = is_item_header(first)
            || heads_list
            || (is_title(&first.cells[0]) && !recurs(&first.cells[0]));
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
            && is_item_header(first)
            && !first.cells[0].ends_with(|c: char| c.is_ascii_digit());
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

    pub(super) fn items<'a>(
        &'a self,
        record: &'a Record,
        missing: &'a [String],
    ) -> impl Iterator<Item = &'a str> {
        let is_wanted = |place: &usize| {
            self.places.as_ref().map_or(*place > 0 || !self.has_row_names, |it| it.contains(place))
        };
        let cells = (0..width(record)).filter(is_wanted).map(|place| text(record, place));
        // A list may be written as Python or R prints one.
        let is_wrapping = |c: char| c.is_whitespace() || (self.has_lists && "[]{}'\"".contains(c));
        let items =
            cells.flat_map(|cell| cell.split(|c| self.has_lists && SEPARATORS.contains(&c)));
        items
            .map(move |item| item.trim_matches(is_wrapping))
            .filter(|item| !item.is_empty() && !missing.iter().any(|it| it == item))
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

pub(super) fn read(options: &TableReader, records: &[Record]) -> Result<Draft> {
    let mut draft = Draft::default();
    let layout = Layout::of(options, records, &mut draft.notes)?;
    let records = &records[usize::from(layout.has_header)..];
    let items = records
        .iter()
        .flat_map(|record| layout.items(record, &options.missing))
        .unique()
        .collect_vec();
    check_size(records.len(), items.len())?;
    let places: FxHashMap<&str, usize> = items.iter().copied().zip(0..).collect();
    for record in records {
        let present = VarSet::of(
            items.len(),
            layout.items(record, &options.missing).map(|item| places[item]),
        );
        draft
            .rows
            .push(Row { line: record.line, ..Row::new(layout.name(record), present, Vec::new()) });
    }
    draft.warnings.extend(items.iter().find(|item| super::column::is_missing_word(item)).map(
        |word| {
            format!("{} is taken as an item; if it is only padding, use --missing", excerpt(word))
        },
    ));
    draft.names = items.into_iter().map(Into::into).collect();
    Ok(draft)
}
