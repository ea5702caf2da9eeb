//! XML as a tree of elements that know their lines. No entity is expanded but XML's own five, so no
//! other file is ever opened.

use encoding_rs::Encoding;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::excerpt;
use crate::{Error, Result, Source, limits};

#[derive(Default)]
pub(crate) struct Element {
    /// Without any prefix.
    pub(crate) name: String,
    pub(crate) line: usize,
    attributes: Vec<(String, String)>,
    pub(crate) children: Vec<Element>,
    pub(crate) text: String,
    /// The line on which the text starts.
    pub(crate) text_line: usize,
}

impl Element {
    /// The root of a document.
    pub(crate) fn read(source: &Source) -> Result<Self> {
        let (text, mut reader) = (source.text(), Reader::from_str(source.text()));
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut line, mut counted) = (vec![Self::default()], 1, 0);
        loop {
            let first_line = line;
            let event = reader.read_event().map_err(|cause| Error::at(line, not_xml(cause)))?;
            let end = reader.buffer_position() as usize;
            let piece = text.get(std::mem::replace(&mut counted, end)..end).unwrap_or_default();
            line += piece.matches('\n').count();
            let depth = open.len();
            let current = &mut open[depth - 1];
            match event {
                Event::Start(_) if depth > limits::NESTING => {
                    return Err(Error::too_deep(first_line));
                }
                Event::Start(tag) => {
                    let element =
                        Self::of_tag(&tag).map_err(|it| Error::at(first_line, not_xml(it)))?;
                    open.push(Self { line: first_line, text_line: line, ..element });
                }
                Event::End(_) if depth > 1 => {
                    let element = open.remove(depth - 1);
                    open[depth - 2].children.push(element);
                }
                Event::Text(_) => current.text += piece,
                Event::CData(data) => current.text += &data,
                Event::Comment(_) => current.text.extend(piece.matches('\n')),
                Event::GeneralRef(reference) => {
                    match (reference.resolve_char_ref(), resolve_xml_entity(&reference)) {
                        (Ok(Some(character)), _) => current.text.push(character),
                        (_, Some(replacement)) => current.text += replacement,
                        _ => {
                            return Err(Error::at(
                                line,
                                format!("the entity {} is unknown", excerpt(piece)),
                            ));
                        }
                    }
                }
                Event::DocType(_) if piece.contains("<!ENTITY") => {
                    return Err(Error::at(
                        first_line,
                        "this DOCTYPE declares entities, which are not read",
                    ));
                }
                Event::Eof if depth > 1 => {
                    let cause = format!("{} is not closed: the file may be cut off", current.tag());
                    return Err(Error::at(current.line, cause));
                }
                Event::Eof => {
                    return match &current.children[..] {
                        [] => Err(Error::new("found no XML element")),
                        [_] => Ok(current.children.remove(0)),
                        [_, second, ..] => {
                            Err(Error::at(second.line, "XML has only one root element"))
                        }
                    };
                }
                _ => {}
            }
        }
    }

    fn of_tag(tag: &BytesStart<'_>) -> quick_xml::Result<Self> {
        let mut element = Self { name: tag.local_name().as_ref().into(), ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let name = attribute.key.local_name().as_ref().into();
            element
                .attributes
                .push((name, attribute.normalized_value(XmlVersion::default())?.into_owned()));
        }
        Ok(element)
    }

    /// Its start tag, to quote in a message.
    pub(crate) fn tag(&self) -> String {
        excerpt(&format!("<{}>", self.name))
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    pub(crate) fn children_called(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The one child with this name.
    pub(crate) fn child(&self, name: &str) -> Result<&Self> {
        let mut found = self.children_called(name);
        match (found.next(), found.next()) {
            (Some(child), None) => Ok(child),
            (_, Some(second)) => {
                Err(Error::at(second.line, format!("expected only one `<{name}>`")))
            }
            _ => Err(Error::at(self.line, format!("{} has no `<{name}>`", self.tag()))),
        }
    }
}

/// The encoding that a file declares, if it starts as XML does.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.starts_with(b"<?xml") {
        return None;
    }
    let mut buffer = Vec::new();
    let Event::Decl(declaration) = Reader::from_reader(bytes).read_event_into(&mut buffer).ok()?
    else {
        return None;
    };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

/// The name of the first element, if the text starts as XML does.
pub(crate) fn root_name(source: &Source) -> Option<String> {
    let mut reader =
        Reader::from_str(Some(source.text().trim_start()).filter(|it| it.starts_with('<'))?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().as_ref().into());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Fails if the text ends inside an element. Any other fault is left to its reader.
pub(crate) fn check_closed(text: &str) -> Result<()> {
    let (mut reader, mut depth) = (Reader::from_str(text), 0);
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) if depth > 0 => {
                return Err(Error::at(
                    text.lines().count(),
                    "an element is not closed: the file may be cut off",
                ));
            }
            Ok(Event::Eof) | Err(_) => return Ok(()),
            _ => {}
        }
    }
}

fn not_xml(cause: quick_xml::Error) -> String {
    format!("this is not well-formed XML: {}", crate::printable(&cause.to_string()))
}
