//! Interviews with simulated experts, against brute force.

mod background;
mod exploration;
mod growth;
mod incomplete;
mod journal;
mod merge;
mod stopping;
mod symmetry;
mod voting;

use hornpac_core::{Cancel, Form, Oracle, Outcome, Rule, VarSet};
use hornpac_expert::{Example, Expert, Interview, Knowledge, Objection, Reply, from_fn};
use hornpac_formats::Vocabulary;
use hornpac_testkit::Domain;

fn letters(variables: usize) -> Vocabulary {
    let name = |v: usize| if v < 26 { char::from(b'a' + v as u8).into() } else { format!("v{v}") };
    Vocabulary::new((0..variables).map(|v| Some(name(v))))
}

fn nothing(variables: usize) -> Knowledge {
    Knowledge::new(letters(variables))
}

fn example(variables: usize, present: &[usize]) -> Example {
    Example::new(VarSet::of(variables, present.to_vec()))
}

fn honest(domain: &Domain) -> impl Expert + use<> {
    let mut domain = domain.clone();
    from_fn(move |question| domain.implies(question).map(Reply::from))
}

fn basis(outcome: &Outcome) -> Vec<Rule> {
    outcome.rules(Form::Canonical, &Cancel::new()).unwrap()
}

struct Explored {
    outcome: Outcome,
    knowledge: Knowledge,
    questions: Vec<Rule>,
}

/// Explores, and makes sure that no question was settled before it was asked.
fn explore(expert: &mut dyn Expert, knowledge: Knowledge) -> Explored {
    let mut witness = Witness { expert, questions: Vec::new() };
    let mut interview = Interview::new(&mut witness, knowledge);
    let outcome = interview.explore().unwrap();
    Explored { outcome, knowledge: interview.into_knowledge(), questions: witness.questions }
}

struct Witness<'a> {
    expert: &'a mut dyn Expert,
    questions: Vec<Rule>,
}

impl Expert for Witness<'_> {
    fn ask(&mut self, question: &Rule, known: &Knowledge) -> hornpac_core::Result<Reply> {
        assert!(known.counterexample(question).is_none() && !known.clone().entails(question)?);
        assert!(!self.questions.contains(question));
        self.questions.push(question.clone());
        let reply = self.expert.ask(question, known)?;
        for reply in [&reply, &Reply::Yes] {
            let in_words = |result: Result<(), Objection>| result.map_err(|it| it.to_string());
            let recorded = known.clone().record(question, reply);
            assert_eq!(in_words(known.check(question, reply)), in_words(recorded));
        }
        Ok(reply)
    }

    fn risk(&self) -> f64 {
        self.expert.risk()
    }
}
