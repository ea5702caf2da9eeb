//! How to read an input.

use std::path::Path;

use clap::Args;
use hornpac::formats::{InputFormat, Scale, Unknown};
use hornpac::tasks::{self, Context, Input, ReadOptions, Result, Solver};

use super::values::{choice, scale, yes_or_no};

#[derive(Args)]
#[command(next_help_heading = "Reading the input")]
pub struct InputOptions {
    /// The input's format [default: by its ending]
    #[arg(long, value_name = "FORMAT", value_parser = choice::<InputFormat>())]
    input_format: Option<InputFormat>,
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
    #[arg(long, alias = "negate")]
    negated: bool,
    /// Leave out a feature model's constraints on numbers and text, which are else an error
    #[arg(long)]
    boolean_part: bool,
    /// `varisat` puts every query about a formula to varisat alone, which is far slower
    #[arg(long, value_parser = choice::<Solver>(), default_value_t)]
    solver: Solver,
    #[command(flatten)]
    table: TableOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Reading a table")]
struct TableOptions {
    /// Whether the first row names the columns [default: told from the file]
    #[arg(long, value_parser = yes_or_no())]
    header: Option<bool>,
    /// Whether the first column names the rows [default: told from the file]
    #[arg(long, value_parser = yes_or_no())]
    row_names: Option<bool>,
    /// The columns to keep: names or numbers joined by commas
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    columns: Option<String>,
    /// Columns to leave out: names, numbers or patterns
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// How a column's values become attributes: COLUMN=nominal, COLUMN=ordinal or COLUMN=bins:N
    #[arg(long, value_name = "COLUMN=SCALE", value_parser = scale, allow_hyphen_values = true)]
    scale: Vec<(String, Scale)>,
    /// What `?` means: a value of its own, false, a reason to drop the row, or an open question
    /// [default: value; for `explore`, open]
    #[arg(long, value_parser = choice::<Unknown>())]
    unknown: Option<Unknown>,
}

impl InputOptions {
    pub fn options(&self) -> ReadOptions {
        let table = &self.table;
        ReadOptions::new()
            .format(self.input_format)
            .project(self.project.clone())
            .exclude(self.exclude.clone())
            .subtrees(self.subtree.clone())
            .boolean_part(self.boolean_part)
            .header(table.header)
            .row_names(table.row_names)
            .columns(table.columns.clone())
            .ignore(table.ignore.clone())
            .scales(table.scale.clone())
            .unknown(table.unknown)
            .negated(self.negated)
            .solver(self.solver)
    }

    pub fn read(&self, path: &Path, context: &Context) -> Result<Input> {
        tasks::read(path, &self.options(), context)
    }
}
