//! A program as a domain. Each task gets a process of its own, which ends with the task.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hornpac_core::{Answer, Cancel, Error, Oracle, Result, Rule};
use hornpac_expert::{Expert, Interview, Knowledge, Program};
use hornpac_formats::Vocabulary;

use super::offers::Domain;

#[derive(Clone)]
pub(crate) struct Command {
    line: String,
    timeout: Duration,
    vocabulary: Vocabulary,
    /// The process that has told the variables, until it is needed for questions.
    first: Arc<Mutex<Option<Program>>>,
}

impl Command {
    pub(crate) fn start(line: &str, timeout: Duration, cancel: &Cancel) -> Result<Self> {
        let program = Program::start(line, timeout, cancel)?;
        let vocabulary = program.vocabulary().clone();
        Ok(Self { line: line.into(), timeout, vocabulary, first: Arc::new(Some(program).into()) })
    }

    fn process(&self, cancel: &Cancel) -> Result<Program> {
        let first = self.first.lock().unwrap_or_else(PoisonError::into_inner).take();
        let mut program =
            first.map_or_else(|| Program::start(&self.line, self.timeout, cancel), Ok)?;
        if !program.vocabulary().names().eq(self.vocabulary.whole().names()) {
            return Err(Error::oracle("it lists other variables than when it was first started"));
        }
        program.set_cancel(cancel);
        Ok(program)
    }
}

impl Domain for Command {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn oracle(&self) -> Result<Box<dyn Oracle>> {
        Ok(Box::new(Asking { command: self.clone(), state: None, cancel: Cancel::new() }))
    }

    fn project(&self, vocabulary: Vocabulary) -> Result<Arc<dyn Domain>> {
        Ok(Arc::new(Self { vocabulary, ..self.clone() }))
    }

    fn expert(&self, may_not_know: bool, cancel: &Cancel) -> Result<Option<Box<dyn Expert>>> {
        Ok(Some(Box::new(self.process(cancel)?.allow_unknown(may_not_know))))
    }
}

/// An interview that owns its program, and starts it at the first question.
struct Asking {
    command: Command,
    state: Option<(Program, Knowledge)>,
    cancel: Cancel,
}

impl Oracle for Asking {
    fn variables(&self) -> usize {
        self.command.vocabulary.len()
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        let (mut program, knowledge) = match self.state.take() {
            Some(state) => state,
            None => (
                self.command.process(&self.cancel)?,
                Knowledge::new(self.command.vocabulary.clone()),
            ),
        };
        let mut interview = Interview::new(&mut program, knowledge);
        interview.set_cancel(&self.cancel);
        // After a failure an answer may be on its way, so the process is not used again.
        let (answer, knowledge) = (interview.implies(rule)?, interview.into_knowledge());
        self.state = Some((program, knowledge));
        Ok(answer)
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn set_cancel(&mut self, cancel: &Cancel) {
        self.cancel = cancel.clone();
    }
}
