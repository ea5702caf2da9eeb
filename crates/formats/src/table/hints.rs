//! All advice about a spreadsheet that may not mean what it says. None of it changes what is read.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::basket::{is_item_header, list_column};
use super::column::{Column, is_missing_word, number, spoils, truth};
use super::sheet::Sheet;
use super::{Draft, TableReader};
use crate::error::excerpt;
use crate::{Error, Record};

/// A column of categories with more values than this gets a warning.
const MANY_VALUES: usize = 12;
/// So does one with this many if they are nearly all distinct.
const SOME_VALUES: usize = 5;
/// Among fewer rows, none stands out.
const SOME_ROWS: usize = 5;

/// The layout is told from this many records.
const SAMPLE: usize = 200;

/// Another layout that a file seems to have.
pub(super) struct Layout {
    advice: String,
    /// If so, it gets a warning and not just a note.
    is_likely: bool,
}

pub(super) fn about_layout(records: &[Record]) -> Option<Layout> {
    let records = &records[..records.len().min(SAMPLE)];
    let (first, rows) = records.split_first()?;
    let basket = |is_likely| {
        Some(Layout {
            advice: "if each row is a list of items, use --input-format basket".into(),
            is_likely,
        })
    };
    if is_item_header(first)
        && !rows
            .iter()
            .flat_map(|row| &row.cells)
            .all(|cell| cell.is_empty() || truth(cell).is_some() || number(cell).is_some())
    {
        return basket(true);
    } else if are_baskets(records) || (first.cells.len() <= 2 && list_column(records).is_some()) {
        return basket(false);
    }
    // In a log, the rows of an order follow each other, and one column differs within each.
    let orders = rows.chunk_by(|a, b| a.cells[0] == b.cells[0]).collect_vec();
    let is_key = |order: &&[Record]| order[0].cells[0].contains(|c: char| c.is_ascii_digit());
    let is_log = orders.len() > 1
        && 4 * orders.len() < 3 * rows.len() + 1
        && orders.iter().all(is_key)
        && orders.iter().map(|it| &it[0].cells[0]).all_unique();
    let are_items = |&place: &usize| {
        let is_item = |row: &Record| row.cells.get(place).is_some_and(is_word);
        rows.iter().all(is_item)
            && orders.iter().all(|order| order.iter().map(|row| &row.cells[place]).all_unique())
    };
    let items = (1..first.cells.len()).find(|place| is_log && are_items(place))?;
    let columns = excerpt(&format!("{},{}", &first.cells[0], &first.cells[items]));
    Some(Layout {
        advice: format!(
            "if each row is one item of an order, use --input-format pairs --columns {columns}"
        ),
        is_likely: false,
    })
}

fn is_word(cell: &str) -> bool {
    !cell.is_empty() && cell != "?" && number(cell).is_none() && truth(cell).is_none()
}

/// Whether words wander between the columns, stand at the left, and never repeat in a row.
fn are_baskets(rows: &[Record]) -> bool {
    let mut columns: FxHashMap<&str, FxHashSet<usize>> = FxHashMap::default();
    for row in rows {
        let items = row.cells.iter().take(super::cells::width(row)).collect_vec();
        if !items.iter().all_unique() || !items.iter().skip(1).all(|cell| is_word(cell)) {
            return false;
        }
        for (place, item) in items.into_iter().enumerate().filter(|(_, item)| is_word(item)) {
            columns.entry(item).or_default().insert(place);
        }
    }
    4 * columns.values().filter(|places| places.len() > 1).count() >= columns.len().max(1)
}

pub(super) fn add_to_error(mut error: Error, layout: Option<&Layout>) -> Error {
    error.cause.extend(layout.map(|layout| format!("; {}", layout.advice)));
    error
}

/// Adds the advice on the layout, or else on quantities.
pub(super) fn add_to_draft(
    layout: Option<Layout>,
    options: &TableReader,
    sheet: &Sheet,
    draft: &mut Draft,
) {
    let data = &sheet.columns[usize::from(sheet.has_row_names)..];
    let is_quantity = |column: &Column| column.known().all(|value| value.parse::<u32>().is_ok());
    let is_count = |column: &Column| {
        column.truths().is_none() && ["0", ""].iter().any(|none| column.place_of(none).is_some())
    };
    let is_unscaled = options.scale_choices.is_empty() && options.saved.is_none();
    match layout {
        Some(Layout { advice, is_likely: true }) => draft.warnings.push(advice),
        Some(Layout { advice, .. }) => draft.notes.push(advice),
        None if is_unscaled && data.iter().all(is_quantity) && data.iter().any(is_count) => {
            draft.notes.push(
                "if the numbers are quantities, --scale '*=count' makes each column one attribute"
                    .into(),
            );
        }
        None => {}
    }
}

/// `lines` holds the line of each row.
pub(super) fn about_column(
    column: &Column,
    name: &str,
    has_chosen_scale: bool,
    lines: &[usize],
    draft: &mut Draft,
) {
    let (name, values, truths) = (excerpt(name), column.known().count(), column.truths());
    let line_of = |text: &str| column.place_of(text).map(|value| lines[column.first_row(value)]);
    let is_guessed = !has_chosen_scale && truths.is_none();
    let is_many = values > MANY_VALUES || (values >= SOME_VALUES && column.is_nearly_distinct());
    let many = (is_guessed && is_many).then(|| {
        format!("the column {name} has {values} values, and each becomes an attribute; see --scale and --ignore")
    });
    let twins = is_guessed.then(|| look_alike(column)).flatten().and_then(|(first, second)| {
        Some(format!(
            "the column {name} has {} on line {} and {} on line {}, which are two attributes; spell them alike, or use --scale COLUMN=nominal",
            excerpt(first),
            line_of(first)?,
            excerpt(second),
            line_of(second)?
        ))
    });
    // Beside a word for no, an empty cell may well mean "not known".
    let empty = line_of("").filter(|_| !column.is_crosses()).map(|line| {
        format!("the column {name} has empty cells, as on line {line}, which give no attribute")
    });
    let missing = column.known().find(|value| is_guessed && is_missing_word(value)).and_then(|word| {
        Some(format!("the column {name} has {} on line {}, which is taken as a value; if it means unknown, use --missing", excerpt(word), line_of(word)?))
    });
    draft.warnings.extend([many, twins, empty, missing].into_iter().flatten());
    draft.notes.extend(column.first_missing.iter().map(|(word, row)| {
        format!(
            "in the column {name}, {} is read as `?`, as on line {}",
            excerpt(word),
            lines[*row]
        )
    }));
}

/// Two values that are one number, or differ only in case, spaces, encoding or a final period.
fn look_alike(column: &Column) -> Option<(&str, &str)> {
    let mut seen = FxHashMap::default();
    column.known().find_map(|value| {
        let letters = value.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
        let plain: String = letters.collect();
        let key = number(&plain).map_or(plain.trim_end_matches('.').into(), |n| n.to_string());
        Some((seen.insert(key, value)?, value))
    })
}

/// Finds a first or last row that alone spoils most columns of numbers or of yes and no.
pub(super) fn about_rows(columns: &[&Column], lines: &[usize]) -> Vec<String> {
    if lines.len() < SOME_ROWS {
        return Vec::new();
    }
    let stands_out = |row: usize| {
        let spoiled = columns.iter().filter_map(|column| spoils(column, row)).collect_vec();
        2 * spoiled.iter().filter(|&&spoils| spoils).count() >= spoiled.len().max(1)
    };
    [(0, "a second header"), (lines.len() - 1, "a total")]
        .into_iter()
        .filter(|&(row, _)| stands_out(row))
        .map(|(row, kind)| {
            format!("line {} is unlike the other rows; if it is {kind}, remove it", lines[row])
        })
        .collect()
}
