//! Errors that say where the trouble is, and users' text made safe to quote in them.

use std::borrow::Cow;
use std::fmt;

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Input that cannot be used. It is shown as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The file, if the text came from one.
    pub file: Option<String>,
    /// The line, from 1, if one is to blame.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Error {
    /// An error that has no place yet.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self::new(cause).on_line(line)
    }

    pub(crate) fn too_deep(line: usize) -> Self {
        Self::at(
            line,
            format!("this is nested deeper than the limit of {} levels", crate::limits::NESTING),
        )
    }

    pub(crate) fn too_expanded(abbreviations: &str) -> Self {
        let factor = crate::limits::EXPANSION;
        Self::new(format!(
            "its {abbreviations} stand for more than {factor} times the size of the file, which is the limit"
        ))
    }

    /// Says on which line it is.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Says on which line it is, if that is known and it does not say so yet.
    #[must_use]
    pub fn or_on_line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: self.line.or(line.into()), ..self }
    }

    /// Says in which file it is.
    #[must_use]
    pub fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// The start of a user's text, to quote in a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("`{}{}`", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// Characters that could steer a terminal or reorder a line.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// `text` with control characters written as `\u000a` and so on.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let escape = |c| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.chars().map(escape).collect()
}

/// "the column `a`", or "the columns `a`, `b`, `c` and 4 more".
pub(crate) fn some_of(noun: &str, names: &[&str]) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| excerpt(name)).collect();
    match (shown.join(", "), names.len()) {
        (list, 1) => format!("the {noun} {list}"),
        (list, ..=SHOWN) => format!("the {noun}s {list}"),
        (list, all) => format!("the {noun}s {list} and {} more", all - SHOWN),
    }
}
