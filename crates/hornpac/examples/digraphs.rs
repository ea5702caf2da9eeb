//! Theorems about loopless directed graphs, from an oracle that searches those of up to four
//! vertices for a counterexample. Run it with `cargo run --example digraphs`.

use hornpac::formats::Vocabulary;
use hornpac::{Algorithm, Answer, Cancel, Form, Learner, Oracle, Rule, VarSet};
use itertools::{Itertools, iproduct};

const PROPERTIES: &str = "strongly connected, weakly connected, disconnected, rooted, tournament, \
                          acyclic, transitive";

/// What "disconnected" means.
#[derive(Clone, Copy, Debug)]
enum Reading {
    AtLeastTwoVerticesAndNoEdge,
    NotWeaklyConnected,
}

struct Digraph {
    vertices: usize,
    edges: Vec<(usize, usize)>,
}

impl Digraph {
    fn all(vertices: usize) -> impl Iterator<Item = Self> {
        let pairs = iproduct!(0..vertices, 0..vertices).filter(|(x, y)| x != y);
        pairs.powerset().map(move |edges| Self { vertices, edges })
    }

    /// The ends of the paths that start at `from` and have at least one edge.
    fn reached(&self, from: usize) -> VarSet {
        let mut reached = VarSet::empty(self.vertices);
        for (_, &(x, y)) in iproduct!(0..self.vertices, &self.edges) {
            if x == from || reached.contains(x) {
                reached.insert(y);
            }
        }
        reached
    }

    fn is_root(&self, root: usize) -> bool {
        self.reached(root).complement().iter().all(|vertex| vertex == root)
    }

    fn properties(&self, reading: Reading) -> VarSet {
        let (all, has) = (|| 0..self.vertices, |x, y| self.edges.contains(&(x, y)));
        let both_ways = self.edges.iter().flat_map(|&(x, y)| [(x, y), (y, x)]).collect();
        let weakly_connected = Self { edges: both_ways, ..*self }.is_root(0);
        let values = [
            all().all(|vertex| self.is_root(vertex)),
            weakly_connected,
            match reading {
                Reading::AtLeastTwoVerticesAndNoEdge => self.vertices > 1 && self.edges.is_empty(),
                Reading::NotWeaklyConnected => !weakly_connected,
            },
            all().any(|vertex| self.is_root(vertex)),
            all().tuple_combinations().all(|(x, y)| has(x, y) != has(y, x)),
            all().all(|vertex| !self.reached(vertex).contains(vertex)),
            // This covers x → y → x too, which would need a loop.
            iproduct!(&self.edges, all()).all(|(&(x, y), z)| !has(y, z) || has(x, z)),
        ];
        VarSet::of(values.len(), values.iter().positions(|&value| value))
    }
}

struct Search {
    variables: usize,
    reading: Reading,
}

impl Oracle for Search {
    fn variables(&self) -> usize {
        self.variables
    }

    fn implies(&mut self, rule: &Rule) -> hornpac::Result<Answer> {
        let mut models = (1..=4).flat_map(Digraph::all).map(|graph| graph.properties(self.reading));
        Ok(models.find(|model| rule.is_refuted_by(model)).map_or(Answer::Valid, Answer::Refuted))
    }
}

fn theorems(reading: Reading) -> anyhow::Result<Vec<String>> {
    let vocabulary = Vocabulary::parse(PROPERTIES)?;
    let mut search = Search { variables: vocabulary.len(), reading };
    let outcome = Learner::new().algorithm(Algorithm::Exploration).learn(&mut search)?;
    let rules = outcome.rules(Form::Minimal, &Cancel::new())?;
    Ok(rules.iter().map(|rule| vocabulary.show(rule)).collect())
}

fn main() -> anyhow::Result<()> {
    for reading in [Reading::AtLeastTwoVerticesAndNoEdge, Reading::NotWeaklyConnected] {
        println!("# disconnected: {reading:?}\n{}", theorems(reading)?.join("\n"));
    }
    Ok(())
}

#[test]
fn the_fourth_theorem_depends_on_the_reading() {
    let fourth = "disconnected -> transitive".to_owned();
    let edgeless = theorems(Reading::AtLeastTwoVerticesAndNoEdge).unwrap();
    assert!(edgeless.len() == 8 && edgeless.contains(&fourth));
    assert!(!theorems(Reading::NotWeaklyConnected).unwrap().contains(&fourth));
}
