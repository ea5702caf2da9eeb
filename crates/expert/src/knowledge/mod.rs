//! All that has been established about a domain. It never contradicts itself.

mod growth;
mod objections;
mod questions;

use std::ops::Range;

use hornpac_core::{Cancel, Error, Outcome, Result, Rule, Status, Theory, VarSet};
use hornpac_formats::{Remark, Vocabulary};
use itertools::Itertools;

use crate::incomplete::Completer;
use crate::poll::poll;
use crate::reasoner::Reasoner;
use crate::{Background, Example, Objection, Reply, Symmetries, exception};

/// Accepted rules, examples and open questions, on top of a background and symmetries.
#[derive(Clone, Debug)]
pub struct Knowledge {
    vocabulary: Vocabulary,
    background: Background,
    symmetries: Symmetries,
    /// The background with its images, unless it is all rules.
    pub(crate) clauses: Option<Background>,
    accepted: Vec<Rule>,
    /// The orbits of the given and the accepted rules, and what the clauses were found to add.
    pub(crate) rules: Theory,
    /// Reasons with the clauses and the rules. It is built when it is needed.
    reasoner: Option<Reasoner>,
    /// The orbits of the examples, filled in.
    pub(crate) witnesses: Vec<Example>,
    /// Where each example is among the witnesses.
    examples: Vec<usize>,
    exceptions: Vec<Example>,
    /// The orbits of the questions that were answered with "don't know".
    pub(crate) doubts: Vec<Rule>,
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
            clauses: None,
            accepted: Vec::new(),
            rules: Theory::new(variables),
            reasoner: None,
            witnesses: Vec::new(),
            examples: Vec::new(),
            exceptions: Vec::new(),
            doubts: Vec::new(),
            doubt_orbits: Vec::new(),
            replies: 0,
            risk: 0.0,
            cancel: Cancel::new(),
        }
    }

    /// What is given before any question. It fails if that is over other variables.
    pub fn given(
        vocabulary: Vocabulary,
        background: Background,
        symmetries: Symmetries,
    ) -> Result<Self> {
        Self::given_until(vocabulary, background, symmetries, &Cancel::new())
    }

    /// [`given`](Self::given), which ends with [`Error::Cancelled`] soon after the signal. The
    /// knowledge keeps the signal, as after [`set_cancel`](Self::set_cancel).
    pub fn given_until(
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
        self.examples.iter().map(|&place| &self.witnesses[place])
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
        self.witnesses.iter().find(|witness| witness.refutes(rule))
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
                let doubt = self.doubts[place].clone();
                if self.counterexample(&doubt).is_none() && !self.entails(&doubt)? {
                    open.push(doubt);
                    break;
                }
            }
        }
        // A question that was taken apart lives on in its parts.
        let has_open_part = |whole: &Rule| {
            let is_part = |part: &Rule| whole.heads().contains(&part.heads().next().flatten());
            let mut single = open.iter().filter(|part| part.heads().count() == 1);
            whole.heads().count() > 1
                && single.any(|part| part.premise() == whole.premise() && is_part(part))
        };
        Ok(open.iter().filter(|question| !has_open_part(question)).cloned().sorted().collect())
    }

    /// The open questions, and the exceptions with those of `rules` that they break.
    pub fn remarks(&mut self, rules: &[Rule]) -> Result<Vec<Remark>> {
        let open = self.open_questions()?.into_iter().map(Remark::Open);
        let exceptions = self.exceptions.iter().map(|it| exception(it, rules, &self.vocabulary));
        Ok(open.chain(exceptions).collect())
    }

    /// Sets the signal that stops long work, such as orbits and reasoning with clauses.
    pub fn set_cancel(&mut self, cancel: &Cancel) {
        (self.cancel, self.reasoner) = (cancel.clone(), None);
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

    /// Adds the reply to a question, unless it goes against the question or what is known.
    pub fn record(&mut self, question: &Rule, reply: &Reply) -> Result<(), Objection> {
        question.check_within(self.vocabulary.len())?;
        match reply {
            Reply::Yes => {
                let orbit = self.orbit(question)?;
                for (place, filled) in self.witnesses_under(&orbit)? {
                    self.witnesses[place] = filled;
                }
                self.accepted.push(question.clone());
                self.rules.extend(orbit);
                self.reasoner = None;
            }
            Reply::No(example) => {
                let orbit = self.filled_orbit(example)?;
                if !orbit[0].refutes(question) {
                    return Err(self.refutes_nothing(&orbit[0], question));
                }
                self.add_orbit(orbit);
            }
            Reply::Unknown => {
                let start = self.doubts.len();
                self.doubts.extend(self.orbit(question)?);
                self.doubt_orbits.push(start..self.doubts.len());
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
        let Some(clauses) = &self.clauses else { return Ok(self.rules.closure(set)) };
        let reasoner =
            self.reasoner.get_or_insert_with(|| Reasoner::new(clauses, &self.rules, &self.cancel));
        let closure = reasoner.closure(set)?;
        while let Some(by_rules) = self.rules.closure(set).filter(|it| Some(it) != closure.as_ref())
        {
            let head = closure.as_ref().and_then(|closure| closure.difference(&by_rules).next());
            self.rules.push(reasoner.minimal_clause(&by_rules, head)?);
        }
        Ok(closure)
    }

    /// The witnesses that `rules` would fill in further, by their places.
    pub(crate) fn witnesses_under(
        &self,
        rules: &[Rule],
    ) -> Result<Vec<(usize, Example)>, Objection> {
        let could_break = |witness: &Example| {
            rules.iter().any(|rule| {
                witness.possible.contains_all(rule.premise())
                    && !rule.conclusion().is_some_and(|heads| witness.present.contains_all(heads))
            })
        };
        let mut affected = Vec::new();
        for (place, witness) in self.witnesses.iter().enumerate() {
            if rules.len() > 1 {
                poll(&self.cancel, place)?;
            }
            if could_break(witness) {
                affected.push((place, witness));
            }
        }
        if affected.is_empty() {
            return Ok(Vec::new());
        }
        let theory = Theory::of(self.vocabulary.len(), self.rules.rules().chain(rules).cloned());
        let (mut completer, mut changes) = (self.completer(&theory), Vec::new());
        for (place, witness) in affected {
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
        self.symmetries.orbit_of_rule(rule, &self.cancel)
    }

    fn add_orbit(&mut self, orbit: Vec<Example>) {
        self.examples.push(self.witnesses.len());
        self.witnesses.extend(orbit);
    }

    fn filled_orbit(&self, example: &Example) -> Result<Vec<Example>, Objection> {
        example.present.check_over(self.vocabulary.len())?;
        let mut orbit = self.symmetries.orbit_of_example(example, &self.cancel)?;
        let mut completer = self.completer(&self.rules);
        for (step, image) in orbit.iter_mut().enumerate() {
            poll(&self.cancel, step)?;
            let Some(filled) = completer.fill(image)? else {
                return Err(self.blame(example, image)?);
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
