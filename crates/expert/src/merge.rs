//! Several experts: what all accept, what anyone refutes, and where they differ.

use hornpac_core::{Algorithm, Cancel, Error, Learner, Oracle, Outcome, Result, Rule, Status};
use hornpac_formats::{Remark, Vocabulary};
use hornpac_sat::{Cnf, CnfEquivalence, CnfOracle};
use itertools::Itertools;

use crate::{Example, Interview, Knowledge, exception, from_fn};

/// The common view of several experts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The first expert's variables.
    pub vocabulary: Vocabulary,
    /// The rules that follow for every expert. They are exact if everyone's exploration is.
    pub outcome: Outcome,
    /// Everyone's examples, each named after its expert too.
    pub examples: Vec<Example>,
    /// The experts to whom there is still something to ask.
    pub unfinished: Vec<String>,
    exceptions: Vec<Example>,
    unsettled: Vec<Remark>,
}

impl Merged {
    /// The disagreements, the open questions, and the exceptions with the `rules` that they break.
    pub fn remarks(&self, rules: &[Rule]) -> Vec<Remark> {
        let exceptions = self.exceptions.iter().map(|it| exception(it, rules, &self.vocabulary));
        self.unsettled.iter().cloned().chain(exceptions).collect()
    }
}

/// One expert's knowledge, and how its variables match the common ones.
struct View {
    name: String,
    knowledge: Knowledge,
    status: Status,
    to_common: Vec<usize>,
    to_own: Vec<usize>,
}

/// Merges the knowledge of named experts, who must all have the same variables.
pub fn merge(experts: Vec<(String, Knowledge)>, cancel: &Cancel) -> Result<Merged> {
    let first =
        experts.first().ok_or_else(|| Error::Invalid("there is nothing to merge".into()))?;
    let vocabulary = first.1.vocabulary().clone();
    let view = |(name, knowledge)| View::new(name, knowledge, &vocabulary, cancel);
    let mut views: Vec<View> = experts.into_iter().map(view).try_collect()?;

    let mut oracle = any_of(&views, vocabulary.len())?;
    let mut equivalence = CnfEquivalence::new(&oracle);
    let learner = Learner::new().algorithm(Algorithm::Closure).cancel(cancel.clone());
    let found = learner.learn_exactly(&mut oracle, &mut equivalence).map_err(|it| it.error)?;
    let statuses = views.iter().map(|view| &view.status).chain([&found.status]).collect_vec();
    let status = [Status::Stopped, Status::Open].into_iter().find(|it| statuses.contains(&it));
    let risk = views.iter().map(|view| view.knowledge.risk()).sum::<f64>().min(1.0);
    let outcome = Outcome::new(found.theory, status.unwrap_or(Status::Exact)).at_risk(risk);

    let mut unsettled = disagreements(&mut views, &vocabulary)?;
    unsettled.extend(open_questions(&mut views)?.into_iter().map(Remark::Open));
    let examples = views.iter().flat_map(|view| view.share(view.knowledge.examples())).collect();
    let exceptions = views.iter().flat_map(|view| view.share(view.knowledge.exceptions().iter()));
    let unfinished = views.iter().filter(|view| view.status == Status::Stopped);
    let unfinished = unfinished.map(|view| view.name.clone()).collect();
    Ok(Merged {
        exceptions: exceptions.collect(),
        vocabulary,
        outcome,
        examples,
        unfinished,
        unsettled,
    })
}

impl View {
    fn new(
        name: String,
        knowledge: Knowledge,
        common: &Vocabulary,
        cancel: &Cancel,
    ) -> Result<Self> {
        let places = |from: &Vocabulary, to: &Vocabulary, complaint: &str| -> Result<Vec<usize>> {
            let place = |(variable, called)| {
                let missing = || format!("{name} {complaint} {}", from.show_list([variable]));
                to.get(called)
                    .ok_or_else(|| Error::Invalid(missing() + ", unlike the first expert"))
            };
            from.names().enumerate().map(place).collect()
        };
        let to_common = places(knowledge.vocabulary(), common, "has the variable")?;
        let to_own = places(common, knowledge.vocabulary(), "lacks the variable")?;

        // The exploration is finished if it needs no further answer.
        let mut nobody = from_fn(|_| Err(Error::Cancelled));
        let mut interview = Interview::new(&mut nobody, knowledge);
        interview.set_cancel(cancel);
        let status = interview.explore().map_err(|failure| failure.error)?.status;
        Ok(Self { name, knowledge: interview.into_knowledge(), status, to_common, to_own })
    }

    fn own(&self, rule: &Rule) -> Rule {
        rule.rename(|variable| self.to_own[variable])
    }

    fn common(&self, rule: &Rule) -> Rule {
        rule.rename(|variable| self.to_common[variable])
    }

    fn share<'a>(&self, examples: impl Iterator<Item = &'a Example>) -> Vec<Example> {
        let share = |(number, example): (usize, &Example)| {
            let own = example.name().map_or_else(|| format!("example {number}"), str::to_owned);
            let shared = example.rename(self.to_common.len(), |v| Some(self.to_common[v]));
            shared.named(format!("{own} ({})", self.name))
        };
        (1..).zip(examples).map(share).collect()
    }
}

/// The oracle whose models are those of at least one expert's rules and clauses.
fn any_of(views: &[View], variables: usize) -> Result<CnfOracle> {
    let mut cnf = Cnf::new(variables);
    let switches = (variables as i32 + 1..).take(views.len()).collect_vec();
    cnf.push(&switches);
    for (view, switch) in views.iter().zip(switches) {
        let background = view.knowledge.clauses.as_ref().unwrap_or(view.knowledge.background());
        let (mut own, first_free) = (background.cnf.clone(), cnf.variables());
        view.knowledge.rules.rules().for_each(|rule| own.push_rule(rule));
        let shared = |&literal: &i32| {
            let number = literal.unsigned_abs() as usize;
            let common = view.to_common.get(number - 1).map(|variable| variable + 1);
            common.unwrap_or_else(|| first_free + number - variables) as i32 * literal.signum()
        };
        for clause in own.clauses() {
            cnf.push(&clause.iter().map(shared).chain([-switch]).collect_vec());
        }
    }
    CnfOracle::projected(&cnf, &(1..=variables).collect_vec())
}

/// The clauses that one expert has accepted or assumed, and another has a counterexample to.
fn disagreements(views: &mut [View], vocabulary: &Vocabulary) -> Result<Vec<Remark>> {
    let claims =
        views.iter().flat_map(|view| view.knowledge.rules.rules().map(|it| view.common(it)));
    let clauses = claims.flat_map(|rule| {
        rule.heads().map(|head| Rule::clause(rule.premise().iter().copied(), head)).collect_vec()
    });
    let mut found = Vec::new();
    for rule in clauses.sorted().dedup().collect_vec() {
        let refutation = |view: &View| {
            let example = view.knowledge.counterexample(&view.own(&rule))?;
            let example = example.rename(vocabulary.len(), |v| Some(view.to_common[v]));
            Some((view.name.clone(), example.label(vocabulary)))
        };
        let refuted_by = views.iter().filter_map(refutation).collect_vec();
        if refuted_by.is_empty() {
            continue;
        }
        let mut accepted_by = Vec::new();
        for view in views.iter_mut() {
            if view.knowledge.entails(&view.own(&rule))? {
                accepted_by.push(view.name.clone());
            }
        }
        found.push(Remark::Disagreement { rule, accepted_by, refuted_by });
    }
    Ok(found)
}

/// The questions that someone has left open, and nobody refutes.
fn open_questions(views: &mut [View]) -> Result<Vec<Rule>> {
    let mut open = Vec::new();
    for view in views.iter_mut() {
        open.extend(view.knowledge.open_questions()?.iter().map(|rule| view.common(rule)));
    }
    open.retain(|rule| views.iter().all(|it| it.knowledge.counterexample(&it.own(rule)).is_none()));
    Ok(open.into_iter().sorted().dedup().collect())
}
