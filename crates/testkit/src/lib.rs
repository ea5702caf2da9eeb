//! Brute force, generators and the conformance suite that hornpac's tests share.
//!
//! The brute force works on bit masks and straight from the definitions, so that it has no code in
//! common with what it judges.

mod brute;
mod conformance;
pub mod generate;

pub use brute::{Domain, Mask, chain, mask_of, set_of};
pub use conformance::{assert_conforms, assert_learners_work};
