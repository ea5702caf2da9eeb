//! Attribute exploration (Ganter 1984) as a value. It walks through the sets that the known rules
//! leave closed, in lectic order, and halts at each question.
//!
//! Invariant: nothing is left to ask about a closed set before the current one. An answer only
//! settles more, so it keeps that true. A new variable does not, and sends the walk back to ∅.

use hornpac_core::{Cancel, Error, Failure, Outcome, Result, Rule, Status, VarSet};

use crate::frontier::Frontier;
use crate::{Knowledge, Objection, Reply};

/// The walk turns to a solver after this many sets in a row without a question.
const IDLE_LIMIT: usize = 200;
/// Visiting a set takes about as long as giving a solver this many rules.
const RULES_PER_SET: usize = 2;

/// An exploration that gives its next question and takes an answer.
///
/// ```
/// use hornpac_core::{Rule, Status, VarSet};
/// use hornpac_expert::{Example, Exploration, Knowledge, Reply};
/// use hornpac_formats::Vocabulary;
///
/// let vocabulary = Vocabulary::new(["bird", "sparrow"].map(|name| Some(name.into())));
/// let animals = [&[][..], &[0], &[0, 1]].map(|has| Example::new(VarSet::of(2, has.to_vec())));
/// let mut exploration = Exploration::new(Knowledge::new(vocabulary));
/// while let Some(question) = exploration.question()? {
///     let counterexample = animals.iter().find(|animal| animal.refutes(&question));
///     exploration.answer(&counterexample.cloned().map_or(Reply::Yes, Reply::No))?;
/// }
/// let outcome = exploration.outcome()?;
/// assert_eq!(outcome.status, Status::Exact);
/// assert!(outcome.theory.rules().eq([&Rule::new([1], [0])]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Exploration {
    pub(crate) knowledge: Knowledge,
    stage: Stage,
    /// The question that waits for its answer.
    pending: Option<Rule>,
    /// Sets visited since the last question.
    idle: usize,
    /// No solver is built before the walk has been idle for this long.
    idle_limit: usize,
    frontier: Option<Frontier>,
}

#[derive(Clone, Debug)]
enum Stage {
    Start,
    At(VarSet),
    End,
}

impl Exploration {
    /// Starts from `knowledge`, and asks nothing that it settles.
    pub fn new(knowledge: Knowledge) -> Self {
        let (stage, idle_limit) = (Stage::Start, IDLE_LIMIT);
        Self { knowledge, stage, pending: None, idle: 0, idle_limit, frontier: None }
    }

    /// What is known by now.
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// Ends the exploration.
    pub fn into_knowledge(self) -> Knowledge {
        self.knowledge
    }

    /// Sets the signal that ends the search for a question. With a new signal it goes on from there.
    pub fn set_cancel(&mut self, cancel: &Cancel) {
        self.knowledge.set_cancel(cancel);
        self.frontier = None;
    }

    /// The next question, or `None` if every rule is proved, refuted or given up. It stays the same
    /// until it is answered.
    pub fn question(&mut self) -> Result<Option<Rule>> {
        while self.pending.is_none() {
            let next = match &self.stage {
                Stage::Start => {
                    let rules = &self.knowledge.rules;
                    rules.closure(&VarSet::empty(rules.variables()))
                }
                Stage::At(set) => {
                    self.knowledge.cancel.check()?;
                    // Once more follows from the set, its closure takes over. That is visited later.
                    if self.knowledge.closure(set)?.as_ref() == Some(set) {
                        self.pending = self.knowledge.question(set)?;
                    }
                    if self.pending.is_some() {
                        break;
                    }
                    set.clone().next_closed(
                        self,
                        |walk, set| walk.knowledge.trie.closure(set),
                        |walk, closed, prefix| Ok(!walk.can_skip(closed, prefix)?),
                    )?
                }
                Stage::End => break,
            };
            self.stage = next.map_or(Stage::End, Stage::At);
            self.idle += 1;
        }
        Ok(self.pending.clone())
    }

    /// Takes the reply to [`question`](Self::question). After an objection, that is still open.
    pub fn answer(&mut self, reply: &Reply) -> Result<(), Objection> {
        let question = self.question()?;
        let question = question.ok_or_else(|| Error::Invalid("no question is left".into()))?;
        self.record(&question, reply)
    }

    /// Adds variables after the others, and starts the walk again. Accepted rules stay, and earlier
    /// examples have the new variables unknown. It fails on a name that is taken, and under
    /// symmetries, which need not hold for the new variables.
    pub fn add_variables(
        &mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<()> {
        self.knowledge.add_variables(names.into_iter().map(Into::into).collect())?;
        self.restart();
        Ok(())
    }

    /// The rules so far, the background's included. They are [`Status::Stopped`] while a question
    /// is left, or if the signal ends the search for one.
    pub fn outcome(&mut self) -> Result<Outcome, Failure> {
        let ending = match self.question() {
            Ok(Some(_)) => Err(Error::Cancelled),
            other => other.map(drop),
        };
        self.outcome_after(ending)
    }

    /// The outcome of a walk that came to its end, or was ended by an error.
    pub(crate) fn outcome_after(&mut self, ending: Result<()>) -> Result<Outcome, Failure> {
        let ending = ending.and_then(|()| self.knowledge.open_questions());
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

    /// Takes the reply to any question.
    pub(crate) fn record(&mut self, question: &Rule, reply: &Reply) -> Result<(), Objection> {
        self.knowledge.record(question, reply)?;
        self.start_search();
        Ok(())
    }

    pub(crate) fn restart(&mut self) {
        self.stage = Stage::Start;
        self.start_search();
    }

    fn start_search(&mut self) {
        (self.pending, self.idle, self.idle_limit, self.frontier) = (None, 0, IDLE_LIMIT, None);
    }

    /// Whether it is sure that nothing is left to ask about the closed sets that agree with `set`
    /// on the first `prefix` variables.
    fn can_skip(&mut self, set: &VarSet, prefix: usize) -> Result<bool> {
        if let Some(frontier) = &mut self.frontier
            && frontier.covers(&self.knowledge, set, prefix)
        {
            return frontier.is_settled(set, prefix);
        }
        if self.idle < self.idle_limit {
            return Ok(false);
        }
        self.frontier =
            Frontier::around(&self.knowledge, (set, prefix), RULES_PER_SET * self.idle)?;
        // Each attempt counts as time lost, so a long search soon affords all that is known.
        let Some(frontier) = &mut self.frontier else {
            self.idle_limit = self.idle + self.idle / 4;
            return Ok(false);
        };
        self.idle = (self.idle + self.idle / 4).min(u32::MAX as usize / 4);
        frontier.is_settled(set, prefix)
    }
}
