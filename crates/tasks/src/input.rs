//! A domain, and what is known about where it came from.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hornpac_core::{Answer, Cancel, Oracle, Rule, VarSet};
use hornpac_expert::Example;
use hornpac_formats::{
    InputFormat, LeftOut, Row, Scaling, Source, UvlStyle, Vocabulary, printable,
};
use serde_json::{Value, json};

use crate::domain::{Domain, Object, Objects, Partial, Verdict};
use crate::error::{Result, ResultExt, invalid, require};

/// Rules that are put to an oracle at once.
const BATCH: usize = 256;

/// What a task works on. Clones share the domain.
#[derive(Clone)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) domain: Arc<dyn Domain>,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// Its format, and the texts of its file and of those that the file imports.
    pub(crate) file: Option<(InputFormat, Arc<[Source]>)>,
    /// For a table: how its cells became attributes.
    pub(crate) scaling: Option<Arc<Scaling>>,
    /// The options that it was read with, as they would be typed.
    pub(crate) arguments: Vec<String>,
    /// The file of rules that it was scaled by.
    pub(crate) scaled_by: Option<PathBuf>,
    /// Whether the user has chosen the vocabulary.
    pub(crate) is_chosen: bool,
    /// Whether its file may have further variables, which no rule mentions and which are free.
    pub(crate) is_open_ended: bool,
    /// Whether the user or the file has listed its variables, so that none is there as a mere helper.
    pub(crate) is_listed: bool,
    pub(crate) left_out: LeftOut,
    pub(crate) uvl: UvlStyle,
    pub(crate) reading_time: Duration,
}

/// A model, and which of the listed objects it is.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub(crate) model: VarSet,
    object: Option<Object>,
    /// Whether it refutes a rule only because a cell of its row is missing.
    rests_on_missing_cell: bool,
}

impl Input {
    /// A domain of your own. Messages call it `name`.
    pub fn new(name: impl Into<String>, domain: impl Domain + 'static) -> Self {
        Self {
            name: name.into(),
            domain: Arc::new(domain),
            notes: Vec::new(),
            warnings: Vec::new(),
            file: None,
            scaling: None,
            arguments: Vec::new(),
            scaled_by: None,
            is_chosen: false,
            is_open_ended: false,
            is_listed: false,
            left_out: LeftOut::default(),
            uvl: UvlStyle::default(),
            reading_time: Duration::ZERO,
        }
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

    pub(crate) fn is_graph(&self) -> bool {
        let is_graph_file = self.file.as_ref().is_some_and(|(format, _)| format.is_graph());
        self.domain.graph().is_some() || (is_graph_file && self.domain.objects().is_some())
    }

    /// The rows that supports are counted on. A graph's are only the kinds of its tuples, each once.
    pub(crate) fn data(&self) -> Option<&Objects> {
        if self.is_graph() { None } else { self.domain.objects() }
    }

    /// Fails if `task`, which counts rows, is given a graph.
    pub(crate) fn refuse_graph(&self, task: &str) -> Result<()> {
        require!(
            !self.is_graph(),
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

    /// The same input over its literals, if it has such a thing.
    pub(crate) fn negated(&self) -> Option<Self> {
        if self.vocabulary().has_negations() {
            return Some(self.clone());
        }
        Some(Self { domain: self.domain.negated()?, ..self.clone() })
    }

    /// Like [`Self::refute`], but an oracle without shortcuts decides, if there is one.
    pub(crate) fn refute_plainly(
        &self,
        rules: &[Rule],
        cancel: &Cancel,
    ) -> Result<Vec<(usize, VarSet)>> {
        let Some(plain) = self.domain.plain_oracle() else { return self.refute(rules, cancel) };
        let mut invalid = refute(plain, rules, cancel)?;
        // The fast oracle's counterexamples are smaller.
        let refuted: Vec<Rule> = invalid.iter().map(|&(place, _)| rules[place].clone()).collect();
        for (place, model) in self.refute(&refuted, cancel)? {
            invalid[place].1 = model;
        }
        Ok(invalid)
    }

    /// The places of the invalid ones among `rules`, each with a model that refutes it.
    pub(crate) fn refute(&self, rules: &[Rule], cancel: &Cancel) -> Result<Vec<(usize, VarSet)>> {
        refute(self.domain.oracle()?, rules, cancel)
    }

    /// The counterexample `model` to a claim. A table gives its first row of which the `verdict` is
    /// certain, or else of which it is doubtful.
    pub(crate) fn witness(
        &self,
        model: VarSet,
        verdict: impl Fn(&Partial<'_>) -> Verdict,
    ) -> Witness {
        let objects = self.domain.objects();
        let Some(objects) = objects.filter(|objects| objects.has_missing_cells()) else {
            let object = objects.and_then(|objects| objects.find(&model));
            return Witness { object, model, rests_on_missing_cell: false };
        };
        let first = |wanted| objects.partial_rows().position(|row| verdict(&row) == wanted);
        let certain = first(Verdict::Refutes);
        let place = certain.or_else(|| first(Verdict::Undecided));
        Witness {
            model: place.map_or(model, |place| objects.table.rows()[place].clone()),
            object: place.map(|place| objects.object(place)),
            rests_on_missing_cell: certain.is_none(),
        }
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

fn refute(
    mut oracle: Box<dyn Oracle>,
    rules: &[Rule],
    cancel: &Cancel,
) -> Result<Vec<(usize, VarSet)>> {
    let mut invalid = Vec::new();
    oracle.set_cancel(cancel);
    for (first, batch) in (0..).step_by(BATCH).zip(rules.chunks(BATCH)) {
        cancel.check()?;
        let answers = oracle.implies_each(batch)?;
        if answers.len() != batch.len() {
            return Err(hornpac_core::Error::oracle("it left questions unanswered").into());
        }
        for (place, answer) in (first..).zip(answers) {
            if let Answer::Refuted(model) = answer {
                invalid.push((place, model));
            }
        }
    }
    Ok(invalid)
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Witness {
    /// Its true variables, after the row that it is.
    pub(crate) fn show(&self, vocabulary: &Vocabulary) -> String {
        let row = match &self.object {
            Some(Object { name: Some(name), line, .. }) => {
                format!("{} (line {line}) ", printable(name))
            }
            Some(Object { line, .. }) => format!("the row on line {line} "),
            None => String::new(),
        };
        let doubt =
            if self.rests_on_missing_cell { ", but only since a cell is missing" } else { "" };
        format!("{row}{{{}}}{doubt}", vocabulary.show_list(self.model.iter()))
    }

    /// Makes it the counterexample in a JSON object.
    pub(crate) fn add_to(&self, object: &mut Value, vocabulary: &Vocabulary) {
        object["counterexample"] = self.model.iter().map(|v| vocabulary.name(v)).collect();
        if let Some(row) = &self.object {
            object["row"] = json!(row);
        }
        if self.rests_on_missing_cell {
            object["rests_on_missing_cell"] = true.into();
        }
    }
}
