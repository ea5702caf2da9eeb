//! Runs that need a shell or a signal, and that are killed if they hang.
#![cfg(unix)]

use std::fmt::Debug;
use std::fs::File;
use std::os::unix::process::CommandExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::sandbox::{Ran, Sandbox};

/// Far longer than anything here takes: it tells a hang from a slow machine.
const HANG: Duration = Duration::from_secs(90);

/// Whether the condition came true before it looked like a hang.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > HANG {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}

/// Tries the cases, several at a time, and names all that fail.
#[track_caller]
pub fn for_all<T: Debug + Sync>(cases: &[T], test: impl Fn(&T) + Sync) {
    assert!(!cases.is_empty());
    let (waiting, failed) = (Mutex::new(cases.iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                while let Some(case) = next() {
                    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| test(case))) {
                        let text = panic.downcast_ref::<String>().map(String::as_str);
                        let cause = text.or(panic.downcast_ref().copied()).unwrap_or_default();
                        failed.lock().unwrap().push(format!("FAILED {case:?}\n{cause:.500}"));
                    }
                }
            });
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "{} of {}:\n{}", failed.len(), cases.len(), failed.join("\n"));
}

/// A shell script that runs in a sandbox. Its standard input stays open.
pub struct Running<'a> {
    sandbox: &'a Sandbox,
    pub child: Child,
}

impl Sandbox {
    /// Starts a script in which `hornpac` is the binary under test.
    pub fn start(&self, script: &str) -> Running<'_> {
        let folder = Path::new(env!("CARGO_BIN_EXE_hornpac")).parent().unwrap();
        let path = env::var_os("PATH").unwrap();
        let path = env::join_paths([folder.into()].into_iter().chain(env::split_paths(&path)));
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.path("")).env("PATH", path.unwrap());
        // Files, since a survivor would hold a pipe open.
        let [out, err] = [".out", ".err"].map(|name| File::create(self.path(name)).unwrap());
        command.stdin(Stdio::piped()).stdout(out).stderr(err).process_group(0);
        Running { sandbox: self, child: command.spawn().unwrap() }
    }

    /// Runs a script to its end, with nothing on standard input.
    #[track_caller]
    pub fn shell(&self, script: &str) -> Ran {
        let mut running = self.start(script);
        drop(running.child.stdin.take());
        running.finish()
    }
}

impl Running<'_> {
    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for a normal exit: death by a signal is a failure.
    #[track_caller]
    pub fn finish(mut self) -> Ran {
        assert!(eventually(|| self.has_ended()), "it hangs: {}", self.sandbox.read(".err"));
        let status = self.child.wait().unwrap();
        let [out, err] = [".out", ".err"].map(|name| self.sandbox.read(name));
        let Some(code) = status.code() else { panic!("{status}: {err}") };
        Ran { code, out, err }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if !self.has_ended() {
            let _ = kill_process_group(self.pid(), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
