//! Reading OWL's functional syntax.

use hornpac_formats::{Error, Result, excerpt};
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
    let (mut open, mut current) = (Vec::<(Vec<Node<'_>>, Node<'_>)>::new(), Vec::new());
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
                current.extend((head.word != "Annotation").then_some(Node { parts, ..head }));
            }
            _ => current.push(Node { line, word, parts: None }),
        }
    }
    open.pop().map_or(Ok(current), |(_, head)| {
        Err(Error::new(format!("{} is not closed", excerpt(head.word))).on_line(head.line))
    })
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
            ("Prefix", [name, _, iri]) => drop(
                self.prefixes
                    .insert(name.word.trim_end_matches(':'), bare(iri.word).ok_or_else(malformed)?),
            ),
            ("Ontology", parts) => parts
                .iter()
                .skip_while(|it| it.parts.is_none())
                .try_for_each(|it| self.statement(it))?,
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
        nodes.iter().try_for_each(|node| match &node.parts {
            Some(parts) => self.check_prefixes(parts),
            None if node.word.contains(':')
                && !node.word.starts_with(['"', '^'])
                && self.iri(node).is_none() =>
            {
                Err(Error::new(format!("the prefix of {} is not declared", excerpt(node.word)))
                    .on_line(node.line))
            }
            None => Ok(()),
        })
    }

    /// `None` if it lies outside EL.
    fn axiom(&mut self, word: &str, parts: &[Node<'_>]) -> Option<()> {
        match (word, parts) {
            ("Declaration", [entity]) => match (entity.word, entity.parts.as_deref()?) {
                ("Class", [name]) => drop(self.concept(name)?),
                ("ObjectProperty", [name]) => drop(self.name(Kind::Role, name)?),
                ("NamedIndividual", [name]) => self
                    .name(Kind::Individual, name)
                    .map(|it| self.ontology.members.push((it, Concept::THING)))?,
                _ => {}
            },
            ("SubClassOf", [left, right]) => self
                .concept(left)
                .zip(self.concept(right))
                .map(|it| self.ontology.axioms.push(it))?,
            ("EquivalentClasses", _) => {
                self.concepts(parts).map(|it| self.ontology.add_equivalence(&it))?;
            }
            ("DisjointClasses", _) => {
                self.concepts(parts).and_then(|it| self.ontology.add_disjointness(&it))?;
            }
            ("SubObjectPropertyOf", [left, right]) => {
                let chain = left
                    .parts
                    .as_deref()
                    .filter(|_| left.word == "ObjectPropertyChain")
                    .unwrap_or(std::slice::from_ref(left));
                self.roles(chain)
                    .zip(self.name(Kind::Role, right))
                    .map(|it| self.ontology.chains.push(it))?;
            }
            ("EquivalentObjectProperties", _) => {
                let roles = self.roles(parts)?;
                self.ontology.chains.extend(
                    roles.iter().zip(roles.iter().cycle().skip(1)).map(|(&a, &b)| (vec![a], b)),
                );
            }
            ("TransitiveObjectProperty", [role]) => self
                .name(Kind::Role, role)
                .map(|it| self.ontology.chains.push((vec![it, it], it)))?,
            ("ObjectPropertyDomain", [role, domain]) => {
                let axiom = (
                    Concept::exists(self.name(Kind::Role, role)?, Concept::THING),
                    self.concept(domain)?,
                );
                self.ontology.axioms.push(axiom);
            }
            ("ObjectPropertyRange", [role, range]) => self
                .name(Kind::Role, role)
                .zip(self.concept(range))
                .map(|it| self.ontology.ranges.push(it))?,
            ("ClassAssertion", [concept, individual]) => {
                let individual = self.name(Kind::Individual, individual);
                match (concept.word, concept.parts.as_deref()) {
                    ("ObjectComplementOf", Some([inner])) => individual
                        .zip(self.concept(inner))
                        .map(|it| self.ontology.non_members.push(it))?,
                    _ => individual
                        .zip(self.concept(concept))
                        .map(|it| self.ontology.members.push(it))?,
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
        nodes.iter().map(|it| self.concept(it)).collect()
    }

    fn roles(&mut self, nodes: &[Node<'_>]) -> Option<Vec<Name>> {
        nodes.iter().map(|it| self.name(Kind::Role, it)).collect()
    }

    fn name(&mut self, kind: Kind, node: &Node<'_>) -> Option<Name> {
        let iri = self.iri(node).filter(|it| !it.starts_with(OWL))?;
        Some(self.signature.name(kind, &iri))
    }

    fn iri(&self, node: &Node<'_>) -> Option<String> {
        match (bare(node.word), node.word.split_once(':')) {
            _ if node.parts.is_some() => None,
            (Some(iri), _) => Some(iri.into()),
            (_, Some(("_", _))) => Some(node.word.into()),
            (_, prefixed) => prefixed
                .and_then(|(prefix, local)| Some(format!("{}{local}", self.prefixes.get(prefix)?))),
        }
    }
}
