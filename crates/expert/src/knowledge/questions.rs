//! What to ask about a set. That depends on the knowledge alone, so an interview that is resumed
//! asks what it would have asked anyway.

use hornpac_core::{Result, Rule, VarSet};
use itertools::Itertools;

use super::Knowledge;
use crate::Objection;
use crate::poll::poll;

impl Knowledge {
    /// The boldest question about the closed set `premise` that is neither settled nor given up.
    pub(crate) fn question(&mut self, premise: &VarSet) -> Result<Option<Rule>> {
        let possible = match &self.substitution {
            Some(substitution) => substitution.heads_for(premise),
            None => Some(VarSet::full(premise.variables())),
        };
        let Some(possible) = possible else { return Ok(None) };
        let candidates = self.candidates(premise);
        if candidates.as_ref() == Some(premise) {
            return Ok(None);
        }
        let (parts, wholes): (Vec<Rule>, Vec<Rule>) =
            self.doubts_about(premise)?.into_iter().partition(|doubt| doubt.heads().count() == 1);
        let given_up = parts.iter().flat_map(Rule::heads).collect_vec();
        if candidates.is_none() && !given_up.contains(&None) {
            return Ok(Some(Rule::conflict(premise.iter())));
        }
        let mut candidates = candidates.unwrap_or_else(|| possible.clone());
        candidates.intersect_with(&possible);
        let heads = candidates.difference(premise).filter(|&head| !given_up.contains(&Some(head)));
        let heads = heads.collect_vec();
        let Some(&first) = heads.first() else { return Ok(None) };
        let whole = Rule::new(premise.iter(), heads);
        let in_one_go = wholes.is_empty() && self.could_accept(&whole)?;
        Ok(Some(if in_one_go { whole } else { Rule::new(premise.iter(), [first]) }))
    }

    /// The same question without those parts of its premise that the known rules add to the rest.
    pub fn shortened(&self, question: &Rule) -> Rule {
        let mut premise = VarSet::of(self.vocabulary.len(), question.premise().iter().copied());
        for &variable in question.premise().iter().rev() {
            premise.remove(variable);
            if !self.consequences(&premise).is_some_and(|closure| closure.contains(variable)) {
                premise.insert(variable);
            }
        }
        Rule::with_conclusion(premise.iter(), question.conclusion().map(<[usize]>::to_vec))
    }

    /// `set` and what the known rules add to it, unless they rule it out.
    pub fn consequences(&self, set: &VarSet) -> Option<VarSet> {
        self.trie.closure(set)
    }

    /// All that no example keeps from following from `premise`; `None` if that includes false.
    pub(crate) fn candidates(&self, premise: &VarSet) -> Option<VarSet> {
        self.witnesses.common(premise)
    }

    /// The unanswered questions whose premise says the same as the closed set `premise`.
    fn doubts_about(&mut self, premise: &VarSet) -> Result<Vec<Rule>> {
        let within = self.doubts.within(premise, usize::MAX).into_iter().flatten();
        let mut doubts = Vec::new();
        for (step, doubt) in within.cloned().collect_vec().into_iter().enumerate() {
            poll(&self.cancel, step)?;
            if self.entails(&Rule::new(doubt.premise().iter().copied(), premise.iter()))? {
                doubts.push(doubt);
            }
        }
        Ok(doubts)
    }

    /// An incomplete example may have room for each head, and not for all.
    fn could_accept(&self, rule: &Rule) -> Result<bool> {
        if self.witnesses.are_complete() {
            return Ok(true);
        }
        match self.witnesses_under(&self.orbit(rule)?) {
            Err(Objection::Failed(error)) => Err(error),
            checked => Ok(checked.is_ok()),
        }
    }
}
