//! `explore`: building a domain's rules by asking, with every answer kept in a journal.

mod dialogue;
mod options;
mod session;
mod steps;
mod tables;
mod variables;

use std::path::Path;

use dialogue::Dialogue;
pub use dialogue::Terminal;
use hornpac_core::Status;
use hornpac_expert::Knowledge;
pub use options::ExploreOptions;
use session::Session;
pub use steps::Exploration;

use crate::engine::Attempt;
use crate::input::Input;
use crate::rules::Learned;
use crate::runtime::{Context, Result, Role, invalid};

/// Who answers the questions of [`explore`].
#[non_exhaustive]
pub enum Respondent<'a> {
    /// A person, in a dialogue.
    Person(&'a mut dyn Terminal),
    /// The [expert](crate::Domain::expert) of an input, such as a program from
    /// [`start`](crate::start). It brings the variables.
    Input(&'a Input),
}

/// Asks `respondent` until the rules are complete. The `journal` is created if need be, and the same
/// call goes on from it.
pub fn explore(
    journal: impl AsRef<Path>,
    respondent: Respondent<'_>,
    options: &ExploreOptions,
    context: &Context,
) -> Result<Learned> {
    let (context, path) = (&context.begin(&[]), journal.as_ref());
    let (session, attempt) = match respondent {
        Respondent::Person(terminal) => {
            // The answers may come from a file.
            context.files.enter("/dev/stdin".as_ref(), Role::Input)?;
            let (mut session, knowledge) = Session::open(path, None, options, context)?;
            let attempt = converse(&mut session, terminal, knowledge, context)?;
            (session, attempt)
        }
        Respondent::Input(input) => {
            let expert = input.domain.expert(true, &context.cancel)?;
            let mut expert =
                expert.ok_or_else(|| invalid!("{}: it has no expert to ask", input.name))?;
            let (mut session, knowledge) = Session::open(path, Some(input), options, context)?;
            let journal = Some(&mut session.journal);
            let attempt = session.questioning.run(expert.as_mut(), knowledge, journal, |_| ())?;
            (session, attempt)
        }
    };
    session.conclude(attempt, context)
}

/// Asks a person. When they change an earlier answer, the run starts over from the journal.
fn converse(
    session: &mut Session,
    terminal: &mut dyn Terminal,
    mut knowledge: Knowledge,
    context: &Context,
) -> Result<Attempt> {
    let Session { journal, logic, questioning, .. } = session;
    let mut dialogue =
        Dialogue::new(journal, terminal, &**logic, questioning.explores(), &context.cancel);
    loop {
        let attempt = if let Some(mut assistant) = logic.assistant(&mut dialogue) {
            questioning.run(assistant.as_mut(), knowledge, None, |_| ())?
        } else {
            questioning.run(&mut dialogue, knowledge, None, |_| ())?
        };
        match dialogue.revised(attempt.outcome.status != Status::Stopped)? {
            Some(revised) => knowledge = revised,
            None => return Ok(Attempt { work: Some(dialogue.work()), ..attempt }),
        }
    }
}
