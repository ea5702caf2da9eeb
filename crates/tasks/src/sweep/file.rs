//! The sweep file. Rows are appended as they finish, and put in the grid's order at the end.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use hornpac_formats::{Record, Source};

use super::row::{FORMAT_VERSION, Row, digest};
use crate::context::Context;
use crate::error::{Error, Result, invalid, require};
use crate::files::Output;

/// The whole rows of a sweep file, with their lines.
pub(crate) fn read_rows(source: &Source, context: &Context) -> Result<Vec<(usize, Row)>> {
    let (name, mut records) = (source.name(), source.records()?);
    let is_header =
        |record: &Record| record.cells.iter().any(|cell| cell.eq_ignore_ascii_case("input_digest"));
    let Some(mut header) = records.iter().find(|record| is_header(record)).cloned() else {
        return Err(invalid!("{name}: this is no sweep file: it has no column `input_digest`"));
    };
    header.cells = header.cells.iter().map(str::to_lowercase).collect();
    // Files may have been joined with `cat`.
    records.retain(|record| record.line > header.line && !is_header(record));
    let is_torn = |last: &mut Record| {
        let full = last.cells.iter().filter(|cell| cell.len() == digest("").len()).count() >= 2;
        !source.text().ends_with('\n') && (last.cells.len() < header.cells.len() || !full)
    };
    if let Some(torn) = records.pop_if(is_torn) {
        context.warn(format!("{name}:{}: left out a row that is cut off", torn.line));
    }
    let row = |Record { line, cells, .. }: Record| {
        let (found, wanted) = (cells.len(), header.cells.len());
        require!(found == wanted, "{name}:{line}: the row has {found} cells, not {wanted}");
        let row: Row = cells.deserialize(Some(&header.cells)).map_err(|error| {
            let csv::ErrorKind::Deserialize { err, .. } = error.kind() else {
                return invalid!("{name}:{line}: {error}");
            };
            let place = err.field().map(|field| field as usize);
            let cell =
                place.map(|at| format!("`{}` in column {}: ", &cells[at], &header.cells[at]));
            invalid!("{name}:{line}: {}{}", cell.unwrap_or_default(), err.kind())
        })?;
        require!(row.format_version <= FORMAT_VERSION, "{name}:{line}: this needs a newer hornpac");
        let is_share = |value: &f64| (0.0..=1.0).contains(value);
        require!(
            [row.epsilon, row.delta].iter().all(|value| is_share(value) && *value > 0.0)
                && row.error.iter().all(is_share)
                && row.seconds.is_finite(),
            "{name}:{line}: epsilon, delta, error or seconds is out of range"
        );
        Ok((line, row))
    };
    records.into_iter().map(row).collect()
}

/// The rows that a sweep has so far.
pub(super) struct SweepFile {
    output: Output,
    /// Locked for as long as the sweep runs. A stream has none, and gets all rows at the end.
    file: Option<File>,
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
        let mut sweep =
            Self { output, file: None, earlier: Vec::new(), whole: 0, lines: Vec::new() };
        if !sweep.output.file().is_some_and(Path::exists) {
            return Ok(sweep);
        }
        let (mut file, mut saved, header) = (sweep.lock(false)?, Vec::new(), Row::header());
        file.read_to_end(&mut saved).map_err(|cause| sweep.output.failed(cause))?;
        sweep.file = Some(file);
        if header.starts_with(&saved) {
            return Ok(sweep);
        }
        if !saved.starts_with(&header) {
            return Err(sweep.refusal("it holds something else, or another program has saved it"));
        }
        saved.truncate(saved.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        sweep.whole = saved.len() as u64;
        let (name, observed) = (path.display().to_string(), context.clone());
        let read =
            move || read_rows(&Source::new(&name, &String::from_utf8_lossy(&saved)), &observed);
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
        if self.file.is_none() && !self.output.is_stream() {
            self.file = Some(self.lock(true)?);
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        let header = if self.whole == 0 { Row::header() } else { Vec::new() };
        let cut = file.set_len(self.whole).and_then(|()| file.seek(SeekFrom::End(0)));
        cut.and_then(|_| file.write_all(&header)).map_err(|cause| self.output.failed(cause))
    }

    /// Not for appending: Windows cannot cut such a file.
    fn lock(&self, is_new: bool) -> Result<File> {
        let path = self.output.file().expect("a stream is not locked");
        let opened = File::options().read(true).write(true).create_new(is_new).open(path);
        let file = opened.map_err(|cause| self.output.failed(cause))?;
        // Some network file systems have no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(self.output.failed(std::io::Error::other("another sweep is writing it")));
        }
        Ok(file)
    }

    fn refusal(&self, reason: &str) -> Error {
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
        let header = Row::header();
        let mut lines = [&header].into_iter().chain(self.lines.iter().flatten());
        self.output.write(|out| lines.try_for_each(|line| out.write_all(line)))
    }
}
