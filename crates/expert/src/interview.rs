//! Putting to an expert only those questions that nothing settles.

use hornpac_core::exploration::{Explorer, explore};
use hornpac_core::{
    Algorithm, Answer, Cancel, Error, Failure, Oracle, Outcome, Result, Rule, Status, Theory,
    VarSet,
};

use crate::frontier::Frontier;
use crate::{Expert, Journal, Knowledge, Reply};

/// Exploration turns to a solver after this many sets in a row without a question.
const PATIENCE: usize = 200;

/// An expert, and what is known so far.
///
/// As an [`Oracle`] it fails on "don't know". It then gives, of an incomplete counterexample, what
/// is certain to be present. [`Algorithm::Horn1`] needs whole models, so it needs complete examples.
#[must_use]
pub struct Interview<'a> {
    expert: &'a mut dyn Expert,
    knowledge: Knowledge,
    journal: Option<&'a mut Journal>,
    asked: u64,
}

impl<'a> Interview<'a> {
    /// Starts from `knowledge`.
    pub fn new(expert: &'a mut dyn Expert, knowledge: Knowledge) -> Self {
        Self { expert, knowledge, journal: None, asked: 0 }
    }

    /// Writes each reply to `journal` before the next question.
    pub fn journal(self, journal: &'a mut Journal) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// What is known by now.
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// Ends the interview.
    pub fn into_knowledge(self) -> Knowledge {
        self.knowledge
    }

    /// How many questions the expert has answered in this interview.
    pub fn asked(&self) -> u64 {
        self.asked
    }

    /// Asks until every rule is proved, refuted or given up. The result includes the background.
    pub fn explore(&mut self) -> Result<Outcome, Failure> {
        let walked = explore(&mut Walk { interview: self, idle: 0, frontier: None });
        let ending = walked.and_then(|()| self.knowledge.open_questions());
        let mut outcome = self.knowledge.outcome(match &ending {
            Ok(open) if open.is_empty() => Status::Exact,
            Ok(_) => Status::Open,
            Err(_) => Status::Stopped,
        });
        outcome.counts.implication_queries = self.knowledge.replies();
        match ending {
            Ok(_) | Err(Error::Cancelled) => Ok(outcome),
            Err(error) => Err(Failure::after(outcome, error)),
        }
    }

    /// Improves the outcome of a learner that had this interview as its oracle. It adds the rules
    /// that were learned on the way, which cannot make the error larger, and any risk from voting.
    pub fn complete(&self, mut outcome: Outcome, algorithm: Algorithm) -> Outcome {
        if algorithm != Algorithm::Horn1 && !matches!(outcome.status, Status::Bounded(_)) {
            outcome.theory.extend(self.knowledge.rules.rules().cloned());
        }
        outcome.at_risk(self.knowledge.risk)
    }

    fn ask(&mut self, question: &Rule) -> Result<Reply> {
        self.knowledge.cancel.check()?;
        let reply = self.expert.ask(question, &self.knowledge)?;
        self.knowledge.risk = self.knowledge.risk.max(self.expert.risk());
        self.knowledge.record(question, &reply)?;
        if let Some(journal) = &mut self.journal {
            journal.raise_risk(self.knowledge.risk);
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
        let premise = self.knowledge.vocabulary().show_list(premise);
        Error::oracle(format!(
            "it is open what follows from {{{premise}}}, and only exploration can do without an answer"
        ))
    }
}

impl Oracle for Interview<'_> {
    fn variables(&self) -> usize {
        self.knowledge.vocabulary().len()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        rule.check_within(self.variables())?;
        loop {
            if let Some(example) = self.knowledge.counterexample(rule) {
                return Ok(Answer::Refuted(example.present().clone()));
            }
            if self.knowledge.entails(rule)? {
                return Ok(Answer::Valid);
            }
            self.insist(rule)?;
        }
    }

    fn is_member(&mut self, set: &VarSet) -> Result<bool> {
        set.check_over(self.variables())?;
        Ok(self.knowledge.closure(set)?.as_ref() == Some(set)
            && self.closure(set)?.as_ref() == Some(set))
    }

    fn close(&mut self, set: &mut VarSet) -> Result<bool> {
        set.check_over(self.variables())?;
        while let Some(closure) = self.knowledge.closure(set)? {
            *set = closure;
            match self.knowledge.question(set)? {
                Some(question) => self.insist(&question)?,
                None if self.knowledge.candidates(set).as_ref() == Some(set) => return Ok(true),
                None => return Err(self.needs_answer(set.iter())),
            }
        }
        Ok(false)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.knowledge.set_cancel(cancel);
        self.expert.set_cancel(cancel);
    }
}

struct Walk<'a, 'b> {
    interview: &'a mut Interview<'b>,
    /// Sets visited since the last question.
    idle: usize,
    /// With the number of rules that it knows.
    frontier: Option<(usize, Frontier)>,
}

impl Explorer for Walk<'_, '_> {
    fn rules(&self) -> &Theory {
        &self.interview.knowledge.rules
    }

    fn visit(&mut self, set: &VarSet) -> Result<()> {
        self.interview.knowledge.cancel.check()?;
        self.idle += 1;
        // Once more follows from the set, its closure takes over. That is visited later.
        while self.interview.knowledge.closure(set)?.as_ref() == Some(set)
            && let Some(question) = self.interview.knowledge.question(set)?
        {
            self.interview.ask(&question)?;
            (self.idle, self.frontier) = (0, None);
        }
        Ok(())
    }

    fn can_skip(&mut self, set: &VarSet, prefix: usize) -> Result<bool> {
        let knowledge = &self.interview.knowledge;
        let rules = knowledge.rules.len();
        if self.idle < PATIENCE + rules / 8 {
            return Ok(false);
        }
        let frontier = match &mut self.frontier {
            Some((known, frontier)) if *known == rules => frontier,
            stale => &mut stale.insert((rules, Frontier::of(knowledge)?)).1,
        };
        frontier.is_settled(set, prefix)
    }
}
