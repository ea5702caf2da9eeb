//! Where questions are left. Examples can settle exponentially many closed sets in a row, so
//! exploration asks a solver whether a branch is worth walking.
//!
//! The solver gets only the rules and examples that bear on one branch around the walk, the widest
//! that the time lost in walking pays for.

use hornpac_core::{Result, Rule, VarSet};
use hornpac_sat::solver::{Position, Projection, Solver};
use itertools::Itertools;

use crate::{Example, Knowledge};

/// An example takes about as long to encode as this many rules.
const WEIGHT: usize = 4;

/// The sets that have, of the first `prefix` variables, just the `least`.
#[derive(Clone, Debug)]
struct Branch {
    least: VarSet,
    prefix: usize,
}

/// All that can settle something about a set of a branch.
struct Evidence<'a> {
    rules: Vec<&'a Rule>,
    witnesses: Vec<&'a Example>,
}

impl Branch {
    fn around(set: &VarSet, prefix: usize) -> Self {
        Self { least: VarSet::of(set.variables(), set.iter().take_while(|&v| v < prefix)), prefix }
    }

    /// `None` if it is larger than `size`.
    fn evidence<'a>(&self, knowledge: &'a Knowledge, size: usize) -> Option<Evidence<'a>> {
        let mut most = self.least.clone();
        most.extend(self.prefix..most.variables());
        let witnesses =
            knowledge.witnesses.above(&self.least).take(size / WEIGHT + 1).collect_vec();
        let rules = knowledge.trie.within(&most, size.checked_sub(WEIGHT * witnesses.len())?)?;
        Some(Evidence { rules, witnesses })
    }
}

/// A formula whose models are a model of the known rules and a head that no example refutes for it.
#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    solver: Solver,
    /// What the set has.
    inside: Projection,
    branch: Branch,
    /// How many rules were known when it was built.
    rules: usize,
}

impl Frontier {
    /// For the widest branch whose evidence is no larger than `size`, among those around the sets
    /// that agree with `set` on the first `prefix` variables. `None` if there is none.
    pub(crate) fn around(
        knowledge: &Knowledge,
        (set, prefix): (&VarSet, usize),
        size: usize,
    ) -> Result<Option<Self>> {
        let (mut shortest, mut end, mut widest) = (0, prefix + 1, None);
        while shortest < end {
            knowledge.cancel.check()?;
            let branch = Branch::around(set, (shortest + end) / 2);
            match branch.evidence(knowledge, size) {
                Some(evidence) => (end, widest) = (branch.prefix, Some((branch, evidence))),
                None => shortest = branch.prefix + 1,
            }
        }
        widest.map(|(branch, evidence)| Self::of(knowledge, branch, &evidence)).transpose()
    }

    fn of(knowledge: &Knowledge, branch: Branch, evidence: &Evidence<'_>) -> Result<Self> {
        let (n, mut solver) = (knowledge.vocabulary().len(), Solver::new());
        solver.set_cancel(&knowledge.cancel);
        let inside = Projection::fresh(&mut solver, n);
        let heads = Projection::fresh(&mut solver, n);
        let head_is_false = solver.new_variable().positive();
        for rule in &evidence.rules {
            inside.add_rule(&mut solver, rule, None);
        }
        solver.add_clause(heads.literals().iter().copied().chain([head_is_false]));
        for (&head, &member) in heads.literals().iter().zip(inside.literals()) {
            solver.add_clause([!head, !member]);
        }
        for witness in &evidence.witnesses {
            knowledge.cancel.check()?;
            // The set escapes a witness if it has something that the witness may lack.
            let escapes = solver.new_variable().positive();
            let (lacking, absent) = (witness.present.complement(), witness.possible.complement());
            solver.add_clause(inside.literals_of(lacking.iter()).chain([!escapes]));
            for refuted in heads.literals_of(absent.iter()).chain([head_is_false]) {
                solver.add_clause([!refuted, escapes]);
            }
        }
        for member in 0..branch.prefix {
            let lit = inside.literal(Position(member));
            solver.add_clause([if branch.least.contains(member) { lit } else { !lit }]);
        }
        Ok(Self { solver, inside, branch, rules: knowledge.rules.len() })
    }

    /// Whether it is up to date, and [`is_settled`](Self::is_settled) may be asked about these sets.
    pub(crate) fn covers(&self, knowledge: &Knowledge, set: &VarSet, prefix: usize) -> bool {
        let Branch { least, prefix: fixed } = &self.branch;
        self.rules == knowledge.rules.len()
            && prefix >= *fixed
            && set.iter().take_while(|v| v < fixed).eq(least.iter())
    }

    /// Whether all is settled about the sets that agree with `set` on the first `prefix` variables.
    pub(crate) fn is_settled(&mut self, set: &VarSet, prefix: usize) -> Result<bool> {
        let as_in_set = |member| {
            let lit = self.inside.literal(Position(member));
            if set.contains(member) { lit } else { !lit }
        };
        let assumptions = (self.branch.prefix..prefix).map(as_in_set).collect_vec();
        Ok(!self.solver.solve(&assumptions)?)
    }
}

#[cfg(test)]
mod tests {
    use hornpac_formats::Vocabulary;
    use hornpac_testkit::generate::{rng, rules};
    use rand::Rng;

    use super::*;
    use crate::Reply;

    #[test]
    fn a_branch_is_settled_just_if_none_of_its_sets_has_a_question() -> Result<()> {
        let (n, mut narrow, mut unaffordable) = (7, [0, 0], 0);
        let sets = (0..1 << n).map(|mask| VarSet::of(n, (0..n).filter(|v| mask >> v & 1 == 1)));
        let sets = sets.collect_vec();
        for seed in 0..100 {
            let mut rng = rng(seed);
            let mut known = Knowledge::new(Vocabulary::new(vec![None; n]));
            for rule in rules(&mut rng, n, 12).iter().filter(|rule| rule.premise().len() > 1) {
                known.record(rule, &Reply::Yes)?;
            }
            let closed = sets.iter().filter(|set| known.rules.is_model(set)).collect_vec();
            for &set in closed.iter().filter(|_| rng.random_ratio(3, 4)) {
                known.add_example(&Example::new(set.clone()))?;
            }
            for _ in 0..20 {
                let (set, prefix) = (&sets[rng.random_range(0..1 << n)], rng.random_range(0..=n));
                let size = rng.random_range(0..100);
                let Some(mut frontier) = Frontier::around(&known, (set, prefix), size)? else {
                    unaffordable += 1;
                    continue;
                };
                assert!(frontier.covers(&known, set, prefix));
                for other in sets.iter().step_by(5) {
                    if frontier.covers(&known, other, prefix) {
                        let agrees = |closed: &VarSet| {
                            (0..prefix).all(|v| closed.contains(v) == other.contains(v))
                        };
                        let mut branch = closed.iter().filter(|closed| agrees(closed));
                        let is_settled =
                            branch.all(|&closed| known.candidates(closed).as_ref() == Some(closed));
                        assert_eq!(frontier.is_settled(other, prefix)?, is_settled);
                        narrow[usize::from(is_settled)] += usize::from(frontier.branch.prefix > 0);
                    }
                }
            }
        }
        assert!(
            narrow[0] > 100 && narrow[1] > 100 && unaffordable > 20,
            "{narrow:?} {unaffordable}"
        );
        Ok(())
    }
}
