//! Running a learner on an input, by the method that the options ask for.

use hornpac::{CnfEquivalence, Event, Failure, Learner, Outcome, Status};

use crate::console::count;
use crate::input::Input;

/// The work that `check`, `sweep` and `diff` spend on an exact envelope before they do without.
const BUDGET: u64 = 20_000_000;
/// They do not try for a larger vocabulary.
const BUDGET_VARIABLES: usize = 1_000;
/// More premises than this are worth a warning.
const MANY_PREMISES: f64 = 1e6;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Approximate,
    Exact,
    /// Exact, or stopped once [`BUDGET`] is spent.
    ExactIfCheap,
    Bounded(usize),
}

impl Method {
    /// The outcome, and in words the work that it really took.
    pub fn run(
        self,
        learner: &Learner,
        input: &Input,
        observer: impl FnMut(Event<'_>),
    ) -> Result<(Outcome, Option<String>), Failure> {
        let (mut oracle, observed) = (input.formula_oracle()?, learner.observe(observer));
        let mut equivalence = CnfEquivalence::new(&oracle);
        let outcome = match self {
            Self::Approximate => observed.learn(&mut oracle),
            Self::Exact => observed.learn_exactly(&mut oracle, &mut equivalence),
            Self::ExactIfCheap => {
                observed.learn_exactly(&mut oracle, &mut equivalence.budget(BUDGET))
            }
            Self::Bounded(literals) => observed.learn_bounded(&mut oracle, literals),
        }?;
        let work = oracle.work();
        let (searches, calls) =
            (count(work.local_searches, "local search"), count(work.sat_calls, "SAT call"));
        Ok((outcome, Some(format!("{searches}, {calls}"))))
    }
}

/// The exact envelope, if it is within the budget.
pub fn exact_if_cheap(learner: &Learner, input: &Input) -> hornpac::Result<Option<Outcome>> {
    if input.vocabulary.len() > BUDGET_VARIABLES {
        return Ok(None);
    }
    let (outcome, _) =
        Method::ExactIfCheap.run(learner, input, |_| ()).map_err(|failure| failure.error)?;
    Ok((outcome.status == Status::Exact).then_some(outcome))
}

/// A warning if finding all clauses of `literals` literals will take long.
pub fn too_many_literals(literals: usize, variables: usize) -> Option<String> {
    let size = literals.saturating_sub(1).min(variables / 2);
    let premises: f64 = (0..size).map(|i| (variables - i) as f64 / (i + 1) as f64).product();
    (literals > 2 && premises > MANY_PREMISES).then(|| {
        format!(
            "clauses of {literals} literals over {} can have {premises:.0e} premises, so this may \
             not finish; try fewer literals, --project or --time-limit",
            count(variables, "variable")
        )
    })
}
