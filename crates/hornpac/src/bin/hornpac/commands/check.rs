//! `hornpac check`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use hornpac::formats::{RuleFile, Source};
use hornpac::measure::Estimate;
use hornpac::{Cancel, Error, Rule, Theory, VarSet};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::console::{self, count, percent, round};
use crate::input::{Input, InputOptions};
use crate::measurement::{Judge, Measurement, share};
use crate::options::{
    Distributions, FindingsOptions, MeasuringOptions, RunOptions, Style, seconds,
};
use crate::output::{Output, write_json};
use crate::{Exit, progress, stop};

#[derive(Args)]
pub struct Check {
    /// The formula or table, or - for standard input
    input: PathBuf,
    /// Rules as text, JSON, DIMACS or CSV, or - for standard input
    rules: PathBuf,
    /// The distributions to measure under, joined by +
    #[arg(long, default_value = "uniform+scales", help_heading = "Measuring")]
    distribution: Distributions,
    #[command(flatten)]
    measuring: MeasuringOptions,
    /// Stop after this long, and write what is known
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Running")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: FindingsOptions,
}

/// A part is `None` if the command was stopped before it.
struct Findings<'a> {
    check: &'a Check,
    input: &'a Input,
    lines: &'a [usize],
    rules: &'a [Rule],
    invalid: Option<Vec<(usize, VarSet)>>,
    measurement: Option<Measurement>,
}

impl Check {
    pub fn run(self) -> Result<Exit> {
        let cancel = stop::within(&Cancel::new(), self.time_limit);
        let mut input = self.reading.load(&self.input)?;
        let source = Source::open(&self.rules)?;
        let file = RuleFile::read(&source)?;
        for warning in file.warnings.iter().map(|text| format!("{}: {text}", source.name())) {
            console::warn(&warning);
            input.warnings.push(warning);
        }
        if let Some(declared) = file.declared_in(&input.vocabulary)
            && !self.reading.chooses()
            && declared.numbers() != input.vocabulary.numbers()
        {
            let variables = count(declared.len(), "variable");
            console::note(format!("measuring over the {variables} that {} lists", source.name()));
            input = input.with_vocabulary(declared)?;
        }
        let rules = file.over(&input.vocabulary)?;
        let output = Output::prepare(self.output.output.as_deref(), &[&self.input, &self.rules])?;
        stop::on_interrupt(&cancel)?;

        let (judge, spinner) = (Judge::new(&input, &self.measuring), progress::spinner("checking"));
        let invalid = unless_stopped(judge.refute(&rules, &cancel))?;
        spinner.set_message("measuring");
        let theory = Theory::of(input.vocabulary.len(), rules.iter().cloned());
        let running = self.running.seed_and_threads();
        let measurement =
            unless_stopped(judge.measure(&theory, &self.distribution.0, running, &cancel))?;
        drop(spinner);

        let exit = match (&invalid, &measurement) {
            (Some(invalid), Some(_)) if invalid.is_empty() => Exit::Done,
            (Some(_), Some(_)) => Exit::No,
            _ => stop::exit_for(&cancel),
        };
        let (input, lines, rules) = (&input, &file.lines, &rules);
        let findings = Findings { check: &self, input, lines, rules, invalid, measurement };
        output.write(|out| match self.output.style() {
            Style::Text => findings.write_text(out),
            Style::Json => write_json(out, &findings.json()),
        })?;
        Ok(exit)
    }
}

fn unless_stopped<T>(result: hornpac::Result<T>) -> hornpac::Result<Option<T>> {
    match result {
        Err(Error::Cancelled) => Ok(None),
        other => other.map(Some),
    }
}

impl Findings<'_> {
    fn precision(&self) -> Option<(usize, usize)> {
        Some((self.rules.len() - self.invalid.as_ref()?.len(), self.rules.len()))
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (vocabulary, options) = (&self.input.vocabulary, &self.check.measuring);
        self.input.write_warnings(out)?;
        for (place, model) in self.invalid.iter().flatten() {
            let rule = vocabulary.show(&self.rules[*place]);
            writeln!(out, "invalid (line {}): {rule}", self.lines[*place])?;
            writeln!(out, "  counterexample: {}", self.input.show_model(model))?;
        }
        let ratio =
            |(part, whole)| format!("{} ({part} of {whole}", round(share((part, whole)), 4));
        if let Some(precision) = self.precision() {
            writeln!(out, "precision: {} rules are valid)", ratio(precision))?;
        }
        let Some(Measurement { errors, is_exact, recall }) = &self.measurement else {
            return writeln!(out, "stopped: the check did not finish");
        };
        match *recall {
            Some(recall) => {
                writeln!(out, "recall: {} rules of the canonical basis follow)", ratio(recall))?;
            }
            None => writeln!(out, "recall: unknown (the canonical basis is out of reach)")?,
        }
        if *is_exact {
            writeln!(out, "error, exact over all {}:", count(1u64 << vocabulary.len(), "set"))?;
        } else {
            let samples = count(options.eval_samples, "fresh set");
            let confidence = percent(options.confidence);
            writeln!(out, "error on {samples} each, with {confidence} confidence intervals:")?;
        }
        let show = |Estimate { value, low, high, .. }| match is_exact {
            true => round(value, 4).to_string(),
            false => format!("{} [{low}, {high}]", round(value, 4)),
        };
        errors.iter().try_for_each(|errors| {
            let (weak, strong) = (show(errors.weak), show(errors.strong));
            writeln!(out, "  {:<9} weak {weak}, strong {strong}", errors.distribution.to_string())
        })
    }

    fn json(&self) -> Value {
        let vocabulary = &self.input.vocabulary;
        let invalid = self.invalid.as_ref().map(|invalid| {
            let entry = |(place, model): &(usize, VarSet)| {
                let mut entry = vocabulary.json(&self.rules[*place]);
                entry["line"] = json!(self.lines[*place]);
                self.input.add_model(&mut entry, model);
                entry
            };
            invalid.iter().map(entry).collect_vec()
        });
        let measurement = self.measurement.as_ref();
        let errors = measurement.map(|measurement| {
            let each = measurement.errors.iter();
            each.map(|e| (e.distribution.to_string(), json!({"weak": e.weak, "strong": e.strong})))
                .collect::<Value>()
        });
        let sampled = measurement.filter(|measurement| !measurement.is_exact).map(|_| self.check);
        let recall = measurement.and_then(|measurement| measurement.recall);
        json!({
            "format_version": 1,
            "stopped": measurement.is_none() || invalid.is_none(),
            "variables": vocabulary.len(),
            "rules": self.rules.len(),
            "invalid": invalid,
            "precision": self.precision().map(share),
            "recall": recall.map(share),
            "basis_rules": recall.map(|(_, rules)| rules),
            "exact": measurement.map(|measurement| measurement.is_exact),
            "samples": sampled.map(|check| check.measuring.eval_samples),
            "confidence": sampled.map(|check| check.measuring.confidence),
            "seed": sampled.map(|check| check.running.seed),
            "errors": errors,
            "warnings": self.input.warnings,
        })
    }
}
