//! A table has words where its schema has IRIs. `Frog` in the one means `:Frog` in the other.

use hornpac_formats::{Error, Result, Term, Triples, excerpt, iri_in, namespace};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::is_reserved;
use super::tree::Node;
use super::{Content, OwlFile, rdf};

/// What a word can stand for. That is the same in all tables of a graph.
#[derive(Default)]
struct Meanings {
    /// For the end of an IRI, the IRIs that have it.
    iris: FxHashMap<String, Vec<String>>,
    /// For a prefix, the namespaces that it is declared for.
    prefixes: FxHashMap<String, Vec<String>>,
    /// The words whose full stop may end a statement or belong to the name.
    doubtful_stops: FxHashSet<String>,
}

/// The namespace of an IRI, and its end.
pub(super) fn split_iri(iri: &str) -> (&str, &str) {
    iri.split_at(iri.rfind(['#', '/']).map_or(0, |place| place + 1))
}

impl OwlFile {
    /// Replaces each word of a table by the IRI that ends in it, if a file without words has one.
    pub fn identify_words(files: &mut [Self]) -> Result<()> {
        let (tables, others): (Vec<_>, Vec<_>) = files
            .iter_mut()
            .partition(|file| file.triples().is_some_and(|own| own.words().next().is_some()));
        if tables.is_empty() || others.is_empty() {
            return Ok(());
        }
        let mut meanings = Meanings::default();
        for file in &others {
            for iri in file.entities().into_iter().filter(|iri| !is_reserved(iri)).unique() {
                meanings.iris.entry(split_iri(iri).1.into()).or_default().push(iri.into());
            }
            for (prefix, namespace) in &file.prefixes {
                meanings.prefixes.entry(prefix.clone()).or_default().push(namespace.clone());
            }
        }
        let stops = tables.iter().filter_map(|file| file.triples());
        meanings.doubtful_stops = stops.flat_map(|own| own.doubtful_stops.clone()).collect();
        for Self { name, content, .. } in tables {
            if let Content::Triples(table) = content {
                meanings.identify(table).map_err(|error| error.in_file(name))?;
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

impl Meanings {
    fn identify(&self, table: &mut Triples) -> Result<()> {
        let (mut count, mut first) = (0, None);
        for term in &mut table.terms {
            let Term::Word(word) = term else { continue };
            let Some(iri) = self.of(word)? else { continue };
            count += 1;
            // That is how a result has written the word itself.
            if !iri.starts_with(namespace::BASE) {
                first.get_or_insert_with(|| format!("{} stands for <{iri}>", excerpt(word)));
                *term = Term::Iri(iri.into());
            }
        }
        table.notes.extend(first.map(|first| {
            format!("words are taken for the names in the other files ({count} in all): {first}")
        }));
        if count == 0 && !self.iris.is_empty() {
            table.notes.push("no word is the end of an IRI in the other files".into());
        }
        Ok(())
    }

    fn of(&self, word: &str) -> Result<Option<&str>> {
        let mut iris = self.ending_in(word);
        if let Some((prefix, end)) = word.split_once(':')
            && iris.is_empty()
            && prefix.starts_with(char::is_alphabetic)
        {
            iris = self.ending_in(end);
            iris.retain(|iri| !iri.starts_with(namespace::BASE));
            match (self.prefixes.get(prefix), iris.first()) {
                (Some(declared), _) => {
                    iris.retain(|iri| declared.iter().any(|own| own == split_iri(iri).0));
                }
                (None, Some(iri)) => {
                    return Err(Error::new(format!(
                        "{} may be <{iri}>; declare its prefix in the file that has this IRI, or write the word as an IRI",
                        excerpt(word)
                    )));
                }
                (None, None) => {}
            }
        }
        if let [first, second, ..] = iris[..] {
            let word = excerpt(word);
            return Err(Error::new(format!(
                "{word} may be <{first}> or <{second}>; write its IRI"
            )));
        }
        Ok(iris.pop())
    }

    /// The IRIs that end in `word`, or else in another spelling of it. OBO's `GO:1` is `GO_1` there.
    fn ending_in(&self, word: &str) -> Vec<&str> {
        let (bare, dotted) = (word.strip_suffix('.'), format!("{word}."));
        let spellings = [
            Some(word.to_owned()),
            Some(iri_in("", word)),
            word.strip_prefix(':').map(str::to_owned),
            Some(word.replacen(':', "_", 1)),
            bare.filter(|_| self.doubtful_stops.contains(word)).map(str::to_owned),
            self.doubtful_stops.get(&dotted).cloned(),
        ];
        let iris = spellings.iter().flatten().find_map(|spelling| self.iris.get(spelling));
        iris.into_iter().flatten().map(String::as_str).sorted().dedup().collect()
    }
}
