//! `axioms`: the EL inclusions that hold in data, or that an ontology entails.

use derive_setters::Setters;

use super::learn::learn;
use super::search::Search;
use crate::engine::Method;
use crate::input::Input;
use crate::logic::{El, Evidence};
use crate::rules::Learned;
use crate::runtime::{Context, Result, count, impl_new, invalid, require};

/// The options of [`axioms`].
#[derive(Clone, Debug, Default, Setters)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[must_use]
pub struct AxiomOptions {
    /// Find only the axioms whose left side has at least N individuals.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 0))]
    min_support: usize,
    /// How to seek the axioms.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub search: Search,
}

impl_new!(AxiomOptions);

/// Finds the axioms of an input from [`read_ontology`](crate::read_ontology).
pub fn axioms(input: &Input, options: &AxiomOptions, context: &Context) -> Result<Learned> {
    let AxiomOptions { min_support, ref search } = *options;
    let logic = input.logic.as_a::<El>();
    let logic = logic.ok_or_else(|| invalid!("{}: it was not read as an ontology", input.name))?;
    let individuals = match &logic.evidence {
        Evidence::Data { data, .. } if !search.promise.samples() => data.individuals().len(),
        _ => 0,
    };
    require!(
        min_support == 0 || individuals > 0,
        "--min-support goes with neither --expert nor sampling"
    );
    require!(
        min_support <= individuals,
        "{}: --min-support is more than its {}",
        input.name,
        count(individuals, "individual")
    );
    let mut learning = search.learning();
    let least = min_support.max(usize::from(!logic.disjointness)).min(individuals);
    if let Some(objects) = input.domain.objects().filter(|_| least > 0) {
        // Half an individual less, so that rounding the share up cannot ask for one more.
        let share = (least as f64 - 0.5) / objects.table.rows().len() as f64;
        learning = learning.strategy(Method::Supported(share));
    }
    let mut learned = learn(input, &learning, context)?;
    learned.document.origin =
        Some(input.origin(search.arguments().value("--min-support", min_support, 0)));
    Ok(learned)
}
