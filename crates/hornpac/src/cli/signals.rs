//! Ctrl-C, SIGTERM and SIGHUP. The first stops the task, and a later one ends the process at once.

use std::io;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread::sleep;
use std::time::{Duration, Instant};

use hornpac_core::Cancel;
use hornpac_tasks::Context;
use signal_hook::consts::{SIGINT, SIGTERM};

const POLL: Duration = Duration::from_millis(10);
/// Signals that come closer together are one: `timeout` and `sudo` deliver each twice.
const REPEAT: Duration = Duration::from_secs(1);
/// After a signal, a stream that takes nothing for this long is given up.
const STALL_TIMEOUT: Duration = Duration::from_secs(2);

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static EXIT_CODE: AtomicU8 = AtomicU8::new(0);
/// The context of this process's one run.
pub static CONTEXT: LazyLock<Context> = LazyLock::new(Context::new);

/// What the signals fire, with a time limit from now on if there is one.
pub fn cancel(limit: Option<Duration>) -> Cancel {
    limit.map_or_else(|| CANCEL.clone(), |limit| CANCEL.with_time_limit(limit))
}

/// The shell's exit code for the signal, if one has come.
pub fn exit_code() -> Option<u8> {
    Some(EXIT_CODE.load(Relaxed)).filter(|&code| code > 0)
}

/// Acts as Ctrl-C does.
pub fn interrupt() {
    EXIT_CODE.store(128 + SIGINT as u8, Relaxed);
    CANCEL.request();
}

pub fn listen() -> io::Result<()> {
    let latest = Arc::new(AtomicUsize::new(0));
    for signal in signals() {
        signal_hook::flag::register_usize(signal, Arc::clone(&latest), signal as usize)?;
    }
    std::thread::Builder::new().spawn(move || watch(&latest)).map(drop)
}

fn watch(latest: &AtomicUsize) {
    while latest.load(Relaxed) == 0 {
        sleep(POLL);
    }
    let (code, first) = (128 + latest.swap(0, Relaxed) as u8, Instant::now());
    EXIT_CODE.store(code, Relaxed);
    CANCEL.request();

    loop {
        sleep(POLL);

        let is_repeated = latest.swap(0, Relaxed) > 0 && first.elapsed() > REPEAT;
        if is_repeated || CONTEXT.stalled_for().min(first.elapsed()) > STALL_TIMEOUT {
            std::process::exit(code.into());
        }
    }
}

/// Those that the parent has not had ignored, as `nohup` does and a shell for its background jobs.
/// Where the system does not tell, a terminal is the sign that SIGHUP is wanted.
#[cfg(unix)]
fn signals() -> Vec<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let is_wanted = |&signal: &i32| match ignored {
        Some(mask) => mask >> (signal - 1) & 1 == 0,
        None => signal != SIGHUP || io::IsTerminal::is_terminal(&io::stderr()),
    };
    [SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_wanted).collect()
}

#[cfg(not(unix))]
fn signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM]
}
