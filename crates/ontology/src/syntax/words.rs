//! A table has words where its schema has IRIs. `Frog` in the one means `:Frog` in the other.

use hornpac_formats::{Error, Result, Term, Triples, excerpt, namespace};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::declarations::is_reserved;
use super::tree::Node;
use super::{Content, OwlFile, rdf};

/// For the end of an IRI, the IRIs that have it, each with a file that it is in.
type Meanings = FxHashMap<String, Vec<(usize, String)>>;

impl OwlFile {
    /// Replaces each word of a table by the IRI that ends in it, if another file has one.
    pub fn identify_words(files: &mut [Self]) -> Result<()> {
        let has_words = |own: &Triples| own.terms.iter().any(|term| matches!(term, Term::Word(_)));
        if files.len() < 2 || !files.iter().filter_map(Self::triples).any(has_words) {
            return Ok(());
        }
        let mut meanings = Meanings::default();
        for (number, file) in files.iter().enumerate() {
            for iri in file.entities().into_iter().filter(|iri| !is_reserved(iri)).unique() {
                let end = iri.rsplit(['#', '/']).next().unwrap_or(iri);
                meanings.entry(end.into()).or_default().push((number, iri.into()));
            }
        }
        for (number, Self { name, content, .. }) in files.iter_mut().enumerate() {
            if let Content::Triples(table) = content {
                identify(table, number, &meanings).map_err(|error| error.in_file(name))?;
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

fn identify(table: &mut Triples, own: usize, meanings: &Meanings) -> Result<()> {
    let mut identified = Vec::new();
    for (place, term) in table.terms.iter().enumerate() {
        let Term::Word(word) = term else { continue };
        let elsewhere = meanings.get(word).into_iter().flatten().filter(|(file, _)| *file != own);
        match elsewhere.map(|(_, iri)| iri).sorted().dedup().collect_vec()[..] {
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
