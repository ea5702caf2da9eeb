//! `check`: which of a file's rules are invalid, and how far they are from the envelope.

use std::io::{self, Write};
use std::path::Path;

use derive_setters::Setters;
use hornpac_core::measure::Estimate;
use hornpac_core::{Distribution, Rule, VarSet};
use hornpac_features::{Version, extra_product};
use hornpac_formats::{ClauseFile, Format, LeftOut, Origin, Vocabulary};
use hornpac_sat::Cnf;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::arguments::Arguments;
use crate::context::Context;
use crate::error::{Result, ResultExt};
use crate::files::Role;
use crate::findings::{
    Ending, Findings, lacks, mark_partial, write_json, write_partial, write_warnings,
};
use crate::input::{Input, Witness};
use crate::judge::{Judge, Measurement, Measuring};
use crate::promise::{PromiseOptions, default_for};
use crate::saved::{Saved, rules_within};
use crate::words::{count, percent, round, share};

/// The options of [`check`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct CheckOptions {
    /// Sets the distributions to measure under. The default is that of [`learn`](crate::learn).
    #[setters(into)]
    distributions: Option<Vec<Distribution>>,
    /// Sets how errors are estimated.
    measuring: Measuring,
    /// Sets the seed of the samples.
    seed: u64,
}

impl CheckOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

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
    /// The rule.
    pub rule: Rule,
    /// Its line in the file.
    pub line: usize,
    witness: Witness,
}

impl Refuted {
    /// A model that refutes it.
    pub fn counterexample(&self) -> &VarSet {
        &self.witness.model
    }
}

/// What [`check`] has found. A part is `None` if it was stopped before that.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The variables that it has measured over.
    pub vocabulary: Vocabulary,
    /// The variables of the invalid rules. They are more only for a CNF with hidden variables.
    pub rule_vocabulary: Vocabulary,
    /// The number of rules in the file.
    pub rules: usize,
    /// The invalid ones.
    pub invalid: Option<Vec<Refuted>>,
    /// For a CNF with variables of its own: a model of the input that it has no values for.
    pub excluded: Option<VarSet>,
    /// The errors and the recall.
    pub measurement: Option<Measurement>,
    /// The number of clauses with variables that the input lacks. They are judged together.
    foreign: usize,
    /// Whether the input has no model, so that every rule is valid.
    is_void: bool,
    left_out: LeftOut,
    origin: Origin,
    options: CheckOptions,
    warnings: Vec<String>,
}

/// Judges the rules in a file, or on standard input for `-`.
pub fn check(
    input: &Input,
    rules: impl AsRef<Path>,
    options: &CheckOptions,
    context: &Context,
) -> Result<Checked> {
    let context = &context.begin(&input.warnings);
    let promise = PromiseOptions::new().distributions(options.distributions.clone());
    let distributions = promise.resolve(default_for(input.domain()))?.distributions;
    let saved = Saved::read(rules.as_ref(), Role::Input, input, context)?;
    if saved.rules.is_empty() {
        saved.input.refuse_empty()?;
    }
    // A table is scaled as its rules say with no option.
    let scaled_by = input.scaled_by.clone().filter(|path| path != rules.as_ref());
    let origin = Input { scaled_by, ..input.clone() }.origin(options.arguments());
    let (judge, theory) = (Judge::new(&saved.input, options.measuring)?, saved.theory());
    let Saved { input, rules, lines, cnf, .. } = &saved;

    context.stage("checking");
    // Clauses with hidden variables are judged over all the literals of the input.
    let (subject, (lines, rules)) = match cnf {
        Some(file) => {
            let whole = input.project(input.vocabulary().whole())?;
            let within = rules_within(file, whole.vocabulary());
            (whole, within)
        }
        None => (input.clone(), (lines.clone(), rules.clone())),
    };
    let foreign = cnf.as_ref().map_or(0, |file| file.lines.len() - rules.len());
    let refuted = |(place, model): (usize, VarSet)| {
        context.cancel.check()?;
        Ok(Refuted {
            rule: rules[place].clone(),
            line: lines[place],
            witness: subject.witness(model, |row| row.judge(&rules[place])),
        })
    };
    let judge_all = || -> Result<_> {
        let invalid = subject.refute_plainly(&rules, &context.cancel)?;
        let invalid: Vec<Refuted> = invalid.into_iter().map(refuted).collect::<Result<_>>()?;
        let excluded = match cnf {
            Some(file) if foreign > 0 && invalid.is_empty() => excluded_by(file, input, context)?,
            _ => None,
        };
        let is_void =
            invalid.is_empty() && input.refute(&[Rule::conflict([])], &context.cancel)?.is_empty();
        Ok((Some(invalid), excluded, is_void))
    };
    let (invalid, excluded, is_void) = judge_all().unless_cancelled()?.unwrap_or_default();

    context.stage("measuring");
    let all_valid = excluded.is_none() && invalid.as_ref().is_some_and(Vec::is_empty);
    let estimator = judge.estimator(options.seed, context).all_valid(all_valid);
    let measurement =
        judge.measure_with(&estimator, &theory, &distributions, context).unless_cancelled()?;
    Ok(Checked {
        vocabulary: input.vocabulary().clone(),
        rule_vocabulary: subject.vocabulary().clone(),
        rules: rules.len(),
        invalid,
        excluded,
        measurement,
        foreign,
        is_void,
        left_out: input.left_out.clone(),
        origin,
        options: options.clone(),
        warnings: context.warnings(),
    })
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
            (Some(invalid), Some(_)) if invalid.is_empty() && self.excluded.is_none() => {
                Ending::Done
            }
            (Some(_), Some(_)) => Ending::No,
            _ => Ending::CutShort,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Checked {
    fn valid(&self) -> Option<usize> {
        Some(self.rules - self.invalid.as_ref()?.len())
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (vocabulary, options) = (&self.rule_vocabulary, &self.options.measuring);
        write_partial(out, &self.left_out)?;
        write_warnings(out, &self.warnings)?;
        if self.is_void {
            writeln!(out, "the input is unsatisfiable, so every rule is valid")?;
        }
        let foreign = count(self.foreign, "clause");
        if let Some(model) = &self.excluded {
            writeln!(
                out,
                "invalid: the {foreign} with variables that the input lacks, taken together"
            )?;
            writeln!(out, "  counterexample: {{{}}}", vocabulary.show_list(model.iter()))?;
        } else if self.foreign > 0 && self.invalid.as_ref().is_some_and(Vec::is_empty) {
            writeln!(
                out,
                "valid: the {foreign} with variables that the input lacks, taken together"
            )?;
        }
        for Refuted { rule, line, witness } in self.invalid.iter().flatten() {
            writeln!(out, "invalid (line {line}): {}", vocabulary.show(rule))?;
            writeln!(out, "  counterexample: {}", witness.show(vocabulary))?;
        }
        let ratio = |part, whole| format!("{} ({part} of {whole}", round(share(part, whole), 4));
        if let Some(valid) = self.valid().filter(|_| self.rules > 0 || self.foreign == 0) {
            writeln!(out, "precision: {} rules are valid)", ratio(valid, self.rules))?;
        }
        let Some(Measurement { errors, is_exact, recall }) = &self.measurement else {
            return writeln!(out, "stopped: the check did not finish");
        };
        match *recall {
            Some((part, whole)) => {
                writeln!(
                    out,
                    "recall: {} rules of the canonical basis follow)",
                    ratio(part, whole)
                )?;
            }
            None => writeln!(out, "recall: unknown (the canonical basis is out of reach)")?,
        }
        if *is_exact {
            writeln!(
                out,
                "error, exact over all {}:",
                count(1u64 << self.vocabulary.len(), "set")
            )?;
        } else {
            let (samples, confidence) =
                (count(options.samples, "fresh set"), percent(options.confidence));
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
        let entry = |Refuted { rule, line, witness }: &Refuted| {
            let mut entry = self.rule_vocabulary.json(rule);
            entry["line"] = json!(line);
            witness.add_to(&mut entry, &self.rule_vocabulary);
            entry
        };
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
            "variables": self.vocabulary.len(),
            "rules": self.rules,
            "invalid": self.invalid.as_ref().map(|invalid| invalid.iter().map(entry).collect_vec()),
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
            let names = |model: &VarSet| {
                model.iter().map(|own| self.rule_vocabulary.name(own)).collect_vec()
            };
            object["foreign_clauses"] = self.foreign.into();
            object["excluded_model"] = json!(self.excluded.as_ref().map(names));
        }
        mark_partial(&mut object, &self.left_out);
        object
    }
}
