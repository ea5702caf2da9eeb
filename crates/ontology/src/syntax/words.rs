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

    /// Its IRIs, each with a word that stands for it.
    fn ends(&self) -> impl Iterator<Item = (&str, &str)> {
        let entities = self.entities();
        // Without its angle brackets an IRI such as `urn:isbn:1` is a word, even if it is only a link.
        let terms = self.triples().into_iter().flat_map(|own| &own.terms).filter_map(rdf::iri_of);
        let whole = terms.chain(entities.clone()).filter(|iri| !iri.contains("://"));
        let ends = entities.into_iter().map(|iri| (split_iri(iri).1, iri));
        ends.chain(whole.map(|iri| (iri, iri))).filter(|(_, iri)| !is_reserved(iri)).unique()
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
        for (end, iri) in file.ends() {
            self.iris.entry(end.into()).or_default().push(iri.into());
        }
        for (prefix, namespace) in &file.prefixes {
            self.prefixes.entry(prefix.clone()).or_default().push(namespace.clone());
        }
    }

    fn add_doubts(&mut self, file: &OwlFile) {
        let Some(table) = file.triples() else { return };
        self.doubtful_stops.extend(table.doubtful_stops.iter().cloned());
        if !table.terms.iter().filter_map(rdf::iri_of).all(is_reserved) {
            let ends = file.ends().map(|(end, iri)| (end.into(), iri.into())).into_group_map();
            let names = sure_names(table).into_iter().map(str::to_owned).collect();
            self.mixed_tables.push((ends.into_iter().collect(), names));
        }
    }

    fn identify(&self, table: &mut Triples) -> Result<()> {
        self.refuse_doubts(table)?;
        let (mut count, mut first) = (0, None);
        for term in &mut table.terms {
            let Term::Word(word) = term else { continue };
            let Some(iri) = self.of(word)? else { continue };
            count += 1;
            // That is how a result has written the word itself, which needs no note.
            if first.is_none() && iri != iri_in(BASE, word) {
                first = Some(format!("{} stands for <{iri}>", excerpt(word)));
            }
            *term = Term::Iri(iri);
        }
        table.notes.extend(first.map(|first| {
            format!("words are taken for the names in the other files ({count} in all): {first}")
        }));
        if count == 0 && !self.iris.is_empty() {
            table.notes.push("no word is the end of an IRI in the other files".into());
        }
        Ok(())
    }

    /// Fails on a word that may be a number, or that only a mixed table has an IRI for.
    fn refuse_doubts(&self, table: &Triples) -> Result<()> {
        let own: FxHashSet<&str> = table.terms.iter().filter_map(rdf::iri_of).collect();
        let names = sure_names(table);
        let numbers_are_names = names.iter().any(|name| is_number(name));
        for word in table.words() {
            let cause = if let Some(iri) = self.of(word)? {
                let is_doubtful = is_number(word) && !numbers_are_names && !iri.starts_with(BASE);
                is_doubtful.then(|| {
                    format!("<{iri}> or a number; write its IRI, or \"{word}\"^^xsd:decimal")
                })
            } else {
                let spellings = [Some(word), split_prefix(word).map(|(_, end)| end)];
                let others = self.mixed_tables.iter().filter(|(_, apart)| !apart.contains(word));
                let mut iris = others
                    .cartesian_product(spellings.into_iter().flatten())
                    .flat_map(|((ends, _), end)| self.ending_in(ends, end));
                // An object beside its IRI is a mere text, such as a label.
                iris.find(|iri| names.contains(word) || !own.contains(iri)).map(|iri| {
                    format!("<{iri}> of another table; write its IRI, or join the tables to keep the two apart")
                })
            };
            if let Some(cause) = cause {
                return Err(Error::new(format!("{} may be {cause}", excerpt(word))));
            }
        }
        Ok(())
    }

    fn of(&self, word: &str) -> Result<Option<String>> {
        let known = self.ending_in(&self.iris, word);
        let mut iris = known.into_iter().map(str::to_owned).collect_vec();
        if iris.is_empty() {
            iris = self.with_prefix(word)?;
        }
        if let [first, second, ..] = &iris[..] {
            let cause = format!("{} may be <{first}> or <{second}>; write its IRI", excerpt(word));
            return Err(Error::new(cause));
        }
        Ok(iris.pop())
    }

    /// The IRIs that a word such as `ex:Frog` can stand for.
    fn with_prefix(&self, word: &str) -> Result<Vec<String>> {
        let Some((prefix, end)) = split_prefix(word) else { return Ok(Vec::new()) };
        let mut known = self.ending_in(&self.iris, end);
        let Some(declared) = self.prefixes.get(prefix) else {
            return match known.iter().find(|iri| split_iri(iri).0 != BASE) {
                Some(iri) => Err(Error::new(format!(
                    "{} may be <{iri}>; declare its prefix in the file that has this IRI, or write the word as an IRI",
                    excerpt(word)
                ))),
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
