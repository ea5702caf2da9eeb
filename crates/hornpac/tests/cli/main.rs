//! The `hornpac` command, end to end.

mod corpus;
mod docs;
mod learn;
mod sandbox;
mod stopping;
