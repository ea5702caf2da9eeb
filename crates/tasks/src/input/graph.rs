//! Reading a knowledge graph, whose variables are atoms.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use derive_setters::Setters;
use hornpac_formats::{Dialect, LeftOut, Source, Triples, Vocabulary};
use hornpac_ontology::{Interpretation, Kind, OwlFile, Reach, Signature};
use hornpac_relations::{Atoms, Graph};
use itertools::Itertools;

use super::owl::{OwlFiles, consistent, joined, left_out, note_on_annotations};
use super::{Input, TripleOptions, matching};
use crate::domain::Tuples;
use crate::logic::FirstOrder;
use crate::runtime::{Arguments, Context, Result, ResultExt, count, impl_new};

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
    /// Further files of the same graph, such as its schema.
    #[cfg_attr(feature = "cli", arg(skip))]
    further: Vec<PathBuf>,
    /// How to read the files.
    #[cfg_attr(feature = "cli", command(flatten))]
    triples: TripleOptions,
}

/// Reads a knowledge graph in first-order logic, with all facts that its schema entails. A file that
/// is neither RDF nor OWL is a table of triples.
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
    pub(super) fn for_rules(rules: &Source) -> Result<Self> {
        let (heading, sentences) = Dialect::Datalog.read(rules, &|_| false)?;
        let distinct = heading.is_distinct || FirstOrder::are_distinct(&sentences);
        Ok(Self { max_variables: Some(3), distinct, ..Self::default() })
    }

    pub(super) fn read(&self, source: Source, context: &Context) -> Result<Input> {
        let (mut files, mut formats) = (OwlFiles::default(), Vec::new());
        let further = self.further.iter().unique().filter(|&path| path != Path::new(source.name()));
        let further: Vec<Source> = further.map(|path| context.open(path)).try_collect()?;
        for source in [source].into_iter().chain(further) {
            formats.push(self.triples.format_of(&source));
            self.triples.add(source, &mut files)?;
        }
        files.complete(context)?;
        let mut notes = files.notes();
        let literals: usize =
            files.files.iter().filter_map(OwlFile::triples).map(Triples::literals).sum();
        if literals > 0 {
            notes.push(format!("{} with a literal skipped", count(literals, "triple")));
        }
        let (triples, mut left_out) = match OwlFile::into_facts(std::mem::take(&mut files.files)) {
            Ok(facts) => (facts, LeftOut::default()),
            Err(owl) => {
                closed(&owl, &files.names(&(0..owl.len()).collect_vec()), &mut notes, context)?
            }
        };
        left_out.extend(&files.left_out());

        let graph = Arc::new(self.chosen(triples.to_graph())?);
        let variables = self.max_variables.unwrap_or(2);
        let atoms = Atoms::new(graph.predicates().into(), variables, self.distinct).about("-k")?;
        let domain = Tuples::new(Arc::clone(&graph), atoms.clone(), &context.cancel);
        let Self { constraints, facts, .. } = *self;
        let logic = FirstOrder { graph: Some(graph), constraints, facts, ..FirstOrder::new(atoms) };
        let input = Input::new(files.sources[0].name(), domain);
        Ok(Input {
            logic: Arc::new(logic),
            notes,
            warnings: [files.warnings(), self.triples.unused(&formats)].concat(),
            left_out,
            is_graph: true,
            arguments: self.arguments(),
            file: Some((formats[0], files.sources.into())),
            ..input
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
            .and(self.triples.arguments())
    }
}

/// All that `files` entail about their named individuals, and the axioms that might give more.
fn closed(
    files: &[OwlFile],
    name: &str,
    notes: &mut Vec<String>,
    context: &Context,
) -> Result<(Triples, LeftOut)> {
    let (mut signature, cancel) = (Signature::default(), context.grace());
    let mut ontologies = OwlFile::translate(files, &mut signature, &cancel)?;
    cancel.check()?;
    signature.sort(&mut ontologies);
    let whole = joined(&ontologies, &(0..files.len()).collect_vec());
    notes.extend(note_on_annotations(&ontologies));
    drop(ontologies);
    let mut reasoner = consistent(&whole, name, &signature, context)?;
    let data = Interpretation::new(&mut reasoner, &signature)?;
    if whole.size() > 0 {
        let [classes, roles] = [Kind::Class, Kind::Role].map(|kind| signature.all(kind).count());
        let (classes, roles) = (count(classes, "class"), count(roles, "property"));
        notes.push(format!("its schema, with {classes} and {roles}, is applied to the facts"));
    }
    let reach = if data.anonymous() == 0 { Reach::NamedIndividuals } else { Reach::Everything };
    Ok((data.to_triples(&signature), left_out(&whole, &mut reasoner, reach)?))
}
