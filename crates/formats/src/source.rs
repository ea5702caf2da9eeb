//! From a path to text.

use std::any::Any;
use std::fs::File;
use std::hash::{BuildHasher, Hash};
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use bzip2::bufread::BzDecoder;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use quick_xml::events::Event;
use rustc_hash::FxBuildHasher;

use crate::padding::Members;
use crate::{Error, Result, limits};

/// The endings of the files that are unpacked.
const PACKED: [&str; 3] = ["gz", "xz", "bz2"];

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
    pub(crate) parsed: Option<Arc<dyn Any + Send + Sync>>,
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
        let is_utf8 = str::from_utf8(bytes).is_ok();
        // An editor that saves XML as UTF-8 leaves its declaration as it was.
        let declared = declared_encoding(bytes).filter(|_| !is_utf8);
        let mut text = String::with_capacity(bytes.len());
        decoder(bytes, declared).read_to_string(&mut text).expect("what is no text is replaced");
        let workbook = WORKBOOKS.iter().any(|magic| bytes.starts_with(magic)).then(|| bytes.into());
        Self { damaged: !is_utf8, workbook, ..Self::new(name, text) }
    }

    /// Text that is already in memory. `name` serves as its path.
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        let mut path = Path::new(name);
        if is_packed(path) {
            path = Path::new(path.file_stem().unwrap_or_default());
        }
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let ending = ending(path);
        Self { name: name.into(), ending, text, damaged: false, workbook: None, parsed: None }
    }

    /// What a file with this `ending` would be read as. Its text is a digest of `key`, by which a sweep
    /// knows it again.
    pub(crate) fn standing_for(name: &str, ending: &str, key: impl Hash) -> Self {
        let digest = format!("{:x}", FxBuildHasher.hash_one(key));
        Self { ending: ending.into(), ..Self::new(name, digest) }
    }

    /// What it holds in place of text, if that is a `T`.
    pub(crate) fn parsed<T: Any>(&self) -> Option<&T> {
        self.parsed.as_deref()?.downcast_ref()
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
    pub fn check_intact(&self, line: usize, piece: &str) -> Result<()> {
        self.check_piece(piece).map_err(|error| error.on_line(line))
    }

    pub(crate) fn check_piece(&self, piece: &str) -> Result<()> {
        if self.damaged && piece.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::new("this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(())
    }

    /// Runs a reader on a file that is not empty, and names the file in its errors.
    pub fn read<T>(&self, reader: impl FnOnce() -> Result<T>) -> Result<T> {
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

/// Text from bytes: UTF-8, unless a byte-order mark or `declared` says otherwise.
pub(crate) fn decoder(bytes: impl Read, declared: Option<&'static Encoding>) -> impl Read {
    let encoding = declared.unwrap_or(encoding_rs::UTF_8);
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(bytes)
}

/// The encoding that a file declares, if it starts as XML does.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut reader = quick_xml::Reader::from_reader(bytes.starts_with(b"<?xml").then_some(bytes)?);
    let Event::Decl(declaration) = reader.read_event().ok()? else { return None };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

/// Whether a file of this name is unpacked when it is read.
pub fn is_packed(path: &Path) -> bool {
    PACKED.contains(&ending(path).as_str())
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
    let is_unpacking = is_packed(path) && cause.raw_os_error().is_none();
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
