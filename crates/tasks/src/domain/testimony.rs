//! Someone whose word is taken as a domain: a program or a user's function. Each task gets an
//! expert of its own, which ends with the task.

use std::sync::Arc;

use hornpac_core::membership::MembershipOracle;
use hornpac_core::{Answer, Cancel, Error, Oracle, Result, Rule};
use hornpac_expert::{Expert, Interview, Knowledge};
use hornpac_formats::Vocabulary;

use super::offers::Domain;

type Maker<T> = Arc<dyn Fn(bool, &Cancel) -> Result<Box<T>> + Send + Sync>;

#[derive(Clone)]
enum Informant {
    Expert(Maker<dyn Expert>),
    Function(Maker<dyn MembershipOracle>),
}

/// The domain of an [`Expert`], or of a [`MembershipOracle`].
#[derive(Clone)]
pub struct Testimony {
    vocabulary: Vocabulary,
    informant: Informant,
}

impl Testimony {
    /// `start` is told whether the expert may leave a question open.
    pub fn of_expert(
        vocabulary: Vocabulary,
        start: impl Fn(bool, &Cancel) -> Result<Box<dyn Expert>> + Send + Sync + 'static,
    ) -> Self {
        Self { vocabulary, informant: Informant::Expert(Arc::new(start)) }
    }

    /// The functions that `start` gives are over all of `vocabulary`.
    pub fn of_members(
        vocabulary: Vocabulary,
        start: impl Fn(&Cancel) -> Result<Box<dyn MembershipOracle>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            vocabulary,
            informant: Informant::Function(Arc::new(move |_, cancel| start(cancel))),
        }
    }

    fn start_expert(&self, may_not_know: bool, cancel: &Cancel) -> Result<Box<dyn Expert>> {
        match &self.informant {
            Informant::Expert(start) => start(may_not_know, cancel),
            Informant::Function(_) => Err(Error::Invalid(
                "this oracle answers only membership queries, which only `learn` can use".into(),
            )),
        }
    }
}

impl Domain for Testimony {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn oracle(&self) -> Result<Box<dyn Oracle>> {
        Ok(Box::new(Asking { domain: self.clone(), state: None, cancel: Cancel::new() }))
    }

    fn project(&self, vocabulary: Vocabulary) -> Result<Arc<dyn Domain>> {
        Ok(Arc::new(Self { vocabulary, ..self.clone() }))
    }

    fn expert(&self, may_not_know: bool, cancel: &Cancel) -> Result<Option<Box<dyn Expert>>> {
        self.start_expert(may_not_know, cancel).map(Some)
    }

    fn membership(&self, cancel: &Cancel) -> Result<Option<Box<dyn MembershipOracle>>> {
        let Informant::Function(start) = &self.informant else { return Ok(None) };
        start(false, cancel).map(Some)
    }
}

/// An interview that owns its expert, and starts it at the first question.
struct Asking {
    domain: Testimony,
    state: Option<(Box<dyn Expert>, Knowledge)>,
    cancel: Cancel,
}

impl Oracle for Asking {
    fn variables(&self) -> usize {
        self.domain.vocabulary.len()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        let (mut expert, knowledge) = match self.state.take() {
            Some(state) => state,
            None => (
                self.domain.start_expert(false, &self.cancel)?,
                Knowledge::new(self.domain.vocabulary.clone()),
            ),
        };
        let mut interview = Interview::new(expert.as_mut(), knowledge);
        interview.set_cancel(&self.cancel);
        // After a failure an answer may be on its way, so the expert is not used again.
        let (answer, knowledge) = (interview.implies(rule)?, interview.into_knowledge());
        self.state = Some((expert, knowledge));
        Ok(answer)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
    }
}
