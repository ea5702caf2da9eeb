//! Sets of attributes that are plain values, so that those of a narrow table stay in registers.

/// The words of a set.
pub(crate) trait Words: Clone + Ord + AsRef<[u64]> + AsMut<[u64]> {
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

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bits<W>(W);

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

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.as_ref().iter().enumerate().flat_map(|(place, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * place + rest.trailing_zeros() as usize)
        })
    }
}
