//! Comparing a hypothesis with the envelope on a chain of sets.
//!
//! Valid rules need one pass. A variable that does not follow from a set follows from no earlier one.
//! So each is asked about once, for the last set before the rules show it. Valid rules can also choose
//! the clicks, since they agree with the domain up to the first wrong set, and nothing after that counts.

use itertools::Itertools;

use super::{Probe, Validity};
use crate::draws::Steps;
use crate::oracle::Prefix;
use crate::{Counterexample, Guarantee, Oracle, Result, Theory, VarSet};

/// A chain as far as the rules find it consistent.
#[derive(Default)]
pub(super) struct Chain {
    /// Each set is a prefix of these.
    members: Vec<usize>,
    links: Vec<Link>,
    /// What the rules give the sets, in the order in which they do. Their facts are left out.
    shown: Vec<usize>,
}

/// The lengths of a set, and of what is shown for it.
#[derive(Clone, Copy)]
struct Link {
    members: usize,
    shown: usize,
}

/// The first `size` members of a chain imply `head`, and the rules do not show it. `None` is false.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub(crate) size: usize,
    pub(crate) head: Option<usize>,
}

impl Probe<'_> {
    /// The counterexample of the first wrong set.
    pub(super) fn first_difference(
        &mut self,
        oracle: &mut dyn Oracle,
        steps: Steps,
    ) -> Result<Option<Counterexample>> {
        if self.validity == Validity::Unknown {
            return self.compare_each(oracle, steps);
        }
        if self.guarantee == Guarantee::Weak {
            self.play(oracle, steps)?;
            return self.first_weak_difference(oracle);
        }
        let gaps = self.gaps(oracle, steps)?;
        let Some(size) = self.first_wrong_size(oracle, &gaps)? else { return Ok(None) };
        self.differs_weakly = self.first_weak_difference(oracle)?.is_some();
        self.take_set(size);
        Ok(Some(Counterexample::Negative(self.chainer.closure().clone())))
    }

    /// The members of the last chain, in order.
    pub(crate) fn members(&self) -> &[usize] {
        &self.chain.members
    }

    /// What valid rules miss along a chain, earlier sets first. It is empty just if every set is right.
    pub(crate) fn gaps(&mut self, oracle: &mut dyn Oracle, steps: Steps) -> Result<Vec<Gap>> {
        self.is_consistent = self.play(oracle, steps)?;
        let (consistent, truth) = self.last_consistent(oracle)?;
        let Chain { members, links, shown } = &self.chain;
        self.is_consistent &= consistent == links.len();
        let mut gaps = Vec::new();
        if let Some((last, mut truth)) = links[..consistent].last().zip(truth) {
            let prefixes: Vec<Prefix<'_>> = links[..consistent]
                .iter()
                .tuple_windows()
                .map(|(before, link)| Prefix {
                    size: before.members,
                    candidates: &shown[before.shown..link.shown],
                })
                .collect();
            let early = oracle.implied_by_prefixes(&members[..last.members], &prefixes)?;
            gaps.extend(early.into_iter().map(|(size, head)| Gap { size, head: Some(head) }));
            truth.subtract(self.hypothesis.facts());
            for &variable in &shown[..last.shown] {
                truth.remove(variable);
            }
            gaps.extend(truth.iter().map(|head| Gap { size: last.members, head: Some(head) }));
        }
        gaps.extend(links.get(consistent).map(|link| Gap { size: link.members, head: None }));
        Ok(gaps)
    }

    /// Follows the chain with valid rules, and tells whether they find all of it consistent.
    fn play(&mut self, oracle: &mut dyn Oracle, steps: Steps) -> Result<bool> {
        self.cancel.check()?;
        let Self { hypothesis, chainer, chain, .. } = self;
        *chain = Chain::default();
        let mut is_consistent = chainer.start(hypothesis);
        let mut link = |added: &[usize], trail: &[usize]| {
            chain.members.extend(added);
            chain.shown.extend(&trail[chain.shown.len()..]);
            chain.links.push(Link { members: chain.members.len(), shown: trail.len() });
        };
        match steps {
            _ if !is_consistent => {}
            Steps::Given(sets) => {
                for added in sets {
                    is_consistent = added.iter().all(|&variable| chainer.add(hypothesis, variable));
                    if !is_consistent {
                        break;
                    }
                    link(&added, chainer.trail());
                }
            }
            Steps::Wishes(mut wishes) => {
                link(&[], &[]);
                // Without negations, no closure tells what is excluded.
                if !oracle.has_negations() {
                    wishes = oracle.compatible(&mut wishes.into_iter(), usize::MAX)?;
                }
                for wish in wishes {
                    let options =
                        [Some(wish), opposite(oracle, hypothesis, wish)].into_iter().flatten();
                    if options.clone().any(|option| chainer.closure().contains(option)) {
                        continue;
                    }
                    // After a dead end the chain is wrong already, but it has more to teach.
                    let mark = chainer.mark();
                    let mut fitting = options.filter(|&option| {
                        chainer.undo(mark);
                        chainer.add(hypothesis, option)
                    });
                    let Some(click) = fitting.next() else { break };
                    link(&[click], chainer.trail());
                }
            }
        }
        Ok(is_consistent)
    }

    /// How many sets of the chain have a model, and the closure of the last of those.
    fn last_consistent(&mut self, oracle: &mut dyn Oracle) -> Result<(usize, Option<VarSet>)> {
        let (Chain { members, links, shown }, n) = (&self.chain, self.sample.variables());
        let mut consistent = links.len();
        while let Some(last) = links[..consistent].last() {
            let mut truth = VarSet::of(n, shown[..last.shown].iter().copied());
            if oracle.close(&mut truth)? {
                return Ok((consistent, Some(truth)));
            }
            let fitting = oracle.compatible(&mut members.iter().copied(), usize::MAX)?;
            let size = fitting.iter().zip(members).take_while(|(kept, own)| kept == own).count();
            consistent = links.partition_point(|link| link.members <= size).min(consistent - 1);
        }
        Ok((0, None))
    }

    /// The size of the first set that implies the head of one of the `gaps`.
    fn first_wrong_size(&self, oracle: &mut dyn Oracle, gaps: &[Gap]) -> Result<Option<usize>> {
        let Some(first) = gaps.first() else { return Ok(None) };
        let Chain { members, links, .. } = &self.chain;
        let mut heads: Vec<usize> = gaps.iter().filter_map(|gap| gap.head).collect();
        let (mut low, mut high) = (0, links.partition_point(|link| link.members < first.size));
        while low < high && !heads.is_empty() {
            let middle = low.midpoint(high);
            let prefix = Prefix { size: links[middle].members, candidates: &heads };
            let implied = oracle.implied_by_prefixes(&members[..prefix.size], &[prefix])?;
            if implied.is_empty() {
                low = middle + 1;
            } else {
                (high, heads) = (middle, implied.into_iter().map(|(_, head)| head).collect());
            }
        }
        Ok(Some(links[high].members))
    }

    /// Valid rules can be weakly wrong only on a set that they leave closed.
    fn first_weak_difference(&mut self, oracle: &mut dyn Oracle) -> Result<Option<Counterexample>> {
        for place in 0..self.chain.links.len() {
            let Link { members, shown } = self.chain.links[place];
            if shown <= members {
                self.take_set(members);
                if let Some(counterexample) = self.weak_difference(oracle, true)? {
                    return Ok(Some(counterexample));
                }
            }
        }
        Ok(None)
    }

    /// Makes a set of the chain the sample, and closes it.
    fn take_set(&mut self, size: usize) {
        self.sample.clear();
        self.sample.extend(self.chain.members[..size].iter().copied());
        self.chainer.close(self.hypothesis, &self.sample);
    }

    /// Compares the closures of one set after another, for rules that may be invalid.
    fn compare_each(
        &mut self,
        oracle: &mut dyn Oracle,
        steps: Steps,
    ) -> Result<Option<Counterexample>> {
        let (sets, are_wishes) = match steps {
            Steps::Given(sets) => (sets, false),
            Steps::Wishes(wishes) => (
                [vec![]].into_iter().chain(wishes.into_iter().map(|wish| vec![wish])).collect(),
                true,
            ),
        };
        let mut set = VarSet::empty(self.sample.variables());
        let (mut settled, mut first, mut differs_weakly) = (set.clone(), None, false);
        let mut is_consistent = false;
        for added in sets {
            let wish = added.first().copied().filter(|_| are_wishes);
            if wish.is_some_and(|wish| settled.contains(wish)) {
                continue;
            }
            self.sample.clone_from(&set);
            self.sample.extend(added);
            let has_guess = self.chainer.close(self.hypothesis, &self.sample);
            let mut difference = self.strong_difference(oracle, has_guess)?;
            if wish.is_some() && !self.is_consistent {
                continue;
            }
            set.clone_from(&self.sample);
            is_consistent = self.is_consistent;
            if is_consistent {
                settled.extend(
                    self.truth
                        .iter()
                        .flat_map(|own| [Some(own), opposite(oracle, self.hypothesis, own)])
                        .flatten(),
                );
            }
            differs_weakly = difference.is_some() && self.differs_weakly;
            if self.guarantee == Guarantee::Weak {
                difference =
                    if differs_weakly { self.weak_difference(oracle, has_guess)? } else { None };
            }
            first = first.or(difference);
            if differs_weakly {
                break;
            }
        }
        (self.differs_weakly, self.is_consistent) = (differs_weakly, is_consistent);
        Ok(first)
    }
}

fn opposite(oracle: &dyn Oracle, hypothesis: &Theory, position: usize) -> Option<usize> {
    oracle.has_negations().then(|| hypothesis.opposite(position))
}
