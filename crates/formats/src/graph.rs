//! Triples as a knowledge graph.

use hornpac_relations::{Graph, Predicate};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::triples::{Term, Triples, short_names};
use crate::{InputFormat, Result, Source};

/// A knowledge graph as it was read. `rdf:type` gives its unary predicates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph, with its predicates in the order of their names.
    pub graph: Graph,
    /// How many triples were skipped, since they have a literal.
    pub literals: usize,
}

impl GraphFile {
    /// Reads it as [`Triples::read`] does.
    pub fn read(source: &Source, format: InputFormat) -> Result<Self> {
        let Triples { terms, mut triples } = Triples::read(source, format)?;
        let all = triples.len();
        triples.retain(|triple| triple.iter().all(|&term| terms[term] != Term::Literal));
        let rdf_type = terms.iter().position(|term| *term == Term::Iri(Triples::TYPE.into()));
        let facts = triples.iter().map(|&[s, p, o]| {
            if Some(p) == rdf_type { ((o, true), [s, s]) } else { ((p, false), [s, o]) }
        });

        let individuals = facts.clone().flat_map(|(_, arguments)| arguments).unique().collect_vec();
        let mut places = vec![0; terms.len()];
        for (place, &term) in individuals.iter().enumerate() {
            places[term] = place;
        }
        let keys = facts.clone().map(|(key, _)| key).unique().collect_vec();
        let named = names(keys.iter().map(|&(term, _)| &terms[term]))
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
        let graph = Graph::new(
            names(individuals.iter().map(|&term| &terms[term])),
            predicates.collect(),
            facts,
        );
        Ok(Self { graph, literals: all - triples.len() })
    }
}

fn names<'a>(terms: impl Iterator<Item = &'a Term> + Clone) -> Vec<String> {
    let iris = terms.clone().filter_map(|term| match term {
        Term::Iri(iri) => Some(iri.as_str()),
        _ => None,
    });
    let short = short_names(iris);
    // A word has no longer form, so an IRI that would look like it stays whole.
    let mut free: FxHashSet<&str> = short.iter().copied().collect();
    for term in terms.clone() {
        if let Term::Word(word) = term {
            free.remove(word.as_str());
        }
    }
    let mut short = short.into_iter();
    let name = |term: &Term| match term {
        Term::Word(word) => word.clone(),
        Term::Blank(number) => format!("_:b{number}"),
        Term::Iri(iri) => short.next().filter(|name| free.contains(name)).unwrap_or(iri).into(),
        Term::Literal => String::new(),
    };
    terms.map(name).collect()
}
