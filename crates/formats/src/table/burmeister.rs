//! Burmeister's format: `B`, a title, two counts, the names of rows and columns, and the crosses.

use std::io::{self, Write};

use hornpac_core::VarSet;
use itertools::Itertools;

use super::{Draft, Row, TableFile, check_size};
use crate::error::excerpt;
use crate::{Error, Result, Source, printable};

type Line<'a> = (usize, &'a str);

pub(super) fn read(source: &Source) -> Result<Draft> {
    let lines = source.lines().collect_vec();
    lines.iter().try_for_each(|&(line, text)| source.check_intact(line, text))?;
    let (line, first) = lines[0];
    if first.starts_with('<') {
        return Err(Error::at(
            line,
            "this is XML, not a Burmeister table; if it is from ConExp, use --input-format cex",
        ));
    }
    if !first.eq_ignore_ascii_case("b") {
        return Err(Error::at(
            line,
            format!("a Burmeister table starts with `B`, not {}", excerpt(first)),
        ));
    }
    let Layout { line, objects, attributes, rest } = layout(&lines)?;
    check_size(objects, attributes).map_err(|error| error.on_line(line))?;
    let needed = needed_lines(objects, attributes);
    let filled = with_blank_names(Layout { line, objects, attributes, rest });
    let rest = filled.as_deref().unwrap_or(rest);
    if rest.len() != needed {
        return Err(Error::at(
            line,
            format!(
                "{objects} rows of {attributes} attributes take {needed} more lines, but there are {}",
                rest.len()
            ),
        ));
    }

    let (names, crosses) = rest.split_at(objects + attributes);
    let mut draft = Draft {
        names: names[objects..].iter().map(|&(_, name)| name.into()).collect(),
        ..Draft::default()
    };
    for (place, &(name_line, name)) in names[..objects].iter().enumerate() {
        let (line, text) = crosses.get(place).copied().unwrap_or((name_line, ""));
        if let Some(odd) = text.chars().find(|mark| !matches!(mark, 'X' | 'x' | '.' | '?')) {
            return Err(Error::at(
                line,
                format!("expected `X` or `.`, found {}", excerpt(&odd.to_string())),
            ));
        }
        if text.len() != attributes {
            return Err(Error::at(
                line,
                format!("this row has {} cells, not {attributes}", text.len()),
            ));
        }
        let present = VarSet::of(attributes, text.bytes().positions(|mark| mark | 32 == b'x'));
        let unknown = text.bytes().positions(|mark| mark == b'?').collect_vec();
        draft.unknown_cells.extend(unknown.iter().map(|_| line));
        draft.rows.push(Row {
            name: (!name.is_empty()).then(|| name.into()),
            line,
            present,
            unknown,
            unseen: Vec::new(),
        });
    }
    Ok(draft)
}

#[derive(Clone, Copy)]
struct Layout<'a> {
    line: usize,
    objects: usize,
    attributes: usize,
    rest: &'a [Line<'a>],
}

fn needed_lines(objects: usize, attributes: usize) -> usize {
    objects.saturating_mul(if attributes == 0 { 1 } else { 2 }).saturating_add(attributes)
}

/// The lines after the counts, if just some names of objects are blank and that accounts for all.
fn with_blank_names(
    Layout { line, objects, attributes, rest }: Layout<'_>,
) -> Option<Vec<Line<'_>>> {
    let named = rest.len().checked_sub(objects + attributes).filter(|&named| named < objects)?;
    let (names, tail) = rest.split_at(named);
    // The counts take two lines, and a blank one follows them.
    let first = tail.first()?.0.checked_sub(objects).filter(|&first| first == line + 3)?;
    let is_row = |(_, text): &Line<'_>| {
        text.len() == attributes && text.chars().all(|mark| "Xx.?".contains(mark))
    };
    let name = |line| {
        (line, names.binary_search_by_key(&line, |name| name.0).map_or("", |place| names[place].1))
    };
    let fits = tail[attributes..].iter().all(is_row) && names.iter().all(|name| name.0 >= first);
    fits.then(|| (first..first + objects).map(name).chain(tail.iter().copied()).collect())
}

/// The title may be missing or a number, and so may names be: the number of lines decides.
fn layout<'a>(lines: &'a [Line<'a>]) -> Result<Layout<'a>> {
    let starting_at = |start: usize| {
        let [(line, objects), (_, attributes), rest @ ..] = lines.get(start..)? else {
            return None;
        };
        Some(Layout {
            line: *line,
            objects: objects.parse().ok()?,
            attributes: attributes.parse().ok()?,
            rest,
        })
    };
    let fits =
        |layout: &Layout<'_>| layout.rest.len() == needed_lines(layout.objects, layout.attributes);
    let has_second_line = lines.get(1).is_some_and(|second| second.0 == lines[0].0 + 1);
    let starts = if has_second_line { [2, 1] } else { [1, 2] };
    let line = lines[lines.len().min(3) - 1].0;
    let found = starts.into_iter().filter_map(starting_at).find_or_first(fits);
    found.ok_or_else(|| {
        Error::at(line, "expected the numbers of rows and attributes, each on a line")
    })
}

pub(super) fn write(table: &TableFile, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "B\n\n{}\n{}\n", table.rows.len(), table.vocabulary.len())?;
    for (number, row) in (1..).zip(&table.rows) {
        let name = row.name.clone().filter(|name| !name.trim().is_empty());
        writeln!(out, "{}", printable(&name.unwrap_or_else(|| format!("{number}"))))?;
    }
    table.vocabulary.names().try_for_each(|name| writeln!(out, "{}", printable(name)))?;
    table
        .rows
        .iter()
        .try_for_each(|row| writeln!(out, "{}", table.cells(row, [".", "X"]).format("")))
}
