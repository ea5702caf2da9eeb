//! Why a task gave no result.

use std::fmt::Display;
use std::io;

use hornpac_expert::Objection;

/// The result of a task.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a task gave no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cancel signal fired before there was anything to keep.
    #[error("cancelled")]
    Cancelled,
    /// A file cannot be used.
    #[error(transparent)]
    Input(#[from] hornpac_formats::Error),
    /// An option is out of range, or does not go with the others or with the input.
    #[error("{0}")]
    Invalid(String),
    /// The oracle failed, or gave an answer that cannot be right.
    #[error("the oracle failed: {0}")]
    Oracle(Box<dyn std::error::Error + Send + Sync>),
    /// A result cannot be written.
    #[error("cannot write {name}: {cause}")]
    #[non_exhaustive]
    Output {
        /// Where it should have gone.
        name: String,
        /// What went wrong.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn output(name: impl Display, cause: io::Error) -> Self {
        Self::Output { name: name.to_string(), cause }
    }

    pub(crate) fn refused(name: impl Display, reason: &str) -> Self {
        Self::output(name, io::Error::other(reason))
    }
}

impl From<hornpac_core::Error> for Error {
    fn from(error: hornpac_core::Error) -> Self {
        match error {
            hornpac_core::Error::Cancelled => Self::Cancelled,
            hornpac_core::Error::Oracle(cause) => Self::Oracle(cause),
            other => Self::Invalid(other.to_string()),
        }
    }
}

impl From<hornpac_core::Failure> for Error {
    fn from(failure: hornpac_core::Failure) -> Self {
        failure.error.into()
    }
}

impl From<Objection> for Error {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::Failed(error) => error.into(),
            other => Self::Invalid(other.to_string()),
        }
    }
}

pub(crate) trait ResultExt<T> {
    /// Says which option or file a complaint is about.
    fn about(self, subject: impl Display) -> Result<T>;

    /// `None` if the work was cancelled.
    fn unless_cancelled(self) -> Result<Option<T>>;
}

impl<T, E: Into<Error>> ResultExt<T> for Result<T, E> {
    fn about(self, subject: impl Display) -> Result<T> {
        self.map_err(|error| match error.into() {
            error @ (Error::Input(_) | Error::Invalid(_)) => {
                Error::Invalid(format!("{subject}: {error}"))
            }
            other => other,
        })
    }

    fn unless_cancelled(self) -> Result<Option<T>> {
        match self.map_err(Into::into) {
            Err(Error::Cancelled) => Ok(None),
            other => other.map(Some),
        }
    }
}

/// An [`Error::Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)+) => { $crate::runtime::Error::Invalid(format!($($message)+)) };
}

/// Returns an [`Error::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::runtime::invalid!($($message)+));
        }
    };
}

pub(crate) use {invalid, require};
