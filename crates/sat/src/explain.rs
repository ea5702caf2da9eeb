//! Why a rule holds: a minimal set of the formula's clauses, found by dropping them one by one.

use std::fmt;
use std::sync::Arc;

use hornpac_core::{Cancel, Result, Rule, VarSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Cnf;
use crate::engine::{Engine, Problem};
use crate::formula::Formula;
use crate::literal::{Clause, Lit, normalize};

/// The reason for an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// The rule follows from the clauses with these indexes, and from no smaller part of them.
    Proof(Vec<usize>),
    /// This model refutes the rule. Unless the formula is hard, no part of it is a model that lacks
    /// the same variable.
    Counterexample(VarSet),
}

/// Answers implication queries about a formula with reasons.
pub struct Explainer {
    formula: Formula,
    whole: Selection,
    cancel: Cancel,
}

impl Explainer {
    /// `vocabulary` is as in [`CnfOracle::projected`](crate::CnfOracle::projected).
    pub fn new(cnf: &Cnf, vocabulary: &[usize], cancel: &Cancel) -> Result<Self> {
        let formula = Formula::new(cnf, vocabulary)?;
        let whole = Selection::new(formula.all_variables, &formula.clauses, Vec::new(), cancel);
        Ok(Self { formula, whole, cancel: cancel.clone() })
    }

    /// Is `rule` valid, and why?
    pub fn explain(&mut self, rule: &Rule) -> Result<Explanation> {
        let (n, clauses) = (self.formula.vocabulary, &self.formula.clauses);
        rule.check_within(n)?;
        let premise = rule.premise().iter().copied().map(Lit::positive);
        let (all, mut used) = ((0..clauses.len()).collect_vec(), Vec::new());
        for head in rule.heads() {
            match self.whole.core(&all, premise.clone().chain(head.map(Lit::negative)))? {
                Some(core) => used.extend(core),
                None => {
                    let model =
                        (0..n).filter(|&v| self.whole.engine.search.holds(Lit::positive(v)));
                    return Ok(Explanation::Counterexample(VarSet::of(n, model)));
                }
            }
        }
        let used = used.into_iter().sorted_unstable().dedup().collect_vec();

        // The few clauses that are left get a solver of their own, over just their variables.
        let mut places = FxHashMap::default();
        let mut rename = |clause: &Clause| {
            let mut place = |variable| {
                let fresh = places.len();
                *places.entry(variable).or_insert(fresh)
            };
            normalize(clause.iter().map(|lit| Lit::new(place(lit.variable()), lit.is_positive())))
        };
        let mut negation = premise.map(|lit| vec![lit]).collect_vec();
        negation.extend(
            rule.conclusion().map(|side| side.iter().copied().map(Lit::negative).collect()),
        );
        let negation = negation.iter().filter_map(&mut rename).collect();
        let soft = used.iter().filter_map(|&index| rename(&clauses[index])).collect_vec();
        let needed =
            Selection::new(places.len(), &soft, negation, &self.cancel).minimal_core(soft.len())?;
        Ok(Explanation::Proof(
            needed.into_iter().map(|place| self.formula.origins[used[place]]).sorted().collect(),
        ))
    }
}

impl fmt::Debug for Explainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explainer").finish_non_exhaustive()
    }
}

/// Clauses that each have a variable to switch them on.
struct Selection {
    engine: Engine,
    /// Every other variable should be false, which keeps models small.
    wishes: Vec<Lit>,
}

impl Selection {
    fn new(variables: usize, soft: &[Clause], mut hard: Vec<Clause>, cancel: &Cancel) -> Self {
        let switched =
            |(clause, switch): (&Clause, usize)| [&clause[..], &[Lit::negative(switch)]].concat();
        hard.extend(soft.iter().zip(variables..).map(switched));
        let problem = Arc::new(Problem::new(variables + soft.len(), hard));
        let wishes = (0..variables).map(Lit::negative).collect();
        Self { engine: Engine::new(problem, cancel, Arc::default()), wishes }
    }

    /// Some of the `chosen` clauses that contradict `literals`, or `None` if they have a model.
    fn core(
        &mut self,
        chosen: &[usize],
        literals: impl IntoIterator<Item = Lit>,
    ) -> Result<Option<Vec<usize>>> {
        let first = self.wishes.len();
        let assumptions =
            chosen.iter().map(|index| Lit::positive(first + index)).chain(literals).collect_vec();
        if self.engine.solve_wishing(&assumptions, &self.wishes)? {
            return Ok(None);
        }
        let mut core = Vec::new();
        self.engine.core(&assumptions, &mut core)?;
        Ok(Some(
            core.iter()
                .filter_map(|lit| lit.variable().checked_sub(first))
                .sorted_unstable()
                .collect(),
        ))
    }

    fn minimal_core(&mut self, clauses: usize) -> Result<Vec<usize>> {
        let (mut needed, mut untried) = (Vec::new(), (0..clauses).collect_vec());
        while let Some(clause) = untried.pop() {
            match self.core(&[&needed[..], &untried].concat(), [])? {
                Some(core) => untried.retain(|other| core.binary_search(other).is_ok()),
                None => needed.push(clause),
            }
        }
        Ok(needed)
    }
}
