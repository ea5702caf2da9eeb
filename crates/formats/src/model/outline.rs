//! Trees that are written by indentation.

use crate::{Error, Result};

/// A line that others can be indented under.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Feature(usize),
    Group(usize),
}

/// The lines that are still open. Indentation is compared as text.
#[derive(Default)]
pub(super) struct Outline {
    open: Vec<(String, Node)>,
}

impl Outline {
    /// What the next line is under.
    pub(super) fn parent(&mut self, indent: &str, line: usize) -> Result<Option<Node>> {
        let is_outside =
            |(outer, _): &(String, Node)| indent.len() > outer.len() && indent.starts_with(outer);
        let kept = self.open.partition_point(is_outside);
        if self.open.get(kept).is_some_and(|(sibling, _)| sibling != indent) {
            let cause = "this indentation matches that of no line above; check its tabs and spaces";
            return Err(Error::at(line, cause));
        }
        self.open.truncate(kept);
        Ok(self.open.last().map(|&(_, node)| node))
    }

    pub(super) fn push(&mut self, indent: &str, node: Node) {
        self.open.push((indent.into(), node));
    }
}

/// The white space that a line starts with.
pub(super) fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(|c: char| c != '\n' && c.is_whitespace()).len()]
}
