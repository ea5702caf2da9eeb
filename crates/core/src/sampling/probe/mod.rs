//! Comparing a hypothesis with the envelope on one sample.

mod chain;

use chain::Chain;
pub(crate) use chain::Gap;

use crate::draws::Draws;
use crate::theory::Chainer;
use crate::{Cancel, Counterexample, Guarantee, Oracle, Result, Theory, VarSet};

/// Whether every rule of a hypothesis is known to be valid. Only then can its closures be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Validity {
    Proved,
    Unknown,
}

pub(crate) enum Verdict {
    Agrees,
    Differs(Counterexample),
}

/// One thread's means to judge samples. It allocates only for chains and counterexamples.
pub(crate) struct Probe<'a> {
    hypothesis: &'a Theory,
    validity: Validity,
    guarantee: Guarantee,
    cancel: &'a Cancel,
    chainer: Chainer,
    sample: VarSet,
    truth: VarSet,
    chain: Chain,
    differs_weakly: bool,
    is_consistent: bool,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(
        hypothesis: &'a Theory,
        validity: Validity,
        guarantee: Guarantee,
        cancel: &'a Cancel,
    ) -> Self {
        let n = hypothesis.variables();
        let (chainer, sample, truth) = (Chainer::new(n), VarSet::empty(n), VarSet::empty(n));
        Self {
            hypothesis,
            validity,
            guarantee,
            cancel,
            chainer,
            sample,
            truth,
            chain: Chain::default(),
            differs_weakly: false,
            is_consistent: false,
        }
    }

    /// The sample that was last found to differ.
    pub(crate) fn sample(&self) -> &VarSet {
        &self.sample
    }

    /// Whether the sample that was last found to differ strongly is a model of one side only.
    pub(crate) fn differs_weakly(&self) -> bool {
        self.differs_weakly
    }

    /// Whether some model has the last sample. Only the strong guarantee finds that out.
    #[inline]
    pub(crate) fn is_consistent(&self) -> bool {
        self.is_consistent
    }

    #[inline]
    pub(crate) fn judge(
        &mut self,
        oracle: &mut dyn Oracle,
        draws: &mut Draws,
        number: u64,
    ) -> Result<Verdict> {
        if let Some(steps) = draws.steps(number, oracle)? {
            return Ok(self
                .first_difference(oracle, steps)?
                .map_or(Verdict::Agrees, Verdict::Differs));
        }
        let Self { hypothesis, chainer, sample, .. } = self;
        let is_lazy = self.validity == Validity::Proved && !hypothesis.is_dense();
        let consistent = if is_lazy && draws.is_one_by_one() {
            chainer.start(hypothesis)
                && draws.draw(number, sample, oracle, |v| chainer.add(hypothesis, v))?
        } else {
            if draws.asks() {
                self.cancel.check()?;
            }
            draws.draw(number, sample, oracle, |_| true)?;
            chainer.close(hypothesis, sample)
        };
        let difference = match self.guarantee {
            Guarantee::Weak => self.weak_difference(oracle, consistent)?,
            Guarantee::Strong => self.strong_difference(oracle, consistent)?,
        };
        Ok(difference.map_or(Verdict::Agrees, Verdict::Differs))
    }

    #[inline]
    fn weak_difference(
        &self,
        oracle: &mut dyn Oracle,
        consistent: bool,
    ) -> Result<Option<Counterexample>> {
        let is_model = consistent && *self.chainer.closure() == self.sample;
        if !is_model && self.validity == Validity::Proved {
            return Ok(None);
        }
        self.cancel.check()?;
        Ok(match (is_model, oracle.is_member(&self.sample)?) {
            (true, false) => Some(Counterexample::Negative(self.sample.clone())),
            (false, true) => Some(Counterexample::Positive(self.sample.clone())),
            _ => None,
        })
    }

    #[inline]
    fn strong_difference(
        &mut self,
        oracle: &mut dyn Oracle,
        consistent: bool,
    ) -> Result<Option<Counterexample>> {
        self.is_consistent = false;
        let guess = consistent.then(|| self.chainer.closure());
        match (self.validity, guess) {
            (Validity::Proved, None) => return Ok(None),
            (Validity::Proved, Some(guess)) => self.truth.clone_from(guess),
            (Validity::Unknown, _) => self.truth.clone_from(&self.sample),
        }
        self.cancel.check()?;
        let truth = oracle.close(&mut self.truth)?.then_some(&self.truth);
        self.is_consistent = truth.is_some();
        if guess == truth {
            return Ok(None);
        }
        self.differs_weakly = [guess, truth].contains(&Some(&self.sample));
        let violating = truth
            .filter(|truth| self.validity == Validity::Unknown && !self.hypothesis.is_model(truth));
        Ok(Some(match violating {
            Some(truth) => Counterexample::Positive(truth.clone()),
            None => Counterexample::Negative(self.chainer.closure().clone()),
        }))
    }
}
