//! Several experts: what all accept, what anyone refutes, and where they differ.

use hornpac_core::{Algorithm, Cancel, Error, Learner, Outcome, Result, Rule, Status};
use hornpac_formats::{Remark, Vocabulary};
use hornpac_sat::solver::{Number, Projection, Solver};
use hornpac_sat::{CnfEquivalence, CnfOracle};
use itertools::Itertools;

use crate::poll::poll;
use crate::{Example, Exploration, Knowledge, exception};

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
        let exceptions =
            self.exceptions.iter().map(|example| exception(example, rules, &self.vocabulary));
        self.unsettled.iter().cloned().chain(exceptions).collect()
    }
}

/// One expert's knowledge, and how its variables match the common ones.
struct View {
    name: String,
    knowledge: Knowledge,
    status: Status,
    /// Whether a question was found that it has not answered.
    is_unfinished: bool,
    to_common: Vec<usize>,
    to_own: Vec<usize>,
}

/// Merges the knowledge of named experts, who must all have the same variables.
///
/// After the signal, the outcome is [`Status::Stopped`]: its rules hold for everyone, but rules,
/// remarks and unfinished experts may be missing.
pub fn merge(experts: Vec<(String, Knowledge)>, cancel: &Cancel) -> Result<Merged> {
    let first =
        experts.first().ok_or_else(|| Error::Invalid("there is nothing to merge".into()))?;
    let vocabulary = first.1.vocabulary().clone();
    let view = |(name, knowledge)| View::new(name, knowledge, &vocabulary, cancel);
    let mut views: Vec<View> = experts.into_iter().map(view).try_collect()?;

    let mut oracle = any_of(&views, vocabulary.len())?;
    let mut equivalence = CnfEquivalence::new(&oracle);
    let learner = Learner::new().algorithm(Algorithm::Closure).cancel(cancel.clone());
    let found =
        learner.learn_exactly(&mut oracle, &mut equivalence).map_err(|failure| failure.error)?;
    let mut unsettled = Vec::new();
    let compared = add_disagreements(&mut views, &vocabulary, cancel, &mut unsettled)
        .and_then(|()| open_questions(&mut views, cancel));
    let last_status = match compared {
        Ok(open) => {
            unsettled.extend(open.into_iter().map(Remark::Open));
            found.status
        }
        Err(Error::Cancelled) => Status::Stopped,
        Err(error) => return Err(error),
    };
    let statuses = views.iter().map(|view| &view.status).chain([&last_status]).collect_vec();
    let status =
        [Status::Stopped, Status::Open].into_iter().find(|status| statuses.contains(&status));
    let risk = views.iter().map(|view| view.knowledge.risk()).sum::<f64>().min(1.0);
    let outcome = Outcome::new(found.theory, status.unwrap_or(Status::Exact)).at_risk(risk);

    let examples = views.iter().flat_map(|view| view.share(view.knowledge.examples())).collect();
    let exceptions = views.iter().flat_map(|view| view.share(view.knowledge.exceptions().iter()));
    let unfinished = views.iter().filter(|view| view.is_unfinished);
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

        let mut exploration = Exploration::new(knowledge);
        exploration.set_cancel(cancel);
        let is_unfinished = matches!(exploration.question(), Ok(Some(_)));
        let status = exploration.outcome().map_err(|failure| failure.error)?.status;
        let knowledge = exploration.into_knowledge();
        Ok(Self { name, knowledge, status, is_unfinished, to_common, to_own })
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
    let mut solver = Solver::new();
    let common = (0..variables).map(|_| solver.new_variable()).collect_vec();
    let switches = views.iter().map(|_| solver.new_variable().positive()).collect_vec();
    solver.add_clause(switches.iter().copied());
    for (view, switch) in views.iter().zip(switches) {
        let shared = view.to_common.iter().map(|&position| common[position]);
        let mut own = Projection::new((1..).map(Number).zip(shared));
        let background = view.knowledge.clauses.as_ref().unwrap_or(view.knowledge.background());
        for clause in background.cnf.clauses() {
            let clause = own.import(&mut solver, clause);
            solver.add_clause(clause.into_iter().chain([!switch]));
        }
        for rule in view.knowledge.rules.rules() {
            own.add_rule(&mut solver, rule, Some(switch));
        }
    }
    solver.into_oracle(Projection::new((1..).map(Number).zip(common)))
}

/// Adds the clauses that one expert has accepted or assumed, and another has a counterexample to.
fn add_disagreements(
    views: &mut [View],
    vocabulary: &Vocabulary,
    cancel: &Cancel,
    found: &mut Vec<Remark>,
) -> Result<()> {
    let claims =
        views.iter().flat_map(|view| view.knowledge.rules.rules().map(|rule| view.common(rule)));
    let clauses = claims.flat_map(|rule| {
        rule.heads().map(|head| Rule::clause(rule.premise().iter().copied(), head)).collect_vec()
    });
    for (step, rule) in clauses.sorted().dedup().enumerate() {
        poll(cancel, step)?;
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
    Ok(())
}

/// The questions that someone has left open, and nobody refutes.
fn open_questions(views: &mut [View], cancel: &Cancel) -> Result<Vec<Rule>> {
    let mut open = Vec::new();
    for view in views.iter_mut() {
        open.extend(view.knowledge.open_questions()?.iter().map(|rule| view.common(rule)));
    }
    let mut unrefuted = Vec::new();
    for (step, rule) in open.into_iter().sorted().dedup().enumerate() {
        poll(cancel, step)?;
        if views.iter().all(|view| view.knowledge.counterexample(&view.own(&rule)).is_none()) {
            unrefuted.push(rule);
        }
    }
    Ok(unrefuted)
}
