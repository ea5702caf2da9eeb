//! Telling a file's format, by its ending and where that is not enough by its first lines.

use std::path::Path;

use crate::source::PACKED;
use crate::{Error, Source, TableFormat, xml};

/// The format of an input.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum InputFormat {
    /// A formula in DIMACS CNF.
    Dimacs,
    /// A table in Burmeister's format.
    Cxt,
    /// A table with commas, semicolons, tabs or bars between its cells.
    Csv,
    /// A table as an object and one of its attributes on each line.
    Pairs,
    /// A table as the numbers of a row's items on each line.
    Fimi,
    /// Rules as text, JSON, DIMACS or CSV.
    Rules,
    /// A feature model in the Universal Variability Language.
    Uvl,
    /// A feature model in FeatureIDE's XML.
    FeatureIde,
    /// A feature model in SPLOT's XML.
    Sxfm,
    /// A table as the names of a row's items on each line.
    Basket,
    /// A table in a workbook of Excel or LibreOffice.
    Xlsx,
    /// A table in ConExp's XML.
    Cex,
    /// A table in Weka's format.
    Arff,
    /// A graph as a subject, a predicate and an object on each line, with tabs between them.
    Triples,
    /// A graph or an ontology in N-Triples.
    NTriples,
    /// A graph or an ontology in Turtle.
    Turtle,
    /// A graph or an ontology in RDF/XML.
    RdfXml,
    /// An ontology in OWL's functional syntax.
    Functional,
}

impl InputFormat {
    /// The format of an input for which none is given.
    pub fn of(source: &Source) -> Self {
        match source.ending() {
            "cxt" | "ctx" => Self::Cxt,
            "dat" | "fimi" => Self::Fimi,
            "rules" | "json" => Self::Rules,
            "txt" | "csv" if starts_like_rules(source) => Self::Rules,
            "csv" | "tsv" | "tab" | "data" => Self::Csv,
            "uvl" => Self::Uvl,
            "basket" => Self::Basket,
            "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" => Self::Xlsx,
            "cex" => Self::Cex,
            "arff" => Self::Arff,
            "nt" => Self::NTriples,
            "ttl" | "n3" => Self::Turtle,
            "ofn" => Self::Functional,
            "rdf" | "owl" => Self::of_graph(source),
            _ if has_dimacs_ending(source) => Self::Dimacs,
            _ if ["@CONVERTED_FROM", "@ITEM="]
                .iter()
                .any(|spmf| source.text().starts_with(spmf)) =>
            {
                Self::Fimi
            }
            ending => match xml::root_name(source).as_deref() {
                Some("feature_model") => Self::Sxfm,
                Some("RDF" | "rdf:RDF") => Self::RdfXml,
                Some("ConceptualSystem") => Self::Cex,
                Some("featureModel" | "extendedFeatureModel") => Self::FeatureIde,
                _ if starts_like_rules(source)
                    && source.text().contains("-> ")
                    && !source.text().starts_with("<?xml") =>
                {
                    Self::Rules
                }
                // Its reader says what is wrong with other XML.
                _ if ending == "xml" && source.text().trim_start().starts_with('<') => {
                    Self::FeatureIde
                }
                _ => Self::Dimacs,
            },
        }
    }

    /// The format of an input that must be a graph or an ontology.
    pub fn of_graph(source: &Source) -> Self {
        let first =
            source.lines().map(|it| it.1).find(|it| !it.starts_with('#')).unwrap_or_default();
        let starts = |words: &[&str]| words.iter().any(|it| first.starts_with(it));
        match source.ending() {
            "nt" => Self::NTriples,
            "ttl" | "n3" => Self::Turtle,
            _ if starts(&["Prefix(", "Ontology(", "SubClassOf("]) => Self::Functional,
            _ if starts(&["<?xml", "<rdf:", "<!"]) => Self::RdfXml,
            "tsv" | "txt" => Self::Triples,
            _ if starts(&["@prefix", "@base", "PREFIX", "BASE"])
                || (starts(&["<", "_:"]) && first.ends_with(['.', ';'])) =>
            {
                Self::Turtle
            }
            "rdf" | "owl" | "xml" => Self::RdfXml,
            _ => Self::Triples,
        }
    }

    /// Whether it holds triples.
    pub fn is_graph(self) -> bool {
        matches!(self, Self::Triples | Self::NTriples | Self::Turtle | Self::RdfXml)
    }

    /// Whether it holds a feature model.
    pub fn is_feature_model(self) -> bool {
        matches!(self, Self::Uvl | Self::FeatureIde | Self::Sxfm)
    }

    /// The format of a file that must hold rules or clauses, as background knowledge does.
    pub fn of_statements(source: &Source) -> Self {
        let has_header = source.lines().any(|(_, text)| text.starts_with("p cnf"));
        match Self::of(source) {
            model if model.is_feature_model() => model,
            _ if has_header || has_dimacs_ending(source) => Self::Dimacs,
            _ => Self::Rules,
        }
    }

    /// Its layout, if it is a table's.
    pub fn table(self) -> Option<TableFormat> {
        match self {
            Self::Cxt => Some(TableFormat::Burmeister),
            Self::Csv => Some(TableFormat::Csv),
            Self::Pairs => Some(TableFormat::Pairs),
            Self::Fimi => Some(TableFormat::Fimi),
            Self::Basket => Some(TableFormat::Basket),
            Self::Xlsx => Some(TableFormat::Workbook),
            Self::Cex => Some(TableFormat::Cex),
            Self::Arff => Some(TableFormat::Arff),
            _ => None,
        }
    }

    /// Its name in words.
    pub fn description(self) -> &'static str {
        match self {
            Self::Dimacs => "DIMACS CNF",
            Self::Cxt => "Burmeister table",
            Self::Csv => "CSV table",
            Self::Pairs => "object-attribute pairs",
            Self::Fimi => "FIMI transactions",
            Self::Rules => "rules",
            Self::Basket => "baskets",
            Self::Xlsx => "workbook",
            Self::Cex => "ConExp table",
            Self::Arff => "ARFF table",
            Self::Triples => "tab-separated triples",
            Self::NTriples => "N-Triples",
            Self::Turtle => "Turtle",
            Self::RdfXml => "RDF/XML",
            Self::Functional => "OWL functional syntax",
            Self::Uvl => "UVL feature model",
            Self::FeatureIde => "FeatureIDE feature model",
            Self::Sxfm => "SXFM feature model",
        }
    }
}

/// Whether a file of this name is unpacked when it is read.
pub fn is_packed(path: &Path) -> bool {
    PACKED.iter().any(|packed| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(packed)))
}

/// The error for a file that could not be read because it is in a language of other tools.
pub(crate) fn other_language(source: &Source) -> Option<Error> {
    source.lines().find_map(|(line, text)| {
        let language = match text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["config" | "menuconfig", _] => "Kconfig",
            ["mainmenu" | "menu" | "source", quoted, ..] if quoted.starts_with('"') => "Kconfig",
            ["(set-logic" | "(set-info" | "(declare-fun" | "(declare-const" | "(assert", ..] => {
                "SMT-LIB"
            }
            _ => return None,
        };
        let cause = format!(
            "this seems to be {language}, which is not read; export it as DIMACS CNF first"
        );
        Some(Error::at(line, cause).in_file(source.name()))
    })
}

/// How a file of rules is written.
pub(crate) enum RuleSyntax {
    Text,
    Json,
    Dimacs,
    Csv,
}

impl RuleSyntax {
    pub(crate) fn of(source: &Source) -> Self {
        let is_dimacs_header = |text: &str| text.split_whitespace().take(2).eq(["p", "cnf"]);
        let opens_object = |text: &str| {
            let rest = text.strip_prefix('{').map(str::trim_start);
            rest.is_some_and(|rest| {
                rest.is_empty()
                    || (rest.starts_with('"') && (rest.contains(':') || !rest.contains(['>', '→'])))
            })
        };
        if source.ending() == "json"
            || source.lines().next().is_some_and(|(_, text)| opens_object(text))
        {
            Self::Json
        } else if has_rule_columns(source) {
            Self::Csv
        } else if has_dimacs_ending(source) && !source.text().starts_with('#')
            || source.lines().any(|(_, text)| is_dimacs_header(text) && !text.contains("->"))
        {
            Self::Dimacs
        } else {
            Self::Text
        }
    }
}

fn starts_like_rules(source: &Source) -> bool {
    if source.ending() == "csv" {
        return has_rule_columns(source);
    }
    source.lines().next().is_some_and(|(_, text)| {
        text.starts_with('#')
            || (!text.starts_with("c ") && text.contains(['>', '→', '↔', '⇒', '⇔']))
    })
}

/// Whether its ending says that it is DIMACS.
pub fn has_dimacs_ending(source: &Source) -> bool {
    matches!(source.ending(), "cnf" | "dimacs")
}

fn has_rule_columns(source: &Source) -> bool {
    source.lines().take(5).map(|(_, text)| text.to_lowercase()).any(|text| {
        text.contains("premise") && text.contains("conclusion") && !text.contains(['>', '→', '#'])
    })
}
