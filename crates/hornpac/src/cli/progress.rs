//! The line that shows how a run is going, on terminals only.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use hornpac_core::Phase;
use hornpac_tasks::Event;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

const SPINNER: &str = "{spinner} {elapsed:>3} {wide_msg}";
const RUNS: &str = "{elapsed:>3} {wide_bar} {pos}/{len} runs, {eta} left";

struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    error: Option<f64>,
    epsilon: Option<f64>,
    queries: u64,
}

static IS_SHOWN: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
static PROGRESS: LazyLock<Mutex<Progress>> = LazyLock::new(|| {
    Progress { bar: None, started: Instant::now(), error: None, epsilon: None, queries: 0 }.into()
});

fn progress() -> MutexGuard<'static, Progress> {
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn show(event: Event<'_>) {
    if !*IS_SHOWN {
        return;
    }
    let mut progress = progress();
    match event {
        Event::Stage(stage) => {
            // The next run has other rules.
            (progress.error, progress.epsilon) = (None, None);
            progress.bar(SPINNER, 0).set_message(stage.to_owned());
        }
        Event::Learning(event) => progress.learning(event),
        Event::Runs { done, total, .. } => {
            let bar = progress.bar(RUNS, done as u64);
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
        _ => {}
    }
}

/// Takes the line away until the next event.
pub fn clear() {
    progress().bar = None;
}

impl Progress {
    fn bar(&mut self, template: &str, position: u64) -> &ProgressBar {
        self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = ProgressBar::new_spinner().with_style(style).with_position(position);
            let bar =
                bar.with_elapsed(self.started.elapsed()).with_finish(ProgressFinish::AndClear);
            bar.reset_eta();
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        })
    }

    fn learning(&mut self, event: hornpac_core::Event<'_>) {
        match event {
            hornpac_core::Event::EquivalenceQuery { samples, wrong, counts, .. } => {
                // The wait for a counterexample is about one over the error.
                if samples > 0 {
                    let latest = samples as f64 / wrong.max(1) as f64;
                    let wait = 0.8 / self.error.unwrap_or(1.0).max(1e-12) + 0.2 * latest;
                    self.error = Some(1.0 / wait);
                }
                self.queries = counts.equivalence_queries;
            }
            hornpac_core::Event::Progress { phase, rules, .. } => {
                let activity = match phase {
                    Phase::Complete { done, total, .. } => {
                        format!("finding short rules, {done} of {total}")
                    }
                    Phase::Pairs { done, total, .. } => {
                        format!("settling pairs, {done} of {total} literals")
                    }
                    Phase::Practice { error, epsilon, guided, spent, .. } => {
                        (self.error, self.epsilon) = (Some(error), Some(epsilon));
                        let kind = guided.unwrap_or("random sets");
                        let spent = spent.map(|share| format!(", {:.0}% of budget", 100.0 * share));
                        format!("practising {kind}{}", spent.unwrap_or_default())
                    }
                    Phase::Measure => "measuring what was given up".into(),
                    Phase::Prove { done, total, .. } => {
                        format!("proving the rules complete, {done} of {total} parts")
                    }
                    Phase::Explore => "exploring".into(),
                    _ => format!("equivalence query {}", self.queries + 1),
                };
                let goal =
                    self.epsilon.map(|epsilon| format!(" (ε {epsilon})")).unwrap_or_default();
                let error = self.error.map(|error| format!("; error {error:.4}{goal}"));
                let rules = HumanCount(rules as u64);
                let message = format!("{activity}{}; rules: {rules}", error.unwrap_or_default());
                self.bar(SPINNER, 0).set_message(message);
            }
            _ => {}
        }
    }
}
