//! What the names of some files are used as. RDF needs that to tell an edge from an annotation.

use std::sync::Arc;

use hornpac_formats::namespace::keyword;
use rustc_hash::FxHashMap;

use super::tree::Node;

/// The namespace of SWRL's rules.
pub(super) const SWRL: &str = "http://www.w3.org/2003/11/swrl#";

/// Whether a name belongs to the language, and so is never data.
pub(super) fn is_reserved(iri: &str) -> bool {
    keyword(iri).is_some() || iri.starts_with(SWRL)
}

#[derive(Clone, Copy)]
pub(super) enum Use {
    Individual,
    ObjectProperty,
    DataProperty,
    AnnotationProperty,
    Datatype,
    /// It is declared as a class or a property, or it is the ontology or a part of an axiom.
    Schema,
    /// It stands where a class or a property does.
    Mentioned,
    /// It is included in another property, or the like.
    Related,
    /// Its range is a datatype.
    ForValues,
    /// It is a predicate with a literal.
    WithValues,
    /// It is a predicate with an object that is no literal.
    WithObjects,
}

/// A set of uses.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses(u16);

impl Uses {
    pub(super) fn has(self, own: Use) -> bool {
        self.0 & 1 << own as u16 != 0
    }

    /// Whether it is declared as some kind of property.
    pub(super) fn is_declared(self) -> bool {
        [Use::ObjectProperty, Use::DataProperty, Use::AnnotationProperty]
            .into_iter()
            .any(|own| self.has(own))
    }

    /// Whether it can have edges. One that has only values may still get some from another property.
    pub(super) fn is_object_property(self) -> bool {
        let is_open = !self.is_declared() && !self.has(Use::ForValues);
        self.has(Use::ObjectProperty)
            || (self.has(Use::WithObjects) && !self.is_annotation_property())
            || (is_open && (self.has(Use::Related) || !self.has(Use::WithValues)))
    }

    pub(super) fn is_data_property(self) -> bool {
        self.has(Use::DataProperty)
            || !self.is_declared()
            || (self.has(Use::WithValues) && !self.is_annotation_property())
    }

    pub(super) fn is_annotation_property(self) -> bool {
        self.is_declared() && !self.has(Use::ObjectProperty) && !self.has(Use::DataProperty)
    }
}

#[derive(Default)]
pub(super) struct Declarations(FxHashMap<Arc<str>, Uses>);

impl Declarations {
    pub(super) fn add(&mut self, name: &Arc<str>, own: Use) {
        self.0.entry(Arc::clone(name)).or_default().0 |= 1 << own as u16;
    }

    /// Notes that `name` is declared as a `kind`, by its keyword in the functional syntax.
    pub(super) fn declare(&mut self, name: &Arc<str>, kind: &str) {
        match kind {
            "NamedIndividual" => return self.add(name, Use::Individual),
            "ObjectProperty" => self.add(name, Use::ObjectProperty),
            "DataProperty" => self.add(name, Use::DataProperty),
            "AnnotationProperty" => self.add(name, Use::AnnotationProperty),
            "Datatype" => self.add(name, Use::Datatype),
            _ => {}
        }
        self.add(name, Use::Schema);
    }

    pub(super) fn add_axiom(&mut self, axiom: &Node) {
        if let Node::Call("Declaration", entities) = axiom
            && let [Node::Call(kind, names)] = &entities[..]
            && let [Node::Name(name)] = &names[..]
        {
            self.declare(name, kind);
        }
    }

    pub(super) fn of(&self, name: &str) -> Uses {
        self.0.get(name).copied().unwrap_or_default()
    }
}
