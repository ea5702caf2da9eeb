//! XML elements that know their lines. No entity is expanded but XML's own five, so no other file is
//! ever opened.

use quick_xml::Reader;
use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use crate::error::{excerpt, printable};
use crate::{Error, Result, Source, limits};

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    node: Node<'a, 'a>,
    /// Where each line of the text ends. Those that stood before the text end at 0.
    line_ends: &'a [usize],
}

/// Gives the root of a document to `read`.
pub(crate) fn read<T>(source: &Source, read: impl FnOnce(Element<'_>) -> Result<T>) -> Result<T> {
    // The parser calls itself for each level.
    check_depth(source.text(), limits::NESTING)?;
    let text = source.text().trim_start();
    let skipped = source.text().len() - text.len();
    let ends = source.text().match_indices('\n').map(|(at, _)| (at + 1).saturating_sub(skipped));
    let line_ends: Vec<usize> = ends.collect();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let line = error.pos().row as usize + line_ends.partition_point(|&end| end == 0);
        Error::at(line, format!("this is not well-formed XML: {}", printable(&error.to_string())))
    })?;
    read(Element { node: document.root_element(), line_ends: &line_ends })
}

impl<'a> Element<'a> {
    /// Without any prefix.
    pub(crate) fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub(crate) fn line(self) -> usize {
        1 + self.line_ends.partition_point(|&end| end <= self.node.range().start)
    }

    /// An error on its line.
    pub(crate) fn error(self, cause: impl std::fmt::Display) -> Error {
        Error::at(self.line(), cause)
    }

    /// Its own text, and the line on which that starts. Of a comment only the line ends are left.
    pub(crate) fn text(self) -> (usize, String) {
        let piece = |node: Node<'_, '_>| match node.text().unwrap_or_default() {
            text if node.is_text() => text.to_owned(),
            other => other.matches('\n').collect(),
        };
        let first = Self { node: self.node.first_child().unwrap_or(self.node), ..self };
        (first.line(), self.node.children().map(piece).collect())
    }

    /// Its start tag, to quote in a message.
    pub(crate) fn tag(self) -> String {
        excerpt(&format!("<{}>", self.name()))
    }

    pub(crate) fn attribute(self, name: &str) -> Option<&'a str> {
        let mut attributes = self.node.attributes();
        attributes.find(|own| own.name().eq_ignore_ascii_case(name)).map(|own| own.value())
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// Itself and all elements within it.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub(crate) fn children_called(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The one child with this name.
    pub(crate) fn child(self, name: &str) -> Result<Self> {
        let mut found = self.children_called(name);
        match (found.next(), found.next()) {
            (Some(child), None) => Ok(child),
            (_, Some(second)) => Err(second.error(format!("expected only one `<{name}>`"))),
            _ => Err(self.error(format!("{} has no `<{name}>`", self.tag()))),
        }
    }
}

/// The name of the first element, if the text starts as XML does.
pub(crate) fn root_name(source: &Source) -> Option<String> {
    let text = Some(source.text().trim_start()).filter(|text| text.starts_with('<'))?;
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().as_ref().into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Fails if the text ends inside an element, or nests them deeper than `limit`. Under a limit, entities
/// could hide elements, so they are refused too. Any other fault is left to its reader.
pub(crate) fn check_depth(text: &str, limit: usize) -> Result<()> {
    let (mut reader, mut depth) = (Reader::from_str(text), 0);
    let line_at = |end: u64| text.as_bytes()[..end as usize].split(|&byte| byte == b'\n').count();
    loop {
        let start = reader.buffer_position();
        match reader.read_event() {
            Ok(Event::Start(_)) if depth >= limit => return Err(Error::too_deep(line_at(start))),
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::DocType(body)) if limit < usize::MAX && body.contains("<!ENTITY") => {
                let cause = "this DOCTYPE declares entities, which are not read";
                return Err(Error::at(line_at(start), cause));
            }
            Ok(Event::Eof) if depth > 0 => {
                let cause = "an element is not closed: the file may be cut off";
                return Err(Error::at(text.lines().count(), cause));
            }
            Ok(Event::Eof) | Err(_) => return Ok(()),
            _ => {}
        }
    }
}
