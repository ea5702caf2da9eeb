//! Line editing at a real terminal, with a history and completion by Tab.

use std::io::{ErrorKind, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use hornpac_core::{Cancel, Error, Result};
use rustyline::completion::Completer;
use rustyline::config::{Behavior, CompletionType, Config};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Helper, Highlighter, Hinter, Validator};

use crate::cli::terminal::receive;

/// A thread does the editing, so that a signal and the time limit can end a wait.
pub struct Editor {
    prompts: Sender<(String, Vec<String>)>,
    lines: Receiver<rustyline::Result<String>>,
    /// The terminal's settings, to put back if a line is left unfinished.
    #[cfg(unix)]
    settings: rustix::termios::Termios,
}

impl Editor {
    /// `None` where the editor would write its prompts among the results.
    pub fn start() -> Option<Self> {
        let is_dumb =
            std::env::var("TERM").is_ok_and(|kind| ["dumb", "cons25", "emacs"].contains(&&*kind));
        if is_dumb || (cfg!(unix) && std::fs::File::open("/dev/tty").is_err()) {
            return None;
        }
        let config = Config::builder().behavior(Behavior::PreferTerm).auto_add_history(true);
        let mut editor = rustyline::Editor::with_history(
            config.completion_type(CompletionType::List).build(),
            MemHistory::new(),
        )
        .ok()?;
        let ((prompts, requests), (replies, lines)) =
            (mpsc::channel::<(String, _)>(), mpsc::channel());
        std::thread::spawn(move || {
            requests.into_iter().try_for_each(|(prompt, words)| {
                editor.set_helper(Some(Words(words)));
                replies.send(editor.readline(&prompt))
            })
        });
        Some(Self {
            prompts,
            lines,
            #[cfg(unix)]
            settings: rustix::termios::tcgetattr(std::io::stdin()).ok()?,
        })
    }

    /// What was typed, which is several lines if they were pasted.
    pub fn read(&self, prompt: String, words: Vec<String>, cancel: &Cancel) -> Result<String> {
        cancel.check()?;
        self.prompts.send((prompt, words)).map_err(|_| Error::Cancelled)?;
        match receive(&self.lines, cancel) {
            Ok(Some(Ok(line))) => return Ok(line),
            // The caller asks again, as for any line that is no text.
            Ok(Some(Err(ReadlineError::Io(cause)))) if cause.kind() == ErrorKind::InvalidData => {
                return Ok(char::REPLACEMENT_CHARACTER.into());
            }
            // While a line is edited, Ctrl-C is a key and sends no signal.
            Ok(Some(Err(ReadlineError::Interrupted))) => crate::cli::signals::interrupt(),
            Ok(_) => {}
            Err(_) => {
                #[cfg(unix)]
                let _ = rustix::termios::tcsetattr(
                    std::io::stdin(),
                    rustix::termios::OptionalActions::Now,
                    &self.settings,
                );
                // This ends the mode in which pasted text is marked.
                let _ = writeln!(std::io::stderr(), "\x1b[?2004l");
            }
        }
        Err(Error::Cancelled)
    }
}

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    /// Names may hold spaces, so it completes the longest end of the line that starts a word.
    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let starts = line[..end].match_indices([' ', ',', ':']).map(|(at, _)| at + 1);
        let candidates = |start: usize| {
            let typed = line[start..end].to_lowercase();
            let words = self.0.iter().filter(|word| word.to_lowercase().starts_with(&typed));
            (
                start,
                words.map(|word| hornpac_formats::printable(word).into_owned()).collect::<Vec<_>>(),
            )
        };
        Ok([0]
            .into_iter()
            .chain(starts)
            .map(candidates)
            .find(|(_, words)| !words.is_empty())
            .unwrap_or((end, Vec::new())))
    }
}
