//! `learn` for a function that only says whether a set is a model.

use hornpac_core::membership::{MembershipLearner, MembershipOracle, TruthTable};
use hornpac_core::{Event, Failure, Outcome, Status, Theory, VarSet};
use hornpac_formats::Document;
use hornpac_table::{ExactBasis, Table};

use crate::context::Context;
use crate::error::{Error, Result, ResultExt, require};
use crate::input::Input;
use crate::rules::{Draft, Learned, View, summary};
use crate::strategy::{Method, Plan};
use crate::words::{count, percent, round};

/// A result lists no more witnesses than this.
const MOST_WITNESSES: usize = 100;

pub(crate) struct Run<'a> {
    pub(crate) input: &'a Input,
    pub(crate) plan: &'a Plan,
    pub(crate) view: &'a View,
    pub(crate) max_questions: Option<u64>,
    pub(crate) context: &'a Context,
}

/// An outcome, and what else a run has found.
struct Found {
    outcome: Outcome,
    witnesses: Vec<VarSet>,
    measured: Option<hornpac_core::measure::ErrorBound>,
    is_out_of_questions: bool,
    failure: Option<Error>,
}

impl Found {
    fn new(outcome: Outcome) -> Self {
        Self {
            outcome,
            witnesses: Vec::new(),
            measured: None,
            is_out_of_questions: false,
            failure: None,
        }
    }
}

impl Run<'_> {
    pub(crate) fn learn(
        &self,
        oracle: &mut dyn MembershipOracle,
        observer: &mut dyn FnMut(Event<'_>),
    ) -> Result<Learned> {
        let (vocabulary, context) = (self.input.vocabulary(), self.context);
        let is_whole = vocabulary.len() == oracle.variables();
        context.stage("asking");
        let found = match self.plan.method() {
            Method::Exact if !(is_whole && oracle.has_equivalence()) => self.tabulate(oracle)?,
            method => {
                require!(
                    matches!(method, Method::Exact | Method::Approximate),
                    "--max-literals and --min-support need more than membership queries"
                );
                require!(is_whole, "with membership queries, only --exact can leave variables out");
                self.ask(oracle, observer)?
            }
        };
        let mut draft = Draft::new(&found.outcome, vocabulary, Some(self.view.form), context)?;
        let rules = draft.document.rules.len();
        self.view.apply(&mut draft, Some(self.input))?;
        draft.describe_input(self.input);
        let Draft { mut document, is_cut_short, .. } = draft;
        let witnesses = found
            .witnesses
            .into_iter()
            .filter(|_| is_whole)
            .take(MOST_WITNESSES)
            .collect::<Vec<_>>();
        document.warnings.extend(witnesses.first().map(|set| {
            let set = vocabulary.show_list(set.iter());
            format!("the function is not Horn: it rejects {{{set}}}, which is an intersection of sets that it accepts, so rules cannot say all that it does")
        }));
        (document.seed, document.measured, document.witnesses) =
            (self.plan.seed, found.measured, Some(witnesses));
        document.is_testimony = true;
        for warning in &document.warnings {
            context.warn(warning);
        }
        let was_cancelled = document.status == Status::Stopped && context.cancel.check().is_err();
        let mut lines =
            summary::found(&document, rules, context.elapsed() + self.input.reading_time);
        lines.extend(claim(&document));
        lines.extend(
            found
                .is_out_of_questions
                .then(|| "It ran out of questions; --max-questions gives it more.".into()),
        );
        lines.extend(summary::cost(&document, None));
        let is_cut_short = is_cut_short || was_cancelled || found.is_out_of_questions;
        Ok(Learned {
            notation: None,
            document,
            failure: found.failure,
            is_cut_short,
            summary: lines,
            warnings: context.warnings(),
        })
    }

    fn ask(
        &self,
        oracle: &mut dyn MembershipOracle,
        observer: &mut dyn FnMut(Event<'_>),
    ) -> Result<Found> {
        let learner = MembershipLearner::new()
            .promise(self.plan.promise.clone())
            .seed(self.plan.seed)
            .cancel(self.plan.cancel.clone());
        let learner =
            self.max_questions.into_iter().fold(learner, MembershipLearner::max_questions);
        match learner.learn_observed(oracle, observer) {
            Ok(found) => Ok(Found {
                witnesses: found.witnesses,
                measured: found.disagreement,
                is_out_of_questions: found.is_out_of_questions,
                ..Found::new(found.outcome)
            }),
            Err(Failure { error, partial: Some(partial), .. }) => {
                Ok(Found { failure: Some(error.into()), ..Found::new(*partial) })
            }
            Err(failure) => Err(failure.into()),
        }
    }

    fn tabulate(&self, oracle: &mut dyn MembershipOracle) -> Result<Found> {
        let (vocabulary, sets) = (self.input.vocabulary(), 1u64 << oracle.variables().min(63));
        require!(
            self.max_questions.is_none_or(|most| sets <= most),
            "--exact asks about {}, which is more than --max-questions",
            count(sets, "set")
        );
        let Some(table) =
            TruthTable::of(oracle, &self.plan.cancel).about("--exact").unless_cancelled()?
        else {
            return Ok(Found::new(Outcome::new(Theory::new(vocabulary.len()), Status::Stopped)));
        };
        self.context.stage("searching");
        let rows = Table::new(
            vocabulary.len(),
            table.irreducible.iter().map(|model| vocabulary.cut(model)),
        )?;
        let mut outcome = ExactBasis::new()
            .form(self.view.form)
            .threads(self.plan.threads)
            .cancel(self.plan.cancel.clone())
            .of(&rows);
        outcome.counts.membership_queries = sets;
        Ok(Found { witnesses: table.witnesses, ..Found::new(outcome) })
    }
}

fn claim(document: &Document) -> Vec<String> {
    let Status::Pac(acceptance) = &document.status else {
        let measured = document.measured.map(|it| {
            let (confidence, share) = (percent(it.confidence), percent(round(it.error_high, 4)));
            format!("Measured, not promised: with {confidence} confidence, they and the function disagree on at most {share} of the sets of each kind.")
        });
        let first = match document.status {
            Status::Exact => {
                "They are exact: they allow just the intersections of the sets that the function accepts."
            }
            _ => "Nothing is promised about them.",
        };
        return [first.into()].into_iter().chain(measured).collect();
    };
    let promise = &acceptance.promise;
    let kinds = promise
        .distributions
        .iter()
        .map(|it| format!("`{it}`"))
        .collect::<Vec<_>>()
        .join(" and from ");
    vec![
        format!(
            "With probability at least {}, they and the function agree on at least {} of the sets from {kinds}.",
            percent(1.0 - promise.delta),
            percent(1.0 - promise.epsilon)
        ),
        "That proves no single rule, and says nothing of sets that are picked in another way."
            .into(),
    ]
}
