//! The largest inputs that are read.

/// Variables of a formula, and attributes of a table.
pub const VARIABLES: usize = 2_000_000;
/// Literals of a formula. The end of a clause counts as one.
pub const LITERALS: usize = 100_000_000;
/// Rows times attributes of a table.
pub const CELLS: u64 = 4_000_000_000;
/// Cells that merged ones cover, and cells between the corners of the sheets of an OpenDocument workbook.
pub const SPREAD_CELLS: u64 = 20_000_000;
/// Rows that the weights of an ARFF file add.
pub const REPEATED_ROWS: usize = 2_000_000;
/// Bytes of a file, after unpacking.
pub const BYTES: u64 = 1 << 30;
/// Names in one `at most one of` line.
pub const GROUP: usize = 3_000;
/// Conflicts that all `at most one of` lines of a file stand for.
pub const GROUP_PAIRS: usize = 10_000_000;
/// Levels of a feature tree, of a constraint, or of XML elements.
pub const NESTING: usize = 1_000;
/// Imports of a feature model, counting those of its imports.
pub const IMPORTS: usize = 1_000;
/// How many times its own size a file may become when its abbreviations are written out.
pub const EXPANSION: usize = 50;

/// The most bytes that the abbreviations in a file of this size may stand for.
pub(crate) fn expansion(size: usize) -> usize {
    size.saturating_mul(EXPANSION).max(1 << 20)
}
