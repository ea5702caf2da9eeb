//! A journal's first line.

use hornpac_formats::{Error, Result, Vocabulary, excerpt, limits};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::entry::line_of;

const FORMAT: &str = "hornpac journal";
/// A journal starts at version 1, and is raised when it gets an entry that needs more.
const FORMAT_VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    format_version: u64,
    #[serde(default)]
    variables: Vec<String>,
}

fn no_journal() -> Error {
    Error::new("this is no journal, so it is left alone")
}

/// Whether the first bytes of a file are those of a header, however it is spaced.
pub(super) fn is_start(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let line = text.trim_start_matches('\u{feff}').trim_start().lines().next().unwrap_or_default();
    let packed = |text: &str| text.split_whitespace().collect::<String>();
    line.starts_with('{') && packed(line).contains(&packed(&format!(r#""format":"{FORMAT}""#)))
}

/// The vocabulary and the first line for a file that holds at most a torn header.
pub(super) fn new(torn: &[u8], wanted: Option<&Vocabulary>) -> Result<(Vocabulary, String)> {
    let start = format!(r#"{{"format":"{FORMAT}""#);
    if !start.bytes().zip(torn.trim_ascii()).all(|(ours, &found)| found == ours || found == 0) {
        return Err(no_journal());
    }
    let wanted = wanted.ok_or_else(|| Error::new("the journal is empty"))?;
    let variables = wanted.names().map(str::to_owned).collect_vec();
    let header = Header { format: FORMAT.into(), format_version: 1, variables };
    Ok((Vocabulary::new(header.variables.iter().cloned().map(Some)), line_of(&header)))
}

/// Where the digit of the version is, in a text that starts with a header of version 1.
pub(super) fn place_of_first_version(text: &[u8]) -> Option<usize> {
    let key = br#""format_version""#;
    let after = text.windows(key.len()).position(|window| window == key)? + key.len();
    let digit = after + text[after..].iter().position(u8::is_ascii_digit)?;
    (text[digit] == b'1').then_some(digit)
}

pub(super) fn read(line: &str) -> Result<Vocabulary> {
    let header = serde_json::from_str(line).ok().filter(|header: &Header| header.format == FORMAT);
    let Header { format_version, variables, .. } = header.ok_or_else(no_journal)?;
    if !(1..=FORMAT_VERSION).contains(&format_version) {
        return Err(Error::new(format!("format version {format_version} needs a later hornpac")));
    }
    if !variables.iter().all_unique() || variables.len() > limits::VARIABLES {
        return Err(Error::new("the variables repeat, or are past the limit"));
    }
    Ok(Vocabulary::new(variables.into_iter().map(Some)))
}

/// Fails unless `wanted` has the variables that a journal had at `first`, and none beyond `all`.
pub(super) fn check_variables(
    wanted: &Vocabulary,
    first: &Vocabulary,
    all: &Vocabulary,
) -> Result<()> {
    for (one, other, verb) in [(wanted, all, "lacks"), (first, wanted, "also has")] {
        if let Some(name) = one.names().find(|name| other.get(name).is_none()) {
            return Err(Error::new(format!("the journal {verb} the variable {}", excerpt(name))));
        }
    }
    Ok(())
}
