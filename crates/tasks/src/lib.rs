//! What each command does, as a function from options to a value.
//!
//! [`read`] turns a file into an [`Input`], which holds a [`Domain`]. A task such as [`learn`] takes
//! that, its options and a [`Context`], and returns its [`Findings`]. It checks the options before
//! it does any work, prints nothing and listens for no signal.
//!
//! Messages name an option as the command line does, `--min-support`. Another front end can pass
//! them through [`spell_options`].

mod analyze;
mod apply;
mod arguments;
mod associations;
mod axioms;
mod check;
mod compile;
mod context;
mod datalog;
mod dialogue;
mod diff;
mod domain;
mod error;
mod examples;
mod explore;
mod files;
mod findings;
mod info;
mod input;
mod interview;
mod judge;
mod learn;
mod membership;
mod merge;
mod origin;
mod prior;
mod promise;
mod query;
mod read;
mod reason;
mod report;
mod rules;
mod saved;
mod shortcut;
mod strategy;
mod sweep;
mod trace;
mod words;

pub use analyze::{Analysis, AnalyzeOptions, FindingKind, analyze};
pub use apply::{Applied, ApplyOptions, apply};
pub use associations::{AssociationOptions, AssociationRules, Ranking, associations};
pub use axioms::{AxiomOptions, Axioms, axioms};
pub use check::{CheckOptions, Checked, Refuted, check};
pub use compile::{CompileOptions, Compiled, compile};
pub use context::{Context, Event, Given};
pub use datalog::{Datalog, DatalogOptions, DatalogRule, datalog};
pub use dialogue::Terminal;
pub use diff::{Changes, DiffOptions, Difference, Edit, diff};
pub use domain::{BasisRequest, Domain, Effort, Objects, Solver, Statements, Testimony};
pub use error::{Error, Result};
pub use explore::{ExploreOptions, Respondent, explore};
pub use files::Output;
pub use findings::{Ending, Findings};
pub use info::{Info, InfoOptions, info};
pub use input::Input;
pub use judge::{Measurement, Measuring};
pub use learn::{LearnOptions, learn};
pub use merge::{MergeOptions, merge};
pub use prior::Prior;
pub use promise::PromiseOptions;
pub use query::{Queries, QueryOptions, Reply, query};
pub use read::{Alignment, ReadOptions, read, read_graph, read_versions, start};
pub use report::{Plot, Report, ReportOptions, report};
pub use rules::{Learned, Order, View};
pub use strategy::{Method, Strategy};
pub use sweep::{Grid, SweepOptions, Swept, sweep};
pub use words::spell_options;

findings::serialize_as_written!(
    Analysis,
    Applied,
    AssociationRules,
    Axioms,
    Checked,
    Compiled,
    Datalog,
    Difference,
    Info,
    Learned,
    Reply
);
