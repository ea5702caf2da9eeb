//! Finding the files that a model imports. They must lie below its own folder, links resolved.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::error::excerpt;
use crate::model::Builder;
use crate::{Error, Result, Source, limits};

/// How many files may be importing each other at once.
const DEEPEST: usize = 50;

pub(super) struct Importer {
    folder: PathBuf,
    /// The files that are being read, from the model's own on.
    open: Vec<PathBuf>,
    bytes: u64,
}

impl Importer {
    pub(super) fn new(model: &Source) -> Self {
        let resolve = |path: PathBuf| path.canonicalize().unwrap_or(path);
        let folder = resolve(Path::new(".").join(folder_of(model)));
        Self { folder, open: vec![resolve(model.name().into())], bytes: 0 }
    }

    /// Opens the file that `importing` calls `parts`, and returns it with its number.
    pub(super) fn enter(
        &mut self,
        importing: &Source,
        parts: &[&str],
        builder: &mut Builder,
    ) -> Result<(Source, usize)> {
        let written = parts.join("/") + ".uvl";
        let path = folder_of(importing).join(&written);
        let fail =
            |cause: &str| Error::new(format!("cannot import {}: {cause}", excerpt(&written)));
        let outside = || fail("it is outside the model's folder");
        if parts.contains(&"..") || Path::new(&written).is_absolute() {
            return Err(outside());
        }
        let real = path.canonicalize().map_err(|cause| fail(&cause.to_string()))?;
        let relative = real.strip_prefix(&self.folder).map_err(|_| outside())?;
        if let Some(start) = self.open.iter().position(|open| *open == real) {
            let mut cycle =
                self.open[start..].iter().chain([&real]).filter_map(|path| path.file_name());
            let cycle =
                cycle.by_ref().map(|name| excerpt(&name.to_string_lossy())).join(" imports ");
            return Err(Error::new(format!("the imports form a cycle: {cycle}")));
        } else if self.open.len() > DEEPEST || builder.imports.len() == limits::IMPORTS {
            return Err(fail(&format!("the limit is {} imports, {DEEPEST} deep", limits::IMPORTS)));
        } else if !real.is_file() {
            return Err(fail("it is no file"));
        }
        let source = Source::open(&path)?;
        self.bytes += source.text().len() as u64;
        if self.bytes > limits::BYTES {
            return Err(fail(&format!(
                "the imports are larger than the limit of {} bytes",
                limits::BYTES
            )));
        }
        let file =
            builder.model.add_import(relative.iter().map(|part| part.to_string_lossy()).join("/"));
        builder.imports.push((path, source.clone()));
        self.open.push(real);
        Ok((source, file))
    }

    /// The file that was entered last has been read.
    pub(super) fn leave(&mut self) {
        self.open.pop();
    }
}

fn folder_of(source: &Source) -> &Path {
    Path::new(source.name()).parent().unwrap_or(Path::new(""))
}
