//! A sheet of a workbook as records. Its rows count as lines.

mod package;
mod text;

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use itertools::Itertools;
use package::Package;
use text::text;

use super::doubts;
use crate::error::excerpt;
use crate::{Error, Record, Result, limits};

type Bytes<'a> = Cursor<&'a [u8]>;
/// A row and a column, both from 0.
type Position = (u32, u32);

/// The records of the `wanted` sheet, or else of the first with any and a note if there are others.
pub(super) fn records(
    bytes: &[u8],
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<(Vec<Record>, Option<String>)> {
    let package = Package::read(bytes)?;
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
        return Ok((
            Grid::read(&mut workbook, &sheet.name, &package, notes)?.into_records()?,
            None,
        ));
    }
    for sheet in &sheets {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let records = Grid::read(&mut workbook, &sheet.name, &package, notes)?.into_records()?;
        if !records.is_empty() {
            let choice =
                format!("read the sheet {}; --sheet picks one of {list}", excerpt(&sheet.name));
            return Ok((records, (sheets.len() > 1).then_some(choice)));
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

fn not_calculated((row, _): Position) -> Error {
    Error::at(
        row as usize + 1,
        "a formula here has no stored result; open the file in a spreadsheet program, and save it",
    )
}

/// The cells that have text.
#[derive(Default)]
struct Grid(Vec<(Position, String)>);

impl Grid {
    fn read(
        workbook: &mut Sheets<Bytes<'_>>,
        sheet: &str,
        package: &Package,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut grid = Self::default();
        // Cell by cell where that can be had, since a range takes memory for all between its corners.
        let merged = match workbook {
            Sheets::Xlsx(workbook) => {
                grid.read_xlsx(workbook, sheet, package, notes)?;
                workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)?
            }
            Sheets::Xlsb(workbook) => {
                let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
                while let Some(cell) = reader.next_cell().map_err(unreadable)? {
                    grid.push(cell.get_position(), &cell.get_value().clone().into())?;
                }
                drop(reader);
                workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)?
            }
            Sheets::Xls(workbook) => {
                grid.read_range(&workbook.worksheet_range(sheet).map_err(unreadable)?)?;
                workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)?
            }
            Sheets::Ods(workbook) => {
                grid.read_range(&workbook.worksheet_range(sheet).map_err(unreadable)?)?;
                let outline = package.outlines.get(sheet).cloned().unwrap_or_default();
                if let Some(&position) = outline.uncalculated.first() {
                    return Err(not_calculated(position));
                }
                outline.merged
            }
        };
        grid.fill(&merged)
    }

    fn push(&mut self, position: Position, data: &Data) -> Result<()> {
        self.0.extend(Some((position, text(data))).filter(|(_, text)| !text.is_empty()));
        if self.0.len() > limits::LITERALS { Err(too_large()) } else { Ok(()) }
    }

    fn read_range(&mut self, range: &calamine::Range<Data>) -> Result<()> {
        let (top, left) = range.start().unwrap_or_default();
        let mut cells = range.used_cells();
        cells.try_for_each(|(row, column, data)| {
            self.push((top + row as u32, left + column as u32), data)
        })
    }

    fn read_xlsx(
        &mut self,
        workbook: &mut Xlsx<Bytes<'_>>,
        sheet: &str,
        package: &Package,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let mut totals = Vec::new();
        if !package.totals.is_empty() {
            workbook.load_tables().map_err(unreadable)?;
            let tables = workbook.table_names_in_sheet(sheet);
            totals.extend(tables.into_iter().filter_map(|table| package.totals.get(table)));
            notes.extend(totals.iter().map(|&&row| doubts::note_on_total(row as usize + 1)));
        }
        let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
        let (mut first_formula, mut are_all_zero) = (None, true);
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
            let data = Data::from(cell.value);
            if totals.contains(&&cell.pos.0) {
                continue;
            } else if cell.formula.is_some() {
                if data == Data::Empty {
                    return Err(not_calculated(cell.pos));
                }
                first_formula.get_or_insert(cell.pos);
                are_all_zero &= data == Data::Float(0.0);
            }
            self.push(cell.pos, &data)?;
        }
        // XlsxWriter stores 0 for each result, and leaves the rest to whoever opens the file.
        let stale = first_formula.filter(|_| are_all_zero && package.is_calculated_on_load);
        stale.map_or(Ok(()), |position| Err(not_calculated(position)))
    }

    /// Gives each cell of a `merged` area its value. A title across an otherwise empty row stays one cell.
    fn fill(self, merged: &[Dimensions]) -> Result<Self> {
        if merged.is_empty() {
            return Ok(self);
        }
        let (bottom, right) = self.0.iter().fold((0, 0), |(bottom, right), ((row, column), _)| {
            (bottom.max(*row), right.max(*column))
        });
        let (mut cells, mut added) = (BTreeMap::from_iter(self.0), 0u64);
        for &Dimensions { start: (top, left), end } in merged {
            let is_title = cells.range((top, 0)..=(top, u32::MAX)).nth(1).is_none() && end.1 > left;
            let Some(value) = cells.get(&(top, left)).filter(|_| !is_title).cloned() else {
                continue;
            };
            let (rows, columns) = (top..=end.0.min(bottom), left..=end.1.min(right));
            added += rows.clone().count() as u64 * columns.clone().count() as u64;
            if added > limits::SPREAD_CELLS {
                return Err(Error::new(format!(
                    "merged cells cover more than the limit of {} cells",
                    limits::SPREAD_CELLS
                )));
            }
            cells.extend(rows.cartesian_product(columns).map(|position| (position, value.clone())));
        }
        Ok(Self(cells.into_iter().collect()))
    }

    /// Records of one width, from the first column with text to the last.
    fn into_records(mut self) -> Result<Vec<Record>> {
        self.0.sort_by_key(|&(position, _)| position);
        let columns = self.0.iter().map(|&((_, column), _)| column as usize);
        let (left, right) = columns.minmax().into_option().unwrap_or_default();
        let rows = self.0.chunk_by(|((one, _), _), ((other, _), _)| one == other);
        if rows.clone().count().saturating_mul(right - left + 1) > limits::LITERALS {
            return Err(too_large());
        }
        let record = |cells: &[(Position, String)]| {
            let (mut texts, ((row, _), _)) = (vec![""; right - left + 1], &cells[0]);
            for ((_, column), text) in cells {
                texts[*column as usize - left] = text;
            }
            Record { line: *row as usize + 1, cells: texts.into() }
        };
        Ok(rows.map(record).collect())
    }
}
