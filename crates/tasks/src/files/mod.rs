//! The files of a run. No result replaces an input, a journal, a read-only file or another result.

mod ledger;
mod output;
mod stream;

pub(crate) use ledger::{Ledger, Role, is_dash};
pub use output::Output;
pub(crate) use output::make_folder;
