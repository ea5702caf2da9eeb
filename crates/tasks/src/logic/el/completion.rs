//! Completing an ontology in the open world (Baader, Ganter, Sattler and Sertkaya 2007).

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};
use hornpac_expert::{Example, Expert, Knowledge, Reply};
use hornpac_ontology::{Concept, Ontology, Reasoner};
use itertools::Itertools;

use super::{El, Evidence};

/// Answers what the ontology and the earlier answers settle, and passes on the rest. Its own answers
/// are not kept in the journal, since it can give them again.
pub(super) struct Completion<'a> {
    logic: &'a El,
    expert: &'a mut dyn Expert,
    /// What is known. It is dropped when the expert is asked.
    state: Option<(El, Reasoner)>,
    cancel: Cancel,
}

impl<'a> Completion<'a> {
    pub(super) fn new(logic: &'a El, expert: &'a mut dyn Expert) -> Self {
        Self { logic, expert, state: None, cancel: Cancel::new() }
    }

    fn state(&mut self, known: &Knowledge) -> Result<&mut (El, Reasoner)> {
        if self.state.is_none() {
            let (logic, mut reasoner) = self.logic.reasoner_knowing(known, None, &self.cancel);
            if let Some(reason) = logic.contradiction(&mut reasoner)? {
                return Err(Error::Invalid(format!(
                    "the answers do not fit the ontology: {reason}; see --undo and --forget"
                )));
            }
            self.state = Some((logic, reasoner));
        }
        Ok(self.state.as_mut().expect("it has just been built"))
    }
}

impl Expert for Completion<'_> {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply> {
        let (logic, reasoner) = self.state(known)?;
        let mut open = Vec::new();
        for clause in question.clauses() {
            let (left, right) = logic.axiom(&clause);
            if !reasoner.entails(&left, &right)? {
                open.extend(clause.heads());
            }
        }
        if open.is_empty() {
            return Ok(Reply::Yes);
        }
        let heads: Option<Vec<usize>> = open.into_iter().collect();
        let rest = Rule::with_conclusion(question.premise().iter().copied(), heads);
        if let Some(example) = logic.counterexample(reasoner, &rest)? {
            return Ok(Reply::No(example));
        }
        self.state = None;
        self.expert.ask(&rest, known)
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        (self.cancel, self.state) = (cancel.clone(), None);
        self.expert.set_cancel(cancel);
    }
}

impl El {
    /// The same logic with all that is `known`. An example that has the name of an individual of the
    /// ontology is that one.
    pub(super) fn knowing(&self, known: &Knowledge, further: Option<&Example>) -> Self {
        let (mut logic, mut answers) = (self.clone(), Ontology::default());
        answers.axioms = known.accepted().iter().map(|rule| self.axiom(rule)).collect();
        for (number, example) in (1..).zip(known.examples().chain(further)) {
            let label = example.name().map_or_else(|| format!("unnamed {number}"), str::to_owned);
            let name = logic.signature.individual_called(&label);
            let attribute = |variable: usize| self.attributes[variable].clone();
            let mut lacking = example.present().complement();
            example.unknown().for_each(|variable| lacking.remove(variable));
            answers.members.push((name, Concept::and(example.present().iter().map(attribute))));
            answers.non_members.extend(lacking.iter().map(|variable| (name, attribute(variable))));
        }
        let mut all = Ontology::clone(&self.start);
        all.axioms.extend_from_slice(&answers.axioms);
        all.members.extend_from_slice(&answers.members);
        all.non_members.extend_from_slice(&answers.non_members);
        Self { evidence: Evidence::Entailment(all.into()), answers: Some(answers.into()), ..logic }
    }

    pub(super) fn reasoner_knowing(
        &self,
        known: &Knowledge,
        further: Option<&Example>,
        cancel: &Cancel,
    ) -> (Self, Reasoner) {
        let logic = self.knowing(known, further);
        let Evidence::Entailment(all) = &logic.evidence else {
            unreachable!("answers make an ontology")
        };
        let reasoner = Reasoner::new(all, cancel);
        (logic, reasoner)
    }

    /// An individual that is known to have the premise of `question` and to lack one of its heads.
    fn counterexample(&self, reasoner: &mut Reasoner, question: &Rule) -> Result<Option<Example>> {
        let (left, _) = self.axiom(question);
        for individual in reasoner.individuals() {
            let itself = Concept::Individual(individual);
            if !reasoner.entails(&itself, &left)? {
                continue;
            }
            for head in question.heads() {
                let mut supposed = reasoner.clone();
                supposed.assert(
                    individual,
                    head.map_or(&Concept::Nothing, |own| &self.attributes[own]),
                );
                if supposed.contradiction()?.is_some() {
                    let has = self
                        .attributes
                        .iter()
                        .map(|attribute| reasoner.entails(&itself, attribute));
                    let has: Vec<bool> = has.try_collect()?;
                    let present =
                        VarSet::of(has.len(), has.iter().positions(|&is_entailed| is_entailed));
                    let unknown = (0..has.len()).filter(|&variable| Some(variable) != head);
                    let name = self.signature.short(individual).to_owned();
                    return Ok(Some(Example::new(present).with_unknown(unknown).named(name)));
                }
            }
        }
        Ok(None)
    }
}
