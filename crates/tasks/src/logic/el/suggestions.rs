//! From the implications between attributes to a list that a person can review, and adopt as a whole.

use std::cmp::Reverse;

use hornpac_core::{Cancel, Rule, Status, VarSet};
use hornpac_formats::Document;
use hornpac_ontology::{
    Axiom, Concept, Guard, Harm, Interpretation, Kind, Name, Reasoner, Review, merge, near_misses,
    prune,
};
use itertools::Itertools;

use super::{El, Evidence};
use crate::logic::{mark_incomplete, shorten};
use crate::runtime::{Context, Result};

/// What data says about an axiom.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// The named individuals that have both sides.
    pub(super) support: usize,
    /// Those that have only the left.
    pub(super) exceptions: Vec<Name>,
}

impl Tally {
    fn of((left, right): &Axiom, data: &mut Interpretation) -> Self {
        let exceptions = data.exceptions(left, right);
        Self { support: data.support(left) - exceptions.len(), exceptions }
    }

    pub(super) fn confidence(&self) -> f64 {
        crate::runtime::share(self.support, self.support + self.exceptions.len())
    }
}

/// An axiom that holds, but would break the ontology.
#[derive(Clone, Debug)]
pub(crate) struct Withheld {
    pub(super) axiom: Axiom,
    pub(super) harm: Harm,
    pub(super) tally: Option<Tally>,
}

impl El {
    /// Puts the axioms into `document`, and returns their logic. Valid `resumed` ones are kept.
    pub(super) fn suggest(
        &self,
        document: &mut Document,
        resumed: &[Rule],
        context: &Context,
    ) -> Result<Self> {
        let (mut result, mut data) = (self.clone(), self.data());
        let mut resumed = resumed.iter().map(|rule| self.axiom(rule)).collect_vec();
        let min_support = document.min_support.max(usize::from(!self.disjointness));
        if let Some(data) = &mut data {
            self.keep_supported(document, data, min_support);
            resumed.retain(|(left, _)| data.support(left) >= min_support);
            result.basis = self.size_of_basis(document, context)?;
        }

        context.stage("removing what the other axioms entail");
        let mut exact = self.pruned(document, &resumed, min_support, context)?;
        if let Some(data) = &mut data {
            exact.sort_by_cached_key(|(left, _)| Reverse(data.support(left)));
        }
        context.stage("trying the axioms on the ontology");
        let mut review = Review::new(&self.start, None, &context.cancel);
        let ending = context.step("try all axioms on the ontology", |cancel| {
            review = Review::new(&self.start, self.guard(cancel)?, cancel);
            self.review(&mut review, exact, data.as_mut(), min_support, cancel)
        })?;
        let Review { mut adopted, withheld, .. } = review;
        if ending.is_none() {
            mark_incomplete(document);
            let is_withheld = |axiom: &Axiom| withheld.iter().any(|(own, _)| own == axiom);
            adopted.extend(resumed.into_iter().filter(|axiom| !is_withheld(axiom)));
        }
        let tallied = |(axiom, harm)| Withheld {
            tally: data.as_mut().map(|data| Tally::of(&axiom, data)),
            axiom,
            harm,
        };
        result.withheld = withheld.into_iter().map(tallied).collect();

        let is_near = |(left, right): &Axiom| {
            self.min_confidence.is_some()
                && data.as_mut().is_some_and(|data| !data.holds(left, right))
        };
        let (near, exact): (Vec<_>, Vec<_>) = adopted.into_iter().partition(is_near);
        let mut axioms = merge(exact);
        axioms.extend(near);
        if let Some(data) = &mut data {
            let tallied = axioms.into_iter().map(|axiom| (Tally::of(&axiom, data), axiom));
            (result.tallies, axioms) =
                tallied.sorted_by_key(|(tally, _)| Reverse(tally.support)).unzip();
            document.all_valid &= result.tallies.iter().all(|tally| tally.exceptions.is_empty());
            document.supports = Some(result.tallies.iter().map(|tally| tally.support).collect());
        }
        document.rules = result.rules(axioms);
        Ok(result)
    }

    /// The search has counted anonymous individuals too, or has not counted at all.
    fn keep_supported(
        &self,
        document: &mut Document,
        data: &mut Interpretation,
        min_support: usize,
    ) {
        if min_support > 0 && (data.anonymous() > 0 || document.min_support < min_support) {
            document.rules.retain(|rule| data.support(&self.side(rule.premise())) >= min_support);
        }
        if document.status == Status::Exact {
            document.min_support = min_support;
        }
    }

    /// The size of a canonical basis, and how many of its rules are needed beside the subsumptions that
    /// hold between the attributes without any axiom.
    fn size_of_basis(&self, document: &Document, context: &Context) -> Result<Option<[usize; 2]>> {
        if document.status != Status::Exact {
            return Ok(None);
        }
        let (rules, size) = (&document.rules, self.attributes.len());
        let above = |own: &Concept| {
            VarSet::of(size, self.attributes.iter().positions(|other| own.is_within(other)))
        };
        let above = self.attributes.iter().map(above).collect_vec();
        context.step("count the implications", |cancel| -> Result<_> {
            let mut is_needed = vec![true; rules.len()];
            for (place, rule) in rules.iter().enumerate().rev() {
                cancel.check()?;
                is_needed[place] = false;
                let others = rules
                    .iter()
                    .zip(&is_needed)
                    .filter_map(|(other, &is_needed)| is_needed.then_some(other));
                is_needed[place] = !follows(rule, others, &above);
            }
            Ok([rules.len(), is_needed.iter().filter(|&&is_needed| is_needed).count()])
        })
    }

    /// Few and short axioms that, with the start, say what the rules of `document` do. Without the time
    /// for that, it is the first of those rules.
    fn pruned(
        &self,
        document: &mut Document,
        resumed: &[Axiom],
        min_support: usize,
        context: &Context,
    ) -> Result<Vec<Axiom>> {
        let answers = self.answers.as_ref().map(|answers| answers.axioms.clone());
        let pruned = context.step("remove the redundant axioms", |cancel| {
            if let Some(answers) = &answers {
                return self.prune(answers.iter().cloned(), cancel);
            }
            let further = match (&self.complete, self.data()) {
                (Some(parts), Some(mut data)) => {
                    parts.about_rare_fillers(&mut data, min_support, cancel)?
                }
                _ => Vec::new(),
            };
            let pruned = self
                .prune(document.rules.iter().map(|rule| self.axiom(rule)).chain(further), cancel)?;
            self.with_resumed(pruned, resumed, cancel)
        })?;
        Ok(pruned.or(answers).unwrap_or_else(|| {
            shorten(document);
            if self.complete.is_some() && min_support > 0 {
                mark_incomplete(document);
            }
            let found = document.rules.iter().map(|rule| self.axiom(rule));
            found.chain(resumed.iter().cloned()).unique().collect()
        }))
    }

    fn prune(
        &self,
        axioms: impl Iterator<Item = Axiom>,
        cancel: &Cancel,
    ) -> hornpac_core::Result<Vec<Axiom>> {
        let start = Reasoner::new(&self.start, cancel);
        match &self.evidence {
            Evidence::Data { data, .. } => {
                let mut data = Interpretation::clone(data);
                prune(axioms, start, |left, right| cancel.check().map(|()| data.holds(left, right)))
            }
            Evidence::Entailment(ontology) => {
                let mut expert = Reasoner::new(ontology, cancel);
                expert.contradiction()?;
                prune(axioms, start, |left, right| expert.entails(left, right))
            }
            Evidence::Person => Ok(axioms.collect()),
        }
    }

    /// A `resumed` axiom may say more than the attributes can, and then stays.
    fn with_resumed(
        &self,
        pruned: Vec<Axiom>,
        resumed: &[Axiom],
        cancel: &Cancel,
    ) -> hornpac_core::Result<Vec<Axiom>> {
        if resumed.is_empty() {
            return Ok(pruned);
        }
        let mut reasoner = Reasoner::new(&self.start, cancel).with(&pruned);
        for (left, right) in resumed {
            if !reasoner.entails(left, right)? {
                return self.prune(pruned.iter().chain(resumed).cloned(), cancel);
            }
        }
        Ok(pruned)
    }

    /// Tries the `exact` axioms, then what is harmless of those that were withheld, and then the near misses.
    fn review(
        &self,
        review: &mut Review<'_>,
        exact: Vec<Axiom>,
        mut data: Option<&mut Interpretation>,
        min_support: usize,
        cancel: &Cancel,
    ) -> hornpac_core::Result<()> {
        review.judge(exact)?;
        let before = review.adopted.len();
        if !review.withheld.is_empty() {
            let mut lost = review.lost(&self.attributes)?;
            lost.retain(|(left, _)| {
                data.as_mut().is_none_or(|data| data.support(left) >= min_support)
            });
            review.offer(lost)?;
        }
        if review.adopted.len() > before {
            let (start, mut known) = (Reasoner::new(&self.start, cancel), review.known());
            review.adopted =
                prune(review.adopted.clone(), start, |left, right| known.entails(left, right))?;
        }
        match self.min_confidence.zip(data) {
            Some((share, data)) => {
                review.offer(near_misses(data, &self.attributes, (min_support, share), cancel)?)
            }
            None => Ok(()),
        }
    }

    /// What tries the axioms, unless none can do harm.
    fn guard(&self, cancel: &Cancel) -> hornpac_core::Result<Option<Guard>> {
        let mut classes = self.signature.all(Kind::Class).collect_vec();
        match &self.evidence {
            Evidence::Data { data, whole } => {
                // What holds in a model leaves room for all that is in it.
                let is_model = self.min_confidence.is_none()
                    && (data.anonymous() == 0 || self.left_out.is_empty());
                if is_model {
                    let inhabited = data.classes();
                    classes.retain(|class| inhabited.binary_search(class).is_err());
                }
                let is_needed = !is_model || !classes.is_empty();
                is_needed.then(|| Guard::new(whole, &classes, !is_model, cancel)).transpose()
            }
            // A class that the expert itself leaves empty is meant to be so.
            Evidence::Entailment(expert)
                if self.answers.is_none()
                    && (self.start.size() > 0 || self.start.has_individuals()) =>
            {
                let mut reasoner = Reasoner::new(expert, cancel);
                reasoner.contradiction()?;
                Guard::new(&self.start, &reasoner.satisfiable(&classes)?, true, cancel).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// Whether a rule of a canonical basis follows from `others` of it, and from each attribute giving those
/// `above` it. Its premise is closed under the others, so nothing happens unless some attribute gives more.
fn follows<'a>(
    rule: &Rule,
    others: impl Iterator<Item = &'a Rule> + Clone,
    above: &[VarSet],
) -> bool {
    let mut set = VarSet::of(above.len(), rule.premise().iter().copied());
    let mut size = set.len();
    loop {
        set.clone().iter().for_each(|attribute| set.union_with(&above[attribute]));
        if rule.conclusion().is_some_and(|heads| set.contains_all(heads)) {
            return true;
        } else if std::mem::replace(&mut size, set.len()) == set.len() {
            return false;
        }
        for other in others.clone() {
            match other.conclusion() {
                _ if !set.contains_all(other.premise()) => {}
                Some(heads) => set.extend(heads.iter().copied()),
                None => return true,
            }
        }
    }
}
