//! Taking hidden variables out of a formula by resolution, as long as it does not grow (Eén and
//! Biere 2005, "Effective preprocessing in SAT through variable and clause elimination").
//!
//! Invariant: cut down to the visible variables, the clauses keep their models. Subsumption and
//! strengthening keep all models, and the resolvents on a variable say that it has a value that fits.
//!
//! In (¬a ∨ h)(¬h ∨ b)(¬h ∨ c)(¬a ∨ b ∨ d), let h be hidden.
//! Its clauses give way to the resolvents (¬a ∨ b)(¬a ∨ c).
//! The first of them subsumes the last clause.

mod gates;

use hornpac_core::{Cancel, Result};
use itertools::Itertools;

use crate::literal::{Clause, Lit, normalize};

/// A variable stays if it has more pairs of clauses than this, or a longer resolvent than that.
const MOST_PAIRS: usize = 1024;
const LONGEST_RESOLVENT: usize = 12;
/// A clause is not compared with more clauses than this.
const MOST_COMPARISONS: usize = 1000;

/// The number of variables and the clauses of a formula that has the same models over the first
/// `visible` variables. The other variables that remain are numbered anew.
pub(crate) fn eliminate_hidden(
    variables: usize,
    clauses: &[Clause],
    visible: usize,
    cancel: &Cancel,
) -> Result<(usize, Vec<Clause>)> {
    let mut formula = Eliminator {
        clauses: Vec::new(),
        occurrences: vec![Vec::new(); 2 * variables],
        fresh: Vec::new(),
        is_touched: vec![true; variables],
    };
    for clause in clauses {
        formula.add(clause.clone());
    }
    loop {
        formula.subsume(cancel)?;
        let mut touched = (visible..variables).filter(|&v| formula.is_touched[v]).collect_vec();
        if touched.is_empty() {
            return Ok(renumber(formula.clauses.into_iter().flatten(), variables, visible));
        }
        touched.sort_by_cached_key(|&variable| formula.pairs(variable));
        for variable in touched {
            cancel.check()?;
            formula.eliminate(variable);
            formula.is_touched[variable] = false;
            formula.subsume(cancel)?;
        }
    }
}

struct Eliminator {
    clauses: Vec<Option<Clause>>,
    /// For each literal: the clauses that have it, and some that are gone.
    occurrences: Vec<Vec<u32>>,
    /// The clauses that may subsume or strengthen others.
    fresh: Vec<u32>,
    /// For each variable: whether its clauses have changed since it was tried.
    is_touched: Vec<bool>,
}

impl Eliminator {
    fn add(&mut self, clause: Clause) {
        let place = self.clauses.len() as u32;
        for lit in &clause {
            self.occurrences[lit.index()].push(place);
            self.is_touched[lit.variable()] = true;
        }
        self.fresh.push(place);
        self.clauses.push(Some(clause));
    }

    fn remove(&mut self, place: u32) -> Clause {
        let clause = self.clauses[place as usize].take().unwrap_or_default();
        for lit in &clause {
            self.is_touched[lit.variable()] = true;
        }
        clause
    }

    /// The places of the clauses that have `lit`.
    fn having(&mut self, lit: Lit) -> Vec<u32> {
        let places = &mut self.occurrences[lit.index()];
        places.retain(|&place| self.clauses[place as usize].is_some());
        places.clone()
    }

    fn pairs(&mut self, variable: usize) -> usize {
        self.having(Lit::positive(variable)).len() * self.having(Lit::negative(variable)).len()
    }

    fn eliminate(&mut self, variable: usize) {
        if self.pairs(variable) > MOST_PAIRS {
            return;
        }
        let places = [true, false].map(|sign| self.having(Lit::new(variable, sign)));
        let sides = places.each_ref().map(|places| {
            let clauses = places.iter().filter_map(|&place| self.clauses[place as usize].as_ref());
            let rest = |clause: &Clause| {
                clause.iter().copied().filter(|lit| lit.variable() != variable).collect_vec()
            };
            clauses.map(rest).collect_vec()
        });
        if let Some(resolvents) = resolvents(&sides) {
            for &place in places.iter().flatten() {
                self.remove(place);
            }
            for resolvent in resolvents {
                self.add(resolvent);
            }
        }
    }

    /// Drops the clauses that a fresh one subsumes, and shortens those that it all but subsumes.
    fn subsume(&mut self, cancel: &Cancel) -> Result<()> {
        while let Some(place) = self.fresh.pop() {
            cancel.check()?;
            let Some(clause) = self.clauses[place as usize].clone() else { continue };
            let count = |lit: Lit| {
                self.occurrences[lit.index()].len() + self.occurrences[(!lit).index()].len()
            };
            let Some(&rarest) = clause.iter().min_by_key(|&&lit| count(lit)) else { continue };
            if clause.len() > 1 && count(rarest) > MOST_COMPARISONS {
                continue;
            }
            for other in [self.having(rarest), self.having(!rarest)].concat() {
                let Some(longer) = &self.clauses[other as usize] else { continue };
                if other == place || longer.len() < clause.len() {
                    continue;
                }
                let has = |lit: &Lit| longer.binary_search(lit).is_ok();
                let mut missing = clause.iter().filter(|lit| !has(lit));
                match missing.next() {
                    None => drop(self.remove(other)),
                    Some(&lit) if has(&!lit) && missing.next().is_none() => {
                        let mut shorter = self.remove(other);
                        shorter.retain(|&kept| kept != !lit);
                        self.add(shorter);
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(())
    }
}

/// What takes the place of a variable's positive and negative clauses, which are given without it.
/// `None` if that would be more clauses, or long ones.
fn resolvents(sides: &[Vec<Clause>; 2]) -> Option<Vec<Clause>> {
    let (gate, mut resolvents) = (gates::find(sides), Vec::new());
    for ((i, left), (j, right)) in
        sides[0].iter().enumerate().cartesian_product(sides[1].iter().enumerate())
    {
        // Beside a gate, the resolvents of two other clauses follow from the rest.
        if gate.as_ref().is_some_and(|gate| !gate[0][i] && !gate[1][j]) {
            continue;
        }
        let Some(resolvent) = normalize(left.iter().chain(right).copied()) else { continue };
        if resolvent.len() > LONGEST_RESOLVENT.max(left.len()).max(right.len())
            || resolvents.len() == sides[0].len() + sides[1].len()
        {
            return None;
        }
        resolvents.push(resolvent);
    }
    Some(resolvents)
}

/// Closes the gaps among the hidden variables. That keeps their order, and so that of each clause.
fn renumber(
    clauses: impl Iterator<Item = Clause>,
    variables: usize,
    visible: usize,
) -> (usize, Vec<Clause>) {
    let mut clauses = clauses.collect_vec();
    let mut occurs = vec![false; variables];
    for lit in clauses.iter().flatten() {
        occurs[lit.variable()] = true;
    }
    let (mut numbers, mut kept) = (Vec::with_capacity(variables), 0);
    for (variable, occurs) in occurs.into_iter().enumerate() {
        numbers.push(kept);
        kept += usize::from(occurs || variable < visible);
    }
    for lit in clauses.iter_mut().flatten() {
        *lit = Lit::new(numbers[lit.variable()], lit.is_positive());
    }
    (kept, clauses)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hornpac_testkit::generate::rng;
    use rand::Rng;

    use super::*;

    fn models(variables: usize, clauses: &[Clause], visible: usize) -> BTreeSet<usize> {
        let holds = |mask: usize, lit: &Lit| (mask >> lit.variable() & 1 == 1) == lit.is_positive();
        let fits =
            |&mask: &usize| clauses.iter().all(|clause| clause.iter().any(|lit| holds(mask, lit)));
        (0..1 << variables).filter(fits).map(|mask| mask % (1 << visible)).collect()
    }

    /// Equivalences, conjunctions and parities over any variables, and a few other clauses.
    fn circuit(rng: &mut impl Rng, n: usize) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for _ in 0..rng.random_range(1..=n) {
            let [a, b, c, d] = [(); 4].map(|()| Lit::new(rng.random_range(0..n), rng.random()));
            clauses.extend(match rng.random_range(0..9) {
                0 => vec![vec![a, !b], vec![!a, b]],
                1..3 => vec![vec![a, !b, !c], vec![!a, b], vec![!a, c]],
                3..5 => vec![vec![!a, b, c], vec![a, !b, c], vec![a, b, !c], vec![!a, !b, !c]],
                5 => vec![vec![a, b]],
                _ => vec![vec![a, b, c], vec![!a, c, d]],
            });
        }
        // So many that some hidden variables stay.
        for _ in 0..if rng.random_ratio(1, 4) { 4 * n } else { 0 } {
            clauses.push((0..5).map(|_| Lit::new(rng.random_range(0..n), rng.random())).collect());
        }
        clauses.into_iter().filter_map(normalize).collect()
    }

    #[test]
    fn the_models_over_the_visible_variables_stay() -> Result<()> {
        let (mut gates, mut eliminated, mut kept, mut unsatisfiable) = (0, 0, 0, 0);
        for seed in 0..1500 {
            let (mut rng, n) = (rng(seed), 4 + seed as usize % 9);
            let (clauses, visible) = (circuit(&mut rng, n), rng.random_range(0..n));
            let (variables, fewer) = eliminate_hidden(n, &clauses, visible, &Cancel::new())?;
            let expected = models(n, &clauses, visible);
            assert_eq!(models(variables, &fewer, visible), expected, "{seed}");
            assert!(fewer.len() <= clauses.len() && fewer.iter().all(|clause| clause.is_sorted()));
            let sides = [Lit::positive(n - 1), Lit::negative(n - 1)].map(|last| {
                clauses
                    .iter()
                    .filter_map(|clause| Some(clause.strip_suffix(&[last])?.to_vec()))
                    .collect()
            });
            gates += usize::from(gates::find(&sides).is_some_and(|gate| gate[0].contains(&false)));
            (eliminated, kept) = (eliminated + n - variables, kept + variables - visible);
            unsatisfiable += usize::from(expected.is_empty());
        }
        let counts = [gates, eliminated, kept, unsatisfiable];
        assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
        Ok(())
    }
}
