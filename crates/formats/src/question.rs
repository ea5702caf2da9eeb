//! Questions with negations and alternatives: `a, not b -> c | d`.
//!
//! Wherever a text could be a name of the input or a piece of syntax, it is the name.

use hornpac_core::Rule;
use itertools::Itertools;

use crate::error::excerpt;
use crate::syntax::{self, Line, Token};
use crate::{Error, Result, Vocabulary};

const SYNTAX: &str = "a query is a set `a, not b`, or a rule such as `a, not b -> c | d`";
const NEGATIONS: [&str; 4] = ["not ", "not\t", "!", "¬"];
/// Operators of other notations, and ours out of place.
const SIGNS: [&str; 22] = [
    "=>", "<-", "&", "|", "!", "¬", "~", "^", "<", ">", "=", "(", ")", "{", "}", ";", "∧", "∨",
    "←", "↔", "⇒", "⇔",
];
const WORDS: [&str; 7] = ["and", "or", "not", "xor", "implies", "requires", "excludes"];
/// How many `|` an unquoted alternative may hold.
const MOST_READINGS: usize = 32;

/// A question over literals, which are the input's numbers with a sign, as in DIMACS.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// `a, not b`: what follows from these?
    Set(Vec<i32>),
    /// `a, not b -> c, not d`: does the first list imply all of the second?
    All(Vec<i32>, Vec<i32>),
    /// `a, not b -> c | d`: does the first list imply one of the second? `false` is an empty list.
    Any(Vec<i32>, Vec<i32>),
}

impl Question {
    /// The `literals` without repeats and in the input's order, with the negations last.
    pub fn ordered(mut literals: Vec<i32>) -> Vec<i32> {
        literals.sort_unstable_by_key(|&literal| (literal < 0, literal.abs()));
        literals.dedup();
        literals
    }
}

impl Vocabulary {
    /// Reads a rule or a set, in which a variable may be given by its number.
    /// Each list of a rule is [ordered](Question::ordered), and a set is as it was typed.
    pub fn parse_question(&self, text: &str) -> Result<Question> {
        let chosen = self.without_negations();
        Parser { whole: chosen.whole(), chosen, literals: self }.question(text)
    }

    /// Reads a question that must be a Horn rule.
    pub fn parse_rule(&self, text: &str) -> Result<Rule> {
        let variables = |literals: Vec<i32>| {
            let variable = |literal| (0..self.len()).find(|&own| self.literal(own) == literal);
            literals.into_iter().map(variable).collect::<Option<Vec<_>>>()
        };
        let sides = match self.parse_question(text)? {
            Question::All(premise, heads) => variables(premise).zip(variables(heads).map(Some)),
            Question::Any(premise, heads) if heads.is_empty() => variables(premise).zip(Some(None)),
            Question::Any(..) | Question::Set(_) => None,
        };
        let no_rule = || Error::new("expected a rule with an arrow, and without `not` or `|`");
        let (premise, conclusion) = sides.ok_or_else(no_rule)?;
        Ok(Rule::with_conclusion(premise, conclusion))
    }

    /// A DIMACS literal as a question has it: `a` or `not a`. Panics on a variable that the input
    /// does not have.
    pub fn show_literal(&self, literal: i32) -> String {
        let name = self.name_of_number(literal.unsigned_abs() as usize);
        if literal > 0 {
            return syntax::quote(name).into();
        }
        let is_taken = self.variable_called(&format!("not {name}"));
        format!("not {}", if is_taken { syntax::quoted(name).into() } else { syntax::quote(name) })
    }

    /// A DIMACS clause of the input as `a, b -> c | d`. Panics on a variable that it does not have.
    pub fn show_clause(&self, clause: &[i32]) -> String {
        let side = |positive: bool, joint: &str| {
            let numbers = clause.iter().filter(|&&literal| (literal > 0) == positive).unique();
            let names = numbers.map(|literal| self.name_of_number(literal.unsigned_abs() as usize));
            names
                .map(|name| {
                    if name.contains('|') {
                        syntax::quoted(name).into()
                    } else {
                        syntax::quote(name)
                    }
                })
                .join(joint)
        };
        let conclusion = Some(side(true, " | ")).filter(|text| !text.is_empty());
        format!("{} -> {}", side(false, ", "), conclusion.as_deref().unwrap_or("false"))
            .trim_start()
            .into()
    }

    /// Whether `name` belongs to a chosen variable, and not to a negation.
    fn variable_called(&self, name: &str) -> bool {
        self.get(name).is_some_and(|position| self.literal(position) > 0)
    }
}

struct Parser<'v> {
    /// The chosen variables, and their negations if those have names.
    literals: &'v Vocabulary,
    chosen: Vocabulary,
    whole: Vocabulary,
}

/// One literal as it was typed: a bare text, a quoted name, or negations and then a quoted name.
#[derive(Default)]
struct Typed<'a> {
    bare: &'a str,
    quoted: Option<&'a str>,
}

impl Parser<'_> {
    fn question(&self, text: &str) -> Result<Question> {
        let is_literal = |text: &str| self.is_name(self.unwrap(text).1);
        let is_known = |text: &str| self.split_at_bars(text).into_iter().all(is_literal);
        let (premise, conclusion) = match Line::parse(text, &is_known)? {
            Line::List(set) => return Ok(Question::Set(self.premise(&set)?)),
            Line::Rule { is_mutual: true, .. } => {
                return Err(Error::new("this arrow stands for two rules; give each on its own"));
            }
            Line::Rule { premise, conclusion, .. } => {
                (Question::ordered(self.premise(&premise)?), conclusion)
            }
        };
        match conclusion[..] {
            [] => {
                return Err(Error::new("the conclusion is missing; write `false` for a conflict"));
            }
            [Token::False] => return Ok(Question::Any(premise, Vec::new())),
            _ => {}
        }
        match &self.side(&conclusion)?[..] {
            [clause] if clause.len() > 1 => {
                Ok(Question::Any(premise, Question::ordered(clause.clone())))
            }
            items if items.iter().all(|item| item.len() == 1) => {
                Ok(Question::All(premise, Question::ordered(items.concat())))
            }
            _ => Err(Error::new("bad syntax: a conclusion has either `,` or `|`, and not both")),
        }
    }

    fn premise(&self, tokens: &[Token]) -> Result<Vec<i32>> {
        let items = self.side(tokens)?;
        if items.iter().any(|item| item.len() > 1) {
            return Err(Error::new("bad syntax: `|` belongs after the arrow, as in `-> a | b`"));
        }
        Ok(items.concat())
    }

    /// The alternatives between each two commas.
    fn side(&self, tokens: &[Token]) -> Result<Vec<Vec<i32>>> {
        if tokens == [Token::True] {
            return Ok(Vec::new());
        }
        let items = tokens.split(|token| *token == Token::Comma).filter(|item| !item.is_empty());
        items
            .map(|item| self.alternatives(item)?.iter().map(|name| self.literal(name)).collect())
            .collect()
    }

    fn alternatives<'a>(&self, item: &'a [Token]) -> Result<Vec<Typed<'a>>> {
        let no_comma = || bad_syntax("a comma is missing beside a quoted name");
        let (mut all, mut last) = (Vec::new(), Typed::default());
        for token in item {
            match token {
                Token::Quoted(name) if last.quoted.is_none() => last.quoted = Some(name),
                Token::Quoted(_) => return Err(no_comma()),
                Token::Name(text) => {
                    for (place, bare) in self.split_at_bars(text).into_iter().enumerate() {
                        if place > 0 {
                            all.push(std::mem::take(&mut last));
                        }
                        if last.quoted.is_none() {
                            last.bare = bare;
                        } else if !bare.is_empty() {
                            return Err(no_comma());
                        }
                    }
                }
                _ => return Err(Error::new("`true` and `false` need quotes to be names")),
            }
        }
        all.push(last);
        Ok(all)
    }

    /// Splits at each `|` that is not inside a name, taking the longest names first.
    fn split_at_bars<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let (mut parts, mut rest) = (Vec::new(), Some(text));
        while let Some(text) = rest {
            let bars = text.match_indices('|').map(|(at, _)| at).take(MOST_READINGS);
            let ends = bars.chain([text.len()]).collect_vec();
            let is_literal = |&&end: &&usize| self.is_name(self.unwrap(text[..end].trim()).1);
            let end = *ends.iter().rfind(is_literal).unwrap_or(&ends[0]);
            parts.push(text[..end].trim());
            rest = text.get(end + 1..);
        }
        parts
    }

    fn is_name(&self, text: &str) -> bool {
        self.whole.get(text).or(self.literals.get(text)).is_some() || text.parse::<usize>().is_ok()
    }

    /// The sign that the negations at the start of `text` give, and what follows them.
    fn unwrap<'a>(&self, mut text: &'a str) -> (i32, &'a str) {
        let mut sign = 1;
        while let Some(rest) = strip_negation(text)
            && !self.is_name(text)
        {
            (sign, text) = (-sign, rest);
        }
        (sign, text)
    }

    fn literal(&self, typed: &Typed<'_>) -> Result<i32> {
        let (sign, name) = match typed.quoted {
            Some(name) => (sign_before_quote(typed.bare)?, name),
            None if typed.bare.is_empty() => {
                return Err(bad_syntax("a single `|` needs a name on each side"));
            }
            None => {
                let (sign, name) = self.unwrap(typed.bare);
                if matches!(name, "true" | "false") {
                    return Err(bad_syntax("`true` and `false` stand alone, or need quotes"));
                }
                if !self.is_name(name) && self.looks_like_syntax(name) {
                    let arrow = " (`=>` is an arrow only once, with a space on each side)";
                    let hint = if name.contains("=>") { arrow } else { "" };
                    return Err(bad_syntax(&format!("cannot read {}{hint}", excerpt(typed.bare))));
                }
                (sign, name)
            }
        };
        Ok(match self.literals.get(name) {
            Some(position) => sign * self.literals.literal(position),
            None => sign * self.chosen.literal(self.chosen.find(name)?),
        })
    }

    /// Whether a text that is no name is a botched formula, as opposed to a misspelt name.
    fn looks_like_syntax(&self, text: &str) -> bool {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let is_operator =
            |word: &&str| !word.contains(is_letter) || WORDS.contains(&&*word.to_lowercase());
        let no_name = |has: &dyn Fn(&str) -> bool| !self.whole.names().any(has);
        let mut pieces = text.split(|c| !is_letter(c)).filter(|piece| !piece.is_empty());
        let mut operators = text.split_whitespace().filter(is_operator).unique();
        pieces.all(|piece| self.whole.get(piece).is_some())
            || (text.starts_with('-') && no_name(&|name| name.starts_with('-')))
            || SIGNS.iter().any(|sign| text.contains(sign) && no_name(&|name| name.contains(sign)))
            || operators.any(|word| no_name(&|name| name.split_whitespace().contains(&word)))
    }
}

fn strip_negation(text: &str) -> Option<&str> {
    NEGATIONS.iter().find_map(|negation| text.strip_prefix(negation)).map(str::trim_start)
}

fn sign_before_quote(bare: &str) -> Result<i32> {
    let (mut sign, mut rest) = (1, bare);
    while let Some(after) = strip_negation(rest).or((rest == "not").then_some("")) {
        (sign, rest) = (-sign, after);
    }
    match rest {
        "" => Ok(sign),
        _ => Err(bad_syntax(&format!("cannot read {} before a quoted name", excerpt(bare)))),
    }
}

fn bad_syntax(cause: &str) -> Error {
    Error::new(format!("bad syntax: {cause}; {SYNTAX}"))
}
