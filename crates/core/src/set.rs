//! Sets of variables, packed 64 to a word. Bits past the last variable are always zero.

use std::fmt;

use crate::{Error, Result};

/// A subset of the variables `0..n`, which is also the assignment that makes just these true.
///
/// Operations on two sets expect the same `n`.
#[derive(PartialEq, Eq, Hash)]
pub struct VarSet {
    words: Box<[u64]>,
    variables: usize,
}

impl VarSet {
    /// The empty subset of `0..variables`.
    pub fn empty(variables: usize) -> Self {
        Self { words: vec![0; variables.div_ceil(64)].into(), variables }
    }

    /// All of `0..variables`.
    pub fn full(variables: usize) -> Self {
        let mut set = Self::empty(variables);
        set.fill_with(|| u64::MAX);
        set
    }

    /// The given members of `0..variables`. Panics if one is out of range.
    pub fn of(variables: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(variables);
        set.extend(members);
        set
    }

    /// The size of the vocabulary that this is a subset of.
    #[inline]
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Fails unless this is a subset of `0..variables`. For oracles to check their arguments.
    #[inline]
    pub fn check_over(&self, variables: usize) -> Result<()> {
        if self.variables != variables {
            return Err(Error::Invalid(format!(
                "the set is over {} variables, not {variables}",
                self.variables
            )));
        }
        Ok(())
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Whether `variable` is a member.
    #[inline]
    pub fn contains(&self, variable: usize) -> bool {
        self.words.get(variable / 64).is_some_and(|word| word >> (variable % 64) & 1 == 1)
    }

    /// Whether all of `variables` are members.
    #[inline]
    pub fn contains_all(&self, variables: &[usize]) -> bool {
        variables.iter().all(|&variable| self.contains(variable))
    }

    /// Adds `variable`, and tells whether it was new. Panics if it is out of range.
    #[inline]
    pub fn insert(&mut self, variable: usize) -> bool {
        assert!(variable < self.variables, "a variable is outside the vocabulary");
        let (word, bit) = (&mut self.words[variable / 64], 1 << (variable % 64));
        let new = *word & bit == 0;
        *word |= bit;
        new
    }

    /// Takes `variable` out.
    #[inline]
    pub fn remove(&mut self, variable: usize) {
        if let Some(word) = self.words.get_mut(variable / 64) {
            *word &= !(1 << (variable % 64));
        }
    }

    /// Takes every member out.
    #[inline]
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Whether every member is also in `other`.
    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(a, b)| a & !b == 0)
    }

    /// Whether some member is also in `other`.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).any(|(a, b)| a & b != 0)
    }

    /// Adds the members of `other`.
    #[inline]
    pub fn union_with(&mut self, other: &Self) {
        self.combine(other, |a, b| a | b);
    }

    /// Keeps only the members of `other`.
    #[inline]
    pub fn intersect_with(&mut self, other: &Self) {
        self.combine(other, |a, b| a & b);
    }

    /// Takes the members of `other` out.
    #[inline]
    pub fn subtract(&mut self, other: &Self) {
        self.combine(other, |a, b| a & !b);
    }

    /// The variables that are not members.
    #[must_use]
    pub fn complement(&self) -> Self {
        let mut rest = Self::full(self.variables);
        rest.subtract(self);
        rest
    }

    /// The members in ascending order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        Ones::new(self.words.iter().copied())
    }

    /// The members that are not in `other`, in ascending order.
    #[inline]
    pub fn difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        Ones::new(self.words.iter().zip(&other.words).map(|(a, b)| a & !b))
    }

    /// Sets the membership of 64 variables at a time.
    #[inline]
    pub(crate) fn fill_with(&mut self, word: impl FnMut() -> u64) {
        self.words.fill_with(word);
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.variables.wrapping_neg() % 64);
        }
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        assert_eq!(self.variables, other.variables, "the sets have different vocabularies");
        for (a, &b) in self.words.iter_mut().zip(&other.words) {
            *a = operation(*a, b);
        }
    }
}

impl Clone for VarSet {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), variables: self.variables }
    }

    // The derived one would allocate.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.variables = source.variables;
    }
}

impl Extend<usize> for VarSet {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, members: I) {
        for variable in members {
            self.insert(variable);
        }
    }
}

impl fmt::Debug for VarSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The positions of the one bits in a sequence of words.
struct Ones<I> {
    words: I,
    word: u64,
    end: usize,
}

impl<I> Ones<I> {
    fn new(words: I) -> Self {
        Self { words, word: 0, end: 0 }
    }
}

impl<I: Iterator<Item = u64>> Iterator for Ones<I> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = self.words.next()?;
            self.end += 64;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(self.end - 64 + bit)
    }
}
