//! Choosing each column's attributes from its values and from the options.

use itertools::Itertools;

use super::column::Column;
use super::scaling::{Levels, ScaledColumn};
use super::sheet::Sheet;
use super::value::Notation;
use super::{Draft, Scale, TableReader, Unknown, categories, doubts, in_option, inference};
use crate::error::{excerpt, some_of};
use crate::{Error, Result};

/// The ranges of a column of measurements, unless the user chooses.
const BINS: usize = 3;

/// The columns that give attributes: as earlier rules have them, or else as the sheet suggests.
pub(super) fn choose(
    options: &TableReader,
    sheet: &Sheet,
    draft: &mut Draft,
) -> Result<Vec<ScaledColumn>> {
    if let Some(saved) = options.saved.as_ref().filter(|saved| !saved.columns.is_empty()) {
        return inference::present_columns(&saved.columns, options, sheet);
    }
    let scales = options.chosen_scales(&sheet.names)?;
    let mut mentioned = inference::columns(options, sheet, &scales, &mut draft.notes);
    if options.is_gate {
        return Ok(mentioned);
    }
    let mut chooser = Chooser { options, sheet, binned: Vec::new(), left_out: Vec::new() };
    let kept = chooser.kept_places()?;
    let guessed = kept.iter().filter(|&&place| scales[place].is_empty());
    let guessed = guessed.map(|&place| (sheet.names.name(place), &sheet.columns[place]));
    if !options.is_literal {
        doubts::check_unlike_rows(&guessed.collect_vec(), &sheet.lines)?;
    }

    let mut columns = Vec::new();
    for place in kept {
        let is_about = |column: &ScaledColumn| {
            matches!(column.levels, Levels::Nominal { .. })
                && sheet.find(&column.name) == Some(place)
        };
        let named = mentioned.iter().position(is_about).filter(|_| scales[place].is_empty());
        let named = named.map(|index| mentioned.remove(index));
        columns.extend(chooser.column(place, &scales[place], named, draft)?);
    }
    draft.notes.extend(chooser.notes());
    Ok(inference::join(columns, mentioned))
}

struct Chooser<'a> {
    options: &'a TableReader,
    sheet: &'a Sheet,
    /// The columns that got ranges by default, and those that give no attribute.
    binned: Vec<&'a str>,
    left_out: Vec<&'a str>,
}

impl Chooser<'_> {
    fn kept_places(&self) -> Result<Vec<usize>> {
        let mut kept = match &self.options.columns {
            Some(list) => self.sheet.names.project(list).map_err(in_option("--columns"))?,
            None => self.sheet.names.clone(),
        };
        for list in &self.options.ignore {
            kept = kept.exclude(list).map_err(in_option("--ignore"))?;
        }
        let places = kept.numbers().iter().map(|number| number - 1);
        Ok(places.filter(|&place| place > 0 || !self.sheet.has_row_names).collect())
    }

    /// A column by the last of its `choices` that fits. `named` has the categories that rules mention.
    fn column(
        &mut self,
        place: usize,
        choices: &[Choice],
        named: Option<ScaledColumn>,
        draft: &mut Draft,
    ) -> Result<Option<ScaledColumn>> {
        let (name, column) = (self.sheet.names.name(place), &self.sheet.columns[place]);
        let values = Values { column, name, lines: &self.sheet.lines };
        let has_gaps = column.values.iter().any(|value| value.is_missing && !value.text.is_empty());
        let unknown = (self.options.unknown == Some(Unknown::Value) && has_gaps)
            || named.as_ref().is_some_and(|named| named.unknown);
        let chosen =
            choices.iter().rev().find(|choice| !choice.is_pattern || values.fit(&choice.scale));
        let levels = match (chosen, named.map(|named| named.levels)) {
            (Some(choice), _) => values.levels(&choice.scale)?,
            (None, Some(Levels::Nominal { values: known })) if !known.is_empty() => {
                values.categories(known)?
            }
            // With `?` as a third value, a column of yes and no is one of categories.
            _ if column.is_truth() && !unknown => self.sheet.truth_levels(place, self.options),
            _ if self.options.is_literal => values.as_typed(),
            _ if column.is_mostly_numbers() && values.has_many_numbers() => {
                self.binned.push(name);
                values.bins(BINS)?
            }
            _ if self.is_left_out(place) => {
                self.left_out.push(name);
                return Ok(None);
            }
            _ => {
                let levels = values.categories(Vec::new())?;
                if column.has_many_values() && column.notation().is_none() {
                    let (name, many) = (excerpt(name), column.known().count());
                    draft.warnings.push(format!(
                        "the column {name} has {many} values, and each becomes an attribute; see --ignore"
                    ));
                }
                levels
            }
        };
        if let (Levels::Nominal { values }, None) = (&levels, chosen) {
            draft.notes.extend(doubts::note_on_spellings(column, values));
        }
        Ok(Some(ScaledColumn { name: name.into(), levels, unknown }))
    }

    /// Whether a column holds names or IDs, which say nothing about the next row.
    fn is_left_out(&self, place: usize) -> bool {
        let column = &self.sheet.columns[place];
        let is_wanted =
            self.options.columns.is_some() || (place == 0 && self.options.row_names.is_some());
        !is_wanted && column.has_many_values() && column.is_names()
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.binned.is_empty() {
            let columns = some_of("column", &self.binned);
            notes.push(format!(
                "the numbers of {columns} are cut into ranges, as by bins:{BINS}; see --scale and --ignore"
            ));
        }
        if !self.left_out.is_empty() {
            let columns = some_of("column", &self.left_out);
            notes.push(format!(
                "nearly every row has a value of its own in {columns}, which is left out as names are; --scale COLUMN=nominal keeps one"
            ));
        }
        notes
    }
}

/// A scale that the options give to a column.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) scale: Scale,
    /// If so, it is for those of the matching columns that it fits.
    pub(super) is_pattern: bool,
}

struct Values<'a> {
    column: &'a Column,
    name: &'a str,
    lines: &'a [usize],
}

/// A number, and how many rows have it.
struct Level {
    number: f64,
    rows: usize,
}

impl Values<'_> {
    fn fit(&self, scale: &Scale) -> bool {
        let column = self.column;
        let is_numeric = || column.notation().is_some() || column.is_mostly_numbers();
        match scale {
            Scale::Nominal => true,
            Scale::Bins(_) => !column.is_truth() && is_numeric(),
            Scale::Count => column.is_truth() || is_numeric(),
            Scale::Ordinal | Scale::Cuts(_) => is_numeric(),
            Scale::Order(_) => self.levels(scale).is_ok(),
        }
    }

    fn levels(&self, scale: &Scale) -> Result<Levels> {
        Ok(match scale {
            Scale::Nominal => self.as_typed(),
            Scale::Ordinal => {
                let notation = self.notation()?;
                let values = categories::gather(self.column, Some(notation), &[], self.lines)?;
                Levels::Ordinal { values: sorted(values) }
            }
            Scale::Bins(bins) => self.bins(bins.get())?,
            Scale::Count if self.column.is_truth() => Levels::Count,
            Scale::Count => self.notation().map(|_| Levels::Count)?,
            Scale::Cuts(cuts) => self.notation().map(|_| ranges(cuts.clone()))?,
            Scale::Order(values) => {
                let listed = categories::Categories::new(values, self.column.notation());
                let is_unlisted = |text| !matches!(listed.find(text), categories::Found::At(_));
                if let Some(odd) = self.column.known_values().find(|value| is_unlisted(&value.text))
                {
                    let (name, text) = (excerpt(self.name), excerpt(&odd.text));
                    let cause = format!(
                        "the column {name} needs one of the values after `order:`, not {text}"
                    );
                    return Err(Error::at(self.lines[odd.first_row], cause));
                }
                Levels::Order { values: values.clone() }
            }
        })
    }

    fn notation(&self) -> Result<Notation> {
        doubts::check_numbers(self.column, self.name, self.lines)
    }

    /// `1` and `1.0` count as one.
    fn has_many_numbers(&self) -> bool {
        let Some(notation) = self.column.notation() else { return true };
        let numbers = self.column.known().map(|text| notation.spell(text));
        numbers.unique().nth(super::column::MANY_VALUES).is_some()
    }

    fn as_typed(&self) -> Levels {
        Levels::Nominal { values: sorted(self.column.known().map(str::to_owned).collect()) }
    }

    fn categories(&self, mut known: Vec<String>) -> Result<Levels> {
        let notation = self.column.notation().filter(|_| !doubts::is_unclear(self.column));
        known.extend(categories::gather(self.column, notation, &known, self.lines)?);
        Ok(Levels::Nominal { values: sorted(known) })
    }

    /// Ranges with about as many rows each. Equal numbers go to the one in which their middle row lies.
    fn bins(&self, bins: usize) -> Result<Levels> {
        let notation = self.notation()?;
        let levels = self.column.known_values().filter_map(|value| {
            Some(Level { number: notation.read(&value.text)?, rows: value.rows })
        });
        let levels =
            levels.sorted_unstable_by(|a, b| a.number.total_cmp(&b.number)).coalesce(|a, b| {
                if a.number == b.number {
                    Ok(Level { rows: a.rows + b.rows, ..a })
                } else {
                    Err((a, b))
                }
            });
        let total = self.column.known_values().map(|value| value.rows as u128).sum::<u128>();
        let mut before = 0;
        let placed = levels.map(|Level { number, rows }| {
            before += rows as u128;
            (number, (2 * before - rows as u128) * bins as u128 / (2 * total))
        });
        let borders = placed.tuple_windows().filter(|((_, lower), (_, upper))| lower != upper);
        let cuts = borders.filter_map(|((below, _), (above, _))| cut_between(below, above));
        Ok(ranges(cuts.collect()))
    }
}

/// A short number near the middle that is more than `below`, and no more than `above`.
fn cut_between(below: f64, above: f64) -> Option<String> {
    let middle = below / 2.0 + above / 2.0;
    let rounded = (2..17).filter_map(|digits| format!("{middle:.digits$e}").parse().ok());
    let mut candidates = rounded.chain([above, below + 1.0]);
    let cut = candidates.find(|&cut: &f64| below < cut && cut <= above && cut.is_finite())?;
    Some((cut + 0.0).to_string())
}

fn ranges(cuts: Vec<String>) -> Levels {
    let ends = [None].into_iter().chain(cuts.into_iter().map(Some)).chain([None]);
    Levels::Cuts { ranges: ends.tuple_windows().map(|(low, high)| [low, high]).collect() }
}

/// By their size if all are numbers, and else by their letters.
fn sorted(mut values: Vec<String>) -> Vec<String> {
    let size = |text: &str| Notation::Plain.read(text).unwrap_or_default();
    if values.iter().all(|value| Notation::Plain.read(value).is_some()) {
        values.sort_by(|a, b| size(a).total_cmp(&size(b)));
    } else {
        values.sort();
    }
    values
}
