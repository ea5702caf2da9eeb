//! The sweep file. Rows are appended as they finish, and put in the grid's order at the end.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use csv::StringRecord;
use file_id::get_file_id;
use hornpac_formats::{Format, Record, Source, digest, printable};

use super::row::{FORMAT_VERSION, Row};
use crate::input::{Input, ReadOptions, read};
use crate::runtime::{Context, Error, Output, Result, invalid, require};

/// The whole rows of a sweep file, with their lines.
pub(crate) fn read_rows(source: &Source, context: &Context) -> Result<Vec<(usize, Row)>> {
    let (name, mut header, mut rows) = (source.name(), None, Vec::new());
    let unended = (!source.text().ends_with('\n')).then(|| source.text().lines().count());
    let leave_out = |line| context.warn(format!("{name}:{line}: left out a row that is cut off"));
    for record in source.records() {
        // A row can be cut off within a quote too.
        if let (Err(error), Some(line)) = (&record, unended)
            && error.line == unended
        {
            leave_out(line);
            break;
        }
        let record = record?;
        // Files may have been joined with `cat`, also files of different versions.
        if record.cells.iter().any(|cell| cell.eq_ignore_ascii_case("input_digest")) {
            header = Some(record.cells.iter().map(str::to_lowercase).collect());
        } else if let Some(header) = &header {
            if Some(record.line) == unended && is_torn(&record.cells, header) {
                leave_out(record.line);
            } else {
                rows.push((record.line, read_row(name, record, header)?));
            }
        }
    }
    require!(header.is_some(), "{name}: this is no sweep file: it has no column `input_digest`");
    Ok(rows)
}

/// Reads the inputs of a sweep. A table is read as it was for the rows that `file` has already.
pub fn read_for_sweep(
    paths: &[impl AsRef<Path>],
    file: &Path,
    options: &ReadOptions,
    context: &Context,
) -> Result<Vec<Input>> {
    // The sweep itself says what is wrong with the file.
    let source = Some(file).filter(|file| file.is_file()).and_then(|file| Source::open(file).ok());
    let rows =
        source.and_then(|source| read_rows(&source, &Context::new()).ok()).unwrap_or_default();
    let read_one = |path: &Path| {
        let (mut options, name) = (options.clone(), path.display().to_string());
        // These versions made an attribute of each value.
        options.is_literal = rows.iter().any(|(_, row)| {
            row.input == printable(&name).trim()
                && ["0.1.", "0.2."].iter().any(|old| row.version.starts_with(old))
        });
        read(path, &options, context)
    };
    paths.iter().map(AsRef::as_ref).map(read_one).collect()
}

/// Whether a row without a line end lacks a cell, or the end of its last digest.
fn is_torn(cells: &StringRecord, header: &StringRecord) -> bool {
    let named = || header.iter().zip(cells);
    let is_first_version = named().any(|cell| cell == ("format_version", "1"));
    let is_short = |(column, cell): (&str, &str)| {
        let is_due = column.ends_with("_digest") && !(is_first_version && column == "rules_digest");
        is_due && cell.len() < digest("").len()
    };
    cells.len() < header.len() || named().any(is_short)
}

fn read_row(name: &str, record: Record, header: &StringRecord) -> Result<Row> {
    let Record { line, cells, .. } = record;
    let (found, wanted) = (cells.len(), header.len());
    require!(found == wanted, "{name}:{line}: the row has {found} cells, not {wanted}");
    let row: Row = cells.deserialize(Some(header)).map_err(|error| {
        let csv::ErrorKind::Deserialize { err, .. } = error.kind() else {
            return invalid!("{name}:{line}: {error}");
        };
        let place = err.field().map(|field| field as usize);
        let cell = place.map(|at| format!("`{}` in column {}: ", &cells[at], &header[at]));
        invalid!("{name}:{line}: {}{}", cell.unwrap_or_default(), err.kind())
    })?;
    require!(row.format_version <= FORMAT_VERSION, "{name}:{line}: this needs a newer hornpac");
    let errors = [row.error, row.error_low, row.error_high, row.weak_error, row.strong_error];
    let is_share = |value: &f64| (0.0..=1.0).contains(value);
    require!(
        [row.epsilon, row.delta].iter().all(|value| is_share(value) && *value > 0.0)
            && errors.iter().flatten().all(is_share)
            && row.seconds.is_finite(),
        "{name}:{line}: epsilon, delta, error or seconds is out of range"
    );
    Ok(row)
}

/// The rows that a sweep has so far.
pub(super) struct SweepFile {
    output: Output,
    /// Locked for as long as the sweep runs. A stream has none, and gets all rows at the end.
    file: Option<File>,
    /// Whether the file has the columns of an earlier version.
    is_outdated: bool,
    /// The file that a migration has replaced. It stays locked for whoever had just opened it.
    replaced: Option<File>,
    /// The rows that the file had, with their lines, until they are given their places.
    pub(super) earlier: Vec<(usize, Row)>,
    /// The length of the file's whole lines.
    whole: u64,
    /// A line for each run of the grid that is done.
    lines: Vec<Option<Vec<u8>>>,
}

impl SweepFile {
    /// Reads the file at `path`, if there is one. It is not changed before [`Self::start`].
    pub(super) fn open(path: &Path, context: &Context) -> Result<Self> {
        let output = context.output(path)?;
        let mut sweep = Self {
            output,
            file: None,
            is_outdated: false,
            replaced: None,
            earlier: Vec::new(),
            whole: 0,
            lines: Vec::new(),
        };
        if !sweep.output.file().is_some_and(Path::exists) {
            sweep.output.format(&[Format::Csv])?;
            return Ok(sweep);
        }
        let (mut file, mut saved, header) = (sweep.lock(false)?, Vec::new(), Row::header());
        file.read_to_end(&mut saved).map_err(|cause| sweep.output.failed(cause))?;
        sweep.file = Some(file);
        if header.starts_with(&saved) {
            return Ok(sweep);
        }
        sweep.is_outdated = Row::earlier_headers().iter().any(|earlier| saved.starts_with(earlier));
        if !sweep.is_outdated && !saved.starts_with(&header) {
            return Err(sweep.refusal("it holds something else, or another program has saved it"));
        }
        saved.truncate(saved.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        sweep.whole = saved.len() as u64;
        let (name, observed) = (path.display().to_string(), context.clone());
        let read =
            move || read_rows(&Source::new(&name, String::from_utf8_lossy(&saved)), &observed);
        sweep.earlier = context.wait_for(read)?;
        Ok(sweep)
    }

    /// Gives the earlier rows their places in a grid of `runs`, whose rows without results are `blank`.
    pub(super) fn start(&mut self, runs: usize, blank: impl Fn(usize) -> Row) -> Result<()> {
        self.lines = vec![None; runs];
        let key = |row: &Row| (row.input.clone(), row.settings());
        let wanted = if self.earlier.is_empty() { 0 } else { runs };
        let places: HashMap<_, usize> =
            (0..wanted).map(|place| (key(&blank(place)), place)).collect();
        for (line, row) in std::mem::take(&mut self.earlier) {
            let reason = match places.get(&key(&row)) {
                None => "it is no run of this grid and shard".into(),
                Some(&place) => match row.mismatch(&blank(place)) {
                    Some(reason) => reason,
                    None if self.lines[place].replace(row.line()).is_none() => continue,
                    None => "it repeats an earlier row".into(),
                },
            };
            return Err(self.refusal(&format!("line {line} does not belong: {reason}")));
        }
        if self.is_outdated {
            return self.migrate().map_err(|cause| self.output.failed(cause));
        }
        if self.file.is_none() && !self.output.is_stream() {
            self.file = Some(self.lock(true)?);
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        let header = if self.whole == 0 { Row::header() } else { Vec::new() };
        let cut = file.set_len(self.whole).and_then(|()| file.seek(SeekFrom::End(0)));
        cut.and_then(|_| file.write_all(&header)).map_err(|cause| self.output.failed(cause))
    }

    /// Replaces the file, in one step, by its rows under today's columns. The new file is locked
    /// and on disk before it takes the name.
    fn migrate(&mut self) -> io::Result<()> {
        let path = self.output.file().expect("a stream has no earlier rows");
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().prefix(".hornpac").tempfile_in(folder)?;
        draft.as_file().set_permissions(path.metadata()?.permissions())?;
        try_lock(draft.as_file())?;
        self.write(&mut draft)?;
        draft.as_file().sync_all()?;
        self.replaced = self.file.replace(draft.persist(path)?);
        Ok(())
    }

    /// Not for appending: Windows cannot cut such a file.
    fn lock(&self, is_new: bool) -> Result<File> {
        let path = self.output.file().expect("a stream is not locked");
        let lock = || {
            let before = get_file_id(path).ok();
            let file = File::options().read(true).write(true).create_new(is_new).open(path)?;
            try_lock(&file)?;
            // The lock is worth nothing if another sweep has replaced the file meanwhile.
            if is_new || before == get_file_id(path).ok() { Ok(file) } else { Err(busy()) }
        };
        lock().map_err(|cause| self.output.failed(cause))
    }

    pub(super) fn refusal(&self, reason: &str) -> Error {
        invalid!("will not add to {}: {reason}; choose another file", self.output.name())
    }

    pub(crate) fn has(&self, place: usize) -> bool {
        self.lines[place].is_some()
    }

    pub(crate) fn saved(&self) -> usize {
        self.lines.iter().flatten().count()
    }

    /// Saves a row, unless the file has it already.
    pub(crate) fn add(&mut self, place: usize, row: &Row) -> Result<()> {
        if !self.has(place) {
            let line = row.line();
            if let Some(file) = &mut self.file {
                file.write_all(&line).map_err(|cause| self.output.failed(cause))?;
            }
            self.lines[place] = Some(line);
        }
        Ok(())
    }

    /// Replaces the file, in one step, by its rows in the grid's order.
    pub(crate) fn finish(self) -> Result<()> {
        self.output.write(|out| self.write(out))
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&Row::header())?;
        for line in self.lines.iter().flatten() {
            out.write_all(line)?;
        }
        Ok(())
    }
}

fn try_lock(file: &File) -> io::Result<()> {
    // Some network file systems have no locks.
    if let Err(TryLockError::WouldBlock) = file.try_lock() { Err(busy()) } else { Ok(()) }
}

fn busy() -> io::Error {
    io::Error::other("another sweep is writing it")
}
