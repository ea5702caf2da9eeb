//! RDF's syntaxes. A bad IRI or language tag is no reason to lose a dump, so those are not checked.

use oxrdfio::{RdfFormat, RdfParseError, RdfParser};
use rustc_hash::FxHashMap;

use super::namespace::{BASE, OWL, RDF, RDFS, XSD, keyword};
use super::{Builder, Literal, Term, Triples, entities};
use crate::{Error, Result, Source, limits, xml};

pub(super) fn read(source: &Source, format: RdfFormat) -> Result<Triples> {
    let mut text = source.text().into();
    if format == RdfFormat::RdfXml {
        xml::check_depth(source.text(), usize::MAX)?;
        // The text is decoded already, whatever its declaration says.
        let declared = source.text().strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>"));
        text = entities::normalized(declared.map_or(source.text(), |(_, rest)| rest))?;
    }
    let mut reader = Reader {
        source,
        builder: Builder::default(),
        blanks: FxHashMap::default(),
        room: limits::expansion(text.len()),
    };
    let parser =
        RdfParser::from_format(format).lenient().with_base_iri(BASE).map_err(Error::new)?;
    let mut lines = LineByLine { rest: text.as_bytes(), line: 0 };
    let (mut quads, mut prefixes) = (parser.for_reader(&mut lines), Vec::new());
    let mut ending = Ok(());
    // XML forgets its prefixes at the end, and Turtle can declare them late.
    for count in [1, usize::MAX] {
        let mut part = quads.by_ref().take(count);
        ending = ending.and_then(|()| part.try_for_each(|quad| reader.add(quad.map_err(located)?)));
        prefixes.extend(quads.prefixes().map(|(prefix, iri)| (prefix.into(), iri.into())));
    }
    ending.map_err(|error| error.or_on_line(lines.line))?;
    Ok(Triples { prefixes, ..reader.builder.finish() })
}

fn located(error: RdfParseError) -> Error {
    let span = match &error {
        RdfParseError::Syntax(error) => error.location(),
        RdfParseError::Io(_) => None,
    };
    Error::new(error).or_on_line(span.map(|span| span.start.line as usize + 1))
}

struct Reader<'a> {
    source: &'a Source,
    builder: Builder,
    /// The parser names blank nodes at random, so they are numbered as they come.
    blanks: FxHashMap<oxrdf::BlankNode, usize>,
    /// How many more bytes its names may have. A prefix can make each as long as the file.
    room: usize,
}

impl Reader<'_> {
    /// The graph that a quad is in does not matter.
    fn add(&mut self, quad: oxrdf::Quad) -> Result<()> {
        let predicate = quad.predicate.as_str();
        let is_comment = predicate.strip_prefix(RDFS) == Some("comment");
        let is_kept = match predicate.strip_prefix(OWL) {
            Some(word) => word != "annotatedTarget",
            None => {
                predicate.starts_with(XSD) || matches!(keyword(predicate), Some("label" | "first"))
            }
        };
        let object = match quad.object {
            oxrdf::Term::Literal(literal) => {
                if !is_comment {
                    self.source.check_piece(literal.value())?;
                }
                let value = if is_kept { value_of(&literal) } else { Literal::default() };
                self.builder.place(Term::Literal(value.into()))
            }
            node => self.node(node)?,
        };
        let triple = [self.node(quad.subject.into())?, self.node(quad.predicate.into())?, object];
        self.builder.triples.push(triple);
        Ok(())
    }

    fn node(&mut self, node: oxrdf::Term) -> Result<usize> {
        let iri = match node {
            oxrdf::Term::NamedNode(node) => node.into_string(),
            oxrdf::Term::BlankNode(node) => {
                let next = self.blanks.len() + 1;
                return Ok(self
                    .builder
                    .place(Term::Blank(*self.blanks.entry(node).or_insert(next))));
            }
            oxrdf::Term::Literal(_) => unreachable!("only an object can be a literal"),
        };
        self.source.check_piece(&iri)?;
        if iri.contains(['\n', '<']) {
            return Err(Error::new("an IRI is not closed"));
        }
        let (size, known) = (iri.len(), self.builder.places.len());
        let place = self.builder.place(Term::Iri(iri));
        if place == known {
            self.room =
                self.room.checked_sub(size).ok_or_else(|| Error::too_expanded("prefixes"))?;
        }
        Ok(place)
    }
}

fn value_of(literal: &oxrdf::Literal) -> Literal {
    let tag = match (literal.language(), literal.datatype().as_str()) {
        (Some(language), _) => format!("@{language}"),
        (None, datatype) => datatype.into(),
    };
    Literal::new(literal.value(), tag)
}

impl Literal {
    /// The value with this text, and `@` with a language or the IRI of a datatype.
    pub fn new(text: impl Into<String>, tag: String) -> Self {
        let is_plain = tag == "@"
            || tag.strip_prefix(XSD) == Some("string")
            || tag.strip_prefix(RDF) == Some("PlainLiteral");
        Self { text: text.into(), tag: if is_plain { String::new() } else { tag } }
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
