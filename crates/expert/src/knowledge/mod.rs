//! All that has been established about a domain. It never contradicts itself.

mod growth;
mod index;
mod objections;
mod questions;

use std::ops::Range;

use hornpac_core::{Cancel, Error, Outcome, Result, Rule, Status, Theory, VarSet};
use hornpac_formats::{Remark, Vocabulary};
use index::ExampleIndex;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::clause_solver::ClauseSolver;
use crate::incomplete::Completer;
use crate::poll::poll;
use crate::trie::Trie;
use crate::{Background, Example, Objection, Reply, Substitution, Symmetries, exception};

/// Accepted rules, examples and open questions, on top of a background and symmetries.
#[derive(Clone, Debug)]
pub struct Knowledge {
    vocabulary: Vocabulary,
    background: Background,
    symmetries: Symmetries,
    /// If there is one, orbits come from it and not from the symmetries.
    pub(crate) substitution: Option<std::sync::Arc<dyn Substitution>>,
    /// The background with its images, unless it is all rules.
    pub(crate) clauses: Option<Background>,
    accepted: Vec<Rule>,
    /// The orbits of the given and the accepted rules, and what the clauses were found to add.
    pub(crate) rules: Theory,
    /// The same rules, for the sets of the walk, which meet few of them.
    pub(crate) trie: Trie,
    /// Reasons with the clauses and the rules. It is built when it is needed.
    solver: Option<ClauseSolver>,
    /// The orbits of the examples, filled in.
    pub(crate) witnesses: ExampleIndex,
    /// Where each example is among the witnesses.
    examples: Vec<usize>,
    exceptions: Vec<Example>,
    /// The orbits of the questions that were answered with "don't know".
    doubts: Trie,
    doubt_orbits: Vec<Range<usize>>,
    replies: u64,
    pub(crate) risk: f64,
    pub(crate) cancel: Cancel,
}

impl Knowledge {
    /// Nothing but the names.
    pub fn new(vocabulary: Vocabulary) -> Self {
        let variables = vocabulary.len();
        Self {
            vocabulary,
            background: Background::new(variables),
            symmetries: Symmetries::default(),
            substitution: None,
            clauses: None,
            accepted: Vec::new(),
            rules: Theory::new(variables),
            trie: Trie::of([]),
            solver: None,
            witnesses: ExampleIndex::new(variables),
            examples: Vec::new(),
            exceptions: Vec::new(),
            doubts: Trie::of([]),
            doubt_orbits: Vec::new(),
            replies: 0,
            risk: 0.0,
            cancel: Cancel::new(),
        }
    }

    /// Whether a counterexample is some facts, as with a [`Substitution`].
    pub fn takes_facts(&self) -> bool {
        self.substitution.is_some()
    }

    /// What is given before any question. It fails if that is over other variables.
    /// The knowledge keeps the signal, as after [`set_cancel`](Self::set_cancel).
    pub fn given(
        vocabulary: Vocabulary,
        background: Background,
        symmetries: Symmetries,
        cancel: &Cancel,
    ) -> Result<Self> {
        let moved = symmetries.generators.iter().flatten().flatten();
        Rule::conflict(moved.copied()).check_within(vocabulary.len())?;
        if background.variables() != vocabulary.len() {
            return Err(Error::Invalid("the background is over another vocabulary".into()));
        }
        let clauses = (!background.is_horn())
            .then(|| background.with_images(&symmetries, cancel))
            .transpose()?;
        let mut knowledge = Self { clauses, background, symmetries, ..Self::new(vocabulary) };
        knowledge.set_cancel(cancel);
        knowledge.rules = knowledge.rules_after(0)?;
        knowledge.trie = Trie::of(knowledge.rules.rules().cloned());
        Ok(knowledge)
    }

    /// The variables.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The given clauses.
    pub fn background(&self) -> &Background {
        &self.background
    }

    /// The given symmetries.
    pub fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    /// The questions that were answered with yes, in order.
    pub fn accepted(&self) -> &[Rule] {
        &self.accepted
    }

    /// The examples and counterexamples, with the unknowns filled in that the rules decide.
    pub fn examples(&self) -> impl ExactSizeIterator<Item = &Example> {
        self.examples.iter().map(|&place| &self.witnesses.all()[place])
    }

    /// The examples that refute nothing.
    pub fn exceptions(&self) -> &[Example] {
        &self.exceptions
    }

    /// How many questions have been answered.
    pub fn replies(&self) -> u64 {
        self.replies
    }

    /// A bound on the probability that some answer is wrong. It is 0 unless they were voted on.
    pub fn risk(&self) -> f64 {
        self.risk
    }

    /// An example, or an image of one, that is certain to refute `rule`.
    pub fn counterexample(&self, rule: &Rule) -> Option<&Example> {
        self.witnesses.refuting(rule)
    }

    /// Whether `rule` follows from the background and the accepted rules.
    pub fn entails(&mut self, rule: &Rule) -> Result<bool> {
        rule.check_within(self.vocabulary.len())?;
        let premise = VarSet::of(self.vocabulary.len(), rule.premise().iter().copied());
        Ok(self.closure(&premise)?.is_none_or(|closure| !rule.is_refuted_by(&closure)))
    }

    /// The questions that got "don't know", and that nothing has settled since.
    pub fn open_questions(&mut self) -> Result<Vec<Rule>> {
        let (mut open, mut steps) = (Vec::new(), 0);
        for orbit in self.doubt_orbits.clone() {
            for place in orbit {
                poll(&self.cancel, steps)?;
                steps += 1;
                let doubt = self.doubts.rules()[place].clone();
                if self.counterexample(&doubt).is_none() && !self.entails(&doubt)? {
                    open.push(doubt);
                    break;
                }
            }
        }
        // A question that was taken apart lives on in its parts.
        let single = open.iter().filter(|part| part.heads().count() == 1);
        let parts: FxHashSet<_> =
            single.map(|part| (part.premise(), part.heads().next().flatten())).collect();
        let has_open_part = |whole: &Rule| {
            whole.heads().count() > 1
                && whole.heads().any(|head| parts.contains(&(whole.premise(), head)))
        };
        Ok(open.iter().filter(|question| !has_open_part(question)).cloned().sorted().collect())
    }

    /// The open questions, and the exceptions with those of `rules` that they break.
    pub fn remarks(&mut self, rules: &[Rule]) -> Result<Vec<Remark>> {
        let open = self.open_questions()?.into_iter().map(Remark::Open);
        let exceptions =
            self.exceptions.iter().map(|example| exception(example, rules, &self.vocabulary));
        Ok(open.chain(exceptions).collect())
    }

    /// Sets the signal that stops long work, such as orbits and reasoning with clauses.
    pub fn set_cancel(&mut self, cancel: &Cancel) {
        (self.cancel, self.solver) = (cancel.clone(), None);
    }

    /// Adds an example that refutes nothing.
    pub fn add_exception(&mut self, example: Example) -> Result<()> {
        example.present.check_over(self.vocabulary.len())?;
        self.exceptions.push(example);
        Ok(())
    }

    /// Adds an example, unless it breaks what is known.
    pub fn add_example(&mut self, example: &Example) -> Result<(), Objection> {
        poll(&self.cancel, self.examples.len())?;
        let orbit = self.filled_orbit(example)?;
        self.add_orbit(orbit);
        Ok(())
    }

    /// The objection that [`record`](Self::record) would have, without adding anything.
    pub fn check(&self, question: &Rule, reply: &Reply) -> Result<(), Objection> {
        question.check_within(self.vocabulary.len())?;
        match reply {
            Reply::Yes => self.witnesses_under(&self.orbit(question)?).map(drop),
            Reply::No(example) => self.refuting_orbit(example, question).map(drop),
            Reply::Unknown => Ok(()),
        }
    }

    /// Adds the reply to a question, unless it goes against the question or what is known.
    pub fn record(&mut self, question: &Rule, reply: &Reply) -> Result<(), Objection> {
        question.check_within(self.vocabulary.len())?;
        match reply {
            Reply::Yes => {
                let orbit = self.orbit(question)?;
                for (place, filled) in self.witnesses_under(&orbit)? {
                    self.witnesses.set(place, filled);
                }
                self.accepted.push(question.clone());
                self.trie.extend(orbit.iter().cloned());
                self.rules.extend(orbit);
                self.solver = None;
            }
            Reply::No(example) => self.add_orbit(self.refuting_orbit(example, question)?),
            Reply::Unknown => {
                let start = self.doubts.rules().len();
                self.doubts.extend(self.orbit(question)?);
                self.doubt_orbits.push(start..self.doubts.rules().len());
            }
        }
        self.replies += 1;
        Ok(())
    }

    /// Like [`Self::record`]. But a counterexample may have refuted its question only by way of a
    /// rule that has been taken back, and then it is still an example.
    pub(crate) fn replay(&mut self, question: &Rule, reply: &Reply) -> Result<(), Objection> {
        let Reply::No(example) = reply else { return self.record(question, reply) };
        self.replies += 1;
        self.add_example(example)
    }

    /// All known rules, the background's included.
    pub(crate) fn outcome(&self, status: Status) -> Outcome {
        Outcome::new(self.rules.clone(), status).at_risk(self.risk)
    }

    /// All that is known to follow from `set`. What the clauses add is kept as rules.
    pub(crate) fn closure(&mut self, set: &VarSet) -> Result<Option<VarSet>> {
        let Some(clauses) = &self.clauses else { return Ok(self.trie.closure(set)) };
        let solver = self
            .solver
            .get_or_insert_with(|| ClauseSolver::new(clauses, &self.rules, &self.cancel));
        let closure = solver.closure(set)?;
        while let Some(by_rules) =
            self.rules.closure(set).filter(|derived| Some(derived) != closure.as_ref())
        {
            let head = closure.as_ref().and_then(|closure| closure.difference(&by_rules).next());
            let rule = solver.minimal_clause(&by_rules, head)?;
            self.trie.extend([rule.clone()]);
            self.rules.push(rule);
        }
        Ok(closure)
    }

    /// The witnesses that `rules` would fill in further, by their places.
    fn witnesses_under(&self, rules: &[Rule]) -> Result<Vec<(usize, Example)>, Objection> {
        let mut affected = FxHashSet::default();
        for (step, rule) in rules.iter().enumerate() {
            poll(&self.cancel, step)?;
            affected.extend(self.witnesses.endangering(rule));
        }
        if affected.is_empty() {
            return Ok(Vec::new());
        }
        let (mut completer, mut changes) = (self.completer(&self.rules).with(rules), Vec::new());
        for place in affected.into_iter().sorted_unstable() {
            let witness = &self.witnesses.all()[place];
            poll(&self.cancel, changes.len())?;
            let Some(filled) = completer.fill(witness)? else {
                let (rule, witness) =
                    (self.vocabulary.show(&rules[0]), witness.show(&self.vocabulary));
                return Err(Objection::Unfounded(format!("{rule} cannot hold beside {witness}")));
            };
            changes.push((place, filled));
        }
        Ok(changes)
    }

    fn completer<'a>(&'a self, rules: &'a Theory) -> Completer<'a> {
        Completer::new(rules, self.clauses.as_ref(), &self.cancel)
    }

    fn orbit(&self, rule: &Rule) -> Result<Vec<Rule>> {
        match &self.substitution {
            Some(substitution) => Ok(substitution.instances(rule)),
            None => self.symmetries.orbit_of_rule(rule, &self.cancel),
        }
    }

    fn orbit_of_example(&self, example: &Example) -> Result<Vec<Example>, Objection> {
        let Some((substitution, facts)) = self.substitution.as_ref().zip(example.facts.as_ref())
        else {
            return Ok(self.symmetries.orbit_of_example(example, &self.cancel)?);
        };
        let images = substitution
            .examples(facts)
            .map_err(|cause| Objection::Unfounded(cause.to_string()))?;
        let named =
            |image| Example { name: example.name.clone(), facts: example.facts.clone(), ..image };
        Ok([example.clone()].into_iter().chain(images.into_iter().map(named)).collect())
    }

    fn add_orbit(&mut self, orbit: Vec<Example>) {
        self.examples.push(self.witnesses.all().len());
        for image in orbit {
            self.witnesses.set(self.witnesses.all().len(), image);
        }
    }

    fn refuting_orbit(
        &self,
        example: &Example,
        question: &Rule,
    ) -> Result<Vec<Example>, Objection> {
        let orbit = self.filled_orbit(example)?;
        if example.facts.is_some() {
            if !orbit.iter().any(|image| image.refutes(question)) {
                let reason = "no choice of individuals is known to make the left side true and the right side false; deny a fact with `not`, or end with `no others`";
                return Err(Objection::Unfounded(reason.into()));
            }
        } else if !orbit[0].refutes(question) {
            return Err(self.refutes_nothing(&orbit[0], question));
        }
        Ok(orbit)
    }

    fn filled_orbit(&self, example: &Example) -> Result<Vec<Example>, Objection> {
        example.present.check_over(self.vocabulary.len())?;
        let mut orbit = self.orbit_of_example(example)?;
        let mut completer = self.completer(&self.rules);
        for (step, image) in orbit.iter_mut().enumerate() {
            poll(&self.cancel, step)?;
            let Some(filled) = completer.fill(image)? else {
                let culprit = if example.facts.is_some() { &*image } else { example };
                return Err(self.blame(culprit, image)?);
            };
            *image = filled;
        }
        Ok(orbit)
    }

    /// The rules as they were after `answers` times yes.
    fn rules_after(&self, answers: usize) -> Result<Theory> {
        let mut rules = Theory::new(self.vocabulary.len());
        for (step, rule) in
            self.background.rules().iter().chain(&self.accepted[..answers]).enumerate()
        {
            poll(&self.cancel, step)?;
            rules.extend(self.orbit(rule)?);
        }
        Ok(rules)
    }
}
