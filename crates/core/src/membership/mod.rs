//! Learning from a function that only says whether a set is a model, such as a classifier.
//!
//! ```
//! use hornpac_core::membership::{MembershipLearner, from_fn};
//! use hornpac_core::{Rule, Status};
//!
//! let mut function = from_fn(3, |set| Ok(!set.contains(0) || set.contains(1)));
//! let found = MembershipLearner::new().learn(&mut function)?;
//! assert!(matches!(found.outcome.status, Status::Pac(_)));
//! assert!(found.outcome.theory.entails(&Rule::new([0], [1])));
//! # Ok::<(), hornpac_core::Failure>(())
//! ```

mod hypothesis;
mod learner;
mod table;

pub use learner::{Approximation, MembershipLearner};
pub use table::{MOST_TABULATED, TruthTable};

use crate::{Cancel, Error, Result, Rule, VarSet};

/// A function from sets to yes and no. It must give a set the same answer each time.
pub trait MembershipOracle {
    /// The size of the vocabulary.
    fn variables(&self) -> usize;

    /// For each set, whether it is a model.
    fn are_members(&mut self, sets: &[VarSet]) -> Result<Vec<bool>>;

    /// Whether it answers [`counterexample`](Self::counterexample). If not, a learner samples.
    fn has_equivalence(&self) -> bool {
        false
    }

    /// A set on which the function and `rules` disagree, or `None` if there is none. The `witnesses`
    /// do not count: it rejects them, but no Horn rules can. A Horn function has none.
    fn counterexample(&mut self, _rules: &[Rule], _witnesses: &[VarSet]) -> Result<Option<VarSet>> {
        Err(Error::oracle("it answers no equivalence queries"))
    }

    /// Hands over the signal that should end the wait for an answer.
    fn set_cancel(&mut self, _cancel: &Cancel) {}
}

/// The oracle over `0..variables` that asks `is_member` about one set after another.
pub fn from_fn(
    variables: usize,
    is_member: impl FnMut(&VarSet) -> Result<bool>,
) -> impl MembershipOracle {
    struct FromFn<F>(usize, F);

    impl<F: FnMut(&VarSet) -> Result<bool>> MembershipOracle for FromFn<F> {
        fn variables(&self) -> usize {
            self.0
        }

        fn are_members(&mut self, sets: &[VarSet]) -> Result<Vec<bool>> {
            sets.iter().map(&mut self.1).collect()
        }
    }

    FromFn(variables, is_member)
}

fn ask(oracle: &mut dyn MembershipOracle, sets: &[VarSet]) -> Result<Vec<bool>> {
    let answers = if sets.is_empty() { Vec::new() } else { oracle.are_members(sets)? };
    if answers.len() != sets.len() {
        return Err(Error::oracle(format!(
            "it gave {} answers for {} sets",
            answers.len(),
            sets.len()
        )));
    }
    Ok(answers)
}
