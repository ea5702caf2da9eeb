//! A sheet of a workbook as records. Its rows count as lines.

use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible, Sheets};
use itertools::Itertools;

use crate::error::excerpt;
use crate::{Error, Record, Result, limits};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// A row, a column and a text.
type Cell = (usize, usize, String);

/// The records of the `wanted` sheet, or else of the first with any, and notes about that.
pub(super) fn records(bytes: &[u8], wanted: Option<&str>) -> Result<(Vec<Record>, Vec<String>)> {
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().to_vec();
    let list = sheets.iter().map(|sheet| excerpt(&sheet.name)).join(", ");
    if let Some(wanted) = wanted {
        let by_number = || sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        let sheet = sheets.iter().find(|sheet| sheet.name == wanted).or_else(by_number);
        let sheet = sheet.ok_or_else(|| {
            Error::new(format!("--sheet: there is no {}, only {list}", excerpt(wanted)))
        })?;
        return Ok((rows(cells(&mut workbook, &sheet.name)?)?, Vec::new()));
    }
    for sheet in sheets.iter().filter(|it| {
        it.visible == SheetVisible::Visible && it.typ == calamine::SheetType::WorkSheet
    }) {
        let records = rows(cells(&mut workbook, &sheet.name)?)?;
        if !records.is_empty() {
            let note = (sheets.len() > 1).then(|| {
                format!("read the sheet {}; --sheet picks one of {list}", excerpt(&sheet.name))
            });
            return Ok((records, note.into_iter().collect()));
        }
    }
    Err(Error::new("all cells are empty"))
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read this workbook: {}", crate::printable(&cause.to_string())))
}

fn too_large() -> Error {
    Error::new(format!("the sheet is past the limit of {} cells", limits::LITERALS))
}

fn cells(workbook: &mut Workbook<'_>, sheet: &str) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    // Cell by cell, since a range takes memory for all that lies between its corners.
    if let Sheets::Xlsx(workbook) = workbook {
        let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            cells.push((row as usize, column as usize, text(&cell.get_value().clone().into())));
            if cells.len() > limits::LITERALS {
                return Err(too_large());
            }
        }
    } else {
        let range = workbook.worksheet_range(sheet).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        cells.extend(
            range.used_cells().map(|(row, column, data)| {
                (top as usize + row, left as usize + column, text(data))
            }),
        );
    }
    cells.retain(|(_, _, text)| !text.is_empty());
    Ok(cells)
}

fn text(data: &Data) -> String {
    match data {
        Data::Bool(value) => value.to_string().to_uppercase(),
        // Spreadsheets show 15 digits, and the rest is the noise of binary fractions.
        Data::Float(value) => format!("{value:.14e}").parse().unwrap_or(*value).to_string(),
        Data::DateTime(moment) if !moment.is_duration() => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (.., hour, minute, second, _) if moment.as_f64() < 1.0 => {
                format!("{hour:02}:{minute:02}:{second:02}")
            }
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string().trim().into(),
    }
}

/// Records of one width, from the first column with text to the last.
fn rows(mut cells: Vec<Cell>) -> Result<Vec<Record>> {
    cells.sort_by_key(|&(row, column, _)| (row, column));
    let (left, right) = cells.iter().map(|cell| cell.1).minmax().into_option().unwrap_or_default();
    let rows = cells.chunk_by(|a, b| a.0 == b.0);
    if rows.clone().count().saturating_mul(right - left + 1) > limits::LITERALS {
        return Err(too_large());
    }
    let record = |row: &[Cell]| {
        let mut texts = vec![""; right - left + 1];
        for (_, column, text) in row {
            texts[column - left] = text;
        }
        Record { line: row[0].0 + 1, cells: texts.into() }
    };
    Ok(rows.map(record).collect())
}
