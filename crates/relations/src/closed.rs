//! Closed rules with the head h(x,y), as AMIE searches them (Galárraga et al. 2013). The body is
//! b(x,y), or b₁(x,y), b₂(x,y), or the path b₁(x,z), b₂(z,y), with each atom in either direction.
//!
//! A pair (x, x) counts only for a head that has some loop in the graph. Else everyone with a sibling
//! would be predicted to be their own.

use hornpac_core::{Cancel, Error, Result, Rule};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::atoms::Atoms;
use crate::graph::{Edges, Graph, Label};

/// No more rules than this may have any support.
const MOST_CANDIDATES: usize = 3_000_000;

/// A search for the closed rules of a graph. It runs on the current rayon pool.
#[derive(Clone, Debug)]
#[must_use]
pub struct ClosedRules<'a> {
    graph: &'a Graph,
    atoms: Atoms,
    /// For each predicate, whether it has a loop.
    has_loop: Vec<bool>,
    min_support: usize,
    min_confidence: f64,
    cancel: Cancel,
}

/// A rule that holds, or nearly.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClosedRule {
    /// The rule, over [`ClosedRules::atoms`].
    pub rule: Rule,
    /// The pairs for which the body and the head hold.
    pub support: usize,
    /// The pairs for which the body holds.
    pub body_support: usize,
    /// Whether the body also holds for pairs (x, x) that do not count, so that the rule needs x ≠ y.
    pub skips_loops: bool,
    body: Body,
    head: Label,
}

#[derive(Clone, Copy, Debug)]
enum Body {
    /// Both labels hold between x and y. They may be the same.
    Parallel(Label, Label),
    Path(Label, Label),
}

/// How many pairs a body holds for.
#[derive(Clone, Copy, Debug, Default)]
struct Pairs {
    loops: usize,
    others: usize,
}

type Supports = FxHashMap<[Label; 3], usize>;

impl<'a> ClosedRules<'a> {
    /// The exact rules with any support. With `is_distinct`, x, y and z are different individuals.
    pub fn new(graph: &'a Graph, is_distinct: bool, cancel: &Cancel) -> Result<Self> {
        let atoms = Atoms::new(graph.predicates().into(), 3, is_distinct)?;
        let has_loop = |place: usize| graph.pairs(2 * place).iter().any(|[a, b]| a == b);
        let has_loop = (0..graph.predicates().len()).map(has_loop).collect();
        Ok(Self {
            graph,
            atoms,
            has_loop,
            min_support: 1,
            min_confidence: 1.0,
            cancel: cancel.clone(),
        })
    }

    /// Sets the least support and confidence.
    pub fn at_least(self, min_support: usize, min_confidence: f64) -> Self {
        Self { min_support, min_confidence, ..self }
    }

    /// The atoms that its rules are about.
    pub fn atoms(&self) -> &Atoms {
        &self.atoms
    }

    /// Adds the rules to `found`, which has those so far if the signal fires.
    pub fn search(&self, found: &mut Vec<ClosedRule>) -> Result<()> {
        let edges = self.graph.edges(&self.cancel)?;
        let is_binary = |label: &Label| !self.graph.predicates()[label / 2].is_unary;
        let types = edges
            .types
            .iter()
            .map(|labels| labels.iter().copied().filter(is_binary).collect())
            .collect();
        let edges = Edges { types, ..edges };
        self.parallel_rules(&edges, found)?;

        let frequent = self
            .path_supports(&edges)?
            .into_iter()
            .filter(|&(_, support)| support >= self.min_support);
        let bodies = frequent
            .map(|([first, second, head], support)| ((first, second), (head, support)))
            .into_group_map();
        let count =
            |seen: &mut Seen, ((first, second), heads): ((Label, Label), Vec<(Label, usize)>)| {
                let best = heads.iter().map(|&(_, support)| support).max().unwrap_or(0);
                let (body, pairs) =
                    (Body::Path(first, second), self.count_path(first, second, best, seen)?);
                Ok(heads
                    .into_iter()
                    .filter_map(|(head, support)| self.rule(body, head, support, pairs))
                    .collect())
            };
        let counted: Vec<Result<Vec<_>>> =
            bodies.into_par_iter().map_init(|| Seen::new(self.graph), count).collect();
        let (rules, failures): (Vec<_>, Vec<_>) = counted.into_iter().partition_result();
        found.extend(rules.into_iter().flatten());
        failures.into_iter().next().map_or(Ok(()), Err)
    }

    /// The pairs for which `rule` predicts a fact that the graph lacks.
    pub fn missing_facts(&self, rule: &ClosedRule) -> Result<Vec<[usize; 2]>> {
        let (mut missing, mut seen) = (Vec::new(), Seen::new(self.graph));
        if rule.support == rule.body_support {
            return Ok(missing);
        }
        let (Body::Parallel(first, _) | Body::Path(first, _)) = rule.body;
        for steps in self.graph.pairs(first).chunk_by(|a, b| a[0] == b[0]) {
            self.cancel.check()?;
            self.visit(rule.body, steps, &mut seen, |pair @ [x, y]| {
                if !(self.graph.has(rule.head, pair) || (x == y && rule.skips_loops)) {
                    missing.push(pair.map(|end| end as usize));
                }
            });
        }
        missing.sort_unstable();
        Ok(missing)
    }

    /// These depend only on how many edges each type has.
    fn parallel_rules(&self, edges: &Edges, found: &mut Vec<ClosedRule>) -> Result<()> {
        let all = (0u32..).zip(&edges.neighbours).flat_map(|(x, list)| {
            list.iter()
                .filter(move |&&(y, _)| self.allows(x, y))
                .map(move |&(y, edge)| (edge, x == y))
        });
        let (mut bodies, mut supports) = (FxHashMap::<_, Pairs>::default(), Supports::default());
        for ((edge, is_loop), count) in all.counts() {
            let labels = &edges.types[edge as usize];
            for (&first, &second) in
                iproduct!(labels, labels).filter(|(first, second)| first <= second)
            {
                self.check(&supports)?;
                bodies.entry([first, second]).or_default().add(is_loop, count);
                for &head in
                    labels.iter().filter(|&&head| head % 2 == 0 && head != first && head != second)
                {
                    *supports.entry([first, second, head]).or_default() += count;
                }
            }
        }
        let suffices_alone = |label, head| {
            supports[&[label, label, head]] == self.counted(bodies[&[label, label]], head)
        };
        for (&[first, second, head], &support) in &supports {
            if first == second || !(suffices_alone(first, head) || suffices_alone(second, head)) {
                found.extend(self.rule(
                    Body::Parallel(first, second),
                    head,
                    support,
                    bodies[&[first, second]],
                ));
            }
        }
        Ok(())
    }

    /// Only a path that a fact closes has support, so it starts from the facts.
    fn path_supports(&self, edges: &Edges) -> Result<Supports> {
        let from = |mut supports: Supports, (x, list): (usize, &Vec<(u32, u32)>)| {
            let (x, mut paths) = (x as u32, Vec::new());
            for &(y, edge) in list.iter().filter(|&&(y, _)| self.allows(x, y)) {
                self.cancel.check()?;
                let heads = || edges.types[edge as usize].iter().filter(|&label| label % 2 == 0);
                if heads().next().is_none() {
                    continue;
                }
                let kinds =
                    edges.common(x, y).filter(|&(z, _, _)| self.allows(x, z) && self.allows(y, z));
                paths.clear();
                for (from_x, from_y) in
                    kinds.map(|(_, from_x, from_y)| (from_x, from_y)).sorted_unstable().dedup()
                {
                    paths.extend(
                        iproduct!(&edges.types[from_x as usize], &edges.types[from_y as usize])
                            .map(|(first, back)| (*first, back ^ 1)),
                    );
                }
                paths.sort_unstable();
                for &(first, second) in paths.iter().dedup() {
                    heads()
                        .for_each(|&head| *supports.entry([first, second, head]).or_default() += 1);
                    refuse_too_many(&supports)?;
                }
            }
            Ok(supports)
        };
        edges.neighbours.par_iter().enumerate().try_fold(Supports::default, from).try_reduce(
            Supports::default,
            |mut all, more| {
                for (key, support) in more {
                    *all.entry(key).or_default() += support;
                }
                self.check(&all).map(|()| all)
            },
        )
    }

    /// The pairs that a path links. It stops once they are too many for a rule with the `best` support.
    fn count_path(
        &self,
        first: Label,
        second: Label,
        best: usize,
        seen: &mut Seen,
    ) -> Result<Pairs> {
        let mut pairs = Pairs::default();
        for steps in self.graph.pairs(first).chunk_by(|a, b| a[0] == b[0]) {
            self.cancel.check()?;
            match *steps {
                // One step reaches nothing twice, so the ends of a hub need no visit.
                [[x, z]] if !self.atoms.is_distinct() => {
                    let loops = usize::from(self.graph.has(second, [z, x]));
                    pairs.add(true, loops);
                    pairs.add(false, self.graph.from(second, z).len() - loops);
                }
                _ => self
                    .visit(Body::Path(first, second), steps, seen, |[x, y]| pairs.add(x == y, 1)),
            }
            if !self.suffices(best, pairs.others) {
                break;
            }
        }
        Ok(pairs)
    }

    /// Shows `visit` once each pair for which `body` holds, of those that start with these `steps` from one x.
    fn visit(
        &self,
        body: Body,
        steps: &[[u32; 2]],
        seen: &mut Seen,
        mut visit: impl FnMut([u32; 2]),
    ) {
        seen.round += 1;
        for &[x, z] in steps.iter().filter(|&&[x, z]| self.allows(x, z)) {
            match body {
                Body::Parallel(_, second) if self.graph.has(second, [x, z]) => visit([x, z]),
                Body::Parallel(..) => {}
                Body::Path(_, second) => {
                    for &[_, y] in self.graph.from(second, z) {
                        if self.allows(x, y) && self.allows(z, y) && seen.insert(y) {
                            visit([x, y]);
                        }
                    }
                }
            }
        }
    }

    /// Those of `pairs` that count for a rule with this `head`.
    fn counted(&self, pairs: Pairs, head: Label) -> usize {
        pairs.others + if self.has_loop[head / 2] { pairs.loops } else { 0 }
    }

    fn check(&self, supports: &Supports) -> Result<()> {
        self.cancel.check().and_then(|()| refuse_too_many(supports))
    }

    fn allows(&self, a: u32, b: u32) -> bool {
        a != b || !self.atoms.is_distinct()
    }

    fn suffices(&self, support: usize, body_support: usize) -> bool {
        support >= self.min_support && support as f64 / body_support as f64 >= self.min_confidence
    }

    fn rule(&self, body: Body, head: Label, support: usize, pairs: Pairs) -> Option<ClosedRule> {
        let body_support = self.counted(pairs, head);
        let atom = |label: Label, u, v| {
            self.atoms.number((label / 2, if label.is_multiple_of(2) { [u, v] } else { [v, u] }))
        };
        let premise = match body {
            Body::Parallel(first, second) => [atom(first, 0, 1), atom(second, 0, 1)],
            Body::Path(first, second) => [atom(first, 0, 2), atom(second, 2, 1)],
        };
        self.suffices(support, body_support).then(|| ClosedRule {
            rule: Rule::new(premise, [atom(head, 0, 1)]),
            support,
            body_support,
            skips_loops: body_support < pairs.others + pairs.loops,
            body,
            head,
        })
    }
}

fn refuse_too_many(supports: &Supports) -> Result<()> {
    if supports.len() > MOST_CANDIDATES {
        return Err(Error::Invalid(format!(
            "more than {MOST_CANDIDATES} closed rules have some support, which is the limit; choose fewer predicates with --predicates"
        )));
    }
    Ok(())
}

impl Pairs {
    fn add(&mut self, are_loops: bool, count: usize) {
        *if are_loops { &mut self.loops } else { &mut self.others } += count;
    }
}

/// A set of individuals that a new round empties.
struct Seen {
    rounds: Vec<u64>,
    round: u64,
}

impl Seen {
    fn new(graph: &Graph) -> Self {
        Self { rounds: vec![0; graph.individuals().len()], round: 0 }
    }

    fn insert(&mut self, individual: u32) -> bool {
        std::mem::replace(&mut self.rounds[individual as usize], self.round) != self.round
    }
}
