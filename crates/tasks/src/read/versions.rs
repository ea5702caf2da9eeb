//! Two versions of an input, read so that their names match.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use derive_setters::Setters;
use hornpac_formats::{Vocabulary, excerpt};
use itertools::Itertools;

use super::ReadOptions;
use crate::arguments::file_name;
use crate::context::Context;
use crate::error::{Result, ResultExt};
use crate::input::Input;

/// How to make the names of two versions match.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[must_use]
pub struct Alignment {
    /// Sets a file that has `OLD -> NEW` on a line for each name that has changed.
    rename: Option<PathBuf>,
    /// Sets texts to take from the start of the names in both versions. The first that fits counts.
    strip_prefixes: Vec<String>,
}

impl Alignment {
    /// Names stay as they are.
    pub fn new() -> Self {
        Self::default()
    }

    fn arguments(&self) -> Vec<String> {
        let rename = self.rename.iter().map(|path| format!("--rename={}", file_name(path)));
        rename
            .chain(self.strip_prefixes.iter().map(|prefix| format!("--strip-prefix={prefix}")))
            .collect()
    }

    fn strip<'a>(&self, name: &'a str) -> &'a str {
        let rests = self.strip_prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        rests.into_iter().find(|rest| !rest.is_empty()).unwrap_or(name)
    }

    fn apply(&self, [old, new]: [&mut Vocabulary; 2], context: &Context) -> Result<()> {
        for prefix in &self.strip_prefixes {
            if ![&old, &new]
                .iter()
                .any(|it| it.whole().names().any(|name| name.starts_with(prefix)))
            {
                context.warn(format!("--strip-prefix: no name starts with {}", excerpt(prefix)));
            }
        }
        for version in [&mut *old, new].into_iter().filter(|_| !self.strip_prefixes.is_empty()) {
            *version = version.renamed(|name| self.strip(name).into()).about("--strip-prefix")?;
        }
        let Some(path) = &self.rename else { return Ok(()) };
        let (source, all) = (context.open(path).about("--rename")?, old.whole());
        let mut changes = HashMap::new();
        for (line, [from, to]) in source.renamings().about("--rename")? {
            let place = |error: hornpac_formats::Error| error.on_line(line).in_file(source.name());
            let variable = all.named(self.strip(&from)).map_err(place).about("--rename")?;
            changes.insert(all.name(variable), self.strip(&to).to_owned());
        }
        *old = old
            .renamed(|name| changes.get(name).map_or(name, String::as_str).into())
            .about("--rename")?;
        Ok(())
    }
}

/// Reads two versions of an input. The options may name variables that only one of them has, by
/// their names after the `alignment`.
pub fn read_versions(
    paths: [&Path; 2],
    options: &ReadOptions,
    alignment: &Alignment,
    context: &Context,
) -> Result<[Input; 2]> {
    options.refuse_open_cells()?;
    let [old, new] = paths;
    let mut versions = [options.parse(old, None, context)?, options.parse(new, None, context)?];
    alignment.apply(versions.each_mut().map(|file| &mut file.vocabulary), context)?;
    let stated = versions.each_ref().map(|file| file.vocabulary.stated());
    let is_named =
        |name: &str| stated.iter().any(|it| it.get(name).is_some_and(|v| it.is_named(v)));
    let names = stated.iter().flat_map(Vocabulary::names).unique();
    let all = Vocabulary::new(names.map(|name| Some(name.to_owned())));
    let default = all.choose(versions.iter().flat_map(|it| numbers_in(&all, &it.vocabulary)));
    let mut warnings = Vec::new();
    let subtrees = options.subtrees_of(&versions.each_ref())?;
    let chosen = options.choose_among(&default, &subtrees, &is_named, &mut warnings, context)?;
    let [old, new] = versions.map(|file| {
        // Only --project overrides a file's own projection.
        let own = &file.vocabulary;
        let among = if options.project.is_some() { own.stated() } else { own.clone() };
        options.settle(file, among.choose(numbers_in(&among, &chosen)), context)
    });
    for warning in warnings {
        context.warn(warning);
    }
    let aligning = alignment.arguments();
    Ok([old?, new?].map(|input| Input {
        arguments: [input.arguments.clone(), aligning.clone()].concat(),
        ..input
    }))
}

/// The numbers of the variables of `all` whose names are in `some`.
fn numbers_in(all: &Vocabulary, some: &Vocabulary) -> Vec<usize> {
    some.names().filter_map(|name| Some(all.numbers()[all.get(name)?])).collect()
}
