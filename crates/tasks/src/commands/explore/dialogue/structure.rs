//! A counterexample to a first-order rule, typed as facts.

use hornpac_core::{Error, Result, Rule};
use hornpac_expert::{Example, Knowledge, Objection, Reply};

use super::Dialogue;
use super::syntax::Named;

pub(super) const HELP: &str = "y          the rule holds, whoever x, y and z are
    n          it does not; you are asked for the facts of a counterexample
    n: FACTS   the same on one line, as in n: parent(ann,bob), not male(ann)
    ?          you do not know
    undo, forget NAME, show, quit
    Facts that you do not state are unknown, unless you end with: no others";

impl Dialogue<'_> {
    /// Asks for facts until they refute `question`, or the person gives up.
    pub(super) fn refute_by_facts(
        &mut self,
        question: &Rule,
        known: &Knowledge,
        (name, list): Named<'_>,
    ) -> Result<Option<Reply>> {
        // Facts may follow the n without a colon.
        let (name, mut list) = if name.contains('(') { ("", Some(name)) } else { (name, list) };
        let spare = (1..).map(|number| format!("example {number}"));
        let name = [name.to_owned()]
            .into_iter()
            .chain(spare)
            .find(|name| !name.is_empty() && !self.journal.has_example(name));
        loop {
            let line = match list.take() {
                Some(list) => list.trim().into(),
                None => self.prompt("   The facts of a counterexample (or help):")?,
            };
            let line: String =
                line.strip_prefix("n:").map_or(line.clone(), |rest| rest.trim().into());
            let reply =
                Reply::No(Example::of_facts(&line, known.vocabulary().len()).named(name.clone()));
            match (line.as_str(), known.check(question, &reply)) {
                ("back" | "undo" | "y" | "show", _) => return Ok(None),
                ("q" | "quit", _) => return Err(Error::Cancelled),
                ("" | "h" | "help", _) => self.explain(HELP),
                (_, Ok(())) => return self.keep(question, reply).map(Some),
                (_, Err(Objection::Failed(error))) => return Err(error),
                (_, Err(objection)) => self.tell(format!("   But {objection}.")),
            }
        }
    }
}
