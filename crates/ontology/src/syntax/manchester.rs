//! Class expressions in Manchester syntax: `Person and hasChild some Thing`.

use std::iter::Peekable;

use hornpac_formats::{Error, Result, Source, Term, excerpt};
use itertools::Itertools;

use super::tokens::{bracketed, tokens, unquoted};
use super::{DEEPEST, too_deep};
use crate::{Concept, Kind, Name, Signature};

const OUTSIDE_EL: [&str; 9] =
    ["or", "not", "only", "value", "min", "max", "exactly", "inverse", "Self"];
const KEYWORDS: [&str; 5] = ["and", "that", "some", "Thing", "Nothing"];

/// What stands for a name in an expression. All three are read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Its label, unless another name could be meant by that.
    Label,
    /// Its [short](Signature::short) name.
    Short,
    /// The end of its IRI, in which a word is encoded. Journals and sweep files have these.
    Stored,
}

type Words<'a> = Peekable<std::vec::IntoIter<&'a str>>;

impl Signature {
    /// Reads an expression from each line. One that is repeated counts once.
    pub fn read_concepts(&self, source: &Source) -> Result<Vec<Concept>> {
        let lines = tokens(source.text()).into_iter().chunk_by(|&(line, _)| line);
        let concepts = lines.into_iter().map(|(line, words)| {
            let words = words.map(|(_, word)| word).collect_vec();
            source.check_intact(line, &words.concat())?;
            self.whole(words).map_err(|error| error.on_line(line))
        });
        source.read(|| concepts.process_results(|all| all.unique().collect()))
    }

    /// Reads the conjunction of any number of expressions, with commas or `&` between them.
    pub fn parse_list(&self, text: &str) -> Result<Concept> {
        let words = tokens(text).into_iter().map(|(_, word)| word).collect_vec();
        let parts =
            words.split(|word| [",", "&", "∧"].contains(word)).filter(|part| !part.is_empty());
        parts.map(|part| self.whole(part.into())).process_results(|parts| Concept::and(parts))
    }

    /// An expression as it can be read back.
    pub fn show(&self, concept: &Concept, naming: Naming) -> String {
        let nested = |part: &Concept| {
            let text = self.show(part, naming);
            if matches!(part, Concept::Exists(..)) || part.conjuncts().len() > 1 {
                format!("({text})")
            } else {
                text
            }
        };
        match concept {
            Concept::Nothing => "Nothing".into(),
            Concept::Class(name) => self.show_name(*name, naming),
            Concept::Individual(name) => format!("{{{}}}", self.show_name(*name, naming)),
            Concept::Exists(role, filler) => {
                format!("{} some {}", self.show_name(*role, naming), nested(filler))
            }
            Concept::And(parts) if parts.is_empty() => "Thing".into(),
            Concept::And(parts) => parts.iter().map(nested).join(" and "),
        }
    }

    /// A name, with quotes or as its IRI in angle brackets where it would be misread.
    pub fn show_name(&self, name: Name, naming: Naming) -> String {
        if let Some(label) = self.shown_label(name).filter(|_| naming == Naming::Label) {
            return quoted_if_needed(label);
        }
        let short = if naming == Naming::Stored { self.end(name) } else { self.short(name) };
        let is_word =
            short != self.end(name) || matches!(Term::of_iri(self.iri(name)), Term::Word(_));
        if naming != Naming::Stored && is_word && short != self.iri(name) {
            return quoted_if_needed(short);
        }
        let is_plain = !short.contains([':', '(', ')', '=', ','])
            && !short.starts_with('\'')
            && !is_keyword(short);
        if is_plain { short.into() } else { format!("<{}>", self.iri(name)) }
    }

    /// The class that a person has named alone, so that it needs no quotes.
    pub fn class_called(&self, text: &str) -> Result<Name> {
        self.find(Kind::Class, text).map_or_else(|| self.resolve(Kind::Class, text), Ok)
    }

    fn whole(&self, words: Vec<&str>) -> Result<Concept> {
        if let Some(word) = words.iter().find(|word| OUTSIDE_EL.contains(word)) {
            return Err(Error::new(format!(
                "`{word}` lies outside EL as it is read here, which has only `and` and `some`"
            )));
        }
        let mut words = words.into_iter().peekable();
        let concept = self.conjunction(&mut words, 0)?;
        words.next().map_or(Ok(concept), |word| {
            Err(Error::new(format!("expected `and` before {}", excerpt(word))))
        })
    }

    fn conjunction(&self, words: &mut Words<'_>, depth: usize) -> Result<Concept> {
        let mut parts = vec![self.primary(words, depth)?];
        while words.next_if(|word| matches!(*word, "and" | "that")).is_some() {
            parts.push(self.primary(words, depth)?);
        }
        Ok(Concept::and(parts))
    }

    fn primary(&self, words: &mut Words<'_>, depth: usize) -> Result<Concept> {
        match words.next().ok_or_else(|| Error::new("a class is missing at the end"))? {
            _ if depth > DEEPEST => Err(too_deep()),
            "(" => {
                let inner = self.conjunction(words, depth + 1)?;
                words.next_if_eq(&")").map(|_| inner).ok_or_else(|| Error::new("a `)` is missing"))
            }
            role if words.next_if_eq(&"some").is_some() => Ok(Concept::exists(
                self.resolve(Kind::Role, role)?,
                self.primary(words, depth + 1)?,
            )),
            "Thing" | "owl:Thing" => Ok(Concept::THING),
            "Nothing" | "owl:Nothing" => Ok(Concept::Nothing),
            class => self.resolve(Kind::Class, class).map(Concept::Class),
        }
    }

    fn resolve(&self, kind: Kind, word: &str) -> Result<Name> {
        let quoted = unquoted(word, '\'');
        let text = quoted.as_deref().or(bracketed(word)).unwrap_or(word);
        let unprefixed =
            word.rsplit_once(':').filter(|_| text == word).map_or(text, |(_, local)| local);
        let found = self.find(kind, text).or_else(|| self.find(kind, unprefixed));
        found.ok_or_else(|| self.unknown(kind, word, unprefixed))
    }

    fn unknown(&self, kind: Kind, word: &str, text: &str) -> Error {
        let is_alike = |&name: &Name| {
            let texts =
                self.iri(name).rsplit(['#', '/']).next().into_iter().chain(self.label(name));
            texts.into_iter().any(|own| own.eq_ignore_ascii_case(text))
        };
        let alike = self.all(kind).filter(is_alike);
        let alike = alike.map(|name| excerpt(&self.show_name(name, Naming::Label))).join(" or ");
        let hint = if alike.is_empty() { alike } else { format!("; did you mean {alike}?") };
        let noun = if kind == Kind::Role { "object property" } else { "class" };
        Error::new(format!("no {noun} is called {}{hint}", excerpt(word)))
    }
}

fn is_keyword(word: &str) -> bool {
    KEYWORDS.contains(&word) || OUTSIDE_EL.contains(&word) || word == "SubClassOf"
}

/// A label or a word, in single quotes unless it is plain, as Protégé shows it.
fn quoted_if_needed(text: &str) -> String {
    let is_plain = text.chars().all(|sign| sign.is_alphanumeric() || "_-.:/".contains(sign))
        && !text.ends_with(':')
        && !text.contains(":-")
        && !text.starts_with("owl:");
    if is_plain && !is_keyword(text) {
        return text.into();
    }
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}
