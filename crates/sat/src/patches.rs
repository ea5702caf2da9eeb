//! Telling without a search that a model can also have a variable, or do without one.
//!
//! A variable's *patch* is the set of flips that lead from the base to a model in which that
//! variable has its other value. A model *takes* a patch by making those flips too.
//!
//! Invariant: a model of the assumptions stays one if it takes the patch of a variable that is no
//! *suspect*. A clause in which the model has flipped a literal to true keeps it, since patches only
//! move away from the base. A clause whose true literals of the base the model has left alone holds
//! for the reason that it holds in the patched base. For each other clause, and each assumption, one
//! true literal is set aside as *needed*, and every patch that flips one of those is a suspect.
//!
//! Take (a ∨ b) and the base {a, b, c}, where each patch flips just its own variable.
//! The model {b, c} has flipped a, so the clause needs b, and b is a suspect.
//! c is none, so {b} is a model too, and no search is needed to see that c is not implied.
//!
//! Equivalent literals flip together, so they share a patch, and one of them stands for all.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornpac_core::{Result, VarSet};
use itertools::Itertools;

use crate::classes::Classes;
use crate::literal::Lit;
use crate::search::Search;
use crate::solver::{Problem, Solver};

/// The flips that are stored over all patches.
const MOST_FLIPS: usize = 1 << 24;

/// The patches for some literals. Threads find them together, and then share them.
pub(crate) struct Patches {
    /// For each patch: the literal that it makes true, and the positions that it serves.
    goals: Vec<(Lit, Vec<u32>)>,
    /// For each patch: the variables that it flips, or `None` if there was no room.
    flips: Vec<OnceLock<Option<Box<[u32]>>>>,
    next: AtomicUsize,
    stored: AtomicUsize,
    positions: usize,
    index: OnceLock<Index>,
}

struct Index {
    /// For each variable: the patches that flip it.
    flipped_by: Vec<Vec<u32>>,
    /// The same as a set, for each variable that many patches flip.
    dense: Vec<Option<VarSet>>,
    /// The patches for which there was no room.
    unknown: VarSet,
    /// For each variable: the clauses that would be exposed to a patch if it were flipped.
    exposed: Vec<Vec<u32>>,
}

impl Patches {
    /// The patches that make each of the `wanted` literals true, which the base must lack. Each
    /// serves one of `positions` positions. None is looked for yet.
    pub(crate) fn new(
        wanted: impl Iterator<Item = (usize, Lit)>,
        positions: usize,
        classes: &Classes,
    ) -> Self {
        let by_class = wanted
            .map(|(position, lit)| (classes.of(lit), position as u32))
            .sorted_unstable()
            .collect_vec();
        let goal =
            |same: &[(Lit, u32)]| (same[0].0, same.iter().map(|&(_, position)| position).collect());
        let goals = by_class.chunk_by(|a, b| a.0 == b.0).map(goal).collect_vec();
        let (next, stored, index) = Default::default();
        Self { flips: vec![OnceLock::new(); goals.len()], goals, next, stored, positions, index }
    }

    /// Finds the patches that are still missing.
    pub(crate) fn complete(
        &self,
        problem: &Problem,
        classes: &Classes,
        solver: &mut Solver,
    ) -> Result<()> {
        if self.index.get().is_some() {
            return Ok(());
        }
        // The second round is for those that another thread has taken and not finished.
        let untaken = std::iter::repeat_with(|| self.next.fetch_add(1, Relaxed));
        for patch in
            untaken.take_while(|&patch| patch < self.goals.len()).chain(0..self.goals.len())
        {
            if self.flips[patch].get().is_none() {
                let is_found = self.stored.load(Relaxed) <= MOST_FLIPS
                    && solver.solve(&[self.goals[patch].0])?;
                let own = solver.search.flips().filter(|&flip| classes.of(flip) == flip);
                let flips: Option<Box<[u32]>> =
                    is_found.then(|| own.map(|flip| flip.variable() as u32).collect());
                self.stored.fetch_add(flips.as_ref().map_or(0, |flips| flips.len()), Relaxed);
                self.flips[patch].get_or_init(|| flips);
            }
        }
        self.index.get_or_init(|| self.build_index(problem, classes));
        Ok(())
    }

    fn build_index(&self, problem: &Problem, classes: &Classes) -> Index {
        let mut flipped_by = vec![Vec::new(); problem.variables];
        let mut unknown = VarSet::empty(self.goals.len());
        for (patch, flips) in self.flips.iter().enumerate() {
            let Some(Some(flips)) = flips.get() else {
                unknown.insert(patch);
                continue;
            };
            for &variable in flips {
                flipped_by[variable as usize].push(patch as u32);
            }
        }
        let mut exposed = vec![Vec::new(); problem.variables];
        for (place, clause) in (0..).zip(&problem.clauses) {
            let supports = || clause.iter().filter(|&&lit| problem.search.in_base(lit));
            let is_patched =
                |&lit: &Lit| usize::from(!flipped_by[classes.of(lit).variable()].is_empty());
            let patched: usize = supports().map(is_patched).sum();
            for lit in supports().filter(|lit| patched > is_patched(lit)) {
                exposed[lit.variable()].push(place);
            }
        }
        let as_set = |list: &Vec<u32>| {
            let is_long = list.len() > self.goals.len() / 32;
            is_long.then(|| VarSet::of(self.goals.len(), list.iter().map(|&patch| patch as usize)))
        };
        Index { dense: flipped_by.iter().map(as_set).collect(), flipped_by, unknown, exposed }
    }

    /// The positions whose patch may not fit the model of `assumptions` that `search` has just found.
    /// The patches must be [complete](Self::complete).
    pub(crate) fn suspects(
        &self,
        problem: &Problem,
        classes: &Classes,
        search: &Search,
        assumptions: &[Lit],
    ) -> VarSet {
        let Index { flipped_by, dense, unknown, exposed } =
            self.index.get().expect("the patches are complete");
        let variable = |lit: Lit| classes.of(lit).variable();
        // The variables that a patch must not flip.
        let kept = assumptions.iter().filter(|&&lit| search.in_base(lit));
        let mut needed = VarSet::of(problem.variables, kept.map(|&lit| variable(lit)));
        'clauses: for &clause in search.flips().flat_map(|flip| &exposed[flip.variable()]) {
            let mut safest = None;
            for &lit in problem.clauses[clause as usize].iter().filter(|&&lit| search.holds(lit)) {
                // A patch flips no literal back, and one that is needed anyway costs nothing more.
                if !search.in_base(lit) || needed.contains(variable(lit)) {
                    continue 'clauses;
                }
                let risk = (flipped_by[variable(lit)].len(), variable(lit));
                safest = Some(safest.map_or(risk, |least| risk.min(least)));
            }
            needed.extend(safest.map(|(_, variable)| variable));
        }
        let mut patches = unknown.clone();
        for variable in needed.iter() {
            match &dense[variable] {
                Some(set) => patches.union_with(set),
                None => patches.extend(flipped_by[variable].iter().map(|&patch| patch as usize)),
            }
        }
        let positions = patches.iter().flat_map(|patch| &self.goals[patch].1);
        VarSet::of(self.positions, positions.map(|&position| position as usize))
    }
}
