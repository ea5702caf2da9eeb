//! A table has words where its schema has IRIs. `Frog` in the one means `:Frog` in the other.

use hornpac_formats::namespace::BASE;
use hornpac_formats::{Error, Result, Term, Triples, excerpt, iri_in};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::is_reserved;
use super::tree::Node;
use super::{Content, OwlFile, is_annotation, rdf};

/// For the end of an IRI, the IRIs that have it.
type Ends = FxHashMap<String, Vec<String>>;

/// What a word can stand for. That is the same in all tables of a graph.
#[derive(Default)]
struct Meanings {
    iris: Ends,
    /// The IRIs of each table that mixes them with words, and the words that it keeps apart from them.
    mixed_tables: Vec<(Ends, FxHashSet<String>)>,
    /// For a prefix, the namespaces that it is declared for.
    prefixes: FxHashMap<String, Vec<String>>,
    /// The words whose full stop may end a statement or belong to the name.
    doubtful_stops: FxHashSet<String>,
}

/// The namespace of an IRI, and its end.
pub(super) fn split_iri(iri: &str) -> (&str, &str) {
    let place = iri.rfind(['#', '/']).or_else(|| iri.rfind(':'));
    iri.split_at(place.map_or(0, |place| place + 1))
}

fn split_prefix(word: &str) -> Option<(&str, &str)> {
    word.split_once(':').filter(|(prefix, _)| prefix.starts_with(char::is_alphabetic))
}

fn doubt(word: &str, meanings: &str, advice: &str) -> Error {
    Error::new(format!("{} may be {meanings}; {advice}", excerpt(word)))
}

fn is_number(word: &str) -> bool {
    word.parse().is_ok_and(f64::is_finite)
}

/// The words that stand where no value can: as a subject, a predicate or a type.
fn sure_names(Triples { terms, triples, .. }: &Triples) -> FxHashSet<&str> {
    let places = triples.iter().flat_map(|triple| {
        let is_type = rdf::iri_of(&terms[triple[1]]) == Some(Triples::TYPE);
        &triple[..if is_type { 3 } else { 2 }]
    });
    let word = |&term: &usize| match &terms[term] {
        Term::Word(word) => Some(word.as_str()),
        _ => None,
    };
    places.unique().filter_map(word).collect()
}

/// Whether it uses a word as a name, and not only as the text of a label or comment.
fn has_words(Triples { terms, triples, .. }: &Triples) -> bool {
    triples.iter().any(|triple| {
        let [subject, predicate, object] = triple.map(|term| matches!(terms[term], Term::Word(_)));
        subject || predicate || (object && !is_annotation(&terms[triple[1]]))
    })
}

impl OwlFile {
    /// Replaces each word of a table by the IRI that ends in it, if a file without words has one.
    pub fn identify_words(files: &mut [Self]) -> Result<()> {
        if files.len() < 2 {
            return Ok(());
        }
        let (tables, others): (Vec<_>, Vec<_>) =
            files.iter_mut().partition(|file| file.triples().is_some_and(has_words));
        if tables.is_empty() {
            return Ok(());
        }
        let mut meanings = Meanings::default();
        others.iter().for_each(|file| meanings.add_names(file));
        tables.iter().for_each(|file| meanings.add_doubts(file));
        for Self { name, content, .. } in tables {
            if let Content::Triples(table) = content {
                meanings.identify(table).map_err(|error| error.in_file(name))?;
            }
        }
        Ok(())
    }

    /// Adds its IRIs to `index`, each under the words that stand for it.
    fn add_ends_to(&self, index: &mut Ends) {
        let entities = self.entities();
        // Without its angle brackets an IRI such as `urn:isbn:1` is a word, even if it is only a link.
        let terms = self.triples().into_iter().flat_map(|own| &own.terms).filter_map(rdf::iri_of);
        let whole = terms.chain(entities.clone()).filter(|iri| !iri.contains("://"));
        let ends = entities.into_iter().map(|iri| (split_iri(iri).1, iri));
        let all = ends.chain(whole.map(|iri| (iri, iri)));
        for (end, iri) in all.filter(|(_, iri)| !is_reserved(iri)).unique() {
            index.entry(end.into()).or_default().push(iri.into());
        }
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
                Node::Name(iri) if !iri.starts_with("_:") => iris.push(&**iri),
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
    fn add_names(&mut self, file: &OwlFile) {
        file.add_ends_to(&mut self.iris);
        for (prefix, namespace) in &file.prefixes {
            self.prefixes.entry(prefix.clone()).or_default().push(namespace.clone());
        }
    }

    fn add_doubts(&mut self, file: &OwlFile) {
        let Some(table) = file.triples() else { return };
        self.doubtful_stops.extend(table.doubtful_stops.iter().cloned());
        if !table.terms.iter().filter_map(rdf::iri_of).all(is_reserved) {
            let mut ends = Ends::default();
            file.add_ends_to(&mut ends);
            let names = sure_names(table).into_iter().map(str::to_owned).collect();
            self.mixed_tables.push((ends, names));
        }
    }

    fn identify(&self, table: &mut Triples) -> Result<()> {
        let meant = self.meant_in(table)?;
        let (count, mut first) = (meant.len(), None);
        for (place, iri) in meant {
            // That is how a result has written the word itself, which needs no note.
            if first.is_none()
                && let Term::Word(word) = &table.terms[place]
                && iri != iri_in(BASE, word)
            {
                first = Some(format!("{} stands for <{iri}>", excerpt(word)));
            }
            table.terms[place] = Term::Iri(iri);
        }
        table.notes.extend(first.map(|first| {
            format!("words are taken for the names in the other files ({count} in all): {first}")
        }));
        if count == 0 && !self.iris.is_empty() {
            table.notes.push("no word is the end of an IRI in the other files".into());
        }
        Ok(())
    }

    /// The IRIs that its words stand for, each with the word's place among the terms. Fails on a word that may
    /// be a number, or that only a mixed table has an IRI for.
    fn meant_in(&self, table: &Triples) -> Result<Vec<(usize, String)>> {
        let own: FxHashSet<&str> = table.terms.iter().filter_map(rdf::iri_of).collect();
        let names = sure_names(table);
        let objects: FxHashSet<usize> = table.triples.iter().map(|&[.., object]| object).collect();
        let mut meant = Vec::new();
        for (place, term) in table.terms.iter().enumerate() {
            let Term::Word(word) = term else { continue };
            if let Some(iri) = self.of(word)? {
                if is_number(word) && objects.contains(&place) && !iri.starts_with(BASE) {
                    let advice = format!("write its IRI, or \"{word}\"^^xsd:decimal");
                    return Err(doubt(word, &format!("<{iri}> or a number"), &advice));
                }
                meant.push((place, iri));
                continue;
            }
            // An object beside its IRI is a mere text, such as a label.
            let is_doubtful = |iri: &&str| names.contains(word.as_str()) || !own.contains(iri);
            if let Some(iri) = self.in_mixed_tables(word).find(is_doubtful) {
                let advice = "write its IRI, or join the tables to keep the two apart";
                return Err(doubt(word, &format!("<{iri}> of another table"), advice));
            }
        }
        Ok(meant)
    }

    /// The IRIs for `word` in the mixed tables that do not keep it apart from them.
    fn in_mixed_tables<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a str> {
        let spellings = [Some(word), split_prefix(word).map(|(_, end)| end)];
        self.mixed_tables
            .iter()
            .filter(move |(_, apart)| !apart.contains(word))
            .cartesian_product(spellings.into_iter().flatten())
            .flat_map(|((ends, _), end)| self.ending_in(ends, end))
    }

    fn of(&self, word: &str) -> Result<Option<String>> {
        let known = self.ending_in(&self.iris, word);
        let mut iris = known.into_iter().map(str::to_owned).collect_vec();
        if iris.is_empty() {
            iris = self.with_prefix(word)?;
        }
        if let [first, second, ..] = &iris[..] {
            return Err(doubt(word, &format!("<{first}> or <{second}>"), "write its IRI"));
        }
        Ok(iris.pop())
    }

    /// The IRIs that a word such as `ex:Frog` can stand for.
    fn with_prefix(&self, word: &str) -> Result<Vec<String>> {
        let Some((prefix, end)) = split_prefix(word) else { return Ok(Vec::new()) };
        let mut known = self.ending_in(&self.iris, end);
        let Some(declared) = self.prefixes.get(prefix) else {
            let advice =
                "declare its prefix in the file that has this IRI, or write the word as an IRI";
            return match known.iter().find(|iri| split_iri(iri).0 != BASE) {
                Some(iri) => Err(doubt(word, &format!("<{iri}>"), advice)),
                None => Ok(Vec::new()),
            };
        };
        known.retain(|iri| declared.iter().any(|own| own == split_iri(iri).0));
        Ok(if known.is_empty() {
            declared.iter().unique().map(|namespace| format!("{namespace}{end}")).collect()
        } else {
            known.into_iter().map(str::to_owned).collect()
        })
    }

    /// The IRIs that end in `word`, or else in another spelling of it. OBO's `GO:1` is `GO_1` there.
    fn ending_in<'a>(&self, ends: &'a Ends, word: &str) -> Vec<&'a str> {
        let (bare, dotted) = (word.strip_suffix('.'), format!("{word}."));
        let spellings = [
            Some(word.to_owned()),
            Some(iri_in("", word)),
            word.strip_prefix(':').map(str::to_owned),
            Some(word.replacen(':', "_", 1)),
            bare.filter(|_| self.doubtful_stops.contains(word)).map(str::to_owned),
            self.doubtful_stops.get(&dotted).cloned(),
        ];
        let iris = spellings.iter().flatten().find_map(|spelling| ends.get(spelling));
        iris.into_iter().flatten().map(String::as_str).sorted().dedup().collect()
    }
}
