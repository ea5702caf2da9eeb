//! An answer to a question.

use hornpac_core::Answer;

use crate::Example;

/// What an expert says to "does this rule hold?".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It holds.
    Yes,
    /// This refutes it.
    No(Example),
    /// The expert cannot tell.
    Unknown,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Valid => Self::Yes,
            Answer::Refuted(model) => Self::No(Example::new(model)),
        }
    }
}
