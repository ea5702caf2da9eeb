//! Choosing the vocabulary: `--project`, `--subtree` and `--exclude`.

use hornpac_core::VarSet;
use hornpac_formats::{InputFormat, Vocabulary};
use itertools::Itertools;

use super::{Input, ReadOptions};
use crate::runtime::{Context, Result, ResultExt, require};

impl ReadOptions {
    /// Whether the user has chosen the vocabulary.
    pub(crate) fn chooses(&self) -> bool {
        self.project.is_some() || !self.exclude.is_empty() || !self.subtrees.is_empty()
    }

    /// The vocabulary that the options make of `default`. A subtree must be in one of `files`.
    pub(crate) fn choose(
        &self,
        default: &Vocabulary,
        files: &[&Input],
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
                let named = all.choose(all.names().positions(is_named).map(|place| place + 1));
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
    pub(super) fn subtrees_of(&self, files: &[&Input]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        // An ontology has chosen its attributes by them.
        let is_ontology = |file: &&Input| matches!(&file.file, Some((format, _)) if !file.is_graph && InputFormat::ONTOLOGIES.contains(format));
        if files.iter().any(is_ontology) {
            return Ok(names);
        }
        for root in &self.subtrees {
            let trees = files
                .iter()
                .filter_map(|file| Some((file.domain.statements()?.model()?, file.vocabulary())));
            let (found, missing): (Vec<_>, Vec<_>) =
                trees.partition(|(_, features)| features.get(root).is_some());
            if let ([], [(_, features), ..]) = (&found[..], &missing[..]) {
                features.named(root).about("--subtree")?;
            }
            require!(
                !found.is_empty(),
                "--subtree needs a feature model with a tree, such as a UVL file"
            );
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

/// The variables in lists of names and patterns.
pub(crate) fn matching(lists: &[String], vocabulary: &Vocabulary) -> Result<VarSet> {
    let variables: Vec<usize> =
        lists.iter().map(|list| vocabulary.matching(list)).flatten_ok().try_collect()?;
    Ok(VarSet::of(vocabulary.len(), variables))
}
