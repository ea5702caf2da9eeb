//! Exchanging lines with a child process that may die, hang or babble.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use hornpac_core::{Cancel, Error, Result};

/// The longest line, in bytes.
const LINE: u64 = 1 << 26;
/// How often a wait looks at the clock and the signal.
const POLL: Duration = Duration::from_millis(10);
/// How long a program may take to exit: at the end of a run, and after trouble.
const FAREWELL: Duration = Duration::from_secs(2);
const SHORT_FAREWELL: Duration = Duration::from_millis(200);

/// Threads do the reading and writing, so neither can block the caller.
pub(super) struct Process {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<io::Result<String>>,
    timeout: Duration,
    pub(super) cancel: Cancel,
}

impl Process {
    pub(super) fn start(command: &str, timeout: Duration, cancel: &Cancel) -> Result<Self> {
        let spawned = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawned.map_err(|cause| Error::oracle(format!("cannot start it: {cause}")))?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (input, questions) = mpsc::channel::<String>();
        thread::spawn(move || {
            questions.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes()))
        });
        let (answers, output) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let mut lines = std::iter::from_fn(|| read_line(&mut stdout).transpose());
            lines.try_for_each(|line| answers.send(line))
        });
        Ok(Self { child, input: Some(input), output, timeout, cancel: cancel.clone() })
    }

    /// If the program no longer reads, that shows when its answer is missing.
    pub(super) fn send(&mut self, line: String) {
        if let Some(input) = &self.input {
            input.send(line).ok();
        }
    }

    /// The next line that is not blank.
    pub(super) fn receive(&mut self, awaited: &str) -> Result<String> {
        let started = Instant::now();
        while started.elapsed() < self.timeout {
            self.cancel.check()?;
            let ending = match self.output.recv_timeout(POLL) {
                Ok(Ok(line)) if line.is_empty() => continue,
                Ok(Ok(line)) => return Ok(line),
                Ok(Err(cause)) => format!("printed something unreadable ({cause})"),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => match self.wait(SHORT_FAREWELL) {
                    Some(status) => format!("ended ({status})"),
                    None => "closed its output".into(),
                },
            };
            return Err(Error::oracle(format!("it {ending} before giving {awaited}")));
        }
        Err(Error::oracle(format!(
            "it timed out after {} s without giving {awaited}; does it flush each line? \
             --oracle-timeout sets the limit",
            self.timeout.as_secs_f64()
        )))
    }

    /// Closes the program's input, and returns the first few lines that it still prints.
    pub(super) fn close(&mut self) -> Vec<String> {
        self.input = None;
        let timeout = if self.cancel.check().is_ok() { FAREWELL } else { Duration::ZERO };
        let end = Instant::now() + timeout;
        let next = || self.output.recv_timeout(end.checked_duration_since(Instant::now())?).ok();
        std::iter::from_fn(next).take(100).flatten().collect()
    }

    fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && started.elapsed() < timeout {
            thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        self.wait(SHORT_FAREWELL);
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A group of its own lets us end all that the command starts, and spares it the user's Ctrl-C.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(shell.args(["-c", command]), 0);
    shell
}

#[cfg(not(unix))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.args(["/C", command]);
    shell
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = String::new();
    match reader.take(LINE).read_line(&mut line)? as u64 {
        0 => Ok(None),
        LINE => Err(io::Error::other(format!("a line past the limit of {LINE} bytes"))),
        _ => Ok(Some(line.trim_start_matches('\u{feff}').trim().into())),
    }
}
