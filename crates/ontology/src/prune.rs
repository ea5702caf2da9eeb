//! From implications between attributes to few and short axioms.

use std::collections::BTreeMap;

use hornpac_core::Result;
use itertools::Itertools;

use crate::concept::{Axiom, Concept};
use crate::reasoner::Reasoner;

/// Valid axioms that, beside what `reasoner` knows, entail the valid `axioms`. None follows from the
/// others, and no left side has a part that it does not need. `holds` tells what is valid.
pub fn prune(
    axioms: &[Axiom],
    mut reasoner: Reasoner,
    mut holds: impl FnMut(&Concept, &Concept) -> Result<bool>,
) -> Result<Vec<Axiom>> {
    let mut general = Vec::new();
    for (left, right) in axioms {
        let heads =
            if holds(left, &Concept::Nothing)? { &[Concept::Nothing] } else { right.conjuncts() };
        let is_implied = |head: &Concept| {
            heads
                .iter()
                .any(|other| other != head && other.is_within(head) && !head.is_within(other))
        };
        for head in heads.iter().filter(|head| !left.is_within(head) && !is_implied(head)) {
            general.push((left.weakened(&mut |left| holds(left, head))?, head.clone()));
        }
    }
    // Disjointness comes last, so that the rest stands without it.
    let order = |(left, right): &Axiom| {
        (*right == Concept::Nothing, left.size(), right.size(), left.clone(), right.clone())
    };
    let mut kept = Vec::new();
    for (left, right) in general.into_iter().unique().sorted_by_cached_key(order) {
        if !reasoner.entails(&left, &right)? {
            let shorter = right.weakened(&mut |weaker| reasoner.entails(weaker, &right))?;
            let axiom = (left, shorter);
            kept.push((reasoner.add(&axiom), axiom));
        }
    }
    let mut merged = BTreeMap::<_, Vec<Concept>>::new();
    for (number, (left, right)) in kept.into_iter().rev() {
        reasoner.set_active(number, false);
        if !reasoner.entails(&left, &right)? {
            reasoner.set_active(number, true);
            merged.entry((right == Concept::Nothing, left.size(), left)).or_default().push(right);
        }
    }
    Ok(merged.into_iter().map(|((.., left), heads)| (left, Concept::and(heads))).collect())
}
