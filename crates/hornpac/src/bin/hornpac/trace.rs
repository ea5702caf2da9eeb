//! `--trace`: a line of JSON for each equivalence query, written as the run goes.

use std::fs::File;
use std::io::{self, LineWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hornpac::formats::{Vocabulary, printable};
use hornpac::{Counterexample, Event};
use itertools::Itertools;
use serde_json::json;

use crate::output::{Output, cannot_write};

pub struct Trace {
    path: PathBuf,
    vocabulary: Vocabulary,
    /// The first error takes the file's place, and waits until the rules are safe.
    file: io::Result<LineWriter<File>>,
}

impl Trace {
    pub fn create(path: &Path, inputs: &[&Path], vocabulary: &Vocabulary) -> Result<Self> {
        Output::prepare(Some(path), inputs)?;
        let file = File::create(path).with_context(|| cannot_write(path))?;
        Ok(Self {
            path: path.into(),
            vocabulary: vocabulary.clone(),
            file: Ok(LineWriter::new(file)),
        })
    }

    pub fn record(&mut self, event: Event<'_>) {
        let (Event::EquivalenceQuery { hypothesis, samples, counterexample, counts, .. }, Ok(file)) =
            (event, &mut self.file)
        else {
            return;
        };
        let counterexample = counterexample.map(|found| {
            let (kind, set) = match found {
                Counterexample::Positive(set) => ("positive", set),
                Counterexample::Negative(set) => ("negative", set),
            };
            json!({"kind": kind, "set": set.iter().map(|v| self.vocabulary.name(v)).collect_vec()})
        });
        let line = json!({
            "query": counts.equivalence_queries,
            "samples": samples,
            "counterexample": counterexample,
            "rules": hypothesis.len(),
            "counts": counts,
        });
        if let Err(error) = writeln!(file, "{}", printable(&line.to_string())) {
            self.file = Err(error);
        }
    }

    pub fn finish(self) -> Result<()> {
        self.file.and_then(|mut file| file.flush()).with_context(|| cannot_write(&self.path))
    }
}
