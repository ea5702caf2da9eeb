//! The demand that a patch does not serve the set X: it has the head, or X with it breaks a rule.
//!
//! Invariant: X is a model of the rules, so only rules whose premise meets the patch can break.
//!
//! Take the patch {q} and the rules q, a → b and q, c → false.
//! The demand is for the head q, or a without b, or c.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::engine::Engine;
use super::horn::{Horn, Marks};
use crate::literal::Lit;

/// What the demands of one question share.
pub(super) struct Escapes {
    /// For each variable of some patch: the literal which says that it is the head.
    heads: FxHashMap<usize, Lit>,
    conjunctions: FxHashMap<Vec<Lit>, Lit>,
    /// The variables that unit propagation rules out after the patch.
    fatal: Marks,
}

impl Escapes {
    pub(super) fn new(variables: usize) -> Self {
        let (heads, conjunctions) = Default::default();
        Self { heads, conjunctions, fatal: Marks::new(variables) }
    }

    pub(super) fn drop_question(&mut self) {
        (self.heads, self.conjunctions) = Default::default();
    }

    /// The variables of all patches.
    pub(super) fn patched(&self) -> Vec<usize> {
        self.heads.keys().copied().collect()
    }

    /// The head of the engine's model; `None` is false.
    pub(super) fn head(&self, engine: &Engine) -> Option<usize> {
        self.heads.iter().find(|&(_, &lit)| engine.holds(lit)).map(|(&variable, _)| variable)
    }

    /// The engine must be settled, and `patch` together with its facts a model of the rules. If the
    /// patch is for another variable than a case, which X lacks anyway, X may have that one `instead`.
    pub(super) fn demand(
        &mut self,
        horn: &Horn,
        engine: &mut Engine,
        patch: &Marks,
        instead: Option<usize>,
    ) {
        let mut options = self.find_fatal(horn, engine, patch);
        options.extend(instead.map(Lit::positive));
        let mut broken = Vec::new();
        for &variable in &patch.members {
            engine.ticks += horn.triggered[variable].len() as u64;
            for &rule in &horn.triggered[variable] {
                let is_given = |v: usize| patch.contains(v) || engine.holds(Lit::positive(v));
                let is_possible = |v: usize| {
                    patch.contains(v) || !(self.fatal.contains(v) || engine.holds(Lit::negative(v)))
                };
                if horn.head(rule).is_some_and(is_given)
                    || !horn.premise(rule).all(is_possible)
                    || horn.premise(rule).find(|&v| patch.contains(v)) != Some(variable)
                {
                    continue;
                }
                broken.clear();
                broken.extend(horn.premise(rule).filter(|&v| !is_given(v)).map(Lit::positive));
                let is_open =
                    |&v: &usize| !self.fatal.contains(v) && !engine.holds(Lit::negative(v));
                broken.extend(horn.head(rule).filter(is_open).map(Lit::negative));
                options.push(self.all_of(engine, &broken));
            }
            options.push(*self.heads.entry(variable).or_insert_with(|| {
                let head = engine.new_head();
                engine.add(&[!head, Lit::negative(variable)]);
                head
            }));
        }
        options.sort_unstable();
        options.dedup();
        engine.demand(options);
    }

    /// Finds the fatal variables, and returns enough of them that X has one of these if it has any.
    fn find_fatal(&mut self, horn: &Horn, engine: &mut Engine, patch: &Marks) -> Vec<Lit> {
        self.fatal.clear();
        let is_given = |v: usize| patch.contains(v) || engine.holds(Lit::positive(v));
        let (mut options, mut ticks) = (Vec::new(), 0);
        let mut visit = |rules: &[u32], fatal: &mut Marks| {
            ticks += rules.len() as u64;
            for &rule in rules {
                if horn.head(rule).is_none_or(|head| fatal.contains(head))
                    && let Ok(last) = horn.premise(rule).filter(|&v| !is_given(v)).exactly_one()
                    && fatal.insert(last)
                    // Otherwise X has the rule's head too.
                    && horn.premise(rule).any(|v| patch.contains(v))
                {
                    options.push(Lit::positive(last));
                }
            }
        };
        for &variable in &patch.members {
            visit(&horn.triggered[variable], &mut self.fatal);
        }
        let mut done = 0;
        while let Some(&variable) = self.fatal.members.get(done) {
            done += 1;
            visit(&horn.concluding[variable], &mut self.fatal);
        }
        engine.ticks += ticks;
        options
    }

    /// A variable that is true only if all `literals` are. The first is positive.
    fn all_of(&mut self, engine: &mut Engine, literals: &[Lit]) -> Lit {
        if let [only] = *literals {
            return only;
        }
        if let Some(&all) = self.conjunctions.get(literals) {
            return all;
        }
        let all = engine.new_variable();
        for &lit in literals {
            engine.add(&[!all, lit]);
        }
        self.conjunctions.insert(literals.to_vec(), all);
        all
    }
}
