//! The result of `learn`, `explore` and `merge`.

use std::io::{self, Write};

use hornpac_core::{Rule, Status};
use hornpac_formats::{Document, Format, Remark};

use super::tidy::Draft;
use super::view::View;
use super::{reach, stopped, summary};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::findings::{Ending, Findings};
use crate::input::Input;
use crate::interview::Attempt;
use crate::strategy::Plan;

/// Rules, and all that is known about them.
///
/// A run that was stopped, or whose oracle failed on the way, still gives its rules so far. Their
/// status is then [`Status::Stopped`], and [`failure`](Self::failure) has any cause.
#[derive(Debug)]
#[non_exhaustive]
pub struct Learned {
    /// The rules with their variables, status and remarks.
    pub document: Document,
    /// Why the oracle could not go on.
    pub failure: Option<Error>,
    pub(crate) is_cut_short: bool,
    pub(crate) summary: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// The rules in the logic that the variables come from. It is written in place of the document.
    pub(crate) notation: Option<Box<dyn Notation>>,
}

pub(crate) trait Notation: Findings + std::fmt::Debug + Send + Sync {}

impl<T: Findings + std::fmt::Debug + Send + Sync> Notation for T {}

/// How to turn an attempt into a result.
pub(crate) struct Conclusion<'a> {
    pub(crate) view: &'a View,
    pub(crate) orbits: bool,
    /// There is none for rules that were only merged.
    pub(crate) plan: Option<&'a Plan>,
    pub(crate) input: Option<&'a Input>,
    /// Whether the answers were someone's word, which nothing can check.
    pub(crate) is_testimony: bool,
    /// Remarks beyond the knowledge's own, for the tidied rules.
    pub(crate) remarks: &'a dyn Fn(&[Rule]) -> Vec<Remark>,
}

impl Conclusion<'_> {
    pub(crate) fn draw(&self, attempt: Attempt, context: &Context) -> Result<Learned> {
        let Attempt { outcome, mut knowledge, work, failure } = attempt;
        let is_stopped = outcome.status == Status::Stopped;
        let was_cancelled = is_stopped && context.cancel.check().is_err();
        context.stage("tidying the rules");
        let form = (!self.view.all_pairs || is_stopped).then_some(self.view.form);
        let mut draft = Draft::new(&outcome, knowledge.vocabulary(), form, context)?;
        let found = draft.document.rules.len();
        draft.document.seed = self.plan.map_or(0, |plan| plan.seed);
        draft.document.is_testimony = self.is_testimony;
        // Questions to an expert cost too much for that.
        let examined = self.input.zip(self.plan).filter(|_| was_cancelled && !self.is_testimony);
        if let Some(run) = examined {
            stopped::examine(&mut draft.document, &outcome, run, context)?;
        }
        draft.document.remarks = (self.remarks)(&draft.document.rules);
        draft.judge_promise();
        draft.apply_knowledge(
            &mut knowledge,
            self.orbits,
            self.input.filter(|_| !self.is_testimony),
        )?;
        self.view.apply(&mut draft, self.input)?;
        if let Some(input) = self.input {
            draft.describe_input(input);
            draft.add_supports(input)?;
        }
        let Draft { mut document, is_cut_short, .. } = draft;
        for warning in &document.warnings {
            context.warn(warning);
        }
        let elapsed = context.elapsed() + self.input.map(|it| it.reading_time).unwrap_or_default();
        let mut summary = summary::found(&document, found, elapsed);
        summary.extend(match is_stopped {
            true => stopped::describe(&document, examined.map(|(_, plan)| plan)),
            false => summary::claim(&document),
        });
        if let Some((input, plan)) = self.input.zip(self.plan).filter(|_| !is_stopped) {
            summary.extend(reach::describe(&document, input, plan.method(), &context.grace()));
        }
        summary.extend(summary::cost(&document, work));
        summary.extend(summary::count_pairs(&outcome, &context.grace(), elapsed));
        document.warnings.splice(0..0, self.input.iter().flat_map(|it| it.warnings.clone()));
        Ok(Learned {
            document,
            failure: failure.map(Error::from),
            is_cut_short: is_cut_short || was_cancelled,
            summary,
            notation: None,
            warnings: context.warnings(),
        })
    }
}

impl Findings for Learned {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.notation {
            Some(notation) => notation.write(format, out),
            None => self.document.write(format, out),
        }
    }

    fn ending(&self) -> Ending {
        match (&self.failure, self.is_cut_short) {
            (Some(_), _) => Ending::Failed,
            (None, true) => Ending::CutShort,
            (None, false) => Ending::Done,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn summary(&self) -> Vec<String> {
        self.summary.clone()
    }
}
