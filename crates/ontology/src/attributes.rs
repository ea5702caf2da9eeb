//! The class expressions that describe data (Baader and Distel 2008).

use std::collections::BTreeSet;

use hornpac_core::{Cancel, Error, Result, VarSet};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use crate::concept::{Axiom, Concept, Name};
use crate::interpretation::Interpretation;

/// It stops counting most specific concepts, and their generators, here.
const MOST_COUNTED: usize = 20_000;

/// What attributes are made of.
#[derive(Clone, Debug)]
pub struct Attributes {
    /// The classes.
    pub classes: Vec<Name>,
    /// The roles.
    pub roles: Vec<Name>,
    /// How deep `some` is nested.
    pub depth: usize,
}

impl Attributes {
    /// The classes, and each role with `some Thing` and `some` of the level below. It fails with their
    /// number if that is more than `most`.
    pub fn simple(&self, most: usize) -> Result<Vec<Concept>, usize> {
        let (classes, roles) = (self.classes.len(), self.roles.len());
        let size =
            (0..self.depth).fold(classes, |below, _| classes + roles.saturating_mul(below + 1));
        if size > most {
            return Err(size);
        }
        let deeper = |below: Vec<Concept>, _| self.over(&[vec![Concept::THING], below].concat());
        Ok((0..self.depth).fold(self.over(&[]), deeper))
    }

    /// The classes, and `r some C` for each most specific concept `C`, one level less deep, of some
    /// individuals. Their implications give every valid inclusion of that depth. If there are more than
    /// `most`, it fails with a number that they reach.
    pub fn complete(&self, data: &mut Interpretation, most: usize) -> Result<Vec<Concept>, usize> {
        if self.depth == 0 || self.roles.is_empty() {
            return self.simple(most);
        }
        let below = self.shallower().complete(data, most)?;
        let mut intents = FxHashSet::<VarSet>::default();
        for row in data.rows(&below) {
            if intents.len() <= MOST_COUNTED && intents.insert(row.clone()) {
                let meets = intents.iter().cloned().update(|intent| intent.intersect_with(&row));
                intents.extend(meets.collect_vec());
            }
        }
        let size = self.classes.len() + self.roles.len() * intents.len();
        if size > most || intents.len() > MOST_COUNTED {
            return Err(size);
        }
        let fillers = intents.iter().map(|intent| most_specific(intent, &below));
        let fillers: BTreeSet<_> = fillers.map(|concept| (concept.size(), concept)).collect();
        Ok(self.over(&fillers.into_iter().map(|(_, concept)| concept).collect_vec()))
    }

    /// What the [complete](Self::complete) attributes miss when only axioms with `min_support` are sought.
    /// They rely on `C ⊑ D` for the most specific `D` of a filler `C`, but `C` can be rare where `r some C`
    /// is not. These are the axioms `r some C ⊑ r some D` for such a minimal `C`.
    pub fn about_rare_fillers(
        &self,
        data: &mut Interpretation,
        min_support: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Axiom>> {
        if self.depth == 0 || min_support <= usize::from(data.anonymous() == 0) {
            return Ok(Vec::new());
        }
        let shallower = self.shallower();
        let mut axioms = shallower.about_rare_fillers(data, min_support, cancel)?;
        let below = shallower.complete(data, usize::MAX).map_err(|_| too_many_fillers())?;
        let rows = data.rows(&below);
        for filler in self.minimal_fillers(data, min_support, cancel)? {
            if data.support(&filler) >= min_support {
                continue;
            }
            let mut intent = VarSet::full(below.len());
            data.extent(&filler).iter().for_each(|member| intent.intersect_with(&rows[member]));
            let specific = most_specific(&intent, &below);
            for &role in &self.roles {
                let left = Concept::exists(role, filler.clone());
                if data.support(&left) >= min_support {
                    axioms.push((left, Concept::exists(role, specific.clone())));
                }
            }
        }
        Ok(axioms)
    }

    /// The fillers in which each conjunct narrows the extent, and that have `min_support` under some role.
    fn minimal_fillers(
        &self,
        data: &mut Interpretation,
        min_support: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Concept>> {
        let conjuncts = match self.depth {
            0 | 1 => self.over(&[]),
            _ => self.over(&self.shallower().minimal_fillers(data, 0, cancel)?),
        };
        let (mut found, mut pending) = (Vec::new(), vec![(Vec::new(), 0)]);
        while let Some((parts, next)) = pending.pop() {
            cancel.check()?;
            let filler = Concept::and(parts.iter().cloned());
            let extent = data.extent(&filler);
            let is_minimal = !extent.is_empty()
                && (0..parts.len()).all(|left_out| {
                    let others = [&parts[..left_out], &parts[left_out + 1..]].concat();
                    data.extent(&Concept::and(others)) != extent
                });
            let mut restrictions =
                self.roles.iter().map(|&role| Concept::exists(role, filler.clone()));
            if !is_minimal || !restrictions.any(|left| data.support(&left) >= min_support) {
                continue;
            }
            found.push(filler);
            if found.len() > MOST_COUNTED {
                return Err(too_many_fillers());
            }
            for (place, conjunct) in conjuncts.iter().enumerate().skip(next) {
                pending.push(([&parts[..], std::slice::from_ref(conjunct)].concat(), place + 1));
            }
        }
        Ok(found)
    }

    fn shallower(&self) -> Self {
        Self { depth: self.depth - 1, ..self.clone() }
    }

    /// The classes, and each role with each of `fillers`.
    fn over(&self, fillers: &[Concept]) -> Vec<Concept> {
        let restrictions = iproduct!(&self.roles, fillers)
            .map(|(&role, filler)| Concept::exists(role, filler.clone()));
        self.classes.iter().map(|&class| Concept::Class(class)).chain(restrictions).collect()
    }
}

/// The conjunction of the `attributes` in `intent`, without those that another one implies.
fn most_specific(intent: &VarSet, attributes: &[Concept]) -> Concept {
    let is_implied = |wider: usize| {
        intent.iter().any(|other| other != wider && attributes[other].is_within(&attributes[wider]))
    };
    Concept::and(
        intent.iter().filter(|&part| !is_implied(part)).map(|part| attributes[part].clone()),
    )
}

fn too_many_fillers() -> Error {
    Error::Invalid(format!(
        "--attributes complete needs more than {MOST_COUNTED} fillers for this support, which is the limit; try a smaller --depth, or --disjointness without --min-support"
    ))
}
