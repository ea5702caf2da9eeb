//! Tables that list only what is there: FIMI transactions, and object–attribute pairs.

use hornpac_core::VarSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Draft, Row, check_size};
use crate::error::excerpt;
use crate::{Error, Record, Result, Source};

pub(super) fn fimi(source: &Source) -> Result<Draft> {
    let mut rows: Vec<(usize, Vec<u64>)> = Vec::new();
    for (line, text) in (1..).zip(source.text().trim_end().lines().map(str::trim)) {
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
    check_size(rows.len(), items.len())?;
    let places: FxHashMap<&u64, usize> = items.iter().copied().zip(0..).collect();
    let row = |(line, own): &(usize, Vec<u64>)| {
        let present = VarSet::of(items.len(), own.iter().map(|item| places[item]));
        Row { line: *line, ..Row::new(None, present, Vec::new()) }
    };
    let empty = rows.iter().find(|(_, items)| items.is_empty());
    Ok(Draft {
        names: items.iter().map(ToString::to_string).collect(),
        rows: rows.iter().map(row).collect(),
        notes: empty
            .iter()
            .map(|(line, _)| format!("empty lines such as line {line} are rows with no items"))
            .collect(),
        ..Draft::default()
    })
}

pub(super) fn pairs(source: &Source, header: Option<bool>) -> Result<Draft> {
    let (records, mut draft) = (source.records()?, Draft::default());
    let is_no_pair = |record: &&Record| {
        record.cells.len() < 2
            || record.cells[0].is_empty()
            || record.cells.iter().skip(2).any(|cell| !cell.is_empty())
    };
    if let Some(record) = records.iter().find(is_no_pair) {
        return Err(Error::at(record.line, "expected two cells: an object and an attribute"));
    }
    let Some((first, below)) = records.split_first() else { return Ok(draft) };
    let is_named = first.cells[0].eq_ignore_ascii_case("object")
        && first.cells[1].eq_ignore_ascii_case("attribute");
    let recurs = |side: usize| below.iter().any(|record| record.cells[side] == first.cells[side]);
    if header.is_none() && !is_named && !recurs(0) && !recurs(1) {
        draft.warnings.push(format!(
            "line {} is read as a pair; if it is a header, use --header yes",
            first.line
        ));
    }
    let records = if header.unwrap_or(is_named) { below } else { &records };

    let attributes = records.iter().map(|record| &record.cells[1]).filter(|name| !name.is_empty());
    let attributes = attributes.unique().collect_vec();
    let objects = records.iter().unique_by(|record| &record.cells[0]).collect_vec();
    check_size(objects.len(), attributes.len())?;
    let columns: FxHashMap<&str, usize> = attributes.iter().copied().zip(0..).collect();
    let rows: FxHashMap<&str, usize> =
        objects.iter().map(|record| &record.cells[0]).zip(0..).collect();
    draft.rows.extend(objects.iter().map(|record| {
        let name = Some(record.cells[0].into());
        Row { line: record.line, ..Row::new(name, VarSet::empty(attributes.len()), Vec::new()) }
    }));
    for Record { cells, .. } in records {
        draft.rows[rows[&cells[0]]].present.extend(columns.get(&cells[1]).copied());
    }
    draft.names = attributes.into_iter().map(Into::into).collect();
    Ok(draft)
}
