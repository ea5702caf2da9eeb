//! Why a rule holds: a minimal set of the formula's clauses, found by dropping them one by one.

use std::fmt;

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Cnf;
use crate::formula::Formula;
use crate::literal::{Clause, Lit, normalize};
use crate::solver::Solver;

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
    /// The vocabulary's variables, by their numbers.
    numbered: FxHashMap<usize, Lit>,
    whole: Selection,
    cancel: Cancel,
}

impl Explainer {
    /// `vocabulary` is as in [`CnfOracle::projected`](crate::CnfOracle::projected).
    pub fn new(cnf: &Cnf, vocabulary: &[usize], cancel: &Cancel) -> Result<Self> {
        let formula = Formula::new(cnf, vocabulary)?;
        let whole = Selection::new(formula.variables, &formula.clauses, Vec::new(), cancel);
        let literals = formula.projection.literals().iter().copied();
        let numbered = vocabulary.iter().copied().zip(literals).collect();
        Ok(Self { formula, numbered, whole, cancel: cancel.clone() })
    }

    /// Is `rule` valid, and why?
    pub fn explain(&mut self, rule: &Rule) -> Result<Explanation> {
        rule.check_within(self.formula.positions())?;
        let import = |side: &[usize]| {
            self.formula.projection.literals_of(side.iter().copied()).collect_vec()
        };
        self.prove(&import(rule.premise()), rule.conclusion().map(import).as_deref())
    }

    /// [`explain`](Self::explain) for DIMACS literals of the vocabulary: does `premise` imply all
    /// of `conclusion`, where `None` is false? To ask about a clause, refute its negated literals.
    pub fn explain_literals(
        &mut self,
        premise: &[i32],
        conclusion: Option<&[i32]>,
    ) -> Result<Explanation> {
        let literal = |&literal: &i32| match self.numbered.get(&(literal.unsigned_abs() as usize)) {
            Some(&lit) => Ok(if literal > 0 { lit } else { !lit }),
            None => Err(Error::Invalid(format!("the literal {literal} is outside the vocabulary"))),
        };
        let import = |side: &[i32]| side.iter().map(literal).collect::<Result<Vec<_>>>();
        self.prove(&import(premise)?, conclusion.map(import).transpose()?.as_deref())
    }

    fn prove(&mut self, premise: &[Lit], conclusion: Option<&[Lit]>) -> Result<Explanation> {
        let Formula { projection, clauses, .. } = &self.formula;
        let (all, mut used) = ((0..clauses.len()).collect_vec(), Vec::new());
        let heads = conclusion.map_or(vec![None], |side| side.iter().copied().map(Some).collect());
        for head in heads {
            match self.whole.core(&all, premise.iter().copied().chain(head.map(|lit| !lit)))? {
                Some(core) => used.extend(core),
                None => {
                    let model = projection
                        .literals()
                        .iter()
                        .copied()
                        .filter(|&lit| self.whole.solver.holds(lit));
                    return Ok(Explanation::Counterexample(projection.set_of(model)));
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
        let mut negation = premise.iter().map(|&lit| vec![lit]).collect_vec();
        negation.extend(conclusion.map(|side| side.iter().map(|&lit| !lit).collect()));
        let negation = negation.iter().filter_map(&mut rename).collect();
        let soft = used.iter().filter_map(|&index| rename(&clauses[index])).collect_vec();
        let needed = Selection::new(places.len(), &soft, negation, &self.cancel).minimal_core()?;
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
    solver: Solver,
    /// For each clause, in ascending order.
    switches: Vec<Lit>,
    /// Every other variable should be false, which keeps models small.
    preferred_literals: Vec<Lit>,
}

impl Selection {
    fn new(variables: usize, soft: &[Clause], hard: Vec<Clause>, cancel: &Cancel) -> Self {
        let mut solver = Solver::new();
        solver.set_cancel(cancel);
        let preferred_literals =
            (0..variables).map(|_| !solver.new_variable().positive()).collect();
        let switches = soft.iter().map(|_| solver.new_variable().positive()).collect_vec();
        for clause in hard {
            solver.add_clause(clause);
        }
        for (clause, &switch) in soft.iter().zip(&switches) {
            solver.add_clause(clause.iter().copied().chain([!switch]));
        }
        Self { solver, switches, preferred_literals }
    }

    /// Some of the `chosen` clauses that contradict `literals`, or `None` if they have a model.
    fn core(
        &mut self,
        chosen: &[usize],
        literals: impl IntoIterator<Item = Lit>,
    ) -> Result<Option<Vec<usize>>> {
        let assumptions =
            chosen.iter().map(|&index| self.switches[index]).chain(literals).collect_vec();
        if self.solver.solve_preferring(&assumptions, &self.preferred_literals)? {
            return Ok(None);
        }
        let mut core = Vec::new();
        self.solver.core(&assumptions, &mut core)?;
        Ok(Some(
            core.iter()
                .filter_map(|lit| self.switches.binary_search(lit).ok())
                .sorted_unstable()
                .collect(),
        ))
    }

    fn minimal_core(&mut self) -> Result<Vec<usize>> {
        let (mut needed, mut untried) = (Vec::new(), (0..self.switches.len()).collect_vec());
        while let Some(clause) = untried.pop() {
            match self.core(&[&needed[..], &untried].concat(), [])? {
                Some(core) => untried.retain(|other| core.binary_search(other).is_ok()),
                None => needed.push(clause),
            }
        }
        Ok(needed)
    }
}
