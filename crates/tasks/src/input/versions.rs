//! Two versions of an input, read so that their names match.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use derive_setters::Setters;
use hornpac_formats::{Vocabulary, excerpt};
use itertools::Itertools;

use super::ReadOptions;
use crate::input::Input;
use crate::runtime::{Arguments, Context, Result, ResultExt, impl_new};

/// How to make the names of two versions match.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct Alignment {
    /// A file with `OLD -> NEW` on a line for each name that has changed.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    rename: Option<PathBuf>,
    /// Take this from the start of the names in both versions, such as CONFIG_. The first that fits
    /// counts.
    #[cfg_attr(feature = "cli", arg(long = "strip-prefix", value_name = "TEXT"))]
    strip_prefixes: Vec<String>,
}

impl_new!(Alignment);

impl Alignment {
    fn arguments(&self) -> Arguments {
        Arguments::default()
            .files("--rename", &self.rename)
            .each("--strip-prefix", &self.strip_prefixes)
    }

    fn strip<'a>(&self, name: &'a str) -> &'a str {
        let rests = self.strip_prefixes.iter().filter_map(|prefix| name.strip_prefix(prefix));
        rests.into_iter().find(|rest| !rest.is_empty()).unwrap_or(name)
    }

    fn apply(&self, [old, new]: [&mut Vocabulary; 2], context: &Context) -> Result<()> {
        for prefix in &self.strip_prefixes {
            let has_it =
                |version: &Vocabulary| version.whole().names().any(|name| name.starts_with(prefix));
            if !has_it(old) && !has_it(new) {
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
    let mut versions = [options.parse(old, context)?, options.parse(new, context)?];
    if alignment.rename.is_some() || !alignment.strip_prefixes.is_empty() {
        let mut names = versions.each_ref().map(|input| input.vocabulary().clone());
        alignment.apply(names.each_mut(), context)?;
        for (input, renamed) in versions.iter_mut().zip(names) {
            input.domain = input.domain.project(renamed)?;
        }
    }
    let stated = versions.each_ref().map(|input| input.vocabulary().stated());
    let is_named = |name: &str| {
        stated.iter().any(|own| own.get(name).is_some_and(|place| own.is_named(place)))
    };
    let all = Vocabulary::of(stated.iter().flat_map(Vocabulary::names).unique());
    let default =
        all.choose(versions.iter().flat_map(|input| numbers_in(&all, input.vocabulary())));
    let mut warnings = Vec::new();
    let subtrees = options.subtrees_of(&versions.each_ref())?;
    let chosen = options.choose_among(&default, &subtrees, &is_named, &mut warnings, context)?;
    let [old, new] = versions.map(|input| -> Result<Input> {
        // Only --project overrides a file's own projection.
        let own = input.vocabulary();
        let among = if options.project.is_some() { own.stated() } else { own.clone() };
        let input = options.settle(input, among.choose(numbers_in(&among, &chosen)), context)?;
        Ok(Input { arguments: input.arguments.and(alignment.arguments()), ..input })
    });
    warnings.iter().for_each(|warning| context.warn(warning));
    Ok([old?, new?])
}

/// The numbers of the variables of `all` whose names are in `some`.
fn numbers_in(all: &Vocabulary, some: &Vocabulary) -> Vec<usize> {
    some.names().filter_map(|name| Some(all.numbers()[all.get(name)?])).collect()
}
