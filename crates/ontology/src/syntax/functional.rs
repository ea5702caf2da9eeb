//! Reading OWL's functional syntax.

use hornpac_formats::{Error, Result, excerpt};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{DEEPEST, OWL, RDF, RDFS, XSD, class, tokens};
use crate::{Concept, Kind, Name, Ontology, Signature};

/// A word, or `word(parts)`. Annotations are left out.
struct Node<'a> {
    line: usize,
    word: &'a str,
    parts: Option<Vec<Node<'a>>>,
}

struct Reader<'a> {
    signature: &'a mut Signature,
    prefixes: FxHashMap<&'a str, &'a str>,
    ontology: Ontology,
}

pub(super) fn read(text: &str, signature: &mut Signature) -> Result<Ontology> {
    let prefixes = [("owl", OWL), ("rdf", RDF), ("rdfs", RDFS), ("xsd", XSD)].into_iter().collect();
    let mut reader = Reader { signature, prefixes, ontology: Ontology::default() };
    nodes(text)?.iter().try_for_each(|node| reader.statement(node))?;
    Ok(reader.ontology)
}

fn nodes(text: &str) -> Result<Vec<Node<'_>>> {
    // Each bracket that is open, as the nodes before it and its word.
    let mut open: Vec<(Vec<Node<'_>>, Node<'_>)> = Vec::new();
    let mut current = Vec::new();
    for (line, word) in tokens(text) {
        let misplaced = || Error::new(format!("this `{word}` is misplaced")).on_line(line);
        match word {
            "(" if open.len() > DEEPEST => {
                return Err(
                    Error::new(format!("it is nested more than {DEEPEST} deep")).on_line(line)
                );
            }
            // The lists in HasKey have no word before them.
            "(" => {
                let head = current.pop().ok_or_else(misplaced)?;
                open.push((std::mem::take(&mut current), head));
            }
            ")" => {
                let (outer, head) = open.pop().ok_or_else(misplaced)?;
                let parts = Some(std::mem::replace(&mut current, outer));
                if head.word != "Annotation" {
                    current.push(Node { parts, ..head });
                }
            }
            _ => current.push(Node { line, word, parts: None }),
        }
    }
    match open.pop() {
        Some((_, head)) => {
            Err(Error::new(format!("{} is not closed", excerpt(head.word))).on_line(head.line))
        }
        None => Ok(current),
    }
}

fn bare(word: &str) -> Option<&str> {
    word.strip_prefix('<')?.strip_suffix('>')
}

impl<'a> Reader<'a> {
    fn statement(&mut self, node: &Node<'a>) -> Result<()> {
        let malformed = || {
            Error::new(format!("expected an axiom, not {}", excerpt(node.word))).on_line(node.line)
        };
        match (node.word, node.parts.as_deref().ok_or_else(malformed)?) {
            ("Prefix", [name, _, iri]) => {
                let iri = bare(iri.word).ok_or_else(malformed)?;
                self.prefixes.insert(name.word.trim_end_matches(':'), iri);
            }
            ("Ontology", parts) => {
                // Its own IRIs come first.
                for part in parts.iter().skip_while(|part| part.parts.is_none()) {
                    self.statement(part)?;
                }
            }
            ("Import", [iri]) => {
                self.ontology.imports.push(bare(iri.word).unwrap_or(iri.word).into());
            }
            (word, _) if word.contains("Annotation") => {}
            (word, parts) => {
                self.check_prefixes(parts)?;
                self.ontology.ignored += usize::from(self.axiom(word, parts).is_none());
            }
        }
        Ok(())
    }

    fn check_prefixes(&self, nodes: &[Node<'_>]) -> Result<()> {
        for node in nodes {
            let is_prefixed = node.word.contains(':') && !node.word.starts_with(['"', '^']);
            if let Some(parts) = &node.parts {
                self.check_prefixes(parts)?;
            } else if is_prefixed && self.iri(node).is_none() {
                let message = format!("the prefix of {} is not declared", excerpt(node.word));
                return Err(Error::new(message).on_line(node.line));
            }
        }
        Ok(())
    }

    /// `None` if it lies outside EL.
    fn axiom(&mut self, word: &str, parts: &[Node<'_>]) -> Option<()> {
        match (word, parts) {
            ("Declaration", [entity]) => match (entity.word, entity.parts.as_deref()?) {
                ("Class", [name]) => drop(self.concept(name)?),
                ("ObjectProperty", [name]) => drop(self.name(Kind::Role, name)?),
                ("NamedIndividual", [name]) => {
                    let name = self.name(Kind::Individual, name)?;
                    self.ontology.members.push((name, Concept::THING));
                }
                _ => {}
            },
            ("SubClassOf", [left, right]) => {
                let axiom = self.concept(left).zip(self.concept(right))?;
                self.ontology.axioms.push(axiom);
            }
            ("EquivalentClasses", _) => {
                let classes = self.concepts(parts)?;
                self.ontology.add_equivalence(&classes);
            }
            ("DisjointClasses", _) => {
                let classes = self.concepts(parts)?;
                self.ontology.add_disjointness(&classes)?;
            }
            ("SubObjectPropertyOf", [left, right]) => {
                let chain = left.parts.as_deref().filter(|_| left.word == "ObjectPropertyChain");
                let chain = chain.unwrap_or(std::slice::from_ref(left));
                let chain = self.roles(chain).zip(self.name(Kind::Role, right))?;
                self.ontology.chains.push(chain);
            }
            ("EquivalentObjectProperties", _) => {
                let roles = self.roles(parts)?;
                let cycle = roles.iter().circular_tuple_windows();
                self.ontology
                    .chains
                    .extend(cycle.map(|(&narrower, &wider)| (vec![narrower], wider)));
            }
            ("TransitiveObjectProperty", [role]) => {
                let role = self.name(Kind::Role, role)?;
                self.ontology.chains.push((vec![role, role], role));
            }
            ("ObjectPropertyDomain", [role, domain]) => {
                let left = Concept::exists(self.name(Kind::Role, role)?, Concept::THING);
                let right = self.concept(domain)?;
                self.ontology.axioms.push((left, right));
            }
            ("ObjectPropertyRange", [role, range]) => {
                let range = self.name(Kind::Role, role).zip(self.concept(range))?;
                self.ontology.ranges.push(range);
            }
            ("ClassAssertion", [concept, individual]) => {
                let individual = self.name(Kind::Individual, individual);
                match (concept.word, concept.parts.as_deref()) {
                    ("ObjectComplementOf", Some([inner])) => {
                        let denial = individual.zip(self.concept(inner))?;
                        self.ontology.non_members.push(denial);
                    }
                    _ => {
                        let member = individual.zip(self.concept(concept))?;
                        self.ontology.members.push(member);
                    }
                }
            }
            ("ObjectPropertyAssertion", [role, subject, object]) => {
                let edge = [
                    self.name(Kind::Individual, subject)?,
                    self.name(Kind::Role, role)?,
                    self.name(Kind::Individual, object)?,
                ];
                self.ontology.edges.push(edge);
            }
            _ => return None,
        }
        Some(())
    }

    fn concept(&mut self, node: &Node<'_>) -> Option<Concept> {
        match (node.word, node.parts.as_deref()) {
            ("ObjectIntersectionOf", Some(parts)) => self.concepts(parts).map(Concept::and),
            ("ObjectSomeValuesFrom", Some([role, filler])) => {
                Some(Concept::exists(self.name(Kind::Role, role)?, self.concept(filler)?))
            }
            _ => Some(class(&self.iri(node)?, self.signature)),
        }
    }

    fn concepts(&mut self, nodes: &[Node<'_>]) -> Option<Vec<Concept>> {
        nodes.iter().map(|node| self.concept(node)).collect()
    }

    fn roles(&mut self, nodes: &[Node<'_>]) -> Option<Vec<Name>> {
        nodes.iter().map(|node| self.name(Kind::Role, node)).collect()
    }

    fn name(&mut self, kind: Kind, node: &Node<'_>) -> Option<Name> {
        let iri = self.iri(node).filter(|iri| !iri.starts_with(OWL))?;
        Some(self.signature.name(kind, &iri))
    }

    fn iri(&self, node: &Node<'_>) -> Option<String> {
        if node.parts.is_some() {
            return None;
        }
        if let Some(iri) = bare(node.word) {
            return Some(iri.into());
        }
        match node.word.split_once(':')? {
            ("_", _) => Some(node.word.into()),
            (prefix, local) => Some(format!("{}{local}", self.prefixes.get(prefix)?)),
        }
    }
}
