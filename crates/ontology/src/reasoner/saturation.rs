//! The calculus of Kazakov, Krötzsch and Simančík, "The Incredible ELK" (2014). For each conjunction `C`
//! that is asked about, it derives subsumers `C ⊑ D` and links `C →r D`:
//!
//! ```text
//! R₀   C ⊑ each conjunct of C             R⊓⁻  C ⊑ D₁ ⊓ D₂            gives C ⊑ D₁ and C ⊑ D₂
//! R⊤   C ⊑ ⊤                              R⊓⁺  C ⊑ D₁, C ⊑ D₂         gives C ⊑ D₁ ⊓ D₂
//! R⊑   C ⊑ D, D ⊑ E told  gives C ⊑ E     R∃⁻  C ⊑ ∃r.D               gives C →r D ⊓ range(r)
//! R⊥   E →r C, C ⊑ ⊥      gives E ⊑ ⊥     R∃⁺  E →r C, C ⊑ D          gives E ⊑ ∃r.D
//! Rₕ   E →r C, r ⊑ s      gives E →s C    R∘   E →r C →s D, r∘s ⊑ t   gives E →t D
//! R↺   r is reflexive     gives C →r C    R≠   C ⊑ two of a group     gives C ⊑ ⊥
//! ```
//!
//! R⊓⁺ and R∃⁺ build only expressions that have been mentioned, and what they build is not taken
//! apart again. Four more rules go beyond that paper. They are sound, but not complete:
//!
//! ```text
//! Rᵢ   E →r {a}, E has an instance        gives {a} ⊑ range(r) and {a} →r⁻ E
//! Rᵣ   E →r C, C lacks range(r)           gives E →r C ⊓ range(r)
//! R≤   E →r C, E →r {a}, r is functional  gives {a} ⊑ C, if E has an instance and C no name
//! R⁻   E ⊑ ∃r.D, r has an inverse         gives E →r D ⊓ ∃r⁻.E
//! ```
//!
//! Invariant: whatever a rule gives from recorded premises is recorded too, or waits in `todo`.

use std::collections::hash_map::Entry;

use hornpac_core::{Error, Result};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::roles::ByRole;
use super::{BOTTOM, Id, Reasoner, Root, Shape, TOP};
use crate::concept::Name;

/// The size of all that is derived may be this, and some more for each thing that was told. A subsumer
/// counts 1, and that is about 40 bytes.
const LARGEST: usize = 12_000_000;
const SIZE_FOR_EACH_TOLD: usize = 40;
const SIZE_OF_LINK: usize = 2;
const SIZE_OF_CONTEXT: usize = 10;

/// All that has been derived.
#[derive(Clone, Debug, Default)]
pub(super) struct Saturation {
    pub(super) contexts: Vec<Context>,
    roots: FxHashMap<Key, Root>,
    /// Each link, and whether it is a step: one that transitivity was not needed for.
    links: FxHashMap<Link, bool>,
    pub(super) todo: Vec<Derived>,
    /// The least individual that is impossible, other than through an edge to one that is.
    pub(super) culprit: Option<Name>,
    /// How many individuals have their roots.
    pub(super) realized: usize,
    pub(super) size: usize,
    /// The part of the size that is due to questions.
    pub(super) remembered: usize,
}

/// What a context is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) standing: Standing,
    /// The one conjunct that it was made for, or else ⊤.
    core: Id,
    /// Sorted.
    pub(super) conjuncts: Vec<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Standing {
    /// It is only asked about, and may have no instance.
    Supposed,
    /// An individual needs an instance of it.
    Needed,
    Individual(Name),
}

#[derive(Clone, Debug)]
pub(super) struct Context {
    pub(super) key: Key,
    /// Each with whether it has been taken apart.
    subsumers: FxHashMap<Id, bool>,
    /// Those subsumers that are fillers, for R∃⁺.
    fillers: Vec<Id>,
    /// The groups of which it has a member, for R≠.
    groups: FxHashSet<usize>,
    /// The links from R∃⁻ and Rᵣ. A model must have those, or ones that are as good.
    pub(super) needs: Vec<(Name, Root)>,
    pub(super) successors: ByRole<Root>,
    predecessors: ByRole<Root>,
    /// Where the steps to it start, for transitive roles.
    steps: ByRole<Root>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Link {
    from: Root,
    role: Name,
    to: Root,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Derived {
    Told(Root, Id),
    /// A subsumer from R⊓⁺, R∃⁺ or R⊥.
    Composed(Root, Id),
    Link(Link),
    Step(Link),
}

use Derived::{Composed, Told};

impl Context {
    pub(super) fn has(&self, subsumer: Id) -> bool {
        self.subsumers.contains_key(&subsumer)
    }

    pub(super) fn subsumers(&self) -> impl Iterator<Item = Id> {
        self.subsumers.keys().copied()
    }

    fn all_predecessors(&self) -> impl Iterator<Item = Root> {
        self.predecessors.lists().flat_map(|(_, starts)| starts).copied()
    }
}

impl Reasoner {
    pub(super) fn saturate(&mut self) -> Result<()> {
        for step in 0u64.. {
            if step % 1024 == 0 {
                self.cancel.check()?;
                self.check_size()?;
            }
            match self.state.todo.pop() {
                Some(Told(root, id)) => self.subsume(root, id, true),
                Some(Composed(root, id)) => self.subsume(root, id, false),
                Some(Derived::Link(link)) => self.follow_link(link),
                Some(Derived::Step(link)) => self.follow_step(link),
                None => break,
            }
        }
        debug_assert!(self.state.contexts.last().is_none_or(|last| last.has(TOP)));
        Ok(())
    }

    fn check_size(&self) -> Result<()> {
        if self.state.size > LARGEST + SIZE_FOR_EACH_TOLD * self.told
            || self.roles.has_too_many_ranges
        {
            let cause = "the ontology entails millions of facts more than it states, which is past the limit; look for a very long chain of subclasses or of transitive edges";
            return Err(Error::Invalid(cause.into()));
        }
        Ok(())
    }

    fn key_of_question(&self, conjuncts: Vec<Id>) -> Key {
        let core = conjuncts.iter().copied().exactly_one().unwrap_or(TOP);
        let standing = match self.expressions[core].shape {
            Shape::Individual(name) => Standing::Individual(name),
            _ => Standing::Supposed,
        };
        Key { standing, core, conjuncts }
    }

    pub(super) fn known_root(&self, conjuncts: &[Id]) -> Option<Root> {
        self.state.roots.get(&self.key_of_question(conjuncts.into())).copied()
    }

    pub(super) fn root_of_question(&mut self, conjuncts: Vec<Id>) -> Root {
        self.root(self.key_of_question(conjuncts))
    }

    pub(super) fn root_of_individual(&mut self, individual: Name) -> Root {
        let id = self.intern(Shape::Individual(individual));
        self.root_of_question(vec![id])
    }

    fn root(&mut self, key: Key) -> Root {
        let root = self.state.contexts.len();
        let key = match self.state.roots.entry(key) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(new) => new.insert_entry(root).key().clone(),
        };
        // R₀ and R⊤
        self.state.todo.extend(key.conjuncts.iter().chain(&[TOP]).map(|&id| Told(root, id)));
        let (subsumers, fillers, groups, needs, successors, predecessors, steps) =
            Default::default();
        let context =
            Context { key, subsumers, fillers, groups, needs, successors, predecessors, steps };
        self.state.contexts.push(context);
        self.state.size += SIZE_OF_CONTEXT;
        // R↺
        for &role in &self.roles.reflexive {
            self.state.derive(Link { from: root, role, to: root }, false);
        }
        root
    }

    fn subsume(&mut self, root: Root, id: Id, is_told: bool) {
        let subsumers = &mut self.state.contexts[root].subsumers;
        let known = subsumers.len();
        let is_taken_apart = subsumers.entry(id).or_insert(false);
        let is_first_telling = is_told && !std::mem::replace(is_taken_apart, true);
        if subsumers.len() > known {
            self.state.size += 1;
            self.compose(root, id);
        }
        if is_first_telling {
            self.decompose(root, id);
        }
    }

    fn decompose(&mut self, root: Root, id: Id) {
        match self.expressions[id].shape {
            // R⊓⁻
            Shape::And(a, b) => self.state.todo.extend([Told(root, a), Told(root, b)]),
            // R∃⁻
            Shape::Exists(role, filler) => {
                if let Shape::Individual(individual) = self.expressions[filler].shape {
                    return self.add_edge(root, role, individual);
                }
                let mut conjuncts = vec![filler];
                // R⁻
                let own = self.state.contexts[root].key.core;
                for inverse in self.roles.inverses.of(role).to_vec() {
                    conjuncts.push(self.intern(Shape::Exists(inverse, own)));
                }
                self.add_need(root, role, filler, conjuncts);
            }
            Shape::Individual(individual) => {
                for (role, object) in self.individuals[&individual].clone() {
                    self.add_edge(root, role, object);
                }
            }
            // The blame goes back as far as the nearest individual.
            Shape::Bottom => {
                let Saturation { contexts, todo, culprit, .. } = &mut self.state;
                match contexts[root].key.standing {
                    Standing::Individual(name) => {
                        *culprit = Some(culprit.map_or(name, |other| other.min(name)));
                    }
                    _ => todo
                        .extend(contexts[root].all_predecessors().map(|from| Told(from, BOTTOM))),
                }
            }
            Shape::Top | Shape::Class(_) => {}
        }
    }

    fn add_edge(&mut self, from: Root, role: Name, object: Name) {
        let to = self.root_of_individual(object);
        self.add_step(Link { from, role, to });
    }

    /// Links `from` to the conjunction of `conjuncts` and the ranges of `role`.
    fn add_need(&mut self, from: Root, role: Name, core: Id, mut conjuncts: Vec<Id>) {
        conjuncts.extend(self.roles.ranges.of(role));
        conjuncts.sort_unstable();
        conjuncts.dedup();
        let standing = match self.state.contexts[from].key.standing {
            Standing::Supposed => Standing::Supposed,
            _ => Standing::Needed,
        };
        let to = self.root(Key { standing, core, conjuncts });
        if standing == Standing::Needed {
            self.state.contexts[from].needs.push((role, to));
        }
        self.add_step(Link { from, role, to });
    }

    fn add_step(&mut self, link: Link) {
        self.state.derive(link, !self.roles.transitive.is_empty());
    }

    /// Applies the rules of which a new subsumer is a premise.
    fn compose(&mut self, root: Root, id: Id) {
        let expression = &mut self.expressions[id];
        let Saturation { contexts, todo, .. } = &mut self.state;
        let context = &mut contexts[root];
        debug_assert!(context.has(id), "it is recorded before it is used");
        expression.holders.push(root);
        // R⊑
        let told = expression.told.iter().filter(|&&(_, axiom)| self.is_active[axiom]);
        todo.extend(told.map(|&(superclass, _)| Told(root, superclass)));
        // R⊓⁺, through the shorter list
        if expression.conjunctions.len() < context.subsumers.len() {
            let whole = expression.conjunctions.iter().filter(|&(&other, _)| context.has(other));
            todo.extend(whole.map(|(_, &conjunction)| Composed(root, conjunction)));
        } else {
            let whole = context.subsumers().filter_map(|other| expression.conjunctions.get(&other));
            todo.extend(whole.map(|&conjunction| Composed(root, conjunction)));
        }
        // R≠
        if !expression.groups.iter().all(|&group| context.groups.insert(group)) {
            todo.push(Told(root, BOTTOM));
        }
        // R∃⁺
        if !expression.restrictions.is_empty() {
            context.fillers.push(id);
            for (role, starts) in context.predecessors.lists() {
                if let Some(&restriction) = expression.restrictions.get(&role) {
                    todo.extend(starts.iter().map(|&from| Composed(from, restriction)));
                }
            }
        }
        // R⊥
        if id == BOTTOM {
            todo.extend(context.all_predecessors().map(|from| Composed(from, BOTTOM)));
        }
    }

    /// Composes a new expression wherever its parts have been derived.
    pub(super) fn introduce(&mut self, id: Id) {
        let Saturation { contexts, todo, .. } = &mut self.state;
        match self.expressions[id].shape {
            // R⊓⁺
            Shape::And(a, b) => {
                self.expressions[a].conjunctions.insert(b, id);
                self.expressions[b].conjunctions.insert(a, id);
                let [first, second] = [a, b].map(|part| &self.expressions[part].holders);
                let (holders, other) =
                    if first.len() < second.len() { (first, b) } else { (second, a) };
                let holders = holders.iter().filter(|&&root| contexts[root].has(other));
                todo.extend(holders.map(|&root| Composed(root, id)));
            }
            // R∃⁺
            Shape::Exists(role, filler) => {
                let expression = &mut self.expressions[filler];
                expression.restrictions.insert(role, id);
                for &root in &expression.holders {
                    let context = &mut contexts[root];
                    if expression.restrictions.len() == 1 {
                        context.fillers.push(filler);
                    }
                    todo.extend(
                        context.predecessors.of(role).iter().map(|&from| Composed(from, id)),
                    );
                }
            }
            _ => {}
        }
    }

    /// Applies the rules of which a new link is a premise.
    fn follow_link(&mut self, link @ Link { from, role, to }: Link) {
        let Saturation { contexts, todo, .. } = &mut self.state;
        contexts[from].successors.push(role, to);
        contexts[to].predecessors.push(role, from);
        // R∃⁺
        let fillers = contexts[to].fillers.iter().map(|&filler| &self.expressions[filler]);
        let restrictions = fillers.filter_map(|filler| filler.restrictions.get(&role));
        todo.extend(restrictions.map(|&restriction| Composed(from, restriction)));
        // R⊥
        match (contexts[to].subsumers.get(&BOTTOM), contexts[to].key.standing) {
            (Some(true), Standing::Supposed | Standing::Needed) => todo.push(Told(from, BOTTOM)),
            (Some(_), _) => todo.push(Composed(from, BOTTOM)),
            (None, _) => {}
        }
        self.apply_ranges(link);
        self.restate(link, false);
        if self.roles.functional.contains(&role) {
            self.identify_successors(link);
        }
        // R∘, with this link as the first and as the second
        let (contexts, mut composed) = (&self.state.contexts, Vec::new());
        for &[second, role] in self.roles.continued.of(role) {
            composed.extend(contexts[to].successors.of(second).iter().map(|&to| Link {
                from,
                role,
                to,
            }));
        }
        for &[first, role] in self.roles.preceded.of(role) {
            let starts = contexts[from].predecessors.of(first).iter();
            composed.extend(starts.map(|&from| Link { from, role, to }));
        }
        composed.into_iter().for_each(|link| self.add_step(link));
        // Transitivity puts only a step before a link, so that a path takes quadratic time.
        for from in self.state.contexts[from].steps.of(role).to_vec() {
            self.state.derive(Link { from, role, to }, false);
        }
    }

    fn follow_step(&mut self, link @ Link { from, role, to }: Link) {
        self.restate(link, true);
        if self.roles.transitive.contains(&role) {
            self.state.contexts[to].steps.push(role, from);
            for to in self.state.contexts[to].successors.of(role).to_vec() {
                self.state.derive(Link { from, role, to }, false);
            }
        }
    }

    /// Whether a link is known to end at one individual, which it then says something about.
    fn is_about_individual(&self, Link { from, to, .. }: Link) -> bool {
        let [from, to] = [from, to].map(|root| self.state.contexts[root].key.standing);
        from != Standing::Supposed && matches!(to, Standing::Individual(_))
    }

    fn apply_ranges(&mut self, link @ Link { from, role, to }: Link) {
        let (ranges, key) = (self.roles.ranges.of(role), &self.state.contexts[to].key);
        if self.is_about_individual(link) {
            // Rᵢ
            self.state.todo.extend(ranges.iter().map(|&range| Told(to, range)));
        } else if ranges.iter().any(|range| key.conjuncts.binary_search(range).is_err()) {
            // Rᵣ
            self.add_need(from, role, key.core, key.conjuncts.clone());
        }
    }

    /// R≤
    fn identify_successors(&mut self, Link { from, role, to }: Link) {
        let Saturation { contexts, todo, .. } = &mut self.state;
        for &other in contexts[from].successors.of(role) {
            for [named, needed] in [[to, other], [other, to]] {
                let standings = [named, needed].map(|root| contexts[root].key.standing);
                if let [Standing::Individual(_), Standing::Needed] = standings {
                    todo.extend(contexts[needed].key.conjuncts.iter().map(|&id| Told(named, id)));
                }
            }
        }
    }

    /// Derives the links that say the same with other roles.
    fn restate(&mut self, link @ Link { from, role, to }: Link, is_step: bool) {
        // Rₕ
        for &role in self.roles.wider.of(role) {
            self.state.derive(Link { from, role, to }, is_step);
        }
        // Rᵢ
        if self.is_about_individual(link) {
            for &role in self.roles.inverses.of(role) {
                self.state.derive(Link { from: to, role, to: from }, is_step);
            }
        }
    }
}

impl Saturation {
    fn derive(&mut self, link: Link, is_step: bool) {
        let was_step = self.links.entry(link).or_insert_with(|| {
            self.size += SIZE_OF_LINK;
            self.todo.push(Derived::Link(link));
            false
        });
        if is_step && !std::mem::replace(was_step, true) {
            self.todo.push(Derived::Step(link));
        }
    }
}
