//! Options as the words of a command line, so that a result can say how to get it again.

use std::fmt::Display;
use std::path::Path;

use hornpac_formats::split_names;
use itertools::Itertools;

/// The options whose value is a path, each with what stands before that.
const PATHS: [&str; 3] = ["--project=@", "--attributes=@", "--ontology="];
/// The options whose value is a list of names.
const LISTS: [&str; 8] = [
    "--project",
    "--exclude",
    "--about",
    "--columns",
    "--ignore",
    "--exceptions",
    "--conclusion",
    "--predicates",
];

/// The options that differ from their defaults, each with its value if it has one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub(crate) struct Arguments(Vec<(&'static str, Option<String>)>);

impl Arguments {
    pub(crate) fn flag(mut self, name: &'static str, is_set: bool) -> Self {
        if is_set {
            self.0.push((name, None));
        }
        self
    }

    /// The option once for each of `values`.
    pub(crate) fn each(
        mut self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Display>,
    ) -> Self {
        self.0.extend(values.into_iter().map(|value| (name, Some(value.to_string()))));
        self
    }

    pub(crate) fn value<T: Display + PartialEq>(
        self,
        name: &'static str,
        value: T,
        default: T,
    ) -> Self {
        self.each(name, (value != default).then_some(value))
    }

    pub(crate) fn files(
        self,
        name: &'static str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Self {
        self.each(name, paths.into_iter().map(file_name))
    }

    pub(crate) fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    pub(crate) fn without(mut self, name: &str) -> Self {
        self.0.retain(|(own, _)| *own != name);
        self
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(own, _)| *own == name)
    }

    pub(crate) fn only(mut self, name: &str) -> Self {
        self.0.retain(|(own, _)| *own == name);
        self
    }

    /// As messages and sweep files have them: `--name` or `--name=value`.
    pub(crate) fn joined(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, value)| [*name].into_iter().chain(value.as_deref()).join("="))
    }

    /// As a result has them, with no folder's name.
    pub(crate) fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for option in self.joined().map(|option| without_folder(&option)) {
            match option.split_once('=') {
                Some((name, list)) if LISTS.contains(&name) && !list.starts_with('-') => {
                    words.extend([name.into(), without_needless_quotes(list.into())]);
                }
                Some((name, value)) if !value.starts_with('-') => {
                    words.extend([name, value].map(String::from));
                }
                _ => words.push(option),
            }
        }
        words
    }
}

/// Python quotes each name of a list, and its results should equal those of the command line.
fn without_needless_quotes(list: String) -> String {
    let is_plain = |name: &String| {
        name.starts_with(|first: char| first.is_alphanumeric() || "_*?".contains(first))
            && name.trim() == name
            && name.chars().all(|other| other.is_alphanumeric() || " _*?=.".contains(other))
            && !["all", "named", "true", "false"].contains(&name.as_str())
    };
    match split_names(&list) {
        Ok(names) if list.starts_with('"') && names.iter().all(is_plain) => names.join(","),
        _ => list,
    }
}

/// Results get shared, and a folder's name may be private.
pub(crate) fn file_name(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// `--name=value`, where a file has only its [`file_name`].
pub(crate) fn without_folder(option: &str) -> String {
    let shortened =
        |start: &&str| Some(format!("{start}{}", file_name(option.strip_prefix(start)?)));
    PATHS.iter().find_map(shortened).unwrap_or_else(|| option.into())
}
