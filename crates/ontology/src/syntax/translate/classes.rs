//! Class expressions. One that EL lacks becomes a class of its own, with the axioms that EL can state about it.

use std::sync::Arc;

use hornpac_formats::Result;
use hornpac_formats::namespace::keyword;

use super::super::declarations::is_reserved;
use super::super::is_keyword;
use super::super::tree::Node::{self, Call, Literal, Name as Named};
use super::{Translator, UNREADABLE, malformed};
use crate::{Concept, Kind};

/// The side of an inclusion that an expression counts for. On the left it matters what implies the
/// expression, and on the right what that implies.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

use Side::{Left, Right};

impl Translator<'_> {
    pub(super) fn classes(&mut self, nodes: &[Node], side: Side) -> Result<Vec<Concept>> {
        nodes.iter().map(|node| self.class(node, side)).collect()
    }

    pub(super) fn class(&mut self, node: &Node, side: Side) -> Result<Concept> {
        let (keyword, operands) = match node {
            Named(iri) => {
                return Ok(match keyword(iri) {
                    Some("Thing" | "Resource") => Concept::THING,
                    Some("Nothing") => Concept::Nothing,
                    _ if is_reserved(iri) => Concept::Class(self.unreadable(node)),
                    _ => Concept::Class(self.signature.name(Kind::Class, Arc::clone(iri))),
                });
            }
            Literal(_) => return Ok(Concept::Class(self.unreadable(node))),
            Call(keyword, operands) => (*keyword, &operands[..]),
        };
        Ok(match (keyword, operands) {
            ("ObjectIntersectionOf", _) => Concept::and(self.classes(operands, side)?),
            ("ObjectUnionOf", [only]) => self.class(only, side)?,
            ("ObjectSomeValuesFrom", [role, filler]) => self.some(role, Some(filler), side)?,
            ("ObjectHasValue", [role, individual]) => {
                Concept::exists(self.role(role)?, Concept::Individual(self.individual(individual)?))
            }
            ("ObjectMinCardinality" | "DataMinCardinality", [count, ..])
                if number(count) == Some(0) =>
            {
                Concept::THING
            }
            ("ObjectMinCardinality", [count, role, filler @ ..]) if number(count) == Some(1) => {
                self.some(role, filler.first(), side)?
            }
            ("DataMinCardinality", [count, property]) if number(count) == Some(1) => {
                self.has_value(property)
            }
            ("DataSomeValuesFrom", [property, Named(range)]) if is_keyword(range, "Literal") => {
                self.has_value(property)
            }
            _ => {
                let itself = Concept::Class(self.auxiliary(node));
                match side {
                    Left => self.add_what_implies(&itself, keyword, operands)?,
                    Right => self.add_what_follows(&itself, keyword, operands)?,
                }
                itself
            }
        })
    }

    fn some(&mut self, role: &Node, filler: Option<&Node>, side: Side) -> Result<Concept> {
        let role = self.role(role)?;
        let filler = match filler {
            Some(Call("ObjectOneOf", members)) if members.len() == 1 => {
                Concept::Individual(self.individual(&members[0])?)
            }
            Some(filler) => self.class(filler, side)?,
            None => Concept::THING,
        };
        Ok(Concept::exists(role, filler))
    }

    fn add_what_implies(
        &mut self,
        itself: &Concept,
        keyword: &str,
        operands: &[Node],
    ) -> Result<()> {
        for operand in operands {
            match keyword {
                "ObjectUnionOf" => {
                    let part = self.class(operand, Left)?;
                    self.ontology.axioms.push((part, itself.clone()));
                }
                "ObjectOneOf" => {
                    let member = self.individual(operand)?;
                    self.ontology.members.push((member, itself.clone()));
                }
                _ => return self.lose_expression(keyword, operands),
            }
        }
        Ok(())
    }

    fn add_what_follows(
        &mut self,
        itself: &Concept,
        keyword: &str,
        operands: &[Node],
    ) -> Result<()> {
        let excluded = |other| (Concept::and([itself.clone(), other]), Concept::Nothing);
        let axiom = match (keyword, operands) {
            ("ObjectComplementOf", [other]) => excluded(self.class(other, Left)?),
            ("ObjectMaxCardinality" | "ObjectExactCardinality", [count, role, filler @ ..])
                if number(count) == Some(0) =>
            {
                excluded(self.some(role, filler.first(), Left)?)
            }
            ("ObjectAllValuesFrom", [role, filler]) => {
                self.keep_for_individuals("universal restrictions");
                (Concept::exists(self.inverse(role)?, itself.clone()), self.class(filler, Right)?)
            }
            _ => {
                self.lose_expression(keyword, operands)?;
                (itself.clone(), self.weakened(keyword, operands)?)
            }
        };
        self.ontology.axioms.push(axiom);
        Ok(())
    }

    /// What EL can say of everything that is such an expression.
    fn weakened(&mut self, keyword: &str, operands: &[Node]) -> Result<Concept> {
        let is_positive = |count| number(count).is_some_and(|number| number > 0);
        Ok(match (keyword, operands) {
            ("ObjectMinCardinality" | "ObjectExactCardinality", [count, role, filler @ ..])
                if is_positive(count) =>
            {
                self.some(role, filler.first(), Right)?
            }
            ("ObjectHasSelf", [role]) => self.some(role, None, Right)?,
            ("DataMinCardinality" | "DataExactCardinality", [count, property, ..])
                if is_positive(count) =>
            {
                self.has_value(property)
            }
            ("DataSomeValuesFrom" | "DataHasValue", [property, _]) => self.has_value(property),
            _ => Concept::THING,
        })
    }

    fn lose_expression(&mut self, keyword: &str, operands: &[Node]) -> Result<()> {
        self.lose(match (keyword, operands.len()) {
            ("ObjectUnionOf", _) => "unions",
            ("ObjectOneOf", _) => "enumerations",
            ("ObjectComplementOf", 1) => "complements",
            ("ObjectAllValuesFrom", 2) => "universal restrictions",
            ("ObjectHasSelf", 1) => "self restrictions",
            ("ObjectMinCardinality" | "ObjectMaxCardinality" | "ObjectExactCardinality", 2 | 3) => {
                "cardinality restrictions"
            }
            ("DataMinCardinality" | "DataMaxCardinality" | "DataExactCardinality", 2 | 3)
            | ("DataSomeValuesFrom" | "DataAllValuesFrom" | "DataHasValue", 2..) => {
                "data restrictions"
            }
            ("Unreadable", _) => UNREADABLE,
            _ => return Err(malformed(keyword)),
        });
        self.mention(keyword, operands);
        Ok(())
    }

    /// Enters the classes of an expression that is lost, so that a file need not declare them.
    fn mention(&mut self, keyword: &str, operands: &[Node]) {
        let first_class = match keyword {
            "ObjectUnionOf" | "ObjectIntersectionOf" | "ObjectComplementOf" => 0,
            "ObjectSomeValuesFrom" | "ObjectAllValuesFrom" => 1,
            "ObjectMinCardinality" | "ObjectMaxCardinality" | "ObjectExactCardinality" => 2,
            _ => return,
        };
        for class in operands.iter().skip(first_class) {
            match class {
                Named(iri) if !is_reserved(iri) => {
                    _ = self.signature.name(Kind::Class, Arc::clone(iri));
                }
                Call(keyword, operands) => self.mention(keyword, operands),
                _ => {}
            }
        }
    }
}

fn number(node: &Node) -> Option<u64> {
    if let Literal(value) = node { value.text.trim().parse().ok() } else { None }
}
