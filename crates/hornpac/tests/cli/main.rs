//! The `hornpac` command, end to end.

mod analyze;
mod check;
mod compile;
mod corpus;
mod diff;
mod docs;
mod exact;
mod explore;
mod extensions;
mod learn;
mod memory;
mod models;
mod outputs;
mod process;
mod programs;
mod query;
mod released;
mod resume;
mod sandbox;
mod signals;
mod slurm;
mod stopping;
mod streams;
mod sweep;
mod tables;
