//! Minimal premises: what is left after dropping, from first to last, each attribute that the rest can
//! do without. The rest can if no row has it and lacks the head.

use crate::bits::Words;
use crate::context::Context;

pub(super) struct Shortener<'a, W> {
    context: &'a Context<W>,
    all_rows: Vec<u64>,
    /// For each attribute of the premise, last first: the rows that have all the later ones.
    suffixes: Vec<u64>,
    /// The rows that lack the head and have what was kept so far.
    refuting: Vec<u64>,
}

impl<'a, W: Words> Shortener<'a, W> {
    pub(super) fn new(context: &'a Context<W>) -> Self {
        let rows = context.rows.len();
        let word = |place: usize| u64::MAX >> 64usize.saturating_sub(rows - 64 * place);
        let all_rows: Vec<u64> = (0..rows.div_ceil(64)).map(word).collect();
        Self { context, refuting: all_rows.clone(), suffixes: all_rows.clone(), all_rows }
    }

    /// What `head` needs of `premise`, which is not empty. `None` is false.
    pub(super) fn shorten(&mut self, premise: &[usize], head: Option<usize>) -> Vec<usize> {
        let column = |attribute: usize| &self.context.columns[self.context.places[attribute]];
        let words = self.all_rows.len();
        self.suffixes.truncate(words);
        for &attribute in premise[1..].iter().rev() {
            let start = self.suffixes.len();
            self.suffixes.extend_from_within(start - words..);
            restrict(&mut self.suffixes[start..], column(attribute));
        }
        self.refuting.copy_from_slice(&self.all_rows);
        if let Some(head) = head {
            for (word, column) in self.refuting.iter_mut().zip(column(head)) {
                *word &= !column;
            }
        }
        let mut kept = Vec::with_capacity(premise.len());
        for (&attribute, later) in premise.iter().zip(self.suffixes.rchunks(words)) {
            // A loop without an exit is vectorised.
            if later.iter().zip(&self.refuting).fold(0, |any, (a, b)| any | a & b) != 0 {
                kept.push(attribute);
                restrict(&mut self.refuting, column(attribute));
            }
        }
        kept
    }
}

#[inline]
fn restrict(rows: &mut [u64], column: &[u64]) {
    for (word, column) in rows.iter_mut().zip(column) {
        *word &= column;
    }
}
