//! The loop of equivalence and membership queries.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::hypothesis::Hypothesis;
use super::{MembershipOracle, ask};
use crate::draws::{Draws, Generator, Purpose};
use crate::measure::{ErrorBound, interval};
use crate::{
    Acceptance, Cancel, Counterexample, Counts, Distribution, Error, Event, Failure, Guarantee,
    Outcome, Phase, Promise, Result, Status, VarSet, oracle,
};

/// A test asks in batches that double from the first size to the last.
const BATCHES: [u64; 2] = [16, 1024];
/// The sets from each distribution on which a stopped run is measured, if the budget allows.
const MEASURED: u64 = 400;
const CONFIDENCE: f64 = 0.95;

/// HORN1 on a [`MembershipOracle`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MembershipLearner {
    promise: Promise,
    seed: u64,
    max_questions: u64,
    cancel: Cancel,
}

/// What a [`MembershipLearner`] has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Approximation {
    /// The rules. With [`Status::Pac`], the error is the chance that they and the function disagree on
    /// a set. They are [`Status::Exact`], and valid, only if an equivalence query has said so.
    pub outcome: Outcome,
    /// Sets that the function rejects although they are intersections of sets that it accepts. If there
    /// is one, it is not Horn.
    pub witnesses: Vec<VarSet>,
    /// For a stopped run: how often the rules and the function disagree on fresh sets.
    pub disagreement: Option<ErrorBound>,
    /// Whether the budget has stopped it.
    pub is_out_of_questions: bool,
}

impl Default for MembershipLearner {
    fn default() -> Self {
        Self {
            promise: Promise::default().guarantee(Guarantee::Weak),
            seed: 0,
            max_questions: 1_000_000,
            cancel: Cancel::new(),
        }
    }
}

impl MembershipLearner {
    /// The default promise in its weak form, seed 0, and a million questions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how close the result must be. It must be weak, and about `uniform` or `scales`.
    pub fn promise(self, promise: Promise) -> Self {
        Self { promise, ..self }
    }

    /// Sets the seed of all samples.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the budget. Each set counts, each equivalence query, and the measuring of a stopped run.
    pub fn max_questions(self, max_questions: u64) -> Self {
        Self { max_questions, ..self }
    }

    /// Sets the signal that stops the run.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Learns rules that agree with the function.
    pub fn learn(&self, oracle: &mut dyn MembershipOracle) -> Result<Approximation, Failure> {
        self.learn_observed(oracle, &mut |_| ())
    }

    /// [`learn`](Self::learn), and tells `observer` how it goes.
    pub fn learn_observed(
        &self,
        oracle: &mut dyn MembershipOracle,
        observer: &mut dyn FnMut(Event<'_>),
    ) -> Result<Approximation, Failure> {
        self.promise.validate()?;
        let is_weak = self.promise.guarantee == Guarantee::Weak;
        let generator = |distribution: &Distribution| match *distribution {
            Distribution::Uniform if is_weak => Ok(Generator::Uniform),
            Distribution::Biased(share) if is_weak => Ok(Generator::Biased(share)),
            Distribution::Scales if is_weak => Ok(Generator::Scales),
            _ => Err(Error::Invalid(
                "membership queries allow only the weak guarantee, under uniform and scales".into(),
            )),
        };
        let generators: Vec<_> = self.promise.distributions.iter().map(generator).try_collect()?;
        let measured = MEASURED.min(self.max_questions / 5 / generators.len() as u64);
        let left = self.max_questions - measured * generators.len() as u64;
        oracle.set_cancel(&self.cancel);
        let (hypothesis, (counts, answers, is_out_of_questions)) =
            (Hypothesis::new(oracle.variables()), Default::default());
        let mut run = Queries {
            settings: self,
            oracle,
            generators,
            hypothesis,
            counts,
            answers,
            left,
            is_out_of_questions,
        };
        let ending = run.learn(observer);
        let status = ending.as_ref().map_or(Status::Stopped, Clone::clone);
        let outcome = Outcome {
            all_valid: status == Status::Exact,
            counts: run.counts,
            ..Outcome::new(run.hypothesis.theory(), status)
        };
        let is_measured =
            outcome.status == Status::Stopped && matches!(ending, Ok(_) | Err(Error::Cancelled));
        let disagreement = if is_measured { run.measure(measured) } else { ending.map(|_| None) };
        run.oracle.set_cancel(&Cancel::new());
        match disagreement {
            Err(Error::Cancelled) | Ok(_) => Ok(Approximation {
                outcome,
                witnesses: run.hypothesis.witnesses,
                disagreement: disagreement.unwrap_or_default(),
                is_out_of_questions: run.is_out_of_questions,
            }),
            Err(error) => Err(Failure::after(outcome, error)),
        }
    }
}

struct Queries<'a> {
    settings: &'a MembershipLearner,
    oracle: &'a mut dyn MembershipOracle,
    generators: Vec<Generator>,
    hypothesis: Hypothesis,
    counts: Counts,
    /// No set is asked about twice.
    answers: FxHashMap<VarSet, bool>,
    left: u64,
    is_out_of_questions: bool,
}

/// What an equivalence query has shown.
enum Verdict {
    /// Sets with the function's answers, of which the first is a counterexample.
    Differs(Vec<(VarSet, bool)>),
    Ends(Status),
}

impl Queries<'_> {
    fn learn(&mut self, observer: &mut dyn FnMut(Event<'_>)) -> Result<Status> {
        let mut is_sampling = !self.oracle.has_equivalence();
        loop {
            observer(Event::Progress { phase: Phase::Test, rules: self.hypothesis.len() });
            let before = self.counts.samples;
            self.counts.equivalence_queries += 1;
            let verdict = if is_sampling { None } else { self.ask_equivalence()? };
            is_sampling = verdict.is_none();
            let verdict = verdict.map_or_else(|| self.test(), Ok)?;
            let counterexample = match &verdict {
                Verdict::Differs(sets) if sets[0].1 => {
                    Some(Counterexample::Positive(sets[0].0.clone()))
                }
                Verdict::Differs(sets) => Some(Counterexample::Negative(sets[0].0.clone())),
                Verdict::Ends(_) => None,
            };
            let (hypothesis, samples) = (&self.hypothesis.theory(), self.counts.samples - before);
            observer(Event::EquivalenceQuery {
                hypothesis,
                samples,
                wrong: u64::from(counterexample.is_some()),
                counterexample: counterexample.as_ref(),
                counts: self.counts,
            });
            match verdict {
                Verdict::Ends(status) => return Ok(status),
                Verdict::Differs(sets) => {
                    sets.into_iter().try_for_each(|(set, is_member)| self.take(set, is_member))?;
                }
            }
        }
    }

    fn take(&mut self, set: VarSet, is_member: bool) -> Result<()> {
        if is_member {
            self.hypothesis.weaken(&set);
        } else if self.hypothesis.is_intersection(&set) {
            self.hypothesis.exclude(set, None);
        } else if self.hypothesis.accepts(&set) {
            let (places, smaller): (Vec<_>, Vec<_>) =
                self.hypothesis.refinements(&set).into_iter().unzip();
            let answers = self.ask(&smaller)?;
            match answers.iter().position(|is_member| !is_member) {
                Some(first) => self.hypothesis.exclude(smaller[first].clone(), Some(places[first])),
                None => self.hypothesis.exclude(set, None),
            }
            for (model, _) in smaller.iter().zip(answers).filter(|(_, is_member)| *is_member) {
                self.hypothesis.weaken(model);
            }
        }
        Ok(())
    }

    /// `None` if the oracle names a witness again, so that only sampling can go on.
    fn ask_equivalence(&mut self) -> Result<Option<Verdict>> {
        self.spend(1)?;
        let rules = self.hypothesis.theory().rules().cloned().collect_vec();
        let Some(set) = self.oracle.counterexample(&rules, &self.hypothesis.witnesses)? else {
            return Ok(Some(Verdict::Ends(Status::Exact)));
        };
        set.check_over(self.oracle.variables())?;
        if self.hypothesis.witnesses.contains(&set) {
            return Ok(None);
        }
        let is_member = self.ask(std::slice::from_ref(&set))?[0];
        if is_member == self.hypothesis.accepts(&set) {
            return Err(Error::oracle(
                "its counterexample is none: the rules agree with it on that set",
            ));
        }
        Ok(Some(Verdict::Differs(vec![(set, is_member)])))
    }

    /// Tests the rules on fresh sets. They do not change meanwhile.
    fn test(&mut self) -> Result<Verdict> {
        let (promise, call) = (self.settings.promise.clone(), self.counts.equivalence_queries);
        let samples = promise.samples(call);
        let mut has_witness = false;
        let (mut drawn, mut size) = (0, BATCHES[0]);
        while drawn < samples {
            let numbers = drawn..samples.min(drawn + size);
            (drawn, size) = (numbers.end, BATCHES[1].min(2 * size));
            let sets = self.draw(Purpose::Test, call, numbers)?.concat();
            let answers = self.ask(&sets)?;
            self.counts.samples += sets.len() as u64;
            let differing = sets
                .into_iter()
                .zip(answers)
                .filter(|(set, is_member)| *is_member != self.hypothesis.accepts(set));
            let (witnesses, others): (Vec<_>, Vec<_>) =
                differing.partition(|(set, _)| self.hypothesis.is_intersection(set));
            has_witness |= !witnesses.is_empty();
            for (witness, _) in witnesses {
                self.hypothesis.exclude(witness, None);
            }
            if !others.is_empty() {
                return Ok(Verdict::Differs(others));
            }
        }
        // With a witness the test has failed, and yet there is nothing to learn from it.
        let wrong = vec![0; promise.distributions.len()];
        let acceptance = Acceptance::new(promise, call, samples, wrong);
        Ok(Verdict::Ends(if has_witness { Status::Stopped } else { Status::Pac(acceptance) }))
    }

    fn measure(&mut self, samples: u64) -> Result<Option<ErrorBound>> {
        let (was_out, mut worst) = (self.is_out_of_questions, 0);
        self.left += samples * self.generators.len() as u64;
        for sets in self.draw(Purpose::Measurement, 0, 0..samples)? {
            let answers = self.ask(&sets)?;
            worst = worst.max(
                sets.iter()
                    .zip(answers)
                    .filter(|(set, is_member)| self.hypothesis.accepts(set) != *is_member)
                    .count(),
            );
        }
        self.is_out_of_questions = was_out;
        let risk = (1.0 - CONFIDENCE) / self.generators.len() as f64;
        Ok((samples > 0).then(|| ErrorBound {
            error_high: interval(worst as u64, samples, risk).high,
            confidence: CONFIDENCE,
            samples,
        }))
    }

    /// The sets with these numbers from each distribution.
    fn draw(
        &self,
        purpose: Purpose,
        call: u64,
        numbers: std::ops::Range<u64>,
    ) -> Result<Vec<Vec<VarSet>>> {
        let variables = self.oracle.variables();
        let mut nobody =
            oracle::from_fn(variables, |_| Err(Error::oracle("these distributions ask nothing")));
        let batch = |generator: &Generator| {
            let mut draws = Draws::new(self.settings.seed, purpose, generator.clone(), call);
            let set = |number| {
                let mut set = VarSet::empty(variables);
                draws.draw(number, &mut set, &mut nobody, |_| true).map(|_| set)
            };
            numbers.clone().map(set).collect()
        };
        self.generators.iter().map(batch).collect()
    }

    fn ask(&mut self, sets: &[VarSet]) -> Result<Vec<bool>> {
        self.spend(sets.len() as u64)?;
        self.counts.membership_queries += sets.len() as u64;
        let new = sets
            .iter()
            .filter(|set| !self.answers.contains_key(set))
            .unique()
            .cloned()
            .collect_vec();
        let answers = ask(self.oracle, &new)?;
        self.answers.extend(new.into_iter().zip(answers));
        Ok(sets.iter().map(|set| self.answers[set]).collect())
    }

    fn spend(&mut self, questions: u64) -> Result<()> {
        self.settings.cancel.check()?;
        self.is_out_of_questions |= questions > self.left;
        self.left = self.left.checked_sub(questions).ok_or(Error::Cancelled)?;
        Ok(())
    }
}
