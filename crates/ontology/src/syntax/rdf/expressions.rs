//! The expressions that blank nodes stand for.

use hornpac_formats::{Error, Result, Term};
use itertools::Itertools;

use super::super::declarations::Use;
use super::super::tree::Node;
use super::super::{DEEPEST, too_deep};
use super::{MOST_NODES, Reader};

const CONSTRUCTORS: [&str; 5] =
    ["intersectionOf", "unionOf", "complementOf", "oneOf", "onProperty"];

/// Each predicate of a restriction, with its keywords for an object property and for a data property.
const RESTRICTIONS: [(&str, &str, &str); 10] = [
    ("someValuesFrom", "ObjectSomeValuesFrom", "DataSomeValuesFrom"),
    ("allValuesFrom", "ObjectAllValuesFrom", "DataAllValuesFrom"),
    ("hasValue", "ObjectHasValue", "DataHasValue"),
    ("hasSelf", "ObjectHasSelf", "Unreadable"),
    ("cardinality", "ObjectExactCardinality", "DataExactCardinality"),
    ("qualifiedCardinality", "ObjectExactCardinality", "DataExactCardinality"),
    ("minCardinality", "ObjectMinCardinality", "DataMinCardinality"),
    ("minQualifiedCardinality", "ObjectMinCardinality", "DataMinCardinality"),
    ("maxCardinality", "ObjectMaxCardinality", "DataMaxCardinality"),
    ("maxQualifiedCardinality", "ObjectMaxCardinality", "DataMaxCardinality"),
];

impl Reader<'_> {
    /// A term as it stands.
    pub(super) fn leaf(&self, term: usize) -> Node {
        match &self.graph.file.terms[term] {
            Term::Literal(value) => Node::Literal(value.clone()),
            _ => Node::Name(self.graph.names[term].clone()),
        }
    }

    pub(super) fn role(&self, term: usize) -> Node {
        match self.graph.value(term, "inverseOf").filter(|_| self.graph.is_blank(term)) {
            Some(inverse) => Node::call("ObjectInverseOf", [self.leaf(inverse)]),
            None => self.leaf(term),
        }
    }

    pub(super) fn is_datatype(&self, term: usize) -> bool {
        self.uses[term].has(Use::Datatype) || self.graph.is_builtin_datatype(term)
    }

    pub(super) fn classes(&mut self, terms: &[usize], depth: usize) -> Result<Vec<Node>> {
        terms.iter().map(|&term| self.class(term, depth)).collect()
    }

    pub(super) fn class(&mut self, term: usize, depth: usize) -> Result<Node> {
        self.spend(depth)?;
        if !self.graph.is_blank(term) {
            return Ok(self.leaf(term));
        }
        let statements = self.graph.statements[term].iter().copied();
        match statements.filter(|(word, _)| CONSTRUCTORS.contains(word)).dedup().exactly_one().ok()
        {
            Some(statement) => self.expression(term, statement, depth),
            None => Ok(self.unreadable(term)),
        }
    }

    pub(super) fn unreadable(&self, term: usize) -> Node {
        Node::call("Unreadable", [self.leaf(term)])
    }

    /// The class that `term` is by one of the `CONSTRUCTORS`.
    pub(super) fn expression(
        &mut self,
        term: usize,
        (word, object): (&str, usize),
        depth: usize,
    ) -> Result<Node> {
        let keyword = match word {
            "onProperty" => return self.restriction(term, object, depth),
            "complementOf" => {
                return Ok(Node::call("ObjectComplementOf", [self.class(object, depth + 1)?]));
            }
            "oneOf" => {
                let members = self.list(Some(object))?.into_iter().map(|member| self.leaf(member));
                return Ok(Node::call("ObjectOneOf", members.collect_vec()));
            }
            "unionOf" => "ObjectUnionOf",
            _ => "ObjectIntersectionOf",
        };
        let members = self.list(Some(object))?;
        Ok(Node::call(keyword, self.classes(&members, depth + 1)?))
    }

    fn restriction(&mut self, term: usize, property: usize, depth: usize) -> Result<Node> {
        if self.graph.is_ambiguous(term) {
            return Ok(self.unreadable(term));
        }
        let mut parts = Vec::new();
        let qualifier = self.graph.value(term, "onClass").or(self.graph.value(term, "onDataRange"));
        for (word, for_objects, for_data) in RESTRICTIONS {
            let Some(value) = self.graph.value(term, word) else { continue };
            let is_count = word.ends_with("ardinality");
            let filler =
                if is_count { qualifier } else { Some(value).filter(|_| word != "hasSelf") };
            let is_data = !self.uses[property].is_object_property()
                || filler.is_some_and(|filler| {
                    self.is_datatype(filler) || self.graph.is_literal(filler)
                });
            let mut operands = if is_count { vec![self.leaf(value)] } else { Vec::new() };
            operands.push(self.role(property));
            if let Some(filler) = filler {
                operands.push(match word {
                    "hasValue" => self.leaf(filler),
                    _ if is_data => self.structure(filler, depth + 1)?,
                    _ => self.class(filler, depth + 1)?,
                });
            }
            parts.push(Node::call(if is_data { for_data } else { for_objects }, operands));
        }
        // Old files put a least and a greatest number into one restriction.
        Ok(parts.into_iter().exactly_one().unwrap_or_else(|parts| match parts.collect_vec() {
            parts if parts.is_empty() => self.unreadable(term),
            parts => Node::call("ObjectIntersectionOf", parts),
        }))
    }

    /// Something that the reasoner does not look into, such as a range of values. Equal ones give equal nodes.
    pub(super) fn structure(&mut self, term: usize, depth: usize) -> Result<Node> {
        self.spend(depth)?;
        if !self.graph.is_blank(term) {
            return Ok(self.leaf(term));
        }
        let statements = match self.graph.value(term, "first") {
            Some(_) => self.list(Some(term))?.into_iter().map(|member| ("first", member)).collect(),
            None => self.graph.statements[term].clone(),
        };
        let mut parts = Vec::new();
        for (word, object) in statements {
            parts.push(Node::call(
                "List",
                [Node::Name(word.into()), self.structure(object, depth + 1)?],
            ));
        }
        parts.sort();
        Ok(Node::call("List", parts))
    }

    pub(super) fn list(&mut self, mut cell: Option<usize>) -> Result<Vec<usize>> {
        let broken = || {
            Error::new("a list in an axiom needs one `rdf:first` and one `rdf:rest` in each place")
        };
        let mut members = Vec::new();
        loop {
            let current = cell.ok_or_else(broken)?;
            if self.graph.words[current] == Some("nil") {
                return Ok(members);
            }
            self.spend(0)?;
            if self.graph.statements[current].len() > 2 && self.graph.is_ambiguous(current) {
                return Err(broken());
            }
            members.push(self.graph.value(current, "first").ok_or_else(broken)?);
            cell = self.graph.value(current, "rest");
        }
    }

    /// Counts a node at this depth.
    fn spend(&mut self, depth: usize) -> Result<()> {
        self.room = self.room.checked_sub(1).ok_or_else(|| {
            Error::new(format!(
                "its blank nodes are shared or go in a circle, and give expressions past the limit of {MOST_NODES} parts"
            ))
        })?;
        if depth > DEEPEST { Err(too_deep()) } else { Ok(()) }
    }
}
