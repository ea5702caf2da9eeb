//! From a run's outcome to the rules that a user gets.

mod learned;
mod reach;
mod stopped;
pub(crate) mod summary;
mod tidy;
mod view;

pub(crate) use learned::Conclusion;
pub use learned::Learned;
pub(crate) use tidy::Draft;
pub(crate) use view::matching;
pub use view::{Order, View};
