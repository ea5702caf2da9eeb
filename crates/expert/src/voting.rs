//! Getting right answers from an expert that errs at random.
//!
//! A question is repeated until one reply leads all others together by k. If each reply is wrong
//! with probability at most p, a wrong one ever leads by k with probability at most (p/(1−p))ᵏ, as
//! in the gambler's ruin. That bound is superadditive in p, so it covers all wrong verdicts and all
//! invented counterexamples at once. The j-th question may go wrong with probability risk/(j(j+1)).

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};

use crate::{Example, Expert, Knowledge, Reply};

/// A vote is given up after this many times the replies that it should take.
const REPLY_LIMIT_FACTOR: f64 = 50.0;

/// An expert's replies by majority. It is no help against errors that repeat.
pub struct Voting<'a> {
    expert: &'a mut dyn Expert,
    error_rate: f64,
    risk: f64,
    asked: u64,
}

impl<'a> Voting<'a> {
    /// If each reply of `expert` is wrong with probability at most `error_rate`, whatever came
    /// before, then with probability 1 − `risk` all of ours are right.
    pub fn new(expert: &'a mut dyn Expert, error_rate: f64, risk: f64) -> Result<Self> {
        if !(error_rate > 0.0 && error_rate < 0.5 && risk > 0.0 && risk < 1.0) {
            let reason = "the error rate must be between 0 and 0.5, and the risk between 0 and 1";
            return Err(Error::Invalid(reason.into()));
        }
        Ok(Self { expert, error_rate, risk, asked: 0 })
    }

    /// How many replies the expert has given.
    pub fn asked(&self) -> u64 {
        self.asked
    }

    /// The winning reply, or `None` for a "no" of which no counterexample has won.
    fn vote(&mut self, question: &Rule, known: &Knowledge, risk: f64) -> Result<Option<Reply>> {
        let odds = self.error_rate / (1.0 - self.error_rate);
        let lead = (libm::log(risk) / libm::log(odds)).ceil().max(1.0);
        let expected = lead / (1.0 - 2.0 * self.error_rate);
        let most = (REPLY_LIMIT_FACTOR * expected / (1.0 - 2.0 * self.error_rate)) as u64;
        let (mut ballot, mut refuted) = (Ballot::default(), false);
        for _ in 0..most {
            let reply = self.expert.ask(question, known)?;
            self.asked += 1;
            // This one is surely wrong, and leaving it out only lowers the error rate.
            if matches!(&reply, Reply::No(example) if !example.refutes(question)) {
                continue;
            }
            ballot.add(reply);
            let (best, votes) = ballot.best();
            if ballot.lead(votes) >= lead {
                return Ok(Some(best.clone()));
            }
            refuted |= ballot.lead(ballot.noes) >= lead;
            // An expert may have many true counterexamples, so none need ever win.
            if refuted && ballot.lead(votes) <= 0.0 {
                return Ok(None);
            }
        }
        if refuted {
            return Ok(None);
        }
        let question = known.vocabulary().show(question);
        Err(Error::oracle(format!(
            "{most} answers to {question} gave no clear majority, so it errs more often than stated"
        )))
    }
}

impl Expert for Voting<'_> {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply> {
        let (j, heads) = (known.replies() as f64 + 1.0, question.heads().count());
        let risk = self.risk / (j * (j + 1.0));
        let share = if heads == 1 { risk } else { risk / 2.0 };
        if let Some(reply) = self.vote(question, known, share)? {
            return Ok(reply);
        }
        // All that is sure is that something has the premise and lacks some head.
        let n = known.vocabulary().len();
        for head in question.heads() {
            let part = Rule::clause(question.premise().iter().copied(), head);
            let reply =
                if heads == 1 { None } else { self.vote(&part, known, share / heads as f64)? };
            match reply {
                Some(Reply::No(example)) => return Ok(Reply::No(example)),
                Some(_) => {}
                None => {
                    let sure = Example::new(VarSet::of(n, part.premise().iter().copied()));
                    return Ok(Reply::No(sure.with_unknown((0..n).filter(|&v| Some(v) != head))));
                }
            }
        }
        let question = known.vocabulary().show(question);
        Err(Error::oracle(format!("the votes refute {question}, but no part of it")))
    }

    fn risk(&self) -> f64 {
        self.risk + self.expert.risk()
    }

    fn conclude(&mut self) -> Result<()> {
        self.expert.conclude()
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.expert.set_cancel(cancel);
    }
}

#[derive(Default)]
struct Ballot {
    replies: Vec<(Reply, u64)>,
    noes: u64,
    all: u64,
}

impl Ballot {
    fn add(&mut self, reply: Reply) {
        self.all += 1;
        self.noes += u64::from(matches!(reply, Reply::No(_)));
        match self.replies.iter_mut().find(|(other, _)| *other == reply) {
            Some((_, votes)) => *votes += 1,
            None => self.replies.push((reply, 1)),
        }
    }

    fn best(&self) -> (&Reply, u64) {
        let best = self.replies.iter().max_by_key(|(_, votes)| votes);
        best.map_or((&Reply::Unknown, 0), |(reply, votes)| (reply, *votes))
    }

    fn lead(&self, votes: u64) -> f64 {
        2.0 * votes as f64 - self.all as f64
    }
}
