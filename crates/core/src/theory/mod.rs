//! A set of rules, indexed for forward chaining.
//!
//! The closure of ∅ is kept up to date, so no other closure repeats that work. Each rule that has
//! not fired for ∅ is listed under exactly one variable of its premise that is not such a fact, or
//! among the rivals if it is a conflict between two.

mod chainer;
mod clauses;
mod forms;
mod literals;
mod matrix;
mod pairs;
mod premise;
mod propagator;
mod rivals;
mod thinning;

pub(crate) use chainer::Chainer;
use clauses::Clauses;
pub use forms::Form;
use itertools::Itertools;
use matrix::Matrix;
pub use pairs::PairCounts;
use rivals::Rivals;
pub(crate) use thinning::parents_first;

use crate::{Rule, VarSet};

/// A rule's place in its theory. It stays the same while other rules come and go.
pub(crate) type RuleId = usize;

/// A rule that waits for one variable. `next` is another that it needs, or the same one if none.
#[derive(Clone, Copy, Debug)]
struct Watch {
    rule: u32,
    next: u32,
}

/// A Horn theory: rules over the variables `0..n`.
///
/// ```
/// use hornpac_core::{Rule, Theory, VarSet};
///
/// let theory = Theory::of(3, [Rule::new([0], [1]), Rule::conflict([1, 2])]);
/// assert_eq!(theory.closure(&VarSet::of(3, [0])), Some(VarSet::of(3, [0, 1])));
/// assert!(theory.entails(&Rule::conflict([0, 2])));
/// ```
#[derive(Clone, Debug)]
pub struct Theory {
    rules: Vec<Option<Rule>>,
    len: usize,
    watches: Vec<Vec<Watch>>,
    rivals: Rivals,
    /// How many rules conclude each variable.
    conclusions: Vec<u32>,
    facts: VarSet,
    /// Variables that a single rule declares false.
    dead: VarSet,
    contradictory: bool,
    matrix: Option<Matrix>,
    /// In a theory of literals, it takes the place of the other indexes.
    clauses: Option<Box<Clauses>>,
}

impl Theory {
    /// The theory without rules.
    pub fn new(variables: usize) -> Self {
        Self {
            rules: Vec::new(),
            len: 0,
            watches: vec![Vec::new(); variables],
            rivals: Rivals::new(variables),
            conclusions: vec![0; variables],
            facts: VarSet::empty(variables),
            dead: VarSet::empty(variables),
            contradictory: false,
            matrix: Matrix::new(variables),
            clauses: None,
        }
    }

    /// The theory of `rules`. Panics if one names a variable outside `0..variables`.
    pub fn of(variables: usize, rules: impl IntoIterator<Item = Rule>) -> Self {
        let mut theory = Self::new(variables);
        theory.extend(rules);
        theory
    }

    /// The size of the vocabulary.
    pub fn variables(&self) -> usize {
        self.watches.len()
    }

    /// The number of rules.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rules.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The rules, in the order in which they were added.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().flatten()
    }

    /// Adds a rule. Panics if it names a variable outside the vocabulary.
    pub fn push(&mut self, rule: Rule) {
        self.insert(rule);
    }

    /// The least model of the rules that contains `set`, or `None` if false follows.
    pub fn closure(&self, set: &VarSet) -> Option<VarSet> {
        let mut chainer = Chainer::new(self.variables());
        chainer.close(self, set).then(|| chainer.closure().clone())
    }

    /// Whether `set` violates no rule.
    pub fn is_model(&self, set: &VarSet) -> bool {
        if self.has_negations() {
            return self.closure(set).as_ref() == Some(set);
        }
        self.rules().all(|rule| !rule.is_refuted_by(set))
    }

    /// Whether `rule` follows from the rules.
    pub fn entails(&self, rule: &Rule) -> bool {
        self.entailment()(rule)
    }

    /// [`entails`](Self::entails) for many rules: the function keeps its working memory.
    pub fn entailment(&self) -> impl FnMut(&Rule) -> bool + '_ {
        let mut chainer = Chainer::new(self.variables());
        move |rule| chainer.entails(self, rule)
    }

    /// For many rules: the part of each that does not follow, if there is one.
    pub fn remainder(&self) -> impl FnMut(&Rule) -> Option<Rule> + '_ {
        let mut chainer = Chainer::new(self.variables());
        move |rule| {
            (!chainer.entails(self, rule)).then(|| {
                let is_new = |variable: &usize| !chainer.closure().contains(*variable);
                let conclusion = rule.conclusion().map(|side| side.iter().copied().filter(is_new));
                Rule::with_conclusion(rule.premise().iter().copied(), conclusion)
            })
        }
    }

    /// A model that violates the first of `rules` that does not follow, if there is one.
    pub fn violation<'a>(&self, rules: impl IntoIterator<Item = &'a Rule>) -> Option<VarSet> {
        let mut chainer = Chainer::new(self.variables());
        rules.into_iter().find(|rule| !chainer.entails(self, rule))?;
        Some(chainer.closure().clone())
    }

    /// What holds in every model. Meaningless if there is none.
    pub(crate) fn facts(&self) -> &VarSet {
        &self.facts
    }

    /// Whether whole sets are closed faster than variable by variable.
    #[inline]
    pub(crate) fn is_dense(&self) -> bool {
        self.matrix.as_ref().is_some_and(Matrix::is_dense)
    }

    /// The place of the next rule to be added.
    pub(crate) fn next_id(&self) -> RuleId {
        self.rules.len()
    }

    #[inline]
    pub(crate) fn get(&self, id: RuleId) -> Option<&Rule> {
        self.rules[id].as_ref()
    }

    pub(crate) fn insert(&mut self, rule: Rule) -> RuleId {
        assert!(
            rule.variables().all(|v| v < self.variables()),
            "a variable is outside the vocabulary"
        );
        for head in rule.heads().flatten() {
            self.conclusions[head] += 1;
        }
        let id = self.rules.len();
        if let Some(matrix) = &mut self.matrix {
            matrix.insert(id, &rule);
        }
        let facts = self.clauses.as_mut().map(|clauses| clauses.insert(&rule));
        self.rules.push(Some(rule));
        self.len += 1;
        match facts {
            Some(facts) => self.add_facts(facts),
            None => self.index(id),
        }
        id
    }

    pub(crate) fn remove(&mut self, id: RuleId) {
        let Some(rule) = self.rules[id].take() else { return };
        self.len -= 1;
        if let Some(matrix) = &mut self.matrix {
            matrix.remove(id, &rule);
        }
        for head in rule.heads().flatten() {
            self.conclusions[head] -= 1;
        }
        if let Some(clauses) = &mut self.clauses {
            return clauses.remove(id);
        }
        if self.facts.contains_all(rule.premise()) {
            return self.reindex();
        }
        for &variable in rule.premise() {
            let watches = &mut self.watches[variable];
            if let Some(place) = watches.iter().position(|watch| watch.rule as usize == id) {
                watches.swap_remove(place);
                self.dead.remove(variable);
                return;
            }
        }
        if let Some((a, b)) =
            rule.premise().iter().filter(|&&v| !self.facts.contains(v)).collect_tuple()
        {
            self.rivals.remove(*a, *b, id);
        }
    }

    fn reindex(&mut self) {
        self.watches.fill(Vec::new());
        self.rivals = Rivals::new(self.variables());
        self.facts.clear();
        self.dead.clear();
        self.contradictory = false;
        for id in 0..self.rules.len() {
            self.index(id);
        }
    }

    /// Lists a rule under a variable, or fires it and lists anew the rules that this wakes.
    fn index(&mut self, id: RuleId) {
        let mut woken = Vec::new();
        let mut current = Some(id);
        while let Some(id) = current.take().or_else(|| woken.pop()) {
            let Some(rule) = &self.rules[id] else { continue };
            let open = rule.premise().iter().copied().filter(|&v| !self.facts.contains(v));
            if let (None, Some((a, b))) = (rule.conclusion(), open.clone().collect_tuple()) {
                self.rivals.insert(a, b, id);
                continue;
            }
            // A variable that few rules conclude is in few closures.
            let cost = |&v: &usize| {
                (self.watches[v].len() as u64 + 1) * u64::from(self.conclusions[v] + 1)
            };
            if let Some(watched) = open.clone().min_by_key(cost) {
                let next = open.filter(|&v| v != watched).min_by_key(cost).unwrap_or(watched);
                self.watches[watched].push(Watch { rule: id as u32, next: next as u32 });
                if next == watched && rule.conclusion().is_none() {
                    self.dead.insert(watched);
                }
                continue;
            }
            self.contradictory |= rule.conclusion().is_none();
            for head in rule.heads().flatten().filter(|&head| self.facts.insert(head)) {
                woken.extend(self.watches[head].drain(..).map(|watch| watch.rule as usize));
                woken.extend(self.rivals.take(head));
            }
        }
    }
}

impl Extend<Rule> for Theory {
    fn extend<I: IntoIterator<Item = Rule>>(&mut self, rules: I) {
        for rule in rules {
            self.push(rule);
        }
    }
}
