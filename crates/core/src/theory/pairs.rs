//! From the reduced "requires" and "excludes" graphs to the full ones.

use super::{Chainer, Theory};
use crate::{Cancel, Result, Rule, VarSet};

/// The sizes of the graphs that [`Theory::all_pairs`] lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PairCounts {
    /// Variables that are always true.
    pub core: u64,
    /// Variables that are never true.
    pub dead: u64,
    /// Ordered pairs of which the first implies the second.
    pub requires: u64,
    /// Unordered pairs that conflict.
    pub excludes: u64,
}

/// What one variable has to do with the others.
enum Neighbours<'a> {
    Dead,
    /// `required` has the variable itself too.
    Alive {
        required: &'a [usize],
        excluded: &'a [usize],
    },
}

impl Theory {
    /// All that follows in at most two literals from the rules of at most two literals, sorted:
    /// what is always true, each variable that is never true, all that each of the others requires,
    /// and each pair of them that conflicts. It fails only if it is cancelled.
    pub fn all_pairs(&self, cancel: &Cancel) -> Result<Vec<Rule>> {
        let short = self.short_rules();
        if short.contradictory {
            return Ok(vec![Rule::conflict([])]);
        }
        let mut rules = vec![Rule::new([], short.facts.iter())];
        short.visit_pairs(cancel, |a, neighbours| match neighbours {
            Neighbours::Dead => rules.push(Rule::conflict([a])),
            Neighbours::Alive { required, excluded } => {
                rules.push(Rule::new([a], required.iter().copied()));
                rules.extend(excluded.iter().filter(|&&b| a < b).map(|&b| Rule::conflict([a, b])));
            }
        })?;
        rules.retain(|rule| rule.heads().next().is_some());
        rules.sort_unstable();
        Ok(rules)
    }

    /// Counts what [`all_pairs`](Self::all_pairs) lists, without the memory for it. It fails only if
    /// it is cancelled.
    pub fn count_pairs(&self, cancel: &Cancel) -> Result<PairCounts> {
        let short = self.short_rules();
        if short.contradictory {
            return Ok(PairCounts::default());
        }
        let mut counts = PairCounts { core: short.facts.len() as u64, ..PairCounts::default() };
        short.visit_pairs(cancel, |_, neighbours| match neighbours {
            Neighbours::Dead => counts.dead += 1,
            Neighbours::Alive { required, excluded } => {
                counts.requires += required.len() as u64 - 1;
                counts.excludes += excluded.len() as u64;
            }
        })?;
        Ok(PairCounts { excludes: counts.excludes / 2, ..counts })
    }

    fn short_rules(&self) -> Self {
        let mut short = self.without_rules();
        short.extend(self.rules().filter(|rule| rule.literals() <= 2).cloned());
        short
    }

    /// The variables whose closure is false. All that a live one requires is alive, and needs no closure.
    fn dead_among_short(&self, cancel: &Cancel) -> Result<VarSet> {
        let (mut chainer, mut dead) = (Chainer::new(self.variables()), self.facts.complement());
        // A feature model lists children after their parents.
        for variable in (0..self.variables()).rev() {
            cancel.check()?;
            if dead.contains(variable) && chainer.close_list(self, [variable]) {
                for &alive in chainer.trail() {
                    dead.remove(alive);
                }
            }
        }
        Ok(dead)
    }

    /// Shows the neighbours of each variable that is no fact. All rules must be short.
    fn visit_pairs(
        &self,
        cancel: &Cancel,
        mut visit: impl FnMut(usize, Neighbours<'_>),
    ) -> Result<()> {
        let n = self.variables();
        let (mut children, mut rivals) = (vec![Vec::new(); n], vec![Vec::new(); n]);
        let mut has_parent = VarSet::empty(n);
        for rule in self.rules() {
            match (rule.premise(), rule.conclusion()) {
                // Over literals, what a variable excludes is among what it requires.
                (&[a, b], None) if !self.has_negations() => {
                    rivals[a].push(b);
                    rivals[b].push(a);
                }
                (&[child], Some(parents)) => {
                    has_parent.insert(child);
                    for &parent in parents {
                        children[parent].push(child);
                    }
                }
                _ => {}
            }
        }
        let (mut chainer, dead) = (Chainer::new(n), self.dead_among_short(cancel)?);
        for variable in dead.iter() {
            if !self.has_negations() || !self.facts.contains(self.opposite(variable)) {
                visit(variable, Neighbours::Dead);
            }
        }
        // A child has all the neighbours of its parent, so a walk down the graph only adds to them.
        let mut unseen = self.facts.complement();
        unseen.subtract(&dead);
        let roots = unseen.difference(&has_parent).chain(unseen.iter());
        let (mut excluded, mut by_age, mut open) = (VarSet::empty(n), Vec::new(), Vec::new());
        chainer.start(self);
        let mut steps: Vec<_> = roots.map(|root| (root, chainer.mark(), 0)).collect();
        steps.reverse();
        while let Some((variable, mark, inherited)) = steps.pop() {
            if !unseen.contains(variable) {
                continue;
            }
            cancel.check()?;
            unseen.remove(variable);
            chainer.undo(mark);
            by_age.drain(inherited..).for_each(|other| excluded.remove(other));
            let known = chainer.trail().len();
            chainer.add(self, variable);
            // A variable excludes all that requires a rival of something that it requires.
            open.extend(chainer.trail()[known..].iter().flat_map(|&required| &rivals[required]));
            while let Some(other) = open.pop() {
                if !dead.contains(other) && excluded.insert(other) {
                    by_age.push(other);
                    open.extend(&children[other]);
                }
            }
            visit(variable, Neighbours::Alive { required: chainer.trail(), excluded: &by_age });
            steps.extend(
                children[variable].iter().map(|&child| (child, chainer.mark(), by_age.len())),
            );
        }
        Ok(())
    }
}
