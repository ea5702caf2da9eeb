//! Whether the rows of a spreadsheet are in fact lists of items.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::excerpt;
use crate::table::TableReader;
use crate::table::basket::{is_counting, is_item_header, list_column, split_list};
use crate::table::cells::width;
use crate::table::sheet::Sheet;
use crate::table::value::{UNKNOWN, is_missing_word, number, truth};
use crate::{Error, Record, Result};

/// The layout is told from this many records.
const SAMPLE: usize = 200;

/// What the first records suggest.
pub(crate) enum Layout {
    Columns,
    /// Its header says so.
    Baskets,
    /// It can be read as columns, but this advice may fit better.
    Perhaps(String),
}

impl Layout {
    /// It fails if baskets are as likely as columns.
    pub(crate) fn of(records: &[Record], options: &TableReader) -> Result<Self> {
        let records = &records[..records.len().min(SAMPLE)];
        let Some((first, rows)) = records.split_first() else { return Ok(Self::Columns) };
        if options.expects_columns() || first.cells.iter().any(|name| options.needs_column(name)) {
            return Ok(Self::Columns);
        }
        let lists = rows.iter().map(items).collect_vec();
        if is_item_header(first) && are_items(&lists) {
            return Ok(Self::Baskets);
        }
        let advice = "if each row is a list of items, use --input-format basket";
        let in_cells = are_items(&lists)
            && (wander(lists.iter().cloned()) || wander(records.iter().map(items)));
        let is_item = |cell: &str| lists.iter().any(|list| list.contains(&cell));
        let lacks_header =
            is_counting(first) || first.cells[0].is_empty() || first.cells.iter().any(is_item);
        let is_padded = lacks_header && !lists.iter().map(Vec::len).all_equal();
        let in_one_cell = list_column(records)
            .filter(|_| first.cells.len() <= 2)
            .map(|place| wander(rows.iter().map(|row| split_list(&row.cells[place]).collect())));
        if options.header.is_none() && ((in_cells && is_padded) || in_one_cell == Some(true)) {
            return Err(Error::at(first.line, format!("{advice}; if not, --input-format csv")));
        } else if in_cells || in_one_cell.is_some() {
            return Ok(Self::Perhaps(advice.into()));
        }
        Ok(items_of_orders(rows).filter(|&place| place < first.cells.len()).map_or(Self::Columns, |place| {
            let columns = excerpt(&format!("{},{}", &first.cells[0], &first.cells[place]));
            Self::Perhaps(format!(
                "if each row is one item of an order, use --input-format pairs --columns {columns}"
            ))
        }))
    }

    /// Gives the advice with the error of `sheet`, or else as a note.
    pub(crate) fn advise(self, sheet: Result<Sheet>, notes: &mut Vec<String>) -> Result<Sheet> {
        let Self::Perhaps(advice) = self else { return sheet };
        let sheet =
            sheet.map_err(|error| Error { cause: format!("{}; {advice}", error.cause), ..error });
        notes.push(advice);
        sheet
    }
}

/// Refuses to take yeses and noes under a header for items, unless the user has asked for baskets.
pub(crate) fn check_baskets(first: &Record, rows: &[Record], options: &TableReader) -> Result<()> {
    let mut cells = rows
        .iter()
        .take(SAMPLE)
        .flat_map(|row| row.cells.iter().skip(1))
        .filter(|cell| !cell.is_empty())
        .peekable();
    let are_truths = cells.peek().is_some()
        && cells
            .all(|cell| truth(cell).is_some() && !options.known.iter().any(|name| name == cell));
    let has_header = first.cells.iter().skip(1).any(is_word)
        && rows.iter().all(|row| row.cells.len() == first.cells.len());
    if are_truths && has_header && options.saved.is_some() && !options.is_format_chosen {
        let cause = "the rules are about baskets, and this looks like a header above yes and no; choose with --input-format csv|basket";
        return Err(Error::at(first.line, cause));
    }
    Ok(())
}

/// The cells of a row, without a number before them and without padding.
fn items(row: &Record) -> Vec<&str> {
    let is_numbered = number(&row.cells[0]).is_some();
    let mut items = row.cells.iter().take(width(row)).skip(usize::from(is_numbered)).collect_vec();
    while items.pop_if(|last| is_missing_word(last)).is_some() {}
    items
}

fn is_word(cell: &str) -> bool {
    !cell.is_empty() && cell != UNKNOWN && number(cell).is_none() && truth(cell).is_none()
}

/// Whether the lists have only words, and seldom one twice, as the answers of a survey would.
fn are_items(lists: &[Vec<&str>]) -> bool {
    let repeating = lists.iter().filter(|list| !list.iter().all_unique()).count();
    lists.iter().flatten().all(|cell| is_word(cell)) && 10 * repeating < lists.len()
}

/// Whether a good part of the words stand in different places.
fn wander<'a>(lists: impl Iterator<Item = Vec<&'a str>>) -> bool {
    let mut places: FxHashMap<&str, FxHashSet<usize>> = FxHashMap::default();
    for list in lists {
        for (place, item) in list.into_iter().enumerate().filter(|(_, item)| is_word(item)) {
            places.entry(item).or_default().insert(place);
        }
    }
    4 * places.values().filter(|places| places.len() > 1).count() >= places.len().max(1)
}

/// In a log, the rows of an order follow each other, and the column of items differs within each.
fn items_of_orders(rows: &[Record]) -> Option<usize> {
    let orders = rows.chunk_by(|a, b| a.cells[0] == b.cells[0]).collect_vec();
    let keys = orders.iter().map(|order| &order[0].cells[0]);
    let is_log = orders.len() > 1
        && 4 * orders.len() <= 3 * rows.len()
        && keys.clone().all(|key| key.contains(|c: char| c.is_ascii_digit()))
        && keys.clone().all_unique();
    let has_items = |&place: &usize| {
        rows.iter().all(|row| row.cells.get(place).is_some_and(is_word))
            && orders.iter().all(|order| order.iter().map(|row| &row.cells[place]).all_unique())
    };
    (1..rows.first().filter(|_| is_log)?.cells.len()).find(has_items)
}

/// A note if all cells may be how often a row has an item.
pub(crate) fn note_on_quantities(sheet: &Sheet, options: &TableReader) -> Option<String> {
    let data = &sheet.columns[usize::from(sheet.has_row_names)..];
    let are_whole =
        data.iter().all(|column| column.known().all(|text| text.parse::<u32>().is_ok()));
    let has_counts =
        data.iter().any(|column| !column.is_truth() && (column.has("0") || column.has("")));
    (options.scale_choices.is_empty() && options.known.is_empty() && are_whole && has_counts).then(
        || {
            "if the numbers are quantities, --scale '*=count' makes each column one attribute"
                .into()
        },
    )
}
