//! Reading an ontology or its data, whose variables are class expressions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use derive_setters::Setters;
use hornpac_formats::{Dialect, Heading, InputFormat, Source, Vocabulary, digest_of_sources};
use hornpac_ontology::{Concept, Interpretation, Kind, Ontology, Reasoner, Signature};
use itertools::Itertools;

use super::Input;
use super::graph::format_of_triples;
use crate::domain::{Domain, Entailments, Rows};
use crate::logic::{El, Evidence};
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{
    Arguments, Context, Result, ResultExt, count, file_name, impl_new, invalid, require, thousands,
};

/// More attributes than this are refused.
const MOST_ATTRIBUTES: usize = 2_000;
/// In data, attributes of depth 2 have far more implications than as many of depth 1.
const MOST_DEEP_ATTRIBUTES: usize = 1_000;

/// Which axioms to seek in data or in an ontology.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct OntologyOptions {
    /// Whether the file is an ontology to ask, and not data.
    #[cfg_attr(feature = "cli", arg(skip))]
    expert: bool,
    /// The class expressions: `simple`, as by default, `complete`, or @FILE with one a line.
    #[cfg_attr(feature = "cli", arg(long, value_name = "CHOICE"))]
    attributes: Option<String>,
    /// How deep `some` is nested in `simple` and `complete`: 0, 1 or 2. The default is 1.
    #[cfg_attr(feature = "cli", arg(long, value_name = "D"))]
    depth: Option<usize>,
    /// Leave out what this ontology entails.
    #[cfg_attr(feature = "cli", arg(long, value_name = "ONTOLOGY"))]
    ontology: Option<PathBuf>,
    /// List in text also the axioms whose left side has no individual.
    #[cfg_attr(feature = "cli", arg(long))]
    disjointness: bool,
    /// The input's format, if its ending does not tell it.
    #[cfg_attr(feature = "cli", arg(id = "input_format", long = "input-format"))]
    #[cfg_attr(feature = "cli", arg(value_name = "FORMAT"))]
    #[cfg_attr(feature = "cli", arg(value_parser = parse::choice::<InputFormat>()))]
    format: Option<InputFormat>,
}

/// Reads individuals, or an ontology to ask, in the description logic EL⊥.
pub fn read_ontology(
    path: impl AsRef<Path>,
    options: &OntologyOptions,
    context: &Context,
) -> Result<Input> {
    require!(options.depth <= Some(2), "--depth must be 0, 1 or 2");
    let options = options.clone();
    let input =
        Input::open(path.as_ref(), context, move |source, context| options.read(source, context))?;
    Ok(input.announce(context))
}

/// Ontologies that share their names.
#[derive(Default)]
struct Reader {
    logic: El,
    warnings: Vec<String>,
}

impl_new!(OntologyOptions);

impl OntologyOptions {
    pub(super) fn read(&self, source: Source, context: &Context) -> Result<Input> {
        let (mut reader, ontology) = self.parse(&source, context)?;
        let logic = &mut reader.logic;
        logic.disjointness = self.disjointness || self.expert;
        if self.expert {
            self.choose(logic, None, context)?;
            let domain = |ontology| {
                Entailments::new(ontology, &logic.attributes, logic.names(), &context.cancel)
            };
            let domain = domain(&ontology)?.starting_from(domain(&logic.start)?, context)?;
            logic.evidence = Evidence::Entailment(ontology.into());
            return Ok(self.input(reader, source, domain));
        }
        let (mut data, name) = (Interpretation::new(&ontology), source.name());
        require!(
            !data.individuals().is_empty(),
            "{name}: it has no individuals; to ask it as an ontology, use --expert"
        );
        self.choose(logic, Some(&mut data), context)?;
        let domain = Rows::of_sets(data.rows(&logic.attributes), logic.names())?;
        logic.evidence = Evidence::Data(data.into());
        Ok(self.input(reader, source, domain))
    }

    /// Reads a file to judge `axioms` by, which need no attributes. It is data unless it has no
    /// individuals, has attributes chosen for it, or was the expert that these axioms come from.
    pub(super) fn read_for_axioms(
        &self,
        source: Source,
        axioms: &Source,
        context: &Context,
    ) -> Result<Input> {
        let (Heading { origin, .. }, _) = Dialect::Manchester.read(axioms, &|_| false)?;
        let was_expert = origin["input_digest"] == digest_of_sources(std::slice::from_ref(&source))
            && origin["options"].as_array().is_some_and(|words| words.contains(&"--expert".into()));
        let (mut reader, ontology) = self.parse(&source, context)?;
        let data = Interpretation::new(&ontology);
        let is_expert = was_expert || data.individuals().is_empty() || self.attributes.is_some();
        reader.logic.evidence = if is_expert {
            Evidence::Entailment(ontology.into())
        } else {
            Evidence::Data(data.into())
        };
        let mut input =
            self.input(reader, source, Rows::of_sets(Vec::new(), Vocabulary::default())?);
        if is_expert {
            input.notes.push("an axiom holds here if this ontology entails it".into());
        }
        Ok(input)
    }

    fn parse(&self, source: &Source, context: &Context) -> Result<(Reader, Ontology)> {
        let mut reader = Reader::default();
        let ontology = reader.parse(source, self.format_of(source), "", context)?;
        reader.start_from(self.ontology.as_deref(), Some(source), context)?;
        Ok((reader, ontology))
    }

    fn format_of(&self, source: &Source) -> InputFormat {
        self.format.unwrap_or_else(|| format_of_triples(source))
    }

    fn input(
        &self,
        Reader { logic, warnings }: Reader,
        source: Source,
        domain: impl Domain + 'static,
    ) -> Input {
        let input = Input::of_file(self.format_of(&source), source, domain);
        Input {
            left_out: logic.left_out.clone(),
            logic: Arc::new(logic),
            warnings,
            arguments: self.arguments(),
            ..input
        }
    }

    /// The logic in which a person completes the ontology.
    pub(crate) fn for_person(self, context: &Context) -> Result<El> {
        let inner = context.clone();
        context.wait_for(move || {
            let mut reader = Reader::default();
            reader.start_from(self.ontology.as_deref(), None, &inner)?;
            self.choose(&mut reader.logic, None, &inner)?;
            reader.warnings.iter().for_each(|warning| inner.warn(warning));
            Ok(El { disjointness: true, ..reader.logic })
        })
    }

    /// Chooses the attributes over the names that `data` uses, or else over all.
    fn choose(
        &self,
        logic: &mut El,
        data: Option<&mut Interpretation>,
        context: &Context,
    ) -> Result<()> {
        let (choice, depth) =
            (self.attributes.as_deref().unwrap_or("simple"), self.depth.unwrap_or(1));
        let most =
            if depth == 2 && data.is_some() { MOST_DEEP_ATTRIBUTES } else { MOST_ATTRIBUTES };
        logic.choice = format!("{choice}, to depth {depth}");
        let attributes: Result<Vec<Concept>, usize> = match (choice, data) {
            ("simple", Some(data)) => data.simple_attributes(depth, most),
            ("complete", Some(data)) => data.complete_attributes(depth, most),
            ("simple", None) => {
                let [classes, roles] =
                    [Kind::Class, Kind::Role].map(|kind| logic.signature.all(kind).collect_vec());
                Signature::simple_attributes(&classes, &roles, depth, most)
            }
            _ => {
                let unknown = || {
                    invalid!(
                        "--attributes must be simple, for data complete, or a file with an @ before it, as in @{choice}"
                    )
                };
                let file = choice.strip_prefix('@').ok_or_else(unknown)?;
                logic.choice = format!("as {} lists them", file_name(file));
                Ok(logic.signature.read_concepts(&context.open(file.as_ref())?)?)
            }
        };
        let too_many = |size| {
            let limit = format!(
                "at least {}, and the limit is {}",
                count(size, "attribute"),
                thousands(most)
            );
            invalid!("that gives {limit}; try a smaller --depth, or other --attributes")
        };
        logic.attributes =
            attributes.map_err(too_many).about(format_args!("--attributes {choice}"))?;
        require!(!logic.attributes.is_empty(), "--attributes: there are none");
        Ok(())
    }

    /// `--expert` comes last, since the file is its value.
    fn arguments(&self) -> Arguments {
        Arguments::default()
            .each("--input-format", self.format)
            .each("--attributes", &self.attributes)
            .each("--depth", self.depth)
            .files("--ontology", &self.ontology)
            .flag("--disjointness", self.disjointness)
            .flag("--expert", self.expert)
    }
}

impl Reader {
    /// Reads an ontology, and says after `label` what of it is left out. It fails if that is inconsistent.
    fn parse(
        &mut self,
        source: &Source,
        format: InputFormat,
        label: &str,
        context: &Context,
    ) -> Result<Ontology> {
        let name = source.name();
        require!(
            InputFormat::ONTOLOGIES.contains(&format),
            "{name}: --input-format {format} is none of an ontology"
        );
        let ontology = Ontology::read(source, format, &mut self.logic.signature)?;
        if let Some(reason) =
            self.logic.contradiction(&mut Reasoner::new(&ontology, &context.cancel))?
        {
            return Err(invalid!("{name}: it is inconsistent: {reason}"));
        }
        self.logic.left_out.add("axioms outside EL", ontology.ignored);
        self.logic.left_out.add("imports", ontology.imports.len());
        if ontology.ignored > 0 {
            let ignored = count(ontology.ignored, "axiom");
            self.warnings.push(format!("{label}{ignored} outside EL left out; what is found still follows, but may not be all"));
        }
        for iri in &ontology.imports {
            self.warnings.push(format!("{label}the import of {iri} is not followed"));
        }
        Ok(ontology)
    }

    /// Reads what is known beforehand. That may be the same as the `input`.
    fn start_from(
        &mut self,
        path: Option<&Path>,
        input: Option<&Source>,
        context: &Context,
    ) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        let source = context.open(path)?;
        let format = format_of_triples(&source);
        self.logic.start = Arc::new(if input.is_some_and(|input| input.text() == source.text()) {
            Ontology::read(&source, format, &mut self.logic.signature)?
        } else {
            self.parse(&source, format, &format!("--ontology {}: ", source.name()), context)?
        });
        Ok(())
    }
}
