//! Choosing the vocabulary: `--project`, `--subtree` and `--exclude`.

use hornpac_formats::Vocabulary;

use super::{Parsed, ReadOptions};
use crate::context::Context;
use crate::error::{Result, ResultExt, require};

impl ReadOptions {
    /// Whether the user has chosen the vocabulary.
    pub(crate) fn chooses(&self) -> bool {
        self.project.is_some() || !self.exclude.is_empty() || !self.subtrees.is_empty()
    }

    /// The vocabulary that the options make of `default`, which has no tree.
    pub(crate) fn choose(
        &self,
        default: &Vocabulary,
        warnings: &mut Vec<String>,
        context: &Context,
    ) -> Result<Vocabulary> {
        self.choose_in(default, &[], warnings, context)
    }

    /// The same, where `default` may come from a file with a tree.
    pub(super) fn choose_in(
        &self,
        default: &Vocabulary,
        files: &[&Parsed],
        warnings: &mut Vec<String>,
        context: &Context,
    ) -> Result<Vocabulary> {
        let all = default.whole();
        let is_named = |name: &str| all.get(name).is_some_and(|variable| all.is_named(variable));
        self.choose_among(default, &self.subtrees_of(files)?, &is_named, warnings, context)
    }

    /// The same, where `subtrees` are the names that `--subtree` stands for.
    pub(super) fn choose_among(
        &self,
        default: &Vocabulary,
        subtrees: &[String],
        is_named: &dyn Fn(&str) -> bool,
        warnings: &mut Vec<String>,
        context: &Context,
    ) -> Result<Vocabulary> {
        let all = default.whole();
        let projected = match self.project.as_deref() {
            None if subtrees.is_empty() => default.clone(),
            None => default.choose([]),
            Some("all") => default.stated(),
            Some("named") if all.get("named").is_none() => {
                let named = all.choose(
                    (1..).zip(all.names()).filter(|(_, name)| is_named(name)).map(|it| it.0),
                );
                require!(!named.is_empty(), "--project named: no variable has a name");
                named
            }
            Some(list) => match list.strip_prefix('@') {
                Some(file) => {
                    default.project_from(&context.open(file.as_ref()).about("--project")?)
                }
                None => default.project(list),
            }
            .about("--project")?,
        };
        let below = subtrees.iter().filter_map(|name| Some(all.get(name)? + 1));
        let mut vocabulary = all.choose(below.chain(projected.numbers().iter().copied()));
        for patterns in &self.exclude {
            let rest = vocabulary.exclude(patterns).about("--exclude")?;
            if rest.len() == vocabulary.len() {
                warnings.push(format!("--exclude {patterns} matches nothing in the vocabulary"));
            }
            vocabulary = rest;
        }
        Ok(vocabulary)
    }

    /// The names in the chosen subtrees. Each root must be in one of `files`.
    pub(super) fn subtrees_of(&self, files: &[&Parsed]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for root in &self.subtrees {
            let trees = files
                .iter()
                .filter_map(|file| Some((file.encoding.as_ref()?.model(), &file.vocabulary)));
            let (found, missing): (Vec<_>, Vec<_>) =
                trees.partition(|(_, features)| features.get(root).is_some());
            if found.is_empty() {
                require!(
                    !missing.is_empty(),
                    "--subtree needs a feature model with a tree, such as a UVL file"
                );
                missing[0].1.named(root).about("--subtree")?;
            }
            for (model, features) in found {
                let below = model.subtree(features.named(root)?);
                names.extend(below.into_iter().map(|feature| features.name(feature).to_owned()));
            }
        }
        Ok(names)
    }
}

/// A note if the default vocabulary seems to have auxiliary variables.
pub(super) fn hint(vocabulary: &Vocabulary) -> Option<String> {
    let helpers = vocabulary.names().filter(|name| name.starts_with("_X")).count();
    let unnamed = (0..vocabulary.len()).filter(|&variable| !vocabulary.is_named(variable)).count();
    if 2 * helpers > vocabulary.len() {
        Some(format!(
            "{helpers} variables are named _X…, like auxiliary ones; --exclude '_X*' leaves them out"
        ))
    } else {
        (0 < unnamed && unnamed < vocabulary.len()).then(|| {
            format!("{unnamed} of {} variables have no name, like auxiliary ones; --project named leaves them out", vocabulary.len())
        })
    }
}
