//! Exceptions (Stumme 1996): examples that refute nothing, and are listed with what they break.

use hornpac_core::Rule;
use hornpac_formats::{Remark, Vocabulary};

use crate::Example;

/// The remark that lists those of `rules` which `example` is certain to break.
pub fn exception<'a>(
    example: &Example,
    rules: impl IntoIterator<Item = &'a Rule>,
    vocabulary: &Vocabulary,
) -> Remark {
    let breaks = rules.into_iter().filter(|rule| example.refutes(rule)).cloned().collect();
    Remark::Exception { name: example.label(vocabulary), breaks }
}
