//! OWL's syntaxes.

mod functional;
mod manchester;
mod rdf;
mod write;

use hornpac_formats::{InputFormat, Result, Source, Triples};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{Concept, Kind, Ontology, Signature};

const OWL: &str = "http://www.w3.org/2002/07/owl#";
const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
const XSD: &str = "http://www.w3.org/2001/XMLSchema#";

/// The namespace of names that are no IRIs.
pub(crate) const BASE: &str = "urn:hornpac:/";

/// An expression may be nested this deep.
const DEEPEST: usize = 100;

impl Ontology {
    /// Reads OWL in the functional syntax or as triples, and adds its names to `signature`.
    pub fn read(source: &Source, format: InputFormat, signature: &mut Signature) -> Result<Self> {
        match format {
            InputFormat::Functional => {
                functional::read(source.text(), signature).map_err(|it| it.in_file(source.name()))
            }
            _ => Ok(rdf::read(&Triples::read(source, format)?, signature)),
        }
    }
}

pub(crate) fn iri_in(namespace: &str, name: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.');
    format!(
        "{}{}",
        if namespace.is_empty() { BASE } else { namespace },
        utf8_percent_encode(name, ESCAPED)
    )
}

fn class(iri: &str, signature: &mut Signature) -> Concept {
    match iri.strip_prefix(OWL) {
        Some("Thing") => Concept::THING,
        Some("Nothing") => Concept::Nothing,
        _ => Concept::Class(signature.name(Kind::Class, iri)),
    }
}

/// Splits into brackets, `<IRIs>`, `"strings"` and words, each with its line. A `#` that starts a
/// word starts a comment.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let (mut rest, mut line, mut found) = (text, 1, Vec::new());
    while let Some(first) = rest.chars().next() {
        let mut is_escaped = true;
        let end = match first {
            '<' => rest.find(['>', '\n']).map(|it| it + 1),
            '"' => rest
                .find(|c| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = c == '\\';
                        c == '"'
                    }
                })
                .map(|it| it + 1),
            '#' => rest.find('\n'),
            _ if first.is_whitespace() || "()=".contains(first) => Some(first.len_utf8()),
            _ => rest.find(|c: char| c.is_whitespace() || "()=<\"".contains(c)),
        };
        let token;
        (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
        found.extend((first != '#' && !first.is_whitespace()).then_some((line, token)));
        line += token.matches('\n').count();
    }
    found
}
