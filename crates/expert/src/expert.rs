//! Whoever answers the questions.

use hornpac_core::{Cancel, Result, Rule};

use crate::{Knowledge, Reply};

/// A person or a program that knows a domain.
pub trait Expert {
    /// Does `question` hold? `known` is what has been established so far.
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply>;

    /// A bound on the probability that any of its replies is ever wrong.
    fn risk(&self) -> f64 {
        0.0
    }

    /// Is told that no question is left. It fails if that shows its replies to be unreliable.
    fn conclude(&mut self) -> Result<()> {
        Ok(())
    }

    /// Hands over the signal that should end the wait for a reply.
    fn set_cancel(&mut self, _cancel: &Cancel) {}
}

/// The expert whose replies come from `ask`.
pub fn from_fn(ask: impl FnMut(&Rule) -> Result<Reply>) -> impl Expert {
    struct FromFn<F>(F);

    impl<F: FnMut(&Rule) -> Result<Reply>> Expert for FromFn<F> {
        fn ask(&mut self, question: &Rule, _: &Knowledge) -> Result<Reply> {
            self.0(question)
        }
    }

    FromFn(ask)
}
