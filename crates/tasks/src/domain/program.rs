//! A program as a domain.

use std::sync::Mutex;
use std::time::Duration;

use hornpac_core::{Cancel, Error, Result};
use hornpac_expert::{Expert, Program};

use super::testimony::Testimony;
use crate::runtime::lock;

/// Runs the command to learn its variables. That process serves the first task, and each later one
/// gets its own.
pub(crate) fn start(line: &str, timeout: Duration, cancel: &Cancel) -> Result<Testimony> {
    let program = Program::start(line, timeout, cancel)?;
    let (vocabulary, is_function) = (program.vocabulary().clone(), program.is_membership_only());
    let (line, known, first) = (line.to_owned(), vocabulary.clone(), Mutex::new(Some(program)));
    let process = move |cancel: &Cancel| {
        let first = lock(&first).take();
        let mut program = first.map_or_else(|| Program::start(&line, timeout, cancel), Ok)?;
        if !program.vocabulary().names().eq(known.names()) {
            return Err(Error::oracle("it lists other variables than when it was first started"));
        }
        program.set_cancel(cancel);
        Ok(program)
    };
    Ok(if is_function {
        Testimony::of_members(vocabulary, move |cancel| {
            Ok(Box::new(process(cancel)?.into_membership()))
        })
    } else {
        Testimony::of_expert(vocabulary, move |may_not_know, cancel| {
            Ok(Box::new(process(cancel)?.allow_unknown(may_not_know)))
        })
    })
}
