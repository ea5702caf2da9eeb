//! `hornpac report`

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use hornpac::formats::Source;
use itertools::Itertools;

use crate::Exit;
use crate::console::{self, count};
use crate::output::{Output, cannot_write};
use crate::report::{self, Section};
use crate::sweep::{Row, read_rows};

#[derive(Args)]
pub struct Report {
    /// Files that `sweep` has written
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The HTML file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also save each plot as an SVG file in this folder
    #[arg(long, value_name = "FOLDER")]
    svg: Option<PathBuf>,
}

impl Report {
    pub fn run(self) -> Result<Exit> {
        let paths = self.files.iter().map(PathBuf::as_path).collect_vec();
        let output = Output::prepare(self.output.as_deref(), &paths)?;
        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for path in paths {
            let found = read_rows(&Source::open(path)?)?;
            let expected = rows.len() + found.len();
            rows.extend(found.into_iter().map(|(_, row)| row).filter(|row| {
                let Row { input, input_digest, vocabulary_digest, command, version, .. } = row;
                let origin = [input, input_digest, vocabulary_digest, command, version];
                seen.insert((origin.map(String::clone), row.settings()))
            }));
            if rows.len() < expected {
                let repeated = count(expected - rows.len(), "run");
                console::warn(format!("{}: left out {repeated} seen before", path.display()));
            }
        }
        ensure!(!rows.is_empty(), "there is no run to report on");

        let sections = Section::split(&rows);
        let plots: Vec<_> = sections.iter().map(report::plots).try_collect()?;
        if let Some(folder) = &self.svg {
            fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
            for (number, plots) in (1..).zip(&plots) {
                let prefix = if sections.len() > 1 { format!("{number}-") } else { String::new() };
                for plot in plots {
                    let file = Output::File(folder.join(format!("{prefix}{}.svg", plot.name)));
                    file.write(|out| out.write_all(plot.svg.as_bytes()))?;
                }
            }
        }
        output.write(|out| out.write_all(report::page(&sections, &plots).as_bytes()))?;
        console::say(format!("Reported on {}.", count(rows.len(), "run")));
        Ok(Exit::Done)
    }
}
