//! Incompletely specified examples (Burmeister and Holzer 2000): what is known fills in unknowns.

use hornpac_core::{Cancel, Oracle, Result, Theory, VarSet};

use crate::{Background, Example};

/// `example` with all that its completions agree on, if any satisfies `rules` and `clauses`.
pub(crate) fn fill(
    example: &Example,
    rules: &Theory,
    clauses: Option<&Background>,
    cancel: &Cancel,
) -> Result<Option<Example>> {
    let variables = rules.variables();
    let unknown = VarSet::of(variables, example.unknown());
    let (present, absent) = if let Some(clauses) = clauses {
        let mut oracle =
            clauses.oracle(rules.rules(), example.possible.complement().iter(), cancel)?;
        let Some(present) = oracle.closure(&example.present)? else { return Ok(None) };
        let absent = oracle.conflicts(&present, &unknown)?;
        (present, absent)
    } else {
        let least_completion = |more: Option<usize>| {
            let closure = rules.closure(&VarSet::of(variables, example.present.iter().chain(more)));
            closure.filter(|closure| closure.is_subset(&example.possible))
        };
        let Some(present) = least_completion(None) else { return Ok(None) };
        let absent = unknown.difference(&present).filter(|&v| least_completion(Some(v)).is_none());
        let absent = VarSet::of(variables, absent);
        (present, absent)
    };
    let mut filled = Example { present, ..example.clone() };
    filled.possible.subtract(&absent);
    Ok(Some(filled))
}
