//! Tables that list only what is there: FIMI transactions, and object–attribute pairs.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::text;
use super::column::Column;
use super::items::{Items, List, Lists};
use super::{Draft, TableReader, basket, doubts};
use crate::error::excerpt;
use crate::{Error, Record, Result, Source};

pub(super) fn fimi(options: &TableReader, source: &Source) -> Result<Draft> {
    let (mut rows, mut names) = (Vec::<(usize, Vec<u64>)>::new(), FxHashMap::default());
    for (line, text) in (1..).zip(source.text().trim_end().lines().map(str::trim)) {
        // SPMF names its items.
        if let Some((item, name)) =
            text.strip_prefix("@ITEM=").and_then(|rest| rest.split_once('='))
        {
            source.check_intact(line, name)?;
            names.extend(
                item.parse::<u64>().ok().filter(|_| !name.is_empty()).map(|item| (item, name)),
            );
        }
        if text.starts_with(['#', '%', '@']) || (text.is_empty() && rows.is_empty()) {
            continue;
        }
        let item = |word: &str| {
            let expected = |_| format!("expected the number of an item, found {}", excerpt(word));
            word.parse().map_err(|cause| Error::at(line, expected(cause)))
        };
        rows.push((line, text.split_whitespace().map(item).try_collect()?));
    }
    let items = rows.iter().flat_map(|(_, items)| items).unique().sorted_unstable().collect_vec();
    refuse_matrix(&rows, &items)?;
    let places: FxHashMap<&u64, usize> = items.iter().copied().zip(0..).collect();
    let name = |&item: &&u64| names.get(item).map_or(item.to_string(), |&name| name.into());
    let list = |(line, own): &(usize, Vec<u64>)| List {
        line: *line,
        name: None,
        items: own.iter().map(|item| places[item]).collect(),
    };
    let mut draft = Draft::default();
    if let Some((line, _)) = rows.iter().find(|(_, items)| items.is_empty()) {
        draft.notes.push(format!("empty lines such as line {line} are rows with no items"));
    }
    let lists =
        Lists { names: items.iter().map(name).collect(), rows: rows.iter().map(list).collect() };
    lists.into_draft(options, draft)
}

/// Real transactions may repeat an item now and then, but they are not all of one length.
fn refuse_matrix(rows: &[(usize, Vec<u64>)], items: &[&u64]) -> Result<()> {
    let filled = || rows.iter().filter(|(_, own)| !own.is_empty());
    if !filled().map(|(_, own)| own.len()).all_equal() {
        return Ok(());
    }
    let repeating = filled().filter(|(_, own)| !own.iter().all_unique()).collect_vec();
    match repeating.first() {
        Some((line, _))
            if items.iter().all(|&&item| item < 2) || 2 * repeating.len() > rows.len() =>
        {
            Err(Error::at(
                *line,
                "items repeat in this row, so this is a matrix and not FIMI; put commas between its cells, and use --input-format csv",
            ))
        }
        _ => Ok(()),
    }
}

/// The places of the object and the attribute, and whether the first record has named them.
fn pair_places(options: &TableReader, first: &Record) -> Result<([usize; 2], bool)> {
    let Some(list) = &options.columns else { return Ok(([0, 1], false)) };
    let (places, by_name) = basket::columns(first, list, options.header)?;
    let places = places.try_into().map_err(|_| {
        Error::new("--columns: pairs need two columns, the object's and then the attribute's")
    })?;
    Ok((places, by_name))
}

pub(super) fn pairs(options: &TableReader, records: &[Record], mut draft: Draft) -> Result<Draft> {
    let Some(first) = records.first() else { return Ok(draft) };
    let (places @ [object, attribute], by_name) = pair_places(options, first)?;
    let is_no_pair = |record: &&Record| {
        let has_more = options.columns.is_none() && super::cells::width(record) > 2;
        record.cells.len() <= object.max(attribute) || text(record, object).is_empty() || has_more
    };
    if let Some(record) = records.iter().find(is_no_pair) {
        return Err(Error::at(
            record.line,
            "expected two cells: an object and an attribute; --columns picks two of more",
        ));
    }
    let has_header = match options.header {
        Some(has_header) => has_header,
        None => by_name || doubts::pairs_have_header(records, places, options)?,
    };
    let records = &records[usize::from(has_header)..];

    let objects = Column::new(records, object);
    let lines = records.iter().map(|record| record.line).collect_vec();
    let items = Items::of(Column::new(records, attribute), &lines, options, &mut draft.notes)?;
    let rows = objects.values.iter().map(|object| List {
        line: lines[object.first_row],
        name: Some(object.text.clone()),
        items: Vec::new(),
    });
    let mut rows = rows.collect_vec();
    for (&object, item) in objects.cells.iter().zip(items.places) {
        rows[object as usize].items.extend(item);
    }
    Lists { names: items.names, rows }.into_draft(options, draft)
}
