//! The notes that decide what a file's rules mean. Writers and readers share their wording here.

use itertools::Itertools;

use crate::{Error, LeftOut, Result, Scaling, Source, split_names};
use serde_json::Value;

pub(crate) const FORMAT_VERSION: u64 = 1;
pub(crate) const CLAUSES: &str = "note: each rule is a clause, and works in every direction";
/// Followed by the number of the clauses.
pub(crate) const ADDITION: &str = "note: the rules are added to the input's ";
/// Followed by their number.
pub(crate) const TESTS: &str = "note: tests begun so far: ";
/// Followed by [`FURTHER`] and a list, if there are more.
pub(crate) const VARIABLES: &str = "variables: those of the rules";
pub(crate) const FURTHER: &str = ", and ";
/// Followed by what is missing, a semicolon, and the status of the rest.
pub(crate) const PARTIAL: &str = "partial: ";
/// Followed by the parts of the input, by kind.
pub(crate) const LEFT_OUT: &str = "left out ";
/// Followed by the limits of the search.
pub(crate) const SCOPE: &str = "scope: ";

/// No run gets this far, so a larger count is damage, and would take any number of samples.
const MOST_TESTS: u64 = 1 << 32;

/// What a file says about its rules.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Heading {
    /// Whether the rules are clauses, in which `not a` is the negation of `a`.
    pub has_negations: bool,
    /// Whether they are what `compile` adds to a formula, and lack that formula's own clauses.
    pub is_addition: bool,
    /// How many tests by sampling the runs that found them have begun without passing one.
    pub tests: u64,
    /// What was left out of the input that they come from.
    pub left_out: LeftOut,
    /// How the table that they were learned from was scaled.
    pub scaling: Option<Scaling>,
    /// Whether different variables of a first-order rule stand for different individuals.
    pub is_distinct: bool,
    /// For first-order rules: each name that may stand for another, such as an IRI, with that one.
    pub full_names: Vec<(String, String)>,
    /// The facts about individuals that stand beside the rules, each with its line.
    pub facts: Vec<(usize, String)>,
    /// What it says of the run that has written it.
    pub origin: Value,
    /// Whether hornpac has written it.
    pub(crate) is_result: bool,
    /// The columns of which 0.2.0 has warned that values such as `red` and `Red` are two attributes.
    pub(crate) literal_columns: Vec<String>,
    /// If the file declares its variables: at least those that its rules do not show.
    pub(super) variables: Option<Vec<String>>,
}

impl Heading {
    /// The heading of a DIMACS file that hornpac has written. Any other file has an empty one.
    pub fn of_dimacs(source: &Source) -> Result<Self> {
        // Another tool's comments are not ours.
        if !source.has_status("c") {
            return Ok(Self::default());
        }
        let heading = source.read(|| Self::in_comments(source, "c"))?;
        // DIMACS has the input's clauses too.
        Ok(Self { is_addition: false, ..heading })
    }

    /// It reads every comment, since users put lines of their own in front, and join files.
    pub(super) fn in_comments(source: &Source, mark: &str) -> Result<Self> {
        let mut heading = Self { is_result: source.has_status(mark), ..Self::default() };
        for (line, text) in source.lines() {
            if let Some(comment) = text.strip_prefix(mark) {
                heading.read(comment.trim_start()).map_err(|error| error.on_line(line))?;
            }
        }
        Ok(heading)
    }

    fn read(&mut self, comment: &str) -> Result<()> {
        // Mail and editors change spaces, which must not change what the rules mean.
        let words = comment.split_whitespace().join(" ");
        self.has_negations |= words.starts_with(CLAUSES);
        self.is_addition |= words.starts_with(ADDITION);
        self.is_distinct |= words.starts_with(SCOPE) && words.contains(" distinct variables");
        if let Some((name, full)) = comment.split_once(" is ") {
            self.full_names.push((name.into(), full.into()));
        }
        if let Some(origin) = comment.strip_prefix("origin: ") {
            self.origin = serde_json::from_str(origin).unwrap_or_default();
        }
        if let Some(rest) = words.strip_prefix(PARTIAL).and_then(|rest| rest.strip_prefix(LEFT_OUT))
            && let Some((kinds, _)) = rest.split_once(';')
        {
            self.left_out.extend(&LeftOut::parse(kinds).unwrap_or_default());
        }
        if let Some(rest) = comment.strip_prefix("warning: the column `")
            && let Some((column, values)) = rest.split_once("` has `")
            && values.contains("which are two attributes")
        {
            self.literal_columns.push(column.into());
        }
        if let Some(number) = words.strip_prefix(TESTS) {
            self.count_tests(number.parse().ok())?;
        } else if let Some(rest) = comment.strip_prefix(VARIABLES) {
            let names = split_names(rest.strip_prefix(FURTHER).unwrap_or(rest))?;
            self.variables.get_or_insert_default().extend(names);
        } else if let Some(json) = comment.strip_prefix(Scaling::NOTE)
            && json.starts_with('{')
            && self.scaling.is_none()
        {
            let damaged = |cause| Error::new(format!("this scaling is damaged: {cause}"));
            self.scaling = Some(serde_json::from_str(json).map_err(damaged)?);
        }
        Ok(())
    }

    pub(super) fn count_tests(&mut self, tests: Option<u64>) -> Result<()> {
        let tests = tests.filter(|&tests| tests <= MOST_TESTS);
        self.tests += tests.ok_or_else(|| Error::new("the count of tests is damaged"))?;
        Ok(())
    }
}
