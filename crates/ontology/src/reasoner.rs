//! Saturation for EL⊥ with role chains, after Kazakov, Krötzsch and Simančík, "The Incredible ELK"
//! (2014). For each conjunction `C` that is asked about, it derives subsumers `C ⊑ D` and links
//! `C →r D`:
//!
//! ```text
//! R₀   C ⊑ each conjunct of C             R⊓⁻  C ⊑ D₁ ⊓ D₂            gives C ⊑ D₁ and C ⊑ D₂
//! R⊤   C ⊑ ⊤                              R⊓⁺  C ⊑ D₁, C ⊑ D₂         gives C ⊑ D₁ ⊓ D₂
//! R⊑   C ⊑ D, D ⊑ E told  gives C ⊑ E     R∃⁻  C ⊑ ∃r.D               gives C →r D ⊓ range(r)
//! R⊥   E →r C, C ⊑ ⊥      gives E ⊑ ⊥     R∃⁺  E →r C, C ⊑ D          gives E ⊑ ∃r.D
//! Rₕ   E →r C, r ⊑ s      gives E →s C    R∘   E →r C →s D, r∘s ⊑ t   gives E →t D
//! ```
//!
//! R⊓⁺ and R∃⁺ build only expressions that have been mentioned, and what they build is not taken
//! apart again. An individual is a class of its own, below what is asserted about it.
//!
//! Invariant: whatever a rule gives from recorded premises is recorded too, or waits in `todo`.

use hornpac_core::{Cancel, Result, Rule, Theory};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::concept::{Axiom, Concept, Name};
use crate::ontology::Ontology;

/// The number of an expression.
type Id = usize;
/// The number of a conjunction that is being saturated.
type Root = usize;

const TOP: Id = 0;
const BOTTOM: Id = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Top,
    Bottom,
    Class(Name),
    And(Id, Id),
    Exists(Name, Id),
}

/// An expression, and the inferences in which it is a premise.
#[derive(Clone, Debug)]
struct Expression {
    shape: Shape,
    /// Each told superclass, with the number of its axiom.
    told: Vec<(Id, usize)>,
    /// Each conjunction that it is in, after the other conjunct.
    conjunctions: Vec<(Id, Id)>,
    /// Each restriction whose filler it is, after the role.
    restrictions: Vec<(Name, Id)>,
    /// The roots that it subsumes.
    holders: Vec<Root>,
}

#[derive(Clone, Debug, Default)]
struct Context {
    subsumers: FxHashSet<Id>,
    /// Those subsumers that are fillers, for R∃⁺.
    fillers: Vec<Id>,
    successors: Vec<(Name, Root)>,
    predecessors: Vec<(Name, Root)>,
}

#[derive(Clone, Copy, Debug)]
enum Derived {
    Subsumer(Root, Id),
    /// A subsumer from R⊓⁺ or R∃⁺.
    Composed(Root, Id),
    Link(Root, Name, Root),
}

use Derived::{Composed, Link, Subsumer};

/// An incremental reasoner: what it has derived stays when axioms and questions are added.
#[derive(Clone, Debug, Default)]
pub struct Reasoner {
    expressions: Vec<Expression>,
    ids: FxHashMap<Shape, Id>,
    is_active: Vec<bool>,
    super_roles: FxHashMap<Name, Vec<Name>>,
    compositions: FxHashMap<(Name, Name), Vec<Name>>,
    /// With those of the super-roles.
    ranges: FxHashMap<Name, Vec<Id>>,
    individuals: Vec<Name>,
    non_members: Vec<(Name, Concept)>,
    roots: FxHashMap<Vec<Id>, Root>,
    contexts: Vec<Context>,
    links: FxHashSet<(Root, Name, Root)>,
    todo: Vec<Derived>,
    cancel: Cancel,
}

impl Reasoner {
    /// A reasoner for `ontology`, whose answers fail soon after the signal.
    pub fn new(ontology: &Ontology, cancel: &Cancel) -> Self {
        let mut reasoner = Self { cancel: cancel.clone(), ..Self::default() };
        reasoner.intern(Shape::Top);
        reasoner.intern(Shape::Bottom);
        reasoner.add_roles(ontology);
        for axiom in &ontology.axioms {
            reasoner.add(axiom);
        }
        for (individual, concept) in &ontology.members {
            reasoner.assert(*individual, concept);
        }
        for &[subject, role, object] in &ontology.edges {
            reasoner.assert(subject, &Concept::exists(role, Concept::Class(object)));
            reasoner.individuals.push(object);
            let object = reasoner.intern(Shape::Class(object));
            for range in reasoner.ranges.get(&role).cloned().unwrap_or_default() {
                reasoner.tell(object, range);
            }
        }
        for (individual, concept) in &ontology.non_members {
            reasoner.deny(*individual, concept);
        }
        reasoner
    }

    /// Adds an axiom, and returns its number.
    pub fn add(&mut self, (left, right): &Axiom) -> usize {
        let (left, right) = (self.id(left), self.id(right));
        self.tell(left, right)
    }

    /// Adds that `individual` is a `concept`.
    pub fn assert(&mut self, individual: Name, concept: &Concept) {
        self.individuals.push(individual);
        self.add(&(Concept::Class(individual), concept.clone()));
    }

    /// Adds that `individual` is no `concept`.
    pub fn deny(&mut self, individual: Name, concept: &Concept) {
        self.individuals.push(individual);
        self.non_members.push((individual, concept.clone()));
    }

    /// The individuals, in the order in which they came.
    pub fn individuals(&self) -> Vec<Name> {
        self.individuals.iter().copied().unique().collect()
    }

    /// Whether `left ⊑ right` follows. With an individual as the class on the left, it is whether that is a `right`.
    pub fn entails(&mut self, left: &Concept, right: &Concept) -> Result<bool> {
        let [left, right] = [left, right]
            .map(|side| side.conjuncts().iter().map(|part| self.id(part)).collect_vec());
        let root = self.root(left);
        self.saturate()?;
        let subsumers = &self.contexts[root].subsumers;
        Ok(subsumers.contains(&BOTTOM) || right.iter().all(|id| subsumers.contains(id)))
    }

    /// An individual, or else ⊤, that the axioms and assertions leave no room for.
    pub fn contradiction(&mut self) -> Result<Option<Concept>> {
        let mut faults = vec![(Concept::THING, Concept::Nothing)];
        for individual in self.individuals() {
            faults.push((Concept::Class(individual), Concept::Nothing));
        }
        for (individual, concept) in &self.non_members {
            faults.push((Concept::Class(*individual), concept.clone()));
        }
        for (left, right) in faults {
            if self.entails(&left, &right)? {
                return Ok(Some(left));
            }
        }
        Ok(None)
    }

    /// Horn rules whose first variables are `attributes`, and which entail about those just what the
    /// ontology does. Nothing flows along a link, so conjuncts interact through R⊓⁺ alone.
    pub fn to_horn(&mut self, attributes: &[Concept]) -> Result<Theory> {
        let ids = attributes.iter().map(|attribute| self.id(attribute)).collect_vec();
        let variable = |id: Id| attributes.len() + id;
        let mut rules = vec![Rule::new([], [variable(TOP)]), Rule::conflict([variable(BOTTOM)])];
        for (attribute, &id) in ids.iter().enumerate() {
            rules.extend([
                Rule::new([attribute], [variable(id)]),
                Rule::new([variable(id)], [attribute]),
            ]);
        }
        for id in 0..self.expressions.len() {
            let Expression { shape, told, .. } = &self.expressions[id];
            let active = told.iter().filter(|&&(_, axiom)| self.is_active[axiom]);
            let mut heads = active.map(|&(superclass, _)| superclass).collect_vec();
            match *shape {
                Shape::And(a, b) => {
                    heads.extend([a, b]);
                    rules.push(Rule::new([a, b].map(variable), [variable(id)]));
                }
                Shape::Exists(..) => {
                    let root = self.root(vec![id]);
                    self.saturate()?;
                    heads.extend(&self.contexts[root].subsumers);
                }
                _ => {}
            }
            heads.retain(|&head| head != id);
            if !heads.is_empty() {
                rules.push(Rule::new([variable(id)], heads.into_iter().map(variable)));
            }
        }
        Ok(Theory::of(variable(self.expressions.len()), rules))
    }

    /// Switches an axiom on or off. All that was derived is forgotten.
    pub(crate) fn set_active(&mut self, axiom: usize, is_active: bool) {
        self.is_active[axiom] = is_active;
        for id in self.contexts.drain(..).flat_map(|context| context.subsumers) {
            self.expressions[id].holders.clear();
        }
        self.roots.clear();
        self.links.clear();
        self.todo.clear();
    }

    fn saturate(&mut self) -> Result<()> {
        for step in 0u64.. {
            if step % 4096 == 0 {
                self.cancel.check()?;
            }
            match self.todo.pop() {
                Some(Subsumer(root, id)) if self.contexts[root].subsumers.insert(id) => {
                    self.decompose(root, id);
                    self.compose(root, id);
                }
                Some(Composed(root, id)) if self.contexts[root].subsumers.insert(id) => {
                    self.compose(root, id);
                }
                Some(Link(from, role, to)) if self.links.insert((from, role, to)) => {
                    self.link(from, role, to);
                }
                Some(_) => {}
                None => break,
            }
        }
        debug_assert!(self.contexts.last().is_none_or(|last| last.subsumers.contains(&TOP)));
        Ok(())
    }

    fn root(&mut self, mut conjuncts: Vec<Id>) -> Root {
        conjuncts.sort_unstable();
        *self.roots.entry(conjuncts).or_insert_with_key(|conjuncts| {
            let root = self.contexts.len();
            self.contexts.push(Context::default());
            // R₀
            self.todo.extend(conjuncts.iter().map(|&conjunct| Subsumer(root, conjunct)));
            // R⊤
            self.todo.push(Subsumer(root, TOP));
            root
        })
    }

    fn decompose(&mut self, root: Root, id: Id) {
        match self.expressions[id].shape {
            // R⊓⁻
            Shape::And(a, b) => self.todo.extend([Subsumer(root, a), Subsumer(root, b)]),
            // R∃⁻
            Shape::Exists(role, filler) => {
                let ranges = self.ranges.get(&role).into_iter().flatten().copied();
                let successor = self.root(ranges.chain([filler]).collect());
                self.todo.push(Link(root, role, successor));
            }
            _ => {}
        }
    }

    /// Applies the rules of which a new subsumer is a premise.
    fn compose(&mut self, root: Root, id: Id) {
        let expression = &mut self.expressions[id];
        let context = &mut self.contexts[root];
        debug_assert!(context.subsumers.contains(&id), "it is recorded before it is used");
        expression.holders.push(root);
        if !expression.restrictions.is_empty() {
            context.fillers.push(id);
        }
        // R⊑
        let told = expression.told.iter().filter(|&&(_, axiom)| self.is_active[axiom]);
        self.todo.extend(told.map(|&(superclass, _)| Subsumer(root, superclass)));
        // R⊓⁺
        let whole =
            expression.conjunctions.iter().filter(|(other, _)| context.subsumers.contains(other));
        self.todo.extend(whole.map(|&(_, conjunction)| Composed(root, conjunction)));
        for &(role, from) in &context.predecessors {
            // R∃⁺
            self.todo
                .extend(with_role(&expression.restrictions, role).map(|id| Composed(from, id)));
            // R⊥
            if id == BOTTOM {
                self.todo.push(Subsumer(from, BOTTOM));
            }
        }
    }

    /// Applies the rules of which a new link is a premise.
    fn link(&mut self, from: Root, role: Name, to: Root) {
        self.contexts[from].successors.push((role, to));
        self.contexts[to].predecessors.push((role, from));
        // R∃⁺
        for &filler in &self.contexts[to].fillers {
            debug_assert!(self.contexts[to].subsumers.contains(&filler), "a filler is a subsumer");
            let restrictions = with_role(&self.expressions[filler].restrictions, role);
            self.todo.extend(restrictions.map(|id| Composed(from, id)));
        }
        // R⊥
        if self.contexts[to].subsumers.contains(&BOTTOM) {
            self.todo.push(Subsumer(from, BOTTOM));
        }
        // Rₕ
        let wider = self.super_roles.get(&role).into_iter().flatten();
        self.todo.extend(wider.map(|&wider| Link(from, wider, to)));
        if self.compositions.is_empty() {
            return;
        }
        // R∘, with this link as the first and as the second
        let composed =
            |first, second| self.compositions.get(&(first, second)).into_iter().flatten();
        for &(next, end) in &self.contexts[to].successors {
            self.todo.extend(composed(role, next).map(|&whole| Link(from, whole, end)));
        }
        for &(previous, start) in &self.contexts[from].predecessors {
            self.todo.extend(composed(previous, role).map(|&whole| Link(start, whole, to)));
        }
    }

    fn tell(&mut self, left: Id, right: Id) -> usize {
        let (expression, axiom) = (&mut self.expressions[left], self.is_active.len());
        self.is_active.push(true);
        expression.told.push((right, axiom));
        // R⊑
        self.todo.extend(expression.holders.iter().map(|&root| Subsumer(root, right)));
        axiom
    }

    fn id(&mut self, concept: &Concept) -> Id {
        match concept {
            Concept::Nothing => BOTTOM,
            Concept::Class(name) => self.intern(Shape::Class(*name)),
            Concept::Exists(role, filler) => {
                let filler = self.id(filler);
                self.intern(Shape::Exists(*role, filler))
            }
            Concept::And(parts) => {
                let parts = parts.iter().map(|part| self.id(part)).collect_vec();
                parts.into_iter().reduce(|a, b| self.intern(Shape::And(a, b))).unwrap_or(TOP)
            }
        }
    }

    /// A new expression is composed at once wherever its parts have been derived.
    fn intern(&mut self, shape: Shape) -> Id {
        let id = self.expressions.len();
        if let known = *self.ids.entry(shape).or_insert(id)
            && known != id
        {
            return known;
        }
        let (told, conjunctions, restrictions, holders) = Default::default();
        self.expressions.push(Expression { shape, told, conjunctions, restrictions, holders });
        match shape {
            Shape::And(a, b) => {
                self.expressions[a].conjunctions.push((b, id));
                self.expressions[b].conjunctions.push((a, id));
                // R⊓⁺
                let holders = self.expressions[a].holders.iter();
                let holders = holders.filter(|&&root| self.contexts[root].subsumers.contains(&b));
                self.todo.extend(holders.map(|&root| Composed(root, id)));
            }
            Shape::Exists(role, filler) => {
                let expression = &mut self.expressions[filler];
                expression.restrictions.push((role, id));
                for &root in &expression.holders {
                    let context = &mut self.contexts[root];
                    if expression.restrictions.len() == 1 {
                        context.fillers.push(filler);
                    }
                    // R∃⁺
                    self.todo.extend(
                        with_role(&context.predecessors, role).map(|from| Composed(from, id)),
                    );
                }
            }
            _ => {}
        }
        id
    }

    fn add_roles(&mut self, ontology: &Ontology) {
        // A long chain is cut into pairs, with roles that no signature has.
        let mut fresh = Name::MAX;
        for (chain, wider) in &ontology.chains {
            let whole = chain.iter().copied().reduce(|first, second| {
                fresh -= 1;
                self.compositions.entry((first, second)).or_default().push(fresh);
                fresh
            });
            self.super_roles.entry(whole.unwrap_or(*wider)).or_default().push(*wider);
        }
        for (role, range) in &ontology.ranges {
            let (range, mut pending) = (self.id(range), vec![*role]);
            while let Some(role) = pending.pop() {
                let ranges = self.ranges.entry(role).or_default();
                if !ranges.contains(&range) {
                    ranges.push(range);
                    let narrower = ontology
                        .chains
                        .iter()
                        .filter(|(chain, wider)| *wider == role && chain.len() == 1);
                    pending.extend(narrower.map(|(chain, _)| chain[0]));
                }
            }
        }
    }
}

/// The second parts of the pairs that have `role`.
fn with_role(pairs: &[(Name, usize)], role: Name) -> impl Iterator<Item = usize> {
    pairs.iter().filter(move |&&(own, _)| own == role).map(|&(_, other)| other)
}
