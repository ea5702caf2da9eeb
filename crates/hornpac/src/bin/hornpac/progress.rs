//! The line that shows how a run is going, on terminals only.

use std::time::Duration;

use hornpac::{Event, Phase};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::console::{self, count};

pub fn spinner(message: &'static str) -> ProgressBar {
    let bar = if console::is_quiet() { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}")
        .expect("the template is valid");
    let bar = bar.with_style(style).with_message(message).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// A bar for `total` runs, of which some are `done`.
pub fn bar(done: usize, total: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{elapsed:>3} {wide_bar} {pos}/{len} runs, {eta} left")
            .expect("the template is valid");
    let bar = spinner("").with_style(style).with_position(done as u64);
    bar.set_length(total as u64);
    bar.reset_eta();
    bar
}

pub struct Progress {
    bar: ProgressBar,
    error: Option<f64>,
    queries: u64,
}

impl Progress {
    pub fn start() -> Self {
        Self { bar: spinner("solving"), error: None, queries: 0 }
    }

    pub fn announce(&self, message: &'static str) {
        self.bar.set_message(message);
    }

    pub fn show(&mut self, event: Event<'_>) {
        if self.bar.is_hidden() {
            return;
        }
        match event {
            Event::EquivalenceQuery { samples, counts, .. } => {
                // The wait for a counterexample is about one over the error.
                if samples > 0 {
                    self.error = Some(
                        1.0 / (0.8 / self.error.unwrap_or(1.0).max(1e-12) + 0.2 * samples as f64),
                    );
                }
                self.queries = counts.equivalence_queries;
            }
            Event::Progress { phase, rules, .. } => {
                let activity = match phase {
                    Phase::Complete { done, total, .. } => {
                        format!("finding short rules, {done} of {total}")
                    }
                    Phase::Practice { error, .. } => {
                        self.error = Some(error);
                        "practising".into()
                    }
                    Phase::Explore => "exploring".into(),
                    _ => format!("equivalence query {}", self.queries + 1),
                };
                let error =
                    self.error.map(|error| format!(", error about {error:.4}")).unwrap_or_default();
                self.bar.set_message(format!("{activity}: {}{error}", count(rules, "rule")));
            }
            _ => {}
        }
    }
}
