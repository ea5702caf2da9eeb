//! Completing an ontology in the open world (Baader, Ganter, Sattler and Sertkaya 2007).

use hornpac_core::{Cancel, Error, Result, Rule, VarSet};
use hornpac_expert::{Example, Expert, Knowledge, Objection, Reply};
use hornpac_ontology::{Concept, Name, Ontology, Reasoner};
use itertools::Itertools;

use crate::axioms::Axioms;
use crate::context::Context;
use crate::read::Terminology;
use crate::rules::Learned;

/// Answers what the ontology and the earlier answers settle, and passes on the rest. Its own answers
/// are not kept in the journal, since it can give them again.
pub(super) struct Completion<'a> {
    terms: &'a Terminology,
    expert: &'a mut dyn Expert,

    /// What [`state`] gives. It is dropped when the expert is asked.
    state: Option<(Terminology, Reasoner)>,
    cancel: Cancel,
}

impl<'a> Completion<'a> {
    pub(super) fn new(terms: &'a Terminology, expert: &'a mut dyn Expert) -> Self {
        Self { terms, expert, state: None, cancel: Cancel::new() }
    }

    /// An individual that is known to have the premise of `question` and to lack one of its heads.
    fn counterexample(
        terms: &Terminology,
        reasoner: &mut Reasoner,
        question: &Rule,
    ) -> Result<Option<Example>> {
        let (attributes, left) =
            (&terms.attributes, Concept::axiom_of(question, &terms.attributes).0);
        for individual in reasoner.individuals() {
            let itself = Concept::Class(individual);
            if !reasoner.entails(&itself, &left)? {
                continue;
            }
            for head in question.heads() {
                let mut supposed = reasoner.clone();
                supposed.assert(individual, head.map_or(&Concept::Nothing, |it| &attributes[it]));
                if supposed.contradiction()?.is_some() {
                    let has: Vec<bool> =
                        attributes.iter().map(|it| reasoner.entails(&itself, it)).try_collect()?;
                    let example =
                        Example::new(VarSet::of(has.len(), has.iter().positions(|&it| it)));
                    let name = terms.signature.short(individual).to_owned();
                    return Ok(Some(
                        example
                            .with_unknown((0..has.len()).filter(|&it| Some(it) != head))
                            .named(name),
                    ));
                }
            }
        }
        Ok(None)
    }
}

impl Expert for Completion<'_> {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> Result<Reply> {
        let (terms, mut reasoner) = match self.state.take() {
            Some(state) => state,
            None => {
                let (terms, mut reasoner) = state(self.terms, known, None, &self.cancel);
                let contradiction = terms.check(&mut reasoner)?;
                contradiction.map_or(Ok((terms, reasoner)), |it| {
                    Err(Error::Invalid(format!(
                        "the answers do not fit the ontology: {it}; see --undo and --forget"
                    )))
                })?
            }
        };
        let mut open = Vec::new();
        for clause in question.clauses() {
            let (left, right) = Concept::axiom_of(&clause, &self.terms.attributes);
            if !reasoner.entails(&left, &right)? {
                open.extend(clause.heads());
            }
        }
        let rest = Rule::with_conclusion(
            question.premise().iter().copied(),
            open.iter().copied().collect::<Option<Vec<_>>>(),
        );
        let settled = if open.is_empty() {
            Some(Reply::Yes)
        } else {
            Self::counterexample(&terms, &mut reasoner, &rest)?.map(Reply::No)
        };
        if let Some(reply) = settled {
            self.state = Some((terms, reasoner));
            return Ok(reply);
        }
        self.expert.ask(&rest, known)
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        (self.cancel, self.state) = (cancel.clone(), None);
        self.expert.set_cancel(cancel);
    }
}

/// Objects to a reply that would make the ontology inconsistent.
pub(super) fn vet(
    terms: &Terminology,
    known: &Knowledge,
    question: &Rule,
    reply: &Reply,
    cancel: &Cancel,
) -> Result<(), Objection> {
    let (terms, mut reasoner) = state(
        terms,
        known,
        if let Reply::No(example) = reply { Some(example) } else { None },
        cancel,
    );
    if *reply == Reply::Yes {
        reasoner.add(&Concept::axiom_of(question, &terms.attributes));
    }
    terms
        .check(&mut reasoner)?
        .map_or(Ok(()), |it| Err(Objection::Unfounded(format!("then, with the ontology, {it}"))))
}

/// The new axioms and individuals. `answers` are the expert's own.
pub(super) fn result(
    terms: &Terminology,
    answers: &Knowledge,
    learned: &Learned,
    context: &Context,
) -> crate::Result<Axioms> {
    let (mut terms, mut reasoner) = state(terms, answers, None, &context.grace());
    let individuals = describe(&mut terms, answers.examples());
    let mut found = Axioms::pruned(
        terms,
        answers.accepted(),
        learned,
        |left, right| reasoner.entails(left, right),
        context,
    )?;
    (found.ontology.members, found.ontology.non_members) =
        (individuals.members, individuals.non_members);
    Ok(found)
}

/// The ontology with all that is known, and the names with those of the examples.
fn state(
    terms: &Terminology,
    known: &Knowledge,
    further: Option<&Example>,
    cancel: &Cancel,
) -> (Terminology, Reasoner) {
    let (mut terms, examples) = (terms.clone(), known.examples().chain(further));
    let (individuals, mut all) = (describe(&mut terms, examples), terms.start.clone());
    all.members.extend(individuals.members);
    all.non_members.extend(individuals.non_members);
    all.axioms.extend(known.accepted().iter().map(|it| Concept::axiom_of(it, &terms.attributes)));
    (terms, Reasoner::new(&all, cancel))
}

/// Examples as individuals. One that has the name of an individual of the ontology is that one.
fn describe<'a>(terms: &mut Terminology, examples: impl Iterator<Item = &'a Example>) -> Ontology {
    let mut described = Ontology::default();
    for (number, example) in (1..).zip(examples) {
        let name: Name = terms.signature.individual_called(
            &example.name().map_or_else(|| format!("unnamed {number}"), str::to_owned),
        );
        let mut lacks = example.present().complement();
        example.unknown().for_each(|it| lacks.remove(it));
        described.members.push((
            name,
            Concept::and(example.present().iter().map(|it| terms.attributes[it].clone())),
        ));
        described.non_members.extend(lacks.iter().map(|it| (name, terms.attributes[it].clone())));
    }
    described
}
