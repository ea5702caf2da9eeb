//! DIMACS CNF as it is found in the wild.

mod comments;

use comments::Comments;
use hornpac_sat::Cnf;

use crate::error::excerpt;
use crate::recognize::other_language;
use crate::{Error, Result, Source, Vocabulary, limits};

/// A formula and what its file says about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dimacs {
    /// The clauses, in the file's order.
    pub cnf: Cnf,
    /// The line on which each clause starts.
    pub lines: Vec<usize>,
    /// The variables that the file marks as being of interest; all of them, unless it says more.
    pub vocabulary: Vocabulary,
    /// Why the vocabulary is not all variables, if it is not.
    pub projection: Option<String>,
    /// The first line that has a say in that.
    pub projection_line: Option<usize>,
    /// Whether the file says what its vocabulary is, by a projection or by being a result.
    pub declares_vocabulary: bool,
    /// Whether the file says that it is a formula, with `p cnf`.
    pub has_header: bool,
    /// What was read although it looks wrong.
    pub warnings: Vec<String>,
}

impl Source {
    /// Clauses in memory, with names for their first variables. It is read as DIMACS would be.
    pub fn of_clauses(
        name: &str,
        clauses: &[Vec<i64>],
        variables: usize,
        names: &[String],
    ) -> Result<Self> {
        let formula =
            Dimacs::of_clauses(clauses, variables, names).map_err(|error| error.in_file(name))?;
        let mut source = Self::standing_for(name, "cnf", formula.cnf.clauses().collect::<Vec<_>>());
        source.parsed = Some(std::sync::Arc::new(formula));
        Ok(source)
    }
}

impl Dimacs {
    /// Reads a formula.
    pub fn read(source: &Source) -> Result<Self> {
        if let Some(formula) = source.parsed::<Self>() {
            return Ok(formula.clone());
        }
        source
            .read(|| {
                let mut reader = Reader::default();
                let mut lines = source.lines();
                while let Some((line, text)) = lines.next() {
                    if text.starts_with('%') {
                        refuse_clauses_after(line, lines)?;
                        break;
                    }
                    reader.read_line(line, text).map_err(|error| error.on_line(line))?;
                }
                reader.finish(source)
            })
            .map_err(|error| other_language(source).unwrap_or(error))
    }

    /// Each clause has its number for a line.
    pub(crate) fn of_clauses(
        clauses: &[Vec<i64>],
        variables: usize,
        names: &[String],
    ) -> Result<Self> {
        let mut cnf = Cnf::new(variables.max(names.len()));
        if cnf.variables() > limits::VARIABLES {
            return Err(Error::new(format!(
                "more than the limit of {} variables",
                limits::VARIABLES
            )));
        }
        for (number, clause) in (1..).zip(clauses) {
            if let Some(odd) = clause
                .iter()
                .find(|literal| !(1..=limits::VARIABLES as u64).contains(&literal.unsigned_abs()))
            {
                let cause = format!(
                    "clause {number} has {odd}, but a literal is a variable from 1 to {}, or its negative",
                    limits::VARIABLES
                );
                return Err(Error::new(cause));
            }
            cnf.push(&clause.iter().map(|&literal| literal as i32).collect::<Vec<_>>());
        }
        let vocabulary =
            Vocabulary::new((0..cnf.variables()).map(|variable| names.get(variable).cloned()));
        Ok(Self {
            lines: (1..=clauses.len()).collect(),
            cnf,
            vocabulary,
            projection: None,
            projection_line: None,
            declares_vocabulary: false,
            has_header: true,
            warnings: Vec::new(),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Header {
    variables: usize,
    clauses: u64,
}

#[derive(Default)]
struct Reader<'a> {
    header: Option<(usize, Header)>,
    comments: Comments<'a>,
    cnf: Cnf,
    lines: Vec<usize>,
    /// The clause that has not met its 0 yet, and the line on which it started.
    open: Vec<i32>,
    open_since: usize,
    literals: usize,
    /// The line of the first header that comes after a clause.
    late_header: Option<usize>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: usize, text: &'a str) -> Result<()> {
        if let Some(comment) = text.strip_prefix('c') {
            return self.comments.read(line, comment);
        }
        match text.split_once(char::is_whitespace) {
            Some(("vp", list)) => return self.comments.read_projection(line, list),
            // A weight changes no model.
            Some(("w", rest)) if rest.split_whitespace().next().and_then(literal).is_some() => {
                return Ok(());
            }
            _ => {}
        }
        if text.starts_with('p') {
            return self.read_header(line, text);
        }
        for word in text.split_whitespace().take_while(|&word| word != "c") {
            let literal = literal(word).unwrap_or_else(|| Err(not_a_clause(text, word)))?;
            self.literals += 1;
            if self.literals > limits::LITERALS {
                return Err(Error::new(format!(
                    "more than the limit of {} literals",
                    limits::LITERALS
                )));
            }
            if self.open.is_empty() {
                self.open_since = line;
            }
            if literal == 0 { self.end_clause() } else { self.open.push(literal) }
        }
        Ok(())
    }

    fn read_header(&mut self, line: usize, text: &str) -> Result<()> {
        let is_count = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let header = match text.split_whitespace().collect::<Vec<_>>()[..] {
            // Model counters add the number of variables to project on.
            ["p", "cnf" | "pcnf", variables, clauses, ref shown @ ..]
                if shown.len() < 2
                    && [variables, clauses].iter().chain(shown).all(|word| is_count(word)) =>
            {
                let clauses =
                    clauses.parse().ok().filter(|&count| count <= limits::LITERALS as u64);
                let too_many =
                    || Error::new(format!("more than the limit of {} clauses", limits::LITERALS));
                let variables = literal(variables).unwrap_or_else(|| Err(too_many()))? as usize;
                Header { variables, clauses: clauses.ok_or_else(too_many)? }
            }
            ["p", "cnf" | "pcnf", ..] => {
                return Err(Error::new(format!(
                    "expected `p cnf VARIABLES CLAUSES`, found {}",
                    excerpt(text)
                )));
            }
            ["p", "wcnf", ..] => return Err(seems("weighted CNF (MaxSAT)", text)),
            ["p", "dnf", ..] => return Err(seems("a formula in DNF", text)),
            ["p", "edge" | "col", ..] => return Err(seems("a DIMACS graph", text)),
            ["p", _, ..] => return Err(seems("another kind of DIMACS problem", text)),
            _ => return Err(not_a_clause(text, text)),
        };
        if !self.lines.is_empty() {
            self.late_header.get_or_insert(line);
        }
        match *self.header.get_or_insert((line, header)) {
            (first, earlier) if earlier != header => Err(Error::new(format!(
                "this header differs from that on line {first}; if two files were joined, give the whole one header"
            ))),
            _ => Ok(()),
        }
    }

    fn end_clause(&mut self) {
        self.cnf.push(&self.open);
        self.lines.push(self.open_since);
        self.open.clear();
    }

    /// Ends a clause that lacks its 0, and warns of it, if nothing else of the file can be missing.
    fn end_last_clause(&mut self, source: &Source) -> Result<Option<String>> {
        if self.open.is_empty() {
            return Ok(None);
        }
        let line = self.open_since;
        let is_last =
            self.header.is_some_and(|(_, header)| header.clauses == self.lines.len() as u64 + 1);
        if !is_last || !source.text().ends_with('\n') {
            let cause = "the last clause does not end with 0: the file may be cut off, or be a table, not a formula";
            return Err(Error::at(line, cause));
        }
        self.end_clause();
        Ok(Some(format!("the last clause, on line {line}, does not end with 0")))
    }

    /// A part of a formula has more models than the whole, and so fewer dead features.
    fn refuse_missing_clauses(&self) -> Result<()> {
        match (self.header, self.lines.len() as u64) {
            (Some((line, Header { clauses: declared, .. })), found) if found < declared => {
                let cause = format!(
                    "the header declares {declared} clauses, but there are {found}: the file may be cut off; if it is whole, correct its header"
                );
                Err(Error::at(line, cause))
            }
            _ => Ok(()),
        }
    }

    /// Clauses that no header counts are read, unless they look like a slip that changes every answer.
    fn refuse_extra_clauses(&self) -> Result<()> {
        if self.header.is_some_and(|(_, header)| header.clauses == self.lines.len() as u64) {
            return Ok(());
        }
        if let Some(line) = self.late_header {
            let cause = "this header comes after clauses, as if two files were joined; if they are one formula, give it one header that counts all";
            return Err(Error::at(line, cause));
        }
        if let Some(empty) = self.cnf.clauses().position(<[i32]>::is_empty) {
            let cause = "this lone 0 would be a clause that nothing satisfies; delete it, or count it in the header if it is meant";
            return Err(Error::at(self.lines[empty], cause));
        }
        Ok(())
    }

    fn finish(mut self, source: &Source) -> Result<Dimacs> {
        let mut warnings = Vec::from_iter(self.end_last_clause(source)?);
        let header = self.header.map(|(_, header)| header);
        self.refuse_missing_clauses()?;
        self.refuse_extra_clauses()?;

        self.cnf.declare(self.comments.highest_shown());
        let (variables, clauses) = (self.cnf.variables(), self.lines.len() as u64);
        match header {
            None if clauses == 0 => {
                return Err(Error::new(
                    "found no `p cnf` header and no clause: this is not DIMACS CNF",
                ));
            }
            None => warnings.push(format!(
                "there is no `p cnf` header; read {variables} variables and {clauses} clauses"
            )),
            Some(header) => {
                if header.clauses != clauses {
                    let declared = header.clauses;
                    warnings.push(format!(
                        "the header declares {declared} clauses, but there are {clauses}"
                    ));
                }
                if header.variables < variables {
                    warnings.push(format!(
                        "the header declares {} variables, but they go up to {variables}",
                        header.variables
                    ));
                }
                self.cnf.declare(header.variables);
            }
        }

        let all =
            Vocabulary::new(self.comments.names(self.cnf.variables(), source, &mut warnings)?);
        let (vocabulary, projection) = self.comments.project(&all);
        let (has_header, projection_line) = (header.is_some(), self.comments.projection_line());
        Ok(Dimacs {
            cnf: self.cnf,
            lines: self.lines,
            vocabulary,
            projection,
            projection_line,
            declares_vocabulary: projection_line.is_some() || source.has_status("c"),
            has_header,
            warnings,
        })
    }
}

/// A `%` on this `line` ends the formula. The `rest` may have SATLIB's lone 0, but no clause.
fn refuse_clauses_after<'a>(
    line: usize,
    mut rest: impl Iterator<Item = (usize, &'a str)>,
) -> Result<()> {
    let is_clause = |text: &str| {
        let first = text.split_whitespace().next().and_then(literal);
        first.is_some_and(|first| !matches!(first, Ok(0)))
    };
    if rest.any(|(_, text)| is_clause(text)) {
        let cause = "this `%` ends the formula, but clauses follow; delete them, or write `c` for a comment";
        return Err(Error::at(line, cause));
    }
    Ok(())
}

/// `None` if `word` is no integer, and an error if it is too large.
fn literal(word: &str) -> Option<Result<i32>> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match word.parse::<i32>() {
        Ok(literal) if literal.unsigned_abs() as usize <= limits::VARIABLES => Some(Ok(literal)),
        Err(error) if !matches!(error.kind(), PosOverflow | NegOverflow) => None,
        _ => Some(Err(Error::new(format!(
            "{} is beyond the limit of {} variables",
            excerpt(word),
            limits::VARIABLES
        )))),
    }
}

fn not_a_clause(line: &str, word: &str) -> Error {
    let first = line.split_whitespace().next().unwrap_or_default();
    let kind = match first {
        "a" | "e" if line.ends_with(" 0") => "a quantified formula (QDIMACS)",
        "h" if line.ends_with(" 0") => "weighted CNF (MaxSAT)",
        "B" => "a Burmeister table (--input-format cxt)",
        "namespace" | "features" => "a UVL feature model (--input-format uvl)",
        _ if first
            .strip_prefix('x')
            .is_some_and(|rest| rest.is_empty() || literal(rest).is_some()) =>
        {
            "an XOR clause"
        }
        _ if line.contains(['\0', char::REPLACEMENT_CHARACTER]) => "binary or packed data",
        _ if line.contains('\x1b') => "terminal output with colour codes",
        _ if line.starts_with('<') => "XML or HTML (--input-format lists what can be read)",
        _ if line.starts_with(['{', '[']) => "JSON (--input-format lists what can be read)",
        _ if line.starts_with("version https://git-lfs") => "a Git LFS pointer",
        _ if line.contains("->") => "a list of rules (--input-format rules)",
        _ if line.contains([',', ';']) || line.ends_with("CSV") => {
            "a CSV table (--input-format csv)"
        }
        _ if first.starts_with('@') => "an ARFF table (--input-format arff)",
        _ if literal(first).is_none() && line.contains(['\t', '|']) => {
            "a table (--input-format csv)"
        }
        _ if !line.split_whitespace().any(|word| literal(word).is_some()) => {
            "text, or a table whose cells need commas between them (--input-format csv or basket)"
        }
        _ => {
            return Error::new(format!(
                "expected a literal of a DIMACS clause, found {}",
                excerpt(word)
            ));
        }
    };
    seems(kind, line)
}

fn seems(kind: &str, line: &str) -> Error {
    Error::new(format!("this seems to be {kind}, not DIMACS CNF: {}", excerpt(line)))
}
