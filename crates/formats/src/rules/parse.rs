//! Rule files as text, JSON and DIMACS.

use std::collections::BTreeMap;

use hornpac_core::Rule;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::literals::Literal;
use super::{Heading, RuleFile, csv, json};
use crate::error::excerpt;
use crate::recognize::{Content, Dialect};
use crate::syntax::{self, Line, Token};
use crate::{Dimacs, Error, Result, Source, Vocabulary, limits};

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
    match Content::of(source) {
        Content::Cnf => dimacs(source),
        Content::Json => match Dialect::of_json(source) {
            Some(dialect) => Err(Error::new(dialect.refusal())),
            None => json(source),
        },
        Content::RuleColumns => csv::read(source, is_known),
        _ => text(source, is_known),
    }
}

fn text(source: &Source, is_known: &dyn Fn(&str) -> bool) -> Result<RuleFile> {
    let is_typed = !source.has_status("#");
    // What hornpac writes has no notation but its own.
    let is_name = |name: &str| !is_typed || is_known(name);
    let (mut statements, mut pairs) = (Vec::new(), 0);
    for (line, text) in source.lines().filter(|(_, text)| !text.starts_with('#')) {
        source.check_intact(line, text)?;
        for statement in line_of_text(text, &is_name).map_err(|error| error.on_line(line))? {
            if let Statement::Group(names) = &statement {
                pairs += names.len() * names.len().saturating_sub(1) / 2;
            }
            statements.push((line, statement));
        }
        if pairs > limits::GROUP_PAIRS {
            let limit = limits::GROUP_PAIRS;
            let cause = format!("the groups stand for more than the limit of {limit} conflicts");
            return Err(Error::at(line, cause));
        }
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

fn line_of_text(text: &str, is_name: &dyn Fn(&str) -> bool) -> Result<Vec<Statement>> {
    let Line::Rule { premise, conclusion, is_mutual } = Line::parse(text, is_name)? else {
        return Ok(vec![group(text)?]);
    };
    for token in premise.iter().chain(&conclusion) {
        if let Token::Name(name) = token
            && syntax::has_operator(name)
            && !is_name(name)
        {
            return Err(Error::new(format!(
                "{} may be one name or several; put quotes round it, or write names with commas between them and `not` for a negation",
                excerpt(name)
            )));
        }
    }
    let comment = text.rsplit_once('#').map_or("", |(_, comment)| comment);
    let confidence = comment.split_once(", confidence ").map(|(_, figure)| figure);
    let mut rules = vec![named(&premise, &conclusion)?.with_confidence(confidence)];
    if is_mutual && conclusion != [Token::False] {
        rules.push(named(&conclusion, &premise)?);
    }
    Ok(rules)
}

fn group(text: &str) -> Result<Statement> {
    let names = |list: &str| -> Result<Vec<String>> {
        Ok(syntax::names(&syntax::tokens(list)?)?.into_iter().unique().collect())
    };
    if let Some(list) = text.strip_prefix(syntax::ALL_OR_NONE) {
        return names(list).map(Statement::Equivalence);
    }
    let expected = || Error::new(format!("expected a rule `a, b -> c`, found {}", excerpt(text)));
    let names = names(text.strip_prefix(syntax::AT_MOST_ONE).ok_or_else(expected)?)?;
    if names.len() > limits::GROUP {
        let limit = limits::GROUP;
        return Err(Error::new(format!("more than the limit of {limit} names in a group")));
    }
    Ok(Statement::Group(names))
}

pub(super) fn named(premise: &[Token], conclusion: &[Token]) -> Result<Statement> {
    let (premise, conclusion) = syntax::sides(premise, conclusion)?;
    Ok(Statement::Rule(Named { premise, conclusion, confidence: None }))
}

fn json(source: &Source) -> Result<RuleFile> {
    let (heading, rules) = json::read(source)?;
    let statements = rules.into_iter().map(|(line, rule)| (line, Statement::Rule(rule)));
    let file = assemble(source, heading, statements.collect());
    if file.heading.has_negations { listed_literals(file) } else { Ok(file) }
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

fn dimacs(source: &Source) -> Result<RuleFile> {
    let Dimacs { cnf, lines, vocabulary, warnings, declares_vocabulary, .. } =
        Dimacs::read(source)?;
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
    let side = |names: &Vec<String>| {
        names.iter().filter_map(|name| places.get(name)).copied().collect_vec()
    };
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
