//! Running a learner on an input, by the method that the options ask for.

use hornpac::expert::Interview;
use hornpac::{
    Algorithm, Cancel, CnfEquivalence, CnfOracle, EquivalenceOracle, Error, Event, ExactBasis,
    Failure, Learner, Oracle, Outcome, Status, Table, TableEquivalence, TableOracle,
};

use crate::console::count;
use crate::input::{Domain, Input};

/// The work that `check`, `sweep` and `diff` spend on an exact envelope before they do without: the
/// solver's steps for a formula, and closed sets for a table.
const BUDGET_STEPS: u64 = 20_000_000;
const BUDGET_CLOSED_SETS: u64 = 1_000_000;
/// They do not try for a larger vocabulary.
const BUDGET_VARIABLES: usize = 5_000;
/// More premises than this are worth a warning.
const MANY_PREMISES: f64 = 1e6;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Approximate,
    Exact,
    /// Exact, or stopped once the budget is spent.
    ExactIfCheap,
    /// Exact for the premises that this share of a table's rows have.
    Supported(f64),
    Bounded(usize),
}

/// All that a run needs but its input.
#[derive(Clone)]
pub struct Plan {
    pub method: Method,
    pub algorithm: Algorithm,
    pub learner: Learner,
    pub cancel: Cancel,
}

impl Plan {
    /// The outcome, and in words the work that it really took.
    pub fn run(
        &self,
        input: &Input,
        observer: impl FnMut(Event<'_>),
    ) -> Result<(Outcome, Option<String>), Failure> {
        let formula = match &input.domain {
            Domain::Formula(formula) => formula,
            Domain::Table(table, _) => return Ok((self.run_on_table(table, observer)?, None)),
        };
        let mut oracle = CnfOracle::projected(&formula.cnf, input.vocabulary.numbers())?;
        let mut equivalence = CnfEquivalence::new(&oracle);
        if self.method == Method::ExactIfCheap {
            equivalence = equivalence.budget(BUDGET_STEPS);
        }
        let outcome = self.ask(&mut oracle, Some(&mut equivalence), observer)?;
        let work = oracle.work();
        let (searches, calls) =
            (count(work.local_searches, "local search"), count(work.sat_calls, "SAT call"));
        Ok((outcome, Some(format!("{searches}, {calls}"))))
    }

    /// Whether an interview would be an exploration.
    pub fn explores(&self) -> bool {
        self.method == Method::Exact
            || (self.method, self.algorithm) == (Method::Approximate, Algorithm::Exploration)
    }

    pub fn run_on_interview(
        &self,
        interview: &mut Interview<'_>,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Outcome, Failure> {
        if self.explores() {
            if self.algorithm == Algorithm::Horn1 {
                let reason =
                    "horn1 needs equivalence queries for --exact, and a program answers none";
                return Err(Error::Invalid(reason.into()).into());
            }
            interview.set_cancel(&self.cancel);
            return interview.explore();
        }
        let mut result = self.ask(interview, None, observer);
        let outcome = match &mut result {
            Ok(outcome) => Some(outcome),
            Err(failure) => failure.partial.as_deref_mut(),
        };
        outcome.into_iter().for_each(|it| *it = interview.complete(it.clone(), self.algorithm));
        result
    }

    /// The exact envelope, if it is within the budget.
    pub fn exact_if_cheap(&self, input: &Input) -> hornpac::Result<Option<Outcome>> {
        if input.vocabulary.len() > BUDGET_VARIABLES {
            return Ok(None);
        }
        let plan = Self { method: Method::ExactIfCheap, ..self.clone() };
        let (outcome, _) = plan.run(input, |_| ()).map_err(|failure| failure.error)?;
        Ok((outcome.status == Status::Exact).then_some(outcome))
    }

    fn run_on_table(
        &self,
        table: &Table,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Outcome, Failure> {
        let direct = ExactBasis::new().cancel(self.cancel.clone());
        Ok(match self.method {
            Method::Exact if self.algorithm == Algorithm::Closure => direct.of(table),
            Method::ExactIfCheap => direct.budget(BUDGET_CLOSED_SETS).of(table),
            Method::Supported(share) => direct.min_support(table.rows_in_share(share)).of(table),
            _ => self.ask(
                &mut TableOracle::new(table),
                Some(&mut TableEquivalence::new(table)),
                observer,
            )?,
        })
    }

    fn ask(
        &self,
        oracle: &mut dyn Oracle,
        equivalence: Option<&mut dyn EquivalenceOracle>,
        observer: impl FnMut(Event<'_>),
    ) -> Result<Outcome, Failure> {
        let learner = self.learner.clone().algorithm(self.algorithm).cancel(self.cancel.clone());
        let observed = learner.observe(observer);
        match (self.method, equivalence) {
            (Method::Approximate, _) => observed.learn(oracle),
            (Method::Bounded(literals), _) => observed.learn_bounded(oracle, literals),
            (Method::Exact | Method::ExactIfCheap, Some(equivalence)) => {
                observed.learn_exactly(oracle, equivalence)
            }
            _ => Err(Error::Invalid("--min-support needs a table".into()).into()),
        }
    }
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
