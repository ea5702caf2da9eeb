//! Experiments: a grid of runs, and the file that holds a row for each.

mod file;
mod grid;
mod row;
mod run;

pub use file::{SweepFile, read_rows};
pub use grid::{GridOptions, Point};
pub use row::{FORMAT_VERSION, Row, digest};
pub use run::{Run, Subject};
