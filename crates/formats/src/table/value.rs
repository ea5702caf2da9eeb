//! What the text of one cell says: nothing, yes or no, a number, or a category.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

pub(super) const UNKNOWN: &str = "?";

/// What other programs write for a value that is not known, in lower case.
const MISSING: [&str; 14] = [
    "na", "nan", "n/a", "null", "<na>", "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!",
    "#null!", "#spill!", "#calc!",
];

const CROSSES: [&str; 3] = ["x", "×", "✓"];

/// The ways to say yes and no, in lower case.
pub(super) const TRUTHS: [(&[&str], &[&str]); 2] = [
    (&CROSSES, &[".", "-", "0"]),
    (&["1", "1.0", "true", "yes", "y"], &["0", "0.0", "false", "no", "n"]),
];

// Each cell comes here, and the lists are constants.
#[inline]
pub(super) fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether it is `NA` or the like. `Na` is sodium.
pub(super) fn is_missing_word(text: &str) -> bool {
    text.len() > 1 && text != "Na" && is_among(text, &MISSING)
}

/// Whether `values` are codes of two letters, among which `NA` is one too.
pub(super) fn are_codes<'a>(values: impl Iterator<Item = &'a str>) -> bool {
    let mut others = values.filter(|value| !is_missing_word(value)).peekable();
    let is_code = |value: &str| value.len() == 2 && value.bytes().all(|b| b.is_ascii_alphabetic());
    others.peek().is_some()
        && others.try_fold(false, |is_telling, value| {
            is_code(value).then(|| is_telling || truth(value).is_none())
        }) == Some(true)
}

pub(super) fn is_cross(text: &str) -> bool {
    is_among(text, &CROSSES)
}

/// Whether a cell says yes, in a column that is known to hold yes and no.
pub(super) fn truth(text: &str) -> Option<bool> {
    match text {
        "1" | "T" | "t" => return Some(true),
        "0" | "F" | "f" => return Some(false),
        _ => {}
    }
    let is_plain = text.is_ascii() && !text.ends_with('.');
    let text = if is_plain { Cow::from(text) } else { fold(text).into() };
    if TRUTHS.iter().any(|(yes, _)| is_among(&text, yes)) {
        Some(true)
    } else {
        TRUTHS.iter().any(|(_, no)| is_among(&text, no)).then_some(false)
    }
}

/// A finite number as programs write it.
pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// How a column writes its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `1234.5`
    Plain,
    /// Also `1,234.5` and `1 234.5`.
    Point,
    /// `1234,5`, `1.234,5` and `1 234,5`.
    Comma,
}

impl Notation {
    /// The first in which all `values` are numbers.
    pub(super) fn of<'a>(values: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let reads_all =
            |notation: &Self| values.clone().all(|value| notation.read(value).is_some());
        [Self::Plain, Self::Point, Self::Comma].into_iter().find(reads_all)
    }

    /// The number, which may be infinite.
    pub(super) fn read(self, text: &str) -> Option<f64> {
        self.plain(text)?.parse().ok().filter(|number: &f64| !number.is_nan())
    }

    /// The one spelling of a number. Whole ones keep their digits, since they may be long IDs.
    pub(super) fn spell(self, text: &str) -> Option<String> {
        let (plain, number) = (self.plain(text)?, self.read(text)?);
        let is_whole = is_digits(plain.strip_prefix('-').unwrap_or(&plain));
        Some(if is_whole { plain.into_owned() } else { (number + 0.0).to_string() })
    }

    fn plain(self, text: &str) -> Option<Cow<'_, str>> {
        let text = if text.is_ascii() {
            Cow::from(text)
        } else {
            text.nfkc().collect::<String>().replace('−', "-").into()
        };
        let (decimal, grouping) = match self {
            Self::Plain => return Some(text),
            Self::Point => ('.', [',', ' ']),
            Self::Comma => (',', ['.', ' ']),
        };
        let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
        let groups = whole.trim_start_matches(['-', '+']).split(grouping).collect_vec();
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
        (groups.len() == 1 || is_grouped)
            .then(|| (whole.replace(grouping, "") + &fraction.replacen(decimal, ".", 1)).into())
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The one spelling of a category: accents are composed, and dates and times are as ISO has them.
pub(super) fn spell(text: &str) -> String {
    moment(text).or_else(|| duration(text)).unwrap_or_else(|| text.nfc().collect())
}

/// What the spellings of one category have in common. They may differ in letter case, in the width
/// of letters and spaces, and by a final period.
pub(super) fn fold(text: &str) -> String {
    let timed = moment(text).or_else(|| duration(text));
    let text = timed.as_deref().unwrap_or(text);
    let letters = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().flat_map(char::to_lowercase).collect()
    };
    let stem = letters.strip_suffix('.').filter(|stem| stem.ends_with(char::is_alphanumeric));
    stem.unwrap_or(&letters).split_whitespace().join(" ")
}

/// Whether two spellings with one [`fold`] may well be two values, as `mg` and `Mg` are.
pub(super) fn may_differ(one: &str, other: &str) -> bool {
    let letters = |text: &str| text.nfkc().filter(|c| *c != '.').collect_vec();
    let (one, other) = (letters(one), letters(other));
    one.len() <= 2 && one != other && one.iter().any(|c| c.is_alphabetic())
}

pub(super) fn is_date(text: &str) -> bool {
    moment(text).is_some()
}

/// `2024-03-01` or `2024-03-01 08:30:00.25`, for a date that starts with its year.
fn moment(text: &str) -> Option<String> {
    let (date, rest) =
        text.split_at_checked(10).filter(|_| is_digits(text.get(..4).unwrap_or("")))?;
    let (year, month, day) = date.split(['-', '/']).collect_tuple()?;
    if year.len() != 4 || month.len() != 2 || !is_digits(month) || !is_digits(day) {
        return None;
    }
    let time =
        if rest.is_empty() { "00:00:00".into() } else { clock(rest.strip_prefix([' ', 'T'])?, 0)? };
    Some(match &*time {
        "00:00:00" => format!("{year}-{month}-{day}"),
        _ => format!("{year}-{month}-{day} {time}"),
    })
}

/// `30:00:00` for that, and for Python's `1 days 06:00:00`.
fn duration(text: &str) -> Option<String> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) || !text.contains(':') {
        return None;
    }
    match [" days ", " days, ", " day, "].iter().find_map(|unit| text.split_once(unit)) {
        Some((days, time)) => clock(time, days.parse().ok()?),
        None => clock(text, 0),
    }
}

fn clock(text: &str, days: u32) -> Option<String> {
    let (time, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let (hours, minutes, seconds) = time.split(':').collect_tuple()?;
    if ![hours, minutes, seconds, fraction].into_iter().all(is_digits)
        || time.len() != hours.len() + 6
    {
        return None;
    }
    let hours = 24 * u64::from(days) + u64::from(hours.parse::<u32>().ok()?);
    Some(match fraction.trim_end_matches('0') {
        "" => format!("{hours:02}:{minutes}:{seconds}"),
        fraction => format!("{hours:02}:{minutes}:{seconds}.{fraction}"),
    })
}
