//! What a first-order exploration needs beyond the common loop.

use std::path::Path;

use hornpac_core::VarSet;
use hornpac_expert::{Example, Journal};
use hornpac_relations::Atoms;
use itertools::Itertools;

use super::ExploreOptions;
use crate::context::Context;
use crate::error::{Result, ResultExt, invalid, require};
use crate::input::Input;

impl ExploreOptions {
    /// The atoms of the relations that are given, or else of those in the journal.
    pub(super) fn atoms(&self, path: &Path) -> Result<Option<Atoms>> {
        let given = self
            .relations
            .as_ref()
            .map(|list| Atoms::parse(list, self.max_variables.unwrap_or(2), self.distinct));
        let given = given.transpose().about("--relations")?;
        require!(
            given.is_some() || (self.max_variables.is_none() && !self.distinct),
            "-k and --distinct need --relations"
        );
        let saved = Journal::is_at(path).then(|| Journal::read(path)?.relations()).transpose()?;
        if let (Some(saved), Some(given)) = (&saved, &given) {
            require!(
                saved.as_ref() == Some(given),
                "{}: it was begun with other --relations, -k or --distinct; leave them out to go on",
                path.display()
            );
        }
        let Some(atoms) = given.or(saved.flatten()) else { return Ok(None) };
        atoms.check_size("--relations")?;
        require!(
            !self.promise.samples(),
            "an exploration of relations is exact, and takes neither --epsilon nor --delta"
        );
        require!(
            self.is_plain(),
            "an exploration of relations goes with none of --variables, --add-variables, --save-examples, --error-rate, filters and prior knowledge"
        );
        Ok(Some(atoms))
    }
}

/// Stages the tuples of a graph as examples. A relation that it lacks is unknown in them.
pub(super) fn stage_graph(
    journal: &mut Journal,
    path: &Path,
    atoms: &Atoms,
    input: &Input,
    context: &Context,
) -> Result<()> {
    let graph = input.domain.graph().ok_or_else(|| invalid!("{}: expected a graph", input.name))?;
    let graph = graph.over(atoms.predicates());
    let used = VarSet::of(atoms.predicates().len(), graph.facts().map(|it| it.0));
    for lacking in used.complement().iter() {
        let lacking = &atoms.predicates()[lacking];
        context.warn(format!(
            "{} has no fact about {}/{}, so that is unknown in it",
            input.name,
            lacking.name,
            lacking.arity()
        ));
    }
    let unknown = (0..atoms.len()).filter(|&it| !used.contains(atoms.atom(it).0)).collect_vec();
    let rows = hornpac_relations::rows(&graph, atoms, &context.cancel)?.into_iter();
    let examples = rows.map(|row| Example::new(row).with_unknown(unknown.iter().copied()));
    super::tables::replace(journal, path, &input.name, &examples.collect_vec(), context);
    Ok(())
}
