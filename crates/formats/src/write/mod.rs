//! Writing a result. Nothing written here depends on time, threads or paths.

mod csv;
mod dimacs;
mod dot;
mod figures;
mod groups;
mod heading;
mod html;
mod json;
mod lines;
mod remark;
mod uvl;

use std::io::{self, Write};

pub use figures::{floor, round};
use groups::Equivalences;
use hornpac_core::measure::ErrorBound;
use hornpac_core::{Counts, Form, Rule, Status, VarSet};
use hornpac_sat::Cnf;
pub use html::Page;
use lines::Lines;
pub use remark::Remark;
use serde_json::Value;
use strum::{Display, EnumString, VariantNames};

use crate::syntax::{ALL_OR_NONE, AT_MOST_ONE};
use crate::{LeftOut, Origin, Scaling, UvlStyle, Vocabulary};

/// The endings of formats in which no result is written.
const FOREIGN_ENDINGS: [&str; 29] = [
    "xlsx", "xlsm", "xlsb", "xls", "ods", "tsv", "tab", "arff", "cxt", "ctx", "cex", "fimi",
    "basket", "parquet", "xml", "rdf", "nt", "n3", "yaml", "yml", "smt2", "pdf", "doc", "docx",
    "odt", "svg", "png", "jpg", "zip",
];

/// A way to write rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// One rule a line: `a, b -> c`.
    #[default]
    Text,
    /// One object with the rules and all that is known about them.
    Json,
    /// Horn clauses in the input's numbering.
    Dimacs,
    /// The columns `premise` and `conclusion`, and `support` if it is known.
    Csv,
    /// A Graphviz drawing.
    Dot,
    /// Constraints to paste into a UVL model.
    Uvl,
    /// DIMACS whose only comments are a one-word name for each variable, as flamapy needs it.
    #[strum(serialize = "plain-dimacs")]
    PlainDimacs,
    /// A page that loads nothing.
    Html,
    /// OWL in Turtle. It is for axioms.
    Turtle,
    /// OWL's functional syntax. It is for axioms.
    Functional,
    /// LaTeX tables with booktabs. It is for reports.
    Tex,
}

impl Format {
    /// The formats that every result has.
    pub const BASIC: &[Self] = &[Self::Text, Self::Json];
    /// The formats of a result that is a list.
    pub const LISTS: &[Self] = &[Self::Text, Self::Json, Self::Csv];
    /// The formats of axioms.
    pub const AXIOMS: &[Self] = &[Self::Text, Self::Json, Self::Functional, Self::Turtle];
    /// The formats of rules over plain variables.
    pub const RULES: &[Self] = {
        use Format::*;
        &[Text, Json, Dimacs, Csv, Dot, Uvl, PlainDimacs, Html]
    };

    /// The usual ending of a file in this format.
    pub fn ending(self) -> String {
        match self {
            Self::Text => "txt".into(),
            Self::Turtle => "ttl".into(),
            Self::Functional => "ofn".into(),
            Self::Dimacs | Self::PlainDimacs => "cnf".into(),
            other => other.to_string(),
        }
    }

    /// Whether rules in this format can be read again.
    pub fn is_read_back(self) -> bool {
        matches!(self, Self::Text | Self::Json | Self::Dimacs) || self.loses_heading()
    }

    /// Whether it is read back, and yet has no place for what a result says about its rules.
    pub fn loses_heading(self) -> bool {
        matches!(self, Self::Csv | Self::PlainDimacs)
    }

    /// Whether a file's ending promises some format, be it one that hornpac cannot write.
    pub fn is_named_by(ending: &str) -> bool {
        Self::of_ending(ending).is_some()
            || FOREIGN_ENDINGS.contains(&ending.to_lowercase().as_str())
    }

    /// The format that a file's ending stands for.
    pub fn of_ending(ending: &str) -> Option<Self> {
        match ending.to_lowercase().as_str() {
            "txt" | "rules" => Some(Self::Text),
            "cnf" => Some(Self::Dimacs),
            "gv" => Some(Self::Dot),
            "htm" => Some(Self::Html),
            "ttl" | "owl" => Some(Self::Turtle),
            "ofn" => Some(Self::Functional),
            other => other.parse().ok(),
        }
    }
}

/// What a search says of the rules that it has listed, where no learner has run.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The status of a search that has finished.
    pub word: &'static str,
    /// Which rules it lists.
    pub meaning: String,
    /// The same as fields of JSON.
    pub fields: Vec<(&'static str, Value)>,
}

/// Rules, and what a reader should know about them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Document {
    /// The rules' variables.
    pub vocabulary: Vocabulary,
    /// The rules, in the order in which to write them.
    pub rules: Vec<Rule>,
    /// For rules of a table: how many rows have each premise.
    pub supports: Option<Vec<usize>>,
    /// For rules that may have exceptions: the confidence of each.
    pub confidences: Vec<f64>,
    /// For association rules: the lift of each.
    pub lifts: Vec<f64>,
    /// For rules that no learner has found: what the search says of them.
    pub listing: Option<Listing>,
    /// For rules of another logic: which of its rules the status is about.
    pub scope: Option<String>,
    /// The status is only about rules whose premise at least this many rows have.
    pub min_support: usize,
    /// What is promised about them.
    pub status: Status,
    /// Whether each is proved valid.
    pub all_valid: bool,
    /// The probability that some answer was wrong. It is 0 unless answers were voted on.
    pub voting_risk: f64,
    /// Whether "valid" only means that a person or a program has said so.
    pub is_testimony: bool,
    /// For a stopped run: all valid clauses of at most this many literals are known to follow.
    pub complete_literals: usize,
    /// For a stopped run: what fresh samples show about its error.
    pub measured: Option<ErrorBound>,
    /// For a stopped run: whether the domain has a model, if that is known.
    pub satisfiable: Option<bool>,
    /// Clauses of the input that the rules are added to. DIMACS has them first.
    pub input_clauses: Option<Cnf>,
    /// Their form, if they have been brought into one.
    pub form: Option<Form>,
    /// The seed of the run.
    pub seed: u64,
    /// What the run asked and drew.
    pub counts: Counts,
    /// How the rules were filtered for display. The status is about the rules before that.
    pub filters: Vec<String>,
    /// Open questions, exceptions and disagreements.
    pub remarks: Vec<Remark>,
    /// Warnings about the input and the result.
    pub warnings: Vec<String>,
    /// Whether text shows variables that all exclude each other, or all imply each other, as one line.
    pub groups: bool,
    /// For rules of a table: how it was scaled, unless their names say all of that.
    pub scaling: Option<Scaling>,
    /// For rules from membership queries alone: rejected sets that are intersections of accepted ones.
    pub witnesses: Option<Vec<VarSet>>,
    /// How many tests by sampling were begun, in this run and in those that it went on from.
    pub tests: u64,
    /// The logical parts of the input that the status is not about.
    pub left_out: LeftOut,
    /// Whether the user has chosen the vocabulary. Text then says what it is.
    pub is_projected: bool,
    /// What a page calls the input. It names no folder and no command.
    pub input: Option<String>,
    /// How to get the rules again.
    pub origin: Option<Origin>,
    /// How the input would have them as constraints.
    pub uvl: UvlStyle,
}

impl Document {
    /// Rules of which nothing is known but their status.
    pub fn new(vocabulary: Vocabulary, rules: Vec<Rule>, status: Status) -> Self {
        Self { vocabulary, rules, status, ..Self::default() }
    }

    /// Writes the document.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out),
            Format::Json => {
                let names = self.vocabulary.names().collect();
                self.write_json([("variables", names)], |place| self.json_rule(place), out)
            }
            Format::Dimacs => dimacs::write(self, out),
            Format::Csv => csv::write(self, out),
            Format::Dot => dot::write(self, out),
            Format::Uvl => uvl::write(self, out),
            Format::PlainDimacs => dimacs::write_plain(self, out),
            Format::Turtle | Format::Functional | Format::Tex => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                format!("rules have no {format} form"),
            )),
            Format::Html => out.write_all(self.page().as_bytes()),
        }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_comments("#", self.variables_note(), out)?;
        let (groups, rest) = groups::find(&self.rules, self.groups);
        let (short, long) =
            rest.split_at(rest.partition_point(|&place| self.rules[place].premise().len() < 2));
        let mut lines = Lines::new(self);
        let equivalences =
            if self.groups { Equivalences::of(&self.rules) } else { Equivalences::default() };
        for &place in short {
            if let Some(rule) = equivalences.rest(&self.rules[place]) {
                lines.write(&rule, place, out)?;
            }
        }
        for class in equivalences.classes {
            writeln!(out, "{ALL_OR_NONE} {}", self.vocabulary.show_list(class))?;
        }
        for group in groups {
            writeln!(out, "{AT_MOST_ONE} {}", self.vocabulary.show_list(group))?;
        }
        long.iter().try_for_each(|&place| lines.write(&self.rules[place], place, out))
    }
}
