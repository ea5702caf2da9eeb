//! From a run's outcome to the document that is written: its form, filters and format.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use hornpac::formats::{Document, Format, Vocabulary};
use hornpac::{Cancel, Form, Outcome, Status};
use itertools::Itertools;

use crate::console::{self, part_of};
use crate::input::Input;
use crate::method::Method;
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
    pub output: Option<PathBuf>,
    /// How to write them [default: by the ending of FILE, else text]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// `minimal` has nothing redundant; `canonical` has the fewest rules
    #[arg(long, value_parser = choice::<Form>(), default_value_t)]
    form: Form,
    /// With --max-literals 2: list every pair, not just those from which the rest follow
    #[arg(long, conflicts_with = "form")]
    all_pairs: bool,
    /// In text, show variables that all exclude each other as one line
    #[arg(long)]
    groups: bool,
    /// Show only what does not follow from the formula's own Horn clauses
    #[arg(long)]
    hidden: bool,
    /// Show only rules that mention this variable
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    about: Option<String>,
    /// Show only the first N rules
    #[arg(long, value_name = "N")]
    top: Option<usize>,
}

/// Output options that have been checked against the input.
pub struct Presentation<'a> {
    options: &'a OutputOptions,
    output: Output,
    format: Format,
    about: Option<usize>,
}

impl OutputOptions {
    pub fn prepare(
        &self,
        vocabulary: &Vocabulary,
        method: Method,
        input: Option<&Input>,
        inputs: &[&Path],
    ) -> Result<Presentation<'_>> {
        ensure!(
            !self.all_pairs || method == Method::Bounded(2),
            "--all-pairs needs --max-literals 2"
        );
        ensure!(
            !self.hidden || input.and_then(Input::formula).is_some(),
            "--hidden needs a formula"
        );
        let by_ending = || Format::of_ending(self.output.as_ref()?.extension()?.to_str()?);
        Ok(Presentation {
            options: self,
            output: Output::prepare(self.output.as_deref(), inputs)?,
            format: self.format.or_else(by_ending).unwrap_or_default(),
            about: self
                .about
                .as_ref()
                .map(|name| vocabulary.find(name))
                .transpose()
                .context("--about")?,
        })
    }
}

/// The signal for the work after a run: a run that `cancel` has stopped gets a moment more.
pub fn with_grace(status: &Status, cancel: &Cancel) -> Cancel {
    if *status == Status::Stopped { Cancel::new().with_time_limit(GRACE) } else { cancel.clone() }
}

/// The outcome's rules in `form` or, if `cancel` leaves no time for that, as they were learned.
pub fn document(
    outcome: &Outcome,
    vocabulary: &Vocabulary,
    form: Form,
    cancel: &Cancel,
) -> Document {
    let cancel = &with_grace(&outcome.status, cancel);
    let mut document = Document::new(vocabulary.clone(), Vec::new(), outcome.status.clone());
    (document.all_valid, document.counts) = (outcome.all_valid, outcome.counts);
    if let Ok(rules) = outcome.rules(form, cancel) {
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

impl Presentation<'_> {
    pub fn document(
        &self,
        outcome: &Outcome,
        vocabulary: &Vocabulary,
        cancel: &Cancel,
    ) -> Document {
        if !self.options.all_pairs || outcome.status == Status::Stopped {
            return document(outcome, vocabulary, self.options.form, cancel);
        }
        let mut document =
            Document::new(vocabulary.clone(), outcome.theory.all_pairs(), outcome.status.clone());
        (document.all_valid, document.counts) = (outcome.all_valid, outcome.counts);
        document
    }

    pub fn write(&self, document: &mut Document, input: Option<&Input>) -> Result<()> {
        document.groups = self.options.groups;
        let Document { rules, filters, vocabulary, .. } = document;
        if let Some(formula) = input.and_then(Input::formula).filter(|_| self.options.hidden) {
            let all = rules.len();
            *rules = formula.hidden(rules, vocabulary);
            let kept = part_of(rules.len(), all, "rule");
            filters.push(format!("the {kept} that go beyond the input's own Horn clauses"));
        }
        if let Some(variable) = self.about {
            let all = rules.len();
            rules.retain(|rule| rule.variables().contains(&variable));
            let kept = part_of(rules.len(), all, "rule");
            filters.push(format!("the {kept} that mention {}", vocabulary.show_list([variable])));
        }
        if let Some(top) = self.options.top.filter(|&top| top < rules.len()) {
            filters.push(format!("the first {}", part_of(top, rules.len(), "rule")));
            rules.truncate(top);
        }
        input.iter().for_each(|input| input.add_supports(document));
        // CSV has no place for remarks.
        for remark in document.remarks.iter().filter(|_| self.format == Format::Csv) {
            remark.lines(&document.vocabulary).iter().for_each(console::warn);
        }
        self.output.write(|out| document.write(self.format, out))
    }
}
