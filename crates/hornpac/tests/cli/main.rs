//! The `hornpac` command, end to end.

mod check;
mod corpus;
mod diff;
mod docs;
mod exact;
mod explore;
mod extensions;
mod learn;
mod programs;
mod query;
mod sandbox;
mod stopping;
mod sweep;
mod tables;
