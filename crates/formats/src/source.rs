//! From a path to text.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use rustc_hash::FxBuildHasher;

use crate::padding::Members;
use crate::{Dimacs, Error, Frame, Result, limits, xml};

/// The endings of the files that are unpacked.
pub(crate) const PACKED: [&str; 3] = ["gz", "xz", "bz2"];

/// How a ZIP archive and an old Excel file start.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
/// How the files of data frames start.
const FRAMES: [(&str, &str); 2] = [("PAR1", "Parquet"), ("ARROW1", "Feather")];
/// The head of a stream has at least so many bytes and lines, unless the lines are past all reason.
const HEAD_BYTES: usize = 1 << 18;
const HEAD_LINES: usize = 64;

/// The text of an input: unpacked, decoded, and with `\n` for every line end.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    ending: String,
    text: String,
    /// Whether some bytes were not text, and now read as U+FFFD.
    damaged: bool,
    /// The bytes, if they are no text but may be a workbook.
    pub(crate) workbook: Option<Arc<[u8]>>,
    /// What it holds in place of text, if it comes from memory.
    pub(crate) parsed: Option<Arc<Parsed>>,
}

#[derive(Debug)]
pub(crate) enum Parsed {
    Formula(Dimacs),
    Table(Frame),
}

/// A file of which only the start has been read.
pub struct Stream {
    name: String,
    start: Vec<u8>,
    /// `None` if the start is all.
    rest: Option<Box<dyn Read + Send>>,
    /// All of it, if it comes from memory.
    pub(crate) given: Option<Source>,
}

impl From<Source> for Stream {
    fn from(source: Source) -> Self {
        Self { name: source.name.clone(), start: Vec::new(), rest: None, given: Some(source) }
    }
}

impl Stream {
    /// Opens a file of any size, or standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, mut start) = (name_of(path), Vec::new());
        let mut open = || {
            let mut rest = unpack(path)?;
            while rest.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut start)? == HEAD_BYTES {
                let mut ends = start.iter().filter(|byte| matches!(byte, b'\n' | b'\r'));
                if ends.nth(HEAD_LINES).is_some() || start.len() > HEAD_BYTES * HEAD_LINES {
                    return Ok(Some(rest));
                }
            }
            Ok(None)
        };
        let rest = open().map_err(|cause| failure(path, cause))?;
        Ok(Self { name, start, rest, given: None })
    }

    /// The lines that have been read, which are enough to tell the format.
    pub fn head(&self) -> Source {
        let mut head =
            self.given.clone().unwrap_or_else(|| Source::decode(&self.name, &self.start));
        if self.rest.is_some() {
            head.text.truncate(head.text.rfind('\n').unwrap_or(head.text.len()));
        }
        head
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.rest.is_none()
    }

    /// All bytes, from the start.
    pub(crate) fn into_bytes(self) -> impl Read + Send {
        io::Cursor::new(self.start).chain(self.rest.unwrap_or_else(|| Box::new(io::empty())))
    }

    /// Reads all of it.
    pub fn into_source(self) -> Result<Source> {
        if let Some(source) = self.given {
            return Ok(source);
        }
        let name = self.name.clone();
        let bytes = read_all(self.into_bytes()).map_err(|cause| failure(name.as_ref(), cause))?;
        Ok(Source::decode(&name, &bytes))
    }
}

impl Source {
    /// Reads a file, or standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path.metadata().is_ok_and(|file| file.len() > limits::BYTES) {
            return Err(failure(path, too_large()));
        }
        let bytes = unpack(path).and_then(read_all).map_err(|cause| failure(path, cause))?;
        Ok(Self::decode(&name_of(path), &bytes))
    }

    fn decode(name: &str, bytes: &[u8]) -> Self {
        // An editor that saves XML as UTF-8 leaves its declaration as it was.
        let declared = xml::declared_encoding(bytes).filter(|_| str::from_utf8(bytes).is_err());
        let (text, _, damaged) = declared.unwrap_or(encoding_rs::UTF_8).decode(bytes);
        let workbook = WORKBOOKS.iter().any(|magic| bytes.starts_with(magic)).then(|| bytes.into());
        Self { damaged, workbook, ..Self::new(name, &text) }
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
        Self {
            name: name.into(),
            ending: ending(path),
            text,
            damaged: false,
            workbook: None,
            parsed: None,
        }
    }

    /// Clauses in memory, with names for their first variables. It is read as DIMACS would be.
    pub fn of_clauses(
        name: &str,
        clauses: &[Vec<i64>],
        variables: usize,
        names: &[String],
    ) -> Result<Self> {
        let formula =
            Dimacs::of_clauses(clauses, variables, names).map_err(|error| error.in_file(name))?;
        Ok(Self { ending: "cnf".into(), ..Self::holding(name, Parsed::Formula(formula)) })
    }

    /// A table in memory. It is read as CSV with a header would be.
    pub fn of_frame(name: &str, frame: Frame) -> Self {
        Self { ending: "csv".into(), ..Self::holding(name, Parsed::Table(frame)) }
    }

    /// Its text is a digest, by which a sweep knows it again.
    fn holding(name: &str, parsed: Parsed) -> Self {
        let digest = match &parsed {
            Parsed::Formula(formula) => {
                FxBuildHasher.hash_one(formula.cnf.clauses().collect::<Vec<_>>())
            }
            Parsed::Table(frame) => FxBuildHasher.hash_one(frame),
        };
        Self { parsed: Some(parsed.into()), ..Self::new(name, &format!("{digest:x}")) }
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

    /// Whether `piece` occurs in it. Several words must be all of a cell.
    pub fn has_text(&self, piece: &str) -> bool {
        match self.parsed.as_deref() {
            Some(Parsed::Table(frame)) => frame.has_text(piece),
            _ if !piece.contains(' ') => self.text.contains(piece),
            // Only a name that might be taken for two is worth a search in any letter case.
            _ if piece.contains('&') => has_cell(&self.text.to_lowercase(), &piece.to_lowercase()),
            _ => has_cell(&self.text, piece),
        }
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
        let is_binary = |magic: &str| self.text.starts_with(magic) && self.text.contains('\0');
        let result = if self.text.trim().is_empty() {
            Err(Error::new("the file is empty"))
        } else if let Some((_, format)) = FRAMES.iter().find(|(magic, _)| is_binary(magic)) {
            Err(Error::new(format!(
                "this is {format}; save it as CSV, or read it in Python with pandas, polars or pyarrow and give hornpac the frame"
            )))
        } else {
            reader()
        };
        // An error in an imported file names that file.
        result.map_err(|error| if error.file.is_some() { error } else { error.in_file(&self.name) })
    }
}

fn has_cell(text: &str, cell: &str) -> bool {
    text.match_indices(cell).any(|(at, _)| {
        let before = text[..at].trim_end_matches(' ').chars().next_back();
        let after = text[at + cell.len()..].trim_start_matches(' ').chars().next();
        ![before, after].into_iter().flatten().any(char::is_alphanumeric)
    })
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn name_of(path: &Path) -> String {
    if path.as_os_str() == "-" { "standard input".into() } else { path.display().to_string() }
}

fn unpack(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = BufReader::new(File::open(path)?);
    Ok(match ending(path).as_str() {
        "gz" => Box::new(Members::new(file, GzDecoder::new, GzDecoder::into_inner)),
        "bz2" => Box::new(Members::new(file, BzDecoder::new, BzDecoder::into_inner)),
        "xz" => {
            Box::new(Members::new(file, |file| XzReader::new(file, false), XzReader::into_inner))
        }
        _ => Box::new(file),
    })
}

fn failure(path: &Path, cause: io::Error) -> Error {
    let is_unpacking = PACKED.contains(&ending(path).as_str()) && cause.raw_os_error().is_none();
    Error::new(format!("{}{cause}", if is_unpacking { "cannot unpack it: " } else { "" }))
        .in_file(&name_of(path))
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
