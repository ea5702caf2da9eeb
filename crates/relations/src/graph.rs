//! Facts about individuals, and the count of a rule on them.

use std::ops::ControlFlow;

use hornpac_core::{Cancel, Result, Rule};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::atoms::{Atom, Atoms, Predicate};

/// A predicate read forwards, `2 * place`, or backwards, `2 * place + 1`.
pub(crate) type Label = usize;

/// The individual that each variable stands for, if it has one yet.
type Binding = [Option<u32>; 3];

/// A knowledge graph. Individuals and predicates go by their places.
#[derive(Clone, Debug)]
pub struct Graph {
    individuals: Vec<String>,
    predicates: Vec<Predicate>,
    /// For each label its pairs, sorted. A unary fact is a loop.
    pairs: Vec<Vec<[u32; 2]>>,
}

/// The graph by neighbours. An edge's type is the set of labels between its ends.
pub(crate) struct Edges {
    /// For each individual its neighbours, sorted, with the edges' types. It may be its own neighbour.
    pub(crate) neighbours: Vec<Vec<(u32, u32)>>,
    /// Type 0 is the empty one.
    pub(crate) types: Vec<Vec<Label>>,
}

impl Graph {
    /// Panics if a fact has a predicate or an individual that is not listed.
    pub fn new(
        individuals: Vec<String>,
        predicates: Vec<Predicate>,
        facts: impl IntoIterator<Item = Atom>,
    ) -> Self {
        let mut pairs = vec![Vec::new(); 2 * predicates.len()];
        for (predicate, [a, b]) in facts {
            assert!(a.max(b) < individuals.len() && (a == b || !predicates[predicate].is_unary));
            pairs[2 * predicate].push([a as u32, b as u32]);
            pairs[2 * predicate + 1].push([b as u32, a as u32]);
        }
        for list in &mut pairs {
            list.sort_unstable();
            list.dedup();
        }
        Self { individuals, predicates, pairs }
    }

    /// The names of the individuals.
    pub fn individuals(&self) -> &[String] {
        &self.individuals
    }

    /// The predicates.
    pub fn predicates(&self) -> &[Predicate] {
        &self.predicates
    }

    /// The facts, each once.
    pub fn facts(&self) -> impl Iterator<Item = Atom> + '_ {
        (0..self.predicates.len()).flat_map(|place| {
            self.pairs[2 * place].iter().map(move |pair| (place, pair.map(|end| end as usize)))
        })
    }

    /// The graph over `predicates`, matched by name and arity. One that it lacks has no facts.
    #[must_use]
    pub fn over(&self, predicates: &[Predicate]) -> Self {
        let pairs = predicates.iter().flat_map(|wanted| {
            let place = self
                .predicates
                .iter()
                .position(|own| (&own.name, own.is_unary) == (&wanted.name, wanted.is_unary));
            [0, 1].map(|way| {
                place.map(|place| self.pairs[2 * place + way].clone()).unwrap_or_default()
            })
        });
        Self {
            individuals: self.individuals.clone(),
            predicates: predicates.into(),
            pairs: pairs.collect(),
        }
    }

    /// The number of bindings of the head's variables for which the body and the head hold. `rule`
    /// has one head and a connected body; one that ends in false has support 0.
    pub fn support(&self, atoms: &Atoms, rule: &Rule, cancel: &Cancel) -> Result<usize> {
        let Some(Some(head)) = rule.heads().next() else { return Ok(0) };
        let (predicate, [u, v]) = atoms.atom(head);
        let body = rule.premise().iter().map(|&atom| atoms.atom(atom)).collect_vec();
        let mut support = 0;
        for (step, &[a, b]) in self.pairs[2 * predicate].iter().enumerate() {
            if step % 256 == 0 {
                cancel.check()?;
            }
            let mut values = [None; 3];
            (values[u], values[v]) = (Some(a), Some(b));
            let fits = if u == v { a == b } else { a != b || !atoms.is_distinct() };
            let found = &mut |_| ControlFlow::Break(());
            support += usize::from(
                fits && self.extend(&body, values, atoms.is_distinct(), found).is_break(),
            );
        }
        Ok(support)
    }

    /// At most `most` bindings of the variables of `rule` that make its body true and a head false. With
    /// `skips_loops`, a head with the same individual twice is not false.
    pub fn counterexamples(
        &self,
        atoms: &Atoms,
        rule: &Rule,
        skips_loops: bool,
        most: usize,
        cancel: &Cancel,
    ) -> Result<Vec<[Option<usize>; 3]>> {
        let body = rule.premise().iter().map(|&atom| atoms.atom(atom)).collect_vec();
        let (variables, mut found) = (atoms.variables_in(rule), Vec::new());
        let holds = |values: Binding, head: usize| {
            let (predicate, arguments) = atoms.atom(head);
            let [a, b] = arguments.map(|variable| values[variable].unwrap_or_default());
            (skips_loops && a == b) || self.has(2 * predicate, [a, b])
        };
        let _ = self.bind_all(
            &body,
            &variables,
            [None; 3],
            atoms.is_distinct(),
            cancel,
            &mut |values| {
                if !rule.heads().all(|head| head.is_some_and(|head| holds(values, head))) {
                    found.push(values.map(|value| value.map(|individual| individual as usize)));
                }
                if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        cancel.check().map(|()| found)
    }

    /// Like [`Self::extend`], but each of `variables` gets a value, even if no atom leads to it.
    fn bind_all(
        &self,
        body: &[Atom],
        variables: &[usize],
        values: Binding,
        is_distinct: bool,
        cancel: &Cancel,
        visit: &mut dyn FnMut(Binding) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.extend(body, values, is_distinct, &mut |values| {
            let free = variables.iter().filter(|&&variable| values[variable].is_none());
            let is_in_body =
                |variable: &&usize| body.iter().any(|(_, pair)| pair.contains(variable));
            match free.find_or_first(is_in_body) {
                _ if cancel.check().is_err() => ControlFlow::Break(()),
                None => visit(values),
                Some(&variable) => (0..self.individuals.len() as u32).try_for_each(|value| {
                    let Some(values) = bind(values, variable, value, is_distinct) else {
                        return ControlFlow::Continue(());
                    };
                    self.bind_all(body, variables, values, is_distinct, cancel, visit)
                }),
            }
        })
    }

    /// Shows `visit` each way to extend `values` along the atoms of `body`, so that all which it
    /// reaches hold.
    fn extend(
        &self,
        body: &[Atom],
        values: Binding,
        is_distinct: bool,
        visit: &mut impl FnMut(Binding) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut narrowest: Option<(usize, &[[u32; 2]])> = None;
        for &(predicate, [u, v]) in body {
            let choices = match (values[u], values[v]) {
                (Some(a), Some(b)) if !self.has(2 * predicate, [a, b]) => {
                    return ControlFlow::Continue(());
                }
                (Some(a), None) => (v, self.from(2 * predicate, a)),
                (None, Some(b)) => (u, self.from(2 * predicate + 1, b)),
                _ => continue,
            };
            narrowest = narrowest.into_iter().chain([choices]).min_by_key(|(_, pairs)| pairs.len());
        }
        let Some((variable, choices)) = narrowest else { return visit(values) };
        let mut bindings =
            choices.iter().filter_map(|&[_, value]| bind(values, variable, value, is_distinct));
        bindings.try_for_each(|values| self.extend(body, values, is_distinct, visit))
    }

    pub(crate) fn pairs(&self, label: Label) -> &[[u32; 2]] {
        &self.pairs[label]
    }

    pub(crate) fn has(&self, label: Label, pair: [u32; 2]) -> bool {
        self.pairs[label].binary_search(&pair).is_ok()
    }

    /// The pairs of a label that start at `start`.
    pub(crate) fn from(&self, label: Label, start: u32) -> &[[u32; 2]] {
        let pairs = &self.pairs[label];
        let rest = &pairs[pairs.partition_point(|pair| pair[0] < start)..];
        &rest[..rest.partition_point(|pair| pair[0] == start)]
    }

    pub(crate) fn edges(&self, cancel: &Cancel) -> Result<Edges> {
        let mut labelled = vec![Vec::new(); self.individuals.len()];
        for (label, pairs) in self.pairs.iter().enumerate() {
            cancel.check()?;
            for &[a, b] in pairs {
                labelled[a as usize].push((b, label as u32));
            }
        }
        let (mut types, mut numbers) = (vec![Vec::new()], FxHashMap::<Vec<Label>, u32>::default());
        let mut neighbours = Vec::with_capacity(labelled.len());
        for mut list in labelled {
            cancel.check()?;
            list.sort_unstable();
            let edge = |labels: &[(u32, u32)]| {
                let number = numbers
                    .entry(labels.iter().map(|&(_, label)| label as Label).collect())
                    .or_insert_with_key(|key| {
                        types.push(key.clone());
                        types.len() as u32 - 1
                    });
                (labels[0].0, *number)
            };
            neighbours.push(list.chunk_by(|a, b| a.0 == b.0).map(edge).collect());
        }
        Ok(Edges { neighbours, types })
    }
}

fn bind(mut values: Binding, variable: usize, value: u32, is_distinct: bool) -> Option<Binding> {
    let is_taken = is_distinct && values.contains(&Some(value));
    values[variable] = Some(value);
    (!is_taken).then_some(values)
}

impl Edges {
    /// The type of the edge from `a` to `b`.
    pub(crate) fn between(&self, a: u32, b: u32) -> u32 {
        let list = &self.neighbours[a as usize];
        list.binary_search_by_key(&b, |&(neighbour, _)| neighbour).map_or(0, |place| list[place].1)
    }

    /// Each common neighbour, with the types of the edges to it from `a` and from `b`. It goes through
    /// the shorter list, so a hub costs nothing.
    pub(crate) fn common(&self, a: u32, b: u32) -> impl Iterator<Item = (u32, u32, u32)> + '_ {
        let is_first_shorter =
            self.neighbours[a as usize].len() <= self.neighbours[b as usize].len();
        let (short, long) = if is_first_shorter { (a, b) } else { (b, a) };
        self.neighbours[short as usize].iter().filter_map(move |&(third, near)| {
            match self.between(long, third) {
                0 => None,
                far if is_first_shorter => Some((third, near, far)),
                far => Some((third, far, near)),
            }
        })
    }
}
