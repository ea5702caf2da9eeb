//! What the copies of one oracle share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hornpac_core::{Cancel, Error, Result, Rule};

use crate::backbone::Simplified;
use crate::engine::Meter;
use crate::literal::{Clause, Lit, horn_rule, normalize};
use crate::{Cnf, Work};

/// A formula whose variables are renumbered so that the vocabulary comes first.
pub(crate) struct Formula {
    pub(crate) vocabulary: usize,
    pub(crate) all_variables: usize,
    pub(crate) clauses: Vec<Clause>,
    /// Where each clause stands in the input, whose tautologies are left out.
    pub(crate) origins: Vec<usize>,
    /// Set by the first query: `Some(None)` if the formula is unsatisfiable.
    simplified: Mutex<Option<Option<Arc<Simplified>>>>,
    meters: Mutex<Vec<Arc<Meter>>>,
}

impl Formula {
    pub(crate) fn new(cnf: &Cnf, vocabulary: &[usize]) -> Result<Self> {
        let mut places = vec![None; cnf.variables()];
        for (place, &number) in vocabulary.iter().enumerate() {
            match places.get_mut(number.wrapping_sub(1)) {
                Some(slot @ None) => *slot = Some(place),
                Some(_) => {
                    return Err(Error::Invalid(format!("variable {number} is listed twice")));
                }
                None => {
                    return Err(Error::Invalid(format!("the formula has no variable {number}")));
                }
            }
        }
        let mut variables = vocabulary.len();
        let mut rename = |&literal: &i32| {
            let place = places[literal.unsigned_abs() as usize - 1].get_or_insert_with(|| {
                variables += 1;
                variables - 1
            });
            Lit::new(*place, literal > 0)
        };
        let kept = cnf.clauses().zip(0..).filter_map(|(clause, index)| {
            Some((normalize(clause.iter().map(&mut rename))?, index))
        });
        let (clauses, origins) = kept.unzip();
        let (simplified, meters) = Default::default();
        Ok(Self {
            vocabulary: vocabulary.len(),
            all_variables: variables,
            clauses,
            origins,
            simplified,
            meters,
        })
    }

    /// The Horn clauses that lie within the vocabulary.
    pub(crate) fn horn_clauses(&self) -> impl Iterator<Item = Rule> + '_ {
        let within = |clause: &&Clause| clause.iter().all(|lit| lit.variable() < self.vocabulary);
        self.clauses.iter().filter(within).filter_map(|clause| horn_rule(clause))
    }

    /// The formula without its forced variables, or `None` if it is unsatisfiable.
    pub(crate) fn simplified(&self, cancel: &Cancel) -> Result<Option<Arc<Simplified>>> {
        let mut simplified = lock(&self.simplified);
        if simplified.is_none() {
            *simplified = Some(Simplified::new(self, cancel)?.map(Arc::new));
        }
        Ok(simplified.clone().flatten())
    }

    pub(crate) fn new_meter(&self) -> Arc<Meter> {
        let meter = Arc::default();
        lock(&self.meters).push(Arc::clone(&meter));
        meter
    }

    pub(crate) fn work(&self) -> Work {
        lock(&self.meters).iter().fold(Work::default(), |work, meter| Work {
            local_searches: work.local_searches + meter.local_searches.load(Relaxed),
            sat_calls: work.sat_calls + meter.sat_calls.load(Relaxed),
        })
    }
}

/// Both values are written in one step, so a panic elsewhere leaves them whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
