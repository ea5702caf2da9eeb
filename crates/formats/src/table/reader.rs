//! The options for reading a table, and the way from each format to its rows.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::choice::{self, Choice};
use super::doubts::{self, Layout};
use super::inference::plain;
use super::scaling::ScaledColumn;
use super::sheet::{self, Part, Sheet};
use super::{
    Draft, Frame, Scale, Scaling, TableFile, Unknown, arff, basket, burmeister, cells, cex, lists,
    scaler, workbook,
};
use crate::error::excerpt;
use crate::{Error, InputFormat, Record, Result, Source, Vocabulary, xml};

/// How to read a table. What is left at `None` is told from the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableReader {
    /// The file's layout.
    pub format: InputFormat,
    /// Whether the user has named that layout, so that no other is considered.
    pub is_format_chosen: bool,
    /// Whether the first row holds the names of the columns.
    pub header: Option<bool>,
    /// Whether the first column holds the names of the rows.
    pub row_names: Option<bool>,
    /// The columns to keep, as a list of names or numbers.
    pub columns: Option<String>,
    /// The columns to leave out, as lists of names, numbers or patterns.
    pub ignore: Vec<String>,
    /// What a missing cell means. `None` is [`Unknown::Open`] with a note.
    pub unknown: Option<Unknown>,
    /// Whether to add `not a` for each attribute `a`.
    pub negated: bool,
    /// Columns by name, number or pattern, and how their values become attributes.
    pub scale_choices: Vec<(String, Scale)>,
    /// Further cells that are missing.
    pub missing: Vec<String>,
    /// A workbook's sheet, by name or number.
    pub sheet: Option<String>,
    /// Where lists of items are past the limit, the share of the rows that an item needs to be kept.
    pub min_support: f64,
    /// Whether each value is by default an attribute as it is typed. Sweep files were begun so.
    pub is_literal: bool,
    /// The scaling of earlier rules.
    pub(crate) saved: Option<Scaling>,
    /// The names that those rules mention, and all that their file knows.
    pub(crate) needed: Vec<String>,
    pub(crate) known: Vec<String>,
    /// Whether hornpac has written those rules, and the columns in which they keep spellings apart.
    pub(crate) is_for_result: bool,
    pub(crate) literal_columns: Vec<String>,
    /// Whether only the needed attributes matter.
    pub(super) is_gate: bool,
}

impl TableReader {
    /// The defaults for `format`.
    pub fn new(format: InputFormat) -> Self {
        Self { format, ..Self::default() }
    }

    /// Reads a table.
    pub fn read(&self, source: &Source) -> Result<TableFile> {
        source.read(|| {
            self.check_options()?;
            let mut draft = Draft::default();
            if let Some(frame) = source.parsed::<Frame>() {
                return self.scale(&frame.sheet(self, &mut draft.notes)?, draft)?.finish(self);
            }
            match self.format {
                InputFormat::Cxt => burmeister::read(source)?.finish(self),
                InputFormat::Cex => xml::read(source, |root| cex::read(root, source))?.finish(self),
                InputFormat::Fimi => lists::fimi(self, source)?.finish(self),
                InputFormat::Arff => self.read_arff(source),
                _ => self.read_cells(source),
            }
        })
    }

    fn read_arff(&self, source: &Source) -> Result<TableFile> {
        let arff = arff::read(source)?;
        let mut reader = self.clone();
        reader.header = Some(true);
        reader.row_names = self.row_names.or((!arff.has_names).then_some(false));
        let nominal = arff.nominal.into_iter().map(|name| (name, Scale::Nominal));
        reader.scale_choices.splice(0..0, nominal);
        let mut draft = Draft::default();
        let sheet = sheet::read(&reader, &arff.records, Part::Data, false, &mut draft.notes)?;
        reader.scale(&sheet, draft)?.finish(self)
    }

    fn read_cells(&self, source: &Source) -> Result<TableFile> {
        let mut draft = Draft::default();
        let Some(bytes) = &source.workbook else {
            if self.format == InputFormat::Xlsx {
                return Err(Error::new(
                    "this is no workbook; if it is text, try --input-format csv",
                ));
            }
            return self.read_records(
                cells::records(source, self.has_ragged_rows())?,
                source,
                draft,
            );
        };
        let (records, choice) = workbook::records(bytes, self.sheet.as_deref(), &mut draft.notes)?;
        draft.notes.extend(choice.clone());
        self.read_records(records, source, draft).map_err(|mut error| {
            error.cause.extend(choice.map(|choice| format!("; {choice}")));
            error
        })
    }

    fn read_records(
        &self,
        mut records: Vec<Record>,
        source: &Source,
        mut draft: Draft,
    ) -> Result<TableFile> {
        match self.format {
            InputFormat::Pairs => lists::pairs(self, &records, draft)?.finish(self),
            InputFormat::Basket => basket::read(self, &records, draft)?.finish(self),
            _ => match self.find_sheet(&mut records, source, Part::Whole, &mut draft.notes)? {
                (_, Some(sheet)) => self.scale(&sheet, draft)?.finish(self),
                (start, None) => {
                    let reader = self.for_baskets();
                    basket::read(&reader, &records[start..], draft)?.finish(&reader)
                }
            },
        }
    }

    /// The number of records above the table, and its columns, unless it turns out to be baskets.
    pub(super) fn find_sheet(
        &self,
        records: &mut Vec<Record>,
        source: &Source,
        part: Part,
        notes: &mut Vec<String>,
    ) -> Result<(usize, Option<Sheet>)> {
        let remarks = records.extract_if(.., |record| doubts::is_remark(record));
        let remarks = remarks.map(|remark| doubts::note_on_remark(remark.line)).collect_vec();
        if part == Part::Whole {
            notes.extend(remarks);
        }
        let start = cells::tidy(records, self.header, source, notes);
        let layout = Layout::of(&records[start..], self)?;
        if matches!(layout, Layout::Baskets) {
            notes.push("each row is a list of items; --input-format csv reads columns".into());
            return Ok((start, None));
        }
        let has_semicolons = source.workbook.is_none() && source.delimiter() == b';';
        let sheet = sheet::read(self, &records[start..], part, has_semicolons, notes);
        let sheet = layout.advise(sheet, notes)?;
        if source.workbook.is_none() && sheet.is_bare_crosses() {
            doubts::check_empty_rows(source.text(), records[start].line, &sheet.lines, notes)?;
        }
        Ok((start, Some(sheet)))
    }

    pub(super) fn for_baskets(&self) -> Self {
        Self { format: InputFormat::Basket, ..self.clone() }
    }

    fn scale(&self, sheet: &Sheet, mut draft: Draft) -> Result<Draft> {
        draft.scaling.columns = choice::choose(self, sheet, &mut draft)?;
        draft.scaling.row_names = Some(sheet.has_row_names);
        draft.notes.extend(doubts::note_on_quantities(sheet, self));
        scaler::apply(self, sheet, &mut draft)?;
        Ok(draft)
    }

    pub(super) fn check_options(&self) -> Result<()> {
        use InputFormat::{Arff, Basket, Csv, Fimi, Pairs, Xlsx};
        if matches!(self.format, Basket | Pairs | Fimi) {
            self.check_rules_fit_items()?;
        }
        let is_literal = |(name, scale): &(String, Scale)| name == "*" && *scale == Scale::Nominal;
        let do_options_fit = match self.format {
            Csv | Xlsx | Arff => true,
            Pairs | Basket => self.ignore.is_empty() && self.scale_choices.iter().all(is_literal),
            _ => !self.chooses_columns(),
        };
        if !do_options_fit {
            let cause = "--columns, --ignore and --scale are for CSV; use --project or --exclude";
            return Err(Error::new(cause));
        }
        Ok(())
    }

    /// An item can stand for a column of yes and no, and for no other.
    fn check_rules_fit_items(&self) -> Result<()> {
        let needed = self.needed_attributes();
        let has_values =
            |column: &&ScaledColumn| column.has_any_of(&needed) && !needed.contains(&*column.name);
        let Some(column) = self.saved_columns().find(has_values) else { return Ok(()) };
        let name = excerpt(&column.name);
        Err(Error::new(format!("the rules need a column {name}, and this file lists items")))
    }

    fn saved_columns(&self) -> impl Iterator<Item = &ScaledColumn> {
        self.saved.iter().flat_map(|saved| &saved.columns)
    }

    fn chooses_columns(&self) -> bool {
        self.columns.is_some() || !self.ignore.is_empty() || !self.scale_choices.is_empty()
    }

    /// Whether the user or earlier rules have said that the file has columns.
    pub(super) fn expects_columns(&self) -> bool {
        self.chooses_columns() || self.is_format_chosen || self.is_literal || self.saved.is_some()
    }

    pub(super) fn has_ragged_rows(&self) -> bool {
        self.format == InputFormat::Basket && self.columns.is_none()
    }

    pub(super) fn has_released_scaling(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.version == 0)
    }

    pub(super) fn takes_empty_as_missing(&self) -> bool {
        self.unknown != Some(Unknown::Value) && !self.has_released_scaling()
    }

    /// Whether each spelling is an item of its own.
    pub(super) fn has_literal_items(&self) -> bool {
        let was_literal = self.has_released_scaling()
            || self.saved.as_ref().is_some_and(|saved| saved.literal_items);
        self.is_literal || was_literal || !self.scale_choices.is_empty()
    }

    /// Whether earlier rules know `text` as a category of some column.
    pub(super) fn knows_category(&self, text: &str) -> bool {
        let saved =
            self.saved_columns().filter_map(ScaledColumn::categories).flatten().map(String::as_str);
        let named =
            self.known.iter().filter_map(|name| name.split_once('=')).map(|(_, value)| value);
        saved.chain(named).any(|value| value.eq_ignore_ascii_case(text))
    }

    /// The scales that the options choose for each of `columns`. A later one wins, and names come last.
    pub(super) fn chosen_scales(&self, columns: &Vocabulary) -> Result<Vec<Vec<Choice>>> {
        let is_pattern = |name: &str| columns.get(name).is_none() && name.contains(['*', '?']);
        let mut scales = vec![Vec::new(); columns.len()];
        for place in self.literal_columns.iter().filter_map(|name| columns.get(name)) {
            scales[place].push(Choice { scale: Scale::Nominal, is_pattern: false });
        }
        for (name, scale) in self.scale_choices.iter().sorted_by_key(|(name, _)| !is_pattern(name))
        {
            let is_pattern = is_pattern(name);
            let places = if is_pattern {
                columns.matching(name)
            } else {
                columns.find(name).map(|place| vec![place])
            };
            for place in places.map_err(in_option("--scale"))? {
                scales[place].push(Choice { scale: scale.clone(), is_pattern });
            }
        }
        Ok(scales)
    }

    /// The attributes that earlier rules mention, or whose negations they do.
    pub(super) fn needed_attributes(&self) -> FxHashSet<&str> {
        self.needed.iter().flat_map(|name| [&**name, plain(name)]).collect()
    }

    /// Whether earlier rules have attributes from a column of this name.
    pub(super) fn needs_column(&self, column: &str) -> bool {
        let column = column.to_lowercase();
        let starts_with_it = |name: &str| {
            name.strip_prefix(&column)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['=', '<', '>']))
        };
        let is_from = |name: &String| {
            let name = name.to_lowercase();
            let in_range = name.split_once("<=").map(|(_, rest)| rest);
            [&*name, plain(&name)].into_iter().chain(in_range).any(starts_with_it)
        };
        !column.is_empty()
            && (self.saved_columns().any(|saved| saved.name.to_lowercase() == column)
                || self.needed.iter().any(is_from))
    }
}

/// Makes an error about a variable one about a column in `option`.
pub(super) fn in_option(option: &'static str) -> impl Fn(Error) -> Error {
    move |error| {
        Error::new(format!("{option}: {}", error.cause.replacen("no variable", "no column", 1)))
    }
}
