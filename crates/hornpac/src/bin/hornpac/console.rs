//! Messages on standard error. They may quote users' text, and nobody may be listening.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hornpac::formats::printable;
use indicatif::HumanCount;

static QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    QUIET.load(Relaxed)
}

pub fn say(message: impl AsRef<str>) {
    if !is_quiet() {
        write("", message.as_ref());
    }
}

pub fn note(message: impl AsRef<str>) {
    say(format!("note: {}", message.as_ref()));
}

pub fn warn(message: impl AsRef<str>) {
    write("warning: ", message.as_ref());
}

pub fn error(message: impl AsRef<str>) {
    write("error: ", message.as_ref());
}

fn write(prefix: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{prefix}{}", printable(message));
}

/// `1 rule`, `1,200 rules`, `2 queries`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    let noun = match noun.strip_suffix('y') {
        _ if number == 1 => noun.into(),
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with("ch") => format!("{noun}es"),
        None => format!("{noun}s"),
    };
    format!("{} {noun}", HumanCount(number))
}

/// As in "1,024 of 2,048 rules".
pub fn part_of(part: usize, whole: usize, noun: &str) -> String {
    format!("{} of {}", HumanCount(part as u64), count(whole, noun))
}

/// A share as a percentage, without the noise of binary fractions.
pub fn percent(share: f64) -> String {
    format!("{}%", format!("{:.10}", 100.0 * share).trim_end_matches('0').trim_end_matches('.'))
}

/// A number rounded to a few significant digits.
pub fn round(number: f64, digits: usize) -> f64 {
    format!("{number:.0$e}", digits - 1).parse().unwrap_or(number)
}
