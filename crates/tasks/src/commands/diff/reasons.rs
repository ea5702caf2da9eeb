//! Why a version forbids what the other allows.

use hornpac_core::{Cancel, Rule};
use hornpac_features::{Claim, Switches};
use hornpac_formats::Vocabulary;
use itertools::Itertools;

use super::difference::{Changes, Objection};
use crate::commands::reason::Reason;
use crate::input::Input;
use crate::runtime::Result;

/// Gives the reasons for the `own` rules of a `version`, and for its lack of the `other`'s product.
pub(super) fn explain(
    version: &Input,
    own: &mut Changes,
    other: &mut Changes,
    cancel: &Cancel,
) -> Result<()> {
    let Some(statements) = version.domain.statements() else { return Ok(()) };
    let variables = version.vocabulary().without_negations();
    let mut switches = Switches::new(statements.grouped(), cancel);
    let mut reason =
        |claims: &[Claim]| Reason::find(&mut switches, statements, &variables, claims, &[]);
    if let Some(product) = &other.product {
        let lacking =
            product.iter().filter(|name| variables.get(name).is_none()).cloned().collect_vec();
        other.objection = Some(if lacking.is_empty() {
            let mut literals =
                (0..variables.len()).map(|own| -variables.literal(own)).collect_vec();
            for member in product.iter().filter_map(|name| variables.get(name)) {
                literals[member] *= -1;
            }
            Objection::Forbids(reason(&[Claim::new(literals, Vec::new())])?)
        } else {
            Objection::Lacks(lacking)
        });
    }
    for rule in &own.rules {
        own.reasons.push(reason(&claims(rule, &own.shared))?);
    }
    Ok(())
}

fn claims(rule: &Rule, vocabulary: &Vocabulary) -> Vec<Claim> {
    let literals = |side: &[usize]| side.iter().map(|&own| vocabulary.literal(own)).collect();
    rule.heads()
        .map(|head| Claim::new(literals(rule.premise()), literals(head.as_slice())))
        .collect()
}
