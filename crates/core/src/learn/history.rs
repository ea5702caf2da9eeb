//! What earlier runs have left to one that goes on from them.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::Rule;

/// The rules that earlier runs have learned from samples, and the tests that they have begun.
///
/// A run that goes on from them must draw other sets, or it would be tested on what it has learned.
/// And each of their tests was a chance to pass, so its own are numbered after them.
#[derive(Clone, Copy, Debug)]
pub struct History {
    digest: [u8; 32],
    tests: u64,
}

impl History {
    /// The order of the rules does not matter.
    pub fn new<'a>(rules: impl IntoIterator<Item = &'a Rule>, tests: u64) -> Self {
        let mut hasher = Sha256::new();
        for rule in rules.into_iter().sorted_unstable() {
            for side in [rule.premise(), rule.conclusion().unwrap_or_default()] {
                hasher.update((side.len() as u64).to_le_bytes());
                for &variable in side {
                    hasher.update((variable as u64).to_le_bytes());
                }
            }
        }
        Self { digest: hasher.finalize().into(), tests }
    }

    /// How many tests were begun.
    pub fn tests(&self) -> u64 {
        self.tests
    }

    /// The seed that stands in for the user's.
    pub(super) fn seed(&self, seed: u64) -> u64 {
        let mut hasher = Sha256::new();
        hasher.update(self.digest);
        hasher.update(self.tests.to_le_bytes());
        hasher.update(seed.to_le_bytes());
        let digest: [u8; 32] = hasher.finalize().into();
        u64::from_le_bytes(std::array::from_fn(|place| digest[place]))
    }
}
