//! Rules as columns of bits, for theories of many long rules over few variables (Wild 1995).
//!
//! A large set touches most rules of such a theory and fires few. It is faster to strike out, 64 at
//! a time, the rules that need a variable which the set lacks.

use super::RuleId;
use crate::{Rule, VarSet};

/// Larger vocabularies get no matrix.
const MOST_VARIABLES: usize = 512;
/// Fewer or shorter rules are chained faster one by one.
const FEWEST_RULES: usize = 128;
const SHORTEST_PREMISE: usize = 3;
/// Looking at one rule takes about as long as this many words of each of a closure's passes.
const WORDS_PER_RULE: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Matrix {
    /// For each variable, the rules that need it.
    premises: Vec<Vec<u64>>,
    /// For each variable, and last for false, the rules that conclude it.
    heads: Vec<Vec<u64>>,
    rules: usize,
    premise_lengths: usize,
    words: usize,
}

impl Matrix {
    pub(super) fn new(variables: usize) -> Option<Self> {
        (variables <= MOST_VARIABLES).then(|| Self {
            premises: vec![Vec::new(); variables],
            heads: vec![Vec::new(); variables + 1],
            rules: 0,
            premise_lengths: 0,
            words: 0,
        })
    }

    pub(super) fn insert(&mut self, id: RuleId, rule: &Rule) {
        self.rules += 1;
        self.premise_lengths += rule.premise().len();
        self.words = self.words.max(id / 64 + 1);
        self.flip(id, rule);
    }

    pub(super) fn remove(&mut self, id: RuleId, rule: &Rule) {
        self.rules -= 1;
        self.premise_lengths -= rule.premise().len();
        self.flip(id, rule);
    }

    #[inline]
    pub(super) fn is_dense(&self) -> bool {
        self.rules >= FEWEST_RULES && self.premise_lengths >= SHORTEST_PREMISE * self.rules
    }

    /// Whether it is faster than looking at `touched` rules, for a set that lacks `absent` variables.
    pub(super) fn pays(&self, touched: usize, absent: usize) -> bool {
        WORDS_PER_RULE * touched > absent * self.words
    }

    /// Closes `set` under the `usable` rules, and lists what that adds. `blocked` is working memory.
    pub(super) fn close(
        &self,
        (set, added): (&mut VarSet, &mut Vec<usize>),
        blocked: &mut Vec<u64>,
        usable: impl Fn(RuleId) -> bool,
    ) -> bool {
        let variables = self.premises.len();
        loop {
            blocked.clear();
            blocked.resize(self.words, 0);
            for variable in (0..variables).filter(|&variable| !set.contains(variable)) {
                for (all, own) in blocked.iter_mut().zip(&self.premises[variable]) {
                    *all |= own;
                }
            }
            let follows = |head: usize| {
                let firing = || self.heads[head].iter().zip(&*blocked).map(|(own, all)| own & !all);
                let has_usable = |(place, word): (usize, u64)| {
                    word != 0
                        && (word.trailing_zeros()..64)
                            .any(|bit| word >> bit & 1 == 1 && usable(64 * place + bit as usize))
                };
                // Most heads do not follow, and a loop without an exit is vectorised.
                firing().fold(0, |any, word| any | word) != 0
                    && firing().enumerate().any(has_usable)
            };
            if follows(variables) {
                return false;
            }
            let before = added.len();
            added.extend((0..variables).filter(|&head| !set.contains(head) && follows(head)));
            if added.len() == before {
                return true;
            }
            set.extend(added[before..].iter().copied());
        }
    }

    fn flip(&mut self, id: RuleId, rule: &Rule) {
        let flip = |column: &mut Vec<u64>| {
            column.resize(column.len().max(id / 64 + 1), 0);
            column[id / 64] ^= 1 << (id % 64);
        };
        for &variable in rule.premise() {
            flip(&mut self.premises[variable]);
        }
        for head in rule.heads() {
            flip(&mut self.heads[head.unwrap_or(self.premises.len())]);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::index::sample;
    use rand::{Rng, SeedableRng};

    use crate::{Cancel, Form, Rule, Theory, VarSet};

    #[test]
    fn the_matrix_gives_what_chaining_gives() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut consistent, mut grown) = (0, 0);
        for (n, rules) in [(20, 140), (24, 191), (63, 192), (64, 193), (65, 700), (129, 1000)] {
            let mut theory = Theory::of(n, [Rule::new([], [0])]);
            for id in 1..rules {
                let picked = sample(&mut rng, n, 7).into_vec();
                let heads = (id % 40 > 0).then(|| picked[5..].to_vec());
                theory.push(Rule::with_conclusion(picked[..5].to_vec(), heads));
            }
            for id in [1, 63, 64, 130] {
                theory.remove(id);
            }
            let plain = Theory { matrix: None, ..theory.clone() };
            assert!(theory.is_dense());
            for round in 0..500 {
                let set = VarSet::of(n, (0..n).filter(|_| rng.random_ratio(round % 10, 14)));
                let closure = theory.closure(&set);
                assert_eq!(closure, plain.closure(&set));
                consistent += usize::from(closure.is_some());
                grown += usize::from(closure.is_some_and(|closure| closure.len() > set.len() + 2));
            }
            let canonical = theory.to_form(Form::Canonical, &Cancel::new()).unwrap();
            let rewritten = Theory { matrix: None, ..Theory::of(n, canonical.clone()) };
            assert!(
                canonical.iter().all(plain.entailment())
                    && plain.rules().all(rewritten.entailment())
            );
        }
        assert!(consistent > 500 && grown > 100, "{consistent} {grown}");
    }
}
