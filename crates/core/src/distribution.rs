//! The ways in which sets are drawn.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::{Error, Result};

/// The largest set of [`Distribution::Choices`].
pub(crate) const MOST_CHOICES: usize = 63;

/// How sets are drawn. A *draw* is a chain of growing sets, and is wrong if any of them is. Most
/// distributions draw chains of one set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Distribution {
    /// Each variable with probability ½.
    Uniform,
    /// Each variable with this probability. It is written `uniform:0.1`.
    Biased(f64),
    /// One of the size ranges 1, 2–3, 4–7, …, then a size in it, then a set of that size.
    Scales,
    /// A set with a probability in proportion to the number of [rows](crate::Oracle::rows) that
    /// contain it.
    Frequent,
    /// Variables that fit together, as a user of a configurator picks them: a size as for
    /// [`Scales`](Self::Scales) but at most 63, and then each variable uniformly among those that
    /// some model has together with the earlier ones.
    Choices,
    /// A whole configuration. From ∅, each click takes a variable uniformly among those that are
    /// neither forced nor excluded, until none is left. With negations, the user selects none, half or
    /// all of them, and rules out the others. Without, the user selects all.
    Clicks,
    /// One of your own: see [`Self::own`].
    Own(Arc<dyn Draw>),
}

/// A distribution of your own. Any function of the same signature is one.
///
/// ```
/// use hornpac_core::{Distribution, Promise};
///
/// // Two of ten variables, one after the other.
/// let two = |seed: u64| Ok(vec![vec![seed as usize % 10], vec![seed as usize / 10 % 10]]);
/// let promise = Promise::default().distributions([Distribution::own(two)]);
/// ```
pub trait Draw: Send + Sync {
    /// The sets of one draw, each of which adds to those before. They must depend on `seed` alone,
    /// which is uniformly random.
    fn draw(&self, seed: u64) -> Result<Vec<Vec<usize>>>;
}

impl<F: Fn(u64) -> Result<Vec<Vec<usize>>> + Send + Sync> Draw for F {
    fn draw(&self, seed: u64) -> Result<Vec<Vec<usize>>> {
        self(seed)
    }
}

impl fmt::Debug for dyn Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl PartialEq for dyn Draw {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other)
    }
}

impl Distribution {
    /// The distribution that `draw` draws from. Results call it `own`.
    pub fn own(draw: impl Draw + 'static) -> Self {
        Self::Own(Arc::new(draw))
    }

    /// Whether its sets fit together by construction. Drawing them takes queries, and their errors
    /// fade slowly.
    pub fn is_guided(&self) -> bool {
        matches!(self, Self::Choices | Self::Clicks)
    }

    pub(crate) fn validate(&self) -> Result<()> {
        match *self {
            Self::Biased(share) if !(share > 0.0 && share < 1.0) => Err(Error::Invalid(
                "the P of uniform:P must be a number between 0 and 1, exclusive".into(),
            )),
            _ => Ok(()),
        }
    }

    /// Its name without a parameter.
    pub(crate) fn family(&self) -> &'static str {
        match self {
            Self::Uniform | Self::Biased(_) => "uniform",
            Self::Scales => "scales",
            Self::Frequent => "frequent",
            Self::Choices => "choices",
            Self::Clicks => "clicks",
            Self::Own(_) => "own",
        }
    }
}

impl fmt::Display for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Biased(share) => write!(f, "{}:{share}", self.family()),
            _ => f.write_str(self.family()),
        }
    }
}

impl FromStr for Distribution {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(share) = name.strip_prefix("uniform:") {
            let biased = Self::Biased(share.trim().parse().unwrap_or(f64::NAN));
            return biased.validate().map(|()| biased);
        }
        let named = [Self::Uniform, Self::Scales, Self::Frequent, Self::Choices, Self::Clicks];
        named.into_iter().find(|own| own.family() == name).ok_or_else(|| {
            Error::Invalid(
                "expected uniform, scales, frequent, choices, clicks or uniform:P".into(),
            )
        })
    }
}
