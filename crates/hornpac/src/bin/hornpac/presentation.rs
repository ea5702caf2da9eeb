//! From a run's outcome to the document that is written: its form, filters and format.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use hornpac::formats::{Document, Format, Vocabulary};
use hornpac::{Cancel, Form, Outcome, Status};
use itertools::Itertools;

use crate::console::count;
use crate::options::choice;
use crate::output::Output;
use crate::summary;

/// How long a stopped run may still take to tidy its rules.
const GRACE: Duration = Duration::from_millis(400);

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
    /// Show only rules that mention this variable
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    about: Option<String>,
    /// Show only the first N rules
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

/// Output options that have been checked against the input.
pub struct Presentation {
    output: Output,
    format: Format,
    pub form: Form,
    about: Option<usize>,
    top: Option<usize>,
}

impl OutputOptions {
    pub fn prepare(&self, vocabulary: &Vocabulary, inputs: &[&Path]) -> Result<Presentation> {
        let by_ending = || Format::of_ending(self.output.as_ref()?.extension()?.to_str()?);
        Ok(Presentation {
            output: Output::prepare(self.output.as_deref(), inputs)?,
            format: self.format.or_else(by_ending).unwrap_or_default(),
            form: self.form,
            about: self
                .about
                .as_ref()
                .map(|name| vocabulary.find(name))
                .transpose()
                .context("--about")?,
            top: self.top,
        })
    }
}

/// The outcome's rules in `form` or, if `cancel` leaves no time for that, as they were learned.
pub fn document(
    outcome: &Outcome,
    vocabulary: &Vocabulary,
    form: Form,
    cancel: &Cancel,
) -> Document {
    let grace = Cancel::new().with_time_limit(GRACE);
    let cancel = if outcome.status == Status::Stopped { &grace } else { cancel };
    let mut document = Document::new(vocabulary.clone(), Vec::new(), outcome.status.clone());
    (document.all_valid, document.counts) = (outcome.all_valid, outcome.counts);
    if let Ok(rules) = outcome.theory.to_form(form, cancel) {
        (document.rules, document.form) = (rules, Some(form));
    } else {
        document.rules = outcome.theory.rules().cloned().sorted_unstable().collect();
        document.status = Status::Stopped;
        document
            .warnings
            .push(format!("there was no time left to bring the rules into {form} form"));
    }
    document
}

/// Adds the seed and all warnings, and returns those that are about the result.
pub fn annotate(document: &mut Document, seed: u64, input_warnings: &[String]) -> Vec<String> {
    document.seed = seed;
    document.warnings.extend(summary::empty_promise(document));
    let own = document.warnings.clone();
    document.warnings.splice(0..0, input_warnings.iter().cloned());
    own
}

impl Presentation {
    pub fn write(&self, document: &mut Document) -> Result<()> {
        let Document { rules, filters, vocabulary, .. } = document;
        if let Some(variable) = self.about {
            let all = count(rules.len(), "rule");
            rules.retain(|rule| rule.variables().contains(&variable));
            filters.push(format!(
                "the {} of {all} that mention {}",
                rules.len(),
                vocabulary.show_list([variable])
            ));
        }
        if let Some(top) = self.top.filter(|&top| top < rules.len()) {
            filters.push(format!("the first {top} of {}", count(rules.len(), "rule")));
            rules.truncate(top);
        }
        self.output.write(|out| document.write(self.format, out))
    }
}
