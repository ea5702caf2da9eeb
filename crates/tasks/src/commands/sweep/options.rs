//! The options of a sweep.

use std::path::PathBuf;
use std::time::Duration;

use derive_setters::Setters;
use hornpac_core::Form;
use hornpac_formats::Format;

use super::grid::Grid;
use crate::engine::{Measuring, Strategy};
use crate::runtime::impl_new;
#[cfg(feature = "cli")]
use crate::runtime::parse;

/// The options of [`sweep`](crate::sweep).
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct SweepOptions {
    /// Save each run's rules in this folder.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FOLDER"))]
    #[setters(into)]
    pub(super) keep_rules: Option<PathBuf>,
    /// The format of the rules that are kept.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Format>()))]
    #[cfg_attr(feature = "cli", arg(default_value_t, requires = "keep_rules"))]
    pub(super) format: Format,
    /// The form of the rules that are kept, and whose precision is measured.
    #[cfg_attr(feature = "cli", arg(long, value_parser = parse::choice::<Form>()))]
    #[cfg_attr(feature = "cli", arg(default_value_t))]
    pub(super) form: Form,
    /// Stop each run after this long, and keep its rules so far.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS", value_parser = parse::seconds))]
    #[setters(into)]
    pub(super) time_limit: Option<Duration>,
    /// The values that vary.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(super) grid: Grid,
    /// Which rules each run finds.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[setters(into)]
    pub(super) strategy: Strategy,
    /// How errors are estimated.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(super) measuring: Measuring,
}

impl_new!(SweepOptions);
