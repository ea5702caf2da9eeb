//! OWL's syntaxes.

mod functional;
mod manchester;
mod rdf;
mod write;

use hornpac_formats::{InputFormat, Result, Source, Triples};

use crate::{Concept, Kind, Ontology, Signature};

const OWL: &str = "http://www.w3.org/2002/07/owl#";
const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
const XSD: &str = "http://www.w3.org/2001/XMLSchema#";

/// An expression may be nested this deep.
const DEEPEST: usize = 100;

impl Ontology {
    /// Reads OWL in the functional syntax or as triples, and adds its names to `signature`.
    pub fn read(source: &Source, format: InputFormat, signature: &mut Signature) -> Result<Self> {
        match format {
            InputFormat::Functional => functional::read(source.text(), signature)
                .map_err(|error| error.in_file(source.name())),
            _ => Ok(rdf::read(&Triples::read(source, format)?, signature)),
        }
    }
}

fn class(iri: &str, signature: &mut Signature) -> Concept {
    match iri.strip_prefix(OWL) {
        Some("Thing") => Concept::THING,
        Some("Nothing") => Concept::Nothing,
        _ => Concept::Class(signature.name(Kind::Class, iri)),
    }
}

/// Splits into brackets, commas, `<IRIs>`, `"strings"` and words, each with its line. A `#` that starts
/// a word starts a comment.
fn tokens(text: &str) -> Vec<(usize, &str)> {
    let (mut rest, mut line, mut found) = (text, 1, Vec::new());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '<' => rest.find(['>', '\n']).map(|end| end + 1),
            '"' => string_length(rest),
            '#' => rest.find('\n'),
            _ if first.is_whitespace() || "()=,".contains(first) => Some(first.len_utf8()),
            _ => rest.find(|next: char| next.is_whitespace() || "()=,<\"".contains(next)),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        if first != '#' && !first.is_whitespace() {
            found.push((line, token));
        }
        line += token.matches('\n').count();
        rest = after;
    }
    found
}

/// The length of the string that `text` starts with, if that is closed.
fn string_length(text: &str) -> Option<usize> {
    let mut signs = text.char_indices().skip(1);
    loop {
        match signs.next()? {
            (end, '"') => return Some(end + 1),
            (_, '\\') => _ = signs.next(),
            _ => {}
        }
    }
}
