//! Dense models, kept as a row of bits for each literal. Two literals whose rows meet are compatible.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornpac_core::Result;
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Crew;
use crate::literal::Lit;
use crate::solver::Solver;

/// There are 64 models to a word. More settle hardly any further pairs.
const WORDS: usize = 4;
/// How much later a false literal is wished than a true one that was as rare.
const DELAY: f32 = 2.0;

/// The models that have a literal.
#[derive(Clone, Copy)]
pub(super) struct Row(pub(super) [u64; WORDS]);

impl Row {
    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |any, (own, other)| any | own & other) != 0
    }

    pub(super) const FULL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub(super) fn common(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub(super) fn includes(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |any, (own, other)| any | other & !own) == 0
    }

    pub(super) fn models(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// The row of each visible literal. A thread finds the models of one word at a time.
pub(super) fn find(crew: &mut Crew<'_>) -> Result<Vec<Row>> {
    let (visible, next) = (crew.problem.visible, AtomicUsize::new(0));
    let columns: [OnceLock<Vec<u64>>; WORDS] = Default::default();
    crew.run(|mut solver, _| {
        let mut counts = vec![0; 2 * visible];
        while let word = next.fetch_add(1, Relaxed)
            && word < WORDS
        {
            let (mut rng, mut column) = (ChaCha8Rng::seed_from_u64(word as u64), vec![0; visible]);
            for bit in 0..u64::BITS {
                find_model(&mut solver, &counts, &mut rng)?;
                for (variable, bits) in column.iter_mut().enumerate() {
                    let is_true = solver.holds(Lit::positive(variable));
                    *bits |= u64::from(is_true) << bit;
                    counts[Lit::new(variable, is_true).index()] += 1;
                }
            }
            columns[word].get_or_init(|| column);
        }
        Ok(())
    })?;
    let columns = columns.map(|column| column.into_inner().expect("each word was taken"));
    let rows = (0..visible).map(|variable| columns.each_ref().map(|column| column[variable]));
    Ok(rows.flat_map(|row| [Row(row), Row(row.map(|word| !word))]).collect())
}

/// Decides the variables in a random order, and early those literals that `counts` shows to be rare.
fn find_model(solver: &mut Solver, counts: &[u32], rng: &mut ChaCha8Rng) -> Result<()> {
    let mut turn = |lit: Lit| rng.random::<f32>() * (counts[lit.index()] + 1).pow(2) as f32;
    let wish = |variable| {
        let (on, off) = (turn(Lit::positive(variable)), DELAY * turn(Lit::negative(variable)));
        // Positive floats are ordered as their bits are.
        (on.min(off).to_bits(), Lit::new(variable, on < off))
    };
    let wishes = (0..counts.len() / 2).map(wish).sorted_unstable_by_key(|&(turn, _)| turn);
    let has_model = solver.solve_stepwise(&[], &wishes.map(|(_, lit)| lit).collect_vec())?;
    assert!(has_model, "the formula has a base");
    Ok(())
}
