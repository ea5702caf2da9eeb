//! What can go wrong in a query or a run.

/// The result of anything that asks an oracle.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a query or a run gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The [`Cancel`](crate::Cancel) signal fired.
    #[error("cancelled")]
    Cancelled,
    /// The oracle failed, or gave an answer that cannot be right.
    #[error("the oracle failed: {0}")]
    Oracle(Box<dyn std::error::Error + Send + Sync>),
    /// An argument is out of range, or does not go with the others.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// Wraps an oracle's own error or message.
    pub fn oracle(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Oracle(cause.into())
    }
}
