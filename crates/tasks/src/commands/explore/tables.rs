//! The files that a journal's examples come from. Only the same path replaces one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hornpac_core::VarSet;
use hornpac_expert::{Example, Journal};
use hornpac_formats::{digest, excerpt};
use hornpac_relations::{Atoms, Graph};
use itertools::Itertools;

use crate::input::Input;
use crate::logic::{FirstOrder, Logic};
use crate::runtime::{Context, Result, count, file_name};

/// What the journal at `path` calls a file: its name, and unless it lies beside the journal, a digest
/// of the way to it. Journals get shared, and a folder's name may be private.
fn source_of(path: &Path, file: &str) -> String {
    let folder = |file: &Path| -> Option<PathBuf> {
        std::path::absolute(file).ok()?.parent()?.canonicalize().ok()
    };
    let name = file_name(file);
    let (Some(home), Some(own)) = (folder(path), folder(file.as_ref())) else { return name };
    if home == own || !Path::new(file).is_file() {
        return name;
    }
    let shared = home.iter().zip(&own).take_while(|(one, other)| one == other).count();
    let down = own.iter().skip(shared).map(|part| part.to_string_lossy()).join("/");
    let way = digest(&format!("{} {down}", home.iter().count() - shared));
    format!("{name}@{}", &way[way.len() - 8..])
}

fn is_called(source: &str, name: &str) -> bool {
    source == name || source.rsplit_once('@').is_some_and(|(own, _)| own == name)
}

/// The source in the journal at `path` that is `name`, is the file there, or alone has that file name.
pub(super) fn find(journal: &Journal, path: &Path, name: &str) -> Option<String> {
    let sources = journal.tables().into_iter().map(|(source, _)| source).collect_vec();
    let exact = [name.into(), source_of(path, name)]
        .into_iter()
        .find(|own: &String| sources.contains(&&**own));
    let namesake = || sources.iter().filter(|source| is_called(source, name)).exactly_one().ok();
    exact.or_else(|| namesake().map(|&source| source.into()))
}

/// Stages the `examples` of `file` in place of its earlier ones, and returns what the journal calls it.
fn replace(
    journal: &mut Journal,
    path: &Path,
    file: &str,
    examples: &[Example],
    context: &Context,
) -> String {
    // Earlier versions knew every file by its name alone.
    let name = file_name(file);
    let source =
        if journal.has_examples(&name, examples) { name.clone() } else { source_of(path, file) };
    if let gone @ 1.. = journal.set_examples(&source, examples) {
        context
            .warn(format!("this table replaces {} of an earlier {name}", count(gone, "example")));
    }
    source
}

/// Stages the examples of a table, or in first-order logic of a graph.
pub(super) fn stage(
    journal: &mut Journal,
    path: &Path,
    table: &Input,
    logic: &dyn Logic,
    context: &Context,
) -> Result<()> {
    let graph = table.logic.as_a::<FirstOrder>().and_then(|own| own.graph.as_deref());
    if let Some((graph, FirstOrder { atoms, .. })) = graph.zip(logic.as_a()) {
        replace(journal, path, &table.name, &tuples(graph, atoms, &table.name, context)?, context);
        return Ok(());
    }
    let (name, examples) = (file_name(&table.name), table.examples(journal.vocabulary())?);
    let source = replace(journal, path, &table.name, &examples, context);
    // The same file in another folder is the next batch, and no correction.
    let has_namesake =
        journal.tables().iter().any(|(other, _)| *other != source && is_called(other, &name));
    let rows = table.domain.objects().filter(|_| !has_namesake).map(|objects| &objects.rows[..]);
    let names: HashSet<&str> =
        rows.into_iter().flatten().filter_map(|row| row.name.as_deref()).collect();
    if let replaced @ [first, ..] = &journal.prefer_table(&source, |name| names.contains(name))[..]
    {
        let examples = count(replaced.len(), "earlier example");
        context.warn(format!(
            "this table replaces {examples} of the same name, such as {}",
            excerpt(first)
        ));
    }
    for (other, examples) in journal.tables().into_iter().filter(|(other, _)| *other != source) {
        let (examples, other) = (count(examples, "example"), excerpt(other));
        context.warn(format!("the journal also keeps {examples} from {other}; if this table corrects that one, add --forget {other}"));
    }
    if let lacking @ 1.. = journal.vocabulary().len() - table.vocabulary().len() {
        let lacking = count(lacking, "variable");
        context.warn(format!("{name} has no column for {lacking}; such cells are unknown"));
    }
    Ok(())
}

/// The kinds of a graph's tuples. A relation that it lacks is unknown in them.
fn tuples(graph: &Graph, atoms: &Atoms, name: &str, context: &Context) -> Result<Vec<Example>> {
    let graph = graph.over(atoms.predicates());
    let used = VarSet::of(atoms.predicates().len(), graph.facts().map(|(predicate, _)| predicate));
    for (_, lacking) in atoms.signatures().enumerate().filter(|&(place, _)| !used.contains(place)) {
        context.warn(format!("{name} has no fact about {lacking}, so that is unknown in it"));
    }
    let predicates = (0..atoms.len()).map(|atom| atoms.atom(atom));
    let unknown = predicates.positions(|(predicate, _)| !used.contains(predicate)).collect_vec();
    let rows = hornpac_relations::rows(&graph, atoms, &context.cancel)?.into_iter();
    Ok(rows.map(|row| Example::new(row).with_unknown(unknown.iter().copied())).collect())
}
