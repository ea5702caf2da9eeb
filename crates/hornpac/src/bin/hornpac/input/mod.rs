//! A formula or a table, with named variables.

mod options;

use std::io::{self, Write};

use hornpac::formats::{Document, Row, Source, Vocabulary, printable};
use hornpac::{Cnf, CnfOracle, Oracle, Rule, Table, TableOracle, Theory, VarSet};
pub use options::{InputFormat, InputOptions};
use serde_json::{Value, json};

pub struct Input {
    pub source: Source,
    pub format: InputFormat,
    pub vocabulary: Vocabulary,
    pub domain: Domain,
    /// How the file was read, where that may surprise.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub enum Domain {
    Formula(Formula),
    /// The rows cut down to the vocabulary, and as the file has them.
    Table(Table, Vec<Row>),
}

/// DIMACS clauses, or those of a file of rules.
pub struct Formula {
    pub cnf: Cnf,
    /// The line of each clause.
    pub lines: Vec<usize>,
}

impl Formula {
    fn of_rules(variables: usize, rules: &[Rule], lines: &[usize]) -> Self {
        let mut formula = Self { cnf: Cnf::new(variables), lines: Vec::new() };
        for (rule, &line) in rules.iter().zip(lines) {
            formula.cnf.push_rule(rule);
            formula.lines.resize(formula.cnf.clauses().len(), line);
        }
        formula
    }

    /// The parts of `rules` that the formula's own Horn clauses do not give.
    pub fn hidden(&self, rules: &[Rule], vocabulary: &Vocabulary) -> Vec<Rule> {
        let all = CnfOracle::new(&self.cnf);
        let (own, numbers) = (Theory::of(all.variables(), all.known_rules()), vocabulary.numbers());
        let mut remainder = own.remainder();
        let hidden = rules.iter().filter_map(|rule| remainder(&rule.rename(|v| numbers[v] - 1)));
        hidden.map(|rule| rule.rename(|v| numbers.partition_point(|&number| number <= v))).collect()
    }
}

impl Domain {
    fn of_rows(rows: Vec<Row>, vocabulary: &Vocabulary) -> hornpac::Result<Self> {
        let table =
            Table::new(vocabulary.len(), rows.iter().map(|row| vocabulary.cut(&row.present)))?;
        Ok(Self::Table(table, rows))
    }
}

/// What to call a row.
pub fn row_label(row: &Row) -> String {
    match &row.name {
        Some(name) => format!("{} (line {})", printable(name), row.line),
        None => format!("the row on line {}", row.line),
    }
}

impl Input {
    pub fn with_vocabulary(self, vocabulary: Vocabulary) -> hornpac::Result<Self> {
        let domain = match self.domain {
            Domain::Table(_, rows) if vocabulary.numbers() != self.vocabulary.numbers() => {
                Domain::of_rows(rows, &vocabulary)?
            }
            same => same,
        };
        Ok(Self { vocabulary, domain, ..self })
    }

    /// A table without some of its rows.
    pub fn without_rows(self, is_left_out: impl Fn(usize) -> bool) -> hornpac::Result<Self> {
        let Domain::Table(_, rows) = self.domain else { return Ok(self) };
        let kept = rows.into_iter().enumerate().filter(|(place, _)| !is_left_out(*place));
        let domain = Domain::of_rows(kept.map(|(_, row)| row).collect(), &self.vocabulary)?;
        Ok(Self { domain, ..self })
    }

    pub fn formula(&self) -> Option<&Formula> {
        if let Domain::Formula(formula) = &self.domain { Some(formula) } else { None }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Domain::Table(table, _) = &self.domain { Some(table) } else { None }
    }

    pub fn oracle(&self) -> hornpac::Result<Box<dyn Oracle>> {
        Ok(match &self.domain {
            Domain::Formula(formula) => {
                Box::new(CnfOracle::projected(&formula.cnf, self.vocabulary.numbers())?)
            }
            Domain::Table(table, _) => Box::new(TableOracle::new(table)),
        })
    }

    pub fn add_supports(&self, document: &mut Document) {
        let supports = |table: &Table| {
            document.rules.iter().map(|rule| table.support(rule.premise())).collect()
        };
        document.supports = self.table().map(supports);
    }

    pub fn write_warnings(&self, out: &mut dyn Write) -> io::Result<()> {
        self.warnings.iter().try_for_each(|text| writeln!(out, "# warning: {}", printable(text)))
    }

    /// A model by its true variables, after the row that it is.
    pub fn show_model(&self, model: &VarSet) -> String {
        let row = self.row(model).map(|(_, row)| row_label(row) + " ").unwrap_or_default();
        format!("{row}{{{}}}", self.vocabulary.show_list(model.iter()))
    }

    /// Adds a counterexample to a JSON object.
    pub fn add_model(&self, object: &mut Value, model: &VarSet) {
        object["counterexample"] = model.iter().map(|v| self.vocabulary.name(v)).collect();
        if let Some((place, row)) = self.row(model) {
            object["row"] = json!({"number": place + 1, "name": row.name, "line": row.line});
        }
    }

    fn row(&self, model: &VarSet) -> Option<(usize, &Row)> {
        let Domain::Table(table, rows) = &self.domain else { return None };
        let place = table.rows().iter().position(|row| row == model)?;
        Some((place, &rows[place]))
    }
}
