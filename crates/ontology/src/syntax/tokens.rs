//! The words of the functional syntax and of Manchester syntax.

use hornpac_formats::quoted_length;

/// Splits into brackets, commas, `<IRIs>`, quotations and words, each with its line. A `#` that starts
/// a word starts a comment.
pub(super) fn tokens(text: &str) -> Vec<(usize, &str)> {
    let (mut rest, mut line, mut found) = (text, 1, Vec::new());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '<' => rest.find(['>', '\n']).map(|end| end + 1),
            '"' => quoted_length(rest),
            '\'' => rest.lines().next().map(|own| quoted_length(own).unwrap_or(own.len())),
            '#' => rest.find('\n'),
            _ if first.is_whitespace() || "()=,".contains(first) => Some(first.len_utf8()),
            _ => rest.find(|next: char| next.is_whitespace() || "()=,<\"".contains(next)),
        };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        if first != '#' && !first.is_whitespace() {
            found.push((line, token));
        }
        line += token.matches('\n').count();
        rest = after;
    }
    found
}

/// What stands between angle brackets.
pub(super) fn bracketed(token: &str) -> Option<&str> {
    token.strip_prefix('<')?.strip_suffix('>')
}

/// What stands between two of `quote`, in which a backslash escapes that sign and itself.
pub(super) fn unquoted(token: &str, quote: char) -> Option<String> {
    let inner = token.strip_prefix(quote)?.strip_suffix(quote)?;
    let parts =
        inner.split("\\\\").map(|part| part.replace(&format!("\\{quote}"), &quote.to_string()));
    Some(parts.collect::<Vec<_>>().join("\\"))
}
