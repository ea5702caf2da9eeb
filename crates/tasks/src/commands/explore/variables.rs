//! The variables of an exploration, and the journal that has them.

use std::path::Path;

use hornpac_expert::{Journal, Symmetries};
use hornpac_formats::{Unknown, Vocabulary, excerpt};
use itertools::Itertools;

use super::ExploreOptions;
use crate::input::{GraphOptions, Input, read_graph};
use crate::logic::Logic;
use crate::runtime::{Context, Result, ResultExt, invalid, require};

impl ExploreOptions {
    pub(super) fn read_examples(
        &self,
        logic: &dyn Logic,
        context: &Context,
    ) -> Result<Option<Input>> {
        let Some(path) = &self.examples else { return Ok(None) };
        if !logic.is_plain() {
            return read_graph(
                path,
                &GraphOptions::new().triples(self.reading.for_triples()),
                context,
            )
            .map(Some);
        }
        let unknown = self.reading.unknown.unwrap_or(Unknown::Open);
        self.reading.clone().unknown(unknown).load(path, context).map(Some)
    }

    /// Opens the journal, and stages the variables that are to be added.
    pub(super) fn journal(
        &self,
        path: &Path,
        logic: &dyn Logic,
        program: Option<&Input>,
        table: Option<&Input>,
        context: &Context,
    ) -> Result<Journal> {
        let listed_variables = match program {
            Some(program) => Some(program.vocabulary().clone()),
            None => self.listed_variables(context)?,
        };
        let given = logic.vocabulary().or(listed_variables);
        let lists = self.add_variables.iter().map(|list| listed(list, context));
        let lists: Vec<Vocabulary> = lists.collect::<Result<_>>().about("--add-variables")?;
        let added =
            lists.iter().flat_map(Vocabulary::names).map(str::to_owned).unique().collect_vec();
        let mut journal = self.open_journal(path, given.as_ref(), &added, table, context)?;
        if let Some((program, given)) = program.zip(given) {
            let mut needed = journal.vocabulary().names().chain(added.iter().map(String::as_str));
            if let Some(name) = needed.find(|name| given.get(name).is_none()) {
                return Err(invalid!("{}: it lacks the variable {}", program.name, excerpt(name)));
            }
        }
        self.grow(&mut journal, &added)?;
        Ok(journal)
    }

    fn listed_variables(&self, context: &Context) -> Result<Option<Vocabulary>> {
        let mut warnings = Vec::new();
        if self.examples.is_none() {
            warnings = self.reading.unused_without_table(false);
        }
        let all = self.variables.as_deref().map(|list| listed(list, context));
        let all = all.transpose().about("--variables")?;
        let chosen = all.map(|all| self.reading.choose(&all, &[], &mut warnings, context));
        warnings.iter().for_each(|warning| context.warn(warning));
        chosen.transpose()
    }

    /// The variables are the `given` ones, or else the journal's, or else the table's.
    fn open_journal(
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
                all.names().positions(|name| is_new || !added.iter().any(|new| new == name));
            all.choose(earlier.map(|variable| all.numbers()[variable]))
        });
        let is_growing = !is_new && !added.is_empty();
        let (owned, of_table) = (path.to_owned(), table.map(|table| table.vocabulary().clone()));
        let journal = context.wait_for(move || {
            let Some(given) = given else {
                let created =
                    |error| of_table.map_or(Err(error), |own| Journal::open(&owned, Some(&own)));
                return Ok(Journal::open(&owned, None).or_else(created)?);
            };
            let journal = Journal::open(&owned, Some(&given).filter(|_| !is_growing))?;
            given.names().try_for_each(|name| journal.vocabulary().named(name).map(drop))?;
            Ok(journal)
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
}

/// Names joined by commas, or `@FILE` with one on each line.
fn listed(list: &str, context: &Context) -> Result<Vocabulary> {
    Ok(match list.strip_prefix('@') {
        Some(file) => Vocabulary::read(&context.open(file.as_ref())?)?,
        None => Vocabulary::parse(list)?,
    })
}
