//! Clauses which say that the set X and one more variable, the *case*, lead to the head or to false.
//!
//! The *base* is what the case adds to the variables that X is known to have. The *cone* holds some
//! variables that it may add beyond those. Each of them, if it is added, demands the body of a rule
//! that concludes it (Clark 1978). The *goal* demands that the head is added, or that a rule fires
//! which concludes false or leaves the cone.
//!
//! Invariant: if the case leads to the head or to false, the clauses can be satisfied. They allow
//! more: a rule that leaves the cone may lead nowhere, and variables may support each other in a
//! loop. A wider cone mends the first, and a loop formula the second (Lin and Zhao 2004).
//!
//! Take the case q and the rules q, a → b and b, c → false.
//! With an empty cone, the goal demands the head q, or a without b.
//! With the cone {b}, it demands the head q, or that b is added and is the head or meets c.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::engine::Engine;
use super::horn::{Horn, Marks};
use crate::literal::Lit;

/// A variable of a cone.
struct Node {
    /// The case adds it to X.
    added: Lit,
    /// X has it, or the case adds it.
    present: Option<Lit>,
    supports: Vec<Support>,
}

struct Support {
    rule: u32,
    body: Lit,
    /// Whether its premise meets the base.
    is_rooted: bool,
}

/// The encoding of one case.
pub(super) struct Derivation {
    pub(super) goal: Lit,
    pub(super) width: usize,
    cone: FxHashMap<usize, Node>,
}

/// What the encodings of one question share.
pub(super) struct Encoder {
    /// For each variable that may be the head: the literal which says so.
    heads: FxHashMap<usize, Lit>,
    conjunctions: FxHashMap<Vec<Lit>, Lit>,
    base: Marks,
    cone: Marks,
    /// The variables that contradict the base.
    fatal: Marks,
    /// The variables of all bases and cones. Only rules about them can spoil a proof.
    pub(super) touched: Marks,
}

impl Encoder {
    pub(super) fn new(variables: usize) -> Self {
        let [base, cone, fatal, touched] = [(); 4].map(|()| Marks::new(variables));
        let (heads, conjunctions) = Default::default();
        Self { heads, conjunctions, base, cone, fatal, touched }
    }

    pub(super) fn drop_question(&mut self) {
        (self.heads, self.conjunctions) = Default::default();
        self.touched.clear();
    }

    /// The head of the engine's model; `None` is false.
    pub(super) fn head(&self, engine: &Engine) -> Option<usize> {
        self.heads.iter().find(|&(_, &lit)| engine.holds(lit)).map(|(&variable, _)| variable)
    }

    /// Encodes a case with a cone of at most `width` variables. The engine must be settled, and the
    /// case consistent with its facts.
    pub(super) fn encode(
        &mut self,
        horn: &Horn,
        engine: &mut Engine,
        case: usize,
        width: usize,
    ) -> Derivation {
        let is_consistent = horn.extend(engine, case, &mut self.base);
        assert!(is_consistent, "the case was consistent with a model of these facts");
        let mut options = self.find_fatal(horn, engine);
        let rules = self.find_cone(horn, engine, width);
        let mut cone = FxHashMap::default();
        for &variable in &self.cone.members {
            let added = engine.new_variable();
            cone.insert(variable, Node { added, present: None, supports: Vec::new() });
        }
        for rule in rules {
            let is_rooted = horn.premise(rule).any(|v| self.base.contains(v));
            let mut body = self.body(horn, engine, &mut cone, rule, is_rooted);
            let head = horn.head(rule).filter(|&head| !self.fatal.contains(head));
            if let Some(node) = head.and_then(|head| cone.get_mut(&head)) {
                node.supports.push(Support { rule, body: self.all_of(engine, body), is_rooted });
            } else {
                body.extend(head.map(Lit::negative));
                options.push(self.all_of(engine, body));
            }
        }
        for variable in [&self.base.members[..], &self.cone.members].concat() {
            self.touched.insert(variable);
            let head = *self.heads.entry(variable).or_insert_with(|| {
                let head = engine.new_head();
                engine.add(&[!head, Lit::negative(variable)]);
                head
            });
            let Some(node) = cone.get(&variable) else {
                options.push(head);
                continue;
            };
            engine.demand(node.added, &distinct(node.supports.iter().map(|it| it.body)));
            engine.add(&[!node.added, Lit::negative(variable)]);
            options.push(self.all_of(engine, vec![head, node.added]));
        }
        let goal = engine.new_variable();
        engine.demand(goal, &distinct(options));
        engine.add(&[goal]);
        Derivation { goal, width, cone }
    }

    /// Finds what unit propagation rules out after the base, and returns the ways for X to have
    /// some of that.
    fn find_fatal(&mut self, horn: &Horn, engine: &mut Engine) -> Vec<Lit> {
        let Self { base, fatal, .. } = self;
        fatal.clear();
        let is_given = |v: usize| base.contains(v) || engine.holds(Lit::positive(v));
        let (mut options, mut ticks) = (Vec::new(), 0);
        let mut visit = |rules: &[u32], fatal: &mut Marks| {
            ticks += rules.len() as u64;
            for &rule in rules {
                if horn.head(rule).is_none_or(|head| fatal.contains(head))
                    && let Ok(last) = horn.premise(rule).filter(|&v| !is_given(v)).exactly_one()
                    && fatal.insert(last)
                    // Otherwise X has the rule's head too.
                    && horn.premise(rule).any(|v| base.contains(v))
                {
                    options.push(Lit::positive(last));
                }
            }
        };
        for variable in engine.members().chain(base.members.iter().copied()) {
            visit(&horn.triggered[variable], fatal);
        }
        let mut done = 0;
        while let Some(&variable) = fatal.members.get(done) {
            done += 1;
            visit(&horn.concluding[variable], fatal);
        }
        engine.ticks += ticks;
        options
    }

    /// Finds the cone, breadth first, and returns the rules that the case may make fire.
    fn find_cone(&mut self, horn: &Horn, engine: &mut Engine, width: usize) -> Vec<u32> {
        let Self { base, cone, fatal, .. } = self;
        cone.clear();
        let (mut rules, mut done) = (Vec::new(), 0);
        while let Some(&variable) =
            base.members.get(done).or_else(|| cone.members.get(done - base.members.len()))
        {
            done += 1;
            engine.ticks += horn.triggered[variable].len() as u64;
            for &rule in &horn.triggered[variable] {
                let is_given = |v: usize| base.contains(v) || engine.holds(Lit::positive(v));
                let is_possible = |v: usize| {
                    base.contains(v)
                        || cone.contains(v)
                        || !(fatal.contains(v) || engine.holds(Lit::negative(v)))
                };
                if horn.head(rule).is_some_and(is_given) || !horn.premise(rule).all(is_possible) {
                    continue;
                }
                rules.push(rule);
                if let Some(head) = horn.head(rule)
                    && !fatal.contains(head)
                    && cone.members.len() < width
                {
                    cone.insert(head);
                }
            }
        }
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// The literals which say that a rule's premise holds after the case.
    fn body(
        &self,
        horn: &Horn,
        engine: &mut Engine,
        cone: &mut FxHashMap<usize, Node>,
        rule: u32,
        is_rooted: bool,
    ) -> Vec<Lit> {
        // X is closed, so the rule gives nothing unless some of its premise is added.
        let is_sole = !is_rooted && horn.premise(rule).filter(|&v| self.cone.contains(v)).count() == 1;
        let mut body = Vec::new();
        for variable in horn.premise(rule).filter(|&v| !self.base.contains(v)) {
            let member = Lit::positive(variable);
            match self.cone.contains(variable).then(|| cone.get_mut(&variable)).flatten() {
                None => body.extend((!engine.holds(member)).then_some(member)),
                Some(node) if is_sole || engine.holds(!member) => body.push(node.added),
                Some(node) => body.push(*node.present.get_or_insert_with(|| {
                    let present = engine.new_variable();
                    engine.demand(present, &[member, node.added]);
                    engine.add(&[!member, present]);
                    engine.add(&[!node.added, present]);
                    present
                })),
            }
        }
        body
    }

    /// A variable that is true only if all `literals` are. Each negative one comes with another.
    fn all_of(&mut self, engine: &mut Engine, literals: Vec<Lit>) -> Lit {
        if let [only] = literals[..] {
            return only;
        }
        *self.conjunctions.entry(literals).or_insert_with_key(|literals| {
            let all = engine.new_variable();
            for &lit in literals {
                engine.add(&[!all, lit]);
            }
            all
        })
    }

    /// Forbids a loop of variables that the engine's model claims to be added, and that are not in
    /// `added`. Tells whether there was one.
    pub(super) fn forbid_loop(
        &mut self,
        horn: &Horn,
        engine: &mut Engine,
        derivation: &Derivation,
        added: &Marks,
    ) -> bool {
        let cone = &derivation.cone;
        let is_unfounded =
            |v: &usize| !added.contains(*v) && cone.get(v).is_some_and(|it| engine.holds(it.added));
        let Some(first) = cone.keys().copied().filter(is_unfounded).min() else { return false };
        let reach = |start: usize| {
            let (mut members, mut seen, mut done) = (vec![start], FxHashSet::from_iter([start]), 0);
            while let Some(variable) = members.get(done) {
                done += 1;
                for support in cone[variable].supports.iter().filter(|it| engine.holds(it.body)) {
                    let cause = horn.premise(support.rule).find(is_unfounded);
                    members.extend(cause.filter(|&cause| seen.insert(cause)));
                }
            }
            members
        };
        // What only hangs on a loop would weaken its formula.
        let mut members = reach(first);
        while let inner = reach(members[members.len() - 1])
            && inner.len() < members.len()
        {
            members = inner;
        }
        members.sort_unstable();

        engine.ticks += cone.len() as u64;
        engine.settle();
        let is_inside = |v: &usize| members.binary_search(v).is_ok();
        let mut options = Vec::new();
        for support in members.iter().flat_map(|variable| &cone[variable].supports) {
            let premise = horn.premise(support.rule);
            // The first of the loop to be added needs the others from X, and a cause from outside.
            if support.is_rooted || premise.clone().any(|v| cone.contains_key(&v) && !is_inside(&v)) {
                let inside = premise.filter(is_inside).map(Lit::positive);
                options.push(self.all_of(engine, inside.chain([support.body]).collect()));
            }
        }
        let entered = engine.new_variable();
        engine.demand(entered, &distinct(options));
        for variable in &members {
            engine.add(&[!cone[variable].added, entered]);
        }
        true
    }
}

fn distinct(literals: impl IntoIterator<Item = Lit>) -> Vec<Lit> {
    literals.into_iter().sorted_unstable().dedup().collect()
}
