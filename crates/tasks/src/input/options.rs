//! The options for reading an input.

use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_formats::{InputFormat, Scale, Unknown};

use crate::domain::Solver;
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Arguments, impl_new};

/// How to read an input and choose its vocabulary. What is not set is told from the file.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Reading the input"))]
#[must_use]
pub struct ReadOptions {
    /// The input's format, if its ending does not tell it.
    #[cfg_attr(feature = "cli", arg(id = "input_format", long = "input-format"))]
    #[cfg_attr(feature = "cli", arg(value_name = "FORMAT"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<InputFormat>()))]
    pub(crate) format: Option<InputFormat>,
    /// The variables that rules may mention: `all`, `named`, a list of names, numbers and patterns
    /// such as 'USB_*', or @FILE with a name on each line. The default is the file's own
    /// projection, or else all.
    #[cfg_attr(feature = "cli", arg(long, value_name = "VARIABLES"))]
    pub(super) project: Option<String>,
    /// Let rules mention this feature, or class of an ontology, and all below it.
    #[cfg_attr(feature = "cli", arg(long = "subtree", value_name = "FEATURE"))]
    pub(super) subtrees: Vec<String>,
    /// Names or patterns such as '_X*' to take out of the vocabulary.
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATTERNS"))]
    pub(super) exclude: Vec<String>,
    /// Add `not a` for each variable `a`, to get rules about what is off.
    #[cfg_attr(feature = "cli", arg(long))]
    pub(super) negated: bool,
    /// Leave out a feature model's constraints on numbers and text and its feature cardinalities,
    /// which are else an error.
    #[cfg_attr(feature = "cli", arg(long))]
    pub(super) boolean_part: bool,
    /// For an ontology: the class expressions to ask about, as @FILE with one a line, or `simple`.
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHOICE"))]
    pub(crate) attributes: Option<String>,
    /// With --attributes: the ontology to start from, or for `explore` the one to complete. For
    /// `check`, the schema of the data. Several files are one ontology.
    #[cfg_attr(feature = "cli", arg(long, value_name = "ONTOLOGY"))]
    pub(crate) ontology: Vec<PathBuf>,
    /// `varisat` puts every query about a formula to varisat alone, which is far slower.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Solver>()))]
    #[cfg_attr(feature = "cli", arg(default_value_t))]
    pub(super) solver: Solver,
    /// Read a table with the bins and categories that these rules were learned with.
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULES", help_heading = parse::TABLE))]
    pub(super) scaling: Option<PathBuf>,
    /// A workbook's sheet, by name or number. The default is the first with any cells.
    #[cfg_attr(feature = "cli", arg(long, help_heading = parse::TABLE))]
    pub(super) sheet: Option<String>,
    /// Whether the first row names the columns, if the file does not show it.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::yes_or_no()))]
    #[cfg_attr(feature = "cli", arg(help_heading = parse::TABLE))]
    pub(super) header: Option<bool>,
    /// Whether the first column names the rows, if the file does not show it.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::yes_or_no()))]
    #[cfg_attr(feature = "cli", arg(help_heading = parse::TABLE))]
    pub(super) row_names: Option<bool>,
    /// The columns to keep: names or numbers joined by commas; for pairs, the object's and the
    /// item's; for triples, the subject's, the predicate's and the object's.
    #[cfg_attr(feature = "cli", arg(long, help_heading = parse::TABLE))]
    pub(super) columns: Option<String>,
    /// Columns to leave out: names, numbers or patterns.
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMNS", help_heading = parse::TABLE))]
    pub(super) ignore: Vec<String>,
    /// How a column's values become attributes: nominal, ordinal, bins:N, cuts:18,65, order:S,M,L
    /// or count. A pattern such as `*` is for the columns that it fits. The default is bins:3 for
    /// more than 12 different numbers.
    #[cfg_attr(feature = "cli", arg(long = "scale", value_name = "COLUMN=SCALE"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::scale, allow_hyphen_values = true))]
    #[cfg_attr(feature = "cli", arg(help_heading = parse::TABLE))]
    pub(super) scales: Vec<(String, Scale)>,
    /// Cells that are missing, beside empty ones, `?`, NA and their like, such as -,999.
    #[cfg_attr(feature = "cli", arg(long, value_name = "CELLS", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::trimmed, help_heading = parse::TABLE))]
    pub(super) missing: Vec<String>,
    /// What a missing cell means: a value of its own, false, a reason to drop the row, or for
    /// `explore` an open question. By default it gives no attribute.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Unknown>()))]
    #[cfg_attr(feature = "cli", arg(help_heading = parse::TABLE))]
    pub(crate) unknown: Option<Unknown>,
    /// The rules that a run goes on from. A table that lacks one of their attributes is read as
    /// theirs was.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) resumed_rules: Option<PathBuf>,
    /// The rules that are to be checked. They choose the logic, and scale a table.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) checked_rules: Option<PathBuf>,
    /// Whether each value of a table is an attribute as it is typed. Sweep files were begun so.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(skip)]
    pub(crate) is_literal: bool,
    /// The share of the rows that the rules to come will need. Lists of items that are past the
    /// limit lose the rarer items.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) min_support: f64,
    /// Whether the input is only for [`info`](crate::info), which also takes what is no domain of
    /// its own, such as the additions of `compile`.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(super) only_describes: bool,
}

impl_new!(ReadOptions);

impl ReadOptions {
    /// Sweep files have them in this order.
    pub(super) fn arguments(&self) -> Arguments {
        Arguments::default()
            .each("--input-format", self.format)
            .each("--project", &self.project)
            .each("--exclude", &self.exclude)
            .and(self.for_columns())
            .value("--solver", self.solver, Solver::Auto)
            .each("--subtree", &self.subtrees)
            .flag("--boolean-part", self.boolean_part)
            .and(self.for_cells())
            .each("--attributes", &self.attributes)
            .each("--ontology", self.ontology.iter().map(|path| path.display()))
    }

    /// A warning for each option that only a table has use for, or with `can_negate` a formula too.
    pub(crate) fn unused_without_table(&self, can_negate: bool) -> Vec<String> {
        let unused = self.for_columns().and(self.for_cells());
        let unused = if can_negate { unused.without("--negated") } else { unused };
        needing_a_table(&unused)
    }

    /// The first option that chooses variables, where rules are to choose them.
    pub(crate) fn choice_of_variables(&self) -> Option<String> {
        let for_table = self.for_columns().without("--negated").and(self.for_cells());
        let for_table: Vec<String> =
            for_table.each("--input-format", self.format).joined().collect();
        let all =
            self.arguments().each("--scaling", self.scaling.iter().map(|path| path.display()));
        all.joined().find(|option| !for_table.contains(option))
    }

    fn for_columns(&self) -> Arguments {
        let word = |yes| if yes { "yes" } else { "no" };
        Arguments::default()
            .each("--header", self.header.map(word))
            .each("--row-names", self.row_names.map(word))
            .each("--columns", &self.columns)
            .each("--unknown", self.unknown)
            .flag("--negated", self.negated)
            .each("--ignore", &self.ignore)
            .each("--scale", self.scales.iter().map(|(column, scale)| format!("{column}={scale}")))
    }

    fn for_cells(&self) -> Arguments {
        let missing = (!self.missing.is_empty()).then(|| self.missing.join(","));
        Arguments::default().each("--missing", missing).each("--sheet", &self.sheet)
    }
}

/// A warning for each of these `options` of a table, where the input is none.
pub(super) fn needing_a_table(options: &Arguments) -> Vec<String> {
    options.joined().map(|option| format!("this is no table, so {option} has no effect")).collect()
}
