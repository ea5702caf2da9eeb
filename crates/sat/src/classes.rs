//! Literals that imply each other through binary clauses. Exports of Kconfig models have classes of
//! thousands.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::literal::{Clause, Lit};

/// For each literal: the one that stands for its class. That of a negation is the negation.
pub(crate) struct Classes(Vec<Lit>);

impl Classes {
    /// The clauses must be satisfiable.
    pub(crate) fn new(variables: usize, clauses: &[Clause]) -> Self {
        let literal = |index: usize| Lit::new(index / 2, index.is_multiple_of(2));
        let binary = || clauses.iter().filter_map(|clause| <[Lit; 2]>::try_from(&clause[..]).ok());
        // A literal on a circle is in binary clauses with both signs, and most are not.
        let mut occurs = vec![false; 2 * variables];
        for lit in binary().flatten() {
            occurs[lit.index()] = true;
        }
        let open = binary().filter(|clause| clause.iter().all(|&lit| occurs[(!lit).index()]));
        let edges = open
            .flat_map(|[a, b]| [(!a, b), (!b, a)])
            .map(|(a, b)| (a.index() as u32, b.index() as u32));
        let mut first: Vec<Lit> = (0..2 * variables).map(literal).collect();
        for class in kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)) {
            let least = class.iter().copied().map(NodeIndex::index).min().unwrap_or_default();
            for member in class {
                first[member.index()] = literal(least);
            }
        }
        Self(first)
    }

    #[inline]
    pub(crate) fn of(&self, lit: Lit) -> Lit {
        self.0[lit.index()]
    }
}
