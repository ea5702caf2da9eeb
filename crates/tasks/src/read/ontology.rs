//! Ontologies that share their names, and the class expressions to ask about.

use std::path::Path;

use hornpac_formats::{InputFormat, Source, Vocabulary};
use hornpac_ontology::{Concept, Kind, Ontology, Reasoner, Signature};
use itertools::Itertools;

use crate::context::Context;
use crate::error::{Result, invalid, require};
use crate::words::{count, thousands};

/// More attributes than this are refused.
pub(crate) const MOST_ATTRIBUTES: usize = 2_000;

/// The ontologies of one run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terminology {
    pub(crate) signature: Signature,
    /// What is known beforehand.
    pub(crate) start: Ontology,
    pub(crate) attributes: Vec<Concept>,
    pub(crate) warnings: Vec<String>,
}

impl Terminology {
    /// Reads an ontology, and says what of it is left out. It fails if that is inconsistent.
    pub(crate) fn parse(
        &mut self,
        source: &Source,
        format: Option<InputFormat>,
        context: &Context,
    ) -> Result<Ontology> {
        let (name, format) =
            (source.name(), format.unwrap_or_else(|| InputFormat::of_graph(source)));
        require!(
            format.is_graph() || format == InputFormat::Functional,
            "{name}: --input-format {format} is none of an ontology"
        );
        let ontology = Ontology::read(source, format, &mut self.signature)?;
        if ontology.ignored > 0 {
            let ignored = count(ontology.ignored, "axiom");
            self.warnings.push(format!("{name}: {ignored} outside EL left out; what is found still follows, but may not be all"));
        }
        self.warnings.extend(
            ontology.imports.iter().map(|it| format!("{name}: the import of {it} is not followed")),
        );
        self.check(&mut Reasoner::new(&ontology, &context.cancel))?
            .map_or(Ok(ontology), |it| Err(invalid!("{name}: it is inconsistent: {it}")))
    }

    pub(crate) fn read(
        mut self,
        source: Source,
        format: Option<InputFormat>,
        context: &Context,
    ) -> Result<(Self, Ontology)> {
        let inner = context.clone();
        context.wait_for(move || self.parse(&source, format, &inner).map(|it| (self, it)))
    }

    pub(crate) fn starting_from(self, path: Option<&Path>, context: &Context) -> Result<Self> {
        let Some(path) = path else { return Ok(self) };
        self.read(context.open(path)?, None, context).map(|(read, start)| Self { start, ..read })
    }

    /// The contradiction in words, if there is one.
    pub(crate) fn check(&self, reasoner: &mut Reasoner) -> hornpac_core::Result<Option<String>> {
        Ok(reasoner.contradiction()?.map(|it| match it {
            Concept::Class(individual) => format!(
                "what is said about {} cannot all be true",
                self.signature.short(individual)
            ),
            _ => "nothing can exist".into(),
        }))
    }

    /// Takes the attributes from `@FILE`, or for `simple` from all names so far.
    pub(crate) fn choose(&mut self, choice: &str, depth: usize, context: &Context) -> Result<()> {
        self.attributes = match choice.strip_prefix('@') {
            Some(file) => self.signature.read_concepts(&context.open(file.as_ref())?)?,
            None => {
                require!(
                    choice == "simple",
                    "--attributes must be simple, for data complete, or a file with an @ before it, as in @{choice}"
                );
                let [classes, roles] =
                    [Kind::Class, Kind::Role].map(|it| self.signature.all(it).collect_vec());
                Signature::simple_attributes(&classes, &roles, depth, MOST_ATTRIBUTES)
                    .map_err(|size| too_many(size, MOST_ATTRIBUTES, "--attributes @FILE"))?
            }
        };
        require!(!self.attributes.is_empty(), "--attributes: there are none");
        Ok(())
    }

    pub(crate) fn vocabulary(&self) -> Vocabulary {
        Vocabulary::new(self.attributes.iter().map(|it| Some(self.signature.show(it))))
    }
}

/// What there is to say if a graph is an ontology too.
pub(super) fn note_on_schema(
    source: &Source,
    format: InputFormat,
    graph: &hornpac_relations::Graph,
) -> Result<Option<String>> {
    let is_schema = |iri: &String| {
        ["#subClassOf", "#equivalentClass", "#disjointWith", "owl#imports"]
            .iter()
            .any(|it| iri.ends_with(it))
    };
    if !graph.predicates().iter().filter_map(|it| it.iri.as_ref()).any(is_schema) {
        return Ok(None);
    }
    let read = Ontology::read(source, format, &mut Signature::default())?;
    let axioms = count(read.axioms.len() + read.chains.len() + read.ranges.len(), "axiom");
    let imports =
        read.imports.iter().map(|it| format!(", and the import of {it} is not followed")).join("");
    Ok(Some(format!(
        "every triple is taken as a fact here; as an ontology, for `axioms` or --attributes, it has {axioms} in EL and {} outside{imports}",
        read.ignored
    )))
}

pub(crate) fn too_many(size: usize, most: usize, remedy: &str) -> crate::Error {
    invalid!(
        "that gives at least {} attributes, and the limit is {}; try {remedy}",
        thousands(size),
        thousands(most)
    )
}
