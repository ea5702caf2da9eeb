//! The search for hard calls. It leaves the base aside and assigns every variable: the most active
//! first, to the value that it last had (Pipatsrisawat and Darwiche 2007), with restarts.
//!
//! It shares the trail and the clauses with the search near the base, so models and cores are read in
//! the same way, and each profits from what the other has learned.

use hornpac_core::{Cancel, Result};

use super::activity::Activity;
use super::lemmas::Lemmas;
use super::{Finding, Reason, Search};
use crate::literal::Lit;

/// The conflicts between two restarts are this many times a term of Luby's sequence.
const RESTART: u32 = 100;
/// After this many conflicts in a call, its hints no longer come first.
const HINTED: u32 = 10;

/// What hard calls remember from one to the next.
pub(crate) struct Heuristics {
    pub(super) activity: Activity,
    pub(super) lemmas: Lemmas,
    /// For each variable: the literal to decide.
    phases: Vec<Lit>,
}

impl Heuristics {
    pub(crate) fn new(search: &Search) -> Self {
        let variables = search.origins.len();
        let phase = |variable| Lit::new(variable, search.in_base(Lit::positive(variable)));
        Self {
            activity: Activity::new(variables),
            lemmas: Lemmas::new(),
            phases: (0..variables).map(phase).collect(),
        }
    }
}

impl Search {
    /// Looks for a model of `assumptions`, which has as many of `hints` as is easy.
    pub(crate) fn solve_thoroughly(
        &mut self,
        heuristics: &mut Heuristics,
        (assumptions, hints): (&[Lit], &[Lit]),
        conflicts: u32,
        cancel: &Cancel,
    ) -> Result<Finding> {
        self.retreat(heuristics, self.shared_levels(assumptions));
        // The search near the base may have backtracked further.
        heuristics.activity.rewind();
        let mut untried = hints.iter();
        self.failed_assumption = None;
        let (mut spent, mut restarts, mut next_restart) = (0, 1, RESTART);
        while !self.unsatisfiable {
            if let Some(conflict) = self.propagate() {
                self.learn(conflict, 0, Some(heuristics));
                (spent, untried) = (spent + 1, hints.iter());
                if spent % 16 == 0 {
                    cancel.check()?;
                }
            } else if spent >= conflicts {
                return Ok(Finding::GaveUp);
            } else if heuristics.lemmas.are_too_many(self, spent) {
                self.retreat(heuristics, 0);
                self.reduce(&mut heuristics.lemmas);
            } else if spent >= next_restart {
                restarts += 1;
                next_restart = spent + RESTART * luby(restarts);
                self.retreat(heuristics, assumptions.len());
            } else if let Some(&assumption) = assumptions.get(self.levels.len()) {
                if self.is_false(assumption) {
                    self.failed_assumption = Some(assumption);
                    break;
                }
                self.assumed.push(assumption);
                self.decide(assumption);
            } else if spent <= HINTED
                && let Some(&hint) =
                    untried.find(|&&hint| !self.is_true(hint) && !self.is_false(hint))
            {
                self.decide(hint);
            } else if let Some(decision) = self.next_active(heuristics) {
                self.decide(decision);
            } else {
                return Ok(Finding::Model);
            }
        }
        Ok(Finding::Unsatisfiable)
    }

    /// Backtracks, and remembers the values.
    #[inline]
    pub(super) fn retreat(&mut self, heuristics: &mut Heuristics, level: usize) {
        if let Some(kept) = self.levels.get(level) {
            for &lit in &self.trail[kept.trail as usize..] {
                heuristics.phases[lit.variable()] = lit;
                heuristics.activity.release(lit.variable());
            }
        }
        self.backtrack(level);
    }

    #[inline]
    fn next_active(&self, heuristics: &mut Heuristics) -> Option<Lit> {
        if self.trail.len() == self.origins.len() {
            return None;
        }
        let is_open = |v| !(self.is_true(Lit::positive(v)) | self.is_true(Lit::negative(v)));
        Some(heuristics.phases[heuristics.activity.next(is_open)?])
    }

    /// Makes `model`, which satisfies the formula and `assumptions`, the model just found. Only the
    /// assumptions are propagated. The rest is one level, which any further call takes back.
    pub(crate) fn adopt(&mut self, assumptions: &[Lit], model: impl Iterator<Item = Lit>) {
        self.follow(assumptions);
        let level = self.levels.len();
        for lit in model {
            if self.levels.len() == level {
                self.decide(lit);
            } else if !self.is_true(lit) {
                self.assign(lit, Reason::Decision);
            }
        }
        self.propagated = self.trail.len();
    }

    /// Propagates `assumptions`, which have a model, and decides nothing else.
    pub(crate) fn follow(&mut self, assumptions: &[Lit]) {
        self.backtrack(self.shared_levels(assumptions));
        loop {
            assert!(self.propagate().is_none(), "the assumptions have a model");
            let Some(&assumption) = assumptions.get(self.levels.len()) else { break };
            self.assumed.push(assumption);
            self.decide(assumption);
        }
    }

    /// How many variables the last call has assigned.
    pub(crate) fn assigned(&self) -> usize {
        self.open_trail().len()
    }

    /// How many levels have the first of `assumptions` already.
    pub(super) fn shared_levels(&self, assumptions: &[Lit]) -> usize {
        self.assumed.iter().zip(assumptions).take_while(|(old, new)| old == new).count()
    }
}

/// 1, 1, 2, 1, 1, 2, 4, … from `term` 1 on (Luby, Sinclair and Zuckerman 1993).
fn luby(mut term: u32) -> u32 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use hornpac_testkit::generate::rng;
    use itertools::Itertools;
    use rand::Rng;

    use super::*;
    use crate::literal::normalize;
    use crate::solver::backend::Backend;

    #[test]
    fn long_searches_agree_with_varisat() -> Result<()> {
        let (cancel, mut verdicts, mut reductions) = (Cancel::new(), [0, 0], 0);
        for seed in 0..6 {
            let (mut rng, n) = (rng(seed), 140);
            let mut draw = |count| {
                (0..count).map(|_| Lit::new(rng.random_range(0..n), rng.random())).collect_vec()
            };
            let clauses = (0..4 * n).filter_map(|_| normalize(draw(3))).collect_vec();
            let (mut search, mut varisat) =
                (Search::new(n, &clauses), Backend::new(n, &clauses, &cancel)?);
            let (mut heuristics, mut core) = (Heuristics::new(&search), Vec::new());
            for round in 0..30 {
                let (assumptions, learned) = (draw(round % 6), search.long_literals());
                let call = (&assumptions[..], &draw(round)[..]);
                let finding = search.solve_thoroughly(&mut heuristics, call, u32::MAX, &cancel)?;
                let has_model = matches!(finding, Finding::Model);
                if has_model {
                    assert!(
                        clauses.iter().all(|clause| clause.iter().any(|&lit| search.holds(lit)))
                    );
                    assert!(assumptions.iter().all(|&lit| search.holds(lit)));
                } else {
                    search.core(&mut core);
                    assert!(core.iter().all(|lit| assumptions.contains(lit)));
                    assert!(!varisat.solve(&core)?);
                }
                verdicts[usize::from(has_model)] += 1;
                reductions += usize::from(search.long_literals() < learned);
            }
        }
        assert!(
            verdicts[0] > 30 && verdicts[1] > 30 && reductions > 5,
            "{verdicts:?} {reductions}"
        );
        Ok(())
    }
}
