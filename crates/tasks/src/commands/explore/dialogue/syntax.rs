//! What a person can type.

use hornpac_core::VarSet;
use hornpac_expert::Example;
use hornpac_formats::{Vocabulary, excerpt, split_names};
use itertools::Itertools;

use crate::runtime::{Result, invalid, require};

pub(crate) const HELP: &str = "\
  y, yes             the rule holds
  y a, b             it holds for this part of its conclusion; the rest is asked again
  n, no              it does not; you are asked for a counterexample
  n NAME: a, b       the same in one line, with all the variables that it has
  ?                  don't know; a rule with several parts is then asked part by part
  skip               don't know anything that follows from this premise
  undo               take back the last answer
  add a, b           add variables; earlier examples have them unknown
  fix NAME           describe an example anew; `fix NAME: also a, not b` changes just these
  forget NAME        withdraw an example
  except NAME        make an example an exception; `except NAME: a, b` adds a new one
  show               list the variables and all that is known
  quit               stop here; every answer is saved";

pub(crate) const OPEN_WORLD_HELP: &str = "\
  y, yes             the axiom holds
  y a, b             it holds for this part of its right side; the rest is asked again
  n, no              it does not; you are asked for an individual that refutes it
  n NAME: a, not b   the same in one line; what you do not say about it is unknown
  ?, skip            don't know this, or anything that follows from its left side
  undo, fix NAME, forget NAME, show, quit";

/// The words to complete, beside the names.
pub(crate) const WORDS: [&str; 13] = [
    "add", "all", "back", "except", "fix", "forget", "help", "none", "not", "quit", "show", "skip",
    "undo",
];

pub(crate) const EXAMPLE_HELP: &str = "\
  a, b, 7            it has these variables, by name or number, and lacks the others
  a, b?              it has a, and you don't know about b
  a, not b, ?        it has a and lacks b, and you don't know about the others
  all, not b         it has everything but b
  none               it has no other variable; so does an empty line
  back               return to the question";

/// A name, and perhaps a list of variables after a colon.
pub(crate) type Named<'a> = (&'a str, Option<&'a str>);

pub(crate) enum Command<'a> {
    Yes,
    /// A list of some of the conclusion's variables.
    YesTo(&'a str),
    No(Named<'a>),
    Add(&'a str),
    Fix(Named<'a>),
    Forget(&'a str),
    Unknown,
    Skip,
    Undo,
    Except(Named<'a>),
    Show,
    Quit,
    Help,
}

pub(crate) fn named(text: &str) -> Named<'_> {
    text.split_once(':').map_or((text.trim(), None), |(name, list)| (name.trim(), Some(list)))
}

pub(crate) fn command(line: &str) -> Option<Command<'_>> {
    let (word, rest) = line.split_at(line.find([' ', '\t', ':']).unwrap_or(line.len()));
    let named = named(rest);
    Some(match (word.to_lowercase().as_str(), line.to_lowercase().as_str()) {
        (_, "y" | "yes") => Command::Yes,
        (_, "?" | "don't know" | "dont know" | "unknown" | "no idea") => Command::Unknown,
        (_, "skip") => Command::Skip,
        (_, "u" | "undo") => Command::Undo,
        (_, "show") => Command::Show,
        (_, "q" | "quit" | "exit") => Command::Quit,
        (_, "h" | "help") => Command::Help,
        ("n" | "no", _) => Command::No(named),
        ("except", _) => Command::Except(named),
        ("y" | "yes", _) => Command::YesTo(rest.trim_start_matches(':').trim()),
        ("add", _) => Command::Add(rest.trim_start_matches(':').trim()),
        ("fix", _) => Command::Fix(named),
        ("forget", _) => Command::Forget(rest.trim()),
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Present,
    Absent,
    Unknown,
}

/// The example that `list` describes. Where it says nothing, that is as `base` is, except that what is
/// unknown there stays so only with `keeps_unknown`.
pub(crate) fn example(
    list: &str,
    base: &Example,
    keeps_unknown: bool,
    vocabulary: &Vocabulary,
) -> Result<Example> {
    let (mut cells, mut others) = (vec![None; vocabulary.len()], None);
    for item in items(list, vocabulary) {
        let (name, cell) = match (
            item.get(..4).filter(|start| start.eq_ignore_ascii_case("not ")).map(|_| &item[4..]),
            item.strip_suffix('?'),
        ) {
            _ if vocabulary.get(item).is_some() => (item, Cell::Present),
            _ if ["all", "none", "nothing", "?"].contains(&&*item.to_lowercase())
                && vocabulary.find_in_any_case(item).is_err() =>
            {
                let rest = if item == "?" { Cell::Unknown } else { Cell::Absent };
                others = Some(if item.eq_ignore_ascii_case("all") { Cell::Present } else { rest });
                continue;
            }
            (Some(name), None) => (name.trim(), Cell::Absent),
            (_, Some(name)) => (name.trim(), Cell::Unknown),
            (None, None) => (item, Cell::Present),
        };
        let unquoted = if name.starts_with('"') { split_names(name)? } else { vec![name.into()] };
        let [name] = &unquoted[..] else {
            return Err(invalid!("expected one name, not {}", excerpt(item)));
        };
        let earlier = cells[vocabulary.find_in_any_case(name)?].replace(cell);
        require!(
            earlier.is_none_or(|earlier| earlier == cell),
            "you say two things about {}",
            excerpt(name)
        );
    }
    for variable in base.present().iter() {
        cells[variable].get_or_insert(Cell::Present);
    }
    for variable in base.unknown() {
        cells[variable].get_or_insert(others.unwrap_or(if keeps_unknown {
            Cell::Unknown
        } else {
            Cell::Absent
        }));
    }
    let those = |wanted| cells.iter().positions(move |cell| cell.unwrap_or(Cell::Absent) == wanted);
    Ok(Example::new(VarSet::of(cells.len(), those(Cell::Present)))
        .with_unknown(those(Cell::Unknown)))
}

/// The variables in a list.
pub(crate) fn variables(list: &str, vocabulary: &Vocabulary) -> Result<Vec<usize>> {
    Ok(example(list, &anything(&[], vocabulary), false, vocabulary)?.present().iter().collect())
}

/// The example of which only `premise` is known.
pub(crate) fn anything(premise: &[usize], vocabulary: &Vocabulary) -> Example {
    Example::new(VarSet::of(vocabulary.len(), premise.iter().copied()))
        .with_unknown(0..vocabulary.len())
}

/// Splits at commas outside quotes, or at spaces if that gives only names.
fn items<'a>(list: &'a str, vocabulary: &Vocabulary) -> Vec<&'a str> {
    let (list, mut quoted, mut escaped) = (list.trim(), false, false);
    if vocabulary.get(list).is_some() {
        return vec![list];
    }
    if list
        .split_whitespace()
        .all(|word| vocabulary.find_in_any_case(word.trim_end_matches('?')).is_ok())
    {
        return list.split_whitespace().collect();
    }
    // A label has single quotes, but elsewhere those are apostrophes.
    let has_comma = |variable| {
        vocabulary.label(variable).contains(',') && !vocabulary.name(variable).contains(',')
    };
    let quote = if (0..vocabulary.len()).any(has_comma) { '\'' } else { '"' };
    let is_separator = |c: char| {
        quoted ^= c == quote && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        c == ',' && !quoted
    };
    list.split(is_separator).map(str::trim).filter(|item| !item.is_empty()).collect()
}
