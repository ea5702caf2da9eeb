//! Minimal premises: what is left after dropping, from first to last, each attribute that the rest can
//! do without. The rest can if no row has it and lacks the head.

use crate::bits::Words;
use crate::context::Context;

pub(super) struct Shortener<'a, W> {
    context: &'a Context<W>,
    all_rows: Vec<u64>,
    premise: Vec<usize>,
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
        let (premise, suffixes) = Default::default();
        Self { context, refuting: all_rows.clone(), all_rows, premise, suffixes }
    }

    /// Turns to another premise, and tells how many words each of its heads takes.
    pub(super) fn start(&mut self, premise: &[usize]) -> usize {
        premise.clone_into(&mut self.premise);
        let words = self.all_rows.len();
        self.suffixes.resize(self.suffixes.len().max(premise.len() * words), 0);
        let (mut previous, mut rest) = self.suffixes.split_at_mut(words);
        previous.copy_from_slice(&self.all_rows);
        for &attribute in premise[1..].iter().rev() {
            let column = &self.context.columns[self.context.places[attribute]];
            let next;
            (next, rest) = rest.split_at_mut(words);
            for ((word, previous), column) in next.iter_mut().zip(&*previous).zip(column) {
                *word = previous & column;
            }
            previous = next;
        }
        premise.len() * words
    }

    /// Appends to `kept` what `head` needs of the premise. `None` is false.
    pub(super) fn shorten(&mut self, head: Option<usize>, kept: &mut Vec<usize>) {
        let column = |attribute: usize| &self.context.columns[self.context.places[attribute]];
        let words = self.all_rows.len();
        self.refuting.copy_from_slice(&self.all_rows);
        if let Some(head) = head {
            for (word, column) in self.refuting.iter_mut().zip(column(head)) {
                *word &= !column;
            }
        }
        for (place, &attribute) in self.premise.iter().enumerate() {
            let later = &self.suffixes[(self.premise.len() - 1 - place) * words..][..words];
            // A loop without an exit is vectorised.
            if later.iter().zip(&self.refuting).fold(0, |any, (a, b)| any | a & b) != 0 {
                kept.push(attribute);
                for (word, column) in self.refuting.iter_mut().zip(column(attribute)) {
                    *word &= column;
                }
            }
        }
    }
}
