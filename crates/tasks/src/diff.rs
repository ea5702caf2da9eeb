//! `diff`: the rules that one version of an input has and another lacks.

use std::collections::HashSet;
use std::io::{self, Write};

use derive_setters::Setters;
use hornpac_core::{Form, Rule, Status};
use hornpac_formats::{Format, Vocabulary};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::context::{Context, Event};
use crate::error::{Result, ResultExt};
use crate::findings::{Ending, Findings, lacks, write_json, write_warnings};
use crate::input::Input;
use crate::promise::{PromiseOptions, default_for};
use crate::rules::Draft;

use crate::strategy::{Method, Plan, Strategy};
use crate::words::{count, percent};

/// The options of [`diff`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct DiffOptions {
    /// Sets which rules to compare. [`Method::Approximate`] is exact if that is cheap.
    #[setters(into)]
    strategy: Strategy,
    /// Sets how close an approximation must be.
    promise: PromiseOptions,
    /// Sets the seed of all samples.
    seed: u64,
}

impl DiffOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

/// What only one version has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Changes {
    /// The names that both have, in this version's order.
    pub shared: Vocabulary,
    /// The names that the other lacks.
    pub variables: Vec<String>,
    /// Rules over the shared names that are valid here and refuted there.
    pub rules: Vec<Rule>,
}

/// How two versions differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// What was removed and lost.
    pub old: Changes,
    /// What was added and gained.
    pub new: Changes,
    /// How complete the lists of rules are.
    pub status: Status,
    meaning: String,
    /// The warnings about the two files.
    about_inputs: Vec<String>,
    warnings: Vec<String>,
}

/// Compares two versions of an input by name.
pub fn diff(
    old: &Input,
    new: &Input,
    options: &DiffOptions,
    context: &Context,
) -> Result<Difference> {
    let context = &context.begin(&[]);
    let promise = options.promise.resolve(default_for(old.domain()))?;
    let plan =
        Plan { seed: options.seed, ..Plan::new(options.strategy.clone(), promise, context)? };
    let [old, new] = without_numbered([old, new], context)?;
    let marked = |version, input: &Input| {
        input.warnings.iter().map(|text| format!("{version}: {text}")).collect_vec()
    };
    let about_inputs = [marked("old", &old), marked("new", &new)].concat();
    let ((old, mut removed), (new, mut added)) = (shared(&old, &new)?, shared(&new, &old)?);
    options.strategy.warn_of_size(old.vocabulary().len(), context);
    if old.vocabulary().is_empty() {
        context.warn("the two share no name");
    }

    context.stage("comparing");
    let mut status = Status::Exact;
    let same_clauses = have_the_same_clauses(&old, &new, context).unless_cancelled()?.flatten();
    if same_clauses != Some(true) {
        let first = own_rules(&plan, [&old, &new], &mut removed.rules, context)?;
        let second = own_rules(&plan, [&new, &old], &mut added.rules, context)?;
        status = if first == Status::Exact || second == Status::Stopped { second } else { first };
    }
    let (meaning, warnings) = (meaning(&status, options.strategy.complete), context.warnings());
    let warnings = [about_inputs.clone(), warnings].concat();
    let difference =
        Difference { old: removed, new: added, status, meaning, about_inputs, warnings };
    if same_clauses == Some(false) && difference.ending() == Ending::Done {
        context.note("the clauses differ, but no Horn rule was found that tells them apart");
    }
    Ok(difference)
}

/// Leaves out the variables that go by their number in a version that has names.
fn without_numbered(versions: [&Input; 2], context: &Context) -> Result<[Input; 2]> {
    let mut numbered = HashSet::new();
    for vocabulary in versions.map(Input::vocabulary) {
        let all = 0..vocabulary.len();
        if all.clone().any(|v| vocabulary.is_named(v)) {
            numbered
                .extend(all.filter(|&v| vocabulary.goes_by_number(v)).map(|v| vocabulary.name(v)));
        }
    }
    let [old, new] = versions.map(|input| -> Result<Input> {
        let own = input.vocabulary();
        let places = own.names().positions(|name| !numbered.contains(name));
        let mut kept = input.project(own.choose(places.map(|v| own.numbers()[v])))?;
        if let left @ 1.. = own.len() - kept.vocabulary().len() {
            let warning = format!(
                "only names can be matched, which leaves out {} with no name or a repeated one",
                count(left, "variable")
            );
            context.tell(Event::Warning(&format!("{}: {warning}", input.name)));
            kept.warnings.push(warning);
        }
        Ok(kept)
    });
    Ok([old?, new?])
}

/// `input` cut down to the names that `other` has too, and the names that this leaves out.
fn shared(input: &Input, other: &Input) -> Result<(Input, Changes)> {
    let own = input.vocabulary();
    let (both, rest): (Vec<_>, Vec<_>) =
        (0..own.len()).partition(|&v| other.vocabulary().get(own.name(v)).is_some());
    let variables = rest.into_iter().map(|v| own.name(v).to_owned()).collect();
    let shared = own.choose(both.into_iter().map(|v| own.numbers()[v]));
    Ok((input.project(shared.clone())?, Changes { shared, variables, rules: Vec::new() }))
}

/// Whether the two differ only in order and numbering, if both list their clauses.
fn have_the_same_clauses(old: &Input, new: &Input, context: &Context) -> Result<Option<bool>> {
    let Some((first, second)) = old.domain.statements().zip(new.domain.statements()) else {
        return Ok(None);
    };
    let (old, new, cancel) = (old.vocabulary().whole(), new.vocabulary().whole(), context.grace());
    Ok(Some(first.by_name(&old, &cancel)? == second.by_name(&new, &cancel)?))
}

/// Adds to `found` the heads of one version's valid rules that the other refutes, and tells how
/// complete they are.
fn own_rules(
    plan: &Plan,
    [input, other]: [&Input; 2],
    found: &mut Vec<Rule>,
    context: &Context,
) -> Result<Status> {
    let is_open = plan.method() == Method::Approximate;
    let outcome = match is_open.then(|| plan.exact_if_cheap(input.domain())).transpose()?.flatten()
    {
        Some(exact) => exact,
        None => plan.run(input.domain(), |_| ())?,
    };
    let rules =
        Draft::new(&outcome, input.vocabulary(), Some(Form::Minimal), context)?.document.rules;
    let there =
        input.vocabulary().names().filter_map(|name| other.vocabulary().get(name)).collect_vec();
    let (mut oracle, cancel) = (other.domain.oracle()?, context.grace());
    oracle.set_cancel(&cancel);
    for rule in &rules {
        let questions = rule.clauses().map(|clause| clause.rename(|v| there[v])).collect_vec();
        let answers = cancel.check().and_then(|()| oracle.implies_each(&questions));
        let Some(answers) = answers.unless_cancelled()? else { return Ok(Status::Stopped) };
        let refuted = rule.heads().zip(answers).filter(|(_, answer)| !answer.is_valid());
        let heads = refuted.map(|(head, _)| head).collect_vec();
        if !heads.is_empty() {
            let conclusion: Option<Vec<_>> = heads.into_iter().collect();
            found.push(Rule::with_conclusion(rule.premise().iter().copied(), conclusion));
        }
    }
    Ok(outcome.status)
}

/// What a status means for the comparison.
fn meaning(status: &Status, complete: usize) -> String {
    let follows = "follows from these and the rules that both have";
    let short = |literals| {
        format!(
            "every difference in Horn clauses of at most {} {follows}",
            count(literals, "literal")
        )
    };
    let proved = match complete {
        0 => "differences".into(),
        literals => short(literals) + "; longer ones",
    };
    match status {
        Status::Exact => format!("every difference in Horn rules {follows}"),
        &Status::Bounded(literals) => short(literals),
        Status::Pac(acceptance) => format!(
            "{proved} can be missing, since a version's rules were learned with a {} error of at \
             most {}, with probability {}; --exact looks for all",
            acceptance.promise.guarantee,
            acceptance.promise.epsilon,
            percent(1.0 - acceptance.promise.delta)
        ),
        _ => "the comparison did not finish, so any difference may be missing".into(),
    }
}

impl Findings for Difference {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => write_json(out, &self.json()),
            other => lacks(other),
        }
    }

    fn ending(&self) -> Ending {
        let is_empty = |side: &Changes| side.variables.is_empty() && side.rules.is_empty();
        match self.status {
            Status::Stopped => Ending::CutShort,
            _ if is_empty(&self.old) && is_empty(&self.new) => Ending::Done,
            _ => Ending::No,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Difference {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { old, new, status, meaning, .. } = self;
        writeln!(out, "# {status}, over {}: {meaning}", count(old.shared.len(), "shared name"))?;
        write_warnings(out, &self.about_inputs)?;
        for (side, change) in [(old, "removed"), (new, "added")] {
            let all = side.shared.whole();
            for name in &side.variables {
                writeln!(out, "{change}: {}", all.show_list(all.get(name)))?;
            }
        }
        for (side, change) in [(old, "lost"), (new, "gained")] {
            for rule in &side.rules {
                writeln!(out, "{change}: {}", side.shared.show(rule))?;
            }
        }
        Ok(())
    }

    fn json(&self) -> Value {
        let rules =
            |side: &Changes| side.rules.iter().map(|rule| side.shared.json(rule)).collect_vec();
        json!({
            "format_version": 1,
            "status": self.status.to_string(),
            "completeness": self.meaning,
            "shared": self.old.shared.len(),
            "removed": self.old.variables,
            "added": self.new.variables,
            "lost": rules(&self.old),
            "gained": rules(&self.new),
            "warnings": self.about_inputs,
        })
    }
}
