//! The axiom that a triple stands for.

use hornpac_formats::Result;
use itertools::Itertools;

use super::super::declarations::{SWRL, Use};
use super::super::tree::Node;
use super::{AXIOMS, PARTS, Reader, is_among};

/// Predicates that point to something, and yet say nothing in logic.
const ANNOTATIONS: &str = "seeAlso isDefinedBy comment label versionIRI versionInfo priorVersion \
    backwardCompatibleWith incompatibleWith deprecated annotatedSource annotatedProperty \
    annotatedTarget subject predicate object value member";

/// Types that say nothing in logic by themselves.
const PLAIN_TYPES: &str = "Class Restriction ObjectProperty DatatypeProperty AnnotationProperty \
    OntologyProperty Property Ontology Axiom Annotation Datatype DataRange DeprecatedClass \
    DeprecatedProperty Resource List Bag Seq Alt Statement Description ContainerMembershipProperty";

impl Reader<'_> {
    /// `None` for an annotation, and for a part of an axiom that another triple stands for.
    pub(super) fn axiom(
        &mut self,
        triple @ [subject, predicate, object]: [usize; 3],
    ) -> Result<Option<Node>> {
        let Some(word) = self.graph.words[predicate] else { return Ok(self.assertion(triple)) };
        let is_named = !self.graph.is_blank(subject);
        let (keyword, operands) = match word {
            "type" => return self.typed(subject, object),
            "label" => (
                "AnnotationAssertion",
                vec![self.leaf(predicate), self.leaf(subject), self.leaf(object)],
            ),
            _ if self.is_datatype(subject) && is_named && word == "equivalentClass" => {
                ("DatatypeDefinition", vec![self.leaf(subject)])
            }
            _ if self.is_datatype(subject) => return Ok(None),
            "subClassOf" => ("SubClassOf", self.classes(&[subject, object], 0)?),
            "equivalentClass" => ("EquivalentClasses", self.classes(&[subject, object], 0)?),
            "disjointWith" => ("DisjointClasses", self.classes(&[subject, object], 0)?),
            "intersectionOf" | "unionOf" | "complementOf" | "oneOf" | "onProperty" if is_named => (
                "EquivalentClasses",
                vec![self.leaf(subject), self.expression(subject, (word, object), 0)?],
            ),
            "disjointUnionOf" => {
                let classes = [vec![subject], self.list(Some(object))?].concat();
                ("DisjointUnion", self.classes(&classes, 0)?)
            }
            "hasKey" => ("HasKey", vec![self.leaf(subject), self.structure(object, 0)?]),
            "sameAs" | "differentFrom" if self.is_schema(subject) => return Ok(None),
            "sameAs" => ("SameIndividual", vec![self.leaf(subject), self.leaf(object)]),
            "differentFrom" => {
                ("DifferentIndividuals", vec![self.leaf(subject), self.leaf(object)])
            }
            "imports" => return Ok(None),
            "inverseOf" if !is_named => return Ok(None),
            _ if is_among(word, AXIOMS) => return self.about_property(subject, word, object),
            _ if is_among(word, PARTS) || is_among(word, ANNOTATIONS) || word.starts_with('_') => {
                return Ok(None);
            }
            _ if self.graph.is_literal(object) => return Ok(None),
            _ => ("Unreadable", triple.map(|term| self.leaf(term)).into()),
        };
        Ok(Some(Node::call(keyword, operands)))
    }

    /// Whether a name is a class or the like, and not an individual too.
    fn is_schema(&self, term: usize) -> bool {
        self.uses[term].has(Use::Schema) && !self.uses[term].has(Use::Individual)
    }

    fn assertion(&self, [subject, predicate, object]: [usize; 3]) -> Option<Node> {
        let (uses, is_value) = (self.uses[predicate], self.graph.is_literal(object));
        let is_mentioned = |term: usize| {
            let own = self.uses[term];
            !own.has(Use::Individual)
                && [Use::Mentioned, Use::ForValues, Use::WithValues, Use::WithObjects]
                    .into_iter()
                    .any(|place| own.has(place))
        };
        let is_annotation = match (uses.is_declared(), is_value) {
            (true, _) => uses.is_annotation_property(),
            (false, true) => self.is_schema(subject) || is_mentioned(subject),
            (false, false) => self.is_schema(subject),
        };
        if self.graph.is_rule_word(predicate) || self.graph.is_literal(subject) {
            return None;
        }
        let keyword = match (is_annotation, is_value || self.graph.is_reserved(object)) {
            (true, _) => "AnnotationAssertion",
            (false, true) => "DataPropertyAssertion",
            (false, false) => "ObjectPropertyAssertion",
        };
        Some(Node::call(keyword, [predicate, subject, object].map(|term| self.leaf(term))))
    }

    fn typed(&mut self, subject: usize, object: usize) -> Result<Option<Node>> {
        let itself = self.leaf(subject);
        let (keyword, operands) = match self.graph.words[object] {
            None if self.graph.names[object].strip_prefix(SWRL) == Some("Imp") => {
                ("DLSafeRule", vec![itself])
            }
            None if self.graph.is_rule_word(object) => return Ok(None),
            None | Some("Thing" | "Nothing") => {
                ("ClassAssertion", vec![self.class(object, 0)?, itself])
            }
            Some(kind @ ("Class" | "ObjectProperty")) if !self.graph.is_blank(subject) => {
                let kind = if kind == "Class" { "Class" } else { "ObjectProperty" };
                ("Declaration", vec![Node::call(kind, [itself])])
            }
            Some("NamedIndividual") => {
                ("Declaration", vec![Node::call("NamedIndividual", [itself])])
            }
            Some("AllDisjointClasses") => {
                let members = self.members(subject)?;
                ("DisjointClasses", self.classes(&members, 0)?)
            }
            Some("AllDifferent") => (
                "DifferentIndividuals",
                self.members(subject)?.into_iter().map(|term| self.leaf(term)).collect(),
            ),
            Some("AllDisjointProperties") => (
                "DisjointObjectProperties",
                self.members(subject)?.into_iter().map(|term| self.role(term)).collect(),
            ),
            Some("NegativePropertyAssertion") => return self.negative_assertion(subject).map(Some),
            Some(word) => return Ok(self.characteristic(subject, word)),
        };
        Ok(Some(Node::call(keyword, operands)))
    }

    fn members(&mut self, axiom: usize) -> Result<Vec<usize>> {
        self.list(self.graph.value(axiom, "members").or(self.graph.value(axiom, "distinctMembers")))
    }

    fn negative_assertion(&mut self, axiom: usize) -> Result<Node> {
        let parts = ["assertionProperty", "sourceIndividual", "targetIndividual"];
        Ok(match parts.map(|part| self.graph.value(axiom, part)) {
            [Some(property), Some(source), Some(target)] => {
                let operands = [self.role(property), self.leaf(source), self.leaf(target)];
                Node::call("NegativeObjectPropertyAssertion", operands)
            }
            _ => Node::call("NegativeDataPropertyAssertion", [self.structure(axiom, 0)?]),
        })
    }

    fn characteristic(&self, property: usize, word: &str) -> Option<Node> {
        let keyword = match word {
            "FunctionalProperty" if !self.uses[property].is_object_property() => {
                "FunctionalDataProperty"
            }
            "InverseFunctionalProperty" if !self.uses[property].is_object_property() => "HasKey",
            "FunctionalProperty" => "FunctionalObjectProperty",
            "InverseFunctionalProperty" => "InverseFunctionalObjectProperty",
            "TransitiveProperty" => "TransitiveObjectProperty",
            "SymmetricProperty" => "SymmetricObjectProperty",
            "AsymmetricProperty" => "AsymmetricObjectProperty",
            "ReflexiveProperty" => "ReflexiveObjectProperty",
            "IrreflexiveProperty" => "IrreflexiveObjectProperty",
            _ if is_among(word, PLAIN_TYPES) => return None,
            _ => "Unreadable",
        };
        Some(Node::call(keyword, [self.role(property)]))
    }

    /// A property that is not declared may have both individuals and values, so it gets a keyword for both.
    fn about_property(
        &mut self,
        property: usize,
        word: &str,
        object: usize,
    ) -> Result<Option<Node>> {
        let uses = self.uses[property];
        let by_kind = |[for_objects, for_data, for_both]: [&'static str; 3]| match (
            uses.is_object_property(),
            uses.is_data_property(),
        ) {
            (true, true) => Some(for_both),
            (true, false) => Some(for_objects),
            (false, true) => Some(for_data),
            (false, false) => None,
        };
        let pair = vec![self.role(property), self.role(object)];
        let (keyword, operands) = match word {
            _ if self.graph.is_reserved(property) => return Ok(None),
            "subPropertyOf"
                if self.graph.words[object].is_some_and(|word| is_among(word, AXIOMS)) =>
            {
                (Some("Unreadable"), pair)
            }
            "subPropertyOf" if self.is_annotation_or_top(object) => return Ok(None),
            "subPropertyOf" => {
                (by_kind(["SubObjectPropertyOf", "SubDataPropertyOf", "SubPropertyOf"]), pair)
            }
            "equivalentProperty" => {
                let keywords = [
                    "EquivalentObjectProperties",
                    "EquivalentDataProperties",
                    "EquivalentProperties",
                ];
                (by_kind(keywords), pair)
            }
            "propertyDisjointWith" => (Some("DisjointObjectProperties"), pair),
            "inverseOf" => (Some("InverseObjectProperties"), pair),
            "propertyChainAxiom" => {
                let chain =
                    self.list(Some(object))?.into_iter().map(|term| self.role(term)).collect_vec();
                (
                    Some("SubObjectPropertyOf"),
                    vec![Node::call("ObjectPropertyChain", chain), self.role(property)],
                )
            }
            "domain" => {
                let keyword =
                    by_kind(["ObjectPropertyDomain", "DataPropertyDomain", "PropertyDomain"]);
                (keyword, vec![self.role(property), self.class(object, 0)?])
            }
            _ if self.is_datatype(object) || !uses.is_object_property() => (
                by_kind(["DataPropertyRange"; 3]),
                vec![self.role(property), self.structure(object, 0)?],
            ),
            _ => (Some("ObjectPropertyRange"), vec![self.role(property), self.class(object, 0)?]),
        };
        Ok(keyword.map(|keyword| Node::call(keyword, operands)))
    }

    fn is_annotation_or_top(&self, property: usize) -> bool {
        let uses = self.uses[property];
        self.graph.words[property].is_some_and(|word| !word.starts_with("bottom"))
            || !(uses.is_object_property() || uses.is_data_property())
    }
}
