//! Rules whose variables mean something. They are cut into their sides here, and a logic reads those.

use std::borrow::Cow;

use itertools::Itertools;
use serde::Deserialize;

use super::{Heading, json};
use crate::recognize::{Content, Dialect};
use crate::syntax::{ARROWS, FALSE, IsKnown, TRUE};
use crate::{Error, Record, Result, Source, cell, excerpt};

/// The two sides of a rule, each as one or more pieces of text.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Listed")]
pub struct Sentence {
    /// What must hold.
    pub premise: Vec<String>,
    /// What then holds, where `None` is false.
    pub conclusion: Option<Vec<String>>,
}

/// A rule in JSON.
#[derive(Deserialize)]
struct Listed {
    premise: Vec<Part>,
    #[serde(deserialize_with = "Option::deserialize")]
    conclusion: Option<Vec<Part>>,
    /// Two variables that stand for different individuals.
    unequal: Option<[String; 2]>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Part {
    Text(String),
    /// A predicate and its arguments.
    Atom(Vec<String>),
}

impl From<Listed> for Sentence {
    fn from(Listed { premise, conclusion, unequal }: Listed) -> Self {
        let has_atoms = matches!(premise[..], [Part::Atom(_), ..]);
        let atom = |words: &[String]| match words {
            [predicate, arguments @ ..] => format!("{predicate}({})", arguments.join(",")),
            [] => String::new(),
        };
        let side = |parts: Vec<Part>| {
            // A single head is a list of words.
            let is_one_atom = has_atoms && matches!(parts[..], [Part::Text(_), ..]);
            let texts = parts.into_iter().map(|part| match part {
                Part::Text(text) => text,
                Part::Atom(words) => atom(&words),
            });
            if is_one_atom { vec![atom(&texts.collect_vec())] } else { texts.collect() }
        };
        let mut premise = side(premise);
        premise.extend(unequal.map(|pair| pair.join(" != ")));
        Self { premise, conclusion: conclusion.map(side) }
    }
}

impl Dialect {
    /// Reads a rule with the dialect's own arrow, or in the notation that other rules have. A name that
    /// `is_known`, such as a class `True`, wins over that notation.
    pub fn sentence(self, line: &str, is_known: IsKnown<'_>) -> Result<Sentence> {
        let text = self.without_comment(line);
        let expected = || Error::new(format!("expected a rule, found {}", excerpt(text)));
        let (premise, conclusion) = self.sides(text).ok_or_else(expected)?;
        let [premise, conclusion] = [premise, conclusion].map(|side| self.bare(side));
        let is_false = text.starts_with(":-")
            || ((conclusion == "false" || FALSE.contains(&conclusion)) && !is_known(conclusion));
        let is_cut = |side: &str| side.ends_with([',', '&', '∧']);
        if is_cut(premise) || is_cut(conclusion) || (!is_false && conclusion.is_empty()) {
            return Err(expected());
        }
        let is_true = (premise == "true" || TRUE.contains(&premise)) && !is_known(premise);
        Ok(Sentence {
            premise: vec![if is_true { "" } else { premise }.into()],
            conclusion: (!is_false).then(|| vec![conclusion.into()]),
        })
    }

    /// Reads text or JSON, and gives each rule with its line. Facts about individuals are passed over.
    pub fn read(
        self,
        source: &Source,
        is_known: IsKnown<'_>,
    ) -> Result<(Heading, Vec<(usize, Sentence)>)> {
        source.read(|| match Content::of(source) {
            Content::Json => json::read(source),
            Content::Graph(_) => Err(Error::new("this is OWL or RDF; give rules as text or JSON")),
            _ => match Self::datalog_column(source) {
                Some(column) => self.column(source, column),
                None => self.text(source, is_known),
            },
        })
    }

    fn column(self, source: &Source, column: usize) -> Result<(Heading, Vec<(usize, Sentence)>)> {
        let read = |record: Result<Record>| {
            let Record { line, cells } = record?;
            let text = cell::unescape(cells.get(column).unwrap_or_default());
            Ok((line, self.sentence(text, &|_| false).map_err(|error| error.on_line(line))?))
        };
        Ok((Heading::default(), source.records().skip(1).map(read).collect::<Result<_>>()?))
    }

    fn text(
        self,
        source: &Source,
        is_known: IsKnown<'_>,
    ) -> Result<(Heading, Vec<(usize, Sentence)>)> {
        let mut heading = Heading::in_comments(source, self.comment_mark())?;
        let mut statements: Vec<(usize, String)> = Vec::new();
        // An axiom can start with `%`, since an IRI can end in an encoded name.
        let is_comment =
            |text: &str| text.starts_with('#') || text.starts_with(self.comment_mark());
        for (line, text) in source.lines().filter(|(_, text)| !is_comment(text)) {
            source.check_intact(line, text)?;
            let rest = self.without_comment(text);
            match statements.last_mut() {
                Some((_, begun)) if self.goes_on(begun, rest) => *begun += &format!(" {rest}"),
                // A string in a fact may hold what looks like a comment.
                _ if self.is_fact(text) => heading.facts.push((line, text.into())),
                _ if self.is_fact(rest) => heading.facts.push((line, rest.into())),
                _ => statements.push((line, rest.replace('\t', " "))),
            }
        }
        let read = |(line, text): &(usize, String)| {
            Ok((*line, self.sentence(text, is_known).map_err(|error| error.on_line(*line))?))
        };
        Ok((heading, statements.iter().map(read).collect::<Result<_>>()?))
    }

    /// Whether the name of a predicate would be misread in a rule of Datalog.
    pub fn is_notation(name: &str) -> bool {
        name.starts_with(['#', '{'])
            || name.contains(['%', '>', '→', '↔', '⇔', '⇒'])
            || name.split_once(')').is_some_and(|(_, rest)| rest.contains([',', '&', '∧']))
            || name.contains(":-")
            || name.contains("!=")
    }

    fn without_comment(self, line: &str) -> &str {
        let (masked, mark) = (self.masked(line), self.comment_mark());
        let starts = [" ", "\t", "."].map(|before| masked.find(&format!("{before}{mark}")));
        line[..starts.into_iter().flatten().min().map_or(line.len(), |start| start + 1)].trim()
    }

    /// `text` with `_` for each byte of a name in single quotes, in which nothing is notation.
    fn masked(self, text: &str) -> Cow<'_, str> {
        let mut masked = Cow::from(text);
        let mut from = if self == Self::Manchester { 0 } else { text.len() };
        while let Some(start) = text[from..].find('\'').map(|offset| from + offset) {
            let opens = start == 0 || text[..start].ends_with([' ', '\t', '(', ',', '{']);
            let length = quoted_length(&text[start..]).filter(|_| opens).unwrap_or(1);
            from = start + length;
            masked.to_mut().replace_range(start..from, &"_".repeat(length));
        }
        masked
    }

    fn sides(self, text: &str) -> Option<(&str, &str)> {
        let masked = self.masked(text);
        let around =
            |joint: &str| masked.find(joint).map(|at| (&text[..at], &text[at + joint.len()..]));
        let own = match self {
            Self::Datalog => around(":-").map(|(head, body)| (body, head)),
            Self::Manchester => around(" SubClassOf ").or_else(|| around(" SubClassOf: ")),
        };
        let is_one_way = |arrow: &&str| !arrow.contains(['<', '↔', '⇔']) && !masked.contains("<->");
        own.or_else(|| ["-->"].into_iter().chain(ARROWS).filter(is_one_way).find_map(around))
    }

    /// A side without its braces, and without the full stop of Datalog.
    fn bare(self, side: &str) -> &str {
        let side = side.trim().trim_end_matches(|sign| sign == '.' && self == Self::Datalog);
        side.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(side).trim()
    }

    /// Whether a rule that has `begun` has the `next` line too. One of Datalog ends with a full stop.
    fn goes_on(self, begun: &str, next: &str) -> bool {
        let is_open = begun.contains(":-") || next.starts_with(":-");
        self == Self::Datalog
            && !begun.ends_with('.')
            && is_open
            && !(begun.contains(":-") && next.contains(":-"))
    }

    fn is_fact(self, text: &str) -> bool {
        if self == Self::Manchester {
            return self.masked(self.without_comment(text)).contains(" Types: ");
        }
        let Some((name, arguments)) = text.strip_suffix(").").and_then(|atom| atom.split_once('('))
        else {
            return false;
        };
        let is_word = |word: &str| word.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
        let is_constant = |word: &str| {
            is_word(word) && !word.starts_with(|first: char| first.is_uppercase() || first == '_')
        };
        let are_strings = serde_json::from_str::<Vec<String>>(&format!("[{arguments}]")).is_ok();
        is_word(name) && (are_strings || arguments.split(',').map(str::trim).all(is_constant))
    }
}

/// The length of the quotation that `text` starts with, if that is closed. A backslash escapes a sign.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut signs = text.char_indices();
    let (_, quote) = signs.next()?;
    loop {
        match signs.next()? {
            (end, sign) if sign == quote => return Some(end + sign.len_utf8()),
            (_, '\\') => _ = signs.next(),
            _ => {}
        }
    }
}
