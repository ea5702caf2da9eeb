//! HORN1 (Angluin, Frazier and Pitt 1992), as Borchmann, Hanika and Obiedkov (2020) adapted it to
//! implication queries. Its query counts are compared with the papers', so it takes no shortcuts.

use super::Run;
use crate::oracle::derived;
use crate::sampling::Validity;
use crate::theory::RuleId;
use crate::{Counterexample, Result, Rule, Theory, VarSet};

pub(super) fn learn(run: &mut Run<'_>) -> Result<()> {
    run.team.reserve_original();
    let mut rules = Vec::new();
    while let Some(counterexample) = run.equivalence_query(Validity::Unknown)? {
        let models = match counterexample {
            Counterexample::Positive(model) => vec![model],
            Counterexample::Negative(set) => refine(run, &mut rules, set)?,
        };
        for model in &models {
            weaken(&mut run.hypothesis, &mut rules, model);
        }
    }
    Ok(())
}

/// [`learn`] for a hypothesis of literals. The algorithm knows only Horn rules, and one that is
/// invalid would do more harm as a clause than was tested. So those are dropped afterwards, and the
/// run must go on with the clauses; it returns whether there were any.
pub(super) fn learn_clauses(run: &mut Run<'_>) -> Result<bool> {
    let horn = Theory::new(run.hypothesis.variables());
    let mut clauses = std::mem::replace(&mut run.hypothesis, horn);
    let learned = learn(run);
    let horn = std::mem::replace(&mut run.hypothesis, clauses.clone());
    if let Err(error) = learned {
        run.hypothesis.extend(horn.rules().cloned());
        return Err(error);
    }
    let mut has_dropped = false;
    for rule in horn.rules() {
        let parts: Vec<Rule> = rule.clauses().collect();
        for (refuted, part) in
            derived::refute_each(&mut run.team.lead(), &parts)?.into_iter().zip(parts)
        {
            has_dropped |= refuted.is_some();
            if refuted.is_none() {
                clauses.push(part);
            }
        }
    }
    run.hypothesis = clauses;
    Ok(has_dropped)
}

/// An entry of the ordered list of rules, and its place in the hypothesis.
struct Entry {
    premise: VarSet,
    conclusion: Option<VarSet>,
    id: RuleId,
}

impl Entry {
    fn new(hypothesis: &mut Theory, premise: VarSet, conclusion: Option<VarSet>) -> Self {
        let rule = Rule::with_conclusion(premise.iter(), conclusion.as_ref().map(VarSet::iter));
        Self { premise, conclusion, id: hypothesis.insert(rule) }
    }

    fn replace(&mut self, hypothesis: &mut Theory, premise: VarSet, conclusion: Option<VarSet>) {
        hypothesis.remove(self.id);
        *self = Self::new(hypothesis, premise, conclusion);
    }
}

/// Excludes a negative counterexample, and returns the models that the oracle showed on the way.
fn refine(run: &mut Run<'_>, rules: &mut Vec<Entry>, negative: VarSet) -> Result<Vec<VarSet>> {
    let mut models = Vec::new();
    for rule in rules.iter_mut().filter(|rule| !rule.premise.is_subset(&negative)) {
        let mut common = rule.premise.clone();
        common.intersect_with(&negative);
        run.team.counts.membership_queries += 1;
        if !derived::is_member_stepwise(&mut run.team.lead(), &common, &mut models)? {
            let mut conclusion = rule.conclusion.take();
            if let Some(conclusion) = &mut conclusion {
                conclusion.union_with(&rule.premise);
            }
            rule.replace(&mut run.hypothesis, common, conclusion);
            return Ok(models);
        }
    }
    rules.push(Entry::new(&mut run.hypothesis, negative, None));
    Ok(models)
}

/// Cuts the conclusions that a positive counterexample violates down to it.
fn weaken(hypothesis: &mut Theory, rules: &mut [Entry], model: &VarSet) {
    for rule in rules.iter_mut().filter(|rule| rule.premise.is_subset(model)) {
        if !rule.conclusion.as_ref().is_some_and(|conclusion| conclusion.is_subset(model)) {
            let mut conclusion = rule.conclusion.take().unwrap_or_else(|| model.clone());
            conclusion.intersect_with(model);
            rule.replace(hypothesis, rule.premise.clone(), Some(conclusion));
        }
    }
}
