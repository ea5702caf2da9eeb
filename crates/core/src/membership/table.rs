//! Asking a function about every set.

use itertools::Itertools;

use super::{MembershipOracle, ask};
use crate::{Cancel, Error, Result, VarSet};

/// A [`TruthTable`] has at most this many variables.
pub const MOST_TABULATED: usize = 22;
const BATCH: usize = 4096;
/// No more witnesses than this are kept.
const MOST_WITNESSES: usize = 100;
/// The closure of a set that no model contains.
const FALSE: u32 = u32::MAX;

/// What a function's answers on all sets say about its Horn envelope.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TruthTable {
    /// The models that are no intersection of others. They have the function's envelope.
    pub irreducible: Vec<VarSet>,
    /// Some rejected sets that are intersections of models. There are none if the function is Horn.
    pub witnesses: Vec<VarSet>,
}

impl TruthTable {
    /// Asks about all sets, in batches.
    pub fn of(oracle: &mut dyn MembershipOracle, cancel: &Cancel) -> Result<Self> {
        let n = oracle.variables();
        if n > MOST_TABULATED {
            return Err(Error::Invalid(format!(
                "asking about every set takes at most {MOST_TABULATED} variables, not {n}"
            )));
        }
        let set = |mask: usize| VarSet::of(n, (0..n).filter(|variable| mask >> variable & 1 == 1));
        oracle.set_cancel(cancel);
        let mut is_member = Vec::new();
        for masks in &(0..1 << n).chunks(BATCH) {
            cancel.check()?;
            is_member.extend(ask(oracle, &masks.map(set).collect_vec())?);
        }
        oracle.set_cancel(&Cancel::new());
        // A set's strict supersets all contain a set with one variable more.
        let (mut closures, mut table) =
            (vec![FALSE; 1 << n], Self { irreducible: Vec::new(), witnesses: Vec::new() });
        for mask in (0..1 << n).rev() {
            if mask % BATCH == 0 {
                cancel.check()?;
            }
            let above = (0..n)
                .map(|variable| closures[mask | 1 << variable])
                .fold(FALSE, |all, closure| all & closure);
            closures[mask] = if is_member[mask] { mask as u32 } else { above };
            match (is_member[mask], above == mask as u32) {
                (true, false) => table.irreducible.push(set(mask)),
                (false, true) if table.witnesses.len() < MOST_WITNESSES => {
                    table.witnesses.push(set(mask));
                }
                _ => {}
            }
        }
        Ok(table)
    }
}
