//! What each command does, as a function from options to a value.
//!
//! [`read`] turns a file into an [`Input`], which holds a [`Domain`]. A task such as [`learn`] takes
//! that, its options and a [`Context`], and returns its [`Findings`]. It checks the options before
//! it does any work, prints nothing and listens for no signal.
//!
//! Messages name an option as the command line does, `--min-support`. Another front end can pass
//! them through [`spell_options`].

mod commands;
mod domain;
mod engine;
mod input;
mod logic;
mod rules;
mod runtime;

pub use commands::analyze::{Analysis, AnalyzeOptions, FindingKind, analyze};
pub use commands::apply::{Applied, ApplyOptions, apply};
pub use commands::associations::{AssociationOptions, Ranking, associations};
pub use commands::axioms::{AxiomOptions, axioms};
pub use commands::check::{CheckOptions, Checked, Refuted, check};
pub use commands::compile::{CompileOptions, compile};
pub use commands::datalog::{DatalogOptions, datalog};
pub use commands::diff::{Changes, DiffOptions, Difference, Edit, diff};
pub use commands::explore::{Exploration, ExploreOptions, Respondent, Terminal, explore};
pub use commands::info::{Info, InfoOptions, info};
pub use commands::learn::{LearnOptions, learn};
pub use commands::merge::{MergeOptions, merge};
pub use commands::query::{Queries, QueryOptions, Reply, query};
pub use commands::report::{Plot, Report, ReportOptions, report};
pub use commands::search::Search;
pub use commands::sweep::{Grid, SweepOptions, Swept, read_for_sweep, sweep};
pub use domain::{BasisRequest, Domain, Effort, Objects, Solver, Statements, Testimony};
pub use engine::{Measurement, Measuring, Method, Prior, PromiseOptions, Strategy};
pub use input::{
    Alignment, GraphOptions, Input, OntologyOptions, ReadOptions, TripleOptions, read, read_graph,
    read_ontology, read_versions, start,
};
pub use rules::{Learned, Order, View};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use runtime::parse;
pub use runtime::{Context, Ending, Error, Event, Findings, Output, Result, spell_options};
