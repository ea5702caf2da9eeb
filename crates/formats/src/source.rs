//! From a path to text.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use crate::{Error, Result, limits};

/// The endings of the files that are unpacked.
pub(crate) const PACKED: [&str; 3] = ["gz", "xz", "bz2"];

/// The text of an input: unpacked, decoded, and with `\n` for every line end.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    ending: String,
    text: String,
    /// Whether some bytes were not text, and now read as U+FFFD.
    damaged: bool,
}

impl Source {
    /// Reads a file, or standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let is_stdin = path.as_os_str() == "-";
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let bytes = if is_stdin { read_all(io::stdin()) } else { unpack(path) };
        let bytes = bytes.map_err(|cause| Error::new(cause).in_file(&name))?;
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self { damaged, ..Self::new(&name, &text) })
    }

    /// Text that is already in memory. `name` serves as its path.
    pub fn new(name: &str, text: &str) -> Self {
        let mut path = Path::new(name);
        if PACKED.contains(&ending(path).as_str()) {
            path = Path::new(path.file_stem().unwrap_or_default());
        }
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        Self { name: name.into(), ending: ending(path), text, damaged: false }
    }

    /// What to call it in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path's ending in lower case, after that of any compression.
    pub fn ending(&self) -> &str {
        &self.ending
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The trimmed lines that are not blank, with their numbers.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// Refuses a piece of the text in which bytes were lost.
    pub(crate) fn check_intact(&self, line: usize, piece: &str) -> Result<()> {
        if self.damaged && piece.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::at(line, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(())
    }

    /// Runs a reader on a file that is not empty, and names the file in its errors.
    pub(crate) fn read<T>(&self, reader: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = if self.text.trim().is_empty() {
            Err(Error::new("the file is empty"))
        } else {
            reader()
        };
        // An error in an imported file names that file.
        result.map_err(|error| if error.file.is_some() { error } else { error.in_file(&self.name) })
    }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn unpack(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limits::BYTES {
        return Err(too_large());
    }
    let unpacked = match ending(path).as_str() {
        "gz" => read_all(flate2::read::MultiGzDecoder::new(file)),
        "bz2" => read_all(bzip2::read::MultiBzDecoder::new(file)),
        "xz" => read_all(lzma_rust2::XzReader::new(BufReader::new(file), true)),
        _ => return read_all(file),
    };
    unpacked.map_err(|cause| io::Error::other(format!("cannot unpack it: {cause}")))
}

fn read_all(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(limits::BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} bytes", limits::BYTES))
}
