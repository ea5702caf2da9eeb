//! A locked file that grows by whole lines, each on disk before the call returns.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use hornpac_formats::limits;

pub(super) struct Log {
    file: File,
    /// What to do before the next line: cut the file to this length, and add this.
    repair: Option<(u64, &'static str)>,
    /// Where the file is, if this run has created it.
    created: Option<PathBuf>,
}

/// The whole lines of a file, and whether a torn one follows them.
pub(super) struct Content {
    pub(super) text: Vec<u8>,
    pub(super) torn: Vec<u8>,
}

impl Log {
    /// Opens a file for this process alone. It is not changed before the first [`Self::append`].
    pub(super) fn open(path: &Path, create: bool) -> io::Result<(Self, Content)> {
        // Windows cannot cut a file that is open for appending.
        let mut options = File::options();
        options.read(true).write(true);
        let is_new = create && !path.try_exists()?;
        let file = options.create(create).truncate(false).open(path)?;
        lock(&file)?;
        let created = is_new.then(|| path.canonicalize()).transpose()?;
        let content = Content::of(&file)?;
        if content.text.is_empty() {
            // The file's name has to survive a crash too. Not every system can open a folder.
            let folder = path.canonicalize()?.with_file_name("");
            File::open(folder).and_then(|folder| folder.sync_all()).ok();
        }
        let is_ended = content.text.last().is_none_or(|&byte| byte == b'\n');
        let repair = (content.text.len() as u64, if is_ended { "" } else { "\n" });
        Ok((Self { file, repair: Some(repair), created }, content))
    }

    /// Lets others open the file, and returns its length.
    pub(super) fn release(&mut self) -> io::Result<u64> {
        let length = self.file.metadata()?.len();
        self.file.unlock().map(|()| length)
    }

    /// Takes the lock again, unless the file has lost its `length`.
    pub(super) fn reclaim(&mut self, length: u64) -> io::Result<()> {
        lock(&self.file)?;
        if self.file.metadata()?.len() != length {
            self.file.unlock()?;
            return Err(io::Error::other("another run has added to this journal; open it again"));
        }
        Ok(())
    }

    /// Changes one byte, which no crash can leave half done.
    pub(super) fn overwrite(&mut self, place: usize, byte: u8) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(place as u64))?;
        self.file.write_all(&[byte])?;
        self.file.sync_data()
    }

    pub(super) fn append(&mut self, lines: &str) -> io::Result<()> {
        let (length, ending) = match self.repair {
            Some(repair) => self.file.set_len(repair.0).map(|()| repair)?,
            None => (self.file.metadata()?.len(), ""),
        };
        // If the disk is full, the next attempt starts from here again.
        self.repair = Some((length, ending));
        self.file.seek(SeekFrom::Start(length))?;
        self.file.write_all(format!("{ending}{lines}").as_bytes())?;
        self.file.sync_data()?;
        self.repair = None;
        Ok(())
    }
}

fn lock(file: &File) -> io::Result<()> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => io::Error::other("another run is writing this journal"),
        TryLockError::Error(error) => error,
    })?;
    // Whoever had the lock before us may have removed the file.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0 {
        return Err(io::Error::other("another run has just removed this journal"));
    }
    Ok(())
}

impl Drop for Log {
    /// Removes a file that this run has created and left empty, while it still has the lock.
    fn drop(&mut self) {
        if let Some(path) = &self.created
            && self.file.metadata().is_ok_and(|metadata| metadata.len() == 0)
        {
            std::fs::remove_file(path).ok();
        }
    }
}

impl Content {
    pub(super) fn of(file: &File) -> io::Result<Self> {
        if !file.metadata()?.is_file() || file.metadata()?.len() > limits::BYTES {
            let limit = limits::BYTES;
            return Err(io::Error::other(format!(
                "expected a plain file of at most {limit} bytes"
            )));
        }
        let mut text = Vec::new();
        file.take(limits::BYTES).read_to_end(&mut text)?;
        Ok(Self::split(text))
    }

    pub(super) fn split(mut text: Vec<u8>) -> Self {
        let start = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        // A crash leaves the start of a line, and perhaps zeros. Anything else was typed.
        let last = String::from_utf8_lossy(&text[start..]);
        let parsed = serde_json::from_str::<serde_json::Value>(last.trim_end_matches('\0'));
        let is_torn = parsed.map_or_else(|error| error.is_eof(), |_| last.ends_with('\0'));
        let torn = text.split_off(if is_torn { start } else { text.len() });
        Self { text, torn }
    }
}
