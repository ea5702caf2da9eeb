//! Background knowledge (Stumme 1996; Ganter 1999): rules and other clauses that are given.

mod images;
mod relative;

use hornpac_core::{Cancel, Error, Oracle, Result, Rule, VarSet};
use hornpac_formats::{Dimacs, RuleFile, Source, Vocabulary};
use hornpac_sat::{Cnf, CnfOracle};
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
        let is_dimacs = source.text().lines().any(|line| line.trim_start().starts_with("p cnf"));
        if !is_dimacs && !matches!(source.ending(), "cnf" | "dimacs") {
            let file = RuleFile::read(source)?;
            file.over(vocabulary)?.iter().for_each(|rule| self.push_rule(rule));
            return Ok(file.warnings);
        }
        let Dimacs { cnf, lines, vocabulary: own, warnings, .. } = Dimacs::read(source)?;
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
        // Each new variable makes one clause false.
        let (mut cnf, first) = (formula.clone(), formula.variables() + 1);
        let switches = (first..first + self.cnf.clauses().len()).collect_vec();
        for (clause, &switch) in self.cnf.clauses().zip(&switches) {
            cnf.declare(switch);
            for literal in clause {
                let number = vocabulary[literal.unsigned_abs() as usize - 1] as i32;
                cnf.push(&[-(switch as i32), -number * literal.signum()]);
            }
        }
        let mut oracle = CnfOracle::projected(&cnf, &switches)?;
        oracle.set_cancel(cancel);
        let all = VarSet::full(switches.len());
        let valid = oracle.conflicts(&VarSet::empty(switches.len()), &all)?;
        Ok(all.difference(&valid).next().map(|place| self.cnf.clause(place)))
    }

    pub(crate) fn variables(&self) -> usize {
        self.variables
    }

    /// Whether [`Self::rules`] is all there is.
    pub(crate) fn is_horn(&self) -> bool {
        self.cnf.clauses().all(|clause| self.as_rule(clause).is_some())
    }

    /// The oracle of these clauses, `rules`, and that all of `absent` are false.
    pub(crate) fn oracle<'a>(
        &self,
        rules: impl Iterator<Item = &'a Rule>,
        absent: impl Iterator<Item = usize>,
        cancel: &Cancel,
    ) -> Result<CnfOracle> {
        let mut cnf = self.cnf.clone();
        rules.for_each(|rule| cnf.push_rule(rule));
        absent.for_each(|variable| cnf.push_rule(&Rule::conflict([variable])));
        let mut oracle = CnfOracle::projected(&cnf, &(1..=self.variables).collect_vec())?;
        oracle.set_cancel(cancel);
        Ok(oracle)
    }

    fn as_rule(&self, clause: &[i32]) -> Option<Rule> {
        let variable = |literal: &i32| literal.unsigned_abs() as usize - 1;
        let side = |sign| clause.iter().filter(move |l| l.signum() == sign).map(variable).unique();
        let rule = Rule::clause(side(-1), side(1).at_most_one().ok()?);
        clause.iter().all(|literal| variable(literal) < self.variables).then_some(rule)
    }
}
