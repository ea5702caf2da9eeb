//! Lines from standard input, and prompts for them on standard error.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use hornpac_core::{Cancel, Error, Result};
use hornpac_formats::printable;
use hornpac_tasks::Terminal;

use crate::cli::editor::Editor;

const POLL: Duration = Duration::from_millis(20);
const READ_AHEAD: usize = 1024;

/// A thread does the reading, so that a signal and the time limit can end a wait.
pub struct Lines(Receiver<io::Result<Vec<u8>>>);

impl Lines {
    pub fn start() -> Self {
        let (sender, lines) = mpsc::sync_channel(READ_AHEAD);
        std::thread::spawn(move || {
            io::stdin().lock().split(b'\n').try_for_each(|line| sender.send(line))
        });
        Self(lines)
    }

    /// The next line, trimmed, or `None` at the end. It fails only if it is cancelled.
    pub fn next(&self, cancel: &Cancel) -> Result<Option<io::Result<String>>> {
        let text = |bytes: Vec<u8>| {
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into()
        };
        Ok(receive(&self.0, cancel)?.map(|line| line.map(text)))
    }
}

/// The next item, or `None` at the end. It fails only if it is cancelled.
pub fn receive<T>(items: &Receiver<T>, cancel: &Cancel) -> Result<Option<T>> {
    loop {
        match items.recv_timeout(POLL) {
            Ok(item) => return cancel.check().map(|()| Some(item)),
            Err(RecvTimeoutError::Timeout) => cancel.check()?,
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
        }
    }
}

/// The person at standard input. It is not touched before the first prompt.
#[derive(Default)]
pub struct Keyboard {
    editor: Option<Editor>,
    lines: Option<Lines>,
    words: Vec<String>,
    /// The lines of a pasted text that are still to come.
    pasted: VecDeque<String>,
}

impl Keyboard {
    fn read(&mut self, prompt: &str, cancel: &Cancel) -> Result<String> {
        if let Some(line) = self.pasted.pop_front() {
            self.tell(&format!("{prompt} {line}"));
            return Ok(line);
        }
        if self.editor.is_none()
            && self.lines.is_none()
            && self.is_interactive()
            && io::stderr().is_terminal()
        {
            self.editor = Editor::start();
        }
        if let Some(editor) = &self.editor {
            let text =
                editor.read(format!("{} ", printable(prompt)), self.words.clone(), cancel)?;
            self.pasted.extend(text.trim().lines().map(|line| line.trim().to_owned()));
            return Ok(self.pasted.pop_front().unwrap_or_default());
        }
        let _ = write!(io::stderr(), "{} ", printable(prompt));
        // A terminal that has hung up gives an error, which is the end of the input too.
        let Ok(Some(Ok(line))) = self.lines.get_or_insert_with(Lines::start).next(cancel) else {
            self.tell("");
            return Err(Error::Cancelled);
        };
        if !self.is_interactive() {
            self.tell(&line);
        }
        Ok(line)
    }
}

impl Terminal for Keyboard {
    /// Unlike a note, a line of the dialogue is shown with `--quiet` too.
    fn tell(&mut self, line: &str) {
        super::progress::clear();
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }

    fn prompt(&mut self, prompt: &str, cancel: &Cancel) -> Result<String> {
        super::progress::clear();
        loop {
            let line = self.read(prompt, cancel)?;
            if line.contains(char::REPLACEMENT_CHARACTER) {
                self.tell("   That was not UTF-8 text; please answer again.");
            } else if self.is_interactive() && line.contains('\u{1b}') {
                self.tell("   Arrow keys do not work here; use Backspace.");
            } else {
                self.words.clear();
                return Ok(line);
            }
        }
    }

    fn offer(&mut self, words: Vec<String>) {
        self.words = words;
    }

    fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }
}
