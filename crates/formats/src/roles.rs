//! Which columns of a table hold the subject, the predicate and the object.

use itertools::Itertools;

use crate::{Error, Result, excerpt, split_names};

/// What headers call the subject and the object.
const ENDS: [[&str; 2]; 15] = [
    ["subject", "object"],
    ["head", "tail"],
    ["s", "o"],
    ["h", "t"],
    ["subj", "obj"],
    ["sub", "obj"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "target"],
    ["source", "destination"],
    ["start", "end"],
    ["node1", "node2"],
    ["entity1", "entity2"],
    ["e1", "e2"],
    ["entity", "value"],
];
/// What they call the predicate.
const PREDICATES: [&str; 18] = [
    "predicate",
    "relation",
    "p",
    "r",
    "pred",
    "rel",
    "relationship",
    "property",
    "metaedge",
    "edge",
    "relationtype",
    "edgetype",
    "etype",
    "interaction",
    "verb",
    "attribute",
    "label",
    "type",
];
/// So many of each list are unmistakable, and win over the others.
const PLAIN: usize = 2;

/// The columns of the roles, if `cells` name each of them once.
pub(crate) fn named_by(cells: &[&str]) -> Option<[usize; 3]> {
    let words = cells.iter().map(|cell| word(cell)).collect_vec();
    let [subject, object] = ends(&words, &ENDS[..PLAIN]).or_else(|| ends(&words, &ENDS))?;
    let is_third = |&column: &usize| {
        words.len() == 3 && words[subject].len() > 1 && ![subject, object].contains(&column)
    };
    let named = column(&words, &PREDICATES[..PLAIN]).or_else(|| column(&words, &PREDICATES));
    let predicate = named.or_else(|| (0..3).find(is_third))?;
    Some([subject, predicate, object])
}

/// Whether `cells` can be nothing but the header of triples.
pub(crate) fn names_roles_plainly(cells: &[&str]) -> bool {
    let words = cells.iter().map(|cell| word(cell)).collect_vec();
    ends(&words, &ENDS[..PLAIN]).is_some() && column(&words, &PREDICATES[..PLAIN]).is_some()
}

/// Whether a header could call the predicates so. A single letter may as well be one of them.
pub(crate) fn names_predicate(cell: &str) -> bool {
    cell.len() > 1 && heads_predicates(cell)
}

/// Whether a cell that is known to be a heading is one of the usual ones for the predicates.
pub(crate) fn heads_predicates(heading: &str) -> bool {
    let word = word(heading);
    let mut stems = ["", "label", "type"].iter().filter_map(|end| word.strip_suffix(end));
    stems.any(|stem| PREDICATES.contains(&stem))
}

/// A heading without its case, its signs and an ending such as `_id`.
fn word(cell: &str) -> String {
    let word = cell.to_lowercase().replace(|sign: char| !sign.is_alphanumeric(), "");
    let stem = ["id", "name", "entity", "uri", "iri"].iter().find_map(|end| word.strip_suffix(end));
    stem.filter(|stem| stem.len() > 2).unwrap_or(&word).to_owned()
}

fn column(words: &[String], names: &[&str]) -> Option<usize> {
    words.iter().positions(|word| names.contains(&word.as_str())).exactly_one().ok()
}

fn ends(words: &[String], pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
    // A pair that is named twice must not yield to another, such as the `start` and `end` of a period.
    let is_named = |pair: &&[&str; 2]| pair.iter().all(|end| words.iter().any(|word| word == end));
    let [first, second] = pairs.iter().filter(is_named).exactly_one().ok()?;
    Some([column(words, &[first])?, column(words, &[second])?])
}

/// The columns in `list`, and whether any goes by its name in the `first` row.
pub(crate) fn chosen(list: &str, first: &[&str]) -> Result<([usize; 3], bool)> {
    let (mut columns, mut is_by_name) = (Vec::new(), false);
    for name in split_names(list)? {
        let by_number = name.parse().ok().filter(|number| (1..=first.len()).contains(number));
        is_by_name |= by_number.is_none();
        let by_name = || first.iter().position(|cell| cell.eq_ignore_ascii_case(&name));
        let column = by_number.map(|number: usize| number - 1).or_else(by_name);
        let unknown = || Error::new(format!("--columns: there is no column {}", excerpt(&name)));
        columns.push(column.ok_or_else(unknown)?);
    }
    let three = columns.iter().copied().collect_array().filter(|_| columns.iter().all_unique());
    let expected =
        "--columns needs three columns: those of the subject, the predicate and the object";
    Ok((three.ok_or_else(|| Error::new(expected))?, is_by_name))
}
