//! From a run's outcome to the rules that a user gets: the only ending, in every logic.

mod conclusion;
mod learned;
mod reach;
mod stopped;
mod summary;
mod tidy;
mod view;

pub(crate) use conclusion::Conclusion;
pub use learned::Learned;
pub(crate) use tidy::in_form;
pub use view::{Order, View};
