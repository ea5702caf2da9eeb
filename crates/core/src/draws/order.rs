//! The variables in a random order, at a cost that grows only with those that are taken.

use rand::Rng;

#[derive(Clone, Default)]
pub(super) struct RandomOrder {
    variables: Vec<u32>,
    /// The place that each step of the last shuffle has swapped with.
    swaps: Vec<u32>,
}

impl RandomOrder {
    /// Fisher and Yates's shuffle of `0..n`, a step at a time. It depends on `rng` alone.
    pub(super) fn shuffled(&mut self, n: u32, mut rng: impl Rng) -> impl Iterator<Item = usize> {
        while let Some(other) = self.swaps.pop() {
            self.variables.swap(self.swaps.len(), other as usize);
        }
        self.variables.extend(self.variables.len() as u32..n);
        (0..n).map(move |place| {
            let other = rng.random_range(place..n);
            self.swaps.push(other);
            self.variables.swap(place as usize, other as usize);
            self.variables[place as usize] as usize
        })
    }
}
