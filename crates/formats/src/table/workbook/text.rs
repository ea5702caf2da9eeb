//! A workbook's cell as CSV would have it. Different values stay apart.

use calamine::{Data, ExcelDateTime};

use crate::table::value::spell;

const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

pub(super) fn text(data: &Data) -> String {
    match data {
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::Float(value) => without_noise(*value).to_string(),
        Data::DateTime(moment) => spell(&of_serial(moment)),
        Data::DateTimeIso(moment) => spell(moment),
        Data::DurationIso(period) => of_period(period).map_or(period.clone(), |time| spell(&time)),
        other => other.to_string().trim().into(),
    }
}

/// 0.1 + 0.2 is 0.3, as a spreadsheet shows it. A number that needs its last digits keeps them.
fn without_noise(value: f64) -> f64 {
    let rounded = |digits: usize| format!("{value:.digits$e}").parse().unwrap_or(value);
    if value.fract() != 0.0 && rounded(14) == rounded(11) { rounded(14) } else { value }
}

fn of_serial(moment: &ExcelDateTime) -> String {
    if moment.is_duration() || moment.as_f64() < 1.0 {
        return clock(moment.as_f64() * MILLISECONDS_A_DAY);
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
}

/// OpenDocument writes a time as `PT08H30M00S`.
fn of_period(period: &str) -> Option<String> {
    let mut rest = period.strip_prefix('P')?;
    let mut seconds = 0.0;
    for (unit, length) in [('D', 86_400.0), ('H', 3600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((amount, after)) = rest.split_once(unit) {
            seconds += length * amount.trim_start_matches('T').parse::<f64>().ok()?;
            rest = after;
        }
    }
    rest.is_empty().then(|| clock(1000.0 * seconds))
}

fn clock(milliseconds: f64) -> String {
    let (sign, all) =
        (if milliseconds < 0.0 { "-" } else { "" }, milliseconds.abs().round() as u64);
    let (hours, minutes, seconds) = (all / 3_600_000, all / 60_000 % 60, all / 1000 % 60);
    format!("{sign}{hours:02}:{minutes:02}:{seconds:02}.{:03}", all % 1000)
}
