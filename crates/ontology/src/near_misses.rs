//! Inclusions between two attributes that a few individuals break.

use std::cmp::Reverse;

use hornpac_core::{Cancel, Result, VarSet};
use itertools::Itertools;

use crate::concept::{Axiom, Concept};
use crate::interpretation::Interpretation;

/// The inclusions of one attribute in another that have an exception, and yet hold for `min_support`
/// named individuals and the share `min_confidence` of them. The strongest come first: those with a wide
/// left side and a narrow right one.
pub fn near_misses<'a>(
    data: &mut Interpretation,
    attributes: &'a [Concept],
    (min_support, min_confidence): (usize, f64),
    cancel: &Cancel,
) -> Result<impl Iterator<Item = Axiom> + use<'a>> {
    let mut rows = data.rows(attributes);
    rows.truncate(data.individuals().len());
    let supports = count_members(rows.iter(), attributes.len());
    let mut pairs = Vec::new();
    for (left, &members) in supports.iter().enumerate() {
        cancel.check()?;
        let shared = count_members(rows.iter().filter(|row| row.contains(left)), attributes.len());
        let is_near = |&both: &usize| {
            (min_support.max(1)..members).contains(&both)
                && both as f64 / members as f64 >= min_confidence
        };
        pairs.extend(shared.iter().positions(is_near).map(|right| (left, right)));
    }
    let sizes = attributes.iter().map(Concept::size).collect_vec();
    pairs.sort_by_key(|&(left, right)| {
        (Reverse(supports[left]), sizes[left], left, supports[right], sizes[right])
    });
    Ok(pairs.into_iter().map(|(left, right)| (attributes[left].clone(), attributes[right].clone())))
}

/// For each attribute, how many of `rows` have it.
fn count_members<'a>(rows: impl Iterator<Item = &'a VarSet>, attributes: usize) -> Vec<usize> {
    let mut counts = vec![0; attributes];
    rows.flat_map(VarSet::iter).for_each(|attribute| counts[attribute] += 1);
    counts
}
