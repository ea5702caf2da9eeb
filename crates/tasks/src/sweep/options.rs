//! The options of a sweep.

use std::path::PathBuf;
use std::time::Duration;

use derive_setters::Setters;
use hornpac_core::Form;
use hornpac_formats::Format;

use super::grid::Grid;
use crate::judge::Measuring;
use crate::strategy::Strategy;

/// The options of [`sweep`](crate::sweep).
#[derive(Clone, Debug, Default, Setters)]
#[must_use]
pub struct SweepOptions {
    /// Sets the values that vary.
    pub(super) grid: Grid,
    /// Sets which rules each run finds.
    #[setters(into)]
    pub(super) strategy: Strategy,
    /// Sets how errors are estimated.
    pub(super) measuring: Measuring,
    /// Sets how long each run may take.
    #[setters(into)]
    pub(super) time_limit: Option<Duration>,
    /// Sets a folder that gets each run's rules.
    #[setters(into)]
    pub(super) keep_rules: Option<PathBuf>,
    /// Sets the format of the rules that are kept.
    pub(super) format: Format,
    /// Sets the form of the rules that are kept.
    pub(super) form: Form,
}

impl SweepOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}
