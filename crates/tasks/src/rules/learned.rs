//! The result of every command that finds rules.

use std::io::{self, Write};
use std::sync::Arc;

use hornpac_core::Status;
use hornpac_formats::{Document, Format};

use super::summary;
use crate::input::Input;
use crate::logic::Logic;
use crate::runtime::{Context, Ending, Error, Findings, file_name, lacks};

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
    logic: Arc<dyn Logic>,
}

impl Learned {
    /// Ends a run that has `found` so many rules before any filter.
    pub(crate) fn new(
        mut document: Document,
        logic: Arc<dyn Logic>,
        found: usize,
        input: Option<&Input>,
        context: &Context,
    ) -> Self {
        let mut elapsed = context.elapsed();
        if let Some(input) = input {
            (document.left_out, document.is_projected) = (input.left_out.clone(), input.is_chosen);
            (document.uvl, document.scaling) = (input.uvl.clone(), input.saved_scaling());
            // The name of a program is its command.
            document.input = Some(if input.file.is_some() {
                file_name(&input.name)
            } else {
                "an oracle".into()
            });
            elapsed += input.reading_time;
        }
        document.warnings = context.warnings();
        let summary = summary::found(&document, &*logic, found, elapsed);
        // A learner also stops when a person leaves, which is no fault.
        let is_unfinished = document.listing.is_some() && document.status == Status::Stopped;
        let is_cut_short = is_unfinished || context.has_left_out_a_step();
        Self { document, failure: None, is_cut_short, summary, logic }
    }
}

impl Findings for Learned {
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        // Rules with exceptions would be wrong as clauses or constraints.
        let is_fit = self.document.listing.is_none() || Format::LISTS.contains(&format);
        if !is_fit || !self.logic.formats().contains(&format) {
            return lacks(format);
        }
        self.logic.write(&self.document, format, out)
    }

    fn ending(&self) -> Ending {
        match (&self.failure, self.is_cut_short) {
            (Some(_), _) => Ending::Failed,
            (None, true) => Ending::CutShort,
            (None, false) => Ending::Done,
        }
    }

    fn warnings(&self) -> &[String] {
        &self.document.warnings
    }

    fn summary(&self) -> Vec<String> {
        self.summary.clone()
    }
}
