//! A table has words where its schema has IRIs. `Frog` in the one means `:Frog` in the other.

use hornpac_formats::{Error, Result, Term, excerpt, namespace};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::declarations::is_reserved;
use super::tree::Node;
use super::{Content, OwlFile};

impl OwlFile {
    /// Replaces each word of a table by the IRI that ends in it, if a file without words has one.
    pub fn identify_words(files: &mut [Self]) -> Result<()> {
        let has_words = |file: &Self| {
            file.triples()
                .is_some_and(|own| own.terms.iter().any(|term| matches!(term, Term::Word(_))))
        };
        let (tables, others): (Vec<_>, Vec<_>) = files.iter_mut().partition(|file| has_words(file));
        if tables.is_empty() {
            return Ok(());
        }
        let mut meanings = FxHashMap::<&str, Vec<&str>>::default();
        for iri in
            others.iter().flat_map(|file| file.all_iris()).filter(|iri| !is_reserved(iri)).unique()
        {
            meanings.entry(iri.rsplit(['#', '/']).next().unwrap_or(iri)).or_default().push(iri);
        }
        for table in tables.into_iter().filter(|_| !meanings.is_empty()) {
            let Content::Triples(triples) = &mut table.content else { continue };
            let mut identified = 0;
            for term in &mut triples.terms {
                let Term::Word(word) = term else { continue };
                match meanings.get(word.as_str()).map_or(&[][..], Vec::as_slice) {
                    // That is how a result has written the word itself.
                    iris if iris.iter().any(|iri| iri.starts_with(namespace::BASE)) => {}
                    [] => {}
                    [iri] => (*term, identified) = (Term::Iri((*iri).into()), identified + 1),
                    [first, second, ..] => {
                        let cause = format!(
                            "{} may be <{first}> or <{second}>; write its IRI",
                            excerpt(word)
                        );
                        return Err(Error::new(cause).in_file(&table.name));
                    }
                }
            }
            if identified > 0 {
                triples.notes.push(format!("a word stands for the IRI that ends in it in another file ({identified} in all)"));
            }
        }
        Ok(())
    }

    fn all_iris(&self) -> Vec<&str> {
        let (mut iris, mut pending) = (Vec::new(), Vec::new());
        match &self.content {
            Content::Triples(triples) => {
                iris.extend(triples.terms.iter().filter_map(super::rdf::iri_of));
            }
            Content::Axioms(axioms) => pending.extend(axioms.iter().map(|(_, axiom)| axiom)),
        }
        while let Some(node) = pending.pop() {
            match node {
                Node::Name(iri) => iris.push(iri),
                Node::Call(_, operands) => pending.extend(operands),
                Node::Literal(_) => {}
            }
        }
        iris
    }
}
