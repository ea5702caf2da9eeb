//! Random sets that depend only on where they are asked for.
//!
//! The seed, the purpose, the distribution and the call make up a ChaCha key. A sample's number
//! fixes its place under that key, so any thread draws the same set for it, in any order.

mod frequent;
mod order;

use std::sync::Arc;

use rand::{Rng, RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::frequent::Frequent;
pub(crate) use self::frequent::rows_of;
use self::order::RandomOrder;
use crate::distribution::MOST_CHOICES;
use crate::{Distribution, Draw, Oracle, Result, Rule, VarSet};

/// Keeps the sets that are learned from, tested on and measured on independent.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Practice = 1,
    Test = 2,
    Measurement = 3,
}

/// A distribution, with what it needs to know of the domain.
#[derive(Clone)]
pub(crate) enum Generator {
    Uniform,
    Biased(f64),
    Scales,
    Frequent(Arc<Frequent>),
    Choices,
    Clicks,
    Own(Arc<dyn Draw>),
}

impl Generator {
    pub(crate) fn new(distribution: &Distribution, oracle: &dyn Oracle) -> Result<Self> {
        distribution.validate()?;
        Ok(match distribution {
            Distribution::Uniform => Self::Uniform,
            Distribution::Biased(share) => Self::Biased(*share),
            Distribution::Scales => Self::Scales,
            Distribution::Choices => Self::Choices,
            Distribution::Clicks => Self::Clicks,
            Distribution::Frequent => Self::Frequent(Arc::new(Frequent::new(oracle)?)),
            Distribution::Own(draw) => Self::Own(Arc::clone(draw)),
        })
    }

    /// Its part of the key. A seed gives the same sets in every release, so these never change.
    fn number(&self) -> u64 {
        match self {
            Self::Uniform => 0,
            Self::Scales => 1,
            Self::Frequent(_) => 2,
            Self::Choices => 3,
            Self::Clicks => 4,
            Self::Own(_) => 5,
            Self::Biased(_) => 6,
        }
    }
}

/// What a draw of several sets consists of.
pub(crate) enum Steps {
    /// What each set adds.
    Given(Vec<Vec<usize>>),
    /// From ∅, each of these is added unless it is forced or excluded by then.
    Wishes(Vec<usize>),
}

#[derive(Clone)]
pub(crate) struct Draws {
    generator: Generator,
    rng: ChaCha8Rng,
    /// The uniform sample at whose place the generator stands.
    position: u64,
    order: RandomOrder,
    /// The candidates that `choices` and `clicks` have tried.
    queries: u64,
}

impl Draws {
    pub(crate) fn new(seed: u64, purpose: Purpose, generator: Generator, call: u64) -> Self {
        let parts = [seed, purpose as u64, generator.number(), call].map(u64::to_le_bytes);
        let mut key = [0; 32];
        key.copy_from_slice(parts.as_flattened());
        Self {
            generator,
            rng: ChaCha8Rng::from_seed(key),
            position: 0,
            order: RandomOrder::default(),
            queries: 0,
        }
    }

    /// Draw `number`, if the distribution draws chains of several sets.
    #[inline]
    pub(crate) fn steps(&mut self, number: u64, oracle: &dyn Oracle) -> Result<Option<Steps>> {
        match &self.generator {
            Generator::Clicks => Ok(Some(self.clicks(number, oracle))),
            Generator::Own(own) => {
                let mut sets = own.draw(self.stream(number).next_u64())?;
                Rule::conflict(sets.iter().flatten().copied().max())
                    .check_within(oracle.variables())?;
                let mut seen = VarSet::empty(oracle.variables());
                sets.resize(sets.len().max(1), Vec::new());
                for set in &mut sets {
                    set.retain(|&variable| seen.insert(variable));
                }
                Ok(Some(Steps::Given(sets)))
            }
            _ => Ok(None),
        }
    }

    /// Draws sample `number` into `set`, if it has no [steps](Self::steps).
    ///
    /// A distribution that picks variables one by one shows each to `go_on`, and gives up, with
    /// the result `false`, when that says so. Large sets are mostly contradictory after a few.
    #[inline]
    pub(crate) fn draw(
        &mut self,
        number: u64,
        set: &mut VarSet,
        oracle: &mut dyn Oracle,
        go_on: impl FnMut(usize) -> bool,
    ) -> Result<bool> {
        match &self.generator {
            Generator::Uniform => self.uniform(number, set),
            Generator::Scales => return Ok(self.scales(number, set, go_on)),
            Generator::Frequent(rows) => rows.draw(&mut self.stream(number), set),
            Generator::Choices => self.choices(number, set, oracle)?,
            Generator::Biased(share) => {
                let mut rng = self.stream(number);
                set.clear();
                set.extend((0..set.variables()).filter(|_| rng.random_bool(*share)));
            }
            Generator::Clicks | Generator::Own(_) => unreachable!("these have steps"),
        }
        Ok(true)
    }

    /// How many queries drawing has taken since the last call.
    pub(crate) fn take_queries(&mut self) -> u64 {
        std::mem::take(&mut self.queries)
    }

    /// Whether [`draw`](Self::draw) asks the oracle.
    #[inline]
    pub(crate) fn asks(&self) -> bool {
        matches!(self.generator, Generator::Choices)
    }

    /// Whether [`draw`](Self::draw) shows every variable of the set to its caller.
    pub(crate) fn is_one_by_one(&self) -> bool {
        matches!(self.generator, Generator::Scales)
    }

    /// For a sample that takes an unknown number of words.
    fn stream(&self, number: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::from_seed(self.rng.get_seed());
        rng.set_stream(number);
        rng
    }

    /// All uniform sets take the same number of words, so they lie back to back in one stream.
    #[inline]
    fn uniform(&mut self, number: u64, set: &mut VarSet) {
        if number != self.position {
            let words = 2 * set.variables().div_ceil(64) as u128;
            self.rng.set_word_pos(u128::from(number) * words);
        }
        self.position = number + 1;
        set.fill_with(|| self.rng.next_u64());
    }

    fn scales(
        &mut self,
        number: u64,
        set: &mut VarSet,
        mut go_on: impl FnMut(usize) -> bool,
    ) -> bool {
        set.clear();
        // `usize` would draw differently on 32-bit platforms.
        let n = set.variables() as u32;
        let mut rng = self.stream(number);
        let size = size_on_scales(&mut rng, n);
        // Floyd's algorithm: each step adds one variable, and all subsets are equally likely.
        (n - size..n).all(|last| {
            let pick = rng.random_range(0..=last) as usize;
            let variable = if set.contains(pick) { last as usize } else { pick };
            set.insert(variable);
            go_on(variable)
        })
    }

    /// Walking a random order and skipping what conflicts picks each next variable uniformly among
    /// those that fit, since what conflicts with a set conflicts with every larger one.
    fn choices(&mut self, number: u64, set: &mut VarSet, oracle: &mut dyn Oracle) -> Result<()> {
        let (n, mut rng) = (set.variables(), self.stream(number));
        let size = size_on_scales(&mut rng, n.min(MOST_CHOICES) as u32);
        let mut candidates = self.order.shuffled(n as u32, rng).inspect(|_| self.queries += 1);
        let chosen = oracle.compatible(&mut candidates, size as usize)?;
        Rule::conflict(chosen.iter().copied().max()).check_within(n)?;
        set.clear();
        set.extend(chosen);
        Ok(())
    }

    /// As for `choices`, a random order picks each next variable uniformly among those that are left.
    fn clicks(&mut self, number: u64, oracle: &dyn Oracle) -> Steps {
        let (mut rng, has_negations) = (self.stream(number), oracle.has_negations());
        let n = oracle.variables() >> usize::from(has_negations);
        let halves = if has_negations { rng.random_range(0..=2u32) } else { 2 };
        let mut wishes: Vec<usize> = self.order.shuffled(n as u32, &mut rng).collect();
        for wish in &mut wishes {
            *wish += if rng.random_ratio(halves, 2) { 0 } else { n };
        }
        self.queries += n as u64;
        Steps::Wishes(wishes)
    }
}

/// One of the ranges 1, 2–3, 4–7, … up to `most`, and a size in it.
#[inline]
fn size_on_scales(rng: &mut ChaCha8Rng, most: u32) -> u32 {
    let Some(largest_scale) = most.checked_ilog2() else { return 0 };
    let smallest = 1u32 << rng.random_range(0..=largest_scale);
    rng.random_range(smallest..=most.min(smallest - 1 + smallest))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn sets(mut draws: Draws, n: usize, numbers: impl Iterator<Item = u64>) -> Vec<VarSet> {
        let mut set = VarSet::empty(n);
        // Every set has a model.
        let mut free = crate::oracle::from_fn(n, |_| Ok(crate::Answer::Refuted(VarSet::full(n))));
        let draw = |number| {
            draws.draw(number, &mut set, &mut free, |_| true).unwrap();
            set.clone()
        };
        numbers.map(draw).collect()
    }

    #[test]
    fn a_sample_does_not_depend_on_the_order_of_drawing() {
        for generator in [Generator::Uniform, Generator::Scales, Generator::Choices] {
            for n in [0, 1, 63, 64, 65, 300] {
                let draws = Draws::new(7, Purpose::Test, generator.clone(), 3);
                let mut backwards = sets(draws.clone(), n, (0..100).rev());
                backwards.reverse();
                assert_eq!(sets(draws, n, 0..100), backwards);
            }
        }
    }

    #[test]
    fn each_set_comes_as_often_as_its_distribution_says() {
        // Five variables have the scales {1}, {2, 3} and {4, 5}.
        let scales = [0.0, 1.0 / 15.0, 1.0 / 60.0, 1.0 / 60.0, 1.0 / 30.0, 1.0 / 6.0];
        for (generator, by_size) in
            [(Generator::Scales, scales), (Generator::Uniform, [1.0 / 32.0; 6])]
        {
            let drawn = sets(Draws::new(1, Purpose::Test, generator, 1), 5, 0..120_000);
            let counts = drawn.into_iter().counts();
            assert_eq!(counts.len(), if by_size[0] == 0.0 { 31 } else { 32 });
            for (set, count) in counts {
                let expected: f64 = 120_000.0 * by_size[set.len()];
                assert!(
                    (count as f64 - expected).abs() < 4.0 * expected.sqrt(),
                    "{set:?}: {count}"
                );
            }
        }
    }
}
