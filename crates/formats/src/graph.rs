//! Triples as a knowledge graph.

use hornpac_relations::{Graph, Predicate};
use itertools::Itertools;
use rustc_hash::FxHashMap;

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
        triples.retain(|triple| triple.iter().all(|&it| terms[it] != Term::Literal));
        let rdf_type = terms.iter().position(|it| *it == Term::Iri(Triples::TYPE.into()));
        let facts = triples.iter().map(|&[s, p, o]| {
            if Some(p) == rdf_type { ((o, true), [s, s]) } else { ((p, false), [s, o]) }
        });

        let individuals = facts.clone().flat_map(|it| it.1).unique().collect_vec();
        let mut places = vec![0; terms.len()];
        for (place, &term) in individuals.iter().enumerate() {
            places[term] = place;
        }
        let keys = facts.clone().map(|it| it.0).unique().collect_vec();
        let named =
            names(keys.iter().map(|it| &terms[it.0])).into_iter().zip(keys).sorted().collect_vec();
        let numbers: FxHashMap<_, _> = named.iter().map(|it| it.1).zip(0..).collect();
        let predicates = named.into_iter().map(|(name, (term, is_unary))| {
            let mut predicate = Predicate::new(name, is_unary);
            if let Term::Iri(iri) = &terms[term] {
                predicate.iri = Some(iri.clone());
            }
            predicate
        });
        let facts = facts.map(|(key, arguments)| (numbers[&key], arguments.map(|it| places[it])));
        let graph = Graph::new(
            names(individuals.iter().map(|&it| &terms[it])),
            predicates.collect(),
            facts,
        );
        Ok(Self { graph, literals: all - triples.len() })
    }
}

fn names<'a>(terms: impl Iterator<Item = &'a Term> + Clone) -> Vec<String> {
    let iris = terms
        .clone()
        .filter_map(|term| if let Term::Iri(iri) = term { Some(iri.as_str()) } else { None });
    let mut short = short_names(iris).into_iter();
    let name = |term: &Term| match term {
        Term::Word(word) => word.clone(),
        Term::Blank(number) => format!("_:b{number}"),
        _ => short.next().unwrap_or_default().into(),
    };
    terms.map(name).collect()
}
