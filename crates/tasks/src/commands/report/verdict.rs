//! What the runs on an input say about the promise, and what they have cost, in words.

use hornpac_core::measure::Estimate;
use itertools::Itertools;

use super::canvas::brief;
use super::groups::{CONFIDENCE, Cell, Section, over_epsilon};
use crate::commands::sweep::Row;
use crate::runtime::{count, part_of, percent, round, thousands};

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Kind {
    Kept,
    Open,
    Broken,
}

pub(super) struct Verdict {
    pub(super) kind: Kind,
    pub(super) conclusion: String,
    pub(super) grounds: Vec<String>,
}

/// The measured runs of a setting that promise something.
struct Trials<'a> {
    cell: Cell<'a>,
    runs: u64,
    /// Those whose error is over ε by all of its interval, and by some of it.
    surely_over: u64,
    maybe_over: u64,
}

impl<'a> Trials<'a> {
    fn of(cell: Cell<'a>) -> Self {
        let errors =
            cell.finished.iter().filter_map(|row| row.error_low.zip(row.error_high)).collect_vec();
        let surely_over = errors.iter().filter(|(low, _)| *low > cell.epsilon).count() as u64;
        let maybe_over = errors.iter().filter(|(_, high)| *high > cell.epsilon).count() as u64;
        Self { cell, runs: errors.len() as u64, surely_over, maybe_over }
    }

    /// Among many `settings` one would look broken by chance, so they share the risk of that.
    fn kind(&self, settings: usize) -> Kind {
        let (delta, strict) = (self.cell.delta, 1.0 - (1.0 - CONFIDENCE) / settings as f64);
        let share = |over, confidence| Estimate::of_share(over, self.runs, confidence);
        let is_proved = |row: &&Row| row.status == "exact";
        if share(self.surely_over, strict).is_some_and(|share| share.low > delta) {
            Kind::Broken
        } else if share(self.maybe_over, CONFIDENCE).is_some_and(|share| share.high <= delta)
            || (self.runs > 0 && self.surely_over == 0 && self.cell.finished.iter().all(is_proved))
        {
            Kind::Kept
        } else {
            Kind::Open
        }
    }
}

impl Verdict {
    pub(super) fn of(section: &Section<'_>) -> Self {
        let promises = |cell: &Cell<'_>| !cell.series.all[0].command.contains("--max-literals");
        let all = section.cells().filter(promises).map(Trials::of).collect_vec();
        let of_kind = |kind| all.iter().filter(|own| own.kind(all.len()) == kind).collect_vec();
        let (broken, open) = (of_kind(Kind::Broken), of_kind(Kind::Open));
        let over = all.iter().filter_map(|own| over_epsilon(&own.cell.finished));
        let (over, runs) =
            (over.map(|(over, _)| over).sum::<u64>(), all.iter().map(|own| own.runs).sum::<u64>());
        let place = |some: usize| match all.len() {
            1 => String::new(),
            settings if some == settings => {
                format!(" in each of the {}", count(settings, "setting"))
            }
            settings => format!(" in {}", part_of(some, settings, "setting")),
        };
        let tally =
            format!("The error is over ε in {} of {}.", thousands(over), count(runs, "run"));
        let mut grounds = Vec::from_iter((runs > 0).then_some(tally));
        let (kind, conclusion) = if all.is_empty() {
            (Kind::Open, "These runs list short rules, and promise no error.".into())
        } else if let Some(Trials { cell, runs, surely_over, .. }) = broken.first() {
            grounds.push(format!(
                "For {} at ε = {} and δ = {} it clearly is in {surely_over} of {runs}, too many to be chance.",
                cell.series.label, brief(cell.epsilon), brief(cell.delta)
            ));
            (Kind::Broken, format!("The promise is broken{}.", place(broken.len())))
        } else if !open.is_empty() {
            grounds.extend(what_would_tell(&open));
            (Kind::Open, format!("There are too few runs to tell{}.", place(open.len())))
        } else {
            grounds.push(if section.rows.iter().all(|row| row.status == "exact") {
                "Each result is proved exact.".into()
            } else {
                format!(
                    "With {} confidence, the share of such runs is at most δ.",
                    percent(CONFIDENCE)
                )
            });
            (Kind::Kept, format!("The promise is kept{}.", place(all.len())))
        };
        grounds.extend(remarks(&section.rows));
        Self { kind, conclusion, grounds }
    }
}

fn what_would_tell(open: &[&Trials<'_>]) -> Vec<String> {
    let delta = open.iter().map(|own| own.cell.delta).fold(1.0, f64::min);
    let seeds = (((1.0 - CONFIDENCE) / 2.0).ln() / (-delta).ln_1p()).ceil() as u64;
    let suspect =
        open.iter().filter(|own| own.surely_over as f64 > own.cell.delta * own.runs as f64);
    let mut lines = vec![match suspect.count() {
        0 if open.iter().all(|own| own.runs < seeds) => format!(
            "Nothing speaks against the promise, but to confirm δ = {} takes at least {} for each setting.",
            brief(delta),
            count(seeds, "measured run")
        ),
        0 => "Nothing speaks against the promise, but it takes more seeds to confirm it.".into(),
        some => format!(
            "In {}, their share is over δ. That may be chance, and more seeds would tell.",
            count(some, "setting")
        ),
    }];
    if open.iter().any(|own| own.maybe_over > own.surely_over) {
        lines.push(
            "Some estimated errors could be on either side of ε; more --eval-samples would tell."
                .into(),
        );
    }
    lines
}

/// What the share of runs over ε does not show.
fn remarks(rows: &[&Row]) -> Vec<String> {
    let mut remarks = Vec::new();
    let (stopped, finished): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.status == "stopped");
    let weak = finished.iter().filter(|row| row.guarantee == "weak");
    let hidden = weak.filter_map(|row| row.strong_error.filter(|&error| error > row.epsilon));
    if let Some(error) = hidden.reduce(f64::max) {
        remarks.push(format!(
            "The weak promise says little here: under it, the strong error is up to {}.",
            brief(error)
        ));
    }
    let unmeasured = finished.iter().filter(|row| row.error.is_none()).count();
    for (number, what) in [(stopped.len(), "stopped"), (unmeasured, "not measured in time")] {
        if number > 0 {
            remarks.push(format!("Left out: {} {what}.", count(number, "run")));
        }
    }
    remarks
}

/// What all of `rows` have cost together, stopped runs too.
pub(super) fn cost(rows: &[&Row]) -> String {
    let sum = |of: fn(&Row) -> u64| rows.iter().map(|row| of(row)).fold(0, u64::saturating_add);
    let seconds: f64 = rows.iter().map(|row| row.seconds).sorted_by(f64::total_cmp).sum();
    format!(
        "{}, {} s of learning, {} and {}",
        count(rows.len(), "run"),
        round(seconds, 3),
        count(sum(Row::oracle_queries), "oracle query"),
        count(sum(|row| row.samples), "sample")
    )
}
