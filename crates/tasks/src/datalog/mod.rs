//! `datalog`: the first-order rules of a knowledge graph.

mod write;

use std::sync::Arc;

use derive_setters::Setters;
use hornpac_core::{Form, Rule, Status, Theory, usable_threads};
use hornpac_formats::{Document, Origin, Vocabulary};
use hornpac_relations::{Atoms, ClosedRules, Graph, Predicate, irredundant};
use itertools::Itertools;

use crate::arguments::Arguments;
use crate::context::Context;
use crate::domain::Tuples;
use crate::error::{Result, ResultExt, invalid, require};
use crate::findings::Ending;
use crate::input::Input;
use crate::learn::{LearnOptions, learn};
use crate::promise::PromiseOptions;
use crate::rules::{Learned, View, matching, summary};
use crate::strategy::Method;
use crate::words::{count, share};

/// The options of [`datalog`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct DatalogOptions {
    /// Sets how many variables a rule may have: 2, as by default, or 3.
    #[setters(into)]
    variables: Option<usize>,
    /// Sets lists of names or patterns of the predicates to use. The default is all.
    #[setters(into)]
    predicates: Vec<String>,
    /// Sets whether different variables stand for different individuals.
    distinct: bool,
    /// Sets whether to list the rules that end in false too.
    constraints: bool,
    /// Sets the form. The canonical one is the basis of the table of atoms, with nothing removed.
    form: Form,
    /// Sets a promise. With an ε or a δ, the rules are an approximation.
    promise: PromiseOptions,
    /// Sets the seed of all samples.
    seed: u64,
    /// Sets whether to search the closed rules, near misses included, in place of a basis.
    closed: bool,
    /// Sets the least support of a closed rule. The default is 2.
    #[setters(into)]
    min_support: Option<usize>,
    /// Sets the least confidence of a closed rule. The default is 0.9.
    #[setters(into)]
    min_confidence: Option<f64>,
    /// Sets whether to list the facts that each near miss predicts and the graph lacks.
    missing_facts: bool,
    /// Sets whether the text has the graph's facts too, so that an engine needs no other file.
    facts: bool,
}

/// A first-order rule, and how the graph bears it out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DatalogRule {
    /// The rule, over [`Datalog::atoms`].
    pub rule: Rule,
    /// The bindings of the head's variables for which body and head hold, if they were counted.
    pub support: Option<usize>,
    /// The support, as a share of the bindings for which the body holds.
    pub confidence: f64,
    /// The subjects and objects of the facts that it predicts and the graph lacks, if they were asked for.
    pub missing_facts: Option<Vec<[String; 2]>>,
}

/// First-order rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Datalog {
    /// The atoms that the rules are about.
    pub atoms: Atoms,
    /// The rules.
    pub rules: Vec<DatalogRule>,
    /// What the engine says of its run, without the rules.
    run: Option<Document>,
    origin: Option<Origin>,
    status: String,
    is_canonical: bool,
    facts: Option<Arc<Graph>>,
    ending: Ending,
    summary: Vec<String>,
    warnings: Vec<String>,
}

/// Finds the first-order rules that hold in a graph.
pub fn datalog(input: &Input, options: &DatalogOptions, context: &Context) -> Result<Datalog> {
    let context = &context.begin(&input.warnings);
    options.validate()?;
    let graph = input
        .domain
        .graph()
        .ok_or_else(|| invalid!("{}: expected a graph; see --input-format", input.name))?;
    require!(!graph.predicates().is_empty(), "{}: it has no facts", input.name);
    let graph = Arc::new(graph.over(&options.chosen(graph.predicates())?));
    let mut found = if options.closed {
        options.closed_rules(&graph, context)?
    } else {
        options.basis(input, &graph, context)?
    };
    let seconds = (context.elapsed() + input.reading_time).as_secs_f64();
    found
        .summary
        .insert(0, format!("Found {} in {seconds:.2} s.", count(found.rules.len(), "rule")));
    let origin = Some(input.origin(options.arguments()));
    Ok(Datalog {
        origin,
        facts: options.facts.then_some(graph),
        warnings: context.warnings(),
        ..found
    })
}

impl DatalogOptions {
    /// The defaults: the exact rules with two variables.
    pub fn new() -> Self {
        Self::default()
    }

    fn arguments(&self) -> Arguments {
        Arguments::default()
            .each("--max-variables", self.variables)
            .each("--predicates", &self.predicates)
            .flag("--distinct", self.distinct)
            .flag("--constraints", self.constraints)
            .value("--form", self.form, Form::default())
            .and(self.promise.arguments())
            .value("--seed", self.seed, 0)
            .flag("--closed", self.closed)
            .each("--min-support", self.min_support)
            .each("--min-confidence", self.min_confidence)
            .flag("--missing-facts", self.missing_facts)
            .flag("--facts", self.facts)
    }

    fn validate(&self) -> Result<()> {
        let is_for_basis = self.variables.is_some()
            || self.constraints
            || self.promise.samples()
            || self.form == Form::Canonical;
        require!(
            !self.closed || !is_for_basis,
            "--closed searches fixed shapes, and goes with none of -k, --constraints, --form, --epsilon and --delta"
        );
        let is_for_closed =
            self.min_support.is_some() || self.min_confidence.is_some() || self.missing_facts;
        require!(
            self.closed || !is_for_closed,
            "--min-support, --min-confidence and --missing-facts need --closed"
        );
        require!(
            self.min_confidence.is_none_or(|it| (0.0..=1.0).contains(&it)),
            "--min-confidence must be from 0 to 1"
        );
        Ok(())
    }

    fn chosen(&self, all: &[Predicate]) -> Result<Vec<Predicate>> {
        if self.predicates.is_empty() {
            return Ok(all.into());
        }
        let names = Vocabulary::new(all.iter().map(|it| &it.name).unique().cloned().map(Some));
        let chosen = matching(&self.predicates, &names).about("--predicates")?;
        Ok(all
            .iter()
            .filter(|it| names.get(&it.name).is_some_and(|it| chosen.contains(it)))
            .cloned()
            .collect())
    }

    fn basis(&self, input: &Input, graph: &Arc<Graph>, context: &Context) -> Result<Datalog> {
        let atoms =
            Atoms::new(graph.predicates().into(), self.variables.unwrap_or(2), self.distinct)
                .about("-k")?;
        atoms.check_size("--predicates, or try --closed").about(&input.name)?;
        let tuples = Tuples::new(Arc::clone(graph), atoms.clone(), &context.cancel);
        context.stage("listing the kinds of tuples");
        tuples.rows().about(&input.name)?;
        let input = Input::new(&input.name, tuples);
        let method = if self.promise.samples() { Method::Approximate } else { Method::Exact };
        let options =
            LearnOptions::new().strategy(method).promise(self.promise.clone()).seed(self.seed);
        let learned = learn(&input, &options.view(View::new().form(Form::Canonical)), context)?;
        if self.form == Form::Canonical {
            return Ok(Datalog {
                is_canonical: true,
                ..Datalog::new(atoms, learned.document.rules.clone(), &learned)
            });
        }

        let table = &input.domain.objects().ok_or_else(|| invalid!("the table is missing"))?.table;
        let mut found = Datalog::pruned(
            atoms,
            &learned,
            |rule| table.refuting_row(rule).is_none(),
            self.constraints,
            context,
        )?;
        context.stage("counting the supports");
        let cancel = context.grace();
        for rule in &mut found.rules {
            rule.support = graph.support(&found.atoms, &rule.rule, &cancel).unless_cancelled()?;
        }
        if found.rules.iter().any(|it| it.support.is_none()) {
            context.warn("there was no time left to count the supports");
            found.ending = Ending::CutShort;
        }
        found.rules.sort_by_key(|it| std::cmp::Reverse(it.support));
        if learned.document.status == Status::Exact {
            let scope = if self.constraints { "" } else { " whose body is ever true" };
            let variables = found.atoms.variables();
            found.summary = vec![format!(
                "They hold without exception. Every valid connected rule with up to {variables} variables{scope} follows from them."
            )];
        }
        Ok(found)
    }

    fn closed_rules(&self, graph: &Graph, context: &Context) -> Result<Datalog> {
        let (support, confidence) =
            (self.min_support.unwrap_or(2), self.min_confidence.unwrap_or(0.9));
        let search = |cancel| {
            Ok::<_, crate::Error>(
                ClosedRules::new(graph, self.distinct, cancel)?.at_least(support, confidence),
            )
        };
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(usable_threads(context.threads)).build();
        let pool = pool.map_err(|cause| invalid!("cannot start a thread: {cause}"))?;
        let (finder, mut found) = (search(&context.cancel)?, Vec::new());
        context.stage("searching");
        let mut is_whole = pool.install(|| finder.search(&mut found)).unless_cancelled()?.is_some();

        let (grace, mut rules) = (context.grace(), Vec::new());
        let finder = search(&grace)?;
        for it in found {
            let missing = self
                .missing_facts
                .then(|| finder.missing_facts(&it).unless_cancelled())
                .transpose()?;
            is_whole &= missing != Some(None);
            let named = |pairs: Vec<[usize; 2]>| {
                pairs
                    .iter()
                    .map(|pair| pair.map(|it| graph.individuals()[it].clone()))
                    .sorted()
                    .collect()
            };
            rules.push(DatalogRule {
                support: Some(it.support),
                confidence: share(it.support, it.body_support),
                missing_facts: missing.flatten().map(named),
                rule: it.rule,
            });
        }
        rules.sort_by(|a, b| {
            b.confidence
                .total_cmp(&a.confidence)
                .then((b.support, &a.rule).cmp(&(a.support, &b.rule)))
        });
        let misses = rules.iter().filter(|it| it.confidence < 1.0).count();
        let claim = match is_whole {
            true => format!(
                "They are all closed rules with a support of at least {support} and a confidence of at least {confidence}: {} exact, {misses} not.",
                rules.len() - misses
            ),
            false => {
                "The search was stopped, so rules or facts may be missing. The counts are right."
                    .into()
            }
        };
        Ok(Datalog {
            atoms: finder.atoms().clone(),
            rules,
            run: None,
            origin: None,
            status: if is_whole { "all" } else { "stopped" }.into(),
            is_canonical: false,
            facts: None,
            ending: if is_whole { Ending::Done } else { Ending::CutShort },
            summary: vec![claim],
            warnings: Vec::new(),
        })
    }
}

impl Datalog {
    /// The rules that an expert has accepted.
    pub(crate) fn of_exploration(
        atoms: Atoms,
        learned: &Learned,
        context: &Context,
    ) -> Result<Self> {
        let theory = Theory::of(atoms.len(), learned.document.rules.iter().cloned());
        Self::pruned(atoms, learned, theory.entailment(), true, context)
    }

    fn pruned(
        atoms: Atoms,
        learned: &Learned,
        holds: impl FnMut(&Rule) -> bool,
        constraints: bool,
        context: &Context,
    ) -> Result<Self> {
        context.stage("removing what follows by substitution");
        let rules = &learned.document.rules;
        if let Some(kept) =
            irredundant(&atoms, rules, holds, constraints, &context.grace()).unless_cancelled()?
        {
            return Ok(Self::new(atoms, kept, learned));
        }
        context.warn("there was no time left to remove the redundant rules");
        // An engine refuses the others.
        let is_safe = |rule: &Rule| {
            let heads = atoms.heads_for(rule.premise().iter().copied());
            heads.is_some_and(|heads| {
                rule.conclusion().map_or(constraints, |it| heads.contains_all(it))
            })
        };
        let safe = rules.iter().flat_map(Rule::clauses).filter(is_safe).collect();
        Ok(Self { ending: Ending::CutShort, ..Self::new(atoms, safe, learned) })
    }

    fn new(atoms: Atoms, rules: Vec<Rule>, learned: &Learned) -> Self {
        let mut run = learned.document.clone();
        (run.rules, run.supports) = (Vec::new(), None);
        Self {
            atoms,
            rules: rules
                .into_iter()
                .map(|rule| DatalogRule {
                    rule,
                    support: None,
                    confidence: 1.0,
                    missing_facts: None,
                })
                .collect(),
            status: summary::status(&run.status).into(),
            summary: summary::verdict(&learned.document),
            run: Some(run),
            origin: None,
            is_canonical: false,
            facts: None,
            ending: crate::Findings::ending(learned),
            warnings: Vec::new(),
        }
    }
}
