//! Why a claim holds, as an argument in the input's own words.

mod wording;

use std::collections::HashSet;

use hornpac_core::{Cancel, Result};
use hornpac_features::{Claim, Inference, Step, Switches, argue};
use hornpac_formats::{Vocabulary, printable};
use itertools::Itertools;
use serde_json::{Value, json};
pub(crate) use wording::{Wording, shortened};

use crate::domain::Statements;

/// A line of an argument.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) text: String,
    /// The constraint that it quotes only the start of.
    pub(crate) whole: Option<String>,
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, whole: None }
    }
}

/// An argument for people and for programs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    /// Indented by their depth.
    pub(crate) lines: Vec<Line>,
    /// The statements that it rests on, ascending.
    pub(crate) used: Vec<usize>,
    /// The features that it shows to be selected outside any case, by their numbers less one.
    pub(crate) selected: Vec<usize>,
    /// Each statement once, in the order of its first use.
    statements: Vec<Value>,
    steps: Vec<Value>,
}

impl Reason {
    /// The argument by which the statements that are `used` prove `claims`.
    fn new(
        statements: &Statements,
        variables: &Vocabulary,
        used: &[usize],
        claims: &[Claim],
        cancel: &Cancel,
    ) -> Result<Self> {
        let wording = Wording::new(statements, variables);
        let steps = argue(statements.grouped(), used, claims, cancel)?;
        let order =
            steps.iter().filter_map(|step| step.statement).chain(used.iter().copied()).unique();
        let derived = steps.iter().flat_map(|step| match &step.inference {
            Inference::Literals(literals) if step.depth == 0 => &literals[..],
            _ => &[],
        });
        Ok(Self {
            lines: lines(&steps, &wording),
            used: used.into(),
            selected: derived.filter_map(|&literal| usize::try_from(literal - 1).ok()).collect(),
            statements: order.map(|statement| wording.json(statement)).collect(),
            steps: steps.iter().map(|step| json_of(step, &wording)).collect(),
        })
    }

    /// An argument for `claims` that can spare no statement. They must be valid without those that are
    /// `removed`. The `switches` are those of the `statements`.
    pub(crate) fn find(
        switches: &mut Switches,
        statements: &Statements,
        variables: &Vocabulary,
        claims: &[Claim],
        removed: &[usize],
    ) -> Result<Self> {
        let used =
            switches.reason(statements.grouped(), claims, removed)?.expect("the claims are valid");
        Self::new(statements, variables, &used, claims, switches.cancel())
    }

    /// Whether it needs no statement.
    pub(crate) fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    pub(crate) fn add_to(&self, object: &mut Value) {
        object["clauses"] = json!(self.statements);
        object["argument"] = json!(self.steps);
    }
}

/// A line for each step. A case that goes just as an earlier one did is not spelled out again.
fn lines(steps: &[Step], wording: &Wording<'_>) -> Vec<Line> {
    let said = steps.iter().map(|step| printable(&say(step, wording)).into_owned()).collect_vec();
    let (mut lines, mut cases, mut place) = (Vec::new(), HashSet::new(), 0);
    while let Some(step) = steps.get(place) {
        let mut line = "  ".repeat(step.depth) + &said[place];
        if matches!(step.inference, Inference::Case(_)) {
            let length =
                steps[place + 1..].iter().take_while(|inner| inner.depth > step.depth).count();
            if length == 0 {
                line += " as claimed";
            } else if length > 1 && !cases.insert(&said[place..=place + length]) {
                line += " as above";
                place += length;
            }
        }
        let whole = step.statement.and_then(|statement| wording.if_shortened(statement));
        lines.push(Line { text: line, whole });
        place += 1;
    }
    lines
}

fn say(step: &Step, wording: &Wording<'_>) -> String {
    let list = |literals: &[i32], joint| {
        literals.iter().map(|&literal| wording.literal(literal)).join(joint)
    };
    let upshot = match &step.inference {
        Inference::Suppose(premise) if premise.is_empty() => return "in any product:".into(),
        Inference::Suppose(premise) => return format!("suppose {}:", list(premise, ", ")),
        Inference::Case(case) => return format!("case {}:", wording.literal(*case)),
        Inference::Cases(cases) if step.statement.is_none() => {
            return format!("either {}", list(cases, " or "));
        }
        Inference::Cases(cases) => Some(format!("so {}", list(cases, " or "))),
        Inference::Literals(literals) => Some(format!("so {}", list(literals, ", "))),
        Inference::Contradiction => Some("a contradiction".into()),
        _ => None,
    };
    step.statement.map(|statement| wording.sentence(statement, step, upshot)).unwrap_or_default()
}

fn json_of(step: &Step, wording: &Wording<'_>) -> Value {
    let list = |literals: &[i32]| {
        literals.iter().map(|&literal| wording.json_literal(literal)).collect::<Value>()
    };
    let mut object = step.statement.map_or(json!({}), |statement| wording.json(statement));
    object["depth"] = step.depth.into();
    let (key, value) = match &step.inference {
        Inference::Suppose(premise) => ("suppose", list(premise)),
        Inference::Literals(literals) => ("so", list(literals)),
        Inference::Contradiction => ("so", Value::Null),
        Inference::Cases(cases) => ("cases", list(cases)),
        Inference::Case(case) => ("case", wording.json_literal(*case).into()),
        _ => return object,
    };
    object[key] = value;
    object
}
