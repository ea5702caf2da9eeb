//! A module for each command, and the few parts that only two of them share.

pub(crate) mod analyze;
pub(crate) mod apply;
pub(crate) mod associations;
pub(crate) mod axioms;
pub(crate) mod check;
pub(crate) mod compile;
pub(crate) mod datalog;
pub(crate) mod diff;
pub(crate) mod examples;
pub(crate) mod explore;
pub(crate) mod info;
pub(crate) mod learn;
pub(crate) mod merge;
pub(crate) mod query;
pub(crate) mod reason;
pub(crate) mod report;
pub(crate) mod search;
pub(crate) mod sweep;
