//! How to read an input.

use std::path::{Path, PathBuf};

use crate::formats::{InputFormat, ScaleChoice, Unknown};
use crate::tasks::{self, Context, Input, ReadOptions, Result, Solver};
use clap::Args;

use super::values::{choice, scale, yes_or_no};

#[derive(Args)]
#[command(next_help_heading = "Reading the input")]
pub struct InputOptions {
    /// The variables that rules may mention: `all`, `named`, a list of names, numbers and patterns
    /// such as 'USB_*', or @FILE with a name on each line [default: the file's own projection, else all]
    #[arg(long, value_name = "VARIABLES", allow_hyphen_values = true)]
    project: Option<String>,
    /// Let rules mention this feature and all below it
    #[arg(long, value_name = "FEATURE", allow_hyphen_values = true)]
    subtree: Vec<String>,
    /// Names or patterns such as '_X*' to take out of the vocabulary
    #[arg(long, value_name = "PATTERNS", allow_hyphen_values = true)]
    exclude: Vec<String>,
    /// Add `not a` for each variable `a`, to get rules about what is off
    #[arg(long)]
    negated: bool,
    /// Leave out a feature model's constraints on numbers and text and its feature cardinalities,
    /// which are else an error
    #[arg(long)]
    boolean_part: bool,
    /// For an ontology: the class expressions to ask about, as @FILE with one a line, or `simple`
    #[arg(long, value_name = "CHOICE")]
    attributes: Option<String>,
    /// With --attributes: the ontology to start from, or for `explore` the one to complete
    #[arg(long, value_name = "ONTOLOGY")]
    pub ontology: Option<PathBuf>,
    /// `varisat` puts every query about a formula to varisat alone, which is far slower
    #[arg(long, value_parser = choice::<Solver>(), default_value_t)]
    solver: Solver,
    /// Read a table with the bins and categories that these rules were learned with
    #[arg(long, value_name = "RULES")]
    scaling: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Reading a table")]
pub struct TableOptions {
    /// The input's format [default: by its ending]
    #[arg(long, value_name = "FORMAT", value_parser = choice::<InputFormat>(), help_heading = "Reading the input")]
    input_format: Option<InputFormat>,
    /// A workbook's sheet, by name or number [default: the first with any cells]
    #[arg(long, value_name = "SHEET")]
    sheet: Option<String>,
    /// Whether the first row names the columns [default: told from the file]
    #[arg(long, value_parser = yes_or_no())]
    header: Option<bool>,
    /// Whether the first column names the rows [default: told from the file]
    #[arg(long, value_parser = yes_or_no())]
    row_names: Option<bool>,
    /// The columns to keep: names or numbers joined by commas; for pairs, the object's and the item's
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    columns: Option<String>,
    /// Columns to leave out: names, numbers or patterns
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// How a column's values become attributes: nominal, ordinal, bins:N, cuts:18,65, order:S,M,L
    /// or count; a pattern such as `*` is for the columns that it fits [default: bins:3 for more than
    /// 12 different numbers]
    #[arg(long, value_name = "COLUMN=SCALE", value_parser = scale, allow_hyphen_values = true)]
    scale: Vec<(String, ScaleChoice)>,
    /// Cells that are missing, beside empty ones, `?`, NA and their like, such as -,999
    #[arg(long, value_name = "CELLS", value_delimiter = ',', allow_hyphen_values = true)]
    missing: Vec<String>,
    /// What a missing cell means: a value of its own, false, a reason to drop the row, or for
    /// `explore` an open question [default: it gives no attribute]
    #[arg(long, value_parser = choice::<Unknown>())]
    unknown: Option<Unknown>,
}

impl TableOptions {
    pub fn options(&self) -> ReadOptions {
        ReadOptions::new()
            .format(self.input_format)
            .sheet(self.sheet.clone())
            .header(self.header)
            .row_names(self.row_names)
            .columns(self.columns.clone())
            .ignore(self.ignore.clone())
            .scales(self.scale.clone())
            .missing(self.missing.iter().map(|cell| cell.trim().into()).collect::<Vec<_>>())
            .unknown(self.unknown)
    }
}

impl InputOptions {
    pub fn options(&self) -> ReadOptions {
        self.table
            .options()
            .project(self.project.clone())
            .exclude(self.exclude.clone())
            .subtrees(self.subtree.clone())
            .boolean_part(self.boolean_part)
            .attributes(self.attributes.clone())
            .ontology(self.ontology.clone())
            .scaling(self.scaling.clone())
            .negated(self.negated)
            .solver(self.solver)
    }

    /// The options, where a table is scaled as `rules` are unless the user names others.
    pub fn options_for(&self, rules: &Path) -> ReadOptions {
        self.options().scaling(self.scaling.clone().unwrap_or_else(|| rules.into()))
    }

    pub fn read(&self, path: &Path, context: &Context) -> Result<Input> {
        tasks::read(path, &self.options(), context)
    }
}
