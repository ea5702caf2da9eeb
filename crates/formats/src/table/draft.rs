//! A table before `?` and negation have been dealt with.

use hornpac_core::VarSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Row, Scaling, TableFile, TableReader, Unknown};
use crate::{Error, InputFormat, Result, Vocabulary, limits};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) names: Vec<String>,
    pub(super) rows: Vec<Row>,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// The line of each missing cell.
    pub(super) unknown_cells: Vec<usize>,
    pub(super) scaling: Scaling,
}

impl Draft {
    pub(super) fn finish(mut self, options: &TableReader) -> Result<TableFile> {
        let unknown = options.unknown.unwrap_or(Unknown::Open);
        if unknown == Unknown::Drop && !self.unknown_cells.is_empty() {
            let all = self.rows.len();
            self.rows.retain(|row| self.unknown_cells.binary_search(&row.line).is_err());
            self.notes.push(about_dropped(all - self.rows.len(), all));
        }
        let is_negated = self.add_needed(options);

        let valued = self.valued(options);
        let completion = Completion { valued, unknown, is_negated };
        let vocabulary = completion.vocabulary(&self.names);
        check_size(self.rows.len(), vocabulary.len())?;
        for row in &mut self.rows {
            completion.apply(row, self.names.len());
        }
        let scaling = self.scaling.with_options(options);
        Ok(TableFile {
            vocabulary,
            rows: self.rows,
            notes: self.notes,
            warnings: self.warnings,
            scaling,
        })
    }

    /// The attributes `a` of Burmeister's format that get a further one, `a=?`. A spreadsheet's scaling
    /// has seen to its own.
    fn valued(&mut self, options: &TableReader) -> Vec<usize> {
        let first = self.unknown_cells.first().filter(|_| options.format == InputFormat::Cxt);
        let Some(line) = first else { return Vec::new() };
        let is_wanted = options.known.iter().any(|name| name.ends_with("=?"));
        if options.unknown.is_none() && !is_wanted {
            self.notes.push(format!(
                "each `?` is unknown, and gives no attribute (cells: {}, the first on line {line}); --unknown chooses",
                self.unknown_cells.len()
            ));
        }
        let is_value = options.unknown.map_or(is_wanted, |unknown| unknown == Unknown::Value);
        let doubtful = self.rows.iter().flat_map(|row| &row.unknown).copied();
        doubtful.filter(|_| is_value).sorted_unstable().dedup().collect()
    }

    /// Adds the items that rules mention and no row lists. Returns whether negations are wanted.
    pub(super) fn add_needed(&mut self, options: &TableReader) -> bool {
        let known: FxHashSet<&str> = self.names.iter().map(String::as_str).collect();
        let lacking =
            options.needed.iter().filter(|name| !known.contains(name.as_str())).collect_vec();
        let is_list =
            matches!(options.format, InputFormat::Basket | InputFormat::Pairs | InputFormat::Fimi);
        let negates =
            |name: &str| name.strip_prefix("not ").is_some_and(|plain| known.contains(plain));
        let is_negated = options.negated || lacking.iter().any(|name| negates(name));
        let plain = lacking
            .into_iter()
            .map(|name| name.strip_prefix("not ").filter(|_| is_negated).unwrap_or(name));
        let items = plain
            .filter(|name| is_list && !known.contains(name))
            .unique()
            .map(str::to_owned)
            .collect_vec();
        self.names.extend(items);
        is_negated
    }
}

/// The last step for each row.
pub(super) struct Completion {
    /// The attributes `a` that get a further one, `a=?`.
    pub(super) valued: Vec<usize>,
    pub(super) unknown: Unknown,
    pub(super) is_negated: bool,
}

impl Completion {
    pub(super) fn vocabulary(&self, names: &[String]) -> Vocabulary {
        let values = self.valued.iter().map(|&v| format!("{}=?", names[v]));
        let negations = names.iter().filter(|_| self.is_negated).map(|name| format!("not {name}"));
        Vocabulary::new(names.iter().cloned().chain(values).chain(negations).map(Some))
    }

    /// Completes a row that is over at most `n` attributes.
    pub(super) fn apply(&self, row: &mut Row, n: usize) {
        let all = n + self.valued.len() + if self.is_negated { n } else { 0 };
        if row.present.variables() == all && row.unknown.is_empty() {
            return;
        }
        let negation = |v: usize| self.is_negated.then_some(n + self.valued.len() + v);
        let open = std::mem::take(&mut row.unknown);
        let mut absent = VarSet::of(n, row.present.iter()).complement();
        for &attribute in open.iter().filter(|_| self.unknown != Unknown::False) {
            absent.remove(attribute);
        }
        let values = open.iter().filter_map(|v| Some(n + self.valued.binary_search(v).ok()?));
        row.present = VarSet::of(
            all,
            row.present.iter().chain(values).chain(absent.iter().filter_map(negation)),
        );
        if self.unknown != Unknown::False {
            let open = open.into_iter().filter(|v| self.valued.binary_search(v).is_err());
            row.unknown = open.clone().chain(open.filter_map(negation)).collect();
        }
    }
}

pub(super) fn about_dropped(dropped: usize, all: usize) -> String {
    format!("{dropped} of {all} rows have a missing cell and are left out")
}

pub(super) fn check_size(rows: usize, attributes: usize) -> Result<()> {
    if attributes > limits::VARIABLES || rows as u128 * attributes as u128 > limits::CELLS.into() {
        return Err(Error::new(format!(
            "{rows} rows of {attributes} attributes are past the limit of {} attributes or {} cells",
            limits::VARIABLES,
            limits::CELLS
        )));
    }
    Ok(())
}
