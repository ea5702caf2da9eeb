//! `hornpac associations`

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use hornpac::formats::{cell, write_json_rules};
use hornpac::{Association, Cancel, Error, Status};
use itertools::Itertools;
use serde_json::json;

use crate::console::{self, count, part_of, round};
use crate::input::{Input, InputOptions};
use crate::options::{fraction, seconds};
use crate::output::Output;
use crate::{Exit, progress, stop};

/// With this many rules and no `--top`, the user is warned of a flood.
const FLOOD: usize = 100_000;
const MOST_RULES: usize = 10_000_000;

#[derive(Args)]
pub struct Associations {
    /// The table, or - for standard input
    table: PathBuf,
    /// The least share of all rows that must have both sides of a rule
    #[arg(long, value_name = "FRACTION", value_parser = fraction, default_value_t = 0.1)]
    min_support: f64,
    /// The least share of the rows with the premise that must have the conclusion
    #[arg(long, value_name = "FRACTION", value_parser = fraction, default_value_t = 0.8)]
    min_confidence: f64,
    /// What makes a rule better; the best come first
    #[arg(long, value_name = "MEASURE", default_value = "confidence")]
    by: Measure,
    /// Keep only the best N rules
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Stop after this long, and write the rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the ending of FILE, else text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    reading: InputOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    Confidence,
    Support,
    Lift,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

impl Measure {
    fn best_first(self, a: &Association, b: &Association) -> Ordering {
        let key = |Association { support, confidence, lift, .. }: &Association| match self {
            Self::Confidence => [*confidence, *support as f64, *lift],
            Self::Support => [*support as f64, *confidence, *lift],
            Self::Lift => [*lift, *support as f64, *confidence],
        };
        key(b).partial_cmp(&key(a)).unwrap_or(Ordering::Equal).then_with(|| a.rule.cmp(&b.rule))
    }
}

struct Findings<'a> {
    options: &'a Associations,
    input: &'a Input,
    rows: usize,
    status: Status,
    rules: Vec<Association>,
    filter: Option<String>,
}

impl Associations {
    pub fn run(self) -> Result<Exit> {
        let (started, cancel) = (Instant::now(), stop::within(&Cancel::new(), self.time_limit));
        let input = self.reading.load(&self.table)?;
        let table = input
            .table()
            .with_context(|| format!("{}: association rules need a table", input.source.name()))?;
        let output = Output::prepare(self.output.as_deref(), &[&self.table])?;
        stop::on_interrupt(&cancel)?;

        let (spinner, mut rules, mut found) = (progress::spinner("searching"), Vec::new(), 0);
        let search =
            hornpac::Associations::new(table.rows_in_share(self.min_support), self.min_confidence);
        let ending = search.cancel(cancel.clone()).for_each(table, |rule| {
            rules.push(rule);
            found += 1;
            if found == FLOOD && self.top.is_none() {
                let so_far = count(FLOOD, "rule");
                spinner.suspend(|| {
                    console::warn(format!(
                        "{so_far} so far, and more to come; try --top N or a higher --min-support"
                    ));
                });
            }
            if found % FLOOD == 0 {
                spinner.set_message(format!("searching: {}", count(found, "rule")));
                self.keep_best(&mut rules);
            }
            if rules.len() > MOST_RULES {
                return Err(Error::Invalid(format!(
                    "there are more than the limit of {}; use --top",
                    count(MOST_RULES, "rule")
                )));
            }
            Ok(())
        });
        let status = match ending {
            Err(Error::Cancelled) => Status::Stopped,
            other => other.map(|()| Status::Exact)?,
        };
        self.keep_best(&mut rules);
        rules.sort_unstable_by(|a, b| self.by.best_first(a, b));
        drop(spinner);

        let exit = if status == Status::Stopped { stop::exit_for(&cancel) } else { Exit::Done };
        let filter = (rules.len() < found)
            .then(|| format!("the best {}", part_of(rules.len(), found, "rule")));
        let findings = Findings {
            options: &self,
            input: &input,
            rows: table.rows().len(),
            status,
            rules,
            filter,
        };
        let by_ending =
            || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        output.write(|out| match self.format.or_else(by_ending).unwrap_or(Format::Text) {
            Format::Text => findings.write_text(out),
            Format::Json => findings.write_json(out),
            Format::Csv => findings.write_csv(out),
        })?;
        let early = if exit == Exit::Done { "" } else { " The search was stopped early." };
        console::say(format!(
            "Found {} in {:.2} s.{early}",
            count(found, "rule"),
            started.elapsed().as_secs_f64()
        ));
        Ok(exit)
    }

    fn keep_best(&self, rules: &mut Vec<Association>) {
        if let Some(top) = self.top.filter(|&top| top < rules.len()) {
            rules.select_nth_unstable_by(top, |a, b| self.by.best_first(a, b));
            rules.truncate(top);
        }
    }
}

impl Findings<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Associations { min_support, min_confidence, .. } = self.options;
        let (status, rows) = (&self.status, count(self.rows, "row"));
        writeln!(
            out,
            "# {status}: association rules of {rows}, support {min_support} and confidence {min_confidence} or more"
        )?;
        self.filter.iter().try_for_each(|filter| writeln!(out, "# filtered: {filter}"))?;
        self.input.write_warnings(out)?;
        self.rules.iter().try_for_each(|Association { rule, support, confidence, lift, .. }| {
            // Rounded down, so that only an exact rule shows 1.
            let (confidence, lift) = ((confidence * 1e4 + 1e-9).floor() / 1e4, round(*lift, 4));
            let rule = self.input.vocabulary.show(rule);
            writeln!(out, "{rule}  # support {support}, confidence {confidence}, lift {lift}")
        })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&cell::row(["premise", "conclusion", "support", "confidence", "lift"]))?;
        self.rules.iter().try_for_each(|Association { rule, support, confidence, lift, .. }| {
            let figures = [support.to_string(), confidence.to_string(), lift.to_string()];
            out.write_all(&cell::row(self.input.vocabulary.cells(rule).into_iter().chain(figures)))
        })
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let vocabulary = &self.input.vocabulary;
        let fields = [
            ("status", json!(self.status.to_string())),
            ("rows", json!(self.rows)),
            ("min_support", json!(self.options.min_support)),
            ("min_confidence", json!(self.options.min_confidence)),
            ("filtered", json!(self.filter.as_slice())),
            ("warnings", json!(self.input.warnings)),
            ("variables", json!(vocabulary.names().collect_vec())),
        ];
        let rules =
            self.rules.iter().map(|Association { rule, support, confidence, lift, .. }| {
                let mut object = vocabulary.json(rule);
                (object["support"], object["confidence"], object["lift"]) =
                    (json!(support), json!(confidence), json!(lift));
                object
            });
        write_json_rules(out, fields, rules)
    }
}
