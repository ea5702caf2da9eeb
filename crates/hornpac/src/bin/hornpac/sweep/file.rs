//! The sweep file. Rows are appended as they finish, and put in the grid's order at the end.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use hornpac::formats::{Record, Source};

use super::{FORMAT_VERSION, Row, digest};
use crate::console;
use crate::output::{Output, cannot_write};

/// The whole rows of a sweep file, with their lines.
pub fn read_rows(source: &Source) -> Result<Vec<(usize, Row)>> {
    let (name, mut records) = (source.name(), source.records()?);
    let is_header =
        |record: &Record| record.cells.iter().any(|cell| cell.eq_ignore_ascii_case("input_digest"));
    let Some(mut header) = records.iter().find(|record| is_header(record)).cloned() else {
        bail!("{name}: this is no sweep file: it has no column `input_digest`");
    };
    header.cells = header.cells.iter().map(str::to_lowercase).collect();
    // Files may have been joined with `cat`.
    records.retain(|record| record.line > header.line && !is_header(record));
    let is_torn = |last: &mut Record| {
        let full = last.cells.iter().filter(|cell| cell.len() == digest("").len()).count() >= 2;
        !source.text().ends_with('\n') && (last.cells.len() < header.cells.len() || !full)
    };
    if let Some(torn) = records.pop_if(is_torn) {
        console::warn(format!("{name}:{}: left out a row that is cut off", torn.line));
    }
    let row = |Record { line, cells, .. }: Record| {
        let (found, wanted) = (cells.len(), header.cells.len());
        ensure!(found == wanted, "{name}:{line}: the row has {found} cells, not {wanted}");
        let row: Row = cells.deserialize(Some(&header.cells)).map_err(|error| {
            let csv::ErrorKind::Deserialize { err, .. } = error.kind() else { return error.into() };
            let place = err.field().map(|field| field as usize);
            let cell =
                place.map(|at| format!("`{}` in column {}: ", &cells[at], &header.cells[at]));
            anyhow!("{name}:{line}: {}{}", cell.unwrap_or_default(), err.kind())
        })?;
        ensure!(row.format_version <= FORMAT_VERSION, "{name}:{line}: this needs a newer hornpac");
        let is_share = |value: &f64| (0.0..=1.0).contains(value);
        ensure!(
            [row.epsilon, row.delta].iter().all(|value| is_share(value) && *value > 0.0)
                && row.error.iter().all(is_share)
                && row.seconds.is_finite(),
            "{name}:{line}: epsilon, delta, error or seconds is out of range"
        );
        Ok((line, row))
    };
    records.into_iter().map(row).collect()
}

pub struct SweepFile {
    path: PathBuf,
    output: Output,
    /// Locked for as long as the sweep runs.
    file: File,
    /// A line for each run of the grid that is done.
    lines: Vec<Option<Vec<u8>>>,
}

impl SweepFile {
    /// Opens or starts the file of a grid, whose runs are given as rows without results.
    pub fn open(
        path: &Path,
        inputs: &[&Path],
        grid: impl ExactSizeIterator<Item = (String, String)>,
        blank: impl Fn(usize) -> Row,
    ) -> Result<Self> {
        let output = Output::prepare(Some(path), inputs)?;
        ensure!(matches!(output, Output::File(_)), "{}: a sweep needs a file", cannot_write(path));
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut file = opened.with_context(|| cannot_write(path))?;
        // Some network file systems have no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("{}: another sweep is writing it", cannot_write(path));
        }

        let (mut saved, header) = (Vec::new(), Row::header()?);
        file.read_to_end(&mut saved).with_context(|| cannot_write(path))?;
        let refusal = |reason: &str| {
            anyhow!("will not add to {}: {reason}; choose another file", path.display())
        };
        let mut lines = vec![None; grid.len()];
        if header.starts_with(&saved) {
            file.write_all(&header[saved.len()..]).with_context(|| cannot_write(path))?;
            return Ok(Self { path: path.into(), output, file, lines });
        } else if !saved.starts_with(&header) {
            return Err(refusal("it holds something else, or another program has saved it"));
        }
        let whole = saved.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let source =
            Source::new(&path.to_string_lossy(), &String::from_utf8_lossy(&saved[..whole]));
        let places: HashMap<_, usize> = grid.zip(0..).collect();
        for (line, row) in read_rows(&source)? {
            let reason = match places.get(&(row.input.clone(), row.settings())) {
                None => "it is no run of this grid and shard".into(),
                Some(&place) => match row.mismatch(&blank(place)) {
                    Some(reason) => reason,
                    None if lines[place].replace(row.line()?).is_none() => continue,
                    None => "it repeats an earlier row".into(),
                },
            };
            return Err(refusal(&format!("line {line} does not belong: {reason}")));
        }
        file.set_len(whole as u64).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), output, file, lines })
    }

    pub fn has(&self, place: usize) -> bool {
        self.lines[place].is_some()
    }

    pub fn saved(&self) -> usize {
        self.lines.iter().flatten().count()
    }

    /// Saves a row, unless the file has it already.
    pub fn add(&mut self, place: usize, row: &Row) -> Result<()> {
        if !self.has(place) {
            let line = row.line()?;
            self.file.write_all(&line).with_context(|| cannot_write(&self.path))?;
            self.lines[place] = Some(line);
        }
        Ok(())
    }

    /// Replaces the file, in one step, by its rows in the grid's order.
    pub fn finish(self) -> Result<()> {
        let header = Row::header()?;
        let mut lines = [&header].into_iter().chain(self.lines.iter().flatten());
        self.output.write(|out| lines.try_for_each(|line| out.write_all(line)))
    }
}
