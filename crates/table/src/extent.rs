//! Sets of rows. They shrink fast as attributes are added, so only words with a row are kept.

/// For one attribute, a bit for each row.
pub(crate) type Column = Box<[u64]>;

/// The columns of `rows`, each given by its attributes.
pub(crate) fn columns(
    attributes: usize,
    rows: impl ExactSizeIterator<Item = impl Iterator<Item = usize>>,
) -> Vec<Column> {
    let mut columns: Vec<Column> = vec![vec![0; rows.len().div_ceil(64)].into(); attributes];
    for (place, row) in rows.enumerate() {
        for attribute in row {
            columns[attribute][place / 64] |= 1 << (place % 64);
        }
    }
    columns
}

#[derive(Clone, Copy, Debug)]
struct Block {
    place: usize,
    rows: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extent(Vec<Block>);

/// This many blocks lend a row or two before a closure turns to the columns.
const SAMPLED_BLOCKS: usize = 4;

impl Extent {
    /// Becomes `0..rows`.
    pub(crate) fn fill(&mut self, rows: usize) {
        self.0.clear();
        let block =
            |place| Block { place, rows: u64::MAX >> 64usize.saturating_sub(rows - 64 * place) };
        self.0.extend((0..rows.div_ceil(64)).map(block));
    }

    /// Keeps the rows that are in `column`.
    #[inline]
    pub(crate) fn restrict(&mut self, column: &[u64]) {
        let mut kept = 0;
        for index in 0..self.0.len() {
            let Block { place, rows } = self.0[index];
            let rows = rows & column[place];
            self.0[kept] = Block { place, rows };
            kept += usize::from(rows != 0);
        }
        self.0.truncate(kept);
    }

    /// Keeps the rows that are not in `column`.
    pub(crate) fn exclude(&mut self, column: &[u64]) {
        self.0.retain_mut(|block| {
            block.rows &= !column[block.place];
            block.rows != 0
        });
    }

    pub(crate) fn remove(&mut self, row: usize) {
        if let Ok(index) = self.0.binary_search_by_key(&(row / 64), |block| block.place) {
            self.0[index].rows &= !(1 << (row % 64));
            if self.0[index].rows == 0 {
                self.0.remove(index);
            }
        }
    }

    /// Becomes the rows of `other` that are in `column`.
    #[inline]
    pub(crate) fn meet(&mut self, other: &Self, column: &[u64]) {
        self.0.resize(other.0.len(), Block { place: 0, rows: 0 });
        let mut kept = 0;
        for &Block { place, rows } in &other.0 {
            let rows = rows & column[place];
            self.0[kept] = Block { place, rows };
            kept += usize::from(rows != 0);
        }
        self.0.truncate(kept);
    }

    /// How many words it takes.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|block| block.rows.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn count_in(&self, column: &[u64]) -> usize {
        self.0.iter().map(|block| (block.rows & column[block.place]).count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn intersects(&self, column: &[u64]) -> bool {
        self.0.iter().any(|block| block.rows & column[block.place] != 0)
    }

    pub(crate) fn first(&self) -> Option<usize> {
        self.0.first().map(|block| 64 * block.place + block.rows.trailing_zeros() as usize)
    }

    /// The first row that is not in `column`.
    #[inline]
    pub(crate) fn first_outside(&self, column: &[u64]) -> Option<usize> {
        self.0.iter().find_map(|block| {
            let outside = block.rows & !column[block.place];
            (outside != 0).then(|| 64 * block.place + outside.trailing_zeros() as usize)
        })
    }

    /// Shows a few rows from all over. What they have in common is seldom much more than all rows have.
    #[inline]
    pub(crate) fn sample(&self, mut visit: impl FnMut(usize)) {
        let (mut index, step) = (0, self.0.len() / SAMPLED_BLOCKS + 1);
        while let Some(block) = self.0.get(index) {
            visit(64 * block.place + block.rows.trailing_zeros() as usize);
            visit(64 * block.place + block.rows.ilog2() as usize);
            index += step;
        }
    }
}
