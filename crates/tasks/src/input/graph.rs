//! Reading a knowledge graph, whose variables are atoms.

use std::path::Path;
use std::sync::Arc;

use derive_setters::Setters;
use hornpac_formats::{Dialect, GraphFile, InputFormat, Source, Vocabulary};
use hornpac_ontology::{Ontology, Signature};
use hornpac_relations::{Atoms, Graph};
use itertools::Itertools;

use super::{Input, matching};
use crate::domain::Tuples;
use crate::logic::FirstOrder;
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Arguments, Context, Result, ResultExt, count, impl_new, require};

/// Which first-order rules to seek in a graph.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct GraphOptions {
    /// The most variables in a rule: 2, as by default, or 3.
    #[cfg_attr(feature = "cli", arg(short = 'k', long, value_name = "K"))]
    pub(crate) max_variables: Option<usize>,
    /// Use only the predicates with these names or patterns.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    predicates: Vec<String>,
    /// Different variables stand for different individuals.
    #[cfg_attr(feature = "cli", arg(long))]
    distinct: bool,
    /// List also the rules that end in false.
    #[cfg_attr(feature = "cli", arg(long))]
    constraints: bool,
    /// Write the graph's facts after the rules, so that a Datalog engine needs no other file.
    #[cfg_attr(feature = "cli", arg(long))]
    facts: bool,
    /// The input's format, if its ending does not tell it.
    #[cfg_attr(feature = "cli", arg(id = "input_format", long = "input-format"))]
    #[cfg_attr(feature = "cli", arg(value_name = "FORMAT"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<InputFormat>()))]
    format: Option<InputFormat>,
}

/// Reads a knowledge graph in first-order logic. A file that is not RDF has tab-separated triples.
pub fn read_graph(
    path: impl AsRef<Path>,
    options: &GraphOptions,
    context: &Context,
) -> Result<Input> {
    let options = options.clone();
    let input =
        Input::open(path.as_ref(), context, move |source, context| options.read(source, context))?;
    Ok(input.announce(context))
}

impl_new!(GraphOptions);

impl GraphOptions {
    /// The options that have room for any of `rules`.
    pub(super) fn for_rules(rules: &Source, format: Option<InputFormat>) -> Result<Self> {
        let (heading, sentences) = Dialect::Datalog.read(rules, &|_| false)?;
        let mut bodies = sentences.iter().flat_map(|(_, sentence)| &sentence.premise);
        let distinct = heading.is_distinct || bodies.any(|body| body.contains("!="));
        Ok(Self { format, max_variables: Some(3), distinct, ..Self::default() })
    }

    pub(super) fn read(&self, source: Source, context: &Context) -> Result<Input> {
        let format = self.format.unwrap_or_else(|| format_of_triples(&source));
        require!(
            InputFormat::GRAPHS.contains(&format),
            "{}: expected a graph, not {}; use `hornpac axioms` for an ontology, or else `hornpac learn`",
            source.name(),
            format.description()
        );
        let GraphFile { graph, literals, .. } = GraphFile::read(&source, format)?;
        let mut notes = Vec::new();
        if literals > 0 {
            notes.push(format!("{} with a literal skipped", count(literals, "triple")));
        }
        notes.extend(note_on_schema(&source, format, &graph)?);
        let graph = Arc::new(self.chosen(graph)?);
        let variables = self.max_variables.unwrap_or(2);
        let atoms = Atoms::new(graph.predicates().into(), variables, self.distinct).about("-k")?;
        let domain = Tuples::new(Arc::clone(&graph), atoms.clone(), &context.cancel);
        let Self { constraints, facts, .. } = *self;
        let logic = Arc::new(FirstOrder {
            graph: Some(graph),
            constraints,
            facts,
            ..FirstOrder::new(atoms)
        });
        Ok(Input {
            logic,
            notes,
            is_graph: true,
            arguments: self.arguments(),
            ..Input::of_file(format, source, domain)
        })
    }

    fn chosen(&self, graph: Graph) -> Result<Graph> {
        if self.predicates.is_empty() {
            return Ok(graph);
        }
        let names = Vocabulary::of(graph.predicates().iter().map(|own| &own.name).unique());
        let chosen = matching(&self.predicates, &names).about("--predicates")?;
        let mut predicates = graph.predicates().to_vec();
        predicates.retain(|own| names.get(&own.name).is_some_and(|name| chosen.contains(name)));
        Ok(graph.over(&predicates))
    }

    fn arguments(&self) -> Arguments {
        Arguments::default()
            .each("--max-variables", self.max_variables)
            .each("--predicates", &self.predicates)
            .flag("--distinct", self.distinct)
            .flag("--constraints", self.constraints)
            .flag("--facts", self.facts)
            .each("--input-format", self.format)
    }
}

/// The format of a file that must be a graph or an ontology.
pub(super) fn format_of_triples(source: &Source) -> InputFormat {
    // Here such a file cannot be a table, and it takes a pass over all lines to tell.
    if source.ending() == "tsv" {
        return InputFormat::Triples;
    }
    let shown = InputFormat::of(source).filter(|format| InputFormat::ONTOLOGIES.contains(format));
    shown.unwrap_or(InputFormat::Triples)
}

/// What there is to say if a graph is an ontology too.
fn note_on_schema(source: &Source, format: InputFormat, graph: &Graph) -> Result<Option<String>> {
    let endings = ["#subClassOf", "#equivalentClass", "#disjointWith", "owl#imports"];
    let mut iris = graph.predicates().iter().filter_map(|predicate| predicate.iri.as_ref());
    if !iris.any(|iri| endings.iter().any(|ending| iri.ends_with(ending))) {
        return Ok(None);
    }
    let ontology = Ontology::read(source, format, &mut Signature::default())?;
    let (axioms, ignored) = (count(ontology.size(), "axiom"), ontology.ignored);
    let mut imports =
        ontology.imports.iter().map(|iri| format!(", and the import of {iri} is not followed"));
    Ok(Some(format!(
        "every triple is taken as a fact here; as an ontology, for `axioms` or --attributes, it has {axioms} in EL and {ignored} outside{}",
        imports.join("")
    )))
}
