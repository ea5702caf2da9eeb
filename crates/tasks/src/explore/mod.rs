//! `explore`: building a domain's rules by asking, with every answer kept in a journal.

mod completion;
mod notation;
mod relations;
mod tables;

use std::path::{Path, PathBuf};

use derive_setters::Setters;
use hornpac_core::{Bound, Cancel, Promise, Rule, Status};
use hornpac_expert::{Journal, Knowledge, Reply, Symmetries};
use hornpac_formats::{Unknown, Vocabulary, excerpt};
use itertools::Itertools;

use self::completion::Completion;
use crate::context::Context;
use crate::datalog::Datalog;
use crate::dialogue::{Dialogue, Terminal};
use crate::domain::Tuples;
use crate::error::{Error, Result, ResultExt, invalid, require};
use crate::examples::ExampleFile;
use crate::files::{Role, is_dash};
use crate::input::Input;
use crate::interview::{Attempt, Questioning};
use crate::prior::Prior;
use crate::promise::PromiseOptions;
use crate::read::{ReadOptions, Terminology};
use crate::rules::{Conclusion, Learned, View};
use crate::strategy::{Method, Plan};
use crate::words::{count, percent};

/// Who answers the questions of [`explore`].
#[non_exhaustive]
pub enum Respondent<'a> {
    /// A person, in a dialogue.
    Person(&'a mut dyn Terminal),
    /// The [expert](crate::Domain::expert) of an input, such as a program from
    /// [`start`](crate::start). It brings the variables.
    Input(&'a Input),
}

/// The options of [`explore`].
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct ExploreOptions {
    /// Sets the variables of a new journal: names joined by commas, or `@FILE` with one on each line.
    #[setters(into)]
    variables: Option<String>,
    /// Sets the relations of a first-order exploration, such as `parent/2,male/1`.
    #[setters(into)]
    relations: Option<String>,
    /// Sets how many variables a first-order rule may have: 2, as by default, or 3.
    #[setters(into)]
    max_variables: Option<usize>,
    /// Sets whether different variables of a first-order rule stand for different individuals.
    distinct: bool,
    /// Sets a table of examples to start from, or for relations a graph. A `?` in a table is an unknown cell.
    #[setters(into)]
    examples: Option<PathBuf>,
    /// Sets how to read the examples and choose among the variables.
    reading: ReadOptions,
    /// Sets further variables for the journal, in the same forms. Those that it has are passed over.
    #[setters(into)]
    add_variables: Vec<String>,
    /// Sets the names of examples, or of tables of examples, to withdraw.
    #[setters(into)]
    forget: Vec<String>,
    /// Sets whether to take back the last answer before going on.
    undo: bool,
    /// Sets rules to take back, as they were asked or printed.
    #[setters(into)]
    take_back: Vec<String>,
    /// Sets whether to ask again the questions that got "don't know".
    reopen: bool,
    /// Sets a promise. With an ε or a δ, the questions are about random sets.
    promise: PromiseOptions,
    /// Sets the seed of all samples.
    seed: u64,
    /// Sets how often a program errs at most. Each question is then repeated and voted on.
    #[setters(into)]
    error_rate: Option<f64>,
    /// Sets what is known beforehand.
    prior: Prior,
    /// Sets which rules to show.
    view: View,
    /// Sets a `.csv` or `.cxt` file that gets the examples.
    #[setters(into)]
    save_examples: Option<PathBuf>,
}

/// Asks `respondent` until the rules are complete. The `journal` is created if need be, and the same
/// call goes on from it.
pub fn explore(
    journal: impl AsRef<Path>,
    respondent: Respondent<'_>,
    options: &ExploreOptions,
    context: &Context,
) -> Result<Learned> {
    let (context, path) = (&context.begin(&[]), journal.as_ref());
    require!(!is_dash(path), "a journal is read and written, so it needs a file, not `-`");
    context.files.enter(path, Role::Input)?;
    // Without practice each rule takes a test of its own, and the classic ones grow too fast.
    let promise = options.promise.resolve(Promise::default().bound(Bound::Tight))?;
    let plan = Plan::new(options.method().into(), promise.clone(), context)?;
    let questioning = Questioning::new(Plan { seed: options.seed, ..plan }, options.error_rate)?;
    let atoms = options.atoms(path)?;
    let given = match &respondent {
        Respondent::Person(_) => {
            // The answers may come from a file.
            context.files.enter("/dev/stdin".as_ref(), Role::Input)?;
            options.listed_variables(context)?
        }
        Respondent::Input(input) => Some(input.vocabulary().clone()),
    };
    let terms = options.terminology(atoms.is_some(), context)?;
    let given = atoms
        .as_ref()
        .map(Tuples::vocabulary_of)
        .or(terms.as_ref().map(Terminology::vocabulary))
        .or(given);
    let mut reading = options.reading.clone();
    reading.is_graph = atoms.is_some();
    let load =
        |path: &PathBuf| reading.load(path, atoms.is_none().then_some(Unknown::Open), context);
    let table = options.examples.as_ref().map(load).transpose()?;
    let saved_examples = ExampleFile::claim(options.save_examples.as_deref(), context)?;

    let added: Vec<Vocabulary> = options
        .add_variables
        .iter()
        .map(|list| listed(list, context))
        .collect::<Result<_>>()
        .about("--add-variables")?;
    let added = added.iter().flat_map(Vocabulary::names).map(str::to_owned).unique().collect_vec();
    let mut journal = options.open(path, given.as_ref(), &added, table.as_ref(), context)?;
    if let (Respondent::Input(input), Some(given)) = (&respondent, &given) {
        let lacking = journal
            .vocabulary()
            .names()
            .chain(added.iter().map(String::as_str))
            .find(|name| given.get(name).is_none());
        require!(
            lacking.is_none(),
            "{}: it lacks the variable {}",
            input.name,
            excerpt(lacking.unwrap_or_default())
        );
    }
    options.grow(&mut journal, &added)?;
    if let Some(atoms) = &atoms {
        journal.set_relations(atoms);
    }
    require!(
        terms.is_some() || !journal.is_about_ontology(),
        "{}: it needs its --ontology and --attributes",
        path.display()
    );
    // The journal has the attributes in its own order.
    let terms = terms.map(|terms| {
        journal.set_about_ontology();
        let listed = terms.vocabulary();
        let attributes = journal
            .vocabulary()
            .names()
            .filter_map(|it| listed.get(it))
            .map(|it| terms.attributes[it].clone())
            .collect();
        Terminology { attributes, ..terms }
    });
    options.view.validate(journal.vocabulary(), options.method(), None)?;
    let cancel = context.grace();
    journal.set_cancel(&cancel);
    let briefed = options.brief(&mut journal, path, table.as_ref(), context);
    let mut knowledge = unless_fired(briefed, &cancel)?;
    if !questioning.explores() {
        knowledge.set_cancel(&cancel);
        require!(
            knowledge.open_questions()?.is_empty(),
            "the promise needs an answer to every question, and some are open; see --reopen"
        );
        let votes = questioning.voting_risk;
        announce(promise.epsilon, promise.delta - votes + knowledge.risk().max(votes), context);
    }
    let attempt = match respondent {
        Respondent::Person(terminal) => {
            require!(options.error_rate.is_none(), "--error-rate needs a program");
            unless_fired(journal.commit().map_err(Error::from), &cancel)?;
            let vet = terms.as_ref().map(|terms| {
                |known: &Knowledge, question: &Rule, reply: &Reply| {
                    completion::vet(terms, known, question, reply, &context.cancel)
                }
            });
            let mut dialogue =
                Dialogue::new(&mut journal, terminal, questioning.explores(), &context.cancel);
            dialogue.vetting = vet.as_ref().map(|it| it as _);
            converse(&questioning, dialogue, knowledge, terms.as_ref())?
        }
        Respondent::Input(input) => {
            require!(
                terms.is_none(),
                "--ontology is for a person; to ask another ontology, use `hornpac axioms --expert`"
            );
            let expert = input.domain.expert(true, &context.cancel)?;
            let mut expert =
                expert.ok_or_else(|| invalid!("{}: it has no expert to ask", input.name))?;
            unless_fired(journal.commit().map_err(Error::from), &cancel)?;
            questioning.run(expert.as_mut(), knowledge, Some(&mut journal), |_| ())?
        }
    };

    let known = &attempt.knowledge;
    let unsaved =
        saved_examples.and_then(|file| file.save(known.vocabulary(), known.examples()).err());
    let conclusion = Conclusion {
        view: &options.view,
        orbits: options.prior.orbits,
        plan: Some(&questioning.plan),
        input: None,
        is_testimony: true,
        remarks: &|_| Vec::new(),
    };
    let mut learned = conclusion.draw(attempt, context)?;
    learned.failure = learned.failure.or(unsaved);
    if let Some(terms) = &terms {
        let axioms = completion::result(terms, &journal.knowledge()?, &learned, context)?;
        learned.summary[0] = format!("Found {}.", count(axioms.ontology.axioms.len(), "new axiom"));
        learned.notation = Some(Box::new(axioms));
    }
    if let Some(atoms) = atoms {
        let rules = Datalog::of_exploration(atoms, &learned, context)?;
        learned.summary[0] = format!("Found {}.", count(rules.rules.len(), "rule"));
        learned.notation = Some(Box::new(rules));
    }
    if learned.document.status == Status::Stopped && learned.failure.is_none() {
        learned.summary.push(options.how_to_go_on(path));
    }
    Ok(learned)
}

impl ExploreOptions {
    /// The defaults: an exact exploration.
    pub fn new() -> Self {
        Self::default()
    }

    fn method(&self) -> Method {
        // With voting, δ alone is about the votes.
        let samples = self.promise.epsilon.is_some()
            || (self.promise.delta.is_some() && self.error_rate.is_none());
        if samples { Method::Approximate } else { Method::Exact }
    }

    /// The ontology to complete, if there is one.
    fn terminology(&self, has_relations: bool, context: &Context) -> Result<Option<Terminology>> {
        let (ontology, attributes) =
            (self.reading.ontology.as_deref(), self.reading.attributes.as_deref());
        require!(
            ontology.is_some() == attributes.is_some(),
            "--ontology and --attributes go together"
        );
        let Some(attributes) = attributes else { return Ok(None) };
        require!(
            !has_relations && self.examples.is_none() && !self.promise.samples() && self.is_plain(),
            "completing an ontology is exact, and goes with none of --relations, --examples, --variables, --add-variables, --save-examples, filters and prior knowledge"
        );
        let mut terms = Terminology::default().starting_from(ontology, context)?;
        terms.choose(attributes, 1, context)?;
        terms.warnings.iter().for_each(|it| context.warn(it));
        Ok(Some(terms))
    }

    /// Whether it has none of the options that need variables which are mere names.
    fn is_plain(&self) -> bool {
        self.variables.is_none()
            && self.add_variables.is_empty()
            && self.prior.is_empty()
            && self.save_examples.is_none()
            && self.error_rate.is_none()
            && !self.view.filters()
    }

    fn listed_variables(&self, context: &Context) -> Result<Option<Vocabulary>> {
        let mut warnings = Vec::new();
        if self.examples.is_none() {
            warnings.extend(self.reading.unused_without_table());
        }
        let listed = self
            .variables
            .as_deref()
            .map(|list| listed(list, context))
            .transpose()
            .about("--variables")?;
        let chosen = listed.map(|all| self.reading.choose(&all, &mut warnings, context));
        for warning in warnings {
            context.warn(warning);
        }
        chosen.transpose()
    }

    /// The variables are the `given` ones, or else the journal's, or else the table's.
    fn open(
        &self,
        path: &Path,
        given: Option<&Vocabulary>,
        added: &[String],
        table: Option<&Input>,
        context: &Context,
    ) -> Result<Journal> {
        let is_new = !path.metadata().is_ok_and(|file| file.len() > 0);
        if given.is_none() && table.is_none() {
            require!(
                !is_new,
                "a new journal needs its variables: give --variables, --examples or --oracle-cmd"
            );
            require!(
                !self.reading.chooses(),
                "a journal keeps its variables, so --project and --exclude cannot change them"
            );
        }
        // What is about to be added need not be in the journal yet.
        let given = given.map(|all| {
            let earlier =
                all.names().positions(|name| is_new || !added.iter().any(|it| it == name));
            all.choose(earlier.map(|variable| all.numbers()[variable]))
        });
        let is_growing = !is_new && !added.is_empty();
        let (owned, of_table) = (path.to_owned(), table.map(|table| table.vocabulary().clone()));
        let journal = context.wait_for(move || {
            Ok(match (given, of_table) {
                (None, Some(of_table)) => {
                    Journal::open(&owned, None).or_else(|_| Journal::open(&owned, Some(&of_table)))
                }
                (Some(given), _) if is_growing => Journal::open(&owned, None).and_then(|journal| {
                    given
                        .names()
                        .try_for_each(|name| journal.vocabulary().named(name).map(drop))
                        .map(|()| journal)
                }),
                (given, _) => Journal::open(&owned, given.as_ref()),
            }?)
        })?;
        if journal.was_torn() {
            context.warn(format!("{}: its last line was cut off, and is dropped", path.display()));
        }
        Ok(journal)
    }

    /// Stages those of `added` that the journal lacks.
    fn grow(&self, journal: &mut Journal, added: &[String]) -> Result<()> {
        let new = added
            .iter()
            .filter(|name| journal.vocabulary().get(name).is_none())
            .cloned()
            .collect_vec();
        if new.is_empty() {
            return Ok(());
        }
        // Symmetries that are given now are about the new variables too, and are staged later.
        if self.prior.has_symmetries() {
            journal.set_symmetries(&Symmetries::default());
        }
        journal.add_variables(&new).about("--add-variables")
    }

    /// Stages in the journal what the options say, and returns all that is then known.
    fn brief(
        &self,
        journal: &mut Journal,
        path: &Path,
        table: Option<&Input>,
        context: &Context,
    ) -> Result<Knowledge> {
        let vocabulary = journal.vocabulary().clone();
        let background = self.prior.read_background(&vocabulary, context)?;
        let symmetries = self.prior.read_symmetries(&vocabulary)?;
        if self.undo {
            let undone = journal.undo()?.ok_or_else(|| invalid!("there is nothing to undo"))?;
            context.note(format!("Taken back: {undone}"));
        }
        for text in &self.take_back {
            let readings = match journal.relations()? {
                None if !journal.is_about_ontology() => {
                    vec![vocabulary.parse_rule(text).about("--take-back")?]
                }
                atoms => {
                    notation::readings(text, &vocabulary, atoms.as_ref()).about("--take-back")?
                }
            };
            let first = journal.withdraw(&readings[0]);
            for question in readings[1..].iter().fold(first, |so_far, it| {
                so_far.or_else(|error| journal.withdraw(it).or(Err(error)))
            })? {
                context.note(format!("Taken back: the answer to {}", vocabulary.show(&question)));
            }
        }
        for name in &self.forget {
            match tables::find(journal, path, name) {
                Some(table) => drop(journal.set_examples(&table, &[])),
                None => journal.correct(name, None).about("--forget")?,
            }
        }
        journal.set_error_rate(self.error_rate.unwrap_or(0.0))?;
        if let Some(background) = background {
            journal.set_background(&background);
        }
        if !symmetries.is_empty() {
            journal.set_symmetries(&symmetries);
        }
        match (table, journal.relations()?) {
            (Some(graph), Some(atoms)) => {
                relations::stage_graph(journal, path, &atoms, graph, context)?;
            }
            (Some(table), None) => tables::stage(journal, path, table, context)?,
            (None, _) => {}
        }
        for name in self.prior.exception_names(|name| journal.has_example(name))? {
            journal.mark_exception(&name)?;
        }
        if self.reopen {
            journal.reopen();
        }
        // What is staged is not in the file yet.
        let was_sound = || {
            let Ok(mut saved) = Journal::read(path) else { return false };
            saved.set_cancel(&context.cancel);
            saved.replies() > 0 && saved.knowledge().is_ok()
        };
        let knowledge = journal.knowledge().map_err(|error| match was_sound() {
            true => invalid!(
                "{error}; what is given does not fit the journal, see --exceptions and --take-back"
            ),
            false => error.into(),
        })?;
        self.prior.check_orbits(&knowledge).map(|()| knowledge)
    }

    fn how_to_go_on(&self, journal: &Path) -> String {
        let once = [
            (self.undo, "--undo"),
            (!self.take_back.is_empty(), "--take-back"),
            (!self.forget.is_empty(), "--forget"),
        ];
        let change = once
            .iter()
            .filter(|(is_given, _)| *is_given)
            .map(|(_, option)| format!(" without {option}"))
            .join(" and");
        format!("The answers are in {}; the same command{change} goes on.", journal.display())
    }
}

/// Names joined by commas, or `@FILE` with one on each line.
fn listed(list: &str, context: &Context) -> Result<Vocabulary> {
    Ok(match list.strip_prefix('@') {
        Some(file) => Vocabulary::read(&context.open(file.as_ref())?)?,
        None => Vocabulary::parse(list)?,
    })
}

/// A journal tells of its signal as of any other trouble.
fn unless_fired<T>(result: Result<T>, cancel: &Cancel) -> Result<T> {
    result.map_err(|error| cancel.check().map_or_else(Error::from, |()| error))
}

/// Asks a person. When they change an earlier answer, the run starts over from the journal.
fn converse(
    questioning: &Questioning,
    mut dialogue: Dialogue<'_>,
    mut knowledge: Knowledge,
    terms: Option<&Terminology>,
) -> Result<Attempt> {
    loop {
        let attempt = match terms {
            Some(terms) => questioning.run(
                &mut Completion::new(terms, &mut dialogue),
                knowledge,
                None,
                |_| (),
            )?,
            None => questioning.run(&mut dialogue, knowledge, None, |_| ())?,
        };
        match dialogue.revised(attempt.outcome.status != Status::Stopped)? {
            Some(revised) => knowledge = revised,
            None => return Ok(Attempt { work: Some(dialogue.work()), ..attempt }),
        }
    }
}

fn announce(epsilon: f64, delta: f64, context: &Context) {
    context.note(format!(
        "The questions are about random sets. In the end, with probability at least {}, the rules \
         are right on at least {} of such sets; rarer cases can be missing.",
        percent(1.0 - delta),
        percent(1.0 - epsilon)
    ));
}
