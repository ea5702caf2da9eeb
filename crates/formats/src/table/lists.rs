//! Tables that list only what is there: FIMI transactions, and object–attribute pairs.

use hornpac_core::VarSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::column::number;
use super::{Draft, Row, TableReader, basket, check_size};
use crate::error::excerpt;
use crate::{Error, Record, Result, Source};

pub(super) fn fimi(source: &Source) -> Result<Draft> {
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
    check_size(rows.len(), items.len())?;
    let places: FxHashMap<&u64, usize> = items.iter().copied().zip(0..).collect();
    let row = |(line, own): &(usize, Vec<u64>)| {
        let present = VarSet::of(items.len(), own.iter().map(|item| places[item]));
        Row { line: *line, ..Row::new(None, present, Vec::new()) }
    };
    let empty = rows.iter().find(|(_, items)| items.is_empty());
    Ok(Draft {
        names: items
            .iter()
            .map(|&item| names.get(item).map_or(item.to_string(), |&name| name.into()))
            .collect(),
        rows: rows.iter().map(row).collect(),
        notes: empty
            .iter()
            .map(|(line, _)| format!("empty lines such as line {line} are rows with no items"))
            .collect(),
        ..Draft::default()
    })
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

/// The two chosen columns of a log, and whether its first row has named them.
fn narrowed(records: &[Record], list: &str, header: Option<bool>) -> Result<(Vec<Record>, bool)> {
    let Some(first) = records.first() else { return Ok(Default::default()) };
    let (places, by_name) = basket::columns(first, list, header)?;
    let [object, attribute] = places[..] else {
        return Err(Error::new(
            "--columns: pairs need two columns, the object's and then the attribute's",
        ));
    };
    let pair = |record: &Record| {
        let cells = [object, attribute].into_iter().filter_map(|place| record.cells.get(place));
        Record { line: record.line, cells: cells.collect() }
    };
    Ok((records.iter().map(pair).collect(), by_name))
}

pub(super) fn pairs(options: &TableReader, records: &[Record]) -> Result<Draft> {
    let (header, mut draft) = (options.header, Draft::default());
    let chosen =
        options.columns.as_ref().map(|list| narrowed(records, list, header)).transpose()?;
    let (records, by_name) =
        chosen.as_ref().map_or((records, false), |(pairs, by_name)| (pairs, *by_name));
    let is_no_pair = |record: &&Record| {
        record.cells.len() < 2
            || record.cells[0].is_empty()
            || record.cells.iter().skip(2).any(|cell| !cell.is_empty())
    };
    if let Some(record) = records.iter().find(is_no_pair) {
        return Err(Error::at(
            record.line,
            "expected two cells: an object and an attribute; --columns picks two of more",
        ));
    }
    let Some((first, below)) = records.split_first() else { return Ok(draft) };
    let is_numbered = |record: &Record| number(&record.cells[0]).is_some();
    let is_named = by_name
        || (first.cells[0].eq_ignore_ascii_case("object")
            && first.cells[1].eq_ignore_ascii_case("attribute"))
        || (below.len() > 1 && !is_numbered(first) && below.iter().all(is_numbered));
    let recurs = |side: usize| below.iter().any(|record| record.cells[side] == first.cells[side]);
    if header.is_none() && !is_named && !recurs(0) && !recurs(1) {
        draft.warnings.push(format!(
            "line {} is read as a pair; if it is a header, use --header yes",
            first.line
        ));
    }
    let records = if header.unwrap_or(is_named) { below } else { records };

    let attributes = records
        .iter()
        .map(|record| &record.cells[1])
        .filter(|name| !name.is_empty() && !options.missing.iter().any(|word| word == name));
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
