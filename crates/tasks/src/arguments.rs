//! Options as the words of a command line, so that a result can say how to get it again.

use std::fmt::Display;
use std::path::Path;

use hornpac_formats::split_names;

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

/// The options that differ from their defaults.
#[derive(Clone, Debug, Default)]
#[must_use]
pub(crate) struct Arguments(Vec<String>);

impl Arguments {
    pub(crate) fn flag(mut self, name: &str, is_set: bool) -> Self {
        self.0.extend(is_set.then(|| name.into()));
        self
    }

    /// The option once for each of `values`.
    pub(crate) fn each(
        mut self,
        name: &str,
        values: impl IntoIterator<Item = impl Display>,
    ) -> Self {
        for value in values.into_iter().map(|value| value.to_string()) {
            let value = if LISTS.contains(&name) { without_needless_quotes(value) } else { value };
            if value.starts_with('-') {
                self.0.push(format!("{name}={value}"));
            } else {
                self.0.extend([name.into(), value]);
            }
        }
        self
    }

    pub(crate) fn value<T: Display + PartialEq>(self, name: &str, value: T, default: T) -> Self {
        self.each(name, (value != default).then_some(value))
    }

    pub(crate) fn files(
        self,
        name: &str,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Self {
        self.each(name, paths.into_iter().map(file_name))
    }

    /// Options as sweep files have them: `--name` or `--name=value`.
    pub(crate) fn joined(mut self, options: impl IntoIterator<Item = String>) -> Self {
        for option in options {
            let option = without_folder(&option);
            self = match option.split_once('=') {
                Some((name, value)) => self.each(name, [value]),
                None => self.flag(&option, true),
            };
        }
        self
    }

    pub(crate) fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    pub(crate) fn into_words(self) -> Vec<String> {
        self.0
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
