//! Many rules as text, as [`Vocabulary::show`](crate::Vocabulary::show) has them, with each name quoted only once.

use std::borrow::Cow;
use std::io::{self, Write};

use hornpac_core::Rule;

use super::{Document, floor, round};
use crate::syntax::quote;

pub(super) struct Lines<'a> {
    document: &'a Document,
    names: Vec<Option<Cow<'a, str>>>,
    line: Vec<u8>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self { document, names: vec![None; document.vocabulary.len()], line: Vec::new() }
    }

    pub(super) fn write(
        &mut self,
        rule: &Rule,
        place: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.line.clear();
        self.add_list(rule.premise());
        self.line.extend_from_slice(if rule.premise().is_empty() { b"-> " } else { b" -> " });
        match rule.conclusion() {
            None => self.line.extend_from_slice(b"false"),
            Some([]) => self.line.extend_from_slice(b"true"),
            Some(conclusion) => self.add_list(conclusion),
        }
        if let Some(support) = self.document.support(place) {
            self.line.extend_from_slice(b"  # support ");
            write!(self.line, "{support}")?;
        }
        if let Some((confidence, lift)) = self.document.shares(place) {
            write!(self.line, ", confidence {}, lift {}", floor(confidence), round(lift, 4))?;
        }
        self.line.push(b'\n');
        out.write_all(&self.line)
    }

    fn add_list(&mut self, variables: &[usize]) {
        for (place, &variable) in variables.iter().enumerate() {
            if place > 0 {
                self.line.extend_from_slice(b", ");
            }
            let name = self.names[variable]
                .get_or_insert_with(|| quote(self.document.vocabulary.name(variable)));
            self.line.extend_from_slice(name.as_bytes());
        }
    }
}
