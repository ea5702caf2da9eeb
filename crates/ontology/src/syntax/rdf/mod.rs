//! From triples to trees, by OWL 2's mapping to RDF. A file need not declare its names.

mod axioms;
mod expressions;

use std::sync::Arc;

use hornpac_core::Cancel;
use hornpac_formats::namespace::{BASE, keyword};
use hornpac_formats::{Error, Result, Source, Term, Triples, excerpt, iri_in, valid_iri};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::blank;
use super::declarations::{Declarations, SWRL, Use, Uses, is_reserved};
use super::tree::Node;
use super::words::split_iri;

/// The predicates that make an axiom.
const AXIOMS: &str = "type subClassOf equivalentClass disjointWith disjointUnionOf subPropertyOf \
    equivalentProperty propertyChainAxiom propertyDisjointWith inverseOf domain range sameAs \
    differentFrom hasKey imports";
/// The predicates of an expression, or of an axiom that takes several triples.
const PARTS: &str = "intersectionOf unionOf complementOf oneOf onProperty onProperties onClass \
    onDataRange someValuesFrom allValuesFrom hasValue hasSelf cardinality minCardinality \
    maxCardinality qualifiedCardinality minQualifiedCardinality maxQualifiedCardinality members \
    distinctMembers sourceIndividual assertionProperty targetIndividual targetValue onDatatype \
    withRestrictions datatypeComplementOf first rest";
/// The types that say something in logic.
const TYPES: &str = "Class ObjectProperty DatatypeProperty AnnotationProperty NamedIndividual Thing \
    Nothing Restriction TransitiveProperty SymmetricProperty AsymmetricProperty ReflexiveProperty \
    IrreflexiveProperty FunctionalProperty InverseFunctionalProperty AllDisjointClasses \
    AllDisjointProperties AllDifferent NegativePropertyAssertion";

/// Blank nodes can be shared, so a small file can hold huge expressions. They may have this many nodes,
/// and ten more for each triple.
const MOST_NODES: usize = 1_000_000;

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|own| own == word)
}

pub(super) fn iri_of(term: &Term) -> Option<&str> {
    if let Term::Iri(iri) = term { Some(iri) } else { None }
}

/// For each term that RDF or OWL reserves, its local name.
fn keywords(terms: &[Term]) -> Vec<Option<&str>> {
    terms.iter().map(|term| iri_of(term).and_then(keyword)).collect()
}

/// The IRIs of the ontology in a file, and those of its imports.
pub(super) fn header(Triples { terms, triples, .. }: &Triples) -> (Vec<String>, Vec<String>) {
    let words = keywords(terms);
    let (mut iris, mut imports) = (Vec::new(), Vec::new());
    for &[subject, predicate, object] in triples {
        let iri = |term: usize| iri_of(&terms[term]).map(str::to_owned);
        match (words[predicate], words[object]) {
            (Some("type"), Some("Ontology")) => iris.extend(iri(subject)),
            (Some("versionIRI"), _) => iris.extend(iri(object)),
            (Some("imports"), _) => imports.extend(iri(object)),
            _ => {}
        }
    }
    (iris, imports)
}

/// The IRIs in the axioms and facts of a file, without its links to other namespaces.
pub(super) fn entities(Triples { terms, triples, .. }: &Triples) -> Vec<&str> {
    let words = keywords(terms);
    let of_type = |kind| -> FxHashSet<usize> {
        let typed = triples.iter().filter(|&&[.., object]| words[object] == Some(kind));
        typed.map(|&[subject, ..]| subject).collect()
    };
    let (annotation_properties, ontologies) = (of_type("AnnotationProperty"), of_type("Ontology"));
    let (mut described, mut linked) = (Vec::new(), Vec::new());
    for &[subject, predicate, object] in triples {
        match words[predicate] {
            _ if ontologies.contains(&subject) => {}
            Some(word) if is_among(word, AXIOMS) || is_among(word, PARTS) => {
                described.extend([subject, object]);
            }
            Some(_) => {}
            None if annotation_properties.contains(&predicate) => described.push(predicate),
            None => {
                described.extend([subject, predicate]);
                linked.push(object);
            }
        }
    }
    let iris = |places: Vec<usize>| places.into_iter().unique().filter_map(|it| iri_of(&terms[it]));
    let mut entities = iris(described).collect_vec();
    let own: FxHashSet<&str> = entities.iter().map(|iri| split_iri(iri).0).collect();
    entities.extend(iris(linked).filter(|iri| own.contains(split_iri(iri).0)));
    entities
}

/// Fails on a word of RDF or OWL that is one letter, or its case, away from one with a meaning in logic.
pub(super) fn refuse_misspelling(file: &Triples, source: &Source) -> Result<()> {
    let known = || [AXIOMS, PARTS, TYPES].into_iter().flat_map(|words| words.split(' '));
    let reserved = file.terms.iter().filter_map(iri_of).filter(|iri| !iri.contains("XMLSchema"));
    for word in reserved.filter_map(keyword).filter(|&word| known().all(|own| own != word)) {
        let is_near = |own: &&str| {
            let slips = strsim::damerau_levenshtein(&own.to_lowercase(), &word.to_lowercase());
            slips <= usize::from(own.len() > 8)
        };
        if let Some(meant) = known().find(is_near) {
            let line = source.text().lines().position(|line| line.contains(word));
            let cause = format!("{} is no keyword of OWL; did you mean `{meant}`?", excerpt(word));
            return Err(Error::new(cause).or_on_line(line.map(|place| place + 1)));
        }
    }
    Ok(())
}

/// The triples of a file, by their subjects.
pub(super) struct Graph<'a> {
    file: &'a Triples,
    /// For each term, its valid IRI or the name of its blank node. That of a literal is empty.
    names: Vec<Arc<str>>,
    /// For each term that RDF or OWL reserves, its local name.
    words: Vec<Option<&'a str>>,
    /// For each subject, its reserved predicates with their objects.
    statements: Vec<Vec<(&'a str, usize)>>,
}

struct Reader<'a> {
    graph: Graph<'a>,
    uses: Vec<Uses>,
    /// How many more nodes the expressions may have.
    room: usize,
}

impl<'a> Graph<'a> {
    pub(super) fn new(file: &'a Triples, number: usize) -> Self {
        let name = |term: &Term| match term {
            Term::Iri(iri) => valid_iri(iri).into(),
            Term::Word(word) => iri_in(BASE, word).into(),
            Term::Blank(label) => blank(format_args!("b{label}"), number),
            Term::Literal(_) => "".into(),
        };
        let words = keywords(&file.terms);
        let mut statements = vec![Vec::new(); file.terms.len()];
        for &[subject, predicate, object] in &file.triples {
            statements[subject].extend(words[predicate].map(|word| (word, object)));
        }
        Self { file, names: file.terms.iter().map(name).collect(), words, statements }
    }

    /// Notes what the file uses each name as.
    pub(super) fn declare(&self, declarations: &mut Declarations) {
        for &[subject, predicate, object] in &self.file.triples {
            let [subject_name, predicate_name, object_name] =
                [subject, predicate, object].map(|term| &self.names[term]);
            match self.words[predicate] {
                Some("type") if self.is_rule_word(object) => {
                    declarations.add(subject_name, Use::Schema);
                }
                Some("type") => {
                    declarations.declare(subject_name, declared_kind(self.words[object]));
                    declarations.add(object_name, Use::Mentioned);
                }
                Some("range") if self.is_builtin_datatype(object) => {
                    declarations.add(subject_name, Use::ForValues);
                }
                Some("sameAs" | "differentFrom") => declarations.add(subject_name, Use::Individual),
                Some(word) if is_among(word, AXIOMS) => {
                    for name in [subject_name, object_name] {
                        declarations.add(name, Use::Mentioned);
                        if word.to_lowercase().contains("property") {
                            declarations.add(name, Use::Related);
                        }
                    }
                }
                Some(_) => {}
                None if self.is_literal(object) => {
                    declarations.add(predicate_name, Use::WithValues);
                }
                None => declarations.add(predicate_name, Use::WithObjects),
            }
        }
    }

    /// Shows `visit` each axiom, until the signal fires.
    pub(super) fn axioms(
        self,
        declarations: &Declarations,
        cancel: &Cancel,
        visit: &mut dyn FnMut(Node) -> Result<()>,
    ) -> Result<()> {
        let (triples, uses) =
            (&self.file.triples, self.names.iter().map(|name| declarations.of(name)));
        let mut reader =
            Reader { uses: uses.collect(), graph: self, room: MOST_NODES + 10 * triples.len() };
        for chunk in triples.chunks(1024).take_while(|_| cancel.check().is_ok()) {
            for &triple in chunk {
                reader.axiom(triple)?.map_or(Ok(()), &mut *visit)?;
            }
        }
        Ok(())
    }

    fn value(&self, subject: usize, predicate: &str) -> Option<usize> {
        let mut statements = self.statements[subject].iter();
        statements.find(|&&(own, _)| own == predicate).map(|&(_, object)| object)
    }

    /// Whether a node has two values for a part of an expression, which has no meaning.
    fn is_ambiguous(&self, term: usize) -> bool {
        let parts = self.statements[term].iter().filter(|(word, _)| is_among(word, PARTS));
        !parts.unique().map(|(word, _)| word).all_unique()
    }

    fn is_blank(&self, term: usize) -> bool {
        matches!(self.file.terms[term], Term::Blank(_))
    }

    fn is_literal(&self, term: usize) -> bool {
        matches!(self.file.terms[term], Term::Literal(_))
    }

    fn is_reserved(&self, term: usize) -> bool {
        is_reserved(&self.names[term])
    }

    fn is_rule_word(&self, term: usize) -> bool {
        self.names[term].starts_with(SWRL)
    }

    fn is_builtin_datatype(&self, term: usize) -> bool {
        let others = "Literal PlainLiteral XMLLiteral langString HTML real rational";
        self.words[term]
            .is_some_and(|word| self.names[term].contains("XMLSchema") || is_among(word, others))
    }
}

/// What the subject of `rdf:type` is, if the object is this reserved word or none.
fn declared_kind(word: Option<&str>) -> &'static str {
    match word {
        None | Some("NamedIndividual" | "Thing" | "Resource" | "Bag" | "Seq" | "Alt") => {
            "NamedIndividual"
        }
        Some(
            "ObjectProperty"
            | "TransitiveProperty"
            | "SymmetricProperty"
            | "AsymmetricProperty"
            | "ReflexiveProperty"
            | "IrreflexiveProperty",
        ) => "ObjectProperty",
        Some("DatatypeProperty") => "DataProperty",
        Some("AnnotationProperty" | "OntologyProperty") => "AnnotationProperty",
        Some("Datatype" | "DataRange") => "Datatype",
        Some(_) => "",
    }
}
