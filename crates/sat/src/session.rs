//! One thread's answers about a satisfiable formula.

use std::sync::Arc;

use hornpac_core::{Answer, Cancel, Result, Rule, VarSet};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::backbone::Simplified;
use crate::engine::{Engine, Meter};
use crate::literal::Lit;
use crate::models::Models;
use crate::patches::Patches;

pub(crate) struct Session {
    formula: Arc<Simplified>,
    pub(crate) engine: Engine,
    models: Option<Models>,
    /// The patches that take a variable out of the base, and those that put one in.
    losses: Patches,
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
        cancel: &Cancel,
        meter: Arc<Meter>,
    ) -> Result<Self> {
        let mut engine = Engine::new(Arc::clone(&formula.problem), cancel, meter);
        let removable = formula.base.difference(&formula.core).map(Lit::negative);
        Ok(Self {
            losses: Patches::new(&formula, &mut engine, removable)?,
            engine,
            models: None,
            gains: None,
            rng: ChaCha8Rng::seed_from_u64(0),
            assumptions: Vec::new(),
            candidates: Vec::new(),

            scratch: formula.core.clone(),
            formula,
        })
    }

    pub(crate) fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        self.assumptions.clear();
        self.assumptions.extend(rule.premise().iter().copied().map(Lit::positive));
        for head in rule.heads() {
            self.assumptions.truncate(rule.premise().len());
            self.assumptions.extend(head.map(Lit::negative));
            if self.engine.solve(&self.assumptions)? {
                self.formula.read_model(&self.engine.search, &mut self.scratch);
                return Ok(Answer::Refuted(self.scratch.clone()));
            }
        }
        Ok(Answer::Valid)
    }

    pub(crate) fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        Ok(self.formula.core.is_subset(set)
            && self.consequences(set)?.is_some_and(<[Lit]>::is_empty))
    }

    pub(crate) fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        let Some(consequences) = self.consequences(set)? else { return Ok(false) };
        set.extend(consequences.iter().map(|lit| lit.variable()));
        set.union_with(&self.formula.core);
        Ok(true)
    }

    /// What `set` implies beyond itself and the core, or `None` for false.
    fn consequences(&mut self, set: &VarSet) -> Result<Option<&[Lit]>> {
        if !self.assume(set)? {
            return Ok(None);
        }
        let Self { formula, engine, assumptions, candidates, losses, .. } = self;
        let kept = losses.suspects(formula, &engine.search, assumptions).iter().map(Lit::positive);
        let gained = engine
            .search
            .flips()
            .filter(|lit| lit.is_positive() && lit.variable() < set.variables());
        let in_model = gained.chain(kept.filter(|&lit| engine.search.holds(lit)));
        candidates.clear();
        candidates.extend(in_model.filter(|lit| !set.contains(lit.variable())));

        let given = assumptions.len();
        engine.add_implied(assumptions, candidates, |_| ())?;
        Ok(Some(&assumptions[given..]))
    }

    pub(crate) fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        let mut conflicts = among.clone();
        conflicts.intersect_with(&self.formula.dead);
        if set.is_subset(&self.formula.core) {
            return Ok(conflicts);
        }
        let (formula, absent) = (&self.formula, self.formula.base.complement());
        let gains = match self.gains.take() {
            Some(gains) => gains,
            None => Patches::new(
                formula,
                &mut self.engine,
                absent.difference(&formula.dead).map(Lit::positive),
            )?,
        };
        let consistent = self.assume(set);
        let Self { formula, engine, models, rng, assumptions, candidates, scratch, .. } = self;
        let gains = self.gains.insert(gains);
        if !consistent? {
            return Ok(among.clone());
        }
        let mut open = gains.suspects(formula, &engine.search, assumptions).clone();
        open.extend(engine.search.flips().map(Lit::variable).filter(|&v| formula.base.contains(v)));
        open.intersect_with(among);
        for variable in open.clone().iter().filter(|&v| engine.search.is_forced(Lit::negative(v))) {
            conflicts.insert(variable);
            open.remove(variable);
        }
        let models = models.get_or_insert_with(|| Models::new(set.variables()));
        models.remove_compatible(assumptions.iter().map(|lit| lit.variable()), &mut open);
        candidates.clear();
        candidates.extend(open.iter().map(Lit::negative));
        candidates.shuffle(rng);

        let given = assumptions.len();
        engine.add_implied(assumptions, candidates, |search| {
            formula.read_model(search, scratch);
            models.add(scratch);
        })?;
        conflicts.extend(assumptions[given..].iter().map(|lit| lit.variable()));
        Ok(conflicts)
    }

    /// A variable outside the last core can go without a call, and the result is the same.
    pub(crate) fn minimal_premise(
        &mut self,
        premise: &[usize],
        head: Option<usize>,
    ) -> Result<Vec<usize>> {
        let Self { engine, assumptions, candidates: core, .. } = self;
        let mut suffices =
            |needed: &[usize], rest: &[usize], core: &mut Vec<Lit>| -> Result<bool> {
                assumptions.clear();
                assumptions.extend(head.map(Lit::negative));
                // Backwards, so that cores tend to hold the variables that are dropped last.
                assumptions
                    .extend(needed.iter().chain(rest.iter().rev()).copied().map(Lit::positive));
                if engine.solve(assumptions)? {
                    return Ok(false);
                }
                engine.core(assumptions, core).map(|()| true)
            };
        if !suffices(&[], premise, core)? {
            return Ok(premise.to_vec());
        }
        let mut needed = Vec::new();
        for (place, &variable) in premise.iter().enumerate() {
            if core.contains(&Lit::positive(variable))
                && !suffices(&needed, &premise[place + 1..], core)?
            {
                needed.push(variable);
            }
        }
        Ok(needed)
    }

    /// Makes `set` the assumptions, and tells whether they have a model.
    #[inline]
    fn assume(&mut self, set: &VarSet) -> Result<bool> {
        if set.intersects(&self.formula.dead) {
            return Ok(false);
        }
        self.assumptions.clear();
        self.assumptions.extend(set.difference(&self.formula.core).map(Lit::positive));
        self.engine.solve(&self.assumptions)
    }
}
