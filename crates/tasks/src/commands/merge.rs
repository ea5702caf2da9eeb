//! `merge`: what several experts agree and disagree on.

use std::path::{Path, PathBuf};

use derive_setters::Setters;
use hornpac_core::Rule;
use hornpac_expert::{Journal, Knowledge};
use hornpac_formats::Remark;
use itertools::Itertools;

use crate::commands::examples::ExampleFile;
use crate::engine::{Attempt, Method};
use crate::rules::{Conclusion, Learned, View};
use crate::runtime::{
    Context, Result, Role, count, file_name, impl_new, invalid, is_dash, require,
};

/// The options of [`merge`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct MergeOptions {
    /// Which rules to show.
    #[cfg_attr(feature = "cli", command(flatten))]
    view: View,
    /// Write everyone's examples as a .csv or .cxt table.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    #[setters(into)]
    save_examples: Option<PathBuf>,
}

impl_new!(MergeOptions);

/// Finds the rules that follow for the experts of all `journals`. Each is called by its file's name.
pub fn merge(
    journals: &[impl AsRef<Path>],
    options: &MergeOptions,
    context: &Context,
) -> Result<Learned> {
    let (context, paths) = (&context.begin(&[]), journals.iter().map(AsRef::as_ref).collect_vec());
    require!(!paths.is_empty(), "there is nothing to merge");
    if let Some(path) = paths.iter().filter_map(|path| path.canonicalize().ok()).duplicates().next()
    {
        return Err(invalid!("{} is named twice", path.display()));
    }
    let stems_differ = paths.iter().map(|path| path.file_stem()).all_unique();
    let mut experts = Vec::new();
    for (number, path) in (1..).zip(&paths) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = if stems_differ { stem.into() } else { format!("{stem} {number}") };
        experts.push((name, knowledge_in(path, context)?));
    }
    let (_, first) = &experts[0];
    let vocabulary = first.vocabulary().clone();
    options.view.validate(&vocabulary, Method::Exact, None)?;
    let examples = ExampleFile::claim(options.save_examples.as_deref(), context)?;

    context.stage("merging");
    let merged = hornpac_expert::merge(experts, &context.cancel)?;
    let remarks = &|rules: &[Rule]| merged.remarks(rules);
    let conclusion = Conclusion { remarks, ..Conclusion::new(&options.view) };
    if context.cancel.check().is_ok() {
        for name in &merged.unfinished {
            context
                .warn(format!("{name} has not explored the whole domain, so rules may be missing"));
        }
    }
    let attempt = Attempt::new(Ok(merged.outcome.clone()), Knowledge::new(vocabulary.clone()))?;
    let mut learned = conclusion.draw(Attempt { is_testimony: true, ..attempt }, context)?;
    learned.document.input = Some(paths.iter().map(file_name).join(", "));
    learned.failure =
        examples.and_then(|file| file.save(&vocabulary, merged.examples.iter()).err());
    let disputed = learned
        .document
        .remarks
        .iter()
        .filter(|remark| matches!(remark, Remark::Disagreement { .. }));
    learned.summary.push(format!(
        "All {} accept them. They have {} and {}.",
        count(paths.len(), "expert"),
        count(merged.examples.len(), "example"),
        count(disputed.count(), "disagreement")
    ));
    Ok(learned)
}

fn knowledge_in(path: &Path, context: &Context) -> Result<Knowledge> {
    let mut journal = if is_dash(path) {
        context.read(path, Role::Input, |source| Ok(Journal::from_source(&source)?))?
    } else {
        context.files.enter(path, Role::Input)?;
        let path = path.to_owned();
        context.wait_for(move || Ok(Journal::read(&path)?))?
    };
    require!(
        journal.meaning().is_none(),
        "{}: an exploration of relations or of an ontology cannot be merged",
        path.display()
    );
    let cancel = context.grace();
    journal.set_cancel(&cancel);
    journal.knowledge().or_else(|error| cancel.check().map_err(Into::into).and(Err(error.into())))
}
