//! Which files a run reads and writes. A clash is found whichever of the two comes first.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use file_id::FileId;
use itertools::Itertools;

use super::stream::Waiting;
use crate::runtime::{Error, Result, file_name, invalid, lock};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Input,
    /// The rules that a run goes on from. Its result may take their place.
    Resumed,
    Result,
    SideResult,
    /// A file that is open already, and is appended to.
    Stream,
}

impl Role {
    fn is_read(self) -> bool {
        matches!(self, Self::Input | Self::Resumed)
    }

    fn goes_with(self, other: Self) -> bool {
        let pair = |a, b| (self, other) == (a, b) || (other, self) == (a, b);
        (self.is_read() && other.is_read())
            || pair(Self::Resumed, Self::Result)
            || pair(Self::Stream, Self::Stream)
    }
}

#[derive(Clone)]
struct Entry {
    name: PathBuf,
    role: Role,
    /// Known before the file exists.
    place: Option<PathBuf>,
    /// The same for all its links.
    id: Option<FileId>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    entries: Mutex<Vec<Entry>>,
    pub(crate) waiting: Waiting,
}

pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Ledger {
    /// Records a use of `path`, unless it clashes with an earlier one.
    pub(crate) fn enter(&self, path: &Path, role: Role) -> Result<()> {
        let entry = self.checked(path, role)?;
        lock(&self.entries).push(entry);
        Ok(())
    }

    /// A ledger of just the files that have been read.
    pub(crate) fn inputs(&self) -> Self {
        let entries = lock(&self.entries);
        let read = entries.iter().filter(|entry| entry.role.is_read()).cloned();
        Self { entries: Mutex::new(read.collect()), ..Self::default() }
    }

    pub(super) fn names(&self) -> Vec<PathBuf> {
        lock(&self.entries).iter().map(|entry| entry.name.clone()).collect()
    }

    /// Whether the result will take the place of the file at `path`.
    pub(crate) fn replaces(&self, path: &Path) -> bool {
        let (file, entries) = (Entry::new(path, Role::Input), lock(&self.entries));
        entries.iter().any(|entry| entry.role == Role::Result && entry.is_same_file(&file))
    }

    /// A message in which each file of the run goes by its name alone.
    pub(crate) fn without_folders(&self, message: &str) -> String {
        let entries = lock(&self.entries);
        let paths = entries.iter().map(|entry| entry.name.display().to_string());
        let longest_first = paths.sorted_by_key(|path| Reverse(path.len()));
        longest_first
            .fold(message.into(), |message, path| message.replace(&path, &file_name(&path)))
    }

    /// Like [`Self::enter`] without the record, for one of very many results.
    pub(super) fn check(&self, path: &Path, role: Role) -> Result<()> {
        self.checked(path, role).map(drop)
    }

    fn checked(&self, path: &Path, role: Role) -> Result<Entry> {
        let new = Entry::new(path, role);
        for old in lock(&self.entries).iter() {
            if is_dash(&old.name) && is_dash(path) {
                return Err(invalid!("standard input can hold only one of the inputs"));
            }
            if new.is_same_file(old) && !role.goes_with(old.role) {
                let (written, other) = if role.is_read() { (old, &new) } else { (&new, old) };
                let reason = if other.role.is_read() {
                    "it is also an input"
                } else {
                    "it is named for two results"
                };
                return Err(Error::refused(written.name.display(), reason));
            }
        }
        Ok(new)
    }
}

impl Entry {
    fn is_same_file(&self, other: &Self) -> bool {
        (self.id.is_some() && self.id == other.id)
            || (self.place.is_some() && self.place == other.place)
    }

    fn new(name: &Path, role: Role) -> Self {
        let path = if is_dash(name) { Path::new("/dev/stdin") } else { name };
        let in_folder = || {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        let (place, id) = match path.metadata() {
            Ok(found) if found.is_file() => {
                (path.canonicalize().ok(), file_id::get_file_id(path).ok())
            }
            // Nothing is lost in a device or a pipe.
            Ok(_) => (None, None),
            Err(_) => (in_folder(), None),
        };
        Self { name: name.into(), role, place, id }
    }
}
