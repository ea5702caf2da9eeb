//! The `hornpac` command, end to end.

mod check;
mod corpus;
mod docs;
mod learn;
mod sandbox;
mod stopping;
mod sweep;
