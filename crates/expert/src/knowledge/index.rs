//! Examples, kept by variable too, so that one word answers for 64 of them.

use hornpac_core::{Rule, VarSet};

use crate::Example;

/// For each variable: a bit for each example.
type Columns = Vec<Vec<u64>>;

#[derive(Clone, Debug)]
pub(crate) struct ExampleIndex {
    examples: Vec<Example>,
    present: Columns,
    possible: Columns,
    incomplete: usize,
}

impl ExampleIndex {
    pub(super) fn new(variables: usize) -> Self {
        let columns = vec![Vec::new(); variables];
        Self { examples: Vec::new(), present: columns.clone(), possible: columns, incomplete: 0 }
    }

    pub(crate) fn all(&self) -> &[Example] {
        &self.examples
    }

    pub(super) fn are_complete(&self) -> bool {
        self.incomplete == 0
    }

    /// Puts `example` at `place`, which may be the end.
    pub(super) fn set(&mut self, place: usize, example: Example) {
        for (columns, set) in
            [(&mut self.present, &example.present), (&mut self.possible, &example.possible)]
        {
            for (variable, column) in columns.iter_mut().enumerate() {
                column.resize(column.len().max(place / 64 + 1), 0);
                column[place / 64] &= !(1 << (place % 64));
                column[place / 64] |= u64::from(set.contains(variable)) << (place % 64);
            }
        }
        self.incomplete += usize::from(!example.is_complete());
        match self.examples.get_mut(place) {
            Some(old) => {
                self.incomplete -= usize::from(!std::mem::replace(old, example).is_complete());
            }
            None => self.examples.push(example),
        }
    }

    /// The examples that are certain to have `set`.
    pub(crate) fn above(&self, set: &VarSet) -> impl Iterator<Item = &Example> {
        places(self.having(&self.present, set.iter())).map(|place| &self.examples[place])
    }

    /// What all examples [`above`](Self::above) `set` may have, unless there is none.
    pub(super) fn common(&self, set: &VarSet) -> Option<VarSet> {
        let above = self.having(&self.present, set.iter());
        let first = above.iter().position(|&word| word != 0)?;
        let all_have = |&variable: &usize| {
            let words = above[first..].iter().zip(&self.possible[variable][first..]);
            words.into_iter().all(|(above, possible)| above & !possible == 0)
        };
        let example = &self.examples[64 * first + above[first].trailing_zeros() as usize];
        let mut common = set.clone();
        common.extend(example.possible.difference(set).filter(all_have));
        Some(common)
    }

    /// The first example that is certain to refute `rule`.
    pub(super) fn refuting(&self, rule: &Rule) -> Option<&Example> {
        Some(&self.examples[self.against(rule, &self.present, &self.possible).next()?])
    }

    /// The places of the examples that may turn out to refute `rule`.
    pub(super) fn endangering(&self, rule: &Rule) -> impl Iterator<Item = usize> {
        self.against(rule, &self.possible, &self.present)
    }

    /// The places of the examples that have the premise by one table, and lack a head by the other.
    fn against(
        &self,
        rule: &Rule,
        premises: &Columns,
        heads: &Columns,
    ) -> impl Iterator<Item = usize> + use<> {
        let mut found = self.having(premises, rule.premise().iter().copied());
        if let Some(conclusion) = rule.conclusion() {
            for (word, safe) in found.iter_mut().zip(self.having(heads, conclusion.iter().copied()))
            {
                *word &= !safe;
            }
        }
        places(found)
    }

    /// No example has a variable outside the vocabulary.
    fn having(&self, columns: &Columns, variables: impl Iterator<Item = usize>) -> Vec<u64> {
        let count = self.examples.len();
        let mut found = vec![u64::MAX; count.div_ceil(64)];
        if let Some(last) = found.last_mut() {
            *last >>= count.wrapping_neg() % 64;
        }
        for variable in variables {
            let Some(column) = columns.get(variable) else { return Vec::new() };
            for (word, own) in found.iter_mut().zip(column) {
                *word &= own;
            }
        }
        found
    }
}

fn places(words: Vec<u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().filter(|&(_, word)| word != 0).flat_map(|(block, word)| {
        let rests = std::iter::successors(Some(word), |bits| {
            Some(bits & (bits - 1)).filter(|&rest| rest != 0)
        });
        rests.map(move |rest| 64 * block + rest.trailing_zeros() as usize)
    })
}

#[cfg(test)]
mod tests {
    use hornpac_testkit::generate::{rng, rules};
    use itertools::Itertools;
    use rand::Rng;

    use super::*;

    #[test]
    fn the_columns_give_what_going_through_all_examples_gives() {
        let (n, mut rng, mut late) = (14, rng(0), 0);
        let (mut witnesses, mut all) = (ExampleIndex::new(n), Vec::<Example>::new());
        for step in 0..400 {
            let mut some = |odds| (0..n).filter(|_| rng.random_ratio(1, odds)).collect_vec();
            let example = Example::new(VarSet::of(n, some(4))).with_unknown(some(30));
            let place = if step % 3 == 2 { rng.random_range(0..all.len()) } else { all.len() };
            witnesses.set(place, example.clone());
            all.splice(place..all.len().min(place + 1), [example]);
            assert_eq!(witnesses.are_complete(), all.iter().all(Example::is_complete));
            for rule in rules(&mut rng, n, 20) {
                let first = all.iter().position(|example| example.refutes(&rule));
                assert_eq!(witnesses.refuting(&rule), first.map(|place| &all[place]));
                late += usize::from(first > Some(63));
                let endangers = |example: &Example| {
                    example.possible.contains_all(rule.premise())
                        && !rule
                            .conclusion()
                            .is_some_and(|heads| example.present.contains_all(heads))
                };
                assert!(witnesses.endangering(&rule).eq(all.iter().positions(endangers)));
                let set = VarSet::of(n, rule.premise().iter().copied());
                let above =
                    all.iter().filter(|example| set.is_subset(&example.present)).collect_vec();
                assert_eq!(witnesses.above(&set).collect_vec(), above);
                let common =
                    (0..n).filter(|&v| above.iter().all(|example| example.possible.contains(v)));
                let common = (!above.is_empty()).then(|| VarSet::of(n, common));
                assert_eq!(witnesses.common(&set), common);
            }
        }
        assert!(late > 100, "{late}");
    }
}
