//! Triples as the rows of a table. A file whose columns or header are in doubt is refused.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::namespace::{PREFIXES, keyword};
use super::{Builder, Literal, Term, Triples, header};
use crate::records::Records;
use crate::{Error, Record, Result, Source, excerpt};

const NAME_COLUMNS: &str =
    "name those of the subject, the predicate and the object with --columns, such as";

/// What the user has said about a table of triples.
#[derive(Clone, Debug, Default)]
pub struct TripleColumns {
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// Those of the subject, the predicate and the object, by name or number.
    pub columns: Option<String>,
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
    has_header: bool,
}

pub(super) fn read(source: &Source, given: &TripleColumns) -> Result<Triples> {
    let (delimiter, mut notes) = (delimiter(source), Vec::new());
    let text = as_csv(source, delimiter, given, &mut notes)?;
    let (mut records, mut record) =
        (Records::new(text.as_bytes(), delimiter as u8), Record::default());
    let (mut layout, mut cells) = (None, Cells::default());
    while records.advance(&mut record)? {
        source.check_intact(record.line, record.cells.as_slice())?;
        let mut row = record.cells.iter().map(str::trim).collect_vec();
        // A full stop may end the statement, and a spreadsheet pads its rows.
        while row.pop_if(|cell| cell.is_empty() || *cell == ".").is_some() {}
        let added = match &mut layout {
            Some(layout) => cells.add(&row, layout),
            None => Layout::of(&row, record.line, given).and_then(|first| {
                let first = layout.insert(first);
                if first.has_header { Ok(()) } else { cells.add(&row, first) }
            }),
        };
        added.map_err(|error| error.on_line(record.line))?;
    }
    let mut triples = cells.into_triples();
    if let Some(layout) = layout.filter(|layout| !layout.has_header) {
        refuse_doubts(&triples, given).map_err(|error| error.on_line(layout.line))?;
    }
    notes.extend(note_on_case(&triples));
    triples.notes = notes;
    Ok(triples)
}

/// Names often hold commas, so a tab wins. Spaces divide the cells if nothing else does.
fn delimiter(source: &Source) -> char {
    let mut rows = source.lines().filter(|(_, text)| !text.starts_with('#') && !is_count(text));
    let (_, first) = rows.next().unwrap_or_default();
    let sniffed = || Some(char::from(source.delimiter())).filter(|&sign| first.contains(sign));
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
            && !(is_first && header::names_roles_plainly(&cells()));
        if is_comment {
            commented += usize::from(delimiter != ' ' && cells().len() >= 3);
        } else if is_first && is_count(line.trim()) {
            if given.columns.is_none() {
                let cause = format!(
                    "a count stands before the triples, so the order of their columns is in doubt; {NAME_COLUMNS} 1,3,2 for OpenKE"
                );
                return Err(Error::at(number, cause));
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
    match delimiter {
        ' ' if !line.contains('"') => line.split_whitespace().join(" ").into(),
        '\t' if line.contains('"') => {
            let quoted = |cell: &str| {
                if literal(cell.trim()).is_some() {
                    format!("\"{}\"", cell.replace('"', "\"\""))
                } else {
                    cell.into()
                }
            };
            line.split('\t').map(quoted).join("\t").into()
        }
        _ => line.into(),
    }
}

impl Layout {
    fn of(first: &[&str], line: usize, given: &TripleColumns) -> Result<Self> {
        let named = header::roles(first).filter(|_| given.header != Some(false));
        let (columns, is_by_name) = match (&given.columns, named) {
            (Some(list), _) => header::chosen(list, first)?,
            (None, Some(columns)) => (columns, true),
            (None, None) if first.len() > 3 => {
                return Err(Error::new(format!(
                    "it has {} columns; {NAME_COLUMNS} 1,2,3",
                    first.len()
                )));
            }
            (None, None) => ([0, 1, 2], false),
        };
        let has_header = given.header.unwrap_or(is_by_name || named.is_some());
        Ok(Self { line, columns, width: first.len(), has_header })
    }
}

impl Cells {
    fn add(&mut self, row: &[&str], layout: &mut Layout) -> Result<()> {
        // R writes no heading over the names of the rows.
        if self.rows.is_empty()
            && layout.has_header
            && row.len() == layout.width + 1
            && is_count(row[0])
        {
            (layout.columns, layout.width) = (layout.columns.map(|column| column + 1), row.len());
        }
        let cells = layout.columns.map(|column| row.get(column).copied().unwrap_or_default());
        let is_too_wide = row.len() > layout.width && (layout.has_header || layout.width == 3);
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

    fn into_triples(self) -> Triples {
        let mut texts = vec![""; self.places.len()];
        for (text, &place) in &self.places {
            texts[place] = text;
        }
        // Names can end in a full stop too, but then not all objects do, or some subject does as well.
        let objects: FxHashSet<usize> = self
            .rows
            .iter()
            .map_while(|&[.., object]| texts[object].ends_with('.').then_some(object))
            .collect();
        let ends_statements = self
            .rows
            .iter()
            .all(|[subject, _, object]| objects.contains(object) && !objects.contains(subject));
        let (mut builder, mut spellings) = (Builder::default(), FxHashMap::default());
        let place = |(place, text): (usize, &&str)| {
            let is_stop = |rest: &&str| {
                rest.ends_with(['>', ' ']) || (ends_statements && objects.contains(&place))
            };
            let bare = text.strip_suffix('.').filter(is_stop).map_or(*text, str::trim_end);
            // An accent can be a sign of its own, and then looks just the same.
            let composed = (!bare.is_ascii()).then(|| bare.nfc().collect::<String>());
            let first = composed.map(|key| spellings.entry(key).or_insert_with(|| bare.to_owned()));
            builder.place(term(first.map_or(bare, |first| first.as_str())))
        };
        let places = texts.iter().enumerate().map(place).collect_vec();
        builder.triples = self.rows.iter().map(|row| row.map(|cell| places[cell])).collect();
        builder.finish()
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

/// Fails if a file without a known header may have one, or may have its predicates in another column.
fn refuse_doubts(Triples { terms, triples, .. }: &Triples, given: &TripleColumns) -> Result<()> {
    let (mut outer, mut middle) = (vec![0usize; terms.len()], vec![0usize; terms.len()]);
    for &[subject, predicate, object] in triples {
        outer[subject] += 1;
        middle[predicate] += 1;
        outer[object] += 1;
    }
    let predicates = (0..terms.len()).filter(|&term| middle[term] > 0).collect_vec();
    let is_rdf = |term: &usize| matches!(&terms[*term], Term::Iri(iri) if keyword(iri).is_some());
    let shared = predicates.iter().filter(|&&term| outer[term] > 0).count();
    if given.columns.is_none() && 2 * shared > predicates.len() && !predicates.iter().any(is_rdf) {
        return Err(Error::new(format!(
            "most values of the middle column are in another too, so the order of the columns is in doubt; {NAME_COLUMNS} 2,1,3"
        )));
    }
    let is_lone_word =
        |&term: &usize| matches!(terms[term], Term::Word(_)) && outer[term] + middle[term] == 1;
    let lone_predicates = predicates.iter().filter(|&&term| middle[term] == 1).count();
    if given.header.is_none()
        && predicates.len() > 1
        && lone_predicates == 1
        && triples[0].iter().all(is_lone_word)
    {
        return Err(Error::new(
            "no word of this line comes again, so it may be a header; choose with --header yes|no",
        ));
    }
    Ok(())
}

fn note_on_case(triples: &Triples) -> Option<String> {
    let words = triples.terms.iter().filter_map(|term| match term {
        Term::Word(word) => Some(word.as_str()),
        _ => None,
    });
    let mut seen = FxHashMap::default();
    let (first, second) =
        words.into_iter().find_map(|word| Some((seen.insert(word.to_lowercase(), word)?, word)))?;
    Some(format!(
        "names that differ in letter case, such as {} and {}, are kept apart",
        excerpt(first),
        excerpt(second)
    ))
}
