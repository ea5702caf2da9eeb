//! Background knowledge (Stumme 1996; Ganter 1999): rules and other clauses that are given.

mod images;
mod relative;

use hornpac_core::{Cancel, Error, Result, Rule};
use hornpac_formats::{Dimacs, InputFormat, ModelFile, RuleFile, Source, Vocabulary};
use hornpac_sat::Cnf;
use hornpac_sat::solver::{Number, Projection, Solver};
use itertools::Itertools;

/// Clauses that every model of a domain satisfies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Background {
    variables: usize,
    /// The vocabulary comes first. Further variables are existentially quantified.
    pub(crate) cnf: Cnf,
}

impl Background {
    /// Nothing about `variables` variables.
    pub fn new(variables: usize) -> Self {
        Self { variables, cnf: Cnf::new(variables) }
    }

    /// Adds a rule.
    pub fn push_rule(&mut self, rule: &Rule) {
        self.cnf.push_rule(rule);
    }

    /// Adds a DIMACS clause, in which the vocabulary counts from 1. Higher numbers are auxiliary
    /// variables. Panics on the literal 0.
    pub fn push_clause(&mut self, clause: &[i32]) {
        self.cnf.push(clause);
    }

    /// Adds a file of rules or a DIMACS formula, and returns the warnings about it. Variables are
    /// matched by name, and by number only if one side has no names.
    pub fn read(
        &mut self,
        source: &Source,
        vocabulary: &Vocabulary,
    ) -> hornpac_formats::Result<Vec<String>> {
        let format = InputFormat::of(source)
            .filter(|own| InputFormat::FORMULAS.contains(own))
            .unwrap_or(InputFormat::Rules);
        if format == InputFormat::Rules {
            let file = RuleFile::read_for(source, &|name| vocabulary.get(name).is_some())?;
            file.check_size_as_clauses()?;
            let with_cause = |error| {
                if file.heading.has_negations {
                    hornpac_formats::Error::new(format!(
                        "a background with negations must be DIMACS ({error})"
                    ))
                } else {
                    error
                }
            };
            for rule in file.over(vocabulary).map_err(with_cause)?.iter() {
                self.push_rule(rule);
            }
            return Ok(file.warnings);
        }
        let Dimacs { cnf, lines, vocabulary: own, warnings, .. } = if format.is_feature_model() {
            let model = ModelFile::read(source, format, false)?;
            if !model.imports.is_empty() {
                let cause = "a model that serves as background cannot have imports";
                return Err(hornpac_formats::Error::new(cause).in_file(source.name()));
            }
            model.formula()
        } else {
            Dimacs::read(source)?
        };
        let has_names = |side: &Vocabulary| (0..side.len()).any(|v| side.is_named(v));
        let (by_name, all, first_free) = (has_names(&own), own.whole(), self.cnf.variables());
        let translate = |&literal: &i32| {
            let number = literal.unsigned_abs() as usize;
            let name = all.name(number - 1);
            let new = match own.get(name) {
                Some(_) if !by_name || !has_names(vocabulary) => {
                    vocabulary.find(&number.to_string())? + 1
                }
                Some(variable) if own.is_named(variable) => vocabulary.named(name)? + 1,
                _ => vocabulary.get(name).map_or(first_free + number, |variable| variable + 1),
            };
            Ok(new as i32 * literal.signum())
        };
        for (clause, line) in cnf.clauses().zip(lines) {
            let clause: hornpac_formats::Result<Vec<i32>> = clause.iter().map(translate).collect();
            self.push_clause(&clause.map_err(|error| error.on_line(line).in_file(source.name()))?);
        }
        Ok(warnings)
    }

    /// Whether there is no clause.
    pub fn is_empty(&self) -> bool {
        self.cnf.clauses().len() == 0
    }

    /// The Horn clauses over the vocabulary.
    pub fn rules(&self) -> Vec<Rule> {
        self.cnf.clauses().filter_map(|clause| self.as_rule(clause)).collect()
    }

    /// A clause that does not follow from `formula`, whose variable `vocabulary[i]` is our `i`.
    /// It fails if there are auxiliary variables.
    pub fn clause_outside(
        &self,
        formula: &Cnf,
        vocabulary: &[usize],
        cancel: &Cancel,
    ) -> Result<Option<&[i32]>> {
        if self.cnf.variables() > self.variables {
            let reason = "background with auxiliary variables cannot be checked against a formula";
            return Err(Error::Invalid(reason.into()));
        }
        let mut solver = Solver::new();
        solver.set_cancel(cancel);
        let variables = vocabulary.iter().map(|_| solver.new_variable()).collect_vec();
        let mut theirs =
            Projection::new(vocabulary.iter().copied().map(Number).zip(variables.clone()));
        let mut ours = Projection::new((1..).map(Number).zip(variables));
        for clause in formula.clauses() {
            let clause = theirs.import(&mut solver, clause);
            solver.add_clause(clause);
        }
        for clause in self.cnf.clauses() {
            let negation =
                ours.import(&mut solver, clause).into_iter().map(|lit| !lit).collect_vec();
            if solver.solve(&negation)? {
                return Ok(Some(clause));
            }
        }
        Ok(None)
    }

    pub(crate) fn variables(&self) -> usize {
        self.variables
    }

    /// Whether [`Self::rules`] is all there is.
    pub(crate) fn is_horn(&self) -> bool {
        self.cnf.clauses().all(|clause| self.as_rule(clause).is_some())
    }

    /// A solver with these clauses, and where it has the vocabulary.
    pub(crate) fn solver(&self, cancel: &Cancel) -> (Solver, Projection) {
        let mut solver = Solver::new();
        solver.set_cancel(cancel);
        let mut projection = Projection::fresh(&mut solver, self.variables);
        for clause in self.cnf.clauses() {
            let clause = projection.import(&mut solver, clause);
            solver.add_clause(clause);
        }
        (solver, projection)
    }

    /// The same clauses over a vocabulary that has grown to `variables`.
    pub(crate) fn widened(&self, variables: usize) -> Self {
        let shift = |&literal: &i32| {
            let is_auxiliary = literal.unsigned_abs() as usize > self.variables;
            let by = if is_auxiliary { variables - self.variables } else { 0 };
            literal + by as i32 * literal.signum()
        };
        let clauses = self.cnf.clauses().map(|clause| clause.iter().map(shift).collect_vec());
        Self { variables, cnf: Cnf::of(variables, clauses) }
    }

    fn as_rule(&self, clause: &[i32]) -> Option<Rule> {
        let variable = |literal: &i32| literal.unsigned_abs() as usize - 1;
        let side = |sign| clause.iter().filter(move |l| l.signum() == sign).map(variable).unique();
        let rule = Rule::clause(side(-1), side(1).at_most_one().ok()?);
        clause.iter().all(|literal| variable(literal) < self.variables).then_some(rule)
    }
}
