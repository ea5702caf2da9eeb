//! Triples, from tab-separated text or any of RDF's usual syntaxes.

use itertools::Itertools;
use oxrdfio::{RdfFormat, RdfParser};
use rustc_hash::FxHashMap;

use crate::recognize::TRIPLE_HEADERS;
use crate::{Error, InputFormat, Result, Source, excerpt, xml};

/// Relative IRIs are resolved against this, so that no result depends on where a file lies.
const BASE: &str = "urn:hornpac:/";

/// A part of a triple.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Term {
    /// An IRI, without its angle brackets.
    Iri(String),
    /// A name that is no IRI.
    Word(String),
    /// A node without a name.
    Blank(usize),
    /// Any literal. Its value is not kept.
    Literal,
}

/// The triples of a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Triples {
    /// Each term once.
    pub terms: Vec<Term>,
    /// Subject, predicate and object, as places among the terms.
    pub triples: Vec<[usize; 3]>,
}

impl Triples {
    /// The IRI of `rdf:type`.
    pub const TYPE: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";

    /// Reads RDF in `format`, or for any other format three names on each line, with tabs between them.
    pub fn read(source: &Source, format: InputFormat) -> Result<Self> {
        let mut builder = Builder::default();
        let is_manchester = source.lines().take(20).any(|(_, line)| {
            ["Prefix: ", "Ontology: ", "Class: "].iter().any(|word| line.starts_with(word))
        });
        let unread = |syntax| {
            Err(Error::new(format!(
                "this is {syntax}, which is not read; save it as Turtle or RDF/XML"
            )))
        };
        match format {
            InputFormat::RdfXml
                if xml::root_name(source).as_deref() == Some("Ontology")
                    && !source.text().contains("rdf:about") =>
            {
                unread("OWL/XML")
            }
            InputFormat::Triples | InputFormat::RdfXml
                if is_manchester && xml::root_name(source).is_none() =>
            {
                unread("an ontology in Manchester syntax")
            }
            InputFormat::NTriples => builder.read_rdf(source, RdfFormat::NTriples),
            InputFormat::Turtle => builder.read_rdf(source, RdfFormat::Turtle),
            InputFormat::RdfXml => xml::check_depth(source.text(), usize::MAX)
                .and_then(|()| builder.read_rdf(source, RdfFormat::RdfXml)),
            _ => builder.read_lines(source).map_err(|error| with_other_command(error, source)),
        }
        .map_err(|error| error.in_file(source.name()))?;
        let terms = builder
            .places
            .into_iter()
            .sorted_unstable_by_key(|&(_, place)| place)
            .map(|(term, _)| term)
            .collect();
        Ok(Self { terms, triples: builder.triples })
    }
}

/// The `error`, with the command to use if `source` is some other kind of input.
fn with_other_command(mut error: Error, source: &Source) -> Error {
    let is_other =
        |format| format != InputFormat::Rules && !InputFormat::ONTOLOGIES.contains(&format);
    if source.ending() != "tsv" && InputFormat::of(source).is_some_and(is_other) {
        error.cause += "; for a formula or a table, use `hornpac learn`";
    }
    error
}

/// For each IRI the part after its last `#` or `/`, or all of it where that is empty or ambiguous.
pub fn short_names<'a>(iris: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let pairs = iris
        .into_iter()
        .map(|iri| (iri, iri.rsplit(['#', '/']).next().unwrap_or(iri)))
        .collect_vec();
    let uses = pairs.iter().unique().map(|&(_, name)| name).counts();
    pairs
        .into_iter()
        .map(|(iri, local)| if local.is_empty() || uses[local] > 1 { iri } else { local })
        .collect()
}

#[derive(Default)]
struct Builder {
    places: FxHashMap<Term, usize>,
    triples: Vec<[usize; 3]>,
}

impl Builder {
    fn push(&mut self, triple: [Term; 3]) {
        let triple = triple.map(|term| {
            let next = self.places.len();
            *self.places.entry(term).or_insert(next)
        });
        self.triples.push(triple);
    }

    fn read_rdf(&mut self, source: &Source, format: RdfFormat) -> Result<()> {
        let parser = RdfParser::from_format(format).with_base_iri(BASE).map_err(Error::new)?;
        // The text is decoded already, whatever an XML declaration says. Its line stays.
        let text = source.text();
        let text = text
            .strip_prefix("<?xml ")
            .and_then(|rest| rest.split_once("?>"))
            .map_or(text, |(_, rest)| rest);
        // The parser names blank nodes at random, so they are numbered as they come.
        let mut blanks = FxHashMap::default();
        let mut term = |term: oxrdf::Term| match term {
            oxrdf::Term::NamedNode(node) => Term::Iri(node.into_string()),
            oxrdf::Term::BlankNode(node) => {
                let next = blanks.len() + 1;
                Term::Blank(*blanks.entry(node).or_insert(next))
            }
            oxrdf::Term::Literal(_) => Term::Literal,
        };
        let mut rest = LineByLine { rest: text.as_bytes(), line: 0 };
        let mut quads = parser.for_reader(&mut rest);
        let failure = quads.try_for_each(|quad| {
            quad.map(|quad| {
                self.push([
                    term(quad.subject.into()),
                    term(quad.predicate.into()),
                    term(quad.object),
                ]);
            })
        });
        drop(quads);
        failure.map_err(|error| {
            let place = match &error {
                oxrdfio::RdfParseError::Syntax(error) => error.location(),
                oxrdfio::RdfParseError::Io(_) => None,
            };
            Error::new(error).on_line(place.map_or(rest.line, |span| span.start.line as usize + 1))
        })
    }

    fn read_lines(&mut self, source: &Source) -> Result<()> {
        for (place, (line, text)) in source.lines().enumerate() {
            source.check_intact(line, text)?;
            let cells = text.split('\t').map(str::trim).collect_array::<3>();
            let is_header =
                || TRIPLE_HEADERS.iter().any(|names| names.join("\t").eq_ignore_ascii_case(text));
            match cells.filter(|cells| !cells.contains(&"")) {
                Some(_) if place == 0 && is_header() => {}
                Some(cells) => self.push(cells.map(cell)),
                None if text.starts_with('#') => {}
                None => {
                    let cause = format!(
                        "expected a subject, a predicate and an object with tabs between them, not {}",
                        excerpt(text)
                    );
                    return Err(Error::new(cause).on_line(line));
                }
            }
        }
        Ok(())
    }
}

fn cell(text: &str) -> Term {
    // A spreadsheet may put quotes around any cell.
    let text = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    match text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) {
        Some(iri) => Term::Iri(iri.into()),
        None if text == "rdf:type" => Term::Iri(Triples::TYPE.into()),
        None if text.starts_with("http://") || text.starts_with("https://") => {
            Term::Iri(text.into())
        }
        None if text.starts_with('"') && (text.contains("\"^^") || text.contains("\"@")) => {
            Term::Literal
        }
        None => Term::Word(text.into()),
    }
}

/// Errors in RDF/XML have no position, so the parser gets one line at a time.
struct LineByLine<'a> {
    rest: &'a [u8],
    /// The line that it is in.
    line: usize,
}

impl std::io::Read for LineByLine<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let room = &self.rest[..self.rest.len().min(buffer.len())];
        let size =
            room.iter().skip(1).position(|&byte| byte == b'\n').map_or(room.len(), |end| end + 1);
        self.line = self.line.max(1) + usize::from(room.first() == Some(&b'\n'));
        self.rest.read(&mut buffer[..size])
    }
}
