//! When a table of triples may have a header or an order of columns other than it was read with.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::namespace::keyword;
use super::{ColumnOrder, Term, TripleColumns, Triples};
use crate::{Error, Result, excerpt, roles};

/// In a file of more triples than this, a fact that shares no word with the others is unlikely.
const FEW_TRIPLES: usize = 20;

/// The error for columns whose order is in doubt.
pub(super) fn about_columns(cause: &str, example: &str) -> Error {
    Error::new(format!(
        "{cause}; if it has a subject, a predicate and an object, name them so in a header, or as in --columns {example}"
    ))
}

pub(super) fn about_header(cause: &str) -> Error {
    Error::new(format!(
        "{cause}; give the file the header `subject`, `predicate`, `object`, or choose with --header yes|no"
    ))
}

/// Fails on a first line that names only the two ends, unless the user has settled what its `third` cell is.
pub(super) fn refuse_two_ends(
    third: usize,
    columns: [usize; 3],
    given: &TripleColumns,
) -> Result<()> {
    if given.columns.is_none() && third != 1 {
        let cause =
            "the header names only the two ends, and the other column may hold weights or the like";
        let columns = columns.iter().map(|column| column + 1).join(",");
        return Err(about_columns(cause, &format!("{columns} --header yes")));
    }
    if given.header.is_none() && third == columns[1] {
        return Err(about_header("this line may be a header or a fact"));
    }
    Ok(())
}

/// Fails if one table of a graph may have no header, though another has one that matters for it.
pub(super) fn refuse_mixed_headers(file: &Triples, earlier: &[&Triples]) -> Result<()> {
    if !earlier.iter().chain([&file]).filter_map(|own| own.imposed_header.as_ref()).all_equal() {
        return Err(Error::new(
            "--header yes holds for all files, but their first lines differ, so one may be a fact; give each the same header",
        ));
    }
    let has = |order| earlier.iter().chain([&file]).any(|own| own.order == Some(order));
    if has(ColumnOrder::Assumed) && has(ColumnOrder::Unusual) {
        let cause = "one file has its columns in an unusual order, and another has no header to tell its own";
        return Err(about_columns(cause, "1,3,2"));
    }
    Ok(())
}

/// Fails if one table of a graph has a word only with a full stop, and another only without. Each file
/// has decided for itself whether that ends a statement.
pub(super) fn refuse_mixed_stops(file: &Triples, earlier: &[&Triples]) -> Result<()> {
    for other in earlier {
        let doubtful: FxHashSet<&str> =
            file.doubtful_stops.iter().chain(&other.doubtful_stops).map(String::as_str).collect();
        if doubtful.is_empty() {
            continue;
        }
        let (own, theirs) = (file.words().collect::<FxHashSet<_>>(), other.words().collect());
        for (one, another) in [(&own, &theirs), (&theirs, &own)] {
            let is_split = |word: &&&str| {
                doubtful.contains(**word)
                    && word
                        .strip_suffix('.')
                        .is_some_and(|bare| another.contains(bare) && !one.contains(bare))
            };
            if let Some(word) = one.difference(another).filter(is_split).min() {
                return Err(Error::new(format!(
                    "the full stop of {} is a part of the name in one file and not in another; join the files into one",
                    excerpt(word)
                )));
            }
        }
    }
    Ok(())
}

/// Fails on a doubt about a `file` whose header names no columns. `earlier` files belong to the same graph.
pub(super) fn refuse(file: &Triples, given: &TripleColumns, earlier: &[&Triples]) -> Result<()> {
    let Triples { terms, triples, .. } = file;
    let (mut outer, mut middle) = (vec![0usize; terms.len()], vec![0usize; terms.len()]);
    for &[subject, predicate, object] in triples {
        outer[subject] += 1;
        middle[predicate] += 1;
        outer[object] += 1;
    }
    let predicates = (0..terms.len()).filter(|&term| middle[term] > 0).collect_vec();
    let is_rdf = |term: &usize| matches!(&terms[*term], Term::Iri(iri) if keyword(iri).is_some());
    if given.columns.is_none()
        && !predicates.iter().any(is_rdf)
        && 2 * predicates.iter().filter(|&&term| outer[term] > 0).count() > predicates.len()
    {
        return Err(about_columns(
            "most values of the middle column are in another too, so it may not hold the predicates",
            "2,1,3",
        ));
    }

    let Some(first) = triples.first().filter(|_| given.header.is_none() && predicates.len() > 1)
    else {
        return Ok(());
    };
    let is_lone_word = |&term: &usize| {
        matches!(terms[term], Term::Word(_))
            && outer[term] + middle[term] == 1
            && !earlier.iter().any(|other| other.terms.contains(&terms[term]))
    };
    let stands_out = triples.len() > FEW_TRIPLES
        || predicates.iter().filter(|&&term| middle[term] == 1).count() == 1
        || matches!(&terms[first[1]], Term::Word(word) if roles::names_predicate(word));
    if stands_out && first.iter().all(is_lone_word) {
        return Err(about_header("no word of this line comes again, so it may be a header"));
    }
    Ok(())
}
