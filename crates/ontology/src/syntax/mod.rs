//! OWL's syntaxes. The functional syntax and RDF are both read into one kind of tree, and `translate`
//! takes from that what the reasoner can use.

mod declarations;
mod functional;
mod manchester;
mod rdf;
mod tokens;
mod translate;
mod tree;
mod words;
mod write;

use std::sync::Arc;

use declarations::Declarations;
use hornpac_core::Cancel;
use hornpac_formats::namespace::keyword;
use hornpac_formats::{Error, InputFormat, Result, Source, Term, TripleColumns, Triples};
use itertools::Itertools;
pub use manchester::Naming;
use translate::Translator;
use tree::Node;

use crate::{Ontology, Signature};

/// An expression may be nested this deep.
const DEEPEST: usize = 100;

/// A file of OWL or of triples. What it means can depend on the declarations in other files.
#[derive(Debug)]
pub struct OwlFile {
    name: String,
    content: Content,
    /// The prefixes that it declares, each with its namespace.
    prefixes: Vec<(String, String)>,
    /// The IRIs by which it can be imported.
    pub iris: Vec<String>,
    /// The IRIs that it imports.
    pub imports: Vec<String>,
}

#[derive(Debug)]
enum Content {
    Triples(Triples),
    /// Each with its line.
    Axioms(Vec<(usize, Node)>),
}

impl OwlFile {
    /// Reads the functional syntax, or triples as [`Triples::read`] does.
    pub fn read(
        source: &Source,
        format: InputFormat,
        columns: &TripleColumns,
        earlier: &[Self],
    ) -> Result<Self> {
        if format == InputFormat::Functional {
            return source.read(|| functional::read(source));
        }
        let triples = Triples::read(
            source,
            format,
            columns,
            &earlier.iter().filter_map(Self::triples).collect_vec(),
        )?;
        source.read(|| rdf::refuse_misspelling(&triples, source))?;
        let (iris, imports) = rdf::header(&triples);
        let (name, prefixes) = (source.name().into(), triples.prefixes.clone());
        Ok(Self { name, content: Content::Triples(triples), prefixes, iris, imports })
    }

    /// Its triples, unless it is in the functional syntax.
    pub fn triples(&self) -> Option<&Triples> {
        match &self.content {
            Content::Triples(triples) => Some(triples),
            Content::Axioms(_) => None,
        }
    }

    /// The triples of `files` without their annotations, if those have no schema.
    pub fn into_facts(files: Vec<Self>) -> Result<Triples, Vec<Self>> {
        let is_reserved = |term: &Term| matches!(term, Term::Iri(iri) if iri != Triples::TYPE && declarations::is_reserved(iri));
        let is_plain = |triples: &Triples| {
            triples.terms.iter().all(|term| !is_reserved(term) || is_annotation(term))
        };
        if !files.iter().all(|file| file.triples().is_some_and(is_plain)) {
            return Err(files);
        }
        let all = files.into_iter().filter_map(|file| match file.content {
            Content::Triples(triples) => Some(triples),
            Content::Axioms(_) => None,
        });
        let mut facts = Triples::join(all.collect());
        let annotations = facts.terms.iter().positions(is_annotation).collect_vec();
        facts.triples.retain(|triple| !triple.iter().any(|term| annotations.contains(term)));
        Ok(facts)
    }

    /// The ontology of each of `files`. Their names are added to `signature`. If the signal fires, they
    /// are incomplete.
    pub fn translate(
        files: &[Self],
        signature: &mut Signature,
        cancel: &Cancel,
    ) -> Result<Vec<Ontology>> {
        let mut declarations = Declarations::default();
        let mut graphs = Vec::new();
        for (number, file) in files.iter().enumerate() {
            graphs.push(file.triples().map(|triples| rdf::Graph::new(triples, number)));
            match (&file.content, &graphs[number]) {
                (Content::Axioms(axioms), _) => {
                    axioms.iter().for_each(|(_, axiom)| declarations.add_axiom(axiom));
                }
                (_, graph) => graph.iter().for_each(|graph| graph.declare(&mut declarations)),
            }
        }
        let translate = |(number, (file, graph)): (usize, (&Self, Option<rdf::Graph<'_>>))| {
            let mut translator = Translator::new(signature, number);
            let ending = match (&file.content, graph) {
                (Content::Axioms(axioms), _) => axioms.iter().try_for_each(|(line, axiom)| {
                    translator.add(axiom).map_err(|error| error.on_line(*line))
                }),
                (_, graph) => graph.map_or(Ok(()), |graph| {
                    graph.axioms(&declarations, cancel, &mut |axiom| translator.add(&axiom))
                }),
            };
            ending.map(|()| translator.finish()).map_err(|error| error.in_file(&file.name))
        };
        files.iter().zip(graphs).enumerate().map(translate).collect()
    }
}

fn too_deep() -> Error {
    Error::new(format!("an expression is nested more than {DEEPEST} deep"))
}

/// The name of a blank node, which belongs to the file with this number alone.
fn blank(label: impl std::fmt::Display, file: usize) -> Arc<str> {
    if file == 0 { format!("_:{label}").into() } else { format!("_:{label}@{}", file + 1).into() }
}

/// Whether `term` is one of the annotation properties that need no declaration.
fn is_annotation(term: &Term) -> bool {
    let words = ["label", "comment", "seeAlso", "isDefinedBy"];
    matches!(term, Term::Iri(iri) if words.iter().any(|word| is_keyword(iri, word)))
}

/// Whether `iri` is this word of RDF, RDFS or OWL. None that matters is in two of them.
fn is_keyword(iri: &str, word: &str) -> bool {
    keyword(iri) == Some(word)
}
