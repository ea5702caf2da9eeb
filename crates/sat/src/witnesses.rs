//! Models that answer later queries too.
//!
//! When a learner goes through the variables one by one, neighbours mostly need the same costly
//! repairs. So each model is asked to have a random half of the variables that are next. A few such
//! models separate all of them from each other, and most then need no search of their own.

use std::sync::Arc;

use hornpac_core::VarSet;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::backbone::Simplified;
use crate::literal::Lit;
use crate::models::Models;
use crate::search::Search;
use crate::solver::Collector;

pub(crate) struct Witnesses {
    formula: Arc<Simplified>,
    pub(crate) models: Models,
    /// The positions that queries are going to be about.
    pub(crate) upcoming: Vec<usize>,
    /// Varies the models. No answer depends on it.
    pub(crate) rng: ChaCha8Rng,
    scratch: VarSet,
}

impl Witnesses {
    pub(crate) fn new(formula: &Arc<Simplified>) -> Self {
        Self {
            formula: Arc::clone(formula),
            models: Models::new(formula.base.variables()),
            upcoming: Vec::new(),
            rng: ChaCha8Rng::seed_from_u64(0),
            scratch: formula.base.clone(),
        }
    }
}

impl Collector for Witnesses {
    fn prefer(&mut self, literals: &mut Vec<Lit>) {
        let half = self.upcoming.iter().copied().filter(|_| self.rng.random());
        literals.extend(self.formula.projection.literals_of(half));
    }

    fn collect(&mut self, search: &Search) {
        self.formula.read_model(search, &mut self.scratch);
        self.models.add(&self.scratch);
    }
}
