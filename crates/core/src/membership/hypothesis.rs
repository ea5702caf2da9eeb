//! HORN1's list of rules (Angluin, Frazier and Pitt 1992), with the repair of Blum, Koudijs, Ozaki and
//! Touileb (2023) for a function that is not Horn.
//!
//! Invariant: each premise was rejected, and concludes all that the accepted sets above it have in
//! common. So the rules hold in every accepted set. A rejected set that is an intersection of accepted
//! ones can be no premise: it is a *witness* that the function is not Horn.
//!
//! Take a function that accepts {a} and {b}, and rejects ∅.
//! ∅ → false becomes ∅ → a, and then concludes nothing.
//! The plain algorithm would add it again, for ever. Here ∅ becomes a witness.

use crate::{Rule, Theory, VarSet};

pub(super) struct Hypothesis {
    variables: usize,
    /// Premises and their closures, in order.
    rules: Vec<(VarSet, Option<VarSet>)>,
    accepted: Vec<VarSet>,
    pub(super) witnesses: Vec<VarSet>,
}

impl Hypothesis {
    pub(super) fn new(variables: usize) -> Self {
        Self { variables, rules: Vec::new(), accepted: Vec::new(), witnesses: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.rules.len()
    }

    pub(super) fn theory(&self) -> Theory {
        let rule = |(premise, closure): &(VarSet, Option<VarSet>)| {
            Rule::with_conclusion(
                premise.iter(),
                closure.as_ref().map(|closure| closure.difference(premise)),
            )
        };
        Theory::of(self.variables, self.rules.iter().map(rule))
    }

    pub(super) fn accepts(&self, set: &VarSet) -> bool {
        let holds = |(premise, closure): &(VarSet, Option<VarSet>)| {
            !premise.is_subset(set)
                || closure.as_ref().is_some_and(|closure| closure.is_subset(set))
        };
        self.rules.iter().all(holds)
    }

    /// Whether `set` is an intersection of accepted sets, and so belongs to the envelope.
    pub(super) fn is_intersection(&self, set: &VarSet) -> bool {
        self.closure(set).as_ref() == Some(set)
    }

    /// Takes in an accepted set.
    pub(super) fn weaken(&mut self, model: &VarSet) {
        if self.is_intersection(model) {
            return;
        }
        self.accepted.push(model.clone());
        for (_, closure) in self.rules.iter_mut().filter(|(premise, _)| premise.is_subset(model)) {
            closure.get_or_insert_with(|| model.clone()).intersect_with(model);
        }
        let idle =
            self.rules.extract_if(.., |(premise, closure)| closure.as_ref() == Some(premise));
        self.witnesses.extend(idle.map(|(premise, _)| premise));
    }

    /// The smaller premises that a rejected set suggests, each after the place of its rule.
    pub(super) fn refinements(&self, rejected: &VarSet) -> Vec<(usize, VarSet)> {
        let smaller =
            self.rules.iter().enumerate().filter(|(_, (premise, _))| !premise.is_subset(rejected));
        let common = smaller.map(|(place, (premise, _))| {
            (
                place,
                VarSet::of(
                    self.variables,
                    premise.iter().filter(|&variable| rejected.contains(variable)),
                ),
            )
        });
        common.filter(|(_, common)| !self.is_intersection(common)).collect()
    }

    /// Makes a rejected set the premise at `place`, or else of a new rule, unless it is a witness.
    pub(super) fn exclude(&mut self, rejected: VarSet, place: Option<usize>) {
        match (self.closure(&rejected), place) {
            (Some(closure), _) if closure == rejected => {
                if !self.witnesses.contains(&rejected) {
                    self.witnesses.push(rejected);
                }
            }
            (closure, Some(place)) => self.rules[place] = (rejected, closure),
            (closure, None) => self.rules.push((rejected, closure)),
        }
    }

    fn closure(&self, set: &VarSet) -> Option<VarSet> {
        let mut above = self.accepted.iter().filter(|model| set.is_subset(model));
        let mut closure = above.next()?.clone();
        for model in above {
            closure.intersect_with(model);
        }
        Some(closure)
    }
}
