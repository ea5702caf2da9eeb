//! A *patch*: a set with the case that can be added to X, keeps the rules and lacks the head.
//!
//! It shows that X is no counterexample, and so it does for every set that it can be added to. To
//! serve many, it also takes in the heads of the rules that it would set off in other sets, as far
//! as X allows. Where rules are dense and models few, a patch is close to a model, and some hundreds
//! of them cover all sets.
//!
//! Take the case q, the rules q, a → b and q, c → d, and X = ∅.
//! The patch {q} serves no set that has a without b, or c without d.
//! The patch {q, b, d} serves them all.

use super::engine::Engine;
use super::horn::{Horn, Marks};
use crate::literal::Lit;

pub(super) struct Patcher {
    patch: Marks,
    /// What the closure of X and the patch adds to X.
    added: Marks,
    /// The variables that a rule forbids together with the patch.
    fatal: Marks,
    /// The variables that X does not allow.
    refused: Marks,
    /// The rules whose head is not in that closure.
    waiting: Vec<u32>,
}

impl Patcher {
    pub(super) fn new(variables: usize) -> Self {
        let [patch, added, fatal, refused] = [(); 4].map(|()| Marks::new(variables));
        Self { patch, added, fatal, refused, waiting: Vec::new() }
    }

    /// A patch for the engine's model, in which `case` must lead neither to `head` nor to false.
    /// Unless it `is_wide`, it takes in only what X makes it.
    pub(super) fn grow(
        &mut self,
        horn: &Horn,
        engine: &mut Engine,
        case: usize,
        head: Option<usize>,
        is_wide: bool,
    ) -> &Marks {
        for marks in [&mut self.patch, &mut self.fatal, &mut self.refused] {
            marks.clear();
        }
        self.waiting.clear();
        horn.extend(engine, case, &mut self.added);
        self.patch.insert(case);
        let (mut done, mut tried) = (0, 0);
        loop {
            if let Some(&variable) = self.patch.members.get(done) {
                done += 1;
                self.follow(horn, engine, variable);
            } else if let Some(&rule) = self.waiting.get(tried).filter(|_| is_wide) {
                tried += 1;
                self.try_head(horn, engine, rule, head);
            } else {
                return &self.patch;
            }
        }
    }

    /// Looks at the rules that a new variable of the patch is in.
    fn follow(&mut self, horn: &Horn, engine: &mut Engine, variable: usize) {
        engine.ticks += 2 * horn.triggered[variable].len() as u64;
        for &rule in &horn.triggered[variable] {
            let is_given = |v: usize| self.patch.contains(v) || engine.is_fact(Lit::positive(v));
            let is_present = |v: usize| self.added.contains(v) || engine.holds(Lit::positive(v));
            match horn.head(rule) {
                None => {
                    let mut open = horn.premise(rule).filter(|&v| !is_given(v));
                    if let (Some(last), None) = (open.next(), open.next()) {
                        self.fatal.insert(last);
                    }
                }
                Some(head) if is_given(head) => {}
                Some(head) if horn.premise(rule).all(is_present) => _ = self.patch.insert(head),
                Some(_) => self.waiting.push(rule),
            }
        }
    }

    /// Takes in the head of a rule that may fire, if X allows it.
    fn try_head(&mut self, horn: &Horn, engine: &mut Engine, rule: u32, avoided: Option<usize>) {
        let Some(head) = horn.head(rule) else { return };
        let is_possible = |v: usize| {
            self.patch.contains(v) || !(self.fatal.contains(v) || engine.is_fact(Lit::negative(v)))
        };
        let is_settled =
            [&self.patch, &self.fatal, &self.refused].iter().any(|set| set.contains(head));
        if is_settled || !horn.premise(rule).all(is_possible) {
            return;
        }
        let before = self.added.members.len();
        if engine.holds(Lit::positive(head))
            || (horn.extend_further(engine, head, &mut self.added)
                && !avoided.is_some_and(|avoided| self.added.contains(avoided)))
        {
            self.patch.insert(head);
        } else {
            self.added.truncate(before);
            self.refused.insert(head);
        }
    }
}
