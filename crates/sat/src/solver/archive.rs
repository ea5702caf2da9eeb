//! The models of earlier hard calls, which settle later ones without a search.
//!
//! They are kept in blocks, so that one cache line tells which models of a block have a variable. A
//! block is left as soon as none of its models fits, and the rest as soon as the answer is known.

use crate::literal::Lit;

const WORDS: usize = 8;
const BLOCK: usize = 64 * WORDS;
/// The models take at most about this many bits, and this many blocks.
const MOST_BITS: usize = 1 << 27;
const MOST_BLOCKS: usize = 128;

/// Some models of a block.
type Models = [u64; WORDS];

pub(super) struct Archive {
    blocks: Vec<Block>,
    variables: usize,
    visible: usize,
    capacity: usize,
    added: usize,
    /// The blocks that have a selected model, with those models.
    selected: Vec<(usize, Models)>,
}

struct Block {
    filled: Models,
    /// For each visible variable: the models that have it.
    columns: Vec<Models>,
    /// For each model in turn: the variables that it has.
    rows: Vec<u64>,
}

impl Block {
    /// Those of `models` that are known to have `lit`.
    #[inline]
    fn having(&self, models: Models, lit: Lit) -> Models {
        let Some(column) = self.columns.get(lit.variable()) else { return [0; WORDS] };
        let flip = if lit.is_positive() { 0 } else { u64::MAX };
        std::array::from_fn(|word| models[word] & (column[word] ^ flip))
    }

    #[inline]
    fn fitting(&self, assumptions: &[Lit]) -> Option<Models> {
        assumptions.chunks(8).try_fold(self.filled, |models, literals| {
            Some(literals.iter().fold(models, |models, &lit| self.having(models, lit))).filter(any)
        })
    }
}

#[inline]
fn any(models: &Models) -> bool {
    models.iter().fold(0, |all, word| all | word) != 0
}

impl Archive {
    /// Only literals of the first `visible` variables are ever found in a model.
    pub(super) fn new(variables: usize, visible: usize) -> Self {
        let capacity = (MOST_BITS / BLOCK / variables.max(1)).clamp(1, MOST_BLOCKS) * BLOCK;
        Self { blocks: Vec::new(), variables, visible, capacity, added: 0, selected: Vec::new() }
    }

    /// Adds a model, in place of the oldest if there is no room, and selects it alone.
    pub(super) fn add(&mut self, holds: impl Fn(Lit) -> bool) {
        let (block, place) = (self.added % self.capacity / BLOCK, self.added % BLOCK);
        self.added += 1;
        if block == self.blocks.len() {
            let columns = vec![[0; WORDS]; self.visible];
            self.blocks.push(Block { filled: [0; WORDS], columns, rows: Vec::new() });
        }
        let Block { filled, columns, rows } = &mut self.blocks[block];
        let has = |variable| u64::from(holds(Lit::positive(variable)));
        let (word, bit) = (place / 64, place % 64);
        filled[word] |= 1 << bit;
        for (variable, column) in columns.iter_mut().enumerate() {
            column[word] = column[word] & !(1 << bit) | has(variable) << bit;
        }
        let width = self.variables.div_ceil(64);
        rows.resize(rows.len().max((place + 1) * width), 0);
        for (start, word) in (0..).step_by(64).zip(&mut rows[place * width..][..width]) {
            let variables = start..self.variables.min(start + 64);
            *word = variables.rev().fold(0, |word, variable| word << 1 | has(variable));
        }
        self.selected.clear();
        self.selected.push((block, std::array::from_fn(|place| u64::from(place == word) << bit)));
    }

    /// A model of `assumptions`, as a literal of each variable.
    pub(super) fn find(&self, assumptions: &[Lit]) -> Option<impl Iterator<Item = Lit>> {
        let (block, models) =
            self.blocks.iter().find_map(|block| Some((block, block.fitting(assumptions)?)))?;
        let word = models.iter().position(|&word| word != 0)?;
        let place = 64 * word + models[word].trailing_zeros() as usize;
        let row = &block.rows[place * self.variables.div_ceil(64)..];
        Some((0..self.variables).map(|v| Lit::new(v, row[v / 64] >> (v % 64) & 1 == 1)))
    }

    /// Drops the `candidates` that a model of `assumptions` lacks, and tells whether there is a model.
    pub(super) fn sift(&self, assumptions: &[Lit], candidates: &mut Vec<Lit>) -> bool {
        let mut has_model = false;
        for block in &self.blocks {
            let Some(models) = block.fitting(assumptions) else { continue };
            has_model = true;
            candidates.retain(|&lit| !any(&block.having(models, !lit)));
            if candidates.is_empty() {
                break;
            }
        }
        has_model
    }

    pub(super) fn select_all(&mut self) {
        self.selected.clear();
        self.selected.extend(self.blocks.iter().map(|block| block.filled).enumerate());
    }

    /// Whether a selected model has `lit`. If so, only those that have it stay selected.
    pub(super) fn narrow(&mut self, lit: Lit) -> bool {
        let having = |&(block, models): &(usize, Models)| self.blocks[block].having(models, lit);
        let is_possible = self.selected.iter().any(|block| any(&having(block)));
        if is_possible {
            self.selected.retain_mut(|block| {
                block.1 = having(block);
                any(&block.1)
            });
        }
        is_possible
    }
}

#[cfg(test)]
mod tests {
    use hornpac_testkit::generate::rng;
    use itertools::Itertools;
    use rand::Rng;

    use super::*;

    #[test]
    fn the_blocks_give_what_going_through_the_latest_models_gives() {
        let (variables, visible, mut rng) = (70, 66, rng(0));
        let mut archive = Archive { capacity: 2 * BLOCK, ..Archive::new(variables, visible) };
        let (mut models, mut found_late) = (Vec::new(), [0, 0]);
        for step in 0..3 * BLOCK + 100 {
            let model = (0..variables).map(|v| Lit::new(v, rng.random())).collect_vec();
            archive.add(|lit| model[lit.variable()] == lit);
            assert!(!archive.narrow(!model[3]) && archive.narrow(model[65]));
            models.push(model);
            let mut draw = |count| {
                (0..count)
                    .map(|_| Lit::new(rng.random_range(0..visible), rng.random()))
                    .collect_vec()
            };
            let (assumptions, mut candidates) = (draw(step % 14), draw(6));
            let latest = models.iter().rev().take(2 * BLOCK);
            let fits =
                |model: &&Vec<Lit>| assumptions.iter().all(|&lit| model[lit.variable()] == lit);
            let fitting = latest.filter(fits).collect_vec();
            let found = archive.find(&assumptions).map(Itertools::collect_vec);
            assert!(found.as_ref().map_or(fitting.is_empty(), |model| fitting.contains(&model)));
            found_late[usize::from(found.is_some())] += usize::from(step > 2 * BLOCK);

            let mut common = candidates.clone();
            common.retain(|&lit| fitting.iter().all(|model| model[lit.variable()] == lit));
            assert_eq!(archive.sift(&assumptions, &mut candidates), found.is_some());
            assert_eq!(candidates, common);
            archive.select_all();
            assert_eq!(assumptions.iter().all(|&lit| archive.narrow(lit)), found.is_some());
        }
        assert!(found_late[0] > 50 && found_late[1] > 50, "{found_late:?}");
    }
}
