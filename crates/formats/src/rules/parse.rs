//! Rule files as text, JSON and DIMACS.

use std::collections::BTreeMap;

use hornpac_core::Rule;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::literals::Literal;
use super::{Heading, RuleFile, csv};
use crate::error::excerpt;
use crate::recognize::RuleSyntax;
use crate::syntax::{self, Token};
use crate::write::FORMAT_VERSION;
use crate::{Dimacs, Error, Result, Scaling, Source, Vocabulary, limits, textbook};

/// A rule by its names.
#[derive(Deserialize)]
pub(super) struct Named {
    premise: Vec<String>,
    // A conclusion that was forgotten must not read as false.
    #[serde(deserialize_with = "Option::deserialize")]
    conclusion: Option<Vec<String>>,
    confidence: Option<f64>,
}

/// What one line or object says.
pub(super) enum Statement {
    Rule(Named),
    /// At most one of these holds.
    Group(Vec<String>),
    /// These imply each other.
    Equivalence(Vec<String>),
}

impl Statement {
    /// The statement with the confidence that `text` starts with, if it is a rule.
    pub(super) fn with_confidence(mut self, text: Option<&str>) -> Self {
        if let (Self::Rule(rule), Some(text)) = (&mut self, text) {
            rule.confidence = text.split([',', ' ']).next().and_then(|number| number.parse().ok());
        }
        self
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let (first, second) = match self {
            Self::Rule(rule) => (&rule.premise[..], rule.conclusion.as_deref()),
            Self::Group(names) | Self::Equivalence(names) => {
                (if names.len() > 1 { &names[..] } else { &[] }, None)
            }
        };
        first.iter().chain(second.unwrap_or_default())
    }
}

pub(super) fn any(source: &Source, is_known: &dyn Fn(&str) -> bool) -> Result<RuleFile> {
    match RuleSyntax::of(source) {
        RuleSyntax::Text => text(source, is_known),
        RuleSyntax::Dimacs => dimacs(source),
        RuleSyntax::Json => json(source),
        RuleSyntax::Csv => csv::read(source, is_known),
    }
}

/// Whether a file starts as those do that hornpac writes.
pub(crate) fn has_status(source: &Source, mark: &str) -> bool {
    let starts_with =
        |status| source.text().trim_start().starts_with(&format!("{mark} {status}: "));
    ["pac", "exact", "bounded", "stopped", "open", "partial"].iter().any(starts_with)
}

fn text(source: &Source, is_known: &dyn Fn(&str) -> bool) -> Result<RuleFile> {
    let (mut statements, mut pairs) = (Vec::new(), 0);
    let is_typed = !has_status(source, "#");
    for (line, text) in source.lines().filter(|(_, text)| !text.starts_with('#')) {
        source.check_intact(line, text)?;
        let at_line = |error: Error| error.on_line(line);
        let figures =
            text.rsplit_once('#').and_then(|(_, comment)| comment.split_once(", confidence "));
        let confidence = figures.map(|(_, rest)| rest);
        let typed =
            is_typed.then(|| textbook::rule(text, is_known)).transpose().map_err(at_line)?;
        if let Some(([left, right], is_mutual)) = typed.flatten() {
            let is_doubtful = |token: &&Token| matches!(token, Token::Name(name) if textbook::has_operator(name) && !is_known(name));
            if let Some(Token::Name(name)) = left.iter().chain(&right).find(is_doubtful) {
                let name = excerpt(name);
                let cause = format!(
                    "{name} may be one name or several; put quotes round it, or write names with commas between them and `not` for a negation"
                );
                return Err(Error::at(line, cause));
            }
            statements
                .push((line, named(&left, &right).map_err(at_line)?.with_confidence(confidence)));
            if is_mutual && right != [Token::False] {
                statements.push((line, named(&right, &left).map_err(at_line)?));
            }
            continue;
        }
        let statement = line_of_text(text).map_err(at_line)?.with_confidence(confidence);
        if let Statement::Group(names) = &statement {
            pairs += names.len() * names.len().saturating_sub(1) / 2;
        }
        if pairs > limits::GROUP_PAIRS {
            let limit = limits::GROUP_PAIRS;
            let cause = format!("the groups stand for more than the limit of {limit} conflicts");
            return Err(Error::at(line, cause));
        }
        statements.push((line, statement));
    }
    if is_typed && statements.is_empty() {
        return Err(Error::new("it has only comments, and no rule"));
    }
    let file = assemble(source, Heading::in_comments(source, "#")?, statements);
    if file.heading.has_negations || (is_typed && file.has_apparent_negations_for(is_known)) {
        return Ok(file.with_negations_for(is_known));
    }
    Ok(file)
}

fn line_of_text(text: &str) -> Result<Statement> {
    let tokens = syntax::tokens(text)?;
    if let Some((premise, conclusion)) =
        tokens.split(|token| *token == Token::Arrow).collect_tuple()
    {
        return named(premise, conclusion);
    }
    if let Some(list) = text.strip_prefix(syntax::ALL_OR_NONE) {
        let names = syntax::names(&syntax::tokens(list)?)?;
        return Ok(Statement::Equivalence(names.into_iter().unique().collect()));
    }
    let Some(group) = text.strip_prefix(syntax::AT_MOST_ONE) else {
        return Err(Error::new(format!("expected a rule `a, b -> c`, found {}", excerpt(text))));
    };
    let names = syntax::names(&syntax::tokens(group)?)?;
    if names.len() > limits::GROUP {
        return Err(Error::new(format!(
            "more than the limit of {} names in a group",
            limits::GROUP
        )));
    }
    Ok(Statement::Group(names.into_iter().unique().collect()))
}

pub(super) fn named(premise: &[Token], conclusion: &[Token]) -> Result<Statement> {
    let (premise, conclusion) = syntax::sides(premise, conclusion)?;
    Ok(Statement::Rule(Named { premise, conclusion, confidence: None }))
}

fn json(source: &Source) -> Result<RuleFile> {
    #[derive(Deserialize)]
    struct Version {
        format_version: Option<u64>,
        rules: Option<serde::de::IgnoredAny>,
    }
    #[derive(Deserialize)]
    struct Saved<'a> {
        variables: Option<Vec<String>>,
        scaling: Option<Scaling>,
        #[serde(default)]
        negated: bool,
        #[serde(default)]
        addition: bool,
        #[serde(default)]
        tests_begun: u64,
        #[serde(default)]
        left_out: BTreeMap<String, usize>,
        #[serde(borrow)]
        rules: Vec<&'a RawValue>,
    }

    let text = source.text();
    source.lines().try_for_each(|(line, text)| source.check_intact(line, text))?;
    let failed = |first_line: usize, error: serde_json::Error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        Error::at(first_line + error.line().max(1) - 1, format!("not JSON rules: {cause}"))
    };
    let value: &RawValue = serde_json::from_str(text).map_err(|error| failed(1, error))?;
    let version = serde_json::from_str::<Version>(text).ok().filter(|it| {
        value.get().starts_with('{') && (it.format_version.is_some() || it.rules.is_some())
    });
    let foreign = "not JSON rules: this seems to be another tool's JSON; --input-format lists what can be read";
    let version = version.ok_or_else(|| Error::at(1, foreign))?;
    if let Some(newer) = version.format_version.filter(|&version| version > FORMAT_VERSION) {
        return Err(Error::new(format!("format version {newer} needs a newer hornpac")));
    }
    let saved: Saved<'_> = serde_json::from_str(text).map_err(|error| failed(1, error))?;
    let (mut line, mut counted) = (1, 0);
    let rules = saved.rules.iter().map(|raw| {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, offset)..offset].matches('\n').count();
        let rule = serde_json::from_str(raw.get()).map_err(|error| failed(line, error))?;
        Ok((line, Statement::Rule(rule)))
    });
    let Saved { variables, scaling, negated, addition, tests_begun, .. } = &saved;
    let mut heading = Heading {
        is_addition: *addition,
        is_result: variables.is_some(),
        scaling: scaling.clone(),
        variables: variables.clone(),
        ..Heading::default()
    };
    for (kind, &number) in &saved.left_out {
        heading.left_out.add(&kind.replace('_', " "), number);
    }
    heading.count_tests(Some(*tests_begun))?;
    let file = assemble(source, heading, rules.collect::<Result<_>>()?);
    if *negated { listed_literals(file) } else { Ok(file) }
}

/// JSON lists the variables, and then their negations in the same order.
fn listed_literals(file: RuleFile) -> Result<RuleFile> {
    let names = file.vocabulary.names().collect_vec();
    let (variables, negations) = names.split_at(names.len() / 2);
    let negates = |(negation, name): (&&str, &&str)| negation.starts_with(&format!("not {name}"));
    if variables.len() != negations.len() || !negations.iter().zip(variables).all(negates) {
        let cause = "with `negated`, `variables` must list all names, and then `not NAME` for each";
        return Err(Error::new(cause));
    }
    let literals =
        |is_negated| variables.iter().map(move |&name| Literal { name: name.into(), is_negated });
    let literals = literals(false).chain(literals(true)).collect_vec();
    Ok(file.over_literals(&literals))
}

/// What hornpac writes starts with its status, and has a projection line unless it is over all.
pub(super) fn declares_vocabulary(source: &Source, file: &Dimacs) -> bool {
    has_status(source, "c") || file.projection.is_some()
}

fn dimacs(source: &Source) -> Result<RuleFile> {
    let file = Dimacs::read(source)?;
    let declares_vocabulary = declares_vocabulary(source, &file);
    let Dimacs { cnf, lines, vocabulary, warnings, .. } = file;
    let mentioned = cnf.clauses().flatten().map(|literal| literal.unsigned_abs() as usize);
    let vocabulary = vocabulary.choose(mentioned.chain(vocabulary.numbers().iter().copied()));
    let place = |literal: &i32| {
        vocabulary.numbers().partition_point(|&number| number < literal.unsigned_abs() as usize)
    };
    let rule = |(clause, &line): (&[i32], &usize)| {
        let heads = clause.iter().filter(|&&literal| literal > 0).map(place).dedup();
        let head = heads.at_most_one().map_err(|_| {
            Error::at(line, "this clause is no rule: it has more than one positive literal; for a formula, --negated takes any clause")
        })?;
        Ok(Rule::clause(clause.iter().filter(|&&literal| literal < 0).map(place), head))
    };
    let rules = cnf.clauses().zip(&lines).map(rule).collect::<Result<_>>()?;

    let file = source.name().into();
    Ok(RuleFile {
        vocabulary,
        rules,
        lines,
        confidences: BTreeMap::new(),
        warnings,
        heading: Heading::of_dimacs(source)?,
        file,
        declares_vocabulary,
        is_numbered: true,
    })
}

pub(super) fn assemble(
    source: &Source,
    heading: Heading,
    statements: Vec<(usize, Statement)>,
) -> RuleFile {
    let declared = &heading.variables;
    let declares_vocabulary = declared.is_some();
    let mentioned = statements.iter().flat_map(|(_, statement)| statement.names());
    let names = declared.iter().flatten().chain(mentioned).unique().collect_vec();
    let places: FxHashMap<&String, usize> = names.iter().copied().zip(0..).collect();
    let side =
        |names: &Vec<String>| names.iter().filter_map(|it| places.get(it)).copied().collect_vec();
    let (mut rules, mut lines, mut confidences) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (line, statement) in &statements {
        match statement {
            Statement::Rule(Named { premise, conclusion, confidence }) => {
                confidences.extend(confidence.map(|confidence| (rules.len(), confidence)));
                rules.push(Rule::with_conclusion(side(premise), conclusion.as_ref().map(side)));
            }
            Statement::Group(names) => {
                let pairs = side(names).into_iter().array_combinations::<2>();
                rules.extend(pairs.map(Rule::conflict));
            }
            Statement::Equivalence(names) => {
                let cycle = side(names).into_iter().circular_tuple_windows();
                rules.extend(cycle.filter(|(a, b)| a != b).map(|(a, b)| Rule::new([a], [b])));
            }
        }
        lines.resize(rules.len(), *line);
    }
    RuleFile {
        vocabulary: Vocabulary::new(names.into_iter().cloned().map(Some)),
        rules,
        lines,
        confidences,
        warnings: Vec::new(),
        file: source.name().into(),
        declares_vocabulary,
        is_numbered: false,
        heading,
    }
}
