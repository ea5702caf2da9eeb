//! The options that `datalog` and `axioms` share. Both are `learn`, exact unless a promise is given.

use std::path::PathBuf;

use derive_setters::Setters;
use hornpac_formats::Format;

use super::learn::LearnOptions;
use crate::engine::{Method, PromiseOptions};
use crate::runtime::{Arguments, impl_new};

/// How to seek the rules of a logic.
#[derive(Clone, Debug, Default, Setters)]
#[setters(into)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct Search {
    /// Go on from the rules of a stopped run; -o may name the same file.
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULES"))]
    pub(super) resume: Option<PathBuf>,
    /// Write a line of JSON for each equivalence query.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(super) trace: Option<PathBuf>,
    /// A promise. With an ε or a δ, the rules are an approximation.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(super) promise: PromiseOptions,
    /// The seed of all random samples.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0, help_heading = "Running"))]
    seed: u64,
    /// The format that the result will be written in.
    #[cfg_attr(feature = "cli", arg(skip))]
    format: Option<Format>,
}

impl_new!(Search);

impl Search {
    pub(super) fn learning(&self) -> LearnOptions {
        let Self { promise, seed, resume, format, trace } = self.clone();
        let method = if promise.samples() { Method::Approximate } else { Method::Exact };
        LearnOptions::new()
            .strategy(method)
            .promise(promise)
            .seed(seed)
            .resume(resume)
            .format(format)
            .trace(trace)
    }

    pub(super) fn arguments(&self) -> Arguments {
        self.promise.arguments().value("--seed", self.seed, 0)
    }
}
