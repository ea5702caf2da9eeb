//! Reading an ontology or its data, whose variables are class expressions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use derive_setters::Setters;
use hornpac_formats::{Dialect, Heading, LeftOut, Source, Vocabulary};
use hornpac_ontology::{Interpretation, Kind, Ontology, OwlFile, Reach, Reasoner, Signature};
use itertools::Itertools;

use super::owl::{OwlFiles, consistent, joined, left_out, note_on_annotations};
use super::{AttributeChoice, Input, TripleOptions};
use crate::domain::{Domain, Entailments, Rows};
use crate::logic::{El, Evidence};
#[cfg(feature = "cli")]
use crate::runtime::parse;
use crate::runtime::{Arguments, Context, Result, file_name, impl_new, require, thousands};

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
    /// How deep `some` is nested in `simple` and `complete`: 0, 1 or 2. The default is 1, and 0 with --subtree.
    #[cfg_attr(feature = "cli", arg(long, value_name = "D"))]
    depth: Option<usize>,
    /// Take as attributes only this class and those below it.
    #[cfg_attr(feature = "cli", arg(long = "subtree", value_name = "CLASS"))]
    subtrees: Vec<String>,
    /// Apply this ontology to the data, and leave out what it entails. Several files are one ontology.
    #[cfg_attr(feature = "cli", arg(long, value_name = "ONTOLOGY"))]
    ontology: Vec<PathBuf>,
    /// Seek also the axioms whose left side has no individual.
    #[cfg_attr(feature = "cli", arg(long))]
    disjointness: bool,
    /// Seek also the axioms between two attributes that hold for this share of the individuals.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FRACTION", value_parser = parse::fraction))]
    min_confidence: Option<f64>,
    /// How to read the file.
    #[cfg_attr(feature = "cli", command(flatten))]
    triples: TripleOptions,
    /// Whether it is only to be described, whatever its size.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(skip)]
    pub(super) only_describes: bool,
}

/// Reads individuals, or an ontology to ask, in the description logic EL⊥.
pub fn read_ontology(
    path: impl AsRef<Path>,
    options: &OntologyOptions,
    context: &Context,
) -> Result<Input> {
    let is_share = |share| (0.0..=1.0).contains(&share);
    require!(options.depth <= Some(2), "--depth must be 0, 1 or 2");
    require!(options.min_confidence.is_none_or(is_share), "--min-confidence must be from 0 to 1");
    require!(
        !options.expert || options.min_confidence.is_none(),
        "--min-confidence needs data, not --expert"
    );
    let options = options.clone();
    let input = Input::open(path.as_ref(), context, move |source, context| {
        let mut reading = options.parse(Some(source), context)?;
        reading.signature.sort(&mut reading.ontologies);
        if options.expert {
            options.as_expert(reading, context)
        } else {
            options.as_data(reading, context)
        }
    })?;
    Ok(input.announce(context))
}

/// Ontologies that share their names.
struct Reading {
    files: OwlFiles,
    signature: Signature,
    /// One for each file.
    ontologies: Vec<Ontology>,
    /// The places of the input and of its imports.
    own: Vec<usize>,
    /// Those of what is known beforehand.
    start: Vec<usize>,
}

impl_new!(OntologyOptions);

impl OntologyOptions {
    /// Reads an ontology to ask. Its attributes keep the order of the file, as sweep files have them.
    pub(super) fn read_expert(&self, source: Source, context: &Context) -> Result<Input> {
        self.as_expert(self.parse(Some(source), context)?, context)
    }

    /// Reads a file to judge `axioms` by, which need no attributes. It is data unless it has no
    /// individuals, has attributes chosen for it, or the axioms come from an expert.
    pub(super) fn read_for_axioms(
        &self,
        source: Source,
        axioms: &Source,
        context: &Context,
    ) -> Result<Input> {
        let (Heading { origin, .. }, _) = Dialect::Manchester.read(axioms, &|_| false)?;
        let mut reading = self.parse(Some(source), context)?;
        reading.signature.sort(&mut reading.ontologies);
        let had = |option: &str| {
            origin["options"].as_array().is_some_and(|words| words.contains(&option.into()))
        };
        let has_schema = reading.ontologies.iter().any(|ontology| ontology.size() > 0);
        let is_expert = !reading.has_individuals() || self.attributes.is_some() || had("--expert");
        let had_other_schema =
            had("--ontology") && !had(&file_name(reading.files.sources[0].name()));
        require!(
            is_expert || has_schema || !had_other_schema || !self.ontology.is_empty(),
            "{}: these axioms were found with --ontology, and the data has no schema; give --ontology here too",
            axioms.name()
        );
        let (logic, _) = if is_expert {
            reading.entailment(&reading.all(), context)?
        } else {
            reading.data(false, context)?
        };
        let mut input =
            self.input(reading, logic, Rows::of_sets(Vec::new(), Vocabulary::default())?);
        if is_expert {
            input.notes.push("an axiom holds here if this ontology entails it".into());
        }
        Ok(input)
    }

    /// The logic in which a person completes the ontology.
    pub(crate) fn for_person(self, context: &Context) -> Result<El> {
        let inner = context.clone();
        context.wait_for(move || {
            let reading = self.parse(None, &inner)?;
            let (start, mut reasoner) = reading.consistent(&reading.start, &inner)?;
            let mut logic = reading.logic(left_out(&start, &mut reasoner, Reach::Everything)?);
            (logic.start, logic.disjointness) = (start.into(), true);
            self.choice().apply(&mut logic, &mut reasoner, &inner)?;
            reading.files.warnings().iter().for_each(|warning| inner.warn(warning));
            Ok(logic)
        })
    }

    fn parse(&self, source: Option<Source>, context: &Context) -> Result<Reading> {
        let (mut files, mut signature) = (OwlFiles::default(), Signature::default());
        let own = source.map(|source| self.triples.add(source, &mut files)).transpose()?;
        let start: Vec<usize> =
            self.ontology.iter().map(|path| files.open(path, context)).try_collect()?;
        files.complete(context)?;
        let cancel = context.grace();
        let ontologies = OwlFile::translate(&files.files, &mut signature, &cancel)?;
        cancel.check()?;
        let (own, start) = (files.with_imports(own.as_slice()), files.with_imports(&start));
        Ok(Reading { files, signature, ontologies, own, start })
    }

    fn as_expert(&self, reading: Reading, context: &Context) -> Result<Input> {
        let (mut logic, mut reasoner) = reading.entailment(&reading.own, context)?;
        self.choice().apply(&mut logic, &mut reasoner, context)?;
        let (attributes, names) = (&logic.attributes, logic.names());
        let mut domain = Entailments::new(reasoner, attributes, names.clone())?;
        domain.sizes = reading.sizes();
        if !self.only_describes {
            let start =
                Entailments::new(Reasoner::new(&logic.start, &context.grace()), attributes, names)?;
            domain = domain.starting_from(start, context)?;
        }
        Ok(self.input(reading, logic, domain))
    }

    fn as_data(&self, reading: Reading, context: &Context) -> Result<Input> {
        require!(
            reading.has_individuals(),
            "{}: it has no individuals; to ask it as an ontology, use --expert",
            reading.files.names(&[0])
        );
        let (mut logic, mut reasoner) = reading.data(self.min_confidence.is_some(), context)?;
        (logic.disjointness, logic.min_confidence) = (self.disjointness, self.min_confidence);
        self.choice().apply(&mut logic, &mut reasoner, context)?;
        let rows = logic.data().map(|mut data| data.rows(&logic.attributes));
        let domain = Rows::of_sets(rows.unwrap_or_default(), logic.names())?;
        let note = note_on_annotations(&reading.ontologies);
        let mut input = self.input(reading, logic, domain);
        input.notes.extend(note);
        Ok(input)
    }

    fn choice(&self) -> AttributeChoice<'_> {
        AttributeChoice {
            attributes: self.attributes.as_deref().unwrap_or("simple"),
            depth: self.depth.unwrap_or(usize::from(self.subtrees.is_empty())),
            subtrees: &self.subtrees,
            only_describes: self.only_describes,
        }
    }

    fn input(&self, reading: Reading, logic: El, domain: impl Domain + 'static) -> Input {
        let (files, source) = (&reading.files, &reading.files.sources[0]);
        let format = self.triples.format_of(source);
        Input {
            file: Some((format, reading.own_sources().into())),
            left_out: logic.left_out.clone(),
            logic: Arc::new(logic),
            notes: files.notes(),
            warnings: [files.warnings(), self.triples.unused(&[format])].concat(),
            arguments: self.arguments(),
            ..Input::new(source.name(), domain)
        }
    }

    /// `--expert` comes last, since the file is its value.
    fn arguments(&self) -> Arguments {
        (self.triples.arguments())
            .each("--attributes", &self.attributes)
            .each("--depth", self.depth)
            .each("--subtree", &self.subtrees)
            .files("--ontology", &self.ontology)
            .flag("--disjointness", self.disjointness)
            .each("--min-confidence", self.min_confidence)
            .flag("--expert", self.expert)
    }
}

impl Reading {
    /// Whether the input itself has any.
    fn has_individuals(&self) -> bool {
        self.own.iter().any(|&place| self.ontologies[place].has_individuals())
    }

    fn all(&self) -> Vec<usize> {
        (0..self.ontologies.len()).collect()
    }

    fn own_sources(&self) -> Vec<Source> {
        self.own.iter().map(|&place| self.files.sources[place].clone()).collect()
    }

    fn consistent(&self, places: &[usize], context: &Context) -> Result<(Ontology, Reasoner)> {
        let ontology = joined(&self.ontologies, places);
        let reasoner = consistent(&ontology, &self.files.names(places), &self.signature, context)?;
        Ok((ontology, reasoner))
    }

    fn logic(&self, mut left_out: LeftOut) -> El {
        left_out.extend(&self.files.left_out());
        El { signature: self.signature.clone(), left_out, ..El::default() }
    }

    /// The logic of the least model of all files, and their reasoner.
    fn data(&self, has_near_misses: bool, context: &Context) -> Result<(El, Reasoner)> {
        let (whole, mut reasoner) = self.consistent(&self.all(), context)?;
        let data = Interpretation::new(&mut reasoner, &self.signature)?;
        // A model with an instance of each class proves by itself that its axioms break nothing.
        let is_proof = data.anonymous() == 0
            && data.classes().len() == self.signature.all(Kind::Class).count()
            && !has_near_misses;
        let reach = if is_proof { Reach::NamedIndividuals } else { Reach::Everything };
        let mut logic = self.logic(left_out(&whole, &mut reasoner, reach)?);
        // What a `value` implies must not depend on which file has the individual.
        let mut start = joined(&self.ontologies, &self.start);
        if start.has_values() {
            start.extend_assertions(&whole);
        }
        logic.start = start.into();
        logic.evidence = Evidence::Data { data: data.into(), whole: whole.into() };
        Ok((logic, reasoner))
    }

    /// The logic of what the files at `asked` entail, and their reasoner.
    fn entailment(&self, asked: &[usize], context: &Context) -> Result<(El, Reasoner)> {
        let (expert, mut reasoner) = self.consistent(asked, context)?;
        let (start, mut other) = self.consistent(&self.start, context)?;
        let both = joined(&self.ontologies, &self.all());
        let mut left_out = both.left_out(Reach::Everything);
        left_out.extend(&reasoner.unreached_ranges(&expert)?);
        if !self.start.iter().all(|place| asked.contains(place)) {
            left_out.extend(&other.unreached_ranges(&start)?);
        }
        let (start, evidence) = (start.into(), Evidence::Entailment(expert.into()));
        Ok((El { start, evidence, disjointness: true, ..self.logic(left_out) }, reasoner))
    }

    fn sizes(&self) -> Vec<(&'static str, String)> {
        let names = |kind| thousands(self.signature.all(kind).count());
        let axioms: usize = self.own.iter().map(|&place| self.ontologies[place].size()).sum();
        vec![
            ("classes", names(Kind::Class)),
            ("properties", names(Kind::Role)),
            ("individuals", names(Kind::Individual)),
            ("axioms", format!("{} in the reasoner's form", thousands(axioms))),
        ]
    }
}
