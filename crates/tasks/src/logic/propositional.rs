//! Variables that are mere names.

use std::io::{self, Write};
use std::sync::Arc;

use hornpac_core::Rule;
use hornpac_expert::Journal;
use hornpac_formats::{Document, Format, Vocabulary};
use serde_json::Value;

use super::Logic;
use crate::runtime::{Result, require};

#[derive(Debug)]
pub(crate) struct Propositional;

impl Logic for Propositional {
    fn vocabulary(&self) -> Option<Vocabulary> {
        None
    }

    fn formats(&self) -> &'static [Format] {
        Format::RULES
    }

    fn show(&self, rule: &Rule, vocabulary: &Vocabulary) -> String {
        vocabulary.show(rule)
    }

    fn json(&self, rule: &Rule, vocabulary: &Vocabulary) -> Value {
        vocabulary.json(rule)
    }

    fn write(&self, document: &Document, format: Format, out: &mut dyn Write) -> io::Result<()> {
        document.write(format, out)
    }

    fn parse(&self, text: &str, vocabulary: &Vocabulary) -> Result<Vec<Rule>> {
        Ok(vec![vocabulary.parse_rule(text)?])
    }

    fn enter(self: Arc<Self>, journal: &mut Journal) -> Result<Arc<dyn Logic>> {
        require!(journal.meaning().is_none(), "it needs its --ontology and --attributes");
        Ok(self)
    }
}
