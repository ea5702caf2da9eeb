//! Finds the implications that hold in a domain, its *Horn envelope*, by asking an oracle.
//!
//! A [`Learner`] asks an [`Oracle`] and returns a [`Theory`] that keeps a [`Promise`]. Variables
//! count from 0, and `None` stands for *false* wherever a closure or a conclusion is expected.
//!
//! ```
//! use hornpac::{Cancel, Cnf, CnfOracle, Form, Learner, Promise, Rule};
//!
//! // (¬a ∨ c)(¬b ∨ c)(a ∨ b)
//! let mut oracle = CnfOracle::new(&Cnf::of(3, [[-1, 3], [-2, 3], [1, 2]]));
//! let outcome = Learner::new().promise(Promise::new(0.01, 0.05)).seed(7).learn(&mut oracle)?;
//! let rules = outcome.theory.to_form(Form::Minimal, &Cancel::new())?;
//! assert_eq!(rules, [Rule::new([], [2])]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a domain of your own, give [`oracle::from_fn`] its implication query:
//!
//! ```
#![doc = include_str!("../examples/divisors.rs")]
//! ```

pub use hornpac_core::*;
pub use hornpac_expert as expert;
pub use hornpac_formats as formats;
pub use hornpac_sat::*;
pub use hornpac_table::*;
