//! `axioms`: the EL inclusions that hold in data, or that an ontology entails.

mod write;

use std::path::{Path, PathBuf};

use derive_setters::Setters;
use hornpac_core::{Form, Rule, Status};
use hornpac_expert::Background;
use hornpac_formats::{Document, InputFormat, Origin, Row};
use hornpac_ontology::{Concept, Interpretation, Ontology, Reasoner, Signature, prune};
use itertools::{Itertools, iproduct};

use crate::arguments::Arguments;
use crate::context::Context;
use crate::domain::{Entailments, Rows};
use crate::error::{Result, ResultExt, require};
use crate::findings::{Ending, Findings};
use crate::input::Input;
use crate::learn::{LearnOptions, learn};
use crate::promise::PromiseOptions;
use crate::read::{MOST_ATTRIBUTES, Terminology, too_many};
use crate::rules::{Learned, View, summary};
use crate::strategy::Method;
use crate::words::{count, thousands};

/// Attributes of depth 2 have far more implications than as many of depth 1.
const MOST_DEEP_ATTRIBUTES: usize = 1_000;

/// The options of [`axioms`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct AxiomOptions {
    /// Sets whether the file is an ontology to ask, and not data.
    expert: bool,
    /// Sets the file's format.
    #[setters(into)]
    format: Option<InputFormat>,
    /// Sets the class expressions: `simple`, as by default, `complete`, or `@FILE` with one on each line.
    #[setters(into)]
    attributes: Option<String>,
    /// Sets how deep `some` is nested in `simple` and `complete` attributes, up to 2. The default is 1.
    #[setters(into)]
    depth: Option<usize>,
    /// Sets an ontology. What it entails is left out.
    #[setters(into)]
    ontology: Option<PathBuf>,
    /// Sets how many individuals the left side of an axiom must have.
    min_support: usize,
    /// Sets whether text lists the axioms that end in ⊥, as the other formats do.
    disjointness: bool,
    /// Sets a promise. With an ε or a δ, the axioms are an approximation.
    promise: PromiseOptions,
    /// Sets the seed of all samples.
    seed: u64,
}

/// Inclusions between class expressions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Axioms {
    /// The names in them.
    pub signature: Signature,
    /// The axioms, and any individuals that an expert has named.
    pub ontology: Ontology,
    /// For data: how many individuals the left side of each axiom has.
    pub supports: Option<Vec<usize>>,
    /// What the engine says of its run, without the rules.
    run: Document,
    /// The sizes of the canonical basis, and of what it adds to subsumption between the attributes.
    basis: Option<[usize; 2]>,
    shows_disjointness: bool,
    ending: Ending,
    summary: Vec<String>,
    warnings: Vec<String>,
}

/// Finds the axioms that hold in the data in `file`, or that the ontology in it entails.
pub fn axioms(file: impl AsRef<Path>, options: &AxiomOptions, context: &Context) -> Result<Axioms> {
    let context = &context.begin(&[]);
    require!(options.deepest() <= 2, "--depth must be 0, 1 or 2");
    require!(
        options.min_support == 0 || !(options.expert || options.promise.samples()),
        "--min-support goes with neither --expert nor sampling"
    );
    let source = context.open(file.as_ref())?;
    let origin = Origin::new(Some([source.clone()].into()), options.arguments().into_words());
    let (terms, read) = Terminology::default().read(source, options.format, context)?;
    let terms = terms.starting_from(options.ontology.as_deref(), context)?;
    for warning in terms.warnings.iter().unique() {
        context.warn(warning);
    }
    let name = file.as_ref().display().to_string();
    let mut found = if options.expert {
        options.ask(&name, &read, terms, context)?
    } else {
        options.mine(&name, &read, terms, context)?
    };
    found.run.origin = Some(origin);
    found.shows_disjointness = options.disjointness || options.expert;
    let (all, attributes) = (
        count(found.ontology.axioms.len(), "axiom"),
        count(found.run.vocabulary.len(), "attribute"),
    );
    found.summary.insert(
        0,
        format!("Found {all} over {attributes} in {:.2} s.", context.elapsed().as_secs_f64()),
    );
    Ok(Axioms { warnings: context.warnings(), ..found })
}

impl AxiomOptions {
    /// The defaults: the exact axioms of data, with simple attributes of depth 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// `--expert` comes last, since the file is its value.
    fn arguments(&self) -> Arguments {
        Arguments::default()
            .each("--input-format", self.format)
            .joined(self.attributes.iter().map(|choice| format!("--attributes={choice}")))
            .each("--depth", self.depth)
            .files("--ontology", &self.ontology)
            .value("--min-support", self.min_support, 0)
            .flag("--disjointness", self.disjointness)
            .and(self.promise.arguments())
            .value("--seed", self.seed, 0)
            .flag("--expert", self.expert)
    }

    fn deepest(&self) -> usize {
        self.depth.unwrap_or(1)
    }

    fn learning(&self) -> LearnOptions {
        let method = if self.promise.samples() { Method::Approximate } else { Method::Exact };
        LearnOptions::new().strategy(method).promise(self.promise.clone()).seed(self.seed)
    }

    fn ask(
        &self,
        name: &str,
        expert: &Ontology,
        mut terms: Terminology,
        context: &Context,
    ) -> Result<Axioms> {
        terms.choose(self.attributes.as_deref().unwrap_or("simple"), self.deepest(), context)?;
        let input = Input::new(name, Entailments::new(expert, &terms, context)?);
        let learned = learn(&input, &self.learning(), context)?;
        let mut reasoner = Reasoner::new(expert, &context.grace());
        let mut found = Axioms::pruned(
            terms,
            &learned.document.rules,
            &learned,
            |left, right| reasoner.entails(left, right),
            context,
        )?;
        found.summary.extend(summary::cost(&learned.document, None));
        Ok(found)
    }

    fn mine(
        &self,
        name: &str,
        data: &Ontology,
        mut terms: Terminology,
        context: &Context,
    ) -> Result<Axioms> {
        let mut data = Interpretation::new(data);
        let individuals = data.individuals().len();
        require!(
            individuals > 0,
            "{name}: it has no individuals; to ask it as an ontology, use --expert"
        );
        require!(
            self.min_support <= individuals,
            "{name}: --min-support is more than its {}",
            count(individuals, "individual")
        );
        let most = if self.deepest() == 2 { MOST_DEEP_ATTRIBUTES } else { MOST_ATTRIBUTES };
        match self.attributes.as_deref().unwrap_or("simple") {
            "simple" => {
                terms.attributes = data
                    .simple_attributes(self.deepest(), most)
                    .map_err(|size| {
                        too_many(size, most, "a smaller --depth, or --attributes @FILE")
                    })
                    .about(name)?;
            }
            "complete" => {
                terms.attributes = data
                    .complete_attributes(self.deepest(), most)
                    .map_err(|size| {
                        too_many(size, most, "--attributes simple, or a smaller --depth")
                    })
                    .about(name)?;
            }
            file => terms.choose(file, 0, context)?,
        }
        let rows =
            data.rows(&terms.attributes).into_iter().map(|row| Row::new(None, row, Vec::new()));
        let input = Input::new(name, Rows::new(rows.collect(), terms.vocabulary())?);
        let mut options = self.learning().view(View::new().form(Form::Canonical));
        if self.min_support > 0 {
            // Half an individual less, so that rounding the share up cannot ask for one more.
            options = options.strategy(Method::Supported(
                ((self.min_support as f64 - 0.5) / individuals as f64).min(1.0),
            ));
        }
        let learned = learn(&input, &options, context)?;
        let basis = &learned.document.rules[..];
        let beyond = subsumptions(&terms.attributes)
            .reduce(basis, Form::Canonical, &context.grace())
            .unless_cancelled()?;

        let cancel = context.grace();
        let holds = |left: &Concept, right: &Concept| {
            cancel.check().map(|()| data.extent(left).is_subset(&data.extent(right)))
        };
        let mut found =
            Axioms::pruned(terms, beyond.as_deref().unwrap_or(basis), &learned, holds, context)?;
        let counted = found
            .ontology
            .axioms
            .drain(..)
            .map(|it| (data.extent(&it.0).len(), it))
            .sorted_by_key(|it| std::cmp::Reverse(it.0));
        let supports;
        (supports, found.ontology.axioms) = counted.unzip();
        found.supports = Some(supports);
        found.basis = beyond
            .filter(|_| learned.document.status == Status::Exact)
            .map(|it| [basis.len(), it.len()]);
        let sizes = found.basis.map(|[all, beyond]| [count(all, "implication"), thousands(beyond)]);
        found.summary.extend(sizes.map(|[all, beyond]| {
            format!(
                "The canonical basis has {all}, {beyond} beyond subsumption between the attributes."
            )
        }));
        Ok(found)
    }
}

/// What holds between attributes without any axiom.
fn subsumptions(attributes: &[Concept]) -> Background {
    let mut background = Background::new(attributes.len());
    for (a, b) in iproduct!(0..attributes.len(), 0..attributes.len())
        .filter(|&(a, b)| a != b && attributes[a].is_within(&attributes[b]))
    {
        background.push_rule(&Rule::new([a], [b]));
    }
    background
}

impl Axioms {
    /// What `rules` add to the start. `holds` tells which inclusions are valid.
    pub(crate) fn pruned(
        terms: Terminology,
        rules: &[Rule],
        learned: &Learned,
        holds: impl FnMut(&Concept, &Concept) -> hornpac_core::Result<bool>,
        context: &Context,
    ) -> Result<Self> {
        context.stage("removing what the other axioms entail");
        let all = rules.iter().map(|rule| Concept::axiom_of(rule, &terms.attributes)).collect_vec();
        let (mut ontology, mut ending, mut run) =
            (Ontology::default(), learned.ending(), learned.document.clone());
        ontology.axioms = prune(&all, Reasoner::new(&terms.start, &context.grace()), holds)
            .unless_cancelled()?
            .unwrap_or_else(|| {
                context.warn("there was no time left to remove the redundant axioms");
                ending = Ending::CutShort;
                all
            });
        let mut together = Reasoner::new(&terms.start, &context.grace());
        for axiom in &ontology.axioms {
            together.add(axiom);
        }
        if let Some(Some(reason)) = terms.check(&mut together).unless_cancelled()? {
            context.warn(format!("these axioms would make --ontology inconsistent, so it disagrees with their source: {reason}"));
        }
        (run.rules, run.supports) = (Vec::new(), None);
        let summary = summary::verdict(&learned.document);
        Ok(Self {
            signature: terms.signature,
            ontology,
            supports: None,
            run,
            basis: None,
            shows_disjointness: true,
            ending,
            summary,
            warnings: context.warnings(),
        })
    }
}
