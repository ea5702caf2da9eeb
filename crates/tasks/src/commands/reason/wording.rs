//! An input's statements as its author would say them.

use hornpac_features::{Encoding, Group, GroupKind, Inference, Relation, Step};
use hornpac_formats::{Vocabulary, printable};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::domain::Statements;

/// A sentence lists no more members of a group than this.
const MOST_NAMED: usize = 6;

/// A sentence quotes no more characters of a constraint than this. Its line tells the rest, and a page has it.
const MOST_QUOTED: usize = 140;

pub(crate) struct Wording<'a> {
    statements: &'a Statements,
    /// Any choice of the input's variables, without negations.
    variables: &'a Vocabulary,
}

impl<'a> Wording<'a> {
    pub(crate) fn new(statements: &'a Statements, variables: &'a Vocabulary) -> Self {
        Self { statements, variables }
    }

    pub(super) fn literal(&self, literal: i32) -> String {
        self.variables.show_literal(literal)
    }

    /// A literal with its name as it is.
    pub(super) fn json_literal(&self, literal: i32) -> String {
        let name = self.variables.name_of_number(literal.unsigned_abs() as usize);
        if literal > 0 { name.into() } else { format!("not {name}") }
    }

    /// A statement as `line 7: a -> b`.
    pub(crate) fn quote(&self, statement: usize) -> String {
        format!("{}: {}", self.place(statement), self.text(statement))
    }

    pub(crate) fn json(&self, statement: usize) -> Value {
        let (line, file) = self.line_and_file(statement);
        let mut object = json!({"line": line});
        if let Some(file) = file {
            object["file"] = file.into();
        }
        if self.statements.encoding.is_none() {
            object["literals"] = self.statements.cnf.clause(statement).into();
        }
        object["text"] = self.text(statement).into();
        object
    }

    /// A statement as `step` uses it, and what comes of that.
    pub(super) fn sentence(&self, statement: usize, step: &Step, upshot: Option<String>) -> String {
        let Some(encoding) = &self.statements.encoding else {
            return [self.quote(statement)].into_iter().chain(upshot).join("  # ");
        };
        let text = match encoding.relations()[statement] {
            Relation::AtMost(group) => self.alternatives(&encoding.model().groups()[group], step),
            Relation::Constraint(_) => {
                Some(format!("the constraint {}", shortened(&self.text(statement))))
            }
            _ => None,
        };
        let said =
            format!("{}, {}", text.unwrap_or_else(|| self.text(statement)), self.place(statement));
        [said].into_iter().chain(upshot).join("; ")
    }

    /// The whole of a constraint that a [sentence](Self::sentence) quotes only in part.
    pub(super) fn if_shortened(&self, statement: usize) -> Option<String> {
        let relation = self.statements.encoding.as_ref()?.relations()[statement];
        let text = matches!(relation, Relation::Constraint(_)).then(|| self.text(statement))?;
        (shortened(&text) != text).then(|| printable(&text).into())
    }

    fn line_and_file(&self, statement: usize) -> (usize, Option<&str>) {
        let Some(encoding) = &self.statements.encoding else {
            return (self.statements.lines[statement], None);
        };
        let place = encoding.place(statement);
        (place.line, place.file.checked_sub(1).map(|import| &*encoding.model().imports()[import]))
    }

    fn place(&self, statement: usize) -> String {
        match self.line_and_file(statement) {
            (line, Some(file)) => format!("line {line} of {file}"),
            (line, None) => format!("line {line}"),
        }
    }

    pub(crate) fn text(&self, statement: usize) -> String {
        match &self.statements.encoding {
            Some(encoding) => self.relation(encoding, encoding.relations()[statement]),
            None => self.variables.show_clause(self.statements.cnf.clause(statement)),
        }
    }

    fn feature(&self, feature: usize) -> String {
        self.literal(feature as i32 + 1)
    }

    fn relation(&self, encoding: &Encoding, relation: Relation) -> String {
        let model = encoding.model();
        let parent = |feature| {
            model.group_of(feature).map(|group| self.feature(group.parent)).unwrap_or_default()
        };
        match relation {
            Relation::Child(feature) => {
                format!("{} is under {}", self.feature(feature), parent(feature))
            }
            Relation::Mandatory(feature) => {
                format!("{} is mandatory under {}", self.feature(feature), parent(feature))
            }
            Relation::AtLeast(index) | Relation::AtMost(index) => {
                let group = &model.groups()[index];
                let GroupKind::Between(least, most) = group.kind else { return String::new() };
                let amount = match relation {
                    Relation::AtMost(_) if most == 0 => "allows none".into(),
                    Relation::AtMost(_) if most == 1 => "allows only one".into(),
                    Relation::AtMost(_) => format!("allows at most {most}"),
                    _ if least == 1 => "needs one".into(),
                    _ => format!("needs at least {least}"),
                };
                format!("{} {amount} of {}", self.feature(group.parent), self.list(&group.members))
            }
            Relation::Constraint(index) => model.constraints()[index].text.clone(),
            _ => format!("{} is the root", self.feature(0)),
        }
    }

    /// "A is an alternative to B under P", if that is how `step` uses the group.
    fn alternatives(&self, group: &Group, step: &Step) -> Option<String> {
        let excluded =
            if let Inference::Literals(literals) = &step.inference { &literals[..] } else { &[] };
        let features = step
            .given
            .iter()
            .chain(excluded)
            .map(|literal| literal.unsigned_abs() as usize - 1)
            .collect_vec();
        let [first, others @ ..] = &features[..] else { return None };
        (matches!(group.kind, GroupKind::Between(_, 1)) && !others.is_empty()).then(|| {
            format!(
                "{} is an alternative to {} under {}",
                self.feature(*first),
                self.list(others),
                self.feature(group.parent)
            )
        })
    }

    fn list(&self, features: &[usize]) -> String {
        let names = |some: &[usize]| some.iter().map(|&feature| self.feature(feature)).join(", ");
        match features {
            [] | [_] => names(features),
            _ if features.len() > MOST_NAMED => {
                format!(
                    "{} and {} more",
                    names(&features[..MOST_NAMED / 2]),
                    features.len() - MOST_NAMED / 2
                )
            }
            [first @ .., last] => format!("{} and {}", names(first), self.feature(*last)),
        }
    }
}

pub(crate) fn shortened(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(MOST_QUOTED) else { return text.into() };
    format!("{} …", text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words))
}
