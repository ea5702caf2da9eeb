//! Any CNF as rules over an input's literals.

use itertools::Itertools;

use super::matches;
use crate::recognize::Content;
use crate::{Dimacs, Result, Source, Vocabulary};

/// A DIMACS file in the numbering of an input. Variables are matched as those of rules are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClauseFile {
    /// The clauses. A variable that the input lacks has a number after all of the input's.
    pub clauses: Vec<Vec<i32>>,
    /// The line on which each clause starts.
    pub lines: Vec<usize>,
    /// The variables of the input that the file says it is about, if it says so.
    pub declared: Option<Vocabulary>,
    /// What was read although it looks wrong.
    pub warnings: Vec<String>,
}

impl ClauseFile {
    /// `None` if `source` has rules in another format.
    pub fn read(source: &Source, input: &Vocabulary) -> Result<Option<Self>> {
        if Content::of(source) != Content::Cnf {
            return Ok(None);
        }
        let (file, all) = (Dimacs::read(source)?, input.without_negations().whole());
        let mut fresh = all.len()..;
        let places = matches(&file.vocabulary.whole(), true, &all).into_iter();
        let numbers =
            places.filter_map(|place| Some(place.or_else(|| fresh.next())? + 1)).collect_vec();
        let literal =
            |literal: &i32| numbers[literal.unsigned_abs() as usize - 1] as i32 * literal.signum();
        let shown = file.vocabulary.numbers().iter().map(|number| numbers[number - 1]);
        Ok(Some(Self {
            clauses: file
                .cnf
                .clauses()
                .map(|clause| clause.iter().map(literal).collect())
                .collect(),
            declared: file
                .declares_vocabulary
                .then(|| all.choose(shown.filter(|&number| number <= all.len()))),
            lines: file.lines,
            warnings: file.warnings,
        }))
    }
}
