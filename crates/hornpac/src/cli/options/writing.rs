//! Where a result goes, and what of it.

use std::path::PathBuf;

use crate::Form;
use crate::formats::Format;
use crate::tasks::{Context, Order, Result, View};
use clap::Args;

use super::values::{choice, format};
use crate::cli::Host;
use crate::cli::printer::Printer;

pub const FINDINGS: &[&str] = &["text", "json"];
pub const RULE_FORMATS: &[&str] =
    &["text", "json", "dimacs", "csv", "dot", "uvl", "plain-dimacs", "html"];
pub const OWL_FORMATS: &[&str] = &["text", "json", "functional", "turtle"];

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Write the rules here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write them [default: by the ending of FILE, else text]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// `minimal` has nothing redundant; `canonical` has the fewest rules
    #[arg(long, value_parser = choice::<Form>(), default_value_t)]
    form: Form,
    /// With --max-literals 2: list every pair, not just those from which the rest follow
    #[arg(long, conflicts_with = "form")]
    all_pairs: bool,
    /// In text, show variables that all exclude each other, or are all equivalent, as one line
    #[arg(long)]
    groups: bool,
    /// Show only what does not follow from the formula's own Horn clauses
    #[arg(long)]
    hidden: bool,
    /// Show only rules that mention one of these names or patterns
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true)]
    about: Vec<String>,
    /// Which rules come first: those with short premises, or those that most rows of a table support
    #[arg(long, value_name = "ORDER", value_parser = choice::<Order>(), default_value_t)]
    by: Order,
    /// Show only the first N rules
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

impl OutputOptions {
    pub fn view(&self) -> View {
        View::new()
            .form(self.form)
            .all_pairs(self.all_pairs)
            .groups(self.groups)
            .hidden(self.hidden)
            .about(self.about.clone())
            .by(self.by)
            .top(self.top)
    }

    pub fn printer<'a>(&self, host: &'a dyn Host, context: &Context) -> Result<Printer<'a>> {
        self.printer_among(RULE_FORMATS, host, context)
    }

    pub fn printer_among<'a>(
        &self,
        formats: &[&str],
        host: &'a dyn Host,
        context: &Context,
    ) -> Result<Printer<'a>> {
        if let Some(format) = self.format.filter(|it| !formats.contains(&&*it.to_string())) {
            return Err(hornpac_tasks::Error::Invalid(format!(
                "this result has no {format} form; --format can be {}",
                formats.join(", ")
            )));
        }
        Printer::new(host, self.output.as_deref(), self.format, formats, context)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct FindingsOptions {
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the ending of FILE, else text]
    #[arg(long, value_parser = format(FINDINGS))]
    format: Option<Format>,
}

impl FindingsOptions {
    pub fn printer<'a>(&self, host: &'a dyn Host, context: &Context) -> Result<Printer<'a>> {
        Printer::new(host, self.output.as_deref(), self.format, FINDINGS, context)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct SaveOptions {
    /// Write the examples, without the exceptions, as a .csv or .cxt table
    #[arg(long, value_name = "FILE")]
    pub save_examples: Option<PathBuf>,
}
