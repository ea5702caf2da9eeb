//! How rules are found: the plan of a run, what it starts from, and whom it asks.

mod interview;
mod judge;
pub(crate) mod membership;
mod plan;
mod prior;
mod promise;
mod resume;
mod shortcut;
mod trace;

pub(crate) use interview::*;
pub use judge::*;
pub use plan::*;
pub use prior::*;
pub use promise::*;
pub(crate) use resume::*;
pub(crate) use trace::*;
