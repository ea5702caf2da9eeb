//! From triples to axioms, by OWL 2's mapping to RDF.

use hornpac_formats::{Term, Triples};
use itertools::Itertools;

use super::{DEEPEST, OWL, RDF, RDFS, XSD, class};
use crate::signature::{BASE, iri_in};
use crate::{Concept, Kind, Name, Ontology, Signature};

/// Blank nodes can be shared, so a small file can hold a huge expression.
const LARGEST: usize = 10_000;

/// Types that are axioms outside EL.
const OTHER_TYPES: [&str; 9] = [
    "FunctionalProperty",
    "InverseFunctionalProperty",
    "SymmetricProperty",
    "AsymmetricProperty",
    "ReflexiveProperty",
    "IrreflexiveProperty",
    "AllDifferent",
    "AllDisjointProperties",
    "NegativePropertyAssertion",
];

/// Predicates that are axioms outside EL.
const OTHER_PREDICATES: [&str; 9] = [
    "inverseOf",
    "sameAs",
    "differentFrom",
    "propertyDisjointWith",
    "hasKey",
    "disjointUnionOf",
    "unionOf",
    "oneOf",
    "complementOf",
];

struct Reader<'a> {
    terms: &'a [Term],
    /// For each subject, its predicates of OWL's own with their objects.
    statements: Vec<Vec<(&'a str, usize)>>,
    signature: &'a mut Signature,
    ontology: Ontology,
    /// The size of the expressions in the current axiom.
    size: usize,
}

pub(super) fn read(file: &Triples, signature: &mut Signature) -> Ontology {
    let mut statements = vec![Vec::new(); file.terms.len()];
    for &[subject, predicate, object] in &file.triples {
        statements[subject].extend(keyword(&file.terms[predicate]).map(|word| (word, object)));
    }
    let mut reader = Reader {
        terms: &file.terms,
        statements,
        signature,
        ontology: Ontology::default(),
        size: 0,
    };
    for &triple in &file.triples {
        reader.size = 0;
        reader.ontology.ignored += usize::from(reader.axiom(triple).is_none());
    }
    reader.ontology
}

/// The local name of a term of RDF, RDFS or OWL. None that matters is in two of them.
fn keyword(term: &Term) -> Option<&str> {
    let Term::Iri(iri) = term else { return None };
    [OWL, RDF, RDFS, XSD].iter().find_map(|namespace| iri.strip_prefix(namespace))
}

impl Reader<'_> {
    /// `None` if the triple is an axiom outside EL.
    fn axiom(&mut self, [subject, predicate, object]: [usize; 3]) -> Option<()> {
        let is_named = !matches!(self.terms[subject], Term::Blank(_));
        if self.has_type(subject, "AnnotationProperty") {
            return Some(());
        }
        match keyword(&self.terms[predicate]) {
            Some("type") => self.typed(subject, object)?,
            Some("subClassOf") => {
                let axiom = self.concept(subject, 0).zip(self.concept(object, 0))?;
                self.ontology.axioms.push(axiom);
            }
            Some("equivalentClass") => {
                let classes = self.concepts(&[subject, object], 0)?;
                self.ontology.add_equivalence(&classes);
            }
            Some("intersectionOf") if is_named => {
                let sides = [
                    self.concept(subject, 0)?,
                    Concept::and(self.concepts(&self.list(object)?, 0)?),
                ];
                self.ontology.add_equivalence(&sides);
            }
            Some("disjointWith") => {
                let classes = self.concepts(&[subject, object], 0)?;
                self.ontology.add_disjointness(&classes)?;
            }
            Some("subPropertyOf") if keyword(&self.terms[object]).is_some() => {}
            Some("subPropertyOf") => self.chain(&[subject], object)?,
            Some("equivalentProperty") => {
                self.chain(&[subject], object).and(self.chain(&[object], subject))?;
            }
            Some("propertyChainAxiom") => self.chain(&self.list(object)?, subject)?,
            Some("domain") => {
                let left = Concept::exists(self.role(subject)?, Concept::THING);
                let right = self.concept(object, 0)?;
                self.ontology.axioms.push((left, right));
            }
            Some("range") => {
                let range = self.role(subject).zip(self.concept(object, 0))?;
                self.ontology.ranges.push(range);
            }
            Some("imports") => self.ontology.imports.extend(self.iri(object)),
            Some(other) if is_named && OTHER_PREDICATES.contains(&other) => return None,
            Some(_) => {}
            None => {
                let is_about_schema =
                    ["Ontology", "Class", "ObjectProperty", "DatatypeProperty", "Axiom"]
                        .iter()
                        .any(|kind| self.has_type(subject, kind));
                if self.terms[object] != Term::Literal
                    && !is_about_schema
                    && let Some(role) = self.role(predicate)
                {
                    let edge = [self.individual(subject)?, role, self.individual(object)?];
                    self.ontology.edges.push(edge);
                }
            }
        }
        Some(())
    }

    fn typed(&mut self, subject: usize, object: usize) -> Option<()> {
        match keyword(&self.terms[object]) {
            Some("Class") if matches!(self.terms[subject], Term::Iri(_)) => {
                drop(self.concept(subject, 0));
            }
            Some("ObjectProperty") => drop(self.role(subject)),
            Some("TransitiveProperty") => self.chain(&[subject, subject], subject)?,
            Some("AllDisjointClasses") => {
                let classes = self.concepts(&self.list(self.value(subject, "members")?)?, 0)?;
                self.ontology.add_disjointness(&classes)?;
            }
            Some("NamedIndividual") => {
                let name = self.individual(subject)?;
                self.ontology.members.push((name, Concept::THING));
            }
            Some("Thing" | "Nothing") | None => {
                let individual = self.individual(subject);
                match self
                    .value(object, "complementOf")
                    .filter(|_| matches!(self.terms[object], Term::Blank(_)))
                {
                    Some(inner) => {
                        let denial = individual.zip(self.concept(inner, 0))?;
                        self.ontology.non_members.push(denial);
                    }
                    None => {
                        let member = individual.zip(self.concept(object, 0))?;
                        self.ontology.members.push(member);
                    }
                }
            }
            Some(other) if OTHER_TYPES.contains(&other) => return None,
            Some(_) => {}
        }
        Some(())
    }

    fn chain(&mut self, chain: &[usize], wider: usize) -> Option<()> {
        let axiom =
            (chain.iter().map(|&node| self.role(node)).collect::<Option<_>>()?, self.role(wider)?);
        self.ontology.chains.push(axiom);
        Some(())
    }

    fn concept(&mut self, node: usize, depth: usize) -> Option<Concept> {
        self.size += 1;
        match (&self.terms[node], self.value(node, "intersectionOf")) {
            _ if depth > DEEPEST || self.size > LARGEST => None,
            (Term::Blank(_), Some(list)) => {
                self.concepts(&self.list(list)?, depth + 1).map(Concept::and)
            }
            (Term::Blank(_), None) => {
                let (role, filler) =
                    (self.value(node, "onProperty")?, self.value(node, "someValuesFrom")?);
                Some(Concept::exists(self.role(role)?, self.concept(filler, depth + 1)?))
            }
            (term, _) if keyword(term).is_some_and(|word| !matches!(word, "Thing" | "Nothing")) => {
                None
            }
            _ => Some(class(&self.iri(node)?, self.signature)),
        }
    }

    fn concepts(&mut self, nodes: &[usize], depth: usize) -> Option<Vec<Concept>> {
        nodes.iter().map(|&node| self.concept(node, depth)).collect()
    }

    fn role(&mut self, node: usize) -> Option<Name> {
        let is_other = self.has_type(node, "DatatypeProperty")
            || self.has_type(node, "AnnotationProperty")
            || keyword(&self.terms[node]).is_some();
        self.iri(node).filter(|_| !is_other).map(|iri| self.signature.name(Kind::Role, &iri))
    }

    fn individual(&mut self, node: usize) -> Option<Name> {
        let iri = if let Term::Blank(number) = self.terms[node] {
            format!("_:b{number}")
        } else {
            self.iri(node)?
        };
        Some(self.signature.name(Kind::Individual, &iri))
    }

    fn iri(&self, node: usize) -> Option<String> {
        match &self.terms[node] {
            Term::Iri(iri) => Some(iri.clone()),
            Term::Word(word) => Some(iri_in(BASE, word)),
            _ => None,
        }
    }

    fn list(&self, start: usize) -> Option<Vec<usize>> {
        let cells = std::iter::successors(Some(start), |&cell| self.value(cell, "rest"))
            .take(LARGEST)
            .collect_vec();
        let (end, cells) = cells.split_last()?;
        cells
            .iter()
            .map(|&cell| self.value(cell, "first"))
            .collect::<Option<_>>()
            .filter(|_| keyword(&self.terms[*end]) == Some("nil"))
    }

    fn value(&self, subject: usize, predicate: &str) -> Option<usize> {
        self.statements[subject]
            .iter()
            .find(|&&(own, _)| own == predicate)
            .map(|&(_, object)| object)
    }

    fn has_type(&self, subject: usize, name: &str) -> bool {
        self.statements[subject].iter().any(|&(predicate, object)| {
            predicate == "type" && keyword(&self.terms[object]) == Some(name)
        })
    }
}
