//! Triples, from a table of them or any of RDF's usual syntaxes.

mod doubts;
mod entities;
mod rdf;
mod table;

use std::borrow::Cow;

use itertools::Itertools;
use oxrdfio::RdfFormat;
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};
use rustc_hash::FxHashMap;
pub use table::{ColumnOrder, TripleColumns};

use crate::recognize::refuse_other_syntax;
use crate::{Error, InputFormat, Result, Source};

/// The namespaces of RDF and OWL.
pub mod namespace {
    /// Words and relative IRIs are put here, so that no result depends on where a file lies.
    pub const BASE: &str = "urn:hornpac:/";
    /// `owl:`
    pub const OWL: &str = "http://www.w3.org/2002/07/owl#";
    /// `rdf:`
    pub const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
    /// `rdfs:`
    pub const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
    /// `xsd:`
    pub const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
    /// The prefixes that need no declaration.
    pub const PREFIXES: [(&str, &str); 4] =
        [("owl", OWL), ("rdf", RDF), ("rdfs", RDFS), ("xsd", XSD)];

    /// The local name of an IRI in one of those.
    pub fn keyword(iri: &str) -> Option<&str> {
        PREFIXES.iter().find_map(|(_, namespace)| iri.strip_prefix(namespace))
    }
}

/// A data value.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    /// Its text.
    pub text: String,
    /// `@` and its language, or the IRI of its datatype. A plain string has neither.
    pub tag: String,
}

/// A part of a triple.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// An IRI, without its angle brackets. It need not be valid.
    Iri(String),
    /// A name that is no IRI.
    Word(String),
    /// A node without a name.
    Blank(usize),
    /// A data value. Only labels and those that belong to an axiom are kept.
    Literal(Box<Literal>),
}

/// The triples of a file.
#[derive(Clone, Debug, Default)]
pub struct Triples {
    /// The terms.
    pub terms: Vec<Term>,
    /// Subject, predicate and object, as places among the terms.
    pub triples: Vec<[usize; 3]>,
    /// How the file was read, where that may surprise.
    pub notes: Vec<String>,
    /// For a table without `--columns`: where its subject, predicate and object were taken from.
    pub order: Option<ColumnOrder>,
    /// The first row of a table, if the user has said that it is a header.
    pub imposed_header: Option<[String; 3]>,
    /// The prefixes that RDF declares, each with its namespace.
    pub prefixes: Vec<(String, String)>,
    /// The objects of a table whose full stop may end the statement or belong to the name.
    pub doubtful_stops: Vec<String>,
}

impl Triples {
    /// The IRI of `rdf:type`.
    pub const TYPE: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";

    /// Reads RDF in `format`, or for any other format a table with these `columns`. Any `earlier` files
    /// of the same graph help to judge a table.
    pub fn read(
        source: &Source,
        format: InputFormat,
        columns: &TripleColumns,
        earlier: &[&Self],
    ) -> Result<Self> {
        source.read(|| {
            if matches!(format, InputFormat::Triples | InputFormat::RdfXml) {
                refuse_other_syntax(source)?;
            }
            match format {
                InputFormat::NTriples => rdf::read(source, RdfFormat::NTriples),
                InputFormat::NQuads => rdf::read(source, RdfFormat::NQuads),
                InputFormat::Turtle => rdf::read(source, RdfFormat::Turtle),
                InputFormat::RdfXml => rdf::read(source, RdfFormat::RdfXml),
                _ => table::read(source, columns, earlier)
                    .map_err(|error| with_other_command(error, source)),
            }
        })
    }

    /// The triples of several files, each of which keeps its own blank nodes.
    pub fn join(files: Vec<Self>) -> Self {
        files.into_iter().exactly_one().unwrap_or_else(|files| {
            let (mut builder, mut blanks) = (Builder::default(), 0..);
            for file in files {
                let place = |term| match term {
                    Term::Blank(_) => builder.place(Term::Blank(blanks.next().unwrap_or(0))),
                    named => builder.place(named),
                };
                let places = file.terms.into_iter().map(place).collect_vec();
                let triples = file.triples.iter().map(|triple| triple.map(|term| places[term]));
                builder.triples.extend(triples);
            }
            builder.finish()
        })
    }

    /// How many of them have a literal.
    pub fn literals(&self) -> usize {
        self.triples.len() - self.without_literals().count()
    }

    /// Its names that are no IRIs.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().filter_map(|term| match term {
            Term::Word(word) => Some(word.as_str()),
            _ => None,
        })
    }

    pub(crate) fn without_literals(&self) -> impl Iterator<Item = &[usize; 3]> {
        let is_name = self.terms.iter().map(|term| !matches!(term, Term::Literal(_))).collect_vec();
        self.triples.iter().filter(move |triple| triple.iter().all(|&term| is_name[term]))
    }
}

impl Term {
    /// The name that [`valid_iri`] or [`iri_in`] the [base](namespace::BASE) has made `iri` of.
    pub fn of_iri(iri: &str) -> Self {
        let local = iri.strip_prefix(namespace::BASE).filter(|local| !local.is_empty());
        let word = local.and_then(|local| percent_decode_str(local).decode_utf8().ok());
        match word.filter(|word| iri_in(namespace::BASE, word) == iri) {
            Some(word) => Self::Word(word.into()),
            None => Self::Iri(iri.into()),
        }
    }
}

/// The IRI for any name in a namespace.
pub fn iri_in(namespace: &str, name: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.');
    format!("{namespace}{}", utf8_percent_encode(name, ESCAPED))
}

/// `iri` itself if it is valid, or else one that stands for it.
pub fn valid_iri(iri: &str) -> Cow<'_, str> {
    const FORBIDDEN: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'<')
        .add(b'>')
        .add(b'[')
        .add(b'\\')
        .add(b']')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    let is_valid = |iri: &str| oxrdf::NamedNodeRef::new(iri).is_ok();
    if is_valid(iri) {
        return iri.into();
    }
    let mended = iri.splitn(2, '#').map(|part| utf8_percent_encode(part, FORBIDDEN)).join("#");
    if is_valid(&mended) { mended.into() } else { iri_in(namespace::BASE, iri).into() }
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

/// What to call each term. Different ones get different names.
pub fn term_names<'a>(terms: impl Iterator<Item = &'a Term> + Clone) -> Vec<String> {
    let iris = terms.clone().filter_map(|term| match term {
        Term::Iri(iri) => Some(iri.as_str()),
        _ => None,
    });
    let short = short_names(iris);
    // A word has no longer form, so an IRI that would look like it stays whole.
    let mut free: rustc_hash::FxHashSet<&str> = short.iter().copied().collect();
    for term in terms.clone() {
        if let Term::Word(word) = term {
            free.remove(word.as_str());
        }
    }
    let mut short = short.into_iter();
    let name = |term: &Term| match term {
        Term::Word(word) => word.clone(),
        Term::Blank(number) => format!("_:b{number}"),
        Term::Iri(iri) => short.next().filter(|name| free.contains(name)).unwrap_or(iri).into(),
        Term::Literal(_) => String::new(),
    };
    terms.map(name).collect()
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

/// Gives each term one place.
#[derive(Default)]
struct Builder {
    places: FxHashMap<Term, usize>,
    triples: Vec<[usize; 3]>,
}

impl Builder {
    fn place(&mut self, term: Term) -> usize {
        let next = self.places.len();
        *self.places.entry(term).or_insert(next)
    }

    fn finish(self) -> Triples {
        let mut terms = vec![Term::Blank(0); self.places.len()];
        for (term, place) in self.places {
            terms[place] = term;
        }
        Triples { terms, triples: self.triples, ..Triples::default() }
    }
}
