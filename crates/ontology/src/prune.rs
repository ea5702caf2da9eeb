//! From implications between attributes to few and short axioms.

use std::collections::{BTreeMap, BTreeSet};

use hornpac_core::Result;

use crate::concept::{Axiom, Concept};
use crate::reasoner::Reasoner;

/// Valid axioms with one conjunct on the right that, beside what `reasoner` knows, entail the valid
/// `axioms`. None follows from the others, and no left side has a part that it does not need. `holds`
/// tells what is valid.
pub fn prune(
    axioms: impl IntoIterator<Item = Axiom>,
    mut reasoner: Reasoner,
    mut holds: impl FnMut(&Concept, &Concept) -> Result<bool>,
) -> Result<Vec<Axiom>> {
    // Short ones come first, and disjointness last, so that the rest stands without it.
    let mut general = BTreeSet::new();
    for (left, right) in axioms {
        let is_empty = holds(&left, &Concept::Nothing)?;
        let heads = if is_empty { &[Concept::Nothing] } else { right.conjuncts() };
        let is_implied = |head: &Concept| {
            heads
                .iter()
                .any(|other| other != head && other.is_within(head) && !head.is_within(other))
        };
        for head in heads.iter().filter(|head| !left.is_within(head) && !is_implied(head)) {
            let left = left.weakened(&mut |left| holds(left, head))?;
            general.insert((is_empty, left.size(), head.size(), left, head.clone()));
        }
    }
    let mut kept = Vec::new();
    for (.., left, right) in general {
        if !reasoner.entails(&left, &right)? {
            let shorter = right.weakened(&mut |weaker| reasoner.entails(weaker, &right))?;
            let axiom = (left, shorter);
            kept.push((reasoner.add(&axiom), axiom));
        }
    }
    let mut needed = Vec::new();
    while let Some((number, (left, right))) = kept.pop() {
        reasoner.set_active(number, false);
        if !reasoner.entails(&left, &right)? {
            reasoner.set_active(number, true);
            needed.push((left, right));
        }
    }
    needed.reverse();
    Ok(needed)
}

/// One axiom for each left side. Short ones come first, and disjointness last.
pub fn merge(axioms: Vec<Axiom>) -> Vec<Axiom> {
    let mut merged = BTreeMap::<_, Vec<Concept>>::new();
    for (left, right) in axioms {
        merged.entry((right == Concept::Nothing, left.size(), left)).or_default().push(right);
    }
    merged.into_iter().map(|((.., left), heads)| (left, Concept::and(heads))).collect()
}
