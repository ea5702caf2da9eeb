//! A journal's first line.

use hornpac_formats::{Error, Result, Vocabulary, excerpt, limits};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::entry::line_of;

const FORMAT: &str = "hornpac journal";
const FORMAT_VERSION: u64 = 1;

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
    let header = Header { format: FORMAT.into(), format_version: FORMAT_VERSION, variables };
    Ok((Vocabulary::new(header.variables.iter().cloned().map(Some)), line_of(&header)))
}

pub(super) fn read(line: &str, wanted: Option<&Vocabulary>) -> Result<Vocabulary> {
    let header = serde_json::from_str(line).ok().filter(|it: &Header| it.format == FORMAT);
    let Header { format_version, variables, .. } = header.ok_or_else(no_journal)?;
    if format_version != FORMAT_VERSION {
        return Err(Error::new(format!("format version {format_version} needs a later hornpac")));
    }
    if !variables.iter().all_unique() || variables.len() > limits::VARIABLES {
        return Err(Error::new("the variables repeat, or are past the limit"));
    }
    let own = Vocabulary::new(variables.into_iter().map(Some));
    let sides = wanted.into_iter().flat_map(|it| [(it, &own, "lacks"), (&own, it, "also has")]);
    for (one, other, verb) in sides {
        if let Some(name) = one.names().find(|name| other.get(name).is_none()) {
            return Err(Error::new(format!("the journal {verb} the variable {}", excerpt(name))));
        }
    }
    Ok(own)
}
