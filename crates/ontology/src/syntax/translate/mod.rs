//! From the trees of OWL's axioms to what the reasoner knows. Of an axiom outside EL it keeps the
//! parts that EL can say, and notes an omission.

mod classes;

use std::sync::Arc;

use classes::Side;
use hornpac_formats::{Error, Result};
use itertools::Itertools;

use super::declarations::is_reserved;
use super::tree::Node::{self, Call, Literal, Name as Named};
use super::{blank, is_keyword};
use crate::ontology::{Omission, Reach};
use crate::{Concept, Kind, Name, Ontology, Signature};

const INVERSES: &str = "inverse properties";
const FUNCTIONS: &str = "functional properties";
const UNREADABLE: &str = "other axioms";

pub(super) struct Translator<'a> {
    signature: &'a mut Signature,
    ontology: Ontology,
    /// The number of the file.
    file: usize,
    /// The worst thing about the current axiom, and how far that is understood all the same.
    loss: Option<(&'static str, Option<Reach>)>,
}

impl<'a> Translator<'a> {
    pub(super) fn new(signature: &'a mut Signature, file: usize) -> Self {
        Self { signature, ontology: Ontology::default(), file, loss: None }
    }

    pub(super) fn add(&mut self, axiom: &Node) -> Result<()> {
        let Call(keyword, operands) = axiom else { return Err(Error::new("expected an axiom")) };
        let is_known = self.about_individuals(keyword, operands)?
            || self.about_classes(keyword, operands)?
            || self.about_roles(keyword, operands)?
            || self.about_values(keyword, operands)?
            || self.about_names(keyword, operands);
        if !is_known {
            self.lose(kind_of_lost(keyword).ok_or_else(|| malformed(keyword))?);
        }
        if let Some((kind, holds_for)) = self.loss.take() {
            self.ontology.omissions.insert(Omission { kind, digest: axiom.digest(), holds_for });
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Ontology {
        self.ontology
    }

    fn lose(&mut self, kind: &'static str) {
        if !matches!(self.loss, Some((_, None))) {
            self.loss = Some((kind, None));
        }
    }

    fn keep_for_individuals(&mut self, kind: &'static str) {
        self.loss.get_or_insert((kind, Some(Reach::NamedIndividuals)));
    }

    /// Whether the axiom is of this sort, as for the next ones.
    fn about_individuals(&mut self, keyword: &str, operands: &[Node]) -> Result<bool> {
        match (keyword, operands) {
            ("ClassAssertion", [class, individual]) => {
                let member = (self.individual(individual)?, self.class(class, Side::Right)?);
                self.ontology.members.push(member);
            }
            ("ObjectPropertyAssertion", [Call("ObjectInverseOf", role), subject, object]) => {
                let reversed = [role, &[object.clone(), subject.clone()][..]].concat();
                return self.about_individuals(keyword, &reversed);
            }
            ("ObjectPropertyAssertion", [role, subject, object]) => {
                let edge = [self.individual(subject)?, self.role(role)?, self.individual(object)?];
                self.ontology.edges.push(edge);
            }
            ("NegativeObjectPropertyAssertion", [role, subject, object]) => {
                let value = Concept::exists(
                    self.role(role)?,
                    Concept::Individual(self.individual(object)?),
                );
                let denial = (self.individual(subject)?, value);
                self.ontology.non_members.push(denial);
            }
            ("SameIndividual", _) => {
                let names: Vec<Name> =
                    operands.iter().map(|name| self.individual(name)).try_collect()?;
                self.ontology.same.extend(names.into_iter().tuple_windows().map(|(a, b)| [a, b]));
            }
            ("DifferentIndividuals", _) => {
                let names = operands.iter().dedup().map(|name| self.individual(name));
                let group = names.map_ok(Concept::Individual).try_collect()?;
                self.ontology.disjoint.push(group);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn about_classes(&mut self, keyword: &str, operands: &[Node]) -> Result<bool> {
        match (keyword, operands) {
            ("SubClassOf", [left, right]) => self.include(left, right)?,
            ("EquivalentClasses", [_, ..]) => {
                for (left, right) in operands.iter().circular_tuple_windows() {
                    self.include(left, right)?;
                }
            }
            ("DisjointClasses", _) => {
                let group = self.classes(operands, Side::Left)?;
                self.ontology.disjoint.push(group);
            }
            ("DisjointUnion", [whole, parts @ ..]) => {
                let union = Node::call("ObjectUnionOf", parts);
                self.about_classes("EquivalentClasses", &[whole.clone(), union])?;
                self.about_classes("DisjointClasses", parts)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn include(&mut self, left: &Node, right: &Node) -> Result<()> {
        let axiom = (self.class(left, Side::Left)?, self.class(right, Side::Right)?);
        self.ontology.axioms.push(axiom);
        Ok(())
    }

    fn about_roles(&mut self, keyword: &str, operands: &[Node]) -> Result<bool> {
        match (keyword, operands) {
            ("SubObjectPropertyOf", [_, Named(top)]) if is_keyword(top, "topObjectProperty") => {}
            ("SubObjectPropertyOf", [Call("ObjectPropertyChain", chain), wider]) => {
                self.chain(chain, wider)?;
            }
            ("SubObjectPropertyOf" | "SubPropertyOf", [_, wider]) => {
                self.chain(&operands[..1], wider)?;
            }
            ("EquivalentObjectProperties" | "EquivalentProperties", _) => {
                for (narrower, wider) in operands.iter().circular_tuple_windows() {
                    self.chain(std::slice::from_ref(narrower), wider)?;
                }
            }
            ("TransitiveObjectProperty", [role]) => {
                self.chain(&[role.clone(), role.clone()], role)?;
            }
            ("ReflexiveObjectProperty", [role]) => {
                let role = self.role(role)?;
                self.ontology.reflexive.push(role);
            }
            ("FunctionalObjectProperty", [role]) => {
                self.lose(FUNCTIONS);
                let role = self.role(role)?;
                self.ontology.functional.push(role);
            }
            ("InverseFunctionalObjectProperty", [role]) => {
                self.lose("inverse functional properties");
                let inverse = self.inverse(role)?;
                self.ontology.functional.push(inverse);
            }
            ("ObjectPropertyDomain" | "PropertyDomain", [role, domain]) => {
                let left = Concept::exists(self.role(role)?, Concept::THING);
                let right = self.class(domain, Side::Right)?;
                self.ontology.axioms.push((left, right));
            }
            ("ObjectPropertyRange", [role, range]) => {
                let range = (self.role(role)?, self.class(range, Side::Right)?);
                self.ontology.ranges.push(range);
            }
            ("InverseObjectProperties", [role, inverse]) => self.invert(role, inverse, INVERSES)?,
            ("SymmetricObjectProperty", [role]) => {
                self.invert(role, role, "symmetric properties")?;
            }
            _ => return Ok(false),
        }
        // The keywords without `Object` are about values too.
        Ok(keyword.contains("Object"))
    }

    fn chain(&mut self, chain: &[Node], wider: &Node) -> Result<()> {
        let chain = (chain.iter().map(|role| self.role(role)).try_collect()?, self.role(wider)?);
        self.ontology.chains.push(chain);
        Ok(())
    }

    fn invert(&mut self, role: &Node, inverse: &Node, kind: &'static str) -> Result<()> {
        self.keep_for_individuals(kind);
        let pair = [self.role(role)?, self.role(inverse)?];
        self.ontology.inverses.push(pair);
        Ok(())
    }

    /// Of a data property, only the class of those that have some value is known.
    fn about_values(&mut self, keyword: &str, operands: &[Node]) -> Result<bool> {
        match (keyword, operands) {
            ("DataPropertyAssertion", [property, individual, _]) => {
                let member = (self.individual(individual)?, self.has_value(property));
                self.ontology.members.push(member);
            }
            ("DataPropertyDomain" | "PropertyDomain", [property, domain]) => {
                let axiom = (self.has_value(property), self.class(domain, Side::Right)?);
                self.ontology.axioms.push(axiom);
            }
            ("SubDataPropertyOf", [_, Named(top)]) if is_keyword(top, "topDataProperty") => {}
            ("SubDataPropertyOf" | "SubPropertyOf", [narrower, wider]) => {
                let axiom = (self.has_value(narrower), self.has_value(wider));
                self.ontology.axioms.push(axiom);
            }
            ("EquivalentDataProperties" | "EquivalentProperties", _) => {
                let classes =
                    operands.iter().map(|property| self.has_value(property)).collect_vec();
                self.ontology.axioms.extend(classes.into_iter().circular_tuple_windows::<(_, _)>());
            }
            ("DataPropertyRange", [_, Named(range)]) if is_keyword(range, "Literal") => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn about_names(&mut self, keyword: &str, operands: &[Node]) -> bool {
        match (keyword, operands) {
            ("Declaration", [Call(kind, names)]) => match (*kind, &names[..]) {
                (_, [Named(iri)]) if is_reserved(iri) => {}
                ("Class", [Named(iri)]) => _ = self.signature.name(Kind::Class, Arc::clone(iri)),
                ("ObjectProperty", [Named(iri)]) => {
                    _ = self.signature.name(Kind::Role, Arc::clone(iri));
                }
                ("NamedIndividual", [name @ Named(_)]) => {
                    let member = self.individual(name).map(|name| (name, Concept::THING));
                    self.ontology.members.extend(member);
                }
                ("DataProperty" | "AnnotationProperty" | "Datatype", [Named(_)]) => {}
                _ => return false,
            },
            ("AnnotationAssertion", [Named(property), Named(iri), Literal(label)])
                if is_keyword(property, "label") =>
            {
                self.signature.add_label(iri, label);
            }
            ("AnnotationAssertion", [Named(property), Named(iri), Named(_)]) => {
                self.ontology.annotation_links +=
                    usize::from(!is_reserved(property) && !iri.starts_with("_:"));
            }
            _ => return keyword.contains("Annotation"),
        }
        true
    }

    fn individual(&mut self, node: &Node) -> Result<Name> {
        let iri = match node {
            Named(iri) => match iri.strip_prefix("_:").filter(|label| !label.contains('@')) {
                Some(label) => blank(label, self.file),
                None => Arc::clone(iri),
            },
            Literal(_) => return Ok(self.unreadable(node)),
            Call(keyword, _) => {
                return Err(Error::new(format!("expected an individual, not `{keyword}`")));
            }
        };
        Ok(self.signature.name(Kind::Individual, iri))
    }

    fn role(&mut self, node: &Node) -> Result<Name> {
        match node {
            Named(iri) if is_reserved(iri) || iri.starts_with("_:") => Ok(self.unreadable(node)),
            Named(iri) => Ok(self.signature.name(Kind::Role, Arc::clone(iri))),
            Call("ObjectInverseOf", operands) if operands.len() == 1 => {
                self.keep_for_individuals(INVERSES);
                self.inverse(&operands[0])
            }
            Literal(_) => Ok(self.unreadable(node)),
            Call(keyword, _) => {
                Err(Error::new(format!("expected an object property, not `{keyword}`")))
            }
        }
    }

    fn inverse(&mut self, role: &Node) -> Result<Name> {
        let pair =
            [self.role(role)?, self.auxiliary(&Node::call("ObjectInverseOf", [role.clone()]))];
        self.ontology.inverses.push(pair);
        Ok(pair[1])
    }

    fn has_value(&mut self, property: &Node) -> Concept {
        if matches!(property, Named(iri) if is_reserved(iri)) {
            self.lose(UNREADABLE);
        }
        Concept::Class(self.auxiliary(&Node::call("DataProperty", [property.clone()])))
    }

    fn unreadable(&mut self, node: &Node) -> Name {
        self.lose(UNREADABLE);
        self.auxiliary(node)
    }

    /// A name for `node`, which is the same wherever that stands.
    fn auxiliary(&mut self, node: &Node) -> Name {
        self.signature.name(Kind::Auxiliary, format!("_:{:x}", node.digest()))
    }
}

/// What to call an axiom of which nothing is kept.
fn kind_of_lost(keyword: &str) -> Option<&'static str> {
    Some(match keyword {
        "FunctionalDataProperty" => FUNCTIONS,
        "AsymmetricObjectProperty" => "asymmetric properties",
        "IrreflexiveObjectProperty" => "irreflexive properties",
        "DisjointObjectProperties" | "DisjointDataProperties" => "disjoint properties",
        "DataPropertyRange" | "DatatypeDefinition" => "data ranges",
        "NegativeDataPropertyAssertion" => "data restrictions",
        "HasKey" => "keys",
        "DLSafeRule" => "SWRL rules",
        "Unreadable" => UNREADABLE,
        _ => return None,
    })
}

fn malformed(keyword: &str) -> Error {
    Error::new(format!("`{keyword}` cannot stand here, or has the wrong operands"))
}
