//! `hornpac diff`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use hornpac::formats::Vocabulary;
use hornpac::{Algorithm, Cancel, Error, Form, Outcome, Rule, Status};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::console::{self, count, percent};
use crate::input::{Input, InputOptions};
use crate::method::{Method, Plan};
use crate::options::{FindingsOptions, LearningOptions, PromiseOptions, RunOptions, Style};
use crate::output::{Output, write_json};
use crate::{Exit, presentation, progress, stop};

#[derive(Args)]
#[command(
    after_help = "Without --exact or --max-literals, it is exact if that is cheap, and samples if not."
)]
pub struct Diff {
    /// The earlier version
    old: PathBuf,
    /// The later version
    new: PathBuf,
    #[command(flatten)]
    promise: PromiseOptions,
    #[command(flatten)]
    learning: LearningOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reading: InputOptions,
    #[command(flatten)]
    output: FindingsOptions,
}

/// One version, cut down to the shared names, and what only it has.
struct Side {
    input: Input,
    variables: Vec<String>,
    rules: Vec<Rule>,
    status: Status,
}

impl Diff {
    pub fn run(self) -> Result<Exit> {
        let cancel = stop::within(&Cancel::new(), self.learning.time_limit);
        let plan = self.learning.plan(
            Algorithm::Closure,
            self.promise.promise()?,
            self.running.seed_and_threads(),
            &cancel,
        );
        let [old, new] = without_numbered(self.reading.load_versions([&self.old, &self.new])?)?;
        let output = Output::prepare(self.output.output.as_deref(), &[&self.old, &self.new])?;
        stop::on_interrupt(&cancel)?;

        let (old_names, new_names) = (old.vocabulary.clone(), new.vocabulary.clone());
        let (mut old, mut new) =
            (Side::new("old", old, &new_names)?, Side::new("new", new, &old_names)?);
        self.learning.warn_of_size(old.input.vocabulary.len());
        if old.input.vocabulary.is_empty() {
            console::warn("the two share no name");
        }
        if !are_the_same_clauses(&old.input, &new.input) {
            let _spinner = progress::spinner("comparing");
            old.find_own_rules(&new.input, learn(&plan, &old.input)?, &cancel)?;
            new.find_own_rules(&old.input, learn(&plan, &new.input)?, &cancel)?;
            let is_alike = |side: &Side| {
                side.rules.is_empty()
                    && side.variables.is_empty()
                    && side.input.formula().is_some()
                    && side.status != Status::Stopped
            };
            if is_alike(&old) && is_alike(&new) {
                console::note(
                    "the clauses differ, but no Horn rule was found that tells them apart",
                );
            }
        }

        let completeness = self.completeness(&old.status, &new.status);
        output.write(|out| match self.output.style() {
            Style::Text => write_text(out, &old, &new, &completeness),
            Style::Json => write_json(out, &json(&old, &new, &completeness)),
        })?;
        let is_empty = |side: &Side| side.variables.is_empty() && side.rules.is_empty();
        Ok(match completeness.0 {
            Status::Stopped => stop::exit_for(&cancel),
            _ if is_empty(&old) && is_empty(&new) => Exit::Done,
            _ => Exit::No,
        })
    }

    /// The weaker of two statuses, and what it means for the comparison.
    fn completeness(&self, old: &Status, new: &Status) -> (Status, String) {
        let weaker = if *old == Status::Exact || *new == Status::Stopped { new } else { old };
        let follows = "follows from these and the rules that both have";
        let short = |literals| {
            format!(
                "every difference in Horn clauses of at most {} {follows}",
                count(literals, "literal")
            )
        };
        let proved = match self.learning.complete {
            0 => "differences".into(),
            literals => short(literals) + "; longer ones",
        };
        let meaning = match weaker {
            Status::Exact => format!("every difference in Horn rules {follows}"),
            &Status::Bounded(literals) => short(literals),
            Status::Pac(acceptance) => format!(
                "{proved} can be missing, since a version's rules were learned with a {} error of \
                 at most {}, with probability {}; --exact looks for all",
                acceptance.promise.guarantee,
                acceptance.promise.epsilon,
                percent(1.0 - acceptance.promise.delta)
            ),
            _ => "the comparison did not finish, so any difference may be missing".into(),
        };
        (weaker.clone(), meaning)
    }
}

/// Leaves out the variables that go by their number in a version that has names.
fn without_numbered(versions: [Input; 2]) -> Result<[Input; 2]> {
    let mut numbered = HashSet::new();
    for Input { vocabulary, .. } in &versions {
        let all = 0..vocabulary.len();
        if all.clone().any(|v| vocabulary.is_named(v)) {
            let unmatched = all.filter(|&v| vocabulary.goes_by_number(v));
            numbered.extend(unmatched.map(|v| vocabulary.name(v).to_owned()));
        }
    }
    let [old, new] = versions.map(|mut input| {
        let own = &input.vocabulary;
        let places = own.names().positions(|name| !numbered.contains(name));
        let kept = own.choose(places.map(|v| own.numbers()[v]));
        if let left @ 1.. = own.len() - kept.len() {
            let warning = format!(
                "only names can be matched, which leaves out {} with no name or a repeated one",
                count(left, "variable")
            );
            console::warn(format!("{}: {warning}", input.source.name()));
            input.warnings.push(warning);
        }
        input.with_vocabulary(kept)
    });
    Ok([old?, new?])
}

fn learn(plan: &Plan, input: &Input) -> Result<Outcome> {
    if plan.method == Method::Approximate
        && let Some(outcome) = plan.exact_if_cheap(input)?
    {
        return Ok(outcome);
    }
    Ok(plan.run(input, |_| ())?.0)
}

/// Whether the two differ only in the order of their clauses and the numbers of their variables.
fn are_the_same_clauses(old: &Input, new: &Input) -> bool {
    let clauses = |input: &Input| -> Option<HashSet<Vec<(String, bool)>>> {
        let all = input.vocabulary.whole();
        let literal = |&lit: &i32| (all.name(lit.unsigned_abs() as usize - 1).to_owned(), lit > 0);
        let clauses = input.formula()?.cnf.clauses();
        Some(clauses.map(|clause| clause.iter().map(literal).sorted().collect()).collect())
    };
    clauses(old).is_some_and(|old| Some(old) == clauses(new))
}

impl Side {
    fn new(version: &str, mut input: Input, other: &Vocabulary) -> Result<Self> {
        input.warnings.iter_mut().for_each(|text| *text = format!("{version}: {text}"));
        let own = &input.vocabulary;
        let (shared, rest): (Vec<_>, Vec<_>) =
            (0..own.len()).partition(|&v| other.get(own.name(v)).is_some());
        let variables = rest.into_iter().map(|v| own.name(v).to_owned()).collect();
        let shared = own.choose(shared.into_iter().map(|v| own.numbers()[v]));
        Ok(Self {
            input: input.with_vocabulary(shared)?,
            variables,
            rules: Vec::new(),
            status: Status::Exact,
        })
    }

    /// Keeps, of this side's valid rules, the heads that `other` refutes.
    fn find_own_rules(&mut self, other: &Input, outcome: Outcome, cancel: &Cancel) -> Result<()> {
        let vocabulary = &self.input.vocabulary;
        let document = presentation::document(&outcome, vocabulary, Form::Minimal, cancel);
        let cancel = presentation::with_grace(&document.status, cancel);
        self.status = document.status;
        let there = vocabulary.names().filter_map(|name| other.vocabulary.get(name)).collect_vec();
        let mut oracle = other.oracle()?;
        oracle.set_cancel(&cancel);
        for rule in &document.rules {
            let (premise, mut refuted) = (rule.premise().iter().copied(), Vec::new());
            for head in rule.heads() {
                match oracle.implies(&Rule::clause(premise.clone(), head).rename(|v| there[v])) {
                    Err(Error::Cancelled) => {
                        self.status = Status::Stopped;
                        return Ok(());
                    }
                    answer => refuted.extend((!answer?.is_valid()).then_some(head)),
                }
            }
            if !refuted.is_empty() {
                self.rules.push(Rule::with_conclusion(
                    premise,
                    refuted.into_iter().collect::<Option<Vec<_>>>(),
                ));
            }
        }
        Ok(())
    }
}

fn write_text(
    out: &mut dyn Write,
    old: &Side,
    new: &Side,
    (status, meaning): &(Status, String),
) -> io::Result<()> {
    writeln!(
        out,
        "# {status}, over {}: {meaning}",
        count(old.input.vocabulary.len(), "shared name")
    )?;
    old.input.write_warnings(out)?;
    new.input.write_warnings(out)?;
    for (side, change) in [(old, "removed"), (new, "added")] {
        let all = side.input.vocabulary.whole();
        for name in &side.variables {
            writeln!(out, "{change}: {}", all.show_list(all.get(name)))?;
        }
    }
    for (side, change) in [(old, "lost"), (new, "gained")] {
        side.rules
            .iter()
            .try_for_each(|rule| writeln!(out, "{change}: {}", side.input.vocabulary.show(rule)))?;
    }
    Ok(())
}

fn json(old: &Side, new: &Side, (status, meaning): &(Status, String)) -> Value {
    let rules =
        |side: &Side| side.rules.iter().map(|rule| side.input.vocabulary.json(rule)).collect_vec();
    json!({
        "format_version": 1,
        "status": status.to_string(),
        "completeness": meaning,
        "shared": old.input.vocabulary.len(),
        "removed": old.variables,
        "added": new.variables,
        "lost": rules(old),
        "gained": rules(new),
        "warnings": ([&old.input.warnings[..], &new.input.warnings].concat()),
    })
}
