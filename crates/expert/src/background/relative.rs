//! Leaving out of a result what the background knowledge says anyway.

use hornpac_core::{Cancel, Form, Result, Rule};
use hornpac_sat::solver::{Lit, Projection, Solver};
use itertools::Itertools;

use super::Background;

impl Background {
    /// What has to be added to the background for all of `rules` to follow, with nothing to spare.
    ///
    /// `rules` should be in `form`, and the background's own rules should follow from them. A
    /// canonical basis then becomes the canonical basis relative to the background.
    pub fn reduce(&self, rules: &[Rule], form: Form, cancel: &Cancel) -> Result<Vec<Rule>> {
        if form == Form::Canonical {
            return self.saturate(&self.needed(rules, cancel)?, cancel);
        }
        let clauses = rules.iter().flat_map(|rule| {
            rule.heads().map(|head| Rule::clause(rule.premise().iter().copied(), head))
        });
        let merge = |group: &[Rule]| {
            let heads: Option<Vec<usize>> = group.iter().flat_map(Rule::heads).collect();
            Rule::with_conclusion(group[0].premise().iter().copied(), heads)
        };
        let needed = self.needed(&clauses.collect_vec(), cancel)?;
        Ok(needed.chunk_by(|a, b| a.premise() == b.premise()).map(merge).collect())
    }

    /// Drops each rule that follows from the rest and the background, the last one first.
    fn needed(&self, rules: &[Rule], cancel: &Cancel) -> Result<Vec<Rule>> {
        let (mut solver, projection) = self.solver(cancel);
        let mut on = add_with_switches(&mut solver, &projection, rules, cancel)?;
        let mut needed = Vec::new();
        for (place, rule) in rules.iter().enumerate().rev() {
            cancel.check()?;
            let switch = on.remove(place);
            for head in rule.heads() {
                let violation = projection.violation(rule.premise(), head);
                if solver.solve(&on.iter().copied().chain(violation).collect_vec())? {
                    on.insert(place, switch);
                    needed.push(rule.clone());
                    break;
                }
            }
        }
        needed.reverse();
        Ok(needed)
    }

    /// Closes each premise under all other rules. With other clauses that could go in circles.
    fn saturate(&self, rules: &[Rule], cancel: &Cancel) -> Result<Vec<Rule>> {
        let (mut solver, projection) = Self::new(self.variables).solver(cancel);
        for rule in self.rules() {
            projection.add_rule(&mut solver, &rule, None);
        }
        let switches = add_with_switches(&mut solver, &projection, rules, cancel)?;
        let mut saturated = Vec::new();
        for (place, rule) in rules.iter().enumerate() {
            let mut assumptions = [&switches[..place], &switches[place + 1..]].concat();
            assumptions.extend(projection.literals_of(rule.premise().iter().copied()));
            let implied = solver.implied(&assumptions, projection.literals().iter().copied())?;
            let implied = projection.members_of(implied.unwrap_or_default());
            let premise = rule.premise().iter().copied().chain(implied);
            saturated
                .push(Rule::with_conclusion(premise, rule.conclusion().map(<[usize]>::to_vec)));
        }
        saturated.sort_unstable();
        Ok(saturated)
    }
}

/// Adds `rules`, and returns for each the literal that turns it on.
fn add_with_switches(
    solver: &mut Solver,
    projection: &Projection,
    rules: &[Rule],
    cancel: &Cancel,
) -> Result<Vec<Lit>> {
    let mut switches = Vec::new();
    for rule in rules {
        cancel.check()?;
        let switch = solver.new_variable().positive();
        projection.add_rule(solver, rule, Some(switch));
        switches.push(switch);
    }
    Ok(switches)
}
