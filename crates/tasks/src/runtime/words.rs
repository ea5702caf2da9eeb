//! Numbers and options in messages.

pub(crate) use hornpac_formats::{floor, round};
use itertools::Itertools;

/// `message` with each option, such as `--min-support`, replaced by what `spell` makes of its name.
/// Users' text stands between backticks, and stays as it is.
///
/// ```
/// let message = "`--a` is rare; see --min-support";
/// let spelled = hornpac_tasks::spell_options(message, |name| name.replace('-', "_"));
/// assert_eq!(spelled, "`--a` is rare; see min_support");
/// ```
pub fn spell_options(message: &str, spell: impl Fn(&str) -> String) -> String {
    let word = |word: &str| {
        let rest = word.strip_prefix("--").filter(|rest| rest.starts_with(char::is_alphabetic));
        let Some(rest) = rest else { return word.to_owned() };
        let end = rest.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(rest.len());
        spell(&rest[..end]) + &rest[end..]
    };
    let part = |(place, text): (usize, &str)| match place % 2 {
        0 => text.split(' ').map(word).join(" "),
        _ => text.to_owned(),
    };
    message.split('`').enumerate().map(part).join("`")
}

/// `1,200`.
pub(crate) fn thousands(number: impl TryInto<u64>) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", thousands(large / 1000), large % 1000),
    }
}

/// `1 rule`, `1,200 rules`, `2 queries`.
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    let noun = match noun.strip_suffix('y') {
        _ if number == 1 => noun.into(),
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with("ch") || noun.ends_with("ss") => format!("{noun}es"),
        None => format!("{noun}s"),
    };
    format!("{} {noun}", thousands(number))
}

/// As in "1,024 of 2,048 rules".
pub(crate) fn part_of(part: usize, whole: usize, noun: &str) -> String {
    format!("{} of {}", thousands(part), count(whole, noun))
}

/// A share as a percentage, without the noise of binary fractions.
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", format!("{:.10}", 100.0 * share).trim_end_matches('0').trim_end_matches('.'))
}

/// `part` of `whole`. All of nothing is 1.
pub(crate) fn share(part: usize, whole: usize) -> f64 {
    if whole == 0 { 1.0 } else { part as f64 / whole as f64 }
}
