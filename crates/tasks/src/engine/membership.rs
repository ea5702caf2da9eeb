//! Running a plan on a function that only says whether a set is a model.

use hornpac_core::measure::ErrorBound;
use hornpac_core::membership::{MembershipLearner, MembershipOracle, TruthTable};
use hornpac_core::{Event, Outcome, Status, Theory, VarSet};
use hornpac_expert::Knowledge;
use hornpac_table::{ExactBasis, Table};

use super::{Attempt, Method, Plan};
use crate::runtime::{Result, ResultExt, count, require};

/// A result lists no more witnesses than this.
const MOST_WITNESSES: usize = 100;

/// What a run has found out about a function, beside its rules.
#[derive(Default)]
pub(crate) struct Function {
    /// Rejected sets that are intersections of accepted ones.
    pub(crate) witnesses: Vec<VarSet>,
    pub(crate) measured: Option<ErrorBound>,
    pub(crate) is_out_of_questions: bool,
}

pub(crate) fn learn(
    plan: &Plan,
    oracle: &mut dyn MembershipOracle,
    knowledge: Knowledge,
    max_questions: Option<u64>,
    observer: &mut dyn FnMut(Event<'_>),
) -> Result<Attempt> {
    let is_whole = knowledge.vocabulary().len() == oracle.variables();
    let mut function = Function::default();
    let result = if plan.method() == Method::Exact && !(is_whole && oracle.has_equivalence()) {
        let sets = 1u64 << oracle.variables().min(63);
        require!(
            max_questions.is_none_or(|most| sets <= most),
            "--exact asks about {}, which is more than --max-questions",
            count(sets, "set")
        );
        Ok(tabulate(plan, oracle, &knowledge, &mut function)?)
    } else {
        require!(
            matches!(plan.method(), Method::Exact | Method::Approximate),
            "--max-literals and --min-support need more than membership queries"
        );
        require!(is_whole, "with membership queries, only --exact can leave variables out");
        let learner = MembershipLearner::new().promise(plan.promise.clone()).seed(plan.seed);
        let learner = max_questions.into_iter().fold(learner, MembershipLearner::max_questions);
        learner.cancel(plan.cancel.clone()).learn_observed(oracle, observer).map(|found| {
            let is_out_of_questions = found.is_out_of_questions;
            function = Function {
                witnesses: found.witnesses,
                measured: found.disagreement,
                is_out_of_questions,
            };
            found.outcome
        })
    };
    function.witnesses.truncate(if is_whole { MOST_WITNESSES } else { 0 });
    Ok(Attempt { is_testimony: true, function: Some(function), ..Attempt::new(result, knowledge)? })
}

/// Asks about every set.
fn tabulate(
    plan: &Plan,
    oracle: &mut dyn MembershipOracle,
    knowledge: &Knowledge,
    function: &mut Function,
) -> Result<Outcome> {
    let vocabulary = knowledge.vocabulary();
    let Some(table) = TruthTable::of(oracle, &plan.cancel).about("--exact").unless_cancelled()?
    else {
        return Ok(Outcome::new(Theory::new(vocabulary.len()), Status::Stopped));
    };
    let rows = table.irreducible.iter().map(|model| vocabulary.cut(model));
    let search =
        ExactBasis::new().form(plan.form).threads(plan.threads).cancel(plan.cancel.clone());
    let mut outcome = search.of(&Table::new(vocabulary.len(), rows)?);
    outcome.counts.membership_queries = 1 << oracle.variables();
    function.witnesses = table.witnesses;
    Ok(outcome)
}
