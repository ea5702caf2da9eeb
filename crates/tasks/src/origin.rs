//! How to get again what was found in an input.

use std::sync::Arc;

use hornpac_core::{Algorithm, Promise};
use hornpac_formats::{Origin, Source};

use crate::arguments::Arguments;
use crate::input::Input;
use crate::strategy::Plan;

const SOLVER: &str = "--solver=";

impl Input {
    /// Its file and the files that this imports.
    pub(crate) fn sources(&self) -> Option<Arc<[Source]>> {
        self.file.as_ref().map(|(_, sources)| Arc::clone(sources))
    }

    /// The option that chose its solver. That has a say only for learners that take its models.
    fn solver_option(&self) -> Arguments {
        Arguments::default()
            .joined(self.arguments.iter().filter(|option| option.starts_with(SOLVER)).cloned())
    }

    /// The other options that it was read with.
    pub(crate) fn reading_options(&self) -> Arguments {
        let options = self.arguments.iter().filter(|option| !option.starts_with(SOLVER));
        Arguments::default().joined(options.cloned()).files("--scaling", &self.scaled_by)
    }

    /// How to get again the rules that `plan` finds in it, for a task with this `default` promise and
    /// `further` options.
    pub(crate) fn origin_of(&self, plan: &Plan, default: &Promise, further: Arguments) -> Origin {
        let solver = if plan.algorithm == Algorithm::Horn1 {
            self.solver_option()
        } else {
            Arguments::default()
        };
        self.origin(plan.arguments(default).and(further).and(solver))
    }

    /// How to get again what a task with these `options` finds in it.
    pub(crate) fn origin(&self, options: Arguments) -> Origin {
        Origin::new(self.sources(), options.and(self.reading_options()).into_words())
    }
}
