//! What the variables of an input mean. The engine sees only sets of them, and a logic turns its rules
//! into ones that a person can read, and back.

mod el;
mod first_order;
mod propositional;

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Write};
use std::sync::Arc;

pub(crate) use el::{El, Evidence, contradiction_in_words};
pub(crate) use first_order::FirstOrder;
use hornpac_core::{Cancel, Form, Rule, Status};
use hornpac_expert::{Expert, Journal, Knowledge, Objection, Reply};
use hornpac_formats::{Document, Format, Heading, Source, Vocabulary};
use hornpac_table::Table;
pub(crate) use propositional::Propositional;
use serde_json::Value;

use crate::runtime::{Context, Result};

/// No more cases than this are named for a rule that does not hold.
const MOST_CASES: usize = 10;
/// Rules that there was no time to reduce are listed until they have this many variables in all.
const MOST_UNREDUCED: usize = 200_000;

/// Cuts the rules off where they would take long to write, and tells whether it has.
pub(crate) fn shorten(document: &mut Document) -> bool {
    let mut size = 0;
    let is_too_many = |rule: &Rule| {
        size += rule.variables().count();
        size > MOST_UNREDUCED
    };
    let Some(end) = document.rules.iter().position(is_too_many) else { return false };
    document.rules.truncate(end);
    mark_incomplete(document);
    true
}

/// Takes back all that was said about how much the rules entail, since some are gone.
fn mark_incomplete(document: &mut Document) {
    (document.status, document.measured, document.complete_literals) = (Status::Stopped, None, 0);
}

/// The defaults are those of variables that are mere names.
pub(crate) trait Logic: Any + Debug + Send + Sync {
    /// Its variables, unless they are the input's own.
    fn vocabulary(&self) -> Option<Vocabulary>;

    /// The formats of its results.
    fn formats(&self) -> &'static [Format];

    /// What it calls a rule.
    fn noun(&self) -> &'static str {
        "rule"
    }

    fn show(&self, rule: &Rule, vocabulary: &Vocabulary) -> String;

    fn json(&self, rule: &Rule, vocabulary: &Vocabulary) -> Value;

    fn write(&self, document: &Document, format: Format, out: &mut dyn Write) -> io::Result<()>;

    /// The rules that a typed one may stand for, the likeliest first.
    fn parse(&self, text: &str, vocabulary: &Vocabulary) -> Result<Vec<Rule>>;

    /// The rules in a file, unless those are matched to the input by their names.
    fn read(&self, _source: &Source) -> Result<Option<Stated>> {
        Ok(None)
    }

    /// What a rule that it has read says about the input's variables.
    fn instances(&self, rule: &Rule) -> Vec<Rule> {
        vec![rule.clone()]
    }

    /// For each rule that it has read, what breaks it. `None` leaves that to the oracle.
    fn refute(&self, _rules: &[Rule], _cancel: &Cancel) -> Result<Option<Vec<Option<Breach>>>> {
        Ok(None)
    }

    /// The first line of a file that it has read which a result in `format` would not say again.
    fn first_loss(
        &self,
        _file: &Stated,
        _wanted: Form,
        _format: Format,
        _cancel: &Cancel,
    ) -> Result<Option<usize>> {
        Ok(None)
    }

    /// The form in which it takes the engine's rules, if the user wants this one.
    fn form(&self, wanted: Form) -> Form {
        wanted
    }

    /// Leaves in `document` only the rules that do not follow in this logic, and keeps what the valid
    /// `resumed` ones say. `rows` are the domain's models, if it lists them. Returns the logic of the
    /// result, if that is another.
    fn reduce(
        &self,
        _document: &mut Document,
        _resumed: &[Rule],
        _wanted: Form,
        _rows: Option<&Table>,
        _context: &Context,
    ) -> Result<Option<Arc<dyn Logic>>> {
        Ok(None)
    }

    /// What a person should be told of a result, beside its status.
    fn summary(&self) -> Vec<String> {
        Vec::new()
    }

    /// Makes `journal` one of this logic, or fails if it is of another.
    fn enter(self: Arc<Self>, journal: &mut Journal) -> Result<Arc<dyn Logic>>;

    /// Whether what a person does not say about an example is unknown.
    fn is_open_world(&self) -> bool {
        false
    }

    /// Someone who answers what this logic settles, and passes the rest on to `expert`.
    fn assistant<'a>(&'a self, _expert: &'a mut dyn Expert) -> Option<Box<dyn Expert + 'a>> {
        None
    }

    /// Objects to a reply that fits the `known` rules and examples, but not this logic.
    fn vet(
        &self,
        _known: &Knowledge,
        _question: &Rule,
        _reply: &Reply,
        _cancel: &Cancel,
    ) -> Result<(), Objection> {
        Ok(())
    }

    /// The logic that knows the answers in `journal` too, if they add to it.
    fn after(&self, _journal: &Journal) -> Result<Option<Arc<dyn Logic>>> {
        Ok(None)
    }
}

impl dyn Logic {
    /// The logic itself, if it is an `L`.
    pub(crate) fn as_a<L: Logic>(&self) -> Option<&L> {
        (self as &dyn Any).downcast_ref()
    }

    /// Whether nothing meets the premise of a rule, so that a result would conclude false from it.
    fn is_vacuous(&self, rule: &Rule, cancel: &Cancel) -> Result<bool> {
        let conflict = Rule::with_conclusion(rule.premise().to_vec(), None::<Vec<usize>>);
        let breaches = self.refute(&[conflict], cancel)?;
        Ok(breaches.is_some_and(|breaches| breaches[0].is_none()))
    }

    /// Whether its variables are mere names.
    pub(crate) fn is_plain(&self) -> bool {
        self.as_a::<Propositional>().is_some()
    }
}

/// Rules from a file. Their logic has the input's variables, and perhaps more after those.
pub(crate) struct Stated {
    pub(crate) logic: Arc<dyn Logic>,
    pub(crate) heading: Heading,
    pub(crate) rules: Vec<Rule>,
    pub(crate) lines: Vec<usize>,
}

/// Why a rule does not hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Breach {
    /// Each in words.
    pub(crate) cases: Vec<String>,
    pub(crate) individuals: Vec<String>,
    /// Whether there are more than these.
    pub(crate) has_more: bool,
}
