//! Questions as users type them, and clauses as they are shown in an answer.

use hornpac_core::{Rule, VarSet};
use itertools::Itertools;

use crate::syntax::{self, Token};
use crate::{Error, Result, Vocabulary};

/// A question about a domain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Query {
    /// `a, b -> c`: is this valid?
    Rule(Rule),
    /// `a, b`: what follows from these?
    Closure(VarSet),
}

impl Vocabulary {
    /// Reads a rule or a set in the text syntax. A variable may be given by its number.
    pub fn parse_query(&self, text: &str) -> Result<Query> {
        let find = |names: Vec<String>| {
            names.iter().map(|name| self.find(name)).collect::<Result<Vec<_>>>()
        };
        let tokens = syntax::tokens(text)?;
        match tokens.split(|token| *token == Token::Arrow).collect_vec()[..] {
            [set] => {
                let (names, _) = syntax::sides(set, &[Token::False])?;
                Ok(Query::Closure(VarSet::of(self.len(), find(names)?)))
            }
            [premise, conclusion] => {
                let (premise, conclusion) = syntax::sides(premise, conclusion)?;
                Ok(Query::Rule(Rule::with_conclusion(
                    find(premise)?,
                    conclusion.map(find).transpose()?,
                )))
            }
            _ => Err(Error::new("a rule has only one `->`")),
        }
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
}
