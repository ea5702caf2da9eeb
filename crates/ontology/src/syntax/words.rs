//! A table has words where its schema has IRIs. `Frog` in the one means `:Frog` in the other.

use hornpac_formats::{Error, Result, Term, Triples, excerpt, namespace};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::is_reserved;
use super::tree::Node;
use super::{Content, OwlFile, rdf};

/// For the end of an IRI, the IRIs that have it.
type Meanings = FxHashMap<String, Vec<String>>;

impl OwlFile {
    /// Replaces each word of a table by the IRI that ends in it, if only other files have one.
    pub fn identify_words(files: &mut [Self]) -> Result<()> {
        let has_words = |own: &Triples| own.terms.iter().any(|term| matches!(term, Term::Word(_)));
        if files.len() < 2 || !files.iter().filter_map(Self::triples).any(has_words) {
            return Ok(());
        }
        let mut meanings = Meanings::default();
        for iri in files.iter().flat_map(Self::entities).filter(|iri| !is_reserved(iri)).unique() {
            let end = iri.rsplit(['#', '/']).next().unwrap_or(iri);
            meanings.entry(end.into()).or_default().push(iri.into());
        }
        for Self { name, content, .. } in files {
            if let Content::Triples(table) = content {
                identify(table, &meanings).map_err(|error| error.in_file(name))?;
            }
        }
        Ok(())
    }

    /// The IRIs of its classes, properties and individuals.
    fn entities(&self) -> Vec<&str> {
        let mut pending = match &self.content {
            Content::Triples(triples) => return rdf::entities(triples),
            Content::Axioms(axioms) => axioms.iter().map(|(_, axiom)| axiom).collect_vec(),
        };
        let mut iris = Vec::new();
        while let Some(node) = pending.pop() {
            match node {
                Node::Name(iri) => iris.push(&**iri),
                Node::Call(keyword, operands) if !keyword.contains("Annotation") => {
                    pending.extend(operands);
                }
                _ => {}
            }
        }
        iris
    }
}

fn identify(table: &mut Triples, meanings: &Meanings) -> Result<()> {
    let own: FxHashSet<&str> = table.terms.iter().filter_map(rdf::iri_of).collect();
    let mut identified = Vec::new();
    for (place, term) in table.terms.iter().enumerate() {
        let Term::Word(word) = term else { continue };
        let iris =
            meanings.get(word).into_iter().flatten().filter(|iri| !own.contains(iri.as_str()));
        match iris.sorted().collect_vec()[..] {
            [] => {}
            // That is how a result has written the word itself.
            [iri] if iri.starts_with(namespace::BASE) => {}
            [iri] => identified.push((place, iri.clone())),
            [first, second, ..] => {
                return Err(Error::new(format!(
                    "{} may be <{first}> or <{second}>; write its IRI",
                    excerpt(word)
                )));
            }
        }
    }
    if !identified.is_empty() {
        let count = identified.len();
        table.notes.push(format!(
            "a word stands for the IRI that ends in it in another file ({count} in all)"
        ));
    }
    for (place, iri) in identified {
        table.terms[place] = Term::Iri(iri);
    }
    Ok(())
}
