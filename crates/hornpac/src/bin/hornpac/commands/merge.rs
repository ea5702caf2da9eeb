//! `hornpac merge`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Args;
use hornpac::expert::{Journal, merge};
use hornpac::formats::Remark;
use hornpac::{Cancel, Status};
use itertools::Itertools;

use crate::console::{self, count};
use crate::examples::SaveOptions;
use crate::method::Method;
use crate::options::seconds;
use crate::presentation::OutputOptions;
use crate::{Exit, stop, summary};

#[derive(Args)]
pub struct Merge {
    /// A journal for each expert, who is called by its name
    #[arg(required = true, num_args = 2..)]
    journals: Vec<PathBuf>,
    /// Stop after this long, and keep the rules so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    saving: SaveOptions,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let started = Instant::now();
        let cancel = stop::within(&Cancel::new(), self.time_limit);
        let files = self.journals.iter().map(PathBuf::as_path).collect_vec();
        let places = files.iter().filter_map(|path| path.canonicalize().ok());
        if let Some(path) = places.duplicates().next() {
            bail!("{} is named twice", path.display());
        }
        let stems_differ = files.iter().map(|path| path.file_stem()).all_unique();
        let mut experts = Vec::new();
        for path in &files {
            let name = path.file_stem().filter(|_| stems_differ).unwrap_or(path.as_os_str());
            experts.push((name.to_string_lossy().into_owned(), Journal::read(path)?.knowledge()?));
        }
        let vocabulary = experts[0].1.vocabulary().clone();
        let presentation = self.output.prepare(&vocabulary, Method::Exact, None, &files)?;
        let saver = self.saving.prepare(&files, &self.output)?;
        stop::on_interrupt(&cancel)?;

        let merged = merge(experts, &cancel)?;
        let mut document = presentation.document(&merged.outcome, &vocabulary, &cancel);
        document.remarks = merged.remarks(&document.rules);
        let found = document.rules.len();
        presentation.write(&mut document, None)?;
        saver.save(&vocabulary, merged.examples.iter())?;

        summary::summarize(&document, found, started.elapsed(), None);
        let disputed =
            document.remarks.iter().filter(|it| matches!(it, Remark::Disagreement { .. }));
        console::say(format!(
            "All {} accept them. They have {} and {}.",
            count(files.len(), "expert"),
            count(merged.examples.len(), "example"),
            count(disputed.count(), "disagreement")
        ));
        if cancel.check().is_err() && document.status == Status::Stopped {
            return Ok(stop::exit_for(&cancel));
        }
        for name in &merged.unfinished {
            console::warn(format!(
                "{name} has not explored the whole domain, so rules may be missing"
            ));
        }
        Ok(Exit::Done)
    }
}
