//! What a zipped workbook says beside the values of its cells, and calamine does not tell.

use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::{Bytes, Position, unreadable};
use crate::{Error, Result, limits};

#[derive(Default)]
pub(super) struct Package {
    /// Whether Excel is told not to trust the stored results of formulas.
    pub(super) is_calculated_on_load: bool,
    /// The row of totals of each of Excel's tables that has one.
    pub(super) totals: FxHashMap<String, u32>,
    /// The sheets of OpenDocument.
    pub(super) outlines: FxHashMap<String, Outline>,
}

#[derive(Clone, Default)]
pub(super) struct Outline {
    pub(super) merged: Vec<Dimensions>,
    /// The formulas without a result.
    pub(super) uncalculated: Vec<Position>,
    /// The rows and columns up to the last cell with a value.
    height: u32,
    width: u32,
}

impl Package {
    /// It fails on OpenDocument that calamine would spread out over too much memory.
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut package = Self::default();
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(package) };
        let names =
            archive.file_names().filter_map(|name| Some(name.ok()?.to_string())).collect_vec();
        for name in names {
            if name == "content.xml" {
                let mut walk = Walk::default();
                for_each_tag(&mut archive, &name, |tag| walk.meet(tag, &mut package.outlines))?;
            } else if name == "xl/workbook.xml"
                || (name.starts_with("xl/tables/") && name.ends_with(".xml"))
            {
                for_each_tag(&mut archive, &name, |tag| package.meet(tag))?;
            }
        }
        let areas =
            package.outlines.values().map(|sheet| u64::from(sheet.height) * u64::from(sheet.width));
        if areas.fold(0, u64::saturating_add) > limits::SPREAD_CELLS {
            return Err(Error::new(format!(
                "the sheets span more than the limit of {} cells; delete any stray cell far from the table, or save it as CSV",
                limits::SPREAD_CELLS
            )));
        }
        Ok(package)
    }

    fn meet(&mut self, tag: &BytesStart<'_>) {
        let is_set =
            |name| attribute(tag, name).is_some_and(|value| value == "1" || value == "true");
        self.is_calculated_on_load |= is_set("fullCalcOnLoad");
        if is_set("totalsRowCount")
            && let (Some(name), Some(area)) = (attribute(tag, "displayName"), attribute(tag, "ref"))
            && let Some(Ok(last @ 1..)) =
                area.rsplit(char::is_alphabetic).next().map(str::parse::<u32>)
        {
            self.totals.insert(name, last - 1);
        }
    }
}

/// The way through the cells of OpenDocument, whose rows and cells may each stand for many.
#[derive(Default)]
struct Walk {
    sheet: String,
    row: u32,
    next_row: u32,
    column: u32,
    /// The last one that was met.
    cell: Position,
}

impl Walk {
    fn meet(&mut self, tag: &BytesStart<'_>, outlines: &mut FxHashMap<String, Outline>) {
        let count = |name| {
            attribute(tag, name).map_or(1, |text| text.parse::<u32>().unwrap_or(u32::MAX).max(1))
        };
        match tag.name().as_ref() {
            "table:table" => {
                *self =
                    Self { sheet: attribute(tag, "name").unwrap_or_default(), ..Self::default() };
            }
            "table:table-row" => {
                (self.row, self.column) = (self.next_row, 0);
                self.next_row = self.row.saturating_add(count("number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let start = (self.row, self.column);
                self.cell = start;
                self.column = self.column.saturating_add(count("number-columns-repeated"));
                let has_value = attribute(tag, "value-type").is_some();
                let has_formula = attribute(tag, "formula").is_some();
                if !has_value && !has_formula {
                    return;
                }
                let outline = outlines.entry(self.sheet.clone()).or_default();
                outline.height = self.next_row;
                outline.width = outline.width.max(self.column);
                let end = (
                    self.row.saturating_add(count("number-rows-spanned") - 1),
                    start.1.saturating_add(count("number-columns-spanned") - 1),
                );
                if end != start {
                    outline.merged.push(Dimensions { start, end });
                }
                if !has_value {
                    outline.uncalculated.push(start);
                }
            }
            // LibreOffice gives a formula whose result is empty a paragraph, and no type.
            "text:p" => {
                let uncalculated =
                    outlines.get_mut(&self.sheet).map(|sheet| &mut sheet.uncalculated);
                uncalculated.and_then(|cells| cells.pop_if(|cell| *cell == self.cell));
            }
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = tag
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|own| own.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::default()).ok()?.into_owned())
}

fn for_each_tag(
    archive: &mut ZipArchive<Bytes<'_>>,
    name: &str,
    mut visit: impl FnMut(&BytesStart<'_>),
) -> Result<()> {
    let mut reader =
        Reader::from_reader(BufReader::new(archive.by_name(name).map_err(unreadable)?));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => visit(&tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}
