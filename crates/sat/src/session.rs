//! One thread's answers about a satisfiable formula.

use std::sync::Arc;

use hornpac_core::oracle::Prefix;
use hornpac_core::{Answer, Cancel, Result, Rule, VarSet};
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use crate::backbone::Simplified;
use crate::dense::Pairs;
use crate::literal::Lit;
use crate::solver::{Position, Solver};
use crate::witnesses::Witnesses;
use crate::work::Meter;

/// After a search with this many assignments, it pays to find models for later queries too.
const COSTLY: usize = 300;
/// Closures of this size are remembered while variables are listed, up to this many of them.
const LARGE_CLOSURE: usize = 256;
const MOST_CLOSURES: usize = 1024;
/// If the dense models leave more candidates than this, a search leaves fewer.
const FEW: usize = 500;

pub(crate) struct Session {
    pub(crate) formula: Arc<Simplified>,
    pub(crate) pairs: Option<Arc<Pairs>>,
    pub(crate) solver: Solver,
    /// A solver whose base is the end of the last chain.
    walker: Option<Solver>,
    has_negations: bool,
    /// The position that the next query is said to be about.
    single: Option<usize>,
    /// There are some only while the queries are about single variables, one after another.
    witnesses: Option<Witnesses>,
    /// The witnesses in between.
    resting: Option<Witnesses>,
    /// By their assumptions. Every member of a large class has the same.
    closures: FxHashMap<Vec<Lit>, VarSet>,
    assumptions: Vec<Lit>,
    /// The same by index, to find repeats.
    assumed: VarSet,
    candidates: Vec<Lit>,
}

impl Session {
    pub(crate) fn new(
        formula: Arc<Simplified>,
        has_negations: bool,
        cancel: &Cancel,
        meter: Arc<Meter>,
    ) -> Self {
        let solver = Solver::sharing(Arc::clone(&formula.problem), cancel, meter);
        let (closures, assumptions, candidates) = Default::default();
        Self {
            assumed: VarSet::empty(2 * formula.problem.visible),
            formula,
            pairs: None,
            solver,
            walker: None,
            has_negations,
            single: None,
            witnesses: None,
            resting: None,
            closures,
            assumptions,
            candidates,
        }
    }

    pub(crate) fn set_cancel(&mut self, cancel: &Cancel) {
        for solver in self.walker.iter_mut().chain([&mut self.solver]) {
            solver.set_cancel(cancel);
        }
    }

    /// The closure of `set` and the literals that it rules out, if those are the anticipated position's.
    fn as_single(&self, set: &VarSet) -> Option<(VarSet, &[Lit])> {
        let (pairs, single) = (self.pairs.as_ref()?, self.single.filter(|&at| set.contains(at))?);
        let mut closure = self.formula.backbone.clone();
        closure.extend(
            self.formula.projection.members_of(pairs.rivals(single).iter().map(|&lit| !lit)),
        );
        set.is_subset(&closure).then(|| (closure, pairs.rivals(single)))
    }

    pub(crate) fn anticipate(&mut self, positions: &[usize]) {
        self.single = positions.first().copied();
        if self.pairs.is_some() {
            return;
        }
        let witnesses = self.witnesses.take().or(self.resting.take());
        if positions.is_empty() {
            self.resting = witnesses;
            return;
        }
        let witnesses =
            self.witnesses.insert(witnesses.unwrap_or_else(|| Witnesses::new(&self.formula)));
        witnesses.upcoming.clear();
        if self.solver.search.assigned() > COSTLY {
            witnesses.upcoming.extend(positions);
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
                let mut model = VarSet::empty(0);
                self.formula.read_model(&self.solver.search, &mut model);
                return Ok(Answer::Refuted(model));
            }
        }
        Ok(Answer::Valid)
    }

    pub(crate) fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        let mut closure = set.clone();
        Ok(self.formula.backbone.is_subset(set) && self.close(&mut closure)? && closure == *set)
    }

    pub(crate) fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        set.union_with(&self.formula.backbone);
        if *set == self.formula.backbone {
            return Ok(true);
        }
        if let Some((closure, _)) = self.as_single(set) {
            *set = closure;
            return Ok(true);
        }
        if self.has_negations {
            // A literal follows if its negation cannot be added. Only for false is that so of both.
            let n = set.variables() / 2;
            if set.len() >= n {
                return Ok(self.assume(set) && self.solver.solve(&self.assumptions)?);
            }
            let conflicts = self.conflicts(set, &VarSet::full(2 * n))?;
            set.extend(conflicts.iter().map(|at| if at < n { at + n } else { at - n }));
            return Ok(conflicts.len() <= n);
        }
        if !self.assume(set) {
            return Ok(false);
        }
        if self.pairs.is_some() {
            // In a compact formula, a literal stands for all the positions of its class.
            set.extend(self.formula.projection.members_of(self.assumptions.iter().copied()));
        }
        if let Some(closure) =
            self.witnesses.as_ref().and_then(|_| self.closures.get(&self.assumptions))
        {
            set.clone_from(closure);
            return Ok(true);
        }
        let given = self.assumptions.len();
        if !self.list_consequences(set)? {
            return Ok(false);
        }
        let Self { formula, solver, assumptions, candidates, witnesses, closures, .. } = self;
        match witnesses.as_mut().filter(|witnesses| !witnesses.upcoming.is_empty()) {
            Some(witnesses) => solver.add_implied(assumptions, candidates, witnesses)?,
            None => solver.add_implied(assumptions, candidates, &mut ())?,
        }
        set.extend(formula.projection.members_of(assumptions[given..].iter().copied()));
        if witnesses.is_some() && assumptions.len() - given >= LARGE_CLOSURE {
            if closures.len() == MOST_CLOSURES {
                closures.clear();
            }
            closures.insert(assumptions[..given].into(), set.clone());
        }
        Ok(true)
    }

    /// Makes the candidates all that `set`, which is assumed, may imply beyond itself. Returns
    /// whether it has a model.
    fn list_consequences(&mut self, set: &VarSet) -> Result<bool> {
        let Self { formula, pairs, solver, assumptions, candidates, witnesses, .. } = self;
        let projection = &formula.projection;
        let is_new = |&lit: &Lit| projection.position(lit).is_some_and(|at| !set.contains(at.0));
        candidates.clear();
        if let Some(witnesses) =
            witnesses.as_ref().filter(|witnesses| !witnesses.upcoming.is_empty())
            && let Some(common) = witnesses.models.common(set.difference(&formula.backbone))
        {
            candidates.extend(projection.literals_of(common.difference(set)));
            return Ok(true);
        }
        if let Some(common) = pairs.as_ref().and_then(|pairs| pairs.candidates(assumptions)) {
            candidates.extend(common.filter(is_new).take(FEW + 1));
            if candidates.len() <= FEW {
                return Ok(true);
            }
            candidates.clear();
        }
        formula.losses().complete(&formula.problem, formula.classes(), solver)?;
        if !solver.solve(assumptions)? {
            return Ok(false);
        }
        let search = &solver.search;
        let suspects =
            formula.losses().suspects(&formula.problem, formula.classes(), search, assumptions);
        let kept = projection
            .distinct_literals_of(suspects.difference(set))
            .filter(|&lit| search.holds(lit));
        candidates.extend(search.flips().filter(is_new).chain(kept));
        Ok(true)
    }

    pub(crate) fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        let mut conflicts = among.clone();
        conflicts.intersect_with(&self.formula.dead);
        if set.is_subset(&self.formula.backbone) {
            return Ok(conflicts);
        }
        if let Some((_, rivals)) = self.as_single(set) {
            conflicts.extend(self.formula.projection.members_of(rivals.iter().copied()));
            conflicts.intersect_with(among);
            return Ok(conflicts);
        }
        if !self.assume(set) {
            return Ok(among.clone());
        }
        let Self { formula, solver, witnesses, assumptions, candidates, .. } = self;
        formula.gains().complete(&formula.problem, formula.classes(), solver)?;
        if !solver.solve(assumptions)? {
            return Ok(among.clone());
        }
        let (projection, search) = (&formula.projection, &solver.search);
        let absence = |member| !projection.literal(Position(member));
        let mut open =
            formula.gains().suspects(&formula.problem, formula.classes(), search, assumptions);
        open.extend(projection.members_of(search.flips().map(|flip| !flip)));
        open.intersect_with(among);
        conflicts.extend(open.iter().filter(|&member| search.is_forced(absence(member))));
        open.subtract(&conflicts);
        if let Some(witnesses) = witnesses {
            witnesses.models.remove_compatible(set.difference(&formula.backbone), &mut open);
        }
        candidates.clear();
        candidates.extend(open.iter().map(absence).filter(|&lit| search.holds(lit)));
        let given = assumptions.len();
        match witnesses {
            Some(witnesses) => {
                candidates.shuffle(&mut witnesses.rng);
                solver.add_implied(assumptions, candidates, witnesses)?;
            }
            None => solver.add_implied(assumptions, candidates, &mut ())?,
        }
        conflicts.extend(projection.members_of(assumptions[given..].iter().map(|&lit| !lit)));
        conflicts.intersect_with(among);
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
            let lit = formula.projection.literal(Position(candidate));
            if formula.dead.contains(candidate) || (has_model && solver.search.is_forced(!lit)) {
                continue;
            }
            assumptions.push(lit);
            has_model = (has_model && solver.search.extend(lit)) || solver.solve(assumptions)?;
            if has_model {
                kept.push(candidate);
            } else {
                assumptions.pop();
            }
        }
        Ok(kept)
    }

    /// It walks back from a model of `chosen`, so each question is a small repair of that model. `None`
    /// if there is no such model.
    pub(crate) fn implied_by_prefixes(
        &mut self,
        chosen: &[usize],
        prefixes: &[Prefix<'_>],
    ) -> Result<Option<Vec<(usize, usize)>>> {
        let Self { formula, solver, walker, assumptions, candidates, .. } = self;
        let (projection, mut implied) = (&formula.projection, Vec::new());
        assumptions.clear();
        assumptions.extend(projection.literals_of(chosen.iter().copied()));
        if !solver.solve(assumptions)? {
            return Ok(None);
        }
        let walker = walker.get_or_insert_with(|| solver.sibling());
        walker.search.set_base_from(&solver.search);
        for &Prefix { size, candidates: heads } in prefixes.iter().rev() {
            assumptions.truncate(size);
            candidates.clear();
            candidates.extend(projection.literals_of(heads.iter().copied()));
            walker.add_implied(assumptions, candidates, &mut ())?;
            let is_implied =
                |&&head: &&usize| assumptions[size..].contains(&projection.literal(Position(head)));
            implied.extend(heads.iter().rev().filter(is_implied).map(|&head| (size, head)));
        }
        implied.reverse();
        Ok(Some(implied))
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

    /// Makes the classes of `set` the assumptions, unless it has a dead position.
    #[inline]
    fn assume(&mut self, set: &VarSet) -> bool {
        let Self { formula, assumptions, assumed, .. } = self;
        if set.intersects(&formula.dead) {
            return false;
        }
        let (literals, classes) =
            (formula.projection.literals_of(set.difference(&formula.backbone)), formula.classes());
        assumptions.clear();
        assumed.clear();
        assumptions
            .extend(literals.map(|lit| classes.of(lit)).filter(|lit| assumed.insert(lit.index())));
        true
    }
}

#[cfg(test)]
impl Session {
    /// Whether models are being found for later queries, and whether a closure is remembered.
    pub(crate) fn shortcuts(&self) -> [bool; 2] {
        [
            self.witnesses.as_ref().is_some_and(|witnesses| !witnesses.upcoming.is_empty()),
            !self.closures.is_empty(),
        ]
    }
}
