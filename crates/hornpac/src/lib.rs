//! Finds the implications that hold in a domain, its *Horn envelope*, by asking an oracle.
//!
//! [`tasks::learn`], [`tasks::check`] and the others do what the command of that name does. This is
//! `hornpac learn data/bike.cnf --exact`:
//!
//! ```
//! # std::env::set_current_dir("../..")?;
//! use hornpac::tasks::{self, Context, LearnOptions, Method, ReadOptions};
//!
//! let context = Context::new();
//! let input = tasks::read("data/bike.cnf", &ReadOptions::new(), &context)?;
//! let learned = tasks::learn(&input, &LearnOptions::new().strategy(Method::Exact), &context)?;
//! assert_eq!(learned.document.rules.len(), 18);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Below that, a [`Learner`] asks an [`Oracle`] and returns a [`Theory`] that keeps a [`Promise`]. Variables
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

// It is here so that the Python package can share it, and is no part of the library.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use hornpac_core::*;
pub use hornpac_expert as expert;
pub use hornpac_formats as formats;
pub use hornpac_ontology as ontology;
pub use hornpac_relations as relations;
pub use hornpac_sat::{Cnf, CnfEquivalence, CnfOracle, Work};
pub use hornpac_table::*;
pub use hornpac_tasks as tasks;
