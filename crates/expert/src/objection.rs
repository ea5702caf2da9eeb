//! Why a reply or an example cannot be taken.

use hornpac_core::{Error, Rule};

/// Why [`Knowledge`](crate::Knowledge) has refused something, and stayed as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Objection {
    /// An example breaks a rule that was accepted.
    #[error("{reason}")]
    #[non_exhaustive]
    BreaksRule {
        /// The question that was answered with yes.
        rule: Rule,
        /// The objection in words.
        reason: String,
    },
    /// An example breaks the background knowledge.
    #[error("{0}")]
    BreaksBackground(String),
    /// A counterexample refutes nothing, or a rule goes against an example.
    #[error("{0}")]
    Unfounded(String),
    /// It could not be checked.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl From<Objection> for Error {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::Failed(error) => error,
            other => Self::oracle(other),
        }
    }
}
