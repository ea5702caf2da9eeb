//! What DIMACS comments say: names, auxiliary variables and projections.

use hornpac_core::VarSet;
use itertools::Itertools;

use super::literal;
use crate::error::excerpt;
use crate::{Error, Result, Source, Vocabulary};

/// The types that Kconfig exports put after every name.
const TYPES: [&str; 4] = ["bool", "choice_bool", "hidden_bool", "nonbool"];

/// What prose counts, as in `c 2 clauses`.
const COUNTED: [&str; 5] = ["variables", "vars", "clauses", "solution", "solutions"];

/// A comment that starts with a number. It may be a name, or prose such as `c 1027 clauses`.
struct Numbered<'a> {
    line: usize,
    number: usize,
    text: &'a str,
    /// Written as `c varname 12 NAME`.
    explicit: bool,
    auxiliary: bool,
}

impl Numbered<'_> {
    /// As `c 1 solution expected` does.
    fn reads_as_prose(&self) -> bool {
        let text = without_type(self.text).unwrap_or(self.text);
        !self.explicit && (text.contains(char::is_whitespace) || COUNTED.contains(&text))
    }
}

#[derive(Default)]
pub(super) struct Comments<'a> {
    numbered: Vec<Numbered<'a>>,
    shown: Option<Vec<usize>>,
    first_shown_line: Option<usize>,
}

impl<'a> Comments<'a> {
    /// Takes in a comment, without its `c`.
    pub(super) fn read(&mut self, line: usize, comment: &'a str) -> Result<()> {
        match split_word(comment) {
            ("ind", list) => return self.read_projection(line, list),
            ("p", rest) if split_word(rest).0 == "show" => {
                return self.read_projection(line, split_word(rest).1);
            }
            ("varname", rest) => self.read_name(line, rest, true),
            _ => self.read_name(line, comment, false),
        }
        Ok(())
    }

    fn read_name(&mut self, line: usize, comment: &'a str, explicit: bool) {
        let (word, text) = split_word(comment);
        let digits = word.strip_suffix('$').unwrap_or(word);
        let auxiliary = digits.len() < word.len();
        if let Ok(number @ 1..) = digits.parse()
            && (auxiliary || !text.is_empty())
        {
            self.numbered.push(Numbered { line, number, text, explicit, auxiliary });
        }
    }

    pub(super) fn read_projection(&mut self, line: usize, list: &str) -> Result<()> {
        if literal(split_word(list).0).is_none() && !list.starts_with(|c: char| c.is_ascii_digit())
        {
            return Ok(());
        }
        self.first_shown_line.get_or_insert(line);
        let shown = self.shown.get_or_insert_default();
        for word in list.split_whitespace() {
            match literal(word).transpose()? {
                Some(0) => {}
                Some(number @ 1..) => shown.push(number as usize),
                _ => {
                    return Err(Error::new(format!(
                        "expected a variable to project on, found {}",
                        excerpt(word)
                    )));
                }
            }
        }
        Ok(())
    }

    pub(super) fn projection_line(&self) -> Option<usize> {
        let auxiliary = self.numbered.iter().find(|comment| comment.auxiliary);
        self.first_shown_line.or(auxiliary.map(|comment| comment.line))
    }

    pub(super) fn highest_shown(&self) -> usize {
        self.shown.iter().flatten().copied().max().unwrap_or(0)
    }

    /// The name of each variable that has one.
    pub(super) fn names(
        &self,
        variables: usize,
        source: &Source,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Option<String>>> {
        let mut in_range = self
            .numbered
            .iter()
            .filter(|c| c.number <= variables && !c.text.is_empty())
            .collect_vec();
        // One of several numbered comments could be a name whatever it says, and to drop a name would
        // make its variable look auxiliary.
        if matches!(in_range[..], [only] if only.reads_as_prose()) && !source.has_status("c") {
            in_range.clear();
        }
        let covered =
            VarSet::of(variables + 1, in_range.iter().filter(|c| !c.explicit).map(|c| c.number));
        let are_names = covered.contains_all(&[1, 2]) || 2 * covered.len() >= variables;

        // Of two comments with one number, the one in a run of names is the name.
        let mut chosen: Vec<Option<(usize, &Numbered<'_>)>> = vec![None; variables];
        for (place, &comment) in
            in_range.iter().enumerate().filter(|(_, c)| are_names || c.explicit)
        {
            let follows = |a: usize| {
                in_range
                    .get(a)
                    .zip(in_range.get(a.wrapping_add(1)))
                    .is_some_and(|(a, b)| a.number + 1 == b.number)
            };
            let rank = 3 * usize::from(comment.explicit)
                + usize::from(follows(place.wrapping_sub(1)))
                + usize::from(follows(place));
            let slot = &mut chosen[comment.number - 1];
            let (old_rank, old) = *slot.get_or_insert((rank, comment));
            if old.text != comment.text && rank == old_rank {
                let (first, number) = (old.line, comment.number);
                let cause = format!(
                    "this line and line {first} give variable {number} different names; delete one"
                );
                return Err(Error::at(comment.line, cause));
            } else if old.text != comment.text {
                let (_, kept) =
                    *slot.insert(if rank > old_rank { (rank, comment) } else { (old_rank, old) });
                let (first, second, number, name) =
                    (old.line, comment.line, comment.number, excerpt(kept.text));
                warnings.push(format!(
                    "lines {first} and {second} both seem to name variable {number}; took {name}"
                ));
            }
        }

        let typed =
            chosen.iter().flatten().all(|(_, comment)| without_type(comment.text).is_some());
        let name = |(_, comment): (usize, &Numbered<'_>)| {
            let name = without_type(comment.text).filter(|_| typed).unwrap_or(comment.text);
            source.check_intact(comment.line, name).map(|()| name.to_owned())
        };
        chosen.into_iter().map(|comment| comment.map(name).transpose()).collect()
    }

    /// The default vocabulary, and why it is smaller than `all` if it is.
    pub(super) fn project(&self, all: &Vocabulary) -> (Vocabulary, Option<String>) {
        let marked = self.numbered.iter().filter(|c| c.auxiliary && c.number <= all.len());
        let auxiliary = VarSet::of(all.len() + 1, marked.map(|c| c.number));
        let shown = self.shown.as_deref().unwrap_or(all.numbers());
        let vocabulary =
            all.choose(shown.iter().copied().filter(|&number| !auxiliary.contains(number)));
        let reason = match (&self.shown, shown.iter().any(|&number| auxiliary.contains(number))) {
            (Some(_), false) => "that the file's projection lines list",
            (Some(_), true) => {
                "that the file's projection lines list and that no `$` marks as auxiliary"
            }
            (None, _) => "that no `$` marks as auxiliary",
        };
        let note = format!(
            "the vocabulary is the {} of {} variables {reason}",
            vocabulary.len(),
            all.len()
        );
        let projected = vocabulary.len() < all.len();
        (vocabulary, projected.then_some(note))
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The name in `NAME bool` or `NAME nonbool "default"`.
fn without_type(text: &str) -> Option<&str> {
    let typed_from = |at: usize| TYPES.contains(&split_word(&text[at..]).0);
    text.match_indices(char::is_whitespace)
        .find(|&(at, _)| typed_from(at))
        .map(|(at, _)| &text[..at])
}
