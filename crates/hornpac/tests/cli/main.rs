//! The `hornpac` command, end to end.

mod check;
mod corpus;
mod diff;
mod docs;
mod exact;
mod learn;
mod query;
mod sandbox;
mod stopping;
mod sweep;
