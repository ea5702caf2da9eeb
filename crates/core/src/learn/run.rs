//! The state that all learners share: a hypothesis, an oracle and a way to test for equivalence.

use std::time::Duration;

use super::{Event, Learner, Phase, Status};
use crate::sampling::Validity;
use crate::team::Team;
use crate::theory::{Chainer, RuleId};
use crate::{Counterexample, EquivalenceOracle, Error, Oracle, Result, Rule, Sampler, Theory};

const SAVING_TIME: Duration = Duration::from_millis(100);

/// What ends a run.
pub(super) enum Goal<'a> {
    Approximate(Box<Sampler>),
    Exact(&'a mut dyn EquivalenceOracle),
    Bounded(usize),
}

impl Goal<'_> {
    /// The status of a run that has come to its end.
    pub(super) fn reached(&self) -> Status {
        match self {
            Self::Approximate(sampler) => {
                sampler.acceptance().cloned().map_or(Status::Stopped, Status::Pac)
            }
            Self::Exact(_) => Status::Exact,
            Self::Bounded(literals) => Status::Bounded(*literals),
        }
    }
}

/// The answer to an equivalence query. A tolerant test can accept in spite of some counterexamples.
pub(super) struct Reply {
    pub(super) accepts: bool,
    pub(super) counterexamples: Vec<Counterexample>,
}

pub(super) struct Run<'a> {
    pub(super) settings: &'a Learner,
    pub(super) hypothesis: Theory,
    pub(super) team: Team<'a>,
    pub(super) goal: Goal<'a>,
    /// All valid clauses of this many literals follow from the hypothesis.
    pub(super) complete_literals: usize,
    /// Whether the oracle's own rules were the envelope.
    pub(super) has_all_rules: bool,
    pub(super) observer: &'a mut dyn FnMut(Event<'_>),
}

impl Run<'_> {
    /// Adds those of the oracle's own rules, and of those to go on from, that are `wanted`.
    pub(super) fn add_known_rules(&mut self, wanted: impl Fn(&Rule) -> bool) -> Result<()> {
        // These come first, and whatever the signal says, so that a run never ends with less than it had.
        let earlier = self.settings.start.iter().flat_map(|theory| theory.rules());
        self.hypothesis.extend(earlier.filter(|rule| wanted(rule)).cloned());
        if self.settings.initial_rules {
            let cancel = self.team.cancel.delayed(SAVING_TIME);
            let known = self.team.lead().known_rules();
            let takes_all = known.iter().all(&wanted);
            for (place, rule) in known.into_iter().filter(wanted).enumerate() {
                if place % 1024 == 1023 {
                    cancel.check()?;
                }
                self.hypothesis.push(rule);
            }
            self.has_all_rules = takes_all && self.team.lead().knows_all_rules();
        }
        Ok(())
    }

    /// Whether the whole envelope is wanted, over the literals of so few variables that it can be read
    /// off their truth table.
    pub(super) fn can_tabulate(&self) -> bool {
        matches!(self.goal, Goal::Exact(_))
            && self.hypothesis.has_negations()
            && self.hypothesis.variables()
                <= 2 * self.settings.tabulated.min(Theory::MOST_TABULATED)
    }

    /// Adds the rules that do not follow already. A run that is stopping has a moment to do so.
    pub(super) fn add_new(&mut self, rules: impl IntoIterator<Item = Rule>) -> Result<()> {
        let cancel = self.team.cancel.delayed(SAVING_TIME);
        let mut chainer = Chainer::new(self.hypothesis.variables());
        for rule in rules {
            cancel.check()?;
            if !chainer.entails(&self.hypothesis, &rule) {
                self.hypothesis.push(rule);
            }
        }
        Ok(())
    }

    pub(super) fn report(&mut self, phase: Phase) {
        (self.observer)(Event::Progress { phase, rules: self.hypothesis.len() });
    }

    pub(super) fn equivalence_query(
        &mut self,
        validity: Validity,
    ) -> Result<Option<Counterexample>> {
        let reply = self.equivalence_query_since(validity, None)?;
        Ok(reply.counterexamples.into_iter().next().filter(|_| !reply.accepts))
    }

    /// A query about a hypothesis that has only grown since the last, when its next rule was `since`.
    pub(super) fn equivalence_query_since(
        &mut self,
        validity: Validity,
        since: Option<RuleId>,
    ) -> Result<Reply> {
        self.team.cancel.check()?;
        self.report(Phase::Test);
        let drawn_before = self.team.counts.samples;
        let reply = match &mut self.goal {
            Goal::Approximate(sampler) => {
                let counterexamples = sampler.call(&mut self.team, &self.hypothesis, validity)?;
                Reply { accepts: sampler.acceptance().is_some(), counterexamples }
            }
            Goal::Bounded(_) => Reply { accepts: true, counterexamples: Vec::new() },
            Goal::Exact(oracle) => {
                let (hypothesis, rules) = (&self.hypothesis, self.hypothesis.len());
                let added: Option<Vec<Rule>> = since.map(|since| {
                    let ids = since..hypothesis.next_id();
                    ids.filter_map(|id| hypothesis.get(id).cloned()).collect()
                });
                let mut progress = |done, total| {
                    (self.observer)(Event::Progress { phase: Phase::Prove { done, total }, rules });
                };
                let counterexample =
                    oracle.counterexample_after(hypothesis, added.as_deref(), &mut progress)?;
                let found = counterexample.map(|found| checked(found, hypothesis)).transpose()?;
                Reply { accepts: found.is_none(), counterexamples: Vec::from_iter(found) }
            }
        };
        self.team.counts.equivalence_queries += 1;
        (self.observer)(Event::EquivalenceQuery {
            hypothesis: &self.hypothesis,
            samples: self.team.counts.samples - drawn_before,
            wrong: reply.counterexamples.len() as u64,
            counterexample: reply.counterexamples.first().filter(|_| !reply.accepts),
            counts: self.team.counts,
        });
        Ok(reply)
    }
}

/// A counterexample that is none would come back for ever.
fn checked(counterexample: Counterexample, hypothesis: &Theory) -> Result<Counterexample> {
    let (Counterexample::Positive(set) | Counterexample::Negative(set)) = &counterexample;
    let is_negative = matches!(counterexample, Counterexample::Negative(_));
    // Unlike `is_model`, a closure looks only at the rules that the set touches.
    let is_model = || hypothesis.closure(set).as_ref() == Some(set);
    if set.variables() != hypothesis.variables() || is_model() != is_negative {
        return Err(Error::oracle(format!(
            "{counterexample:?} is no counterexample to the hypothesis"
        )));
    }
    Ok(counterexample)
}
