//! Telling a file's format. Its ending decides, and its content only where an ending is shared.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::de::IgnoredAny;
use strum::{Display, EnumMessage, EnumString, VariantNames};

use self::InputFormat::*;
use crate::roles::names_roles_plainly;
use crate::{Error, Result, Source, xml};

/// Some endings, the format that they stand for, and the others that their content can show.
const ENDINGS: [(&[&str], InputFormat, &[InputFormat]); 18] = [
    (&["cnf", "dimacs"], Dimacs, &[]),
    (&["cxt", "ctx"], Cxt, &[]),
    (&["csv"], Csv, &[Rules, Triples]),
    (&["tsv"], Csv, &[Triples]),
    (&["tab", "data"], Csv, &[]),
    (&["dat", "fimi"], Fimi, &[]),
    (&["rules", "json"], Rules, &[]),
    (&["uvl"], Uvl, &[]),
    (&["xml"], FeatureIde, &[Sxfm, Cex, RdfXml, Dimacs]),
    (&["basket"], Basket, &[]),
    (&["xlsx", "xlsm", "xlsb", "xls", "ods"], Xlsx, &[]),
    (&["cex"], Cex, &[]),
    (&["arff"], Arff, &[]),
    (&["nt"], NTriples, &[]),
    (&["nq"], NQuads, &[]),
    (&["ttl", "n3"], Turtle, &[]),
    (&["rdf", "owl"], RdfXml, &[Turtle, Functional]),
    (&["ofn"], Functional, &[]),
];

/// The format of an input. Messages call each as it is called here.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, EnumString, VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum InputFormat {
    /// DIMACS CNF
    #[default]
    Dimacs,
    /// Burmeister table
    Cxt,
    /// CSV table
    Csv,
    /// object-attribute pairs
    Pairs,
    /// FIMI transactions
    Fimi,
    /// rules
    Rules,
    /// UVL feature model
    Uvl,
    /// FeatureIDE feature model
    FeatureIde,
    /// SXFM feature model
    Sxfm,
    /// baskets
    Basket,
    /// workbook
    Xlsx,
    /// ConExp table
    Cex,
    /// ARFF table
    Arff,
    /// table of triples
    Triples,
    /// N-Triples
    NTriples,
    /// N-Quads
    NQuads,
    /// Turtle
    Turtle,
    /// RDF/XML
    RdfXml,
    /// OWL functional syntax
    Functional,
}

impl InputFormat {
    /// The formats of formulas and feature models.
    pub const FORMULAS: &[Self] = &[Dimacs, Rules, Uvl, FeatureIde, Sxfm];
    /// The formats of tables.
    pub const TABLES: &[Self] = &[Cxt, Csv, Pairs, Fimi, Basket, Xlsx, Cex, Arff];
    /// The formats that hold triples.
    pub const GRAPHS: &[Self] = &[Triples, NTriples, NQuads, Turtle, RdfXml];
    /// The formats of ontologies.
    pub const ONTOLOGIES: &[Self] = &[Triples, NTriples, NQuads, Turtle, RdfXml, Functional];

    /// The format of `source`, unless neither its ending nor its content shows one.
    pub fn of(source: &Source) -> Option<Self> {
        match ENDINGS.iter().find(|(endings, ..)| endings.contains(&source.ending())) {
            Some(&(_, usual, [])) => Some(usual),
            Some(&(_, usual, others)) => {
                let shown = Content::of(source).format();
                shown.filter(|format| others.contains(format)).or(Some(usual))
            }
            None => Content::of(source).format(),
        }
    }

    /// Whether it holds a feature model.
    pub fn is_feature_model(self) -> bool {
        matches!(self, Uvl | FeatureIde | Sxfm)
    }

    /// Its name in words.
    pub fn description(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}

/// What the first lines of a file look like.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Json,
    RuleColumns,
    RuleLines,
    Cnf,
    Graph(InputFormat),
    Other(Option<InputFormat>),
}

impl Content {
    pub(crate) fn of(source: &Source) -> Self {
        let first = source.lines().next().map_or("", |(_, text)| text);
        let is_csv = matches!(source.ending(), "csv" | "tsv");
        if source.ending() == "json" || (opens_object(first) && !is_csv) {
            Self::Json
        } else if source.lines().take(5).any(|(_, text)| names_rule_columns(text)) {
            Self::RuleColumns
        } else if let Some(content) = Self::of_markup(source) {
            content
        } else if is_csv {
            let is_graph =
                has_header_of_triples(first) || (source.ending() == "tsv" && has_triples(source));
            Self::Other(is_graph.then_some(Triples))
        } else if is_cnf(source) {
            Self::Cnf
        } else if starts_like_rules(source, first) {
            Self::RuleLines
        } else {
            let is_graph =
                has_header_of_triples(first) || has_triples(source) || has_counted_triples(source);
            Self::Other(is_graph.then_some(Triples))
        }
    }

    /// XML, and the other syntaxes that start with a keyword.
    fn of_markup(source: &Source) -> Option<Self> {
        let (_, first) = source.lines().find(|(_, text)| !text.starts_with('#'))?;
        let starts = |words: &[&str]| words.iter().any(|word| first.starts_with(word));
        let is_statement = starts(&["<", "_:"]) && first.ends_with(['.', ';']);
        Some(match xml::root_name(source).as_deref() {
            Some("feature_model") => Self::Other(Some(Sxfm)),
            Some("ConceptualSystem") => Self::Other(Some(Cex)),
            Some("featureModel" | "extendedFeatureModel") => Self::Other(Some(FeatureIde)),
            Some("RDF" | "Ontology") => Self::Graph(RdfXml),
            _ if starts(&["<?xml"]) => Self::Other(None),
            _ if starts(&["@CONVERTED_FROM", "@ITEM="]) => Self::Other(Some(Fimi)),
            _ if first.contains("->") => return None,
            _ if starts(&["Prefix(", "Ontology(", "SubClassOf("]) => Self::Graph(Functional),
            _ if starts(&["@prefix", "@base", "PREFIX ", "BASE "]) => Self::Graph(Turtle),
            _ if is_statement && source.ending() != "tsv" => Self::Graph(Turtle),
            _ => return None,
        })
    }

    fn format(self) -> Option<InputFormat> {
        match self {
            Self::Json | Self::RuleColumns | Self::RuleLines => Some(Rules),
            Self::Cnf => Some(Dimacs),
            Self::Graph(format) => Some(format),
            Self::Other(format) => format,
        }
    }
}

fn opens_object(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('{').map(str::trim_start) else { return false };
    rest.is_empty() || (rest.starts_with('"') && (rest.contains(':') || !rest.contains(['>', '→'])))
}

fn names_rule_columns(line: &str) -> bool {
    let line = line.to_lowercase();
    line.contains("premise") && line.contains("conclusion") && !line.contains(['>', '→', '#'])
}

fn is_cnf(source: &Source) -> bool {
    let is_header = |text: &str| text.split_whitespace().take(2).eq(["p", "cnf"]);
    let has_ending = matches!(source.ending(), "cnf" | "dimacs");
    (has_ending && !source.text().starts_with('#'))
        || source.lines().any(|(_, text)| is_header(text) && !text.contains("->"))
}

fn starts_like_rules(source: &Source, first: &str) -> bool {
    let has_arrow = !first.starts_with("c ") && first.contains(['>', '→', '↔', '⇒', '⇔']);
    let is_sure = source.ending() == "txt" || source.text().contains("-> ");
    (first.starts_with('#') || has_arrow) && is_sure
}

/// Whether lines of three cells are facts, as opposed to the rows of a table under its header.
fn has_triples(source: &Source) -> bool {
    signs_of_triples(source) > 1
}

fn has_header_of_triples(line: &str) -> bool {
    let cells = line.split(['\t', ',', ';']).collect_vec();
    !line.starts_with("c ") && !line.starts_with("# ") && names_roles_plainly(&cells)
}

/// Whether the first line is the number of the others, which have three words each.
fn has_counted_triples(source: &Source) -> bool {
    let mut lines = source.lines().map(|(_, text)| text);
    let count = lines.next().and_then(|first| first.parse::<usize>().ok());
    count.is_some_and(|count| count > 0 && count == source.lines().count() - 1)
        && lines.all(|text| text.split_whitespace().count() == 3)
}

/// How much speaks for facts. A header's names seldom come again below it, so each cell of the
/// first line that does is a sign. So is a predicate of RDF.
fn signs_of_triples(source: &Source) -> usize {
    let lines = source.lines().filter(|(_, text)| !text.starts_with('#'));
    let mut rows = lines.map(|(_, text)| text.split('\t').map(str::trim).collect_array::<3>());
    let Some(Some(first)) = rows.next() else { return 0 };
    if names_roles_plainly(&first) {
        return first.len();
    }
    let is_word = |cell: &str| cell.contains(char::is_alphabetic) && !is_truth(cell);
    let below = rows.map(|row| row.filter(|row| is_word(row[1]) && !row.contains(&"")));
    let Some(below) = below.collect::<Option<Vec<_>>>() else { return 0 };

    let is_rdf = |row: &[&str; 3]| {
        row[1] == "rdf:type"
            || row[1].contains("://")
            || row.iter().all(|cell| cell.starts_with('<'))
    };
    let names_numbers = |column: usize| {
        let is_number = |row: &[&str; 3]| row[column].parse::<f64>().is_ok();
        !is_number(&first) && below.iter().all(is_number)
    };
    let rdf = usize::from(is_rdf(&first)) + usize::from(below.iter().any(is_rdf));
    if rdf == 0
        && (names_numbers(0) || names_numbers(2) || !is_linked(below.iter().chain([&first])))
    {
        return 0;
    }
    // A subject may come again as an object.
    let comes_again = |&column: &usize| {
        below.iter().any(|row| [row[column], row[2 - column]].contains(&first[column]))
    };
    rdf + (0..3).filter(comes_again).count()
}

/// Whether some object is a subject too.
fn is_linked<'a>(mut facts: impl Iterator<Item = &'a [&'a str; 3]> + Clone) -> bool {
    let subjects: HashSet<&str> = facts.clone().map(|[subject, ..]| *subject).collect();
    facts.any(|[.., object]| subjects.contains(object) && !is_truth(object))
}

fn is_truth(cell: &str) -> bool {
    ["x", "yes", "no", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// A notation for rules whose variables are more than names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `male(X) :- father(X,Y).`
    Datalog,
    /// `Father SubClassOf hasChild some Thing`
    Manchester,
}

impl Dialect {
    /// The column of CSV that has each rule as Datalog.
    pub const DATALOG_COLUMN: &str = "datalog";

    pub(crate) fn datalog_column(source: &Source) -> Option<usize> {
        source.records().next()?.ok()?.cells.iter().position(|cell| cell == Self::DATALOG_COLUMN)
    }

    /// The dialect of a file of rules, if it has one.
    pub fn of(source: &Source) -> Option<Self> {
        match Content::of(source) {
            Content::RuleColumns => Self::datalog_column(source).map(|_| Self::Datalog),
            Content::Cnf => None,
            Content::Graph(_) => Some(Self::Manchester),
            Content::Json => Self::of_json(source),
            _ => Self::of_text(source),
        }
    }

    pub(crate) fn of_json(source: &Source) -> Option<Self> {
        let fields: HashMap<String, IgnoredAny> = serde_json::from_str(source.text()).ok()?;
        let marks = [("predicates", Self::Datalog), ("iris", Self::Manchester)];
        let mark = marks.into_iter().find(|(field, _)| fields.contains_key(*field));
        mark.map(|(_, dialect)| dialect)
    }

    fn of_text(source: &Source) -> Option<Self> {
        source.lines().find_map(|(_, text)| match text {
            _ if text.starts_with("# scope: ") || text.starts_with("# status: ") => {
                Some(Self::Manchester)
            }
            _ if text.starts_with('#') || text.contains("->") => None,
            _ if text.starts_with("% ") || text.contains(":-") => Some(Self::Datalog),
            _ if text.replace('\t', " ").contains(" SubClassOf") => Some(Self::Manchester),
            _ => text.starts_with('%').then_some(Self::Datalog),
        })
    }

    /// Why rules in it cannot stand where plain ones do.
    pub(crate) fn refusal(self) -> &'static str {
        match self {
            Self::Datalog => "this is Datalog, which only `check GRAPH` reads",
            Self::Manchester => "these are axioms, which only `check DATA` reads",
        }
    }

    /// What starts a comment.
    pub fn comment_mark(self) -> &'static str {
        if self == Self::Datalog { "%" } else { "#" }
    }
}

impl Source {
    /// Whether it is a `.tsv` file that may as well be a graph as a table.
    pub fn may_be_table_or_graph(&self) -> bool {
        self.ending() == "tsv" && signs_of_triples(self) == 1
    }

    /// Whether it starts as the results do that hornpac writes, with comments after `mark`.
    pub(crate) fn has_status(&self, mark: &str) -> bool {
        let starts_with =
            |status| self.text().trim_start().starts_with(&format!("{mark} {status}: "));
        ["pac", "exact", "bounded", "stopped", "open", "partial"].iter().any(starts_with)
    }
}

/// Fails on a syntax for graphs or ontologies that is not read.
pub(crate) fn refuse_other_syntax(source: &Source) -> Result<()> {
    let starts = |words: &[&str]| {
        let mut first_lines = source.lines().take(20);
        first_lines.any(|(_, line)| words.iter().any(|word| line.starts_with(word)))
    };
    let (syntax, remedy) = match xml::root_name(source).as_deref() {
        Some("Ontology") if !source.text().contains("rdf:about") => ("OWL/XML", None),
        None if starts(&["Prefix: ", "Ontology: ", "Class: "]) => {
            ("an ontology in Manchester syntax", None)
        }
        None if starts(&["format-version:", "[Term]", "[Typedef]"]) => {
            ("OBO's format", Some("the OWL release of the ontology is read"))
        }
        None if starts(&["\"@context\"", "{\"@context\"", "{ \"@context\""]) => ("JSON-LD", None),
        _ => return Ok(()),
    };
    let remedy = remedy.unwrap_or("save it as Turtle or RDF/XML");
    Err(Error::new(format!("this is {syntax}, which is not read; {remedy}")))
}

/// The error for a file that could not be read because it is in another language.
pub(crate) fn other_language(source: &Source) -> Option<Error> {
    let foreign = |language| {
        format!("this seems to be {language}, which is not read; export it as DIMACS CNF first")
    };
    if let Err(error) = refuse_other_syntax(source) {
        return Some(error.in_file(source.name()));
    }
    source.lines().find_map(|(line, text)| {
        let cause = match text.split_whitespace().take(3).collect_vec()[..] {
            ["config" | "menuconfig", _] => foreign("Kconfig"),
            ["mainmenu" | "menu" | "source", quoted, ..] if quoted.starts_with('"') => {
                foreign("Kconfig")
            }
            ["(set-logic" | "(set-info" | "(declare-fun" | "(declare-const" | "(assert", ..] => {
                foreign("SMT-LIB")
            }
            [_, ":-", _] | [":-", ..] => format!(
                "{}; a graph with a table's ending needs --input-format triples",
                Dialect::Datalog.refusal()
            ),
            [_, "SubClassOf", _] => Dialect::Manchester.refusal().into(),
            _ => return None,
        };
        Some(Error::at(line, cause).in_file(source.name()))
    })
}
