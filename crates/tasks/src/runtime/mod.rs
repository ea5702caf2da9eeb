//! What every task runs in: its signal, clock, threads and observer, its files, and its words.
//!
//! No result replaces an input, a journal, a read-only file or another result.

mod arguments;
mod context;
mod drawing;
mod error;
mod findings;
mod ledger;
mod output;
#[cfg(feature = "cli")]
pub mod parse;
mod stream;
mod words;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use arguments::*;
pub use context::*;
pub use error::*;
pub use findings::*;
pub(crate) use ledger::*;
pub use output::*;
pub use words::*;

/// A panic elsewhere leaves nothing here half done, so the value is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The distributions of one run. As an alias, it is one value to clap, and no list of them.
pub(crate) type Distributions = Vec<hornpac_core::Distribution>;

/// Gives a struct of options the `new` that its chain of setters begins with.
macro_rules! impl_new {
    ($options:ty) => {
        impl $options {
            /// The defaults.
            pub fn new() -> Self {
                Self::default()
            }
        }
    };
}
pub(crate) use impl_new;
