//! UVL as lines of tokens. Comments are gone, and a line goes on while a bracket is open.

use crate::error::excerpt;
use crate::model::outline::indent_of;
use crate::{Error, Result, Source, limits};

/// Longer ones come before their beginnings.
const SIGNS: [&str; 25] = [
    "<=>", "=>", "==", "!=", "<=", ">=", "->", "..", "<", ">", "!", "&", "|", "(", ")", "{", "}",
    "[", "]", ",", ".", "+", "-", "*", "/",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A name in double quotes.
    Quoted,
    /// A value in single quotes.
    Text,
    Number,
    Sign,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// With any quotes.
    pub(super) text: &'a str,
    pub(super) line: usize,
    follows_space: bool,
}

pub(super) struct Line<'a> {
    pub(super) indent: &'a str,
    /// There is at least one.
    pub(super) tokens: Vec<Token<'a>>,
}

impl Line<'_> {
    /// The width of the indentation as UVL's grammar has it, where a tab goes on to a multiple of eight.
    pub(super) fn depth(&self) -> usize {
        let step =
            |width: usize, space| if space == '\t' { width + 8 - width % 8 } else { width + 1 };
        self.indent.chars().fold(0, step)
    }
}

pub(super) fn lines(source: &Source) -> Result<Vec<Line<'_>>> {
    let (mut rest, mut line, mut follows_space) = (source.text(), 1, false);
    let (mut lines, mut brackets) = (Vec::new(), Vec::<Token<'_>>::new());
    let mut current = Line { indent: indent_of(rest), tokens: Vec::new() };
    while let Some(first) = rest.chars().next() {
        let (kind, length) = next(rest, first).map_err(|error| error.on_line(line))?;
        let text;
        (text, rest) = rest.split_at(length);
        if let Some(kind) = kind {
            let token = Token { kind, text, line, follows_space };
            if kind == Kind::Quoted {
                source.check_intact(line, text)?;
            }
            match_bracket(token, &mut brackets)?;
            current.tokens.push(token);
        } else if first == '\n' && brackets.is_empty() {
            let ended = std::mem::replace(
                &mut current,
                Line { indent: indent_of(rest), tokens: Vec::new() },
            );
            if !ended.tokens.is_empty() {
                lines.push(ended);
            }
        }
        (line, follows_space) = (line + text.matches('\n').count(), kind.is_none());
    }
    if let Some(open) = brackets.first() {
        return Err(Error::at(open.line, format!("this `{}` is not closed", open.text)));
    }
    if !current.tokens.is_empty() {
        lines.push(current);
    }
    Ok(lines)
}

/// The kind and the length of what `rest` starts with. Space and comments have no kind.
fn next(rest: &str, first: char) -> Result<(Option<Kind>, usize)> {
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    let word = || run(|c| c.is_alphanumeric() || "_#§%?\\';".contains(c));
    let unclosed = |what: &str| Error::new(format!("this {what} is not closed"));
    Ok(match first {
        _ if first.is_whitespace() => (None, first.len_utf8()),
        '/' if rest.starts_with("//") => (None, run(|c| c != '\n')),
        '/' if rest.starts_with("/*") => {
            (None, rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + 4)
        }
        '"' | '\'' => {
            let end =
                rest[1..].find([first, '\n']).filter(|&end| rest[1 + end..].starts_with(first));
            (
                Some(if first == '"' { Kind::Quoted } else { Kind::Text }),
                end.ok_or_else(|| unclosed("quote"))? + 2,
            )
        }
        '0'..='9' => (Some(Kind::Number), word()),
        _ if first.is_alphabetic() || first == '_' => (Some(Kind::Word), word()),
        char::REPLACEMENT_CHARACTER => {
            return Err(Error::new("this is not UTF-8 text; save the file as UTF-8"));
        }
        _ => match SIGNS.iter().find(|sign| rest.starts_with(*sign)) {
            Some(sign) => (Some(Kind::Sign), sign.len()),
            None => {
                let found = excerpt(&first.to_string());
                return Err(Error::new(format!(
                    "UVL has no {found}; a name that holds it needs double quotes"
                )));
            }
        },
    })
}

fn match_bracket<'a>(token: Token<'a>, open: &mut Vec<Token<'a>>) -> Result<()> {
    match token.text {
        "(" | "[" | "{" if open.len() == limits::NESTING => {
            return Err(Error::too_deep(token.line));
        }
        "(" | "[" | "{" => open.push(token),
        ")" | "]" | "}" => match (open.pop(), token.text) {
            (Some(Token { text: "(", .. }), ")")
            | (Some(Token { text: "[", .. }), "]")
            | (Some(Token { text: "{", .. }), "}") => {}
            (Some(other), _) => {
                return Err(Error::at(other.line, format!("this `{}` is not closed", other.text)));
            }
            (None, text) => {
                return Err(Error::at(token.line, format!("this `{text}` closes nothing")));
            }
        },
        _ => {}
    }
    Ok(())
}

/// Tokens as they were written, on one line.
pub(super) fn show(tokens: &[Token<'_>]) -> String {
    let spaced =
        tokens.iter().flat_map(|token| [if token.follows_space { " " } else { "" }, token.text]);
    spaced.skip(1).collect()
}

/// The tokens of a line that have not been read.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t, 'a> {
    pub(super) rest: &'t [Token<'a>],
    /// The line of the last token that has.
    line: usize,
}

impl<'t, 'a> Cursor<'t, 'a> {
    pub(super) fn new(tokens: &'t [Token<'a>]) -> Self {
        Self { rest: tokens, line: tokens.first().map_or(0, |token| token.line) }
    }

    pub(super) fn line(&self) -> usize {
        self.rest.first().map_or(self.line, |token| token.line)
    }

    pub(super) fn peek(&self) -> &'a str {
        self.rest.first().map_or("", |token| token.text)
    }

    pub(super) fn advance(&mut self) {
        (self.line, self.rest) = (self.line(), self.rest.get(1..).unwrap_or_default());
    }

    /// Reads the next token if it is `text`.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.peek() == text;
        if is_there {
            self.advance();
        }
        is_there
    }

    pub(super) fn is_at_name(&self) -> bool {
        self.rest.first().is_some_and(|token| matches!(token.kind, Kind::Word | Kind::Quoted))
    }

    /// The parts of a name such as `a."b c"`.
    pub(super) fn name(&mut self) -> Result<Vec<&'a str>> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.eat(".") {
            if self.rest.first().is_some_and(|token| token.kind == Kind::Number) {
                let cause = format!(
                    "{} needs double quotes, since it starts with a digit",
                    excerpt(self.peek())
                );
                return Err(Error::at(self.line(), cause));
            } else if !self.is_at_name() {
                return Err(self.expected("a name"));
            }
            parts.push(self.peek().trim_matches('"'));
            self.advance();
        }
        Ok(parts)
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let found = if self.rest.is_empty() {
            "the end of the line".into()
        } else {
            excerpt(&show(self.rest))
        };
        Error::at(self.line(), format!("expected {what}, found {found}"))
    }

    /// Fails unless all has been read. `what` else could have come.
    pub(super) fn end(&self, what: &str) -> Result<()> {
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected(what)) }
    }
}
