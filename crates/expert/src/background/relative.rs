//! Leaving out of a result what the background knowledge says anyway.

use hornpac_core::{Cancel, Form, Oracle, Result, Rule, VarSet};
use hornpac_sat::{Cnf, CnfOracle};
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
        let (n, mut oracle) = (self.variables, self.switchable(&self.cnf, rules, cancel)?);
        let mut on = VarSet::full(rules.len());
        for (place, rule) in rules.iter().enumerate().rev() {
            cancel.check()?;
            on.remove(place);
            let premise = rule.premise().iter().copied().chain(on.iter().map(|other| n + other));
            let given_the_rest =
                Rule::with_conclusion(premise, rule.conclusion().map(<[usize]>::to_vec));
            if !oracle.implies(&given_the_rest)?.is_valid() {
                on.insert(place);
            }
        }
        Ok(on.iter().map(|place| rules[place].clone()).collect())
    }

    /// Closes each premise under all other rules. With other clauses that could go in circles.
    fn saturate(&self, rules: &[Rule], cancel: &Cancel) -> Result<Vec<Rule>> {
        let (n, mut horn) = (self.variables, Cnf::new(self.variables));
        self.rules().iter().for_each(|rule| horn.push_rule(rule));
        let mut oracle = self.switchable(&horn, rules, cancel)?;
        let mut saturated = Vec::new();
        for (place, rule) in rules.iter().enumerate() {
            cancel.check()?;
            let others = (0..rules.len()).filter(|&other| other != place).map(|other| n + other);
            let mut set = VarSet::of(n + rules.len(), others.chain(rule.premise().to_vec()));
            oracle.close(&mut set)?;
            let premise = set.iter().take_while(|&variable| variable < n);
            saturated
                .push(Rule::with_conclusion(premise, rule.conclusion().map(<[usize]>::to_vec)));
        }
        saturated.sort_unstable();
        Ok(saturated)
    }

    /// An oracle for `cnf` over the vocabulary and, after it, a switch that turns on each rule.
    fn switchable(&self, cnf: &Cnf, rules: &[Rule], cancel: &Cancel) -> Result<CnfOracle> {
        let (switches, mut cnf) = (cnf.variables()..cnf.variables() + rules.len(), cnf.clone());
        cnf.declare(switches.end);
        for (rule, switch) in rules.iter().zip(switches.clone()) {
            let premise = rule.premise().iter().copied().chain([switch]);
            cnf.push_rule(&Rule::with_conclusion(
                premise,
                rule.conclusion().map(<[usize]>::to_vec),
            ));
        }
        let numbers = (0..self.variables).chain(switches).map(|variable| variable + 1);
        let mut oracle = CnfOracle::projected(&cnf, &numbers.collect_vec())?;
        oracle.set_cancel(cancel);
        Ok(oracle)
    }
}
