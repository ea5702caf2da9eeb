//! Rewriting a theory into an equivalent one without redundancy.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use strum::{Display, EnumString, VariantNames};

use super::thinning::SoleSources;
use super::{Chainer, Theory, premise};
use crate::{Cancel, Result, Rule, VarSet};

/// How a result's rules are written. Both forms have the same models.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// No rule, premise variable or conclusion variable can be left out.
    #[default]
    Minimal,
    /// The Duquenne–Guigues basis: the fewest rules, each with all that its closure adds.
    Canonical,
}

impl Theory {
    /// Equivalent rules in the given form, sorted. It fails only if it is cancelled.
    pub fn to_form(&self, form: Form, cancel: &Cancel) -> Result<Vec<Rule>> {
        if self.contradictory {
            return Ok(vec![Rule::conflict([])]);
        }
        if self.has_negations() {
            return match form {
                Form::Minimal => {
                    Ok(merged(self.irredundant_clauses(cancel)?.into_iter().sorted_unstable()))
                }
                Form::Canonical => {
                    let mut rules = self.to_horn().to_form(form, cancel)?;
                    let clashes = |side: &[usize]| {
                        side.iter()
                            .any(|&literal| side.binary_search(&self.opposite(literal)).is_ok())
                    };
                    rules.retain(|rule| !clashes(rule.premise()));
                    Ok(rules)
                }
            };
        }
        let mut rules = minimal(self.thinned(cancel)?.as_ref().unwrap_or(self), cancel)?;
        if form == Form::Canonical {
            rules = canonical(&Theory::of(self.variables(), rules), &self.facts, cancel)?;
        }
        if !self.facts.is_empty() {
            rules.push(Rule::new([], self.facts.iter()));
        }
        rules.sort_unstable();
        Ok(rules)
    }
}

/// The minimal form, apart from the facts.
fn minimal(theory: &Theory, cancel: &Cancel) -> Result<Vec<Rule>> {
    let mut chainer = Chainer::new(theory.variables());
    let dead = theory.dead_variables(cancel)?;

    let mut clauses: Vec<Rule> = dead.iter().map(|v| Rule::conflict([v])).collect();
    for rule in theory.rules().filter(|rule| !rule.premise().iter().any(|&v| dead.contains(v))) {
        cancel.check()?;
        premise::split(theory, rule, &mut chainer, &mut clauses);
    }
    clauses.sort_unstable();
    clauses.dedup();

    // Long premises go first, so that of two ways to say the same the short one stays.
    let mut kept = Theory::of(theory.variables(), clauses);
    let mut sole = SoleSources::new();
    for id in (0..kept.rules.len()).rev() {
        cancel.check()?;
        let only_source =
            |rule: &Rule| rule.heads().all(|h| h.is_some_and(|v| kept.conclusions[v] == 1));
        if !kept.get(id).is_some_and(only_source)
            && !sole.has(&kept, id, &mut chainer)
            && chainer.is_redundant(&kept, id)
        {
            kept.remove(id);
        }
    }

    Ok(merged(kept.rules.into_iter().flatten()))
}

/// One rule for each premise of the sorted Horn `clauses`.
fn merged(clauses: impl Iterator<Item = Rule>) -> Vec<Rule> {
    let merge = |group: &[Rule]| {
        let heads: Option<Vec<usize>> = group.iter().flat_map(Rule::heads).collect();
        Rule::with_conclusion(group[0].premise().iter().copied(), heads)
    };
    clauses.collect_vec().chunk_by(|a, b| a.premise() == b.premise()).map(merge).collect()
}

/// The canonical basis of a minimal theory over which `facts` hold, apart from ∅ → `facts`.
///
/// Closing a premise under the rules with a smaller closure makes it quasi-closed. Among the
/// quasi-closed sets with one closure, the minimal ones are pseudo-closed.
fn canonical(theory: &Theory, facts: &VarSet, cancel: &Cancel) -> Result<Vec<Rule>> {
    let mut chainer = Chainer::new(theory.variables());
    let mut classes: FxHashMap<Option<Vec<usize>>, usize> = FxHashMap::default();
    let mut class_of = Vec::with_capacity(theory.len());
    for rule in theory.rules() {
        cancel.check()?;
        let consistent = chainer.close_list(theory, rule.premise().iter().copied());
        let fresh = classes.len();
        let closure = consistent.then(|| chainer.closure().iter().collect());
        class_of.push(*classes.entry(closure).or_insert(fresh));
    }

    let mut quasi_closed: Vec<Vec<Vec<usize>>> = vec![Vec::new(); classes.len()];
    for (rule, &class) in theory.rules().zip(&class_of) {
        cancel.check()?;
        chainer.close_using(theory, rule.premise().iter().copied(), |id| class_of[id] != class);
        quasi_closed[class].push(chainer.closure().iter().collect());
    }

    let mut basis = Vec::new();
    for (closure, class) in classes {
        let mut premises: Vec<&[usize]> = Vec::new();
        for set in quasi_closed[class].iter().sorted_by_key(|set| set.len()) {
            cancel.check()?;
            let within = |other: &&[usize]| other.iter().all(|v| set.binary_search(v).is_ok());
            // A conflict that contained another would have been redundant.
            if closure.is_none() || !premises.iter().any(within) {
                premises.push(set);
            }
        }
        basis.extend(premises.into_iter().map(|premise| {
            let conclusion = closure.as_ref().map(|closure| closure.iter().copied());
            Rule::with_conclusion(premise.iter().copied().chain(facts.iter()), conclusion)
        }));
    }
    Ok(basis)
}
