//! What a task works on: a domain, its logic, and what is known about where they came from. Only this
//! room knows the kinds of input.

mod attributes;
mod choice;
mod formula;
mod graph;
mod ontology;
mod options;
mod owl;
mod read;
mod saved;
mod table;
mod triples;
mod versions;
mod witness;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use attributes::AttributeChoice;
pub(crate) use choice::matching;
pub use graph::*;
use hornpac_core::Distribution;
use hornpac_expert::Example;
use hornpac_formats::{InputFormat, LeftOut, Origin, Row, Scaling, Source, UvlStyle, Vocabulary};
pub use ontology::*;
pub use options::*;
pub use read::*;
pub(crate) use saved::*;
pub(crate) use table::*;
pub use triples::*;
pub use versions::*;
pub(crate) use witness::*;

use crate::domain::{Domain, Objects};
use crate::logic::{Logic, Propositional};
use crate::runtime::{Arguments, Context, Result, ResultExt, invalid, require};

/// What a task works on. Clones share the domain.
#[derive(Clone)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) domain: Arc<dyn Domain>,
    pub(crate) logic: Arc<dyn Logic>,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// Its format, and the texts of its file and of those that the file imports.
    pub(crate) file: Option<(InputFormat, Arc<[Source]>)>,
    /// For a table: how its cells became attributes.
    pub(crate) scaling: Option<Arc<Scaling>>,
    /// The options that it was read with, as they would be typed.
    pub(crate) arguments: Arguments,
    /// The file of rules that it was scaled by.
    pub(crate) scaled_by: Option<PathBuf>,
    /// Whether the user has chosen the vocabulary.
    pub(crate) is_chosen: bool,
    /// Whether its file may have further variables, which no rule mentions and which are free.
    pub(crate) is_open_ended: bool,
    /// Whether the user or the file has listed its variables, so that none is there as a mere helper.
    pub(crate) is_listed: bool,
    /// Whether its rows are only the kinds of a graph's tuples, each once.
    pub(crate) is_graph: bool,
    pub(crate) left_out: LeftOut,
    pub(crate) uvl: UvlStyle,
    pub(crate) reading_time: Duration,
}

impl Input {
    /// A domain of your own. Messages call it `name`.
    pub fn new(name: impl Into<String>, domain: impl Domain + 'static) -> Self {
        Self {
            name: name.into(),
            domain: Arc::new(domain),
            logic: Arc::new(Propositional),
            notes: Vec::new(),
            warnings: Vec::new(),
            file: None,
            scaling: None,
            arguments: Arguments::default(),
            scaled_by: None,
            is_chosen: false,
            is_open_ended: false,
            is_listed: false,
            is_graph: false,
            left_out: LeftOut::default(),
            uvl: UvlStyle::default(),
            reading_time: Duration::ZERO,
        }
    }

    fn of_file(format: InputFormat, source: Source, domain: impl Domain + 'static) -> Self {
        let input = Self::new(source.name(), domain);
        Self { file: Some((format, [source].into())), ..input }
    }

    /// The same, where the variables are mere names.
    fn without_logic(self) -> Self {
        Self { logic: Arc::new(Propositional), ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The domain.
    pub fn domain(&self) -> &dyn Domain {
        self.domain.as_ref()
    }

    /// The variables that rules may mention.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.domain.vocabulary()
    }

    /// How the file was read, where that may surprise.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What was read although it looks wrong.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn project(&self, vocabulary: Vocabulary) -> Result<Self> {
        if vocabulary.numbers() == self.vocabulary().numbers() {
            return Ok(self.clone());
        }
        Ok(Self { domain: self.domain.project(vocabulary)?, ..self.clone() })
    }

    /// Its file and the files that this imports.
    pub(crate) fn sources(&self) -> Option<Arc<[Source]>> {
        self.file.as_ref().map(|(_, sources)| Arc::clone(sources))
    }

    /// How to get again what a task with these `options` finds in it.
    pub(crate) fn origin(&self, options: Arguments) -> Origin {
        Origin::new(self.sources(), options.and(self.reading_options()).words())
    }

    /// The solver has a say only for a learner that takes its models, so it is left out.
    pub(crate) fn reading_options(&self) -> Arguments {
        self.arguments.clone().without("--solver").files("--scaling", &self.scaled_by)
    }

    /// The rows that supports are counted on, unless its logic counts them.
    pub(crate) fn data(&self) -> Option<&Objects> {
        if self.is_graph || !self.logic.is_plain() { None } else { self.domain.objects() }
    }

    /// Fails if `task`, which counts rows, is given a graph.
    pub(crate) fn refuse_graph(&self, task: &str) -> Result<()> {
        require!(
            !self.is_graph,
            "{}: {task} counts the rows of a table, and this is a graph; use `hornpac datalog --closed`",
            self.name
        );
        Ok(())
    }

    /// Fails if a verdict would be about no variable at all.
    pub(crate) fn refuse_empty(&self) -> Result<()> {
        require!(!self.vocabulary().is_empty(), "{}: there is no variable to judge", self.name);
        Ok(())
    }

    /// The scaling that goes with its rules.
    pub(crate) fn saved_scaling(&self) -> Option<Scaling> {
        self.scaling.as_deref().filter(|scaling| !scaling.is_empty()).cloned()
    }

    /// Makes `distributions` ready to draw from this input.
    pub(crate) fn admit(
        &self,
        distributions: &mut [Distribution],
        context: &Context,
    ) -> Result<()> {
        context.bind(distributions, self.vocabulary());
        self.refuse_clicks_on_negated_rows(distributions)
    }

    /// To a table, negations are attributes like any other, and a row with a missing cell has neither.
    pub(crate) fn refuse_clicks_on_negated_rows(
        &self,
        distributions: &[Distribution],
    ) -> Result<()> {
        let vocabulary = self.vocabulary();
        let is_negation = |name: &str| {
            name.strip_prefix("not ").is_some_and(|rest| vocabulary.get(rest).is_some())
        };
        require!(
            !(distributions.contains(&Distribution::Clicks)
                && self.domain.objects().is_some()
                && vocabulary.names().any(is_negation)),
            "{}: only in a formula or a feature model can `clicks` rule things out; for a table with negations, use `choices`",
            self.name
        );
        Ok(())
    }

    /// The same input over its literals, if it has such a thing.
    pub(crate) fn negated(&self) -> Option<Self> {
        if self.vocabulary().has_negations() {
            return Some(self.clone());
        }
        Some(Self { domain: self.domain.negated()?, ..self.clone() })
    }

    /// The listed objects over `vocabulary`, matched by name. One without a name is `row N`.
    pub(crate) fn examples(&self, vocabulary: &Vocabulary) -> Result<Vec<Example>> {
        let objects =
            self.domain.objects().ok_or_else(|| invalid!("{}: expected a table", self.name))?;
        let own = self.vocabulary();
        let mut places = vec![None; own.whole().len()];
        for (name, number) in own.names().zip(own.numbers()) {
            let place = vocabulary.named(name);
            let complaint =
                format_args!("{} has a column that --exclude must leave out", self.name);
            places[number - 1] = Some(place.about(complaint)?);
        }
        let example = |(number, row): (usize, &Row)| {
            let name = row.name.clone().filter(|name| !name.is_empty());
            let example = Example::from(row).rename(vocabulary.len(), |variable| places[variable]);
            example.named(name.unwrap_or_else(|| format!("row {number}")))
        };
        Ok((1..).zip(objects.rows.iter()).map(example).collect())
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
