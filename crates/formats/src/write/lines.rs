//! Many rules as text, as [`Vocabulary::show`] has them, with each name quoted only once.

use std::borrow::Cow;
use std::io::{self, Write};

use hornpac_core::Rule;

use crate::Vocabulary;
use crate::syntax::quote;

pub(super) struct Lines<'a> {
    vocabulary: &'a Vocabulary,
    names: Vec<Option<Cow<'a, str>>>,
    line: Vec<u8>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, names: vec![None; vocabulary.len()], line: Vec::new() }
    }

    pub(super) fn write(
        &mut self,
        rule: &Rule,
        support: Option<usize>,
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
        if let Some(support) = support {
            self.line.extend_from_slice(b"  # support ");
            write!(self.line, "{support}")?;
        }
        self.line.push(b'\n');
        out.write_all(&self.line)
    }

    fn add_list(&mut self, variables: &[usize]) {
        for (place, &variable) in variables.iter().enumerate() {
            if place > 0 {
                self.line.extend_from_slice(b", ");
            }
            let name =
                self.names[variable].get_or_insert_with(|| quote(self.vocabulary.name(variable)));
            self.line.extend_from_slice(name.as_bytes());
        }
    }
}
