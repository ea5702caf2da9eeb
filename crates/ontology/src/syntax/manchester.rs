//! Class expressions in Manchester syntax: `Person and hasChild some Thing`.

use std::iter::Peekable;

use hornpac_formats::{Error, Result, Source, excerpt};
use itertools::Itertools;

use super::{DEEPEST, tokens};
use crate::{Concept, Kind, Name, Signature};

const OUTSIDE_EL: [&str; 9] =
    ["or", "not", "only", "value", "min", "max", "exactly", "inverse", "Self"];
const KEYWORDS: [&str; 5] = ["and", "that", "some", "Thing", "Nothing"];

type Words<'a> = Peekable<std::vec::IntoIter<&'a str>>;

impl Signature {
    /// Reads an expression from each line. One that is repeated counts once.
    pub fn read_concepts(&self, source: &Source) -> Result<Vec<Concept>> {
        let lines = tokens(source.text()).into_iter().chunk_by(|&(line, _)| line);
        let concepts = lines.into_iter().map(|(line, words)| {
            self.whole(words.map(|(_, word)| word).collect())
                .map_err(|error| error.on_line(line).in_file(source.name()))
        });
        concepts.process_results(|all| all.unique().collect())
    }

    /// Reads the conjunction of any number of expressions, with commas or `&` between them.
    pub fn parse_list(&self, text: &str) -> Result<Concept> {
        let words = tokens(text).into_iter().map(|(_, word)| word).collect_vec();
        let parts =
            words.split(|word| [",", "&", "∧"].contains(word)).filter(|part| !part.is_empty());
        parts.map(|part| self.whole(part.into())).process_results(|parts| Concept::and(parts))
    }

    /// An expression as it can be read back.
    pub fn show(&self, concept: &Concept) -> String {
        let nested = |part: &Concept| {
            if matches!(part, Concept::Exists(..)) || part.conjuncts().len() > 1 {
                format!("({})", self.show(part))
            } else {
                self.show(part)
            }
        };
        match concept {
            Concept::Nothing => "Nothing".into(),
            Concept::Class(name) => self.show_name(*name),
            Concept::Exists(role, filler) => {
                format!("{} some {}", self.show_name(*role), nested(filler))
            }
            Concept::And(parts) if parts.is_empty() => "Thing".into(),
            Concept::And(parts) => parts.iter().map(nested).join(" and "),
        }
    }

    /// A short name, or the IRI in angle brackets where that would be misread.
    pub fn show_name(&self, name: Name) -> String {
        let short = self.short(name);
        let is_plain = !short.contains([':', '(', ')', '=', ','])
            && !KEYWORDS.contains(&short)
            && !OUTSIDE_EL.contains(&short);
        if is_plain { short.into() } else { format!("<{}>", self.iri(name)) }
    }

    fn whole(&self, words: Vec<&str>) -> Result<Concept> {
        if let Some(word) = words.iter().find(|word| OUTSIDE_EL.contains(word)) {
            return Err(Error::new(format!(
                "`{word}` lies outside EL, which has only `and` and `some`"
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
            _ if depth > DEEPEST => {
                Err(Error::new(format!("it is nested more than {DEEPEST} deep")))
            }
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
        let iri = word.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        let text = iri.unwrap_or_else(|| word.rsplit(':').next().unwrap_or(word));
        self.find(kind, text).ok_or_else(|| {
            let alike = self.all(kind).filter(|&name| {
                self.iri(name)
                    .rsplit(['#', '/'])
                    .next()
                    .is_some_and(|end| end.eq_ignore_ascii_case(text))
            });
            let alike = alike.map(|name| excerpt(&self.show_name(name))).join(" or ");
            let hint = if alike.is_empty() { alike } else { format!("; did you mean {alike}?") };
            Error::new(format!(
                "no {} is called {}{hint}",
                if kind == Kind::Role { "object property" } else { "class" },
                excerpt(word)
            ))
        })
    }
}
