//! The steps between a run and its result. Each has a moment more once the signal has fired.

use std::sync::Arc;

use hornpac_core::{Outcome, Rule, Status};
use hornpac_formats::{Document, Remark};

use super::{Learned, View, reach, stopped, summary, tidy};
use crate::engine::membership::Function;
use crate::engine::{Attempt, Plan};
use crate::input::Input;
use crate::logic::{Logic, Propositional, shorten};
use crate::runtime::{Context, Error, Result};

type Remarks<'a> = &'a dyn Fn(&[Rule]) -> Vec<Remark>;

/// How to turn an attempt into a result.
pub(crate) struct Conclusion<'a> {
    pub(crate) view: &'a View,
    pub(crate) logic: Arc<dyn Logic>,
    pub(crate) orbits: bool,
    /// With a plan and an input, a stopped run's error is measured.
    pub(crate) plan: Option<&'a Plan>,
    pub(crate) input: Option<&'a Input>,
    /// Valid rules of the logic that a resumed run must not lose.
    pub(crate) carried: &'a [Rule],
    /// Remarks beyond the knowledge's own, for the tidied rules.
    pub(crate) remarks: Remarks<'a>,
}

impl<'a> Conclusion<'a> {
    pub(crate) fn new(view: &'a View) -> Self {
        let logic = Arc::new(Propositional);
        Self {
            view,
            logic,
            orbits: false,
            plan: None,
            input: None,
            carried: &[],
            remarks: &|_| Vec::new(),
        }
    }

    pub(crate) fn draw(&self, attempt: Attempt, context: &Context) -> Result<Learned> {
        let Attempt { outcome, mut knowledge, work, failure, is_testimony, function } = attempt;
        let is_stopped = outcome.status == Status::Stopped;
        let was_cancelled = is_stopped && context.cancel.check().is_err();
        let is_out_of_questions = function.as_ref().is_some_and(|own| own.is_out_of_questions);
        // Questions to an expert cost too much to be asked for anything else.
        let oracle = self.input.filter(|_| !is_testimony);

        context.stage("tidying the rules");
        let form = (!self.view.all_pairs || is_stopped).then(|| self.logic.form(self.view.form));
        let vocabulary = self.logic.vocabulary().unwrap_or_else(|| knowledge.vocabulary().clone());
        let mut document = tidy::in_form(&outcome, vocabulary, form, context)?;
        let unfiltered = document.rules.len();
        document.seed = self.plan.map_or(0, |plan| plan.seed);
        document.is_testimony = is_testimony;
        document.remarks = (self.remarks)(&document.rules);
        let is_shortened = is_stopped && !self.logic.is_plain() && shorten(&mut document);
        let examined = oracle.zip(self.plan).filter(|_| was_cancelled && !is_shortened);
        if let Some((input, plan)) = examined {
            stopped::examine(&mut document, &outcome, input, plan, context)?;
        }
        if let Some(function) = function {
            add_witnesses(&mut document, function, context);
        }
        summary::judge_promise(&document, context);
        tidy::apply_knowledge(&mut document, &mut knowledge, self.orbits, oracle, context)?;
        self.view.apply(&mut document, self.input, context)?;
        let logic = self.reduce(&mut document, oracle, context)?;
        if let Some(input) = self.input {
            tidy::add_supports(&mut document, input, context)?;
        }

        let found = if document.filters.is_empty() { document.rules.len() } else { unfiltered };
        let mut learned = Learned::new(document, logic, found, self.input, context);
        learned.failure = failure.map(Error::from);
        learned.is_cut_short |= was_cancelled || is_out_of_questions;
        learned.summary.extend(self.claims(&learned.document, examined.is_some(), context));
        if is_out_of_questions {
            learned.summary.push("It ran out of questions; --max-questions gives it more.".into());
        }
        learned.summary.extend(self.costs(&learned.document, &outcome, work, context));
        Ok(learned)
    }

    fn reduce(
        &self,
        document: &mut Document,
        oracle: Option<&Input>,
        context: &Context,
    ) -> Result<Arc<dyn Logic>> {
        let rows = oracle.and_then(|input| input.domain.objects()).map(|objects| &objects.table);
        let reduced = self.logic.reduce(document, self.carried, self.view.form, rows, context)?;
        Ok(reduced.unwrap_or_else(|| Arc::clone(&self.logic)))
    }

    /// What is promised about the rules, or known about them.
    fn claims(&self, document: &Document, is_examined: bool, context: &Context) -> Vec<String> {
        if document.witnesses.is_some() {
            return summary::claim_about_function(document);
        }
        if document.status == Status::Stopped {
            return stopped::describe(document, self.plan.filter(|_| is_examined));
        }
        let mut lines = summary::claim(document);
        if let Some((input, plan)) = self.input.zip(self.plan) {
            lines.extend(reach::describe(document, input, plan.method(), &context.grace()));
        }
        lines
    }

    fn costs(
        &self,
        document: &Document,
        outcome: &Outcome,
        work: Option<String>,
        context: &Context,
    ) -> Vec<String> {
        let elapsed =
            context.elapsed() + self.input.map(|input| input.reading_time).unwrap_or_default();
        let pairs = summary::count_pairs(outcome, &context.grace(), elapsed);
        summary::cost(document, work).into_iter().chain(pairs).collect()
    }
}

fn add_witnesses(document: &mut Document, function: Function, context: &Context) {
    if let Some(set) = function.witnesses.first() {
        let set = document.vocabulary.show_list(set.iter());
        context.warn(format!("the function is not Horn: it rejects {{{set}}}, which is an intersection of sets that it accepts, so rules cannot say all that it does"));
    }
    (document.witnesses, document.measured) = (Some(function.witnesses), function.measured);
}
