//! One thread's answers about a satisfiable formula.

use std::sync::Arc;

use hornpac_core::{Answer, Cancel, Result, Rule, VarSet};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::backbone::Simplified;
use crate::literal::Lit;
use crate::models::Models;
use crate::patches::Patches;
use crate::solver::{Position, Solver};
use crate::work::Meter;

pub(crate) struct Session {
    formula: Arc<Simplified>,
    pub(crate) solver: Solver,
    models: Option<Models>,
    /// The patches that take a variable out of the base, and those that put one in.
    losses: Option<Patches>,
    has_negations: bool,
    gains: Option<Patches>,
    /// Varies the models that are stored. No answer depends on it.
    rng: ChaCha8Rng,
    assumptions: Vec<Lit>,
    candidates: Vec<Lit>,

    scratch: VarSet,
}

impl Session {
    pub(crate) fn new(
        formula: Arc<Simplified>,
        has_negations: bool,
        cancel: &Cancel,
        meter: Arc<Meter>,
    ) -> Self {
        Self {
            solver: Solver::sharing(Arc::clone(&formula.problem), cancel, meter),
            losses: None,
            has_negations,
            models: None,
            gains: None,
            rng: ChaCha8Rng::seed_from_u64(0),
            assumptions: Vec::new(),
            candidates: Vec::new(),

            scratch: formula.backbone.clone(),
            formula,
        }
    }

    pub(crate) fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        let projection = &self.formula.projection;
        self.assumptions.clear();
        self.assumptions.extend(projection.literals_of(rule.premise().iter().copied()));
        for head in rule.heads() {
            self.assumptions.truncate(rule.premise().len());
            self.assumptions.extend(projection.violation(&[], head));
            if self.solver.solve(&self.assumptions)? {
                self.formula.read_model(&self.solver.search, &mut self.scratch);
                return Ok(Answer::Refuted(self.scratch.clone()));
            }
        }
        Ok(Answer::Valid)
    }

    pub(crate) fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        if self.has_negations {
            let mut closure = set.clone();
            return Ok(self.close(&mut closure)? && closure == *set);
        }
        Ok(self.formula.backbone.is_subset(set)
            && self.consequences(set)?.is_some_and(<[Lit]>::is_empty))
    }

    pub(crate) fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        if self.has_negations {
            // A literal follows if its negation cannot be added. Only for false is that so of both.
            let n = set.variables() / 2;
            let conflicts = self.conflicts(set, &VarSet::full(2 * n))?;
            set.extend(conflicts.iter().map(|position| (position + n) % (2 * n)));
            return Ok(conflicts.len() <= n);
        }
        let Some(count) = self.consequences(set)?.map(<[Lit]>::len) else { return Ok(false) };
        let consequences = &self.assumptions[self.assumptions.len() - count..];
        set.extend(self.formula.projection.members_of(consequences.iter().copied()));
        set.union_with(&self.formula.backbone);
        Ok(true)
    }

    /// What `set` implies beyond itself and the backbone, or `None` for false. These literals
    /// are the last assumptions.
    fn consequences(&mut self, set: &VarSet) -> Result<Option<&[Lit]>> {
        if self.losses.is_none() {
            let removable = self.formula.base.difference(&self.formula.backbone);
            self.losses = Some(Patches::new(&self.formula, &mut self.solver, removable)?);
        }
        let consistent = self.assume(set)?;
        let Self { formula, solver, assumptions, candidates, losses, .. } = self;
        let (true, Some(losses)) = (consistent, losses) else { return Ok(None) };
        let (projection, search) = (&formula.projection, &solver.search);
        let kept = projection.literals_of(losses.suspects(formula, search, assumptions).iter());
        let in_model = search.flips().chain(kept.filter(|&lit| search.holds(lit)));
        let is_new = |&lit: &Lit| projection.position(lit).is_some_and(|at| !set.contains(at.0));
        candidates.clear();
        candidates.extend(in_model.filter(is_new));

        let given = assumptions.len();
        solver.add_implied(assumptions, candidates, |_| ())?;
        Ok(Some(&assumptions[given..]))
    }

    pub(crate) fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        let mut conflicts = among.clone();
        conflicts.intersect_with(&self.formula.dead);
        if set.is_subset(&self.formula.backbone) {
            return Ok(conflicts);
        }
        let (formula, absent) = (&self.formula, self.formula.base.complement());
        let gains = match self.gains.take() {
            Some(gains) => gains,
            None => Patches::new(formula, &mut self.solver, absent.difference(&formula.dead))?,
        };
        let consistent = self.assume(set);
        let Self { formula, solver, models, rng, assumptions, candidates, scratch, .. } = self;
        let gains = self.gains.insert(gains);
        if !consistent? {
            return Ok(among.clone());
        }
        let mut open = gains.suspects(formula, &solver.search, assumptions).clone();
        let projection = &formula.projection;
        let absence = |member| !projection.literal(Position(member));
        open.extend(projection.members_of(solver.search.flips().map(|flip| !flip)));
        open.intersect_with(among);
        for variable in open.clone().iter().filter(|&v| solver.search.is_forced(absence(v))) {
            conflicts.insert(variable);
            open.remove(variable);
        }
        let models = models.get_or_insert_with(|| Models::new(set.variables()));
        models.remove_compatible(projection.members_of(assumptions.iter().copied()), &mut open);
        candidates.clear();
        candidates.extend(open.iter().map(absence));
        candidates.shuffle(rng);

        let given = assumptions.len();
        solver.add_implied(assumptions, candidates, |search| {
            formula.read_model(search, scratch);
            models.add(scratch);
        })?;
        conflicts.extend(projection.members_of(assumptions[given..].iter().map(|&lit| !lit)));
        Ok(conflicts)
    }

    pub(crate) fn compatible(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
    ) -> Result<Vec<usize>> {
        let Self { formula, solver, assumptions, .. } = self;
        let (mut kept, mut has_model) = (Vec::new(), false);
        assumptions.clear();
        while kept.len() < most
            && let Some(candidate) = candidates.next()
        {
            if candidate >= formula.base.variables() {
                Rule::conflict([candidate]).check_within(formula.base.variables())?;
            }
            if formula.dead.contains(candidate) {
                continue;
            }
            let lit = formula.projection.literal(Position(candidate));
            assumptions.push(lit);
            has_model = (has_model && solver.holds(lit)) || solver.solve(assumptions)?;
            if has_model {
                kept.push(candidate);
            } else {
                assumptions.pop();
            }
        }
        Ok(kept)
    }

    pub(crate) fn minimal_premise(
        &mut self,
        premise: &[usize],
        head: Option<usize>,
    ) -> Result<Vec<usize>> {
        let Self { formula, solver, assumptions, candidates, .. } = self;
        assumptions.clear();
        assumptions.extend(formula.projection.violation(&[], head));
        candidates.clear();
        candidates.extend(formula.projection.literals_of(premise.iter().copied()));
        let needed = solver.minimal_core(assumptions, candidates)?;
        Ok(needed.into_iter().map(|place| premise[place]).collect())
    }

    /// Makes `set` the assumptions, and tells whether they have a model.
    #[inline]
    fn assume(&mut self, set: &VarSet) -> Result<bool> {
        if set.intersects(&self.formula.dead) {
            return Ok(false);
        }
        self.assumptions.clear();
        self.assumptions
            .extend(self.formula.projection.literals_of(set.difference(&self.formula.backbone)));
        self.solver.solve(&self.assumptions)
    }
}
