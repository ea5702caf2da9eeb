//! The entities of RDF/XML. The parser knows them only in double quotes, and expands them without limit.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::Event;
use rustc_hash::FxHashMap;

use crate::{Error, Result, limits};

/// `text` with a DOCTYPE that the parser takes, on the same lines. It fails if the entities are too large.
pub(super) fn normalized(text: &str) -> Result<Cow<'_, str>> {
    let Some((start, end)) = doctype(text) else { return Ok(text.into()) };
    let line = 1 + text[..start].matches('\n').count();
    let (mut sizes, mut total) = (FxHashMap::default(), 0usize);
    let mut plain = format!("{}<!DOCTYPE rdf:RDF [", &text[..start]);
    for declaration in declarations(&text[start..end]) {
        let (name, value) = declaration.map_err(|error| error.on_line(line))?;
        // In XML the first declaration of a name counts.
        if !sizes.contains_key(name) {
            let size = value.len().saturating_add(added(value, &sizes));
            sizes.insert(name, size);
            total = total.saturating_add(size);
            plain += &format!(
                "<!ENTITY {name} \"{}\">",
                value.replace('"', "&quot;").replace('\n', " ")
            );
        }
    }
    if total.saturating_add(added(&text[end..], &sizes)) > limits::expansion(text.len()) {
        return Err(Error::too_expanded("entities").on_line(line));
    }
    plain.extend(text[start..end].matches('\n'));
    Ok(format!("{plain}]>{}", &text[end..]).into())
}

/// Where the DOCTYPE starts and ends. Any fault is left to the parser.
fn doctype(text: &str) -> Option<(usize, usize)> {
    let mut reader = Reader::from_str(text);
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event().ok()? {
            Event::DocType(_) => return Some((start, reader.buffer_position() as usize)),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The name and the value of each entity.
fn declarations(doctype: &str) -> impl Iterator<Item = Result<(&str, &str)>> {
    let uncommented = doctype.split("-->").filter_map(|part| part.split("<!--").next());
    uncommented.flat_map(|part| part.split("<!ENTITY").skip(1)).map(|declaration| {
        let parts = || {
            let declaration = declaration.trim_start().trim_start_matches('%').trim_start();
            let (name, rest) = declaration.split_once(char::is_whitespace)?;
            let quote = rest.trim_start().chars().next().filter(|first| "\"'".contains(*first))?;
            let (value, _) = rest.trim_start()[1..].split_once(quote)?;
            Some((name, value))
        };
        parts().ok_or_else(|| {
            Error::new("an entity must have its text in quotes; no file is opened for one")
        })
    })
}

/// How many bytes the references in `text` stand for.
fn added(text: &str, sizes: &FxHashMap<&str, usize>) -> usize {
    let references = text.split('&').skip(1).filter_map(|rest| rest.split_once(';'));
    references
        .filter_map(|(name, _)| sizes.get(name))
        .fold(0, |sum, size| sum.saturating_add(*size))
}
