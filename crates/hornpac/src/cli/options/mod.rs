//! Options that several commands share. Each group turns into the library's.

mod learning;
mod reading;
pub mod values;
mod writing;

pub use learning::{
    ExtensionOptions, LearningOptions, MeasuringOptions, ProgramOptions, PromiseOptions, RunOptions,
};
pub use reading::{InputOptions, TableOptions};
pub use writing::{
    FINDINGS, FindingsOptions, OWL_FORMATS, OutputOptions, RULE_FORMATS, SaveOptions,
};
