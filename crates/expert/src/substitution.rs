//! What an exploration must know of variables that are schemes, such as `parent(x,y)`.

use std::fmt::Debug;

use hornpac_core::{Result, Rule, VarSet};

use crate::Example;

/// Variables into which individuals can be substituted. An accepted rule then settles all its
/// instances, and a counterexample is [some facts](Example::of_facts).
pub trait Substitution: Debug + Send + Sync {
    /// The rule, and all that substitutions make of it.
    fn instances(&self, rule: &Rule) -> Vec<Rule>;

    /// The variables that can be concluded from `premise`, or `None` if it is not worth a question.
    fn heads_for(&self, premise: &VarSet) -> Option<VarSet>;

    /// An example for each way to substitute the individuals of `facts`.
    fn examples(&self, facts: &str) -> Result<Vec<Example>>;

    /// A variable as a program gets it.
    fn words(&self, variable: usize) -> Vec<&str>;
}
