//! The public face of a formula. It checks arguments and leaves the solving to a session.

use std::fmt;
use std::sync::Arc;

use hornpac_core::oracle::{Factory, Prefix};
use hornpac_core::{Answer, Cancel, Error, Oracle, Result, Rule, VarSet};

use crate::compact::compact;
use crate::dense::{self, Pairs};
use crate::formula::Formula;
use crate::plain::Plain;
use crate::session::Session;
use crate::solver::{Position, Projection, Solver};
use crate::{Cnf, Work};

/// The domain whose models are those of a formula, cut down to a vocabulary.
///
/// Nothing is solved before the first query. Each clone has a solver of its own.
///
/// ```
/// use hornpac_core::{Oracle, VarSet};
/// use hornpac_sat::{Cnf, CnfOracle};
///
/// // (¬a ∨ c)(¬b ∨ c)(a ∨ b): c always holds.
/// let mut oracle = CnfOracle::new(&Cnf::of(3, [[-1, 3], [-2, 3], [1, 2]]));
/// assert_eq!(oracle.closure(&VarSet::empty(3))?, Some(VarSet::of(3, [2])));
/// # Ok::<(), hornpac_core::Error>(())
/// ```
pub struct CnfOracle {
    pub(crate) formula: Arc<Formula>,
    session: Option<Session>,
    /// Once there is a compact formula, this answers all that the domain alone determines.
    compact: Option<Session>,
    cancel: Cancel,
}

impl CnfOracle {
    /// The oracle over all variables: its variable `i` is the formula's `i + 1`.
    pub fn new(cnf: &Cnf) -> Self {
        let all: Vec<usize> = (1..=cnf.variables()).collect();
        Self::projected(cnf, &all).expect("each variable is listed once")
    }

    /// The oracle whose variable `i` is the formula's `vocabulary[i]`. The formula's other
    /// variables are existentially quantified. It fails on a number that is unknown or repeated.
    pub fn projected(cnf: &Cnf, vocabulary: &[usize]) -> Result<Self> {
        Ok(Self::sharing(&Arc::new(Formula::new(cnf, vocabulary)?)))
    }

    /// The same domain over literals: after its n variables come their n negations.
    #[must_use]
    pub fn with_negations(&self) -> Self {
        if self.formula.has_negations {
            self.clone()
        } else {
            Self::sharing(&Arc::new(self.formula.with_negations()))
        }
    }

    /// An oracle for the same domain that puts every query to varisat, with no layer in front. It is
    /// far slower, and a check on this one.
    pub fn varisat_alone(&self) -> impl Oracle + use<> {
        Plain::new(&self.formula)
    }

    /// The work done so far by this oracle and all its copies.
    pub fn work(&self) -> Work {
        self.formula.work()
    }

    /// [`Oracle::factory`] with the copies' own type. It can be sent to other threads, as an oracle
    /// cannot.
    pub fn copier(&self) -> impl Fn() -> Self + Send + Sync + use<> {
        let formula = Arc::clone(&self.formula);
        move || Self::sharing(&formula)
    }

    pub(crate) fn sharing(formula: &Arc<Formula>) -> Self {
        Self { formula: Arc::clone(formula), session: None, compact: None, cancel: Cancel::new() }
    }

    /// The fastest session, or `None` if the formula is unsatisfiable.
    #[inline]
    pub(crate) fn session(&mut self) -> Result<Option<&mut Session>> {
        let Some((compact, pairs)) = self.formula.dense.get() else { return self.first_session() };
        let Self { formula, cancel, .. } = &self;
        if self.compact.is_none() {
            let mut session = Session::new(
                Arc::clone(compact),
                formula.has_negations,
                cancel,
                formula.new_meter(),
            );
            session.pairs = Some(Arc::clone(pairs));
            self.compact = Some(session);
        }
        Ok(self.compact.as_mut())
    }

    /// The session whose models do not depend on what other copies have been asked.
    #[inline]
    fn first_session(&mut self) -> Result<Option<&mut Session>> {
        if self.session.is_none() {
            let simplified = self.formula.simplified(&self.cancel)?;
            let Self { formula, cancel, .. } = self;
            let start =
                |shared| Session::new(shared, formula.has_negations, cancel, formula.new_meter());
            self.session = simplified.map(start);
        }
        Ok(self.session.as_mut())
    }

    /// The solver, once the formula has turned out hard. A session's shortcuts are then of no use,
    /// since they count on models near the base.
    #[inline]
    fn hard_solver(&mut self) -> Option<(&mut Solver, &Projection)> {
        let Session { solver, formula, .. } = self.compact.as_mut().or(self.session.as_mut())?;
        solver.is_hard().then_some((solver, &formula.projection))
    }

    /// Finds all pairs from dense models, for this oracle and its copies.
    pub(crate) fn find_pairs(
        &mut self,
        threads: usize,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<()> {
        let Some(Session { formula, solver, .. }) = self.first_session()? else { return Ok(()) };
        let compact = compact(formula, &solver.cancel)?;
        let pairs = Pairs::find(&compact, solver, threads, progress)?;
        self.formula.dense.get_or_init(|| (compact.into(), pairs.into()));
        Ok(())
    }
}

impl Solver {
    /// The domain whose models are those of these clauses, cut down to `projection`. It fails
    /// unless the positions are this solver's first variables, as [`Projection::fresh`] makes them.
    pub fn into_oracle(self, projection: Projection) -> Result<CnfOracle> {
        if !projection.is_prefix() {
            return Err(Error::Invalid("the vocabulary must be the first variables".into()));
        }
        Ok(CnfOracle::sharing(&Arc::new(Formula::of(self, projection))))
    }
}

impl Oracle for CnfOracle {
    fn variables(&self) -> usize {
        self.formula.positions()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        rule.check_within(self.variables())?;
        self.first_session()?.map_or(Ok(Answer::Valid), |session| session.implies(rule))
    }

    fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        set.check_over(self.variables())?;
        self.session()?.map_or(Ok(false), |session| session.is_member(set))
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        set.check_over(self.variables())?;
        if let Some((solver, projection)) = self.hard_solver() {
            let open = set.complement();
            let mut candidates = projection.literals_of(open.iter()).collect();
            let mut known = projection.literals_of(set.iter()).collect::<Vec<_>>();
            // In a compact formula many positions share a literal, and each literal gives them all.
            known.sort_unstable();
            known.dedup();
            let is_consistent = solver.add_implied_hard(&mut known, &mut candidates)?;
            set.extend(projection.members_of(known));
            return Ok(is_consistent);
        }
        self.session()?.map_or(Ok(false), |session| session.close(set))
    }

    fn conflicts(&mut self, set: &VarSet, among: &VarSet) -> Result<VarSet> {
        set.check_over(self.variables())?;
        among.check_over(self.variables())?;
        if let Some((solver, projection)) = self.hard_solver() {
            let mut candidates = projection.literals_of(among.iter()).map(|lit| !lit).collect();
            let mut known = projection.literals_of(set.iter()).collect();
            return Ok(if solver.add_implied_hard(&mut known, &mut candidates)? {
                let rivals = projection.members_of(known[set.len()..].iter().map(|&lit| !lit));
                VarSet::of(among.variables(), rivals.filter(|&rival| among.contains(rival)))
            } else {
                among.clone()
            });
        }
        self.session()?.map_or_else(|| Ok(among.clone()), |session| session.conflicts(set, among))
    }

    fn minimal_premise(&mut self, premise: &[usize], head: Option<usize>) -> Result<Vec<usize>> {
        Rule::conflict(premise.iter().copied().chain(head).max()).check_within(self.variables())?;
        self.session()?.map_or(Ok(Vec::new()), |session| session.minimal_premise(premise, head))
    }

    fn compatible(
        &mut self,
        candidates: &mut dyn Iterator<Item = usize>,
        most: usize,
    ) -> Result<Vec<usize>> {
        if let Some((solver, projection)) = self.hard_solver() {
            return solver.compatible_hard(candidates, most, |candidate| {
                if candidate >= projection.literals().len() {
                    Rule::conflict([candidate]).check_within(projection.literals().len())?;
                }
                Ok(projection.literal(Position(candidate)))
            });
        }
        match self.session()? {
            Some(session) => session.compatible(candidates, most),
            None => {
                // Each is tried, and none fits.
                while most > 0 && candidates.next().is_some() {}
                Ok(Vec::new())
            }
        }
    }

    fn implied_by_prefixes(
        &mut self,
        chosen: &[usize],
        prefixes: &[Prefix<'_>],
    ) -> Result<Vec<(usize, usize)>> {
        let named = prefixes.iter().flat_map(|prefix| prefix.candidates).chain(chosen);
        Rule::conflict(named.copied().max()).check_within(self.variables())?;
        let implied = self.session()?.map(|session| session.implied_by_prefixes(chosen, prefixes));
        let implied = implied.transpose()?.flatten();
        implied.ok_or_else(|| Error::Invalid("no model has the chosen variables".into()))
    }

    fn anticipate(&mut self, variables: &[usize]) {
        // An error here comes back with the next query.
        if variables.iter().all(|&variable| variable < self.formula.positions())
            && let Ok(Some(session)) = self.session()
        {
            session.anticipate(variables);
        }
    }

    fn prepare_pairs(&mut self, threads: usize, progress: &mut dyn FnMut(u64, u64)) -> Result<()> {
        if let Some(Session { formula, solver, pairs: None, .. }) = self.session()?
            && dense::pays(formula, solver)?
        {
            self.find_pairs(threads, progress)?;
        }
        Ok(())
    }

    fn has_negations(&self) -> bool {
        self.formula.has_negations
    }

    fn known_rules(&self) -> Vec<Rule> {
        self.formula.horn_clauses().collect()
    }

    fn knows_all_rules(&self) -> bool {
        self.formula.is_horn()
    }

    fn factory(&self) -> Option<Factory> {
        let copy = self.copier();
        Some(Arc::new(move || Box::new(copy())))
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
        for session in self.session.iter_mut().chain(&mut self.compact) {
            session.set_cancel(cancel);
        }
    }
}

impl Clone for CnfOracle {
    fn clone(&self) -> Self {
        Self::sharing(&self.formula)
    }
}

impl fmt::Debug for CnfOracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CnfOracle").field("variables", &self.variables()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use hornpac_testkit::assert_conforms;
    use hornpac_testkit::generate::{clauses, formulas, product_family, rng};
    use rand::Rng;

    use super::*;
    use crate::literal::Lit;
    use crate::solver::backend::Backend;

    #[test]
    fn the_oracle_conforms_when_the_search_gives_up_at_once() -> Result<()> {
        let mut sat_calls = 0;
        for formula in formulas(300) {
            let mut oracle = CnfOracle::projected(
                &Cnf::of(formula.variables, &formula.clauses),
                &formula.vocabulary,
            )?;
            if let Some(session) = oracle.session()? {
                (session.solver.conflict_limit, session.solver.thorough_conflict_limit) = (0, 0);
            }
            assert_conforms(&mut oracle, &formula.domain());
            sat_calls += oracle.work().sat_calls;
        }
        assert!(sat_calls > 100);
        Ok(())
    }

    /// Variable 1 is one of a class of equivalent ones, so that choosing it is costly.
    #[test]
    fn anticipated_queries_agree_with_brute_force() -> Result<()> {
        let (class, mut reached) = (400, [0; 2]);
        for formula in formulas(150).filter(|formula| formula.variables > 2) {
            let (n, mut clauses) = (formula.variables, formula.clauses.clone());
            let circle = [1]
                .into_iter()
                .chain(n as i32 + 1..=(n + class) as i32)
                .chain([1])
                .collect::<Vec<_>>();
            clauses.extend(circle.windows(2).map(|edge| vec![-edge[0], edge[1]]));
            let small: Vec<usize> = (1..=n).collect();
            let domain = hornpac_testkit::Domain::of_clauses(n, &formula.clauses, &small);
            let mut oracle = CnfOracle::new(&Cnf::of(n + class, clauses));
            let (all, upcoming) = (VarSet::full(n + class), (0..n + 3).collect::<Vec<_>>());
            let original = |variable: usize| if variable < n { variable } else { 0 };
            for &variable in upcoming.iter().chain(upcoming.iter().rev()) {
                oracle.anticipate(&upcoming);
                let (set, mask) = (VarSet::of(n + class, [variable]), 1 << original(variable));
                let closure = domain.closure_of(mask).map(|closure| {
                    all.iter().filter(|&v| closure >> original(v) & 1 == 1).collect::<Vec<_>>()
                });
                assert_eq!(oracle.closure(&set)?.map(|closure| closure.iter().collect()), closure);
                if let Some(session) = oracle.session()? {
                    for (count, is_reached) in reached.iter_mut().zip(session.shortcuts()) {
                        *count += usize::from(is_reached);
                    }
                }
                let conflicts =
                    all.iter().filter(|&v| domain.closure_of(mask | 1 << original(v)).is_none());
                assert!(oracle.conflicts(&set, &all)?.iter().eq(conflicts));
            }
        }
        assert!(reached.iter().all(|&count| count > 20), "{reached:?}");
        Ok(())
    }

    #[test]
    fn closures_of_large_formulas_equal_those_from_plain_solver_calls() -> Result<()> {
        let mut consistent = 0;
        for (seed, n) in (0..).zip([63, 64, 65, 127, 128, 129, 200, 257].repeat(2)) {
            let mut rng = rng(seed);
            let clauses = match seed {
                0..8 => clauses(&mut rng, n, 2 * n, &[2, 3, 3, 3, 4]),
                _ => product_family(n, seed).clauses,
            };
            let mut oracle = CnfOracle::new(&Cnf::of(n, clauses));
            let mut solver = Backend::new(n, &oracle.formula.clauses, &Cancel::new())?;
            let mut plain = hornpac_core::oracle::from_fn(n, |rule| {
                let premise = rule.premise().iter().copied().map(Lit::positive);
                let assumptions: Vec<Lit> =
                    premise.chain(rule.heads().flatten().map(Lit::negative)).collect();
                if !solver.solve(&assumptions)? {
                    return Ok(Answer::Valid);
                }
                let model = solver.model().into_iter().filter(|lit| lit.is_positive());
                Ok(Answer::Refuted(VarSet::of(n, model.map(Lit::variable))))
            });
            for round in 0..60 {
                let set = VarSet::of(n, (0..round % 12).map(|_| rng.random_range(0..n)));
                let closure = oracle.closure(&set)?;
                assert_eq!(closure, plain.closure(&set)?);
                assert_eq!(
                    oracle.conflicts(&set, &VarSet::full(n))?,
                    plain.conflicts(&set, &VarSet::full(n))?
                );
                consistent += usize::from(closure.is_some());
                if round % 20 == 19
                    && let Some(session) = oracle.session()?
                {
                    session.solver.search.forget();
                }
            }
        }
        assert!(consistent > 100);
        Ok(())
    }
}
