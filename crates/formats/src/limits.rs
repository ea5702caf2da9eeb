//! The largest inputs that are read.

/// Variables of a formula.
pub const VARIABLES: usize = 2_000_000;
/// Literals of a formula. The end of a clause counts as one.
pub const LITERALS: usize = 100_000_000;
/// Bytes of a file, after unpacking.
pub const BYTES: u64 = 1 << 30;
/// Names in one `at most one of` line.
pub const GROUP: usize = 3_000;
