//! Where a result goes. A file appears whole or not at all, and a stream is appended to.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use hornpac_expert::Journal;
use hornpac_formats::{Format, is_packed};
use itertools::Itertools;
use tempfile::NamedTempFile;

use super::ledger::{Ledger, Role, is_dash};
use super::stream::{Waiting, Watched};
use crate::runtime::{Error, Result};

/// More symbolic links in a row than this go in a circle.
const MOST_LINKS: usize = 40;

/// A place for a result, from [`Context::output`](crate::Context::output).
#[derive(Clone, Debug)]
pub struct Output {
    name: PathBuf,
    target: Target,
    waiting: Waiting,
}

#[derive(Clone, Debug)]
enum Target {
    Stdout,
    Stderr,
    /// A device, a pipe or a file that this process was given open.
    Stream,
    File(PathBuf),
}

impl Output {
    pub(crate) fn claim(path: &Path, role: Role, ledger: &Ledger) -> Result<Self> {
        if is_dash(path) {
            let (name, waiting) = ("to standard output".into(), ledger.waiting.clone());
            return Ok(Self { name, target: Target::Stdout, waiting });
        }
        let output = Self::at(path, ledger)?;
        ledger.enter(path, if output.is_stream() { Role::Stream } else { role })?;
        output.check_existing()?;
        if let Target::File(file) = &output.target {
            draft(file).map_err(|cause| output.failed(cause))?;
        }
        Ok(output)
    }

    /// One of many files in a folder that [`make_folder`] has tried.
    pub(crate) fn in_folder(path: &Path, ledger: &Ledger) -> Result<Self> {
        let output = Self::at(path, ledger)?;
        ledger.check(path, Role::SideResult)?;
        output.check_existing().map(|()| output)
    }

    fn at(path: &Path, ledger: &Ledger) -> Result<Self> {
        let refuse = |reason| Err(Error::refused(path.display(), reason));
        let target = match (descriptor(path), fs::metadata(path)) {
            // Plain text under such a name could not be read back.
            _ if is_packed(path) => {
                return refuse("results are plain text; pack the file afterwards");
            }
            (_, Ok(found)) if found.is_dir() => return refuse("it is a folder"),
            (Some(1), _) => Target::Stdout,
            (Some(2), _) => Target::Stderr,
            (Some(_), Ok(_)) => Target::Stream,
            (_, Ok(found)) if !found.is_file() => Target::Stream,
            _ => Target::File(path.canonicalize().unwrap_or_else(|_| path.into())),
        };
        Ok(Self { name: path.into(), target, waiting: ledger.waiting.clone() })
    }

    fn check_existing(&self) -> Result<()> {
        let is_read_only =
            fs::metadata(&self.name).is_ok_and(|found| found.permissions().readonly());
        let reason = if Journal::is_at(&self.name) {
            "it is a journal, whose answers are also an input of every later run"
        } else if is_read_only && !self.is_stream() {
            "it is read-only"
        } else {
            return Ok(());
        };
        Err(Error::refused(self.name.display(), reason))
    }

    /// The format that the file's ending stands for, if any. It fails if that is none of the
    /// `possible` ones.
    pub fn format(&self, possible: &[Format]) -> Result<Option<Format>> {
        let ending = self.name.extension().unwrap_or_default().to_string_lossy();
        let format = Format::of_ending(&ending).filter(|format| possible.contains(format));
        if format.is_none() && Format::is_named_by(&ending) {
            let endings =
                possible.iter().map(|format| format!(".{}", format.ending())).unique().join(", ");
            let reason = format!("this result has no .{ending} form; the ending can be {endings}");
            return Err(Error::refused(self.name(), &reason));
        }
        Ok(format)
    }

    pub(crate) fn is_stream(&self) -> bool {
        self.file().is_none()
    }

    /// Writes what `content` gives.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let pour = |sink: &mut dyn Write| {
            let mut sink = BufWriter::with_capacity(1 << 16, sink);
            content(&mut sink).and_then(|()| sink.flush())
        };
        let Some(path) = self.file() else {
            return pour(&mut self.open()?).map_err(|cause| self.failed(cause));
        };
        let replace = || -> io::Result<()> {
            let mut draft = draft(path)?;
            pour(&mut draft)?;
            draft.as_file().sync_all()?;
            draft.persist(path)?;
            Ok(())
        };
        replace().map_err(|cause| self.failed(cause))
    }

    /// For what is written while the run goes on, and should be there if it is killed.
    pub(crate) fn open(&self) -> Result<Box<dyn Write + Send>> {
        let (waiting, failed) = (self.waiting.clone(), |cause| self.failed(cause));
        Ok(match &self.target {
            Target::Stdout => Box::new(Watched(io::stdout(), waiting)),
            Target::Stderr => Box::new(Watched(io::stderr(), waiting)),
            Target::Stream => {
                let opened = waiting.during(|| File::options().append(true).open(&self.name));
                Box::new(Watched(opened.map_err(failed)?, waiting))
            }
            Target::File(path) => Box::new(File::create(path).map_err(failed)?),
        })
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        if let Target::File(path) = &self.target { Some(path) } else { None }
    }

    pub(crate) fn name(&self) -> impl std::fmt::Display {
        self.name.display()
    }

    pub(crate) fn failed(&self, cause: io::Error) -> Error {
        Error::output(self.name.display(), cause)
    }
}

/// Makes sure that `folder` exists and takes files.
pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    if is_dash(folder) {
        return Err(Error::refused("to standard output", "these results need a folder"));
    }
    let tried = fs::create_dir_all(folder).and_then(|()| draft(&folder.join("trial")));
    tried.map(drop).map_err(|cause| Error::output(folder.display(), cause))
}

/// The open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let hops = std::iter::successors(std::path::absolute(path).ok(), follow);
    hops.take(MOST_LINKS).find_map(|hop| {
        let (number, folder) = (hop.file_name()?.to_str()?.parse().ok()?, hop.parent()?);
        (folder.canonicalize().ok()? == Path::new("/dev/fd").canonicalize().ok()?).then_some(number)
    })
}

/// A temporary file beside `path`, with the permissions that `path` has or would get.
fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .prefix(".hornpac")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
