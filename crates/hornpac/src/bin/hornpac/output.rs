//! Where results go. A file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hornpac::formats::printable;
use tempfile::NamedTempFile;

pub enum Output {
    Stdout,
    File(PathBuf),
    /// A device or a pipe, which must not be replaced.
    Stream(PathBuf),
}

impl Output {
    /// Makes sure, before any work is done, that `path` can be written and is none of `inputs`.
    pub fn prepare(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self::Stdout);
        };
        refuse_packing(path)?;
        let target = match fs::metadata(path) {
            Ok(found) if found.is_dir() => bail!("{}: it is a folder", cannot_write(path)),
            Ok(found) if !found.is_file() => return Ok(Self::Stream(path.into())),
            Ok(_) => path.canonicalize().with_context(|| cannot_write(path))?,
            Err(_) => path.into(),
        };
        if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
            bail!("{}: it is also an input", cannot_write(path));
        }
        draft(&target).with_context(|| cannot_write(path))?;
        Ok(Self::File(target))
    }

    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let pour = |sink: &mut dyn Write| {
            let mut sink = BufWriter::with_capacity(1 << 16, sink);
            content(&mut sink).and_then(|()| sink.flush())
        };
        match self {
            Self::Stdout => {
                pour(&mut io::stdout().lock()).context("cannot write to standard output")
            }
            Self::Stream(path) => File::create(path)
                .and_then(|mut file| pour(&mut file))
                .with_context(|| cannot_write(path)),
            Self::File(path) => {
                let replace = || -> io::Result<()> {
                    let mut draft = draft(path)?;
                    pour(&mut draft)?;
                    draft.as_file().sync_all()?;
                    draft.persist(path)?;
                    Ok(())
                };
                replace().with_context(|| cannot_write(path))
            }
        }
    }
}

/// Plain text under such a name could not be read back.
fn refuse_packing(path: &Path) -> Result<()> {
    let ending = path.extension().unwrap_or_default();
    if ["gz", "xz", "bz2"].iter().any(|packed| ending.eq_ignore_ascii_case(packed)) {
        bail!("{}: results are plain text; pack the file afterwards", cannot_write(path));
    }
    Ok(())
}

/// Two results must not go to one file.
pub fn refuse_same(one: Option<&Path>, other: Option<&Path>) -> Result<()> {
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        let beside = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(beside).filter(|it| it.is_file() || !it.exists())
    };
    if let Some((one, other)) = one.zip(other).filter(|(one, _)| one.as_os_str() != "-")
        && place(one).is_some_and(|file| Some(file) == place(other))
    {
        bail!("{}: it is named for two results", cannot_write(one));
    }
    Ok(())
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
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

/// Indented JSON in which no name can steer a terminal.
pub fn write_json(out: &mut dyn Write, value: &serde_json::Value) -> io::Result<()> {
    format!("{value:#}").lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
}
