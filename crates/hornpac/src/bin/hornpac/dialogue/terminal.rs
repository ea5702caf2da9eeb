//! Prompts on standard error, and replies from standard input.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use hornpac::formats::printable;
use hornpac::{Cancel, Error, Result};

const POLL: Duration = Duration::from_millis(20);

/// A thread does the reading, so that Ctrl-C and the time limit can end a wait.
pub struct Terminal {
    lines: Receiver<io::Result<Vec<u8>>>,
    pub cancel: Cancel,
}

/// Unlike a note, a line of the dialogue is shown with `--quiet` too.
pub fn tell(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
}

impl Terminal {
    pub fn new() -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            io::stdin().lock().split(b'\n').try_for_each(|it| sender.send(it))
        });
        Self { lines, cancel: Cancel::new() }
    }

    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// The next line, trimmed. The end of the input is like quitting.
    pub fn prompt(&mut self, prompt: &str) -> Result<String> {
        let _ = write!(io::stderr(), "{} ", printable(prompt));
        let bytes = loop {
            match self.lines.recv_timeout(POLL) {
                Ok(line) => break line.map_err(Error::oracle)?,
                Err(RecvTimeoutError::Timeout) if self.cancel.check().is_ok() => {}
                Err(_) => {
                    tell("");
                    return Err(Error::Cancelled);
                }
            }
        };
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if !self.is_interactive() {
            tell(&line);
        } else if line.contains('\u{1b}') {
            tell("   Arrow keys do not work here; use Backspace.");
            return self.prompt(prompt);
        }
        Ok(line)
    }
}
