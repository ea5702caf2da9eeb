//! Putting to an expert only those questions that nothing settles.

use hornpac_core::{
    Algorithm, Answer, Cancel, Error, Failure, Oracle, Outcome, Result, Rule, Status, VarSet,
};

use crate::{Expert, Exploration, Journal, Knowledge, Reply};

/// An expert, and what is known so far.
///
/// As an [`Oracle`] it fails on "don't know". It then gives, of an incomplete counterexample, what
/// is certain to be present. [`Algorithm::Horn1`] needs whole models, so it needs complete examples.
#[must_use]
pub struct Interview<'a> {
    expert: &'a mut dyn Expert,
    exploration: Exploration,
    journal: Option<&'a mut Journal>,
    asked: u64,
}

impl<'a> Interview<'a> {
    /// Starts from `knowledge`.
    pub fn new(expert: &'a mut dyn Expert, knowledge: Knowledge) -> Self {
        Self { expert, exploration: Exploration::new(knowledge), journal: None, asked: 0 }
    }

    /// Writes each reply to `journal` before the next question.
    pub fn journal(self, journal: &'a mut Journal) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// What is known by now.
    pub fn knowledge(&self) -> &Knowledge {
        &self.exploration.knowledge
    }

    /// Ends the interview.
    pub fn into_knowledge(self) -> Knowledge {
        self.exploration.knowledge
    }

    /// How many questions the expert has answered in this interview.
    pub fn asked(&self) -> u64 {
        self.asked
    }

    /// Asks until every rule is proved, refuted or given up. The result includes the background.
    pub fn explore(&mut self) -> Result<Outcome, Failure> {
        self.exploration.restart();
        let ending = self.ask_all();
        self.exploration.outcome_after(ending)
    }

    /// Improves the outcome of a learner that had this interview as its oracle. It adds the rules
    /// that were learned on the way, which cannot make the error larger, and any risk from voting.
    pub fn complete(&self, mut outcome: Outcome, algorithm: Algorithm) -> Outcome {
        if algorithm != Algorithm::Horn1 && !matches!(outcome.status, Status::Bounded(_)) {
            outcome.theory.extend(self.exploration.knowledge.rules.rules().cloned());
        }
        outcome.at_risk(self.exploration.knowledge.risk)
    }

    fn ask_all(&mut self) -> Result<()> {
        while let Some(question) = self.exploration.question()? {
            self.ask(&question)?;
        }
        Ok(())
    }

    fn ask(&mut self, question: &Rule) -> Result<Reply> {
        self.exploration.knowledge.cancel.check()?;
        let reply = self.expert.ask(question, &self.exploration.knowledge)?;
        self.exploration.knowledge.risk = self.exploration.knowledge.risk.max(self.expert.risk());
        self.exploration.record(question, &reply)?;
        if let Some(journal) = &mut self.journal {
            journal.raise_risk(self.exploration.knowledge.risk);
            journal.answer(question, &reply).map_err(Error::oracle)?;
        }
        self.asked += 1;
        Ok(reply)
    }

    fn insist(&mut self, question: &Rule) -> Result<()> {
        if self.ask(question)? == Reply::Unknown {
            return Err(self.needs_answer(question.premise().iter().copied()));
        }
        Ok(())
    }

    fn needs_answer(&self, premise: impl Iterator<Item = usize>) -> Error {
        let premise = self.exploration.knowledge.vocabulary().show_list(premise);
        Error::oracle(format!(
            "it is open what follows from {{{premise}}}, and only exploration can do without an answer"
        ))
    }
}

impl Oracle for Interview<'_> {
    fn variables(&self) -> usize {
        self.exploration.knowledge.vocabulary().len()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        rule.check_within(self.variables())?;
        loop {
            if let Some(example) = self.exploration.knowledge.counterexample(rule) {
                return Ok(Answer::Refuted(example.present().clone()));
            }
            if self.exploration.knowledge.entails(rule)? {
                return Ok(Answer::Valid);
            }
            self.insist(rule)?;
        }
    }

    fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        set.check_over(self.variables())?;
        Ok(self.exploration.knowledge.closure(set)?.as_ref() == Some(set)
            && self.closure(set)?.as_ref() == Some(set))
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        set.check_over(self.variables())?;
        while let Some(closure) = self.exploration.knowledge.closure(set)? {
            *set = closure;
            match self.exploration.knowledge.question(set)? {
                Some(question) => self.insist(&question)?,
                None if self.exploration.knowledge.candidates(set).as_ref() == Some(set) => {
                    return Ok(true);
                }
                None => return Err(self.needs_answer(set.iter())),
            }
        }
        Ok(false)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.exploration.set_cancel(cancel);
        self.expert.set_cancel(cancel);
    }
}
