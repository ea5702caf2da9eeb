//! The envelope over the literals of a few variables, from its truth table.
//!
//! Its clauses are the prime implicates. Split on a variable x: those without x are the primes of
//! what both halves forbid, and every other prime of a half needs x (Coudert and Madre 1992).

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::oracle::derived::refute;
use crate::theory::{Chainer, Theory};
use crate::{Cancel, Oracle, Result, Rule, VarSet};

/// The words of tables and lists that are kept for reuse.
const MEMORY: usize = 1 << 25;

/// A set of literals: bit 2v stands for "not v", and bit 2v + 1 for v.
type Cube = u64;

impl Theory {
    /// The most variables of a theory of literals whose envelope is read off a truth table.
    pub(crate) const MOST_TABULATED: usize = 20;

    /// Adds the prime implicates of the oracle's domain, short ones first, unless they are absorbed.
    /// `finished` is told when all of a length are there.
    pub(crate) fn add_primes(
        &mut self,
        oracle: &mut dyn Oracle,
        cancel: &Cancel,
        mut finished: impl FnMut(&Self, usize),
    ) -> Result<()> {
        let n = self.variables() / 2;
        let mut forbidden = vec![u64::MAX; (1usize << n).div_ceil(64)];
        if let Some(model) = refute(oracle, &Rule::conflict([]))? {
            strike_models(oracle, &mut Vec::new(), &model, &mut forbidden)?;
        }
        let mut primes =
            Primes { known: FxHashMap::default(), words: 0, cancel }.of(forbidden, n)?.to_vec();
        primes.sort_by_key(|cube| cube.count_ones());
        let mut chainer = Chainer::new(2 * n);
        for same_length in primes.chunk_by(|a, b| a.count_ones() == b.count_ones()) {
            for cube in same_length {
                cancel.check()?;
                let has = |position: &usize| {
                    cube >> (2 * (position % n) + usize::from(*position < n)) & 1 == 1
                };
                let conflict = (0..2 * n).filter(has).collect_vec();
                if !self.absorbs_conflict(&conflict, &mut chainer, |_| true) {
                    self.push(self.oriented(&conflict));
                }
            }
            finished(self, same_length[0].count_ones() as usize);
        }
        Ok(())
    }
}

/// Clears the bit of each model that has the `chosen` literals of the first variables, as `model` has.
fn strike_models(
    oracle: &mut dyn Oracle,
    chosen: &mut Vec<usize>,
    model: &VarSet,
    forbidden: &mut [u64],
) -> Result<()> {
    let (n, next) = (model.variables() / 2, chosen.len());
    if next == n {
        let row: usize = model.iter().take_while(|&v| v < n).map(|variable| 1 << variable).sum();
        forbidden[row / 64] &= !(1 << (row % 64));
        return Ok(());
    }
    for literal in [next, n + next] {
        chosen.push(literal);
        if model.contains(literal) {
            strike_models(oracle, chosen, model, forbidden)?;
        } else if let Some(other) = refute(oracle, &Rule::conflict(chosen.iter().copied()))? {
            strike_models(oracle, chosen, &other, forbidden)?;
        }
        chosen.pop();
    }
    Ok(())
}

struct Primes<'a> {
    known: FxHashMap<(usize, Vec<u64>), Rc<[Cube]>>,
    words: usize,
    cancel: &'a Cancel,
}

impl Primes<'_> {
    /// The smallest cubes that have only rows of `table`, over its first `n` variables, sorted.
    fn of(&mut self, mut table: Vec<u64>, n: usize) -> Result<Rc<[Cube]>> {
        let full = u64::MAX >> 64usize.saturating_sub(1 << n);
        table[0] &= full;
        if table.iter().all(|&word| word == 0) || table.iter().all(|&word| word == full) {
            return Ok((table[0] == full).then_some(0).into_iter().collect());
        }
        let key = (n, table);
        if let Some(primes) = self.known.get(&key) {
            return Ok(Rc::clone(primes));
        }
        self.cancel.check()?;
        let (without, with) = match &key.1[..] {
            &[word] => (vec![word], vec![word >> (1 << (n - 1))]),
            words => (words[..words.len() / 2].to_vec(), words[words.len() / 2..].to_vec()),
        };
        let common = self.of(without.iter().zip(&with).map(|(a, b)| a & b).collect(), n - 1)?;
        let mut primes = common.to_vec();
        for (half, literal) in [(without, 1 << (2 * n - 2)), (with, 1 << (2 * n - 1))] {
            let own = self.of(half, n - 1)?;
            primes.extend(
                own.iter()
                    .filter(|prime| common.binary_search(prime).is_err())
                    .map(|prime| prime | literal),
            );
        }
        let primes: Rc<[Cube]> = primes.into();
        if self.words < MEMORY {
            self.words += key.1.len() + primes.len() + 10;
            self.known.insert(key, Rc::clone(&primes));
        }
        Ok(primes)
    }
}
