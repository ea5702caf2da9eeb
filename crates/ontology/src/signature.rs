//! The names that some ontologies share.

use hornpac_formats::short_names;
use itertools::{Itertools, iproduct};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;

use crate::concept::{Concept, Name};

/// The namespace of names that are no IRIs.
pub(crate) const BASE: &str = "urn:hornpac:/";

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A class.
    Class,
    /// An object property.
    Role,
    /// An individual.
    Individual,
}

/// IRIs, numbered as they come.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    entries: Vec<(Kind, String)>,
    numbers: FxHashMap<(Kind, String), Name>,
    short: std::sync::OnceLock<Vec<String>>,
}

impl Signature {
    /// The number of `iri`, which is added if it is new.
    pub fn name(&mut self, kind: Kind, iri: &str) -> Name {
        *self.numbers.entry((kind, iri.into())).or_insert_with_key(|key| {
            self.short.take();
            self.entries.push(key.clone());
            self.entries.len() - 1
        })
    }

    /// The individual that a person calls `label`. A new one gets the namespace of the first class.
    pub fn individual_called(&mut self, label: &str) -> Name {
        self.find(Kind::Individual, label).unwrap_or_else(|| {
            let first = self.all(Kind::Class).next().map_or(BASE, |class| self.iri(class));
            let iri = iri_in(first.trim_end_matches(|c| !"#/".contains(c)), label);
            self.name(Kind::Individual, &iri)
        })
    }

    /// The IRI of a name.
    pub fn iri(&self, name: Name) -> &str {
        &self.entries[name].1
    }

    /// The end of a name's IRI, or all of it where that would be ambiguous.
    pub fn short(&self, name: Name) -> &str {
        &self.short.get_or_init(|| {
            short_names(self.entries.iter().map(|(_, iri)| iri.as_str()))
                .into_iter()
                .map(str::to_owned)
                .collect()
        })[name]
    }

    /// The names of a kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Name> + '_ {
        self.entries.iter().positions(move |&(own, _)| own == kind)
    }

    /// The classes, and down to `depth` each role with `some Thing` and `some` of the level below. It
    /// fails with their number if that is more than `most`.
    pub fn simple_attributes(
        classes: &[Name],
        roles: &[Name],
        depth: usize,
        most: usize,
    ) -> Result<Vec<Concept>, usize> {
        let size = (0..depth)
            .fold(classes.len(), |below, _| classes.len() + roles.len().saturating_mul(below + 1));
        if size > most {
            return Err(size);
        }
        let names = || classes.iter().map(|&class| Concept::Class(class));
        let deeper = |below: Vec<Concept>, _| {
            let fillers = [Concept::THING].into_iter().chain(below).collect_vec();
            names()
                .chain(
                    iproduct!(roles, fillers).map(|(&role, filler)| Concept::exists(role, filler)),
                )
                .collect()
        };
        Ok((0..depth).fold(names().collect(), deeper))
    }

    /// Whether some class has this short name or IRI.
    pub fn has_class(&self, text: &str) -> bool {
        self.find(Kind::Class, text).is_some()
    }

    pub(crate) fn find(&self, kind: Kind, text: &str) -> Option<Name> {
        self.all(kind).find(|&name| self.short(name) == text || self.iri(name) == text)
    }
}

pub(crate) fn iri_in(namespace: &str, name: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'.');
    let namespace = if namespace.is_empty() { BASE } else { namespace };
    format!("{namespace}{}", utf8_percent_encode(name, ESCAPED))
}
