//! `check`: which of a file's rules are invalid, and how far they are from the envelope.

mod claim;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use derive_setters::Setters;
use hornpac_core::measure::Estimate;
use hornpac_core::{Algorithm, Rule, VarSet};
use hornpac_features::{Version, extra_product};
use hornpac_formats::{ClauseFile, Format, Origin, printable};
use hornpac_sat::Cnf;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::engine::{Judge, Measurement, Measuring, PromiseOptions, default_for};
use crate::input::{Input, Saved, rules_within};
use crate::logic::Breach;
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{
    Arguments, Context, Distributions, Ending, Findings, Result, ResultExt, Role, count, impl_new,
    is_dash, lacks, mark_partial, percent, require, round, share, write_json, write_partial,
    write_warnings,
};

/// The options of [`check`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct CheckOptions {
    /// Also write a DIMACS formula that is unsatisfiable exactly if all rules are valid, for any SAT
    /// solver to confirm.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    #[setters(into)]
    claim: Option<PathBuf>,
    /// How errors are estimated.
    #[cfg_attr(feature = "cli", command(flatten))]
    measuring: Measuring,
    /// The distributions to measure under, joined by +. The default is that of `learn`.
    #[cfg_attr(feature = "cli", arg(long = "distribution", value_name = "DISTRIBUTION"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::distributions))]
    #[setters(into)]
    distributions: Option<Distributions>,
    /// The seed of all random samples.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0, help_heading = "Running"))]
    seed: u64,
}

impl_new!(CheckOptions);

impl CheckOptions {
    fn arguments(&self) -> Arguments {
        let (own, default) = (self.measuring, Measuring::default());
        let promise = PromiseOptions::new().distributions(self.distributions.clone());
        Arguments::default()
            .and(promise.arguments())
            .value("--eval-samples", own.samples, default.samples)
            .value("--confidence", own.confidence, default.confidence)
            .value("--seed", self.seed, 0)
    }
}

/// An invalid rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refuted {
    /// Its line in the file.
    pub line: usize,
    /// The rule in words.
    pub rule: String,
    /// What breaks it, in words.
    pub counterexamples: Vec<String>,
    json: Value,
}

/// What [`check`] has found. A part is `None` if it was stopped before that.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The number of rules in the file.
    pub rules: usize,
    /// The invalid ones.
    pub invalid: Option<Vec<Refuted>>,
    /// The errors and the recall. They are measured only over variables that are mere names.
    pub measurement: Option<Measurement>,
    input: Input,
    /// The number of clauses with variables that the input lacks. They are judged together.
    foreign: usize,
    /// A model of the input for which those have no values.
    excluded: Option<VarSet>,
    /// Whether the input has no model, so that every rule is valid.
    is_void: bool,
    origin: Origin,
    options: CheckOptions,
    warnings: Vec<String>,
}

/// Judges the rules in a file, or on standard input for `-`, in the logic of `input`.
pub fn check(
    input: &Input,
    rules: impl AsRef<Path>,
    options: &CheckOptions,
    context: &Context,
) -> Result<Checked> {
    let context = &context.begin(&input.warnings);
    let saved = Saved::read(rules.as_ref(), Role::Input, input, context)?;
    if let Some(path) = &options.claim {
        require!(!is_dash(path), "--claim needs a file, since the verdict has standard output");
        let output = context.side_output(path)?;
        output.format(&[Format::Dimacs])?;
        claim::write(&saved, &output)?;
    }
    let mut checked = Checked {
        rules: saved.rules.len(),
        invalid: None,
        measurement: None,
        input: saved.input.clone(),
        foreign: 0,
        excluded: None,
        is_void: false,
        origin: input.origin(options.arguments()),
        options: options.clone(),
        warnings: context.warnings(),
    };
    context.stage("checking");
    if input.logic.is_plain() {
        checked.judge_and_measure(&saved, context)?;
    } else if let Some(breaches) =
        saved.logic.refute(&saved.rules, &context.cancel).unless_cancelled()?
    {
        let breaches = breaches.into_iter().flatten().enumerate();
        let refuted = breaches
            .filter_map(|(place, breach)| Some(Refuted::by_individuals(&saved, place, breach?)));
        checked.invalid = Some(refuted.collect());
    }
    Ok(checked)
}

impl Refuted {
    fn by_individuals(saved: &Saved, place: usize, breach: Breach) -> Self {
        let (rule, line, vocabulary) =
            (&saved.rules[place], saved.lines[place], saved.input.vocabulary());
        let mut json = saved.logic.json(rule, vocabulary);
        json["line"] = line.into();
        json["counterexample"] = json!(breach.cases);
        json["individuals"] = breach.individuals.into_iter().unique().collect();
        let more = breach.has_more.then(|| "and more".into());
        let counterexamples = breach.cases.into_iter().chain(more).collect();
        Self { line, rule: saved.logic.show(rule, vocabulary), counterexamples, json }
    }

    fn by_model(input: &Input, rule: &Rule, line: usize, model: VarSet) -> Self {
        let (vocabulary, witness) =
            (input.vocabulary(), input.witness(model, |row| row.judge(rule)));
        let mut json = vocabulary.json(rule);
        json["line"] = line.into();
        witness.add_to(&mut json, vocabulary);
        Self {
            line,
            rule: vocabulary.show(rule),
            counterexamples: vec![witness.show(vocabulary)],
            json,
        }
    }
}

impl Checked {
    fn judge_and_measure(&mut self, saved: &Saved, context: &Context) -> Result<()> {
        let input = &saved.input;
        let promise = PromiseOptions::new().distributions(self.options.distributions.clone());
        let mut distributions =
            promise.resolve(default_for(input.domain(), Algorithm::Closure))?.distributions;
        input.admit(&mut distributions, context)?;
        if saved.rules.is_empty() {
            input.refuse_empty()?;
        }
        let judge = Judge::new(input, self.options.measuring)?;
        self.invalid = self.refute(saved, context).unless_cancelled()?;

        context.stage("measuring");
        let estimator = judge.estimator(self.options.seed, context).all_valid(self.is_valid());
        let measured = judge.measure_with(&estimator, &saved.theory(), &distributions, context);
        self.measurement = measured.unless_cancelled()?;
        Ok(())
    }

    fn refute(&mut self, saved: &Saved, context: &Context) -> Result<Vec<Refuted>> {
        let (mut subject, mut lines, mut rules) =
            (saved.input.clone(), saved.lines.clone(), saved.rules.clone());
        // Clauses with hidden variables are judged over all the literals of the input.
        if let Some(file) = &saved.cnf {
            subject = subject.project(subject.vocabulary().whole())?;
            (lines, rules) = rules_within(file, subject.vocabulary());
            (self.rules, self.foreign) = (rules.len(), file.lines.len() - rules.len());
        }
        let mut invalid = Vec::new();
        for (place, model) in subject.refute_plainly(&rules, &context.cancel)? {
            context.cancel.check()?;
            invalid.push(Refuted::by_model(&subject, &rules[place], lines[place], model));
        }
        if invalid.is_empty() {
            if let Some(file) = saved.cnf.as_ref().filter(|_| self.foreign > 0) {
                self.excluded = excluded_by(file, &saved.input, context)?;
            }
            self.is_void = saved.input.refute(&[Rule::conflict([])], &context.cancel)?.is_empty();
        }
        Ok(invalid)
    }
}

/// A model of the input for which no values of the file's own variables satisfy its clauses.
fn excluded_by(file: &ClauseFile, input: &Input, context: &Context) -> Result<Option<VarSet>> {
    let Some(statements) = input.domain.statements() else { return Ok(None) };
    let all = input.vocabulary().without_negations().whole();
    let clauses = Cnf::of(all.len(), &file.clauses);
    let [own, theirs] =
        [&statements.cnf, &clauses].map(|cnf| Version::new(cnf, all.numbers(), &[]));
    let values = extra_product(own, theirs, &context.cancel)?;
    Ok(values.map(|values| VarSet::of(all.len(), values.into_iter().positions(|is_on| is_on))))
}

impl Findings for Checked {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => write_json(out, &self.json()),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        match (&self.invalid, &self.measurement) {
            (None, _) => Ending::CutShort,
            (_, None) if self.input.logic.is_plain() => Ending::CutShort,
            _ if self.is_valid() => Ending::Done,
            _ => Ending::No,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Checked {
    fn is_valid(&self) -> bool {
        self.excluded.is_none() && self.invalid.as_ref().is_some_and(Vec::is_empty)
    }

    fn valid(&self) -> Option<usize> {
        Some(self.rules - self.invalid.as_ref()?.len())
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_partial(out, &self.input.left_out)?;
        write_warnings(out, &self.warnings)?;
        if self.is_void {
            writeln!(out, "the input is unsatisfiable, so every rule is valid")?;
        }
        let foreign =
            format!("the {} with variables that the input lacks", count(self.foreign, "clause"));
        if let Some(model) = &self.excluded {
            writeln!(out, "invalid: {foreign}, taken together")?;
            writeln!(
                out,
                "  counterexample: {{{}}}",
                self.input.vocabulary().whole().show_list(model.iter())
            )?;
        } else if self.foreign > 0 && self.is_valid() {
            writeln!(out, "valid: {foreign}, taken together")?;
        }
        for Refuted { line, rule, counterexamples, .. } in self.invalid.iter().flatten() {
            writeln!(out, "invalid (line {line}): {rule}")?;
            writeln!(out, "  counterexample: {}", printable(&counterexamples.join("; ")))?;
        }
        if let Some(valid) = self.valid().filter(|_| self.rules > 0 || self.foreign == 0) {
            writeln!(
                out,
                "precision: {} {}s are valid)",
                ratio(valid, self.rules),
                self.input.logic.noun()
            )?;
        }
        match &self.measurement {
            Some(measurement) => self.write_measurement(measurement, out),
            None if self.ending() == Ending::CutShort => {
                writeln!(out, "stopped: the check did not finish")
            }
            None => Ok(()),
        }
    }

    fn write_measurement(&self, measurement: &Measurement, out: &mut dyn Write) -> io::Result<()> {
        let (Measurement { errors, is_exact, recall }, options) =
            (measurement, &self.options.measuring);
        match recall.map(|(part, whole)| ratio(part, whole)) {
            Some(ratio) => writeln!(out, "recall: {ratio} rules of the canonical basis follow)")?,
            None => writeln!(out, "recall: unknown (the canonical basis is out of reach)")?,
        }
        if *is_exact {
            let sets = count(1u64 << self.input.vocabulary().len(), "set");
            writeln!(out, "error, exact over all {sets}:")?;
        } else {
            let (samples, confidence) =
                (count(options.samples, "fresh set"), percent(options.confidence));
            writeln!(out, "error on {samples} each, with {confidence} confidence intervals:")?;
        }
        let show = |Estimate { value, low, high, .. }| {
            let interval = if *is_exact { String::new() } else { format!(" [{low}, {high}]") };
            format!("{}{interval}", round(value, 4))
        };
        let width = errors.iter().map(|own| own.distribution.to_string().len()).fold(9, usize::max);
        errors.iter().try_for_each(|errors| {
            let (weak, strong) = (show(errors.weak), show(errors.strong));
            writeln!(
                out,
                "  {:<width$} weak {weak}, strong {strong}",
                errors.distribution.to_string()
            )
        })
    }

    fn json(&self) -> Value {
        let measurement = self.measurement.as_ref();
        let errors = measurement.map(|measurement| {
            let each = measurement.errors.iter();
            each.map(|e| (e.distribution.to_string(), json!({"weak": e.weak, "strong": e.strong})))
                .collect::<Value>()
        });
        let sampled =
            measurement.filter(|measurement| !measurement.is_exact).map(|_| &self.options);
        let recall = measurement.and_then(|measurement| measurement.recall);
        let mut object = json!({
            "format_version": 1,
            "stopped": self.ending() == Ending::CutShort,
            "variables": self.input.vocabulary().len(),
            "rules": self.rules,
            "invalid": self.invalid.as_ref().map(|invalid| invalid.iter().map(|rule| &rule.json).collect_vec()),
            "precision": self.valid().map(|valid| share(valid, self.rules)),
            "recall": recall.map(|(part, whole)| share(part, whole)),
            "basis_rules": recall.map(|(_, rules)| rules),
            "exact": measurement.map(|measurement| measurement.is_exact),
            "samples": sampled.map(|options| options.measuring.samples),
            "confidence": sampled.map(|options| options.measuring.confidence),
            "seed": sampled.map(|options| options.seed),
            "errors": errors,
            "warnings": self.warnings,
            "origin": self.origin.json(),
        });
        if self.is_void {
            object["satisfiable"] = false.into();
        }
        if self.foreign > 0 {
            let all = self.input.vocabulary().whole();
            let names = |model: &VarSet| model.iter().map(|own| all.name(own)).collect_vec();
            object["foreign_clauses"] = self.foreign.into();
            object["excluded_model"] = json!(self.excluded.as_ref().map(names));
        }
        mark_partial(&mut object, &self.input.left_out);
        object
    }
}

fn ratio(part: usize, whole: usize) -> String {
    format!("{} ({part} of {whole}", round(share(part, whole), 4))
}
