//! Where a dialogue takes place.

use hornpac_core::{Cancel, Result};

/// A person's screen and keyboard. The texts may hold users' own, control characters included.
pub trait Terminal {
    /// Shows a line.
    fn tell(&mut self, line: &str);

    /// Shows `prompt` and waits for a line, which it returns trimmed. It fails with
    /// [`Cancelled`](hornpac_core::Error::Cancelled) if the input ends or `cancel` fires.
    fn prompt(&mut self, prompt: &str, cancel: &Cancel) -> Result<String>;

    /// Is told the words that the next lines may hold, so that it can complete them.
    fn offer(&mut self, _words: Vec<String>) {}

    /// Whether a person is there now, as opposed to answers that were written beforehand.
    fn is_interactive(&self) -> bool;
}
