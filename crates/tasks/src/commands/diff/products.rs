//! Comparing the products of two versions. A feature that one of them lacks is off there.

use hornpac_core::Cancel;
use hornpac_features::{Version, extra_product};
use hornpac_formats::Vocabulary;
use hornpac_sat::Cnf;
use itertools::Itertools;

use crate::input::Input;
use crate::runtime::{Result, invalid};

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

/// The names in a product that `input` has and `other` lacks.
pub(super) fn own_product(
    input: &Input,
    other: &Input,
    cancel: &Cancel,
) -> Result<Option<Vec<String>>> {
    let [own, theirs] = [input, other].map(|version| version.vocabulary().without_negations());
    let names = own.names().chain(theirs.names()).unique().collect_vec();
    let (own_cnf, own_numbers) = over(input, &own, &names)?;
    let (their_cnf, their_numbers) = over(other, &theirs, &names)?;
    let (own_namesakes, their_namesakes) = counterparts(&private(&own), &private(&theirs));
    let first = Version::new(&own_cnf, &own_numbers, &own_namesakes);
    let second = Version::new(&their_cnf, &their_numbers, &their_namesakes);
    let Some(values) = extra_product(first, second, cancel)? else { return Ok(None) };
    let members = names.into_iter().zip(values).filter(|&(_, is_on)| is_on);
    Ok(Some(members.map(|(name, _)| name.to_owned()).collect()))
}

/// A version's clauses, and the number of each of `names` in them. One that its `variables` lack
/// gets a new variable, which is false.
fn over(input: &Input, variables: &Vocabulary, names: &[&str]) -> Result<(Cnf, Vec<usize>)> {
    let no_formula = || invalid!("{}: only a formula has products", input.name);
    let mut cnf = input.domain.statements().ok_or_else(no_formula)?.cnf.clone();
    let mut number = |name: &&str| match variables.get(name) {
        Some(variable) => variables.numbers()[variable],
        None => {
            let fresh = cnf.variables() + 1;
            cnf.push(&[-(fresh as i32)]);
            fresh
        }
    };
    let numbers = names.iter().map(&mut number).collect();
    Ok((cnf, numbers))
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
