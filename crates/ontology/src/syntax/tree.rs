//! An axiom as OWL's functional syntax has it, whichever syntax it was read from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use hornpac_formats::Literal;

/// The keywords whose operands have no order.
const UNORDERED: [&str; 12] = [
    "ObjectIntersectionOf",
    "ObjectUnionOf",
    "ObjectOneOf",
    "EquivalentClasses",
    "DisjointClasses",
    "EquivalentObjectProperties",
    "DisjointObjectProperties",
    "InverseObjectProperties",
    "EquivalentDataProperties",
    "DisjointDataProperties",
    "SameIndividual",
    "DifferentIndividuals",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Node {
    /// A valid IRI, or `_:` and the label of a blank node.
    Name(Arc<str>),
    Literal(Box<Literal>),
    /// A keyword with its operands, and without annotations.
    Call(&'static str, Vec<Node>),
}

impl Node {
    /// The same expression is the same node, in whatever order it was written.
    pub(super) fn call(keyword: &'static str, operands: impl Into<Vec<Self>>) -> Self {
        let mut operands = operands.into();
        if UNORDERED.contains(&keyword) {
            operands.sort();
        }
        Self::Call(keyword, operands)
    }

    pub(super) fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}
