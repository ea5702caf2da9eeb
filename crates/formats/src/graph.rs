//! Triples as a knowledge graph.

use hornpac_relations::{Graph, Predicate};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::triples::{Term, Triples, term_names};

impl Triples {
    /// The graph of those that have no literal, with its predicates in the order of their names.
    /// `rdf:type` gives the unary ones.
    pub fn to_graph(&self) -> Graph {
        let terms = &self.terms;
        let triples = self.without_literals().collect_vec();
        let rdf_type = terms.iter().position(|term| *term == Term::Iri(Self::TYPE.into()));
        let facts = triples.iter().map(|&&[s, p, o]| {
            if Some(p) == rdf_type { ((o, true), [s, s]) } else { ((p, false), [s, o]) }
        });

        let individuals = facts.clone().flat_map(|(_, arguments)| arguments).unique().collect_vec();
        let mut places = vec![0; terms.len()];
        for (place, &term) in individuals.iter().enumerate() {
            places[term] = place;
        }
        let keys = facts.clone().map(|(key, _)| key).unique().collect_vec();
        let named = term_names(keys.iter().map(|&(term, _)| &terms[term]))
            .into_iter()
            .zip(keys)
            .sorted()
            .collect_vec();
        let numbers: FxHashMap<_, _> = named.iter().map(|&(_, key)| key).zip(0..).collect();
        let predicates = named.into_iter().map(|(name, (term, is_unary))| {
            let mut predicate = Predicate::new(name, is_unary);
            if let Term::Iri(iri) = &terms[term] {
                predicate.iri = Some(iri.clone());
            }
            predicate
        });
        let facts =
            facts.map(|(key, arguments)| (numbers[&key], arguments.map(|term| places[term])));
        let names = term_names(individuals.iter().map(|&term| &terms[term]));
        Graph::new(names, predicates.collect(), facts)
    }
}
