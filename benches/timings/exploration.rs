//! How an exploration grows with its answers. It runs in this process, with no journal.

use std::time::Instant;

use anyhow::Result;
use hornpac_core::{Rule, VarSet};
use hornpac_expert::{Example, Exploration, Knowledge, Reply};
use hornpac_formats::Vocabulary;

pub fn run() -> Result<()> {
    println!("| answers | s |\n|---|---|");
    for pairs in [11, 13, 15] {
        let vocabulary = Vocabulary::new((0..2 * pairs).map(|_| None));
        let (mut exploration, started) =
            (Exploration::new(Knowledge::new(vocabulary)), Instant::now());
        let mut answers = 0;
        while let Some(question) = exploration.question()? {
            exploration.answer(&reply(&question, pairs))?;
            answers += 1;
        }
        println!("| {answers} | {:.3} |", started.elapsed().as_secs_f64());
    }
    Ok(())
}

/// Every model lacks both variables of some pair, so there are 2^`pairs` minimal conflicts.
fn reply(question: &Rule, pairs: usize) -> Reply {
    let is_missed = |pair: &usize| question.premise().iter().all(|variable| variable / 2 != *pair);
    let Some(missed) = (0..pairs).find(is_missed) else { return Reply::Yes };
    let head = question.heads().flatten().find(|head| !question.premise().contains(head));
    let model = (0..2 * pairs).filter(|&variable| variable / 2 != missed && Some(variable) != head);
    Reply::No(Example::new(VarSet::of(2 * pairs, model)))
}
