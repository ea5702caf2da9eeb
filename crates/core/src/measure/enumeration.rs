//! Exact errors, from the closures of all 2ⁿ sets. A set is a bit mask, and its own index.

use std::sync::OnceLock;

use super::{Errors, Estimate, check_vocabulary};
use crate::draws::rows_of;
use crate::theory::Chainer;
use crate::{Cancel, Distribution, Error, Oracle, Result, Rule, Theory, VarSet};

type Mask = u32;

/// The closure *false*. It absorbs every set in a union.
const FALSE: Mask = Mask::MAX;

/// A small domain's closure of every set.
#[derive(Clone, Debug)]
pub struct Enumeration {
    variables: usize,
    has_negations: bool,
    closures: Vec<Mask>,
    basis: Vec<Rule>,
    /// For each set, the rows that contain it, or why there are none.
    supports: Result<Vec<u32>, String>,
    /// For each set, its probability under `choices`.
    choices: OnceLock<Vec<f64>>,
}

impl Enumeration {
    /// The largest vocabulary that is enumerated.
    pub const MAX_VARIABLES: usize = 20;

    /// Asks `oracle` about each closed and each pseudo-closed set.
    pub fn new(oracle: &mut dyn Oracle, cancel: &Cancel) -> Result<Self> {
        let n = oracle.variables();
        if n > Self::MAX_VARIABLES {
            return Err(Error::Invalid(format!("{n} variables are too many to enumerate")));
        }
        oracle.set_cancel(cancel);
        let enumerated = Self::ask(oracle, cancel);
        oracle.set_cancel(&Cancel::new());
        enumerated
    }

    fn ask(oracle: &mut dyn Oracle, cancel: &Cancel) -> Result<Self> {
        let n = oracle.variables();
        let (mut steps, mut basis) = (Vec::<Mask>::with_capacity(1 << n), Vec::new());
        let mut closure = VarSet::empty(n);
        // A proper subset is a smaller number, so its rule, if it has one, is known by now.
        for set in 0..1 << n {
            let mut step = members(set).fold(set, |step, v| step | steps[set as usize ^ 1 << v]);
            if step == set {
                cancel.check()?;
                closure.clear();
                closure.extend(members(set));
                step = if oracle.close(&mut closure)? { mask(closure.iter()) | set } else { FALSE };
                if step != set {
                    let conclusion = (step != FALSE).then(|| members(step));
                    basis.push(Rule::with_conclusion(members(set), conclusion));
                }
            }
            steps.push(step);
        }
        basis.sort_unstable();
        let supports =
            rows_of(oracle).map(|rows| supports(n, &rows)).map_err(|error| error.to_string());
        Ok(Self {
            variables: n,
            has_negations: oracle.has_negations(),
            closures: iterate(steps),
            basis,
            supports,
            choices: OnceLock::new(),
        })
    }

    /// The envelope's canonical basis, sorted.
    pub fn canonical_basis(&self) -> &[Rule] {
        &self.basis
    }

    /// The exact errors of `theory` under each of `distributions`. It fails for one of your own.
    pub fn errors(&self, theory: &Theory, distributions: &[Distribution]) -> Result<Vec<Errors>> {
        check_vocabulary(theory, self.variables)?;
        let pairs = (0..).zip(closures_under(theory).into_iter().zip(&self.closures));
        let wrong: Vec<(Mask, bool)> = pairs
            .filter(|&(_, (guess, &truth))| guess != truth)
            .map(|(set, (guess, &truth))| (set, guess == set || truth == set))
            .collect();
        let errors = |distribution: &Distribution| {
            let error = |weak_only: bool| {
                let counted = wrong.iter().filter(|&&(_, weak)| weak || !weak_only);
                let value = self.chance(distribution, counted.map(|&(set, _)| set))?.min(1.0);
                Ok::<_, Error>(Estimate { value, low: value, high: value })
            };
            Ok(Errors {
                distribution: distribution.clone(),
                weak: error(true)?,
                strong: error(false)?,
            })
        };
        distributions.iter().map(errors).collect()
    }

    /// The probability that a draw has one of the `sets`.
    fn chance(&self, distribution: &Distribution, sets: impl Iterator<Item = Mask>) -> Result<f64> {
        distribution.validate()?;
        let n = self.variables as u32;
        let probability: Box<dyn Fn(Mask) -> f64> = match *distribution {
            Distribution::Uniform => Box::new(move |_| 1.0 / f64::from(1 << n)),
            Distribution::Biased(share) => Box::new(move |set| {
                (0..n).map(|v| if set >> v & 1 == 1 { share } else { 1.0 - share }).product()
            }),
            Distribution::Scales => {
                let (mut by_size, mut sets) = (vec![f64::from(n == 0)], 1);
                for size in 1..=n {
                    sets = sets * (n - size + 1) / size;
                    by_size.push(1.0 / f64::from(sizes_as_likely(size, n) * sets));
                }
                Box::new(move |set| by_size[set.count_ones() as usize])
            }
            Distribution::Frequent => {
                let supports = self.supports.as_ref().map_err(|why| Error::Invalid(why.clone()))?;
                let total: f64 = supports.iter().copied().map(f64::from).sum();
                Box::new(move |set| f64::from(supports[set as usize]) / total)
            }
            Distribution::Choices => {
                let choices = self.choices.get_or_init(|| self.choices());
                Box::new(|set| choices[set as usize])
            }
            Distribution::Clicks => {
                let sets = VarSet::of(self.closures.len(), sets.map(|set| set as usize));
                let shares: &[f64] = if self.has_negations { &[0.0, 0.5, 1.0] } else { &[1.0] };
                let sum: f64 = shares.iter().map(|&share| self.clicks(share, &sets)).sum();
                return Ok(sum / shares.len() as f64);
            }
            Distribution::Own(_) => {
                return Err(Error::Invalid(
                    "a distribution of your own can only be sampled".into(),
                ));
            }
        };
        Ok(sets.fold(0.0, |sum, set| sum + probability(set)))
    }

    /// The probability that a user who selects this `share` of the variables meets one of the `sets`.
    fn clicks(&self, share: f64, sets: &VarSet) -> f64 {
        let n = self.variables >> usize::from(self.has_negations);
        let (mut reached, mut met) = (vec![0.0; self.closures.len()], 0.0);
        reached[0] = 1.0;
        for (set, &closure) in self.closures.iter().enumerate() {
            let chance = reached[set];
            if sets.contains(set) {
                met += chance;
            } else if chance > 0.0 {
                let unforced = members(!closure & ((1 << n) - 1));
                let free = unforced.filter(|variable| self.closures[set | 1 << variable] != FALSE);
                let each = chance / free.clone().count() as f64;
                for variable in free {
                    reached[set | 1 << variable] += each * share;
                    if self.has_negations {
                        reached[set | 1 << (n + variable)] += each * (1.0 - share);
                    }
                }
            }
        }
        met
    }

    /// A draw ends at a set if that has the size which was drawn, or if the set is smaller and nothing
    /// fits it.
    fn choices(&self) -> Vec<f64> {
        let n = self.variables as u32;
        let of_size = |size| {
            if size == 0 { f64::from(n == 0) } else { 1.0 / f64::from(sizes_as_likely(size, n)) }
        };
        let at_least: Vec<f64> = (0..=n).map(|size| (size..=n).map(of_size).sum()).collect();
        // Until a set is visited, its entry is the probability that a draw without an end passes it.
        let mut entries = vec![0.0; self.closures.len()];
        entries[0] = 1.0;
        for set in 0..entries.len() {
            let larger =
                members(!(set as Mask) & ((1 << n) - 1)).map(|variable| set | 1 << variable);
            let fitting = larger.filter(|&larger| self.closures[larger] != FALSE);
            let (options, passed, size) = (fitting.clone().count(), entries[set], set.count_ones());
            for larger in fitting {
                entries[larger] += passed / options as f64;
            }
            entries[set] *= if options == 0 { at_least[size as usize] } else { of_size(size) };
        }
        entries
    }
}

/// One over the probability that `scales` draws `size`, from 1, among `n` variables.
fn sizes_as_likely(size: u32, n: u32) -> u32 {
    let smallest = 1 << size.ilog2();
    (n.ilog2() + 1) * (n.min(2 * smallest - 1) - smallest + 1)
}

fn closures_under(theory: &Theory) -> Vec<Mask> {
    if theory.has_negations() {
        let mut chainer = Chainer::new(theory.variables());
        let close = |set| {
            if chainer.close_list(theory, members(set)) {
                mask(chainer.closure().iter())
            } else {
                FALSE
            }
        };
        return (0..1 << theory.variables()).map(close).collect();
    }
    let mut steps: Vec<Mask> = (0..1 << theory.variables()).collect();
    for rule in theory.rules() {
        steps[mask(rule.premise().iter().copied()) as usize] |=
            rule.conclusion().map_or(FALSE, |side| mask(side.iter().copied()));
    }
    for_each_edge(&mut steps, |without, with| *with |= *without);
    iterate(steps)
}

fn supports(variables: usize, rows: &[VarSet]) -> Vec<u32> {
    let mut supports = vec![0; 1 << variables];
    for row in rows {
        supports[mask(row.iter()) as usize] += 1;
    }
    for_each_edge(&mut supports, |without, with| *without += *with);
    supports
}

/// Visits, one variable after another, the entries of each two sets that differ in just that one.
fn for_each_edge(entries: &mut [u32], visit: impl Fn(&mut u32, &mut u32)) {
    for variable in 0..entries.len().ilog2() {
        for block in entries.chunks_mut(2 << variable) {
            let (without, with) = block.split_at_mut(1 << variable);
            for (without, with) in without.iter_mut().zip(with) {
                visit(without, with);
            }
        }
    }
}

/// From what one round of rules makes of each set to its closure.
fn iterate(mut steps: Vec<Mask>) -> Vec<Mask> {
    for set in (0..steps.len()).rev() {
        steps[set] = steps.get(steps[set] as usize).copied().unwrap_or(FALSE);
    }
    steps
}

fn mask(variables: impl Iterator<Item = usize>) -> Mask {
    variables.fold(0, |mask, variable| mask | 1 << variable)
}

fn members(mut set: Mask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}
