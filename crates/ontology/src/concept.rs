//! Class expressions and inclusions between them.

use itertools::Itertools;

/// A class, role or individual, by its place in a [`Signature`](crate::Signature).
pub type Name = usize;

/// A class expression.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Concept {
    /// ⊥.
    Nothing,
    /// A class.
    Class(Name),
    /// The class of just one individual. It is a filler, as in `role value individual`, or stands alone.
    Individual(Name),
    /// `role some filler`.
    Exists(Name, Box<Concept>),
    /// A conjunction, as [`Concept::and`] makes it. The empty one is ⊤.
    And(Vec<Concept>),
}

/// `left SubClassOf right`.
pub type Axiom = (Concept, Concept);

impl Concept {
    /// ⊤.
    pub const THING: Self = Self::And(Vec::new());

    /// The conjunction, flat and sorted.
    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts
            .into_iter()
            .flat_map(|part| if let Self::And(inner) = part { inner } else { vec![part] });
        flat.sorted().dedup().exactly_one().unwrap_or_else(|all| Self::And(all.collect()))
    }

    /// `role some filler`.
    pub fn exists(role: Name, filler: Self) -> Self {
        Self::Exists(role, filler.into())
    }

    /// Its conjuncts, which for anything but a conjunction is itself.
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::And(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// The number of names in it.
    pub fn size(&self) -> usize {
        match self {
            Self::Nothing | Self::Class(_) | Self::Individual(_) => 1,
            Self::Exists(_, filler) => 1 + filler.size(),
            Self::And(parts) => parts.iter().map(Self::size).sum(),
        }
    }

    /// Each `role value individual` in it.
    pub(crate) fn values(&self) -> Vec<(Name, Name)> {
        match self {
            Self::Exists(role, filler) => match **filler {
                Self::Individual(individual) => vec![(*role, individual)],
                _ => filler.values(),
            },
            Self::And(parts) => parts.iter().flat_map(Self::values).collect(),
            _ => Vec::new(),
        }
    }

    /// The same where each name has become the `new` one at its place.
    pub(crate) fn renamed(&self, new: &[Name]) -> Self {
        match self {
            Self::Nothing => Self::Nothing,
            Self::Class(name) => Self::Class(new[*name]),
            Self::Individual(name) => Self::Individual(new[*name]),
            Self::Exists(role, filler) => Self::exists(new[*role], filler.renamed(new)),
            Self::And(parts) => Self::and(parts.iter().map(|part| part.renamed(new))),
        }
    }

    /// Whether `self ⊑ other` holds without any axiom. Neither may have ⊥ in it.
    pub fn is_within(&self, other: &Self) -> bool {
        let gives = |own: &Self, wanted: &Self| match (own, wanted) {
            (Self::Exists(role, filler), Self::Exists(same, wider)) => {
                role == same && filler.is_within(wider)
            }
            _ => own == wanted,
        };
        other.conjuncts().iter().all(|wanted| self.conjuncts().iter().any(|own| gives(own, wanted)))
    }

    /// Drops conjuncts at any depth, the largest first, for as long as `accepts` takes the result.
    pub(crate) fn weakened<E>(
        &self,
        accepts: &mut dyn FnMut(&Self) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let mut parts = self.conjuncts().iter().cloned().sorted_by_key(Self::size).collect_vec();
        for place in (0..parts.len()).rev() {
            let part = parts.remove(place);
            if !accepts(&Self::and(parts.clone()))? {
                parts.insert(place, part);
            }
        }
        for place in 0..parts.len() {
            if let Self::Exists(role, filler) = parts[place].clone() {
                let filler = filler.weakened(&mut |filler| {
                    parts[place] = Self::exists(role, filler.clone());
                    accepts(&Self::and(parts.clone()))
                })?;
                parts[place] = Self::exists(role, filler);
            }
        }
        Ok(Self::and(parts))
    }
}
