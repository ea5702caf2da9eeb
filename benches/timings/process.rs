//! Timing whole processes.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// A command is run five times, or fewer once it has taken this long.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Timing {
    /// The median wall time.
    pub seconds: f64,
    /// The peak resident size.
    pub megabytes: f64,
    /// Whether the command ended at its time limit.
    pub stopped: bool,
}

pub fn time(command: &mut Command) -> Result<Timing> {
    let (first, mut times) = (Instant::now(), Vec::new());
    command.stdout(Stdio::null());
    loop {
        let started = Instant::now();
        let ended = command.spawn().and_then(|mut child| child.wait4());
        let ended = ended.with_context(|| format!("cannot run {command:?}"))?;
        times.push(started.elapsed());
        let stopped = ended.status.code() == Some(3);
        ensure!(ended.status.success() || stopped, "{command:?} failed");
        if times.len() == 5 || first.elapsed() > PATIENCE {
            times.sort_unstable();
            let seconds = times[times.len() / 2].as_secs_f64();
            return Ok(Timing { seconds, megabytes: ended.rusage.maxrss as f64 / 1e6, stopped });
        }
    }
}

/// Two cells of a Markdown table.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.stopped { " (stopped)" } else { "" };
        write!(f, "{:.3}{mark} | {:.0}", self.seconds, self.megabytes)
    }
}
