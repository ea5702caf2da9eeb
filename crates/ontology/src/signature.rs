//! The names that some ontologies share, and what people call them.

use std::sync::{Arc, OnceLock};

use hornpac_formats::namespace::BASE;
use hornpac_formats::{Literal, Term, iri_in, printable, short_names, term_names};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::concept::Name;
use crate::ontology::Ontology;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A class.
    Class,
    /// An object property.
    Role,
    /// An individual.
    Individual,
    /// A class or a role that stands for something which EL lacks. No result has it.
    Auxiliary,
}

/// IRIs, numbered as they come.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    entries: Vec<(Kind, Arc<str>)>,
    numbers: FxHashMap<(Kind, Arc<str>), Name>,
    labels: FxHashMap<Arc<str>, Literal>,
    /// The individuals that a person has named, as they were typed.
    typed: FxHashMap<Name, String>,
    index: OnceLock<Index>,
}

/// What depends on all names together, since it must not be ambiguous.
#[derive(Clone, Debug)]
struct Index {
    short: Vec<String>,
    /// The ends of the IRIs, in which words are still encoded.
    ends: Vec<String>,
    /// What each text stands for.
    meanings: FxHashMap<(Kind, String), Name>,
}

impl Signature {
    /// The number of `iri`, which is added if it is new.
    pub fn name(&mut self, kind: Kind, iri: impl Into<Arc<str>>) -> Name {
        *self.numbers.entry((kind, iri.into())).or_insert_with_key(|key| {
            self.index.take();
            self.entries.push(key.clone());
            self.entries.len() - 1
        })
    }

    /// The individual that a person calls `text`. A new one gets the namespace of most classes.
    pub fn individual_called(&mut self, text: &str) -> Name {
        self.find(Kind::Individual, text).unwrap_or_else(|| {
            let namespace = |class| {
                let iri = self.iri(class);
                iri.rfind(['#', '/']).or(iri.rfind(':')).map_or(BASE, |end| &iri[..=end])
            };
            let uses = self.all(Kind::Class).map(namespace).counts();
            let commonest = uses.into_iter().max_by_key(|&(namespace, uses)| (uses, namespace));
            let iri = iri_in(commonest.map_or(BASE, |(namespace, _)| namespace), text);
            let name = self.name(Kind::Individual, iri);
            if self.short(name) != text {
                self.typed.insert(name, text.into());
                self.index.take();
            }
            name
        })
    }

    /// Of several labels, one in English is kept, or else one without a language.
    pub(crate) fn add_label(&mut self, iri: &Arc<str>, label: &Literal) {
        let rank = |label: &Literal| {
            (!is_english(label), label.tag.starts_with('@'), label.tag.clone(), label.text.clone())
        };
        let label = Literal::new(label.text.split_whitespace().join(" "), label.tag.clone());
        if !label.text.is_empty() && self.labels.get(iri).is_none_or(|old| rank(&label) < rank(old))
        {
            self.labels.insert(Arc::clone(iri), label);
            self.index.take();
        }
    }

    /// Numbers the names by their IRIs, here and in `ontologies`. Nothing then depends on the order of a file.
    pub fn sort(&mut self, ontologies: &mut [Ontology]) {
        let order =
            (0..self.entries.len()).sorted_by_key(|&name| &self.entries[name]).collect_vec();
        let mut new = vec![0; order.len()];
        for (place, &old) in order.iter().enumerate() {
            new[old] = place;
        }
        self.entries = order.iter().map(|&old| self.entries[old].clone()).collect();
        self.numbers.values_mut().for_each(|name| *name = new[*name]);
        self.typed = self.typed.drain().map(|(name, text)| (new[name], text)).collect();
        self.index.take();
        ontologies.iter_mut().for_each(|ontology| ontology.rename(&new));
    }

    /// The IRI of a name.
    pub fn iri(&self, name: Name) -> &str {
        &self.entries[name].1
    }

    /// The end of a name's IRI, or all of it where that would be ambiguous. A word is as it was typed.
    pub fn short(&self, name: Name) -> &str {
        &self.index().short[name]
    }

    /// Its `rdfs:label`.
    pub fn label(&self, name: Name) -> Option<&str> {
        self.labels.get(self.iri(name)).map(|label| label.text.as_str())
    }

    /// The label to show for a name. One in another language than English gives way to a name that is a
    /// word, since the two would be mixed in one text.
    pub(crate) fn shown_label(&self, name: Name) -> Option<&str> {
        let (label, short) = (self.labels.get(self.iri(name))?, self.short(name));
        let is_foreign = label.tag.starts_with('@') && !is_english(label);
        let is_code = 5 * short.matches(|sign: char| sign.is_ascii_digit()).count() >= short.len();
        let is_own = self.find(self.kind(name), &label.text) == Some(name);
        (is_own && (is_code || !is_foreign)).then_some(&label.text)
    }

    /// The names of a kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Name> + '_ {
        self.entries.iter().positions(move |&(own, _)| own == kind)
    }

    /// Whether some class has this short name, label or IRI.
    pub fn has_class(&self, text: &str) -> bool {
        self.find(Kind::Class, text).is_some()
    }

    pub(crate) fn kind(&self, name: Name) -> Kind {
        self.entries.get(name).map_or(Kind::Auxiliary, |&(kind, _)| kind)
    }

    pub(crate) fn end(&self, name: Name) -> &str {
        &self.index().ends[name]
    }

    /// Each name as a part of a triple.
    pub(crate) fn terms(&self) -> Vec<Term> {
        let term = |(name, (_, iri)): (Name, &(Kind, Arc<str>))| {
            self.typed.get(&name).map_or_else(|| Term::of_iri(iri), |text| Term::Word(text.clone()))
        };
        self.entries.iter().enumerate().map(term).collect()
    }

    pub(crate) fn find(&self, kind: Kind, text: &str) -> Option<Name> {
        let by_iri = self.numbers.get(&(kind, text.into()));
        by_iri.or_else(|| self.index().meanings.get(&(kind, printable(text).into()))).copied()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let short = term_names(self.terms().iter());
            let ends = short_names(self.entries.iter().map(|(_, iri)| &**iri));
            let key = |name: Name, text: &str| (self.kind(name), printable(text).into_owned());
            let names = 0..self.entries.len();
            let labelled =
                names.clone().filter_map(|name| Some((key(name, self.label(name)?), name)));
            let unshared =
                labelled.into_group_map().into_iter().filter(|(_, names)| names.len() == 1);
            // A later meaning takes the place of an earlier one.
            let mut meanings: FxHashMap<_, _> =
                unshared.map(|(key, names)| (key, names[0])).collect();
            meanings.extend(names.clone().map(|name| (key(name, ends[name]), name)));
            meanings.extend(names.map(|name| (key(name, &short[name]), name)));
            Index { short, ends: ends.into_iter().map(str::to_owned).collect(), meanings }
        })
    }
}

fn is_english(label: &Literal) -> bool {
    label.tag.split('-').next().is_some_and(|language| language.eq_ignore_ascii_case("@en"))
}
