//! Comparing the products of two versions, over the names that they share.

use hornpac_core::{Cancel, VarSet};
use hornpac_features::{Version, extra_product};
use hornpac_formats::Vocabulary;

use crate::error::{Result, invalid};
use crate::input::Input;

/// What an edit has done to the products (Thüm, Batory and Kästner, 2009).
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Edit {
    /// They are the same.
    Refactoring,
    /// Some were gained, and none lost.
    Generalization,
    /// Some were lost, and none gained.
    Specialization,
    /// Some were gained, and some lost.
    Arbitrary,
}

impl Edit {
    pub(super) fn of(has_lost: bool, has_gained: bool) -> Self {
        match (has_lost, has_gained) {
            (false, false) => Self::Refactoring,
            (false, true) => Self::Generalization,
            (true, false) => Self::Specialization,
            (true, true) => Self::Arbitrary,
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Refactoring => "the products are the same",
            Self::Generalization => "products were gained, and none lost",
            Self::Specialization => "products were lost, and none gained",
            Self::Arbitrary => "products were gained, and others lost",
        }
    }
}

/// A product that `input` has and `other` lacks. Their vocabularies have the same names.
pub(super) fn own_product(input: &Input, other: &Input, cancel: &Cancel) -> Result<Option<VarSet>> {
    let cnf = |it| {
        let statements = Input::domain(it).statements();
        statements
            .map(|it| &it.cnf)
            .ok_or_else(|| invalid!("{}: --products needs a feature model or a formula", it.name))
    };
    let [own, theirs] = [input, other].map(|it| it.vocabulary().without_negations());
    let (shared, namesakes) =
        (counterparts(&own, &theirs), counterparts(&private(&own), &private(&theirs)));
    let first = Version::new(cnf(input)?, &shared.0, &namesakes.0);
    let values = extra_product(first, Version::new(cnf(other)?, &shared.1, &namesakes.1), cancel)?;
    Ok(values
        .map(|values| VarSet::of(own.len(), (0..own.len()).filter(|&variable| values[variable]))))
}

fn private(shared: &Vocabulary) -> Vocabulary {
    shared.choose(
        (1..=shared.whole().len()).filter(|number| shared.numbers().binary_search(number).is_err()),
    )
}

/// The numbers of the names that both have.
fn counterparts(own: &Vocabulary, theirs: &Vocabulary) -> (Vec<usize>, Vec<usize>) {
    let pairs = own.names().zip(own.numbers());
    pairs.filter_map(|(name, &number)| Some((number, theirs.numbers()[theirs.get(name)?]))).unzip()
}
