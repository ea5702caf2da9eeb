//! A reasoner for EL⊥ with role chains, ranges, reflexive roles and individuals. This file has what
//! it is told and asked, and `saturation` its calculus.

mod horn;
mod model;
mod roles;
mod saturation;

use std::collections::BTreeMap;

use hornpac_core::{Cancel, Result, VarSet};
use hornpac_formats::LeftOut;
use itertools::Itertools;
pub(crate) use model::Model;
use roles::Roles;
use rustc_hash::FxHashMap;
use saturation::{Derived, Saturation};

use crate::concept::{Axiom, Concept, Name};
use crate::ontology::Ontology;

/// The number of an expression.
type Id = usize;
/// The number of a conjunction that is being saturated.
type Root = usize;

const TOP: Id = 0;
const BOTTOM: Id = 1;

/// What earlier questions have derived is forgotten once it has this size.
const MOST_REMEMBERED: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Top,
    Bottom,
    Class(Name),
    Individual(Name),
    And(Id, Id),
    Exists(Name, Id),
}

/// An expression, and the inferences in which it is a premise.
#[derive(Clone, Debug)]
struct Expression {
    shape: Shape,
    /// Each told superclass, with the number of its axiom.
    told: Vec<(Id, usize)>,
    /// Each conjunction that it is in, by the other conjunct.
    conjunctions: FxHashMap<Id, Id>,
    /// Each restriction whose filler it is, by the role.
    restrictions: FxHashMap<Name, Id>,
    /// The groups of disjoint expressions that it is in.
    groups: Vec<usize>,
    /// The roots that it subsumes.
    holders: Vec<Root>,
}

/// An incremental reasoner: what it has derived stays when axioms and questions are added.
#[derive(Clone, Debug, Default)]
pub struct Reasoner {
    expressions: Vec<Expression>,
    ids: FxHashMap<Shape, Id>,
    is_active: Vec<bool>,
    groups: Vec<Vec<Id>>,
    roles: Roles,
    /// Each individual, with the role and the object of its stated edges.
    individuals: BTreeMap<Name, Vec<(Name, Name)>>,
    /// For an individual with several names, the first of them.
    first_names: FxHashMap<Name, Name>,
    /// Whether what follows from all individuals counts for each question.
    is_realized: bool,
    /// How many things it was told.
    told: usize,
    state: Saturation,
    cancel: Cancel,
}

impl Reasoner {
    /// A reasoner for `ontology`, whose answers fail soon after the signal.
    pub fn new(ontology: &Ontology, cancel: &Cancel) -> Self {
        let first_names = first_names(&ontology.same);
        let mut reasoner = Self { first_names, cancel: cancel.clone(), ..Self::default() };
        reasoner.intern(Shape::Top);
        reasoner.intern(Shape::Bottom);
        reasoner.add_roles(ontology);
        for axiom in &ontology.axioms {
            reasoner.add(axiom);
        }
        for group in &ontology.disjoint {
            reasoner.add_disjoint(group);
        }
        reasoner.add_assertions(ontology);
        reasoner
    }

    /// The same with further `axioms`.
    #[must_use]
    pub fn with<'a>(mut self, axioms: impl IntoIterator<Item = &'a Axiom>) -> Self {
        axioms.into_iter().for_each(|axiom| _ = self.add(axiom));
        self
    }

    fn add_disjoint(&mut self, group: &[Concept]) {
        let members = group.iter().map(|member| self.id(member)).collect_vec();
        for &member in &members {
            self.expressions[member].groups.push(self.groups.len());
        }
        self.groups.push(members);
    }

    fn add_assertions(&mut self, ontology: &Ontology) {
        for (individual, concept) in &ontology.members {
            self.assert(*individual, concept);
        }
        for (individual, concept) in &ontology.non_members {
            let both = Concept::and([Concept::Individual(*individual), concept.clone()]);
            self.add(&(both, Concept::Nothing));
        }
        for &individual in ontology.same.iter().flatten() {
            self.id(&Concept::Individual(individual));
        }
        for &[subject, role, object] in &ontology.edges {
            let [subject, object] = [subject, object].map(|name| self.first_name(name));
            self.individuals.entry(subject).or_default().push((role, object));
            self.individuals.entry(object).or_default();
        }
        self.told += ontology.edges.len();
    }

    /// Adds an axiom, and returns its number.
    pub fn add(&mut self, (left, right): &Axiom) -> usize {
        let (left, right) = (self.id(left), self.id(right));
        self.tell(left, right)
    }

    /// Adds that `individual` is a `concept`.
    pub fn assert(&mut self, individual: Name, concept: &Concept) {
        self.add(&(Concept::Individual(individual), concept.clone()));
    }

    /// The individuals in order, each by its first name.
    pub fn individuals(&self) -> Vec<Name> {
        self.individuals.keys().copied().collect()
    }

    /// Whether `left ⊑ right` follows. What an edge says about its object counts only once
    /// [`contradiction`](Self::contradiction) has been asked.
    pub fn entails(&mut self, left: &Concept, right: &Concept) -> Result<bool> {
        let right = self.conjuncts(right);
        let root = self.saturated(left)?;
        let context = &self.state.contexts[root];
        Ok(context.has(BOTTOM) || right.iter().all(|&id| context.has(id)))
    }

    /// For each of `concepts`, the places of those above it, or `None` if it is unsatisfiable.
    pub(crate) fn above(&mut self, concepts: &[Concept]) -> Result<Vec<Option<VarSet>>> {
        let ids = concepts.iter().map(|concept| self.id(concept)).collect_vec();
        let above = |concept| {
            let root = self.saturated(concept)?;
            let context = &self.state.contexts[root];
            let places = ids.iter().positions(|&id| context.has(id));
            Ok((!context.has(BOTTOM)).then(|| VarSet::of(ids.len(), places)))
        };
        concepts.iter().map(above).collect()
    }

    /// An individual, or else ⊤, that the axioms and assertions leave no room for.
    pub fn contradiction(&mut self) -> Result<Option<Concept>> {
        self.is_realized = true;
        let is_void = self.entails(&Concept::THING, &Concept::Nothing)?;
        Ok(self.state.culprit.map(Concept::Individual).or(is_void.then_some(Concept::THING)))
    }

    /// Those of `classes` that can have an instance.
    pub fn satisfiable(&mut self, classes: &[Name]) -> Result<Vec<Name>> {
        let mut satisfiable = Vec::new();
        for &class in classes {
            if !self.entails(&Concept::Class(class), &Concept::Nothing)? {
                satisfiable.push(class);
            }
        }
        Ok(satisfiable)
    }

    /// Of the unsatisfiable `classes`, the first that is below the fewest others.
    pub(crate) fn widest_unsatisfiable(&mut self, classes: &[Name]) -> Result<Option<Name>> {
        let mut unsatisfiable = Vec::new();
        for &class in classes {
            let root = self.saturated(&Concept::Class(class))?;
            if self.state.contexts[root].has(BOTTOM) {
                unsatisfiable.push((self.classes_of(root).count(), class));
            }
        }
        Ok(unsatisfiable.into_iter().min().map(|(_, class)| class))
    }

    /// The axioms of its `ontology` that give a range to what it may not reach: the end of a chain, and
    /// the individual of a `value`. They are understood for named individuals, but not for classes.
    pub fn unreached_ranges(&mut self, ontology: &Ontology) -> Result<LeftOut> {
        let mut left_out = LeftOut::default();
        for (chain, wider) in ontology.chains.iter().unique() {
            if let [_, .., last] = chain[..] {
                let given = self.roles.stated_ranges(last);
                let is_reached = self.entails(&given, &self.roles.stated_ranges(*wider))?;
                left_out.add("ranges of chains", usize::from(!is_reached));
            }
        }
        for (role, individual) in ontology.values().unique() {
            let range = self.roles.stated_ranges(role);
            let is_reached = self.entails(&Concept::Individual(individual), &range)?;
            left_out.add("ranges of values", usize::from(!is_reached));
        }
        Ok(left_out)
    }

    /// Switches an axiom on or off. All that was derived is forgotten.
    pub(crate) fn set_active(&mut self, axiom: usize, is_active: bool) {
        self.is_active[axiom] = is_active;
        self.forget();
    }

    fn forget(&mut self) {
        for context in std::mem::take(&mut self.state).contexts {
            context.subsumers().for_each(|id| self.expressions[id].holders.clear());
        }
    }

    /// The root of `concept`, with all that follows from it.
    fn saturated(&mut self, concept: &Concept) -> Result<Root> {
        let conjuncts = self.conjuncts(concept);
        let is_new = self.known_root(&conjuncts).is_none();
        if is_new && self.state.remembered > MOST_REMEMBERED {
            self.forget();
        }
        if self.is_realized && self.state.realized < self.individuals.len() {
            self.state.realized = self.individuals.len();
            for individual in self.individuals() {
                self.root_of_individual(individual);
            }
        }
        self.saturate()?;
        let (size, root) = (self.state.size, self.root_of_question(conjuncts));
        self.saturate()?;
        self.state.remembered += self.state.size - size;
        Ok(root)
    }

    fn classes_of(&self, root: Root) -> impl Iterator<Item = Name> {
        self.state.contexts[root].subsumers().filter_map(|id| match self.expressions[id].shape {
            Shape::Class(class) => Some(class),
            _ => None,
        })
    }

    fn tell(&mut self, left: Id, right: Id) -> usize {
        let (expression, axiom) = (&mut self.expressions[left], self.is_active.len());
        self.is_active.push(true);
        self.told += 1;
        expression.told.push((right, axiom));
        // R⊑
        self.state.todo.extend(expression.holders.iter().map(|&root| Derived::Told(root, right)));
        axiom
    }

    fn first_name(&self, individual: Name) -> Name {
        self.first_names.get(&individual).copied().unwrap_or(individual)
    }

    fn conjuncts(&mut self, concept: &Concept) -> Vec<Id> {
        concept.conjuncts().iter().map(|part| self.id(part)).sorted_unstable().dedup().collect()
    }

    fn id(&mut self, concept: &Concept) -> Id {
        match concept {
            Concept::Nothing => BOTTOM,
            Concept::Class(name) => self.intern(Shape::Class(*name)),
            Concept::Individual(name) => {
                let name = self.first_name(*name);
                self.individuals.entry(name).or_default();
                self.intern(Shape::Individual(name))
            }
            Concept::Exists(role, filler) => {
                let filler = self.id(filler);
                self.intern(Shape::Exists(*role, filler))
            }
            Concept::And(_) => {
                let parts = self.conjuncts(concept).into_iter();
                parts.reduce(|a, b| self.intern(Shape::And(a.min(b), a.max(b)))).unwrap_or(TOP)
            }
        }
    }

    fn intern(&mut self, shape: Shape) -> Id {
        let id = self.expressions.len();
        let known = *self.ids.entry(shape).or_insert(id);
        if known == id {
            let (told, conjunctions, restrictions, groups, holders) = Default::default();
            self.expressions.push(Expression {
                shape,
                told,
                conjunctions,
                restrictions,
                groups,
                holders,
            });
            self.introduce(id);
        }
        known
    }
}

/// For each name in the `same` pairs, the least name of its individual.
fn first_names(same: &[[Name; 2]]) -> FxHashMap<Name, Name> {
    let others = same.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).into_group_map();
    let mut first_names = FxHashMap::default();
    for &first in others.keys().sorted_unstable() {
        let mut pending = vec![first];
        while let Some(name) = pending.pop() {
            first_names.entry(name).or_insert_with(|| {
                pending.extend(&others[&name]);
                first
            });
        }
    }
    first_names
}
