//! An exploration for a caller that fetches the answers itself.

use std::path::Path;

use hornpac_core::Rule;
use hornpac_expert::Reply;
use hornpac_formats::Vocabulary;

use super::{ExploreOptions, Session};
use crate::engine::Attempt;
use crate::rules::Learned;
use crate::runtime::{Context, Result, invalid, require};

/// An exploration that gives its next question and takes an answer, which it keeps in a journal.
/// Between two answers, another run can open that.
pub struct Exploration {
    session: Session,
    walk: hornpac_expert::Exploration,
    released: u64,
}

impl Exploration {
    /// Opens or creates a journal, as [`explore`](super::explore) does for a person.
    pub fn open(
        journal: impl AsRef<Path>,
        options: &ExploreOptions,
        context: &Context,
    ) -> Result<Self> {
        require!(
            !options.promise.samples()
                && options.relations.is_none()
                && options.reading.ontology.is_empty(),
            "--epsilon, --delta, --relations and --ontology need `explore`, which asks by itself"
        );
        let (mut session, knowledge) = Session::open(journal.as_ref(), None, options, context)?;
        let released = session.journal.release()?;
        Ok(Self { session, walk: hornpac_expert::Exploration::new(knowledge), released })
    }

    /// The variables of its questions.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.walk.knowledge().vocabulary()
    }

    /// The next question, or `None` if none is left. It stays the same until it is answered.
    pub fn question(&mut self, context: &Context) -> Result<Option<Rule>> {
        self.walk.set_cancel(&context.cancel);
        Ok(self.walk.question()?)
    }

    /// Takes the reply to the question. If that does not fit what is known, the question stays.
    pub fn answer(&mut self, reply: &Reply, context: &Context) -> Result<()> {
        let question = self.question(context)?.ok_or_else(|| invalid!("no question is left"))?;
        self.walk.knowledge().check(&question, reply).map_err(hornpac_core::Error::from)?;
        let journal = &mut self.session.journal;
        journal.reclaim(self.released)?;
        let written = journal.answer(&question, reply);
        self.released = journal.release()?;
        written?;
        Ok(self.walk.answer(reply)?)
    }

    /// The rules so far.
    pub fn result(&mut self, context: &Context) -> Result<Learned> {
        self.walk.set_cancel(&context.cancel);
        let attempt = Attempt::new(self.walk.outcome(), self.walk.knowledge().clone())?;
        self.session.conclude(Attempt { is_testimony: true, ..attempt }, &context.begin(&[]))
    }
}
