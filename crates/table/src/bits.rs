//! Sets of attributes that are plain values, so that those of a narrow table stay in registers.

/// The words of a set.
pub(crate) trait Words: Clone + Ord + Send + Sync + AsRef<[u64]> + AsMut<[u64]> {
    fn zeros(attributes: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    fn zeros(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Box<[u64]> {
    fn zeros(attributes: usize) -> Self {
        vec![0; attributes.div_ceil(64)].into()
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bits<W>(W);

impl<W: Words> Clone for Bits<W> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    // The derived one would allocate.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.as_mut().copy_from_slice(source.0.as_ref());
    }
}

impl<W: Words> Bits<W> {
    pub(crate) fn of(attributes: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(W::zeros(attributes));
        for member in members {
            set.insert(member);
        }
        set
    }

    #[inline]
    pub(crate) fn contains(&self, member: usize) -> bool {
        self.0.as_ref()[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, member: usize) {
        self.0.as_mut()[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub(crate) fn union_with(&mut self, other: &Self) {
        for (a, b) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *a |= b;
        }
    }

    #[inline]
    pub(crate) fn intersect_with(&mut self, other: &Self) {
        for (a, b) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *a &= b;
        }
    }

    /// The first member that `other` lacks.
    #[inline]
    pub(crate) fn first_outside(&self, other: &Self) -> Option<usize> {
        let words = self.0.as_ref().iter().zip(other.0.as_ref()).map(|(a, b)| a & !b);
        let (place, word) = words.enumerate().find(|&(_, word)| word != 0)?;
        Some(64 * place + word.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn remove(&mut self, member: usize) {
        self.0.as_mut()[member / 64] &= !(1 << (member % 64));
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.as_mut().fill(0);
    }

    #[inline]
    pub(crate) fn subtract(&mut self, other: &Self) {
        for (a, b) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *a &= !b;
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_ref().iter().all(|&word| word == 0)
    }

    #[inline]
    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        self.0.as_ref().iter().zip(other.0.as_ref()).all(|(a, b)| a & !b == 0)
    }

    #[inline]
    pub(crate) fn intersects(&self, other: &Self) -> bool {
        self.0.as_ref().iter().zip(other.0.as_ref()).any(|(a, b)| a & b != 0)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// How many members are later than `member`.
    #[inline]
    pub(crate) fn count_after(&self, member: usize) -> usize {
        let words = &self.0.as_ref()[member / 64..];
        let later: u32 = words[1..].iter().map(|word| word.count_ones()).sum();
        (later + (words[0] >> (member % 64) >> 1).count_ones()) as usize
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        ones(self.0.as_ref().iter().copied())
    }

    #[inline]
    pub(crate) fn intersection<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        ones(self.0.as_ref().iter().zip(other.0.as_ref()).map(|(a, b)| a & b))
    }

    #[inline]
    pub(crate) fn difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        ones(self.0.as_ref().iter().zip(other.0.as_ref()).map(|(a, b)| a & !b))
    }
}

/// The positions of the one bits.
#[inline]
fn ones(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let (mut word, mut start) = (words.next().unwrap_or(0), 0);
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            start += 64;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(start + bit)
    })
}

/// Evaluates `$body` with `$words` as the smallest type of words for `$attributes`.
macro_rules! with_words {
    ($attributes:expr, $words:ident => $body:expr) => {
        match $attributes {
            0..=64 => {
                type $words = [u64; 1];
                $body
            }
            65..=128 => {
                type $words = [u64; 2];
                $body
            }
            129..=256 => {
                type $words = [u64; 4];
                $body
            }
            _ => {
                type $words = Box<[u64]>;
                $body
            }
        }
    };
}
pub(crate) use with_words;
