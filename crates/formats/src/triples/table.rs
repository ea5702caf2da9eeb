//! Triples as the rows of a table. A file whose columns or header are in doubt is refused.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::namespace::PREFIXES;
use super::{Builder, Literal, Term, Triples, doubts};
use crate::records::Records;
use crate::{Error, Record, Result, Source, excerpt, roles};

/// What the user has said about a table of triples.
#[derive(Clone, Debug, Default)]
pub struct TripleColumns {
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// Those of the subject, the predicate and the object, by name or number.
    pub columns: Option<String>,
}

/// How a table has ordered the subject, the predicate and the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnOrder {
    /// It does not say.
    Assumed,
    /// Its header has them in this order.
    Usual,
    /// Its header has them in another.
    Unusual,
}

/// The chosen cells of the rows.
#[derive(Default)]
struct Cells {
    places: FxHashMap<String, usize>,
    rows: Vec<[usize; 3]>,
}

/// What the first row has settled.
struct Layout {
    line: usize,
    columns: [usize; 3],
    width: usize,
    /// The cells of the header in those columns.
    headings: Option<[String; 3]>,
    /// Whether those name the roles.
    is_named: bool,
}

pub(super) fn read(
    source: &Source,
    given: &TripleColumns,
    earlier: &[&Triples],
) -> Result<Triples> {
    let (delimiter, mut notes) = (delimiter(source), Vec::new());
    let text = as_csv(source, delimiter, given, &mut notes)?;
    let (mut records, mut record) =
        (Records::new(text.as_bytes(), delimiter as u8), Record::default());
    let (mut layout, mut cells) = (None, Cells::default());
    while records.advance(&mut record)? {
        source.check_intact(record.line, record.cells.as_slice())?;
        let mut row = record.cells.iter().map(str::trim).collect_vec();
        // A full stop may end the statement, and a spreadsheet pads its rows.
        while row.pop_if(|cell| cell.is_empty()).is_some() {}
        if let [_, _, _, .., "."] = row[..] {
            row.pop();
        }
        let added = match &mut layout {
            Some(layout) => cells.add(&row, layout),
            None => Layout::of(&row, record.line, given).and_then(|first| {
                let first = layout.insert(first);
                if first.headings.is_some() { Ok(()) } else { cells.add(&row, first) }
            }),
        };
        added.map_err(|error| error.on_line(record.line))?;
    }
    let Some(layout) = layout else { return Ok(Triples::default()) };
    let on_first_line = |error: Error| error.on_line(layout.line);
    if let Some(headings) = &layout.headings {
        let place = cells.places.get(&headings[1]);
        if given.header.is_none()
            && place.is_some_and(|&place| cells.rows.iter().any(|row| row[1] == place))
        {
            return Err(on_first_line(doubts::about_header(
                "this looks like a header, but its predicate comes again",
            )));
        }
        if layout.width > 3 {
            notes.push(format!(
                "the triples are in the columns {}",
                headings.iter().map(|name| excerpt(name)).join(", ")
            ));
        }
    }
    drop(records);
    drop(text);
    let mut triples = cells.into_triples(&mut notes);
    triples.order = given.columns.is_none().then(|| layout.order());
    triples.imposed_header = layout.headings.clone().filter(|_| given.header.is_some());
    doubts::refuse_mixed_headers(&triples, earlier).map_err(on_first_line)?;
    doubts::refuse_mixed_stops(&triples, earlier)?;
    if !layout.is_named {
        let given = TripleColumns {
            header: layout.headings.as_ref().map(|_| true).or(given.header),
            ..given.clone()
        };
        doubts::refuse(&triples, &given, earlier).map_err(on_first_line)?;
    }
    notes.extend(note_on_case(&triples));
    triples.notes = notes;
    Ok(triples)
}

/// Names often hold commas, so a tab wins. Spaces divide the cells if nothing else does.
fn delimiter(source: &Source) -> char {
    if let Some(declared) = source.declared_delimiter() {
        return declared.into();
    }
    let mut rows = source.lines().filter(|(_, text)| !text.starts_with('#') && !is_count(text));
    let (_, first) = rows.next().unwrap_or_default();
    let sniffed =
        || Some(char::from(source.delimiter())).filter(|&sign| first.matches(sign).count() > 1);
    if first.contains('\t') { '\t' } else { sniffed().unwrap_or(' ') }
}

fn is_count(line: &str) -> bool {
    line.parse::<u64>().is_ok()
}

/// The same lines without what is no CSV: comments, a count of the triples, and literals as RDF has them.
fn as_csv(
    source: &Source,
    delimiter: char,
    given: &TripleColumns,
    notes: &mut Vec<String>,
) -> Result<String> {
    let is_marked = |line: &str| line.trim_start().starts_with('#');
    let rows = source.text().lines().filter(|line| !is_marked(line) && line.contains('#'));
    let marked_names: FxHashSet<&str> = rows
        .flat_map(|row| row.split(delimiter))
        .filter(|cell| is_marked(cell))
        .map(str::trim)
        .collect();
    let (mut text, mut is_first, mut commented) =
        (String::with_capacity(source.text().len()), true, 0);
    for (number, line) in (1..).zip(source.text().lines()) {
        let cells = || line.split(delimiter).map(str::trim).collect_vec();
        let is_comment = is_marked(line)
            && !marked_names.contains(cells()[0])
            && !(is_first && roles::names_roles_plainly(&cells()));
        if is_comment {
            commented += usize::from(delimiter != ' ' && cells().len() >= 3);
        } else if is_first && is_count(line.trim()) {
            if given.columns.is_none() {
                let cause = "a count stands before the triples, as in OpenKE, where the predicate comes last";
                return Err(doubts::about_columns(cause, "1,3,2").on_line(number));
            }
        } else if !(is_first && source.declared_delimiter().is_some() && line.contains("sep=")) {
            is_first &= line.trim().is_empty();
            text += &as_row(line, delimiter);
        }
        text.push('\n');
    }
    if commented > 0 {
        notes.push(format!(
            "a line that starts with `#` is a comment, though it could be a triple ({commented} in all)"
        ));
    }
    Ok(text)
}

fn as_row(line: &str, delimiter: char) -> Cow<'_, str> {
    let quoted = |cell: &str| {
        if has_quotes_of_its_own(cell.trim()) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.into()
        }
    };
    match delimiter {
        ' ' if !line.contains('"') => line.split_whitespace().join(" ").into(),
        '\t' if line.contains('"') => line.split('\t').map(quoted).join("\t").into(),
        _ => line.into(),
    }
}

/// Whether a cell goes on after a quotation, as a literal does and `"Big Al" Smith`.
fn has_quotes_of_its_own(cell: &str) -> bool {
    let is_closed = cell.starts_with('"') && cell.matches('"').count().is_multiple_of(2);
    literal(cell).is_some() || (is_closed && !cell.trim_end_matches('.').ends_with('"'))
}

impl Layout {
    fn order(&self) -> ColumnOrder {
        match (self.is_named, self.columns.is_sorted()) {
            (false, _) => ColumnOrder::Assumed,
            (true, true) => ColumnOrder::Usual,
            (true, false) => ColumnOrder::Unusual,
        }
    }

    fn of(first: &[&str], line: usize, given: &TripleColumns) -> Result<Self> {
        let named = roles::named_by(first).filter(|_| given.header != Some(false));
        let (columns, is_by_name) = match (&given.columns, named) {
            (Some(list), _) => roles::chosen(list, first)?,
            (None, Some(columns)) => (columns, true),
            (None, None) if first.len() > 3 => {
                return Err(doubts::about_columns(
                    &format!(
                        "it has {} columns, and no header that names each role once",
                        first.len()
                    ),
                    "1,2,3",
                ));
            }
            (None, None) => ([0, 1, 2], false),
        };
        if let Some([_, third, _]) = named
            && !roles::heads_predicates(first[third])
            && !(is_by_name && given.columns.is_some())
        {
            doubts::refuse_two_ends(third, columns, given)?;
        }
        if !is_by_name && named.is_some_and(|named| named != columns) {
            return Err(Error::new(
                "the header gives the roles to other columns than --columns does; to overrule it, give their names",
            ));
        }
        let is_named = given.header.unwrap_or(true) && (is_by_name || named.is_some());
        let cells = columns.map(|column| first.get(column).copied().unwrap_or_default());
        let has_header = given.header.unwrap_or(is_named);
        if has_header
            && !is_named
            && given.columns.is_none()
            && [cells[0], cells[2]].into_iter().any(roles::names_predicate)
        {
            return Err(doubts::about_columns(
                "the header has the predicate in an outer column",
                "1,3,2",
            ));
        }
        Ok(Self {
            line,
            columns,
            width: first.len(),
            headings: has_header.then(|| cells.map(str::to_owned)),
            is_named,
        })
    }
}

impl Cells {
    fn add(&mut self, row: &[&str], layout: &mut Layout) -> Result<()> {
        // R writes no heading over the names of the rows.
        if self.rows.is_empty()
            && layout.headings.is_some()
            && row.len() == layout.width + 1
            && is_count(row[0])
        {
            (layout.columns, layout.width) = (layout.columns.map(|column| column + 1), row.len());
        }
        let cells = layout.columns.map(|column| row.get(column).copied().unwrap_or_default());
        let is_too_wide =
            row.len() > layout.width && (layout.headings.is_some() || layout.width == 3);
        if cells.contains(&"") || is_too_wide {
            let found = excerpt(&row.join(" | "));
            return Err(Error::new(format!(
                "expected a subject, a predicate and an object, not {found}"
            )));
        }
        if cells.iter().any(|cell| cell.contains('\n')) {
            return Err(Error::new("a quote is not closed on its line"));
        }
        let places = cells.map(|cell| {
            let next = self.places.len();
            self.places
                .get(cell)
                .copied()
                .unwrap_or_else(|| *self.places.entry(cell.into()).or_insert(next))
        });
        self.rows.push(places);
        Ok(())
    }

    fn into_triples(self, notes: &mut Vec<String>) -> Triples {
        let mut texts = vec![""; self.places.len()];
        for (text, &place) in &self.places {
            texts[place] = text;
        }
        let doubtful_stops = self.remove_full_stops(&mut texts, notes);
        let (mut builder, mut spellings) = (Builder::default(), FxHashMap::default());
        let mut blanks = FxHashMap::default();
        builder.places.reserve(texts.len());
        let place = |text: &str| {
            // An accent can be a sign of its own, and then looks just the same.
            let composed = (!text.is_ascii()).then(|| text.nfc().collect::<String>());
            let first = composed.map(|key| spellings.entry(key).or_insert_with(|| text.to_owned()));
            builder.place(if text.starts_with("_:") {
                let next = blanks.len() + 1;
                Term::Blank(*blanks.entry(text.to_owned()).or_insert(next))
            } else {
                term(first.map_or(text, |first| first.as_str()))
            })
        };
        let places = texts.into_iter().map(place).collect_vec();
        builder.triples = self.rows.iter().map(|row| row.map(|cell| places[cell])).collect();
        Triples { doubtful_stops, ..builder.finish() }
    }

    /// Takes off each full stop that ends a statement, and notes if one may have belonged to a name.
    /// That is so for all objects if all have one, and else for those that also occur without.
    /// Returns the objects whose full stop could be either.
    fn remove_full_stops(&self, texts: &mut [&str], notes: &mut Vec<String>) -> Vec<String> {
        let subjects = self.rows.iter().map(|&[subject, ..]| subject);
        let dotted_subjects: FxHashSet<usize> =
            subjects.filter(|&place| texts[place].ends_with('.')).collect();
        let may_end =
            |place: usize, text: &str| text.ends_with('.') && !dotted_subjects.contains(&place);
        let all_end = self.rows.iter().all(|&[.., object]| may_end(object, texts[object]));
        let (mut is_doubtful, mut doubtful_stops) = (false, Vec::new());
        for (place, text) in texts.iter_mut().enumerate() {
            let Some(bare) = text.strip_suffix('.').filter(|bare| !bare.is_empty()) else {
                continue;
            };
            let is_sure = bare.ends_with(['>', ' ']);
            if !is_sure && may_end(place, text) {
                doubtful_stops.push((*text).to_owned());
            }
            if is_sure || (may_end(place, text) && (all_end || self.places.contains_key(bare))) {
                *text = bare.trim_end();
                is_doubtful |= !is_sure;
            }
        }
        if is_doubtful {
            notes.push("a full stop after an object is taken for the end of the statement".into());
        }
        doubtful_stops
    }
}

fn term(cell: &str) -> Term {
    let bracketed = cell.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    let name = bracketed.filter(|name| !name.is_empty() && !name.contains(['<', '>']));
    let (text, is_bracketed) = (name.unwrap_or(cell), name.is_some());
    let (scheme, rest) = text.split_once(':').unwrap_or_default();
    let is_scheme = !scheme.is_empty() && scheme.chars().all(|sign| sign.is_ascii_lowercase());
    match PREFIXES.iter().find(|(prefix, _)| *prefix == scheme) {
        Some((_, namespace)) => Term::Iri(format!("{namespace}{rest}")),
        None if is_scheme && (is_bracketed || rest.starts_with("//")) => Term::Iri(text.into()),
        None => literal(cell)
            .map_or_else(|| Term::Word(text.into()), |value| Term::Literal(value.into())),
    }
}

/// A text in quotes with a language or a datatype after it. Only the former can be a label, and is kept.
fn literal(cell: &str) -> Option<Literal> {
    let (text, tag) = cell.strip_prefix('"')?.rsplit_once('"')?;
    let tag = tag.trim_end_matches(['.', ' ']);
    match tag.as_bytes() {
        [b'@', _, ..] => Some(Literal::new(text, tag.into())),
        [b'^', b'^', _, ..] => Some(Literal::default()),
        _ => None,
    }
}

fn note_on_case(triples: &Triples) -> Option<String> {
    let words = triples.words();
    let (capitalized, mut small): (Vec<_>, Vec<_>) =
        words.partition(|word| word.contains(char::is_uppercase));
    if capitalized.is_empty() {
        small.clear();
    }
    let mut seen: FxHashMap<Cow<'_, str>, &str> =
        small.into_iter().map(|word| (word.into(), word)).collect();
    let (first, second) = capitalized
        .into_iter()
        .find_map(|word| Some((seen.insert(word.to_lowercase().into(), word)?, word)))?;
    Some(format!(
        "names that differ in letter case, such as {} and {}, are kept apart",
        excerpt(first),
        excerpt(second)
    ))
}
