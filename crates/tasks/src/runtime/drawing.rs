//! A user's distribution over names, for a task that has yet to find out its vocabulary.

use std::sync::Arc;

use hornpac_core::{Distribution, Error, Result};
use hornpac_formats::Vocabulary;

/// The sets of one draw by their names, for a seed.
pub(super) type Drawing = Arc<dyn Fn(u64) -> Result<Vec<Vec<String>>> + Send + Sync>;

/// What stands for it in a list of distributions.
#[cfg(feature = "cli")]
pub(super) const STAND_IN: &str = "<function>";

/// It is drawn from only where no task has put the user's own in its place.
#[cfg(feature = "cli")]
pub(super) fn stand_in() -> Distribution {
    let cause = "a function as a distribution is for learn, compile, check and sweep in Python";
    Distribution::own(move |_| Err(Error::Invalid(cause.into())))
}

pub(super) fn over(drawing: Drawing, vocabulary: Vocabulary) -> Distribution {
    let position = move |name: &String| {
        vocabulary.named(name).map_err(|error| Error::Invalid(format!("in a draw, {error}")))
    };
    Distribution::own(move |seed| {
        drawing(seed)?.iter().map(|set| set.iter().map(&position).collect()).collect()
    })
}
