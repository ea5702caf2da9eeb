//! The clauses that define a domain, and where its file states them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use hornpac_core::{Cancel, Form, Oracle, Result, Rule, Theory};
use hornpac_features::{Encoding, FeatureModel, Grouped};
use hornpac_formats::{RuleFile, Vocabulary};
use hornpac_sat::{Cnf, CnfOracle};
use itertools::Itertools;

/// Clauses in the numbering of a domain's whole vocabulary, each with its line.
#[derive(Clone, Debug)]
pub struct Statements {
    pub(crate) cnf: Cnf,
    pub(crate) lines: Vec<usize>,
    /// The feature model that they encode, if they do.
    pub(crate) encoding: Option<Arc<Encoding>>,
}

impl Statements {
    /// The clauses by what the input says.
    pub(crate) fn grouped(&self) -> Grouped<'_> {
        self.encoding.as_ref().map_or(Grouped::by_clause(&self.cnf), |encoding| encoding.grouped())
    }

    pub(crate) fn model(&self) -> Option<&FeatureModel> {
        self.encoding.as_deref().map(Encoding::model)
    }

    /// A clause for each head of each rule.
    pub(crate) fn of_rules(file: &RuleFile) -> hornpac_formats::Result<Self> {
        file.check_size_as_clauses()?;
        let variables = file.vocabulary.without_negations().whole();
        let (mut cnf, mut lines) = (Cnf::new(variables.len()), Vec::new());
        for (rule, &line) in file.rules.iter().zip(&file.lines) {
            for clause in file.vocabulary.clauses(rule) {
                cnf.push(&clause);
                lines.push(line);
            }
        }
        Ok(Self { cnf, lines, encoding: None })
    }

    /// These clauses under unit propagation, as a theory over `vocabulary`, which has negations.
    pub(crate) fn propagation(&self, vocabulary: &Vocabulary) -> Theory {
        propagation(self.cnf.clauses(), vocabulary)
    }

    /// The parts of `rules` that the Horn clauses among these do not give, or with negations that
    /// unit propagation on all of them does not.
    pub(crate) fn beyond(
        &self,
        rules: &[Rule],
        vocabulary: &Vocabulary,
        cancel: &Cancel,
    ) -> Result<Vec<Rule>> {
        if vocabulary.has_negations() {
            let mut both = self.propagation(vocabulary);
            both.extend(rules.iter().cloned());
            return both.to_form(Form::Minimal, cancel);
        }
        let (all, numbers) = (CnfOracle::new(&self.cnf), vocabulary.numbers());
        let stated = Theory::of(all.variables(), all.known_rules());
        let (mut remainder, mut beyond) = (stated.remainder(), Vec::new());
        for rule in rules {
            cancel.check()?;
            if let Some(rest) = remainder(&rule.rename(|v| numbers[v] - 1)) {
                beyond.push(rest.rename(|v| numbers.partition_point(|&number| number <= v)));
            }
        }
        Ok(beyond)
    }

    /// The clauses by their names, so that their order and the numbering do not count.
    pub(crate) fn by_name<'a>(
        &self,
        whole: &'a Vocabulary,
        cancel: &Cancel,
    ) -> Result<HashSet<Vec<(&'a str, bool)>>> {
        let literal = |&lit: &i32| (whole.name(lit.unsigned_abs() as usize - 1), lit > 0);
        let named = |clause: &[i32]| clause.iter().map(literal).sorted().collect();
        self.cnf.clauses().map(|clause| cancel.check().map(|()| named(clause))).collect()
    }
}

/// Unit propagation on `clauses` in an input's numbering. What is outside `vocabulary` is hidden.
pub(crate) fn propagation<'a>(
    clauses: impl Iterator<Item = &'a [i32]>,
    vocabulary: &Vocabulary,
) -> Theory {
    let variables = vocabulary.without_negations();
    let mut numbers: HashMap<usize, i32> = variables.numbers().iter().copied().zip(1..).collect();
    let mut renumber = |literal: &i32| {
        let fresh = numbers.len() as i32 + 1;
        *numbers.entry(literal.unsigned_abs() as usize).or_insert(fresh) * literal.signum()
    };
    let clauses = clauses.map(|clause| clause.iter().map(&mut renumber).collect()).collect_vec();
    Theory::on_clauses(variables.len(), &clauses)
}
