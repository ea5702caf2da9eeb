//! The proof by cases, for a formula without hidden variables.
//!
//! A maximal model X of the rules without the head violates some clause P → q₁ ∨ … ∨ qₖ, and each
//! *case* qᵢ leads from X to the head or to false. Conversely, any model of the rules that has P and
//! whose cases all do so is a counterexample. So each clause is a question of its own, about the
//! few rules that its cases can set off. It may assume that X satisfies the clauses before it.
//! The [`engine`] guesses X and the head. If some case can be added to X after all, a [`patch`] shows
//! that, and later guesses must escape it.
//!
//! Invariant: a clause counts as proved only while no rule has come, since its question began, whose
//! premise has a variable of one of its patches. The clauses take turns, with a growing allowance
//! of work, so that a hard one does not keep the others' rules from being found. They stand in the
//! order of their first proofs, so a hard one comes to assume all the easy ones.
//!
//! Over literals, the clauses say that each variable is on or off. Those are hard alone, since ruling
//! options out one by one can go in many ways. So the formula's own choices are proved first. After
//! that, X has an option of each, and little is left to set off.

mod engine;
mod escapes;
mod horn;
mod patch;
#[cfg(test)]
mod tests;

use engine::{Engine, Finding};
use escapes::Escapes;
use horn::{Horn, Marks};
use hornpac_core::{Cancel, Form, Result, Rule, Theory, VarSet};
use itertools::Itertools;
use patch::Patcher;

use super::parts::Part;
use crate::backbone::Simplified;
use crate::literal::Clause;
use crate::solver::backend::Budget;

/// The engine's ticks in a step of a budget.
const TICKS_PER_STEP: u64 = 4;
/// What a counterexample is taken to cost its learner, in ticks.
const COUNTEREXAMPLE_TICKS: u64 = 20_000;
/// The ticks in a clause's first turn.
const FIRST_ALLOWANCE: u64 = 400_000;
/// Redundant rules are dropped once this many ticks have been spent for each rule.
const TICKS_BEFORE_TIDYING: u64 = 5_000;

struct Obligation {
    clause: Clause,
    allowance: u64,
    proof: Option<Proof>,
    has_had_proof: bool,
}

struct Proof {
    /// How many rules had come when its question began.
    began: u64,
    patched: Vec<usize>,
}

/// The search for a counterexample to one clause.
struct Question {
    began: u64,
    /// The tick at which its turn ends.
    deadline: u64,
    cases: Vec<Case>,
}

struct Case {
    variable: usize,
    patches: u64,
}

enum Turn {
    Counterexample,
    Proved,
    Over,
}

/// How often each shortcut was taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Statistics {
    pub(super) wide_patches: u64,
    pub(super) weaker_cases: u64,
    pub(super) proofs_kept: u64,
    pub(super) proofs_spoiled: u64,
    pub(super) turns_over: u64,
    pub(super) tidyings: u64,
    #[cfg(test)]
    pub(super) forgettings: u64,
}

pub(super) struct Cases {
    backbone: VarSet,
    dead: VarSet,
    /// The rules, without the variables that are the same in every model.
    horn: Horn,
    engine: Engine,
    escapes: Escapes,
    obligations: Vec<Obligation>,
    /// So many of them must be proved before the others get a turn.
    early: usize,
    /// Whether the second half of the variables are the negations of the first.
    is_over_literals: bool,
    /// Whose turn it is.
    place: usize,
    question: Option<Question>,
    /// Counts the rules that have come.
    clock: u64,
    /// For each variable: the clock after the last rule with it in its premise.
    changed: Vec<u64>,
    /// The clock and the ticks when redundant rules were last dropped.
    tidied: (u64, u64),
    ticks_before_tidying: u64,
    ticks_paid: u64,
    proved: u64,
    added: Marks,
    patcher: Patcher,
    statistics: Statistics,
}

impl Cases {
    pub(super) fn new(formula: &Simplified, parts: Vec<Part>) -> Self {
        let n = formula.base.variables();
        let obligations = obligations(parts.into_iter().flat_map(|part| part.clauses));
        Self {
            backbone: formula.backbone.clone(),
            dead: formula.dead.clone(),
            horn: Horn::new(n),
            engine: Engine::new(n),
            escapes: Escapes::new(n),
            early: obligations.len(),
            obligations,
            is_over_literals: false,
            place: 0,
            question: None,
            clock: 0,
            changed: vec![0; n],
            tidied: (0, 0),
            ticks_before_tidying: TICKS_BEFORE_TIDYING,
            ticks_paid: 0,
            proved: 0,
            added: Marks::new(n),
            patcher: Patcher::new(n),
            statistics: Statistics::default(),
        }
    }

    /// The proof for a formula in dual rail, with the `choices` of the formula that it stands for.
    pub(super) fn over_literals(
        formula: &Simplified,
        choices: Vec<Clause>,
        parts: Vec<Part>,
    ) -> Self {
        let (mut cases, choices) = (Self::new(formula, parts), obligations(choices));
        (cases.early, cases.is_over_literals) = (choices.len(), true);
        cases.obligations.splice(0..0, choices);
        cases
    }

    /// Adds a valid rule.
    pub(super) fn add_rule(&mut self, rule: &Rule) {
        if self.obligations.is_empty() || rule.premise().iter().any(|&v| self.dead.contains(v)) {
            return;
        }
        let is_open = |variable: &usize| !self.backbone.contains(*variable);
        let premise = rule.premise().iter().copied().filter(is_open).collect_vec();
        for head in rule.heads().filter(|head| head.as_ref().is_none_or(is_open)) {
            self.horn.push(&premise, head.filter(|&head| !self.dead.contains(head)));
            // A valid clause of one literal would be about the backbone.
            self.engine.add_lasting(&mut self.horn.clause(self.horn.len() as u32 - 1));
        }
        self.clock += 1;
        for variable in premise {
            self.changed[variable] = self.clock;
        }
    }

    /// A model of the rules that is none of the envelope, if the rules entail the formula's Horn
    /// clauses. `progress` is told how many clauses are proved, and of how many.
    pub(super) fn counterexample(
        &mut self,
        cancel: &Cancel,
        budget: &Budget,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Option<VarSet>> {
        loop {
            progress(self.proved, self.obligations.len() as u64);
            if self.question.is_none() && [self.early, self.obligations.len()].contains(&self.place)
            {
                if !self.obligations[..self.place].iter().all(|own| self.is_proved(own)) {
                    self.begin_round(cancel)?;
                    continue;
                } else if self.place == self.obligations.len() {
                    return Ok(None);
                }
            }
            if self.question.is_none() && self.is_proved(&self.obligations[self.place]) {
                self.statistics.proofs_kept += 1;
                self.pass();
                continue;
            }
            let mut question = self.question.take().unwrap_or_else(|| self.ask());
            let turn = self.search(&mut question, cancel, budget)?;
            let obligation = &mut self.obligations[self.place];
            match turn {
                Turn::Counterexample => {
                    let mut set = self.backbone.clone();
                    set.extend(self.engine.members());
                    self.engine.ticks += COUNTEREXAMPLE_TICKS;
                    self.question = Some(question);
                    return Ok(Some(set));
                }
                Turn::Proved => {
                    let patched = self.escapes.patched();
                    obligation.proof = Some(Proof { began: question.began, patched });
                    obligation.has_had_proof = true;
                    self.proved += 1;
                }
                Turn::Over => {
                    obligation.allowance = obligation.allowance.saturating_mul(2);
                    self.statistics.turns_over += 1;
                }
            }
            self.pass();
        }
    }

    fn is_proved(&self, obligation: &Obligation) -> bool {
        let stands = |proof: &Proof| proof.patched.iter().all(|&v| self.changed[v] <= proof.began);
        obligation.proof.as_ref().is_some_and(stands)
    }

    /// Gives the turn to the next clause.
    fn pass(&mut self) {
        self.engine.drop_question();
        let obligation = &mut self.obligations[self.place];
        if obligation.proof.is_some() {
            self.engine.add_lasting(&mut obligation.clause.clone());
        }
        self.place += 1;
    }

    fn begin_round(&mut self, cancel: &Cancel) -> Result<()> {
        let (n, (clock, ticks)) = (self.changed.len(), self.tidied);
        if self.clock > clock
            && self.engine.ticks - ticks >= self.ticks_before_tidying * self.horn.len() as u64
        {
            let rules = Theory::of(n, self.horn.rules()).to_form(Form::Minimal, cancel)?;
            self.horn = Horn::new(n);
            for rule in &rules {
                for head in rule.heads() {
                    self.horn.push(rule.premise(), head);
                }
            }
            self.tidied = (self.clock, self.engine.ticks);
            self.statistics.tidyings += 1;
        }
        self.engine.drop_everything();
        for id in 0..self.horn.len() as u32 {
            self.engine.add_lasting(&mut self.horn.clause(id));
        }
        self.engine.ticks += 8 * self.horn.len() as u64;
        (self.place, self.proved) = (0, 0);
        self.obligations.sort_by_key(|obligation| !obligation.has_had_proof);
        for place in 0..self.obligations.len() {
            if self.is_proved(&self.obligations[place]) {
                self.proved += 1;
            } else if self.obligations[place].proof.take().is_some() {
                self.statistics.proofs_spoiled += 1;
            }
        }
        Ok(())
    }

    fn ask(&mut self) -> Question {
        self.engine.drop_question();
        self.escapes.drop_question();
        let Obligation { clause, allowance, proof, .. } = &mut self.obligations[self.place];
        self.proved -= u64::from(proof.take().is_some());
        for &lit in clause.iter() {
            self.engine.add(&[!lit]);
        }
        let cases = clause.iter().filter(|lit| lit.is_positive());
        Question {
            began: self.clock,
            deadline: self.engine.ticks.saturating_add(*allowance),
            cases: cases.map(|lit| Case { variable: lit.variable(), patches: 0 }).collect(),
        }
    }

    fn search(
        &mut self,
        question: &mut Question,
        cancel: &Cancel,
        budget: &Budget,
    ) -> Result<Turn> {
        loop {
            cancel.check()?;
            let steps = (self.engine.ticks - self.ticks_paid) / TICKS_PER_STEP;
            self.ticks_paid += steps * TICKS_PER_STEP;
            budget.spend(steps)?;
            match self.engine.solve() {
                Finding::Unsatisfiable => return Ok(Turn::Proved),
                _ if self.engine.ticks > question.deadline => return Ok(Turn::Over),
                Finding::Unfinished => {}
                Finding::Model => match self.open_case(&question.cases) {
                    Some(place) => self.patch(&mut question.cases[place]),
                    None => return Ok(Turn::Counterexample),
                },
            }
        }
    }

    /// A case that does not lead to the head of the engine's model, unless its set is a
    /// counterexample for some head. It takes the one that is likely to be the cheapest to patch.
    fn open_case(&mut self, cases: &[Case]) -> Option<usize> {
        let Self { horn, engine, escapes, added, .. } = self;
        let (head, mut common, mut best) = (escapes.head(engine), None::<Vec<usize>>, None);
        for (place, case) in cases.iter().enumerate() {
            let ticks = engine.ticks;
            if !horn.extend(engine, case.variable, added) {
                continue;
            }
            common.get_or_insert_with(|| added.members.clone()).retain(|&v| added.contains(v));
            if !head.is_some_and(|head| added.contains(head)) {
                let rank = (case.patches > 0, engine.ticks - ticks, place);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
        best.filter(|_| common.is_some_and(|common| common.is_empty())).map(|(.., place)| place)
    }

    /// Forbids the engine's model along with all sets that take the same patch.
    fn patch(&mut self, case: &mut Case) {
        // Most cases need one narrow patch, which is cheap and which few new rules spoil. Over literals
        // a wide one would rule out more than it serves.
        let is_wide = case.patches > 0 && !self.is_over_literals;
        let variable =
            if self.is_over_literals { self.weakest(case.variable) } else { case.variable };
        let Self { horn, engine, escapes, patcher, .. } = self;
        let patch = patcher.grow(horn, engine, variable, escapes.head(engine), is_wide);
        engine.settle();
        escapes.demand(horn, engine, patch, (variable != case.variable).then_some(variable));
        case.patches += 1;
        self.statistics.wide_patches += u64::from(is_wide);
        self.statistics.weaker_cases += u64::from(variable != case.variable);
    }

    /// A selection that `case` leads to and that leads to no smaller one, or else `case`. A maximal set
    /// can take neither, and a patch for this one serves however it was reached.
    fn weakest(&mut self, mut case: usize) -> usize {
        let Self { horn, engine, added, changed, .. } = self;
        horn.extend(engine, case, added);
        loop {
            let members = added.members.clone();
            let mut selections = members.iter().rev().filter(|&&at| 2 * at < changed.len());
            let adds_less = |&&at: &&usize| {
                horn.extend(engine, at, added) && added.members.len() < members.len()
            };
            match selections.find(adds_less) {
                Some(&weaker) => case = weaker,
                None => return case,
            }
        }
    }
}

fn obligations(clauses: impl IntoIterator<Item = Clause>) -> Vec<Obligation> {
    let obligation = |clause| Obligation {
        clause,
        allowance: FIRST_ALLOWANCE,
        proof: None,
        has_had_proof: false,
    };
    clauses.into_iter().sorted_by_key(Vec::len).map(obligation).collect()
}
