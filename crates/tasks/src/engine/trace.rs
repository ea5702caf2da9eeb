//! `--trace`: a line of JSON for each equivalence query, written as the run goes.

use std::io::{self, LineWriter, Write};
use std::path::Path;

use hornpac_core::{Counterexample, Event};
use hornpac_formats::{Vocabulary, printable};
use itertools::Itertools;
use serde_json::json;

use crate::runtime::{Context, Output, Result};

pub(crate) struct Trace {
    output: Output,
    vocabulary: Vocabulary,
    /// The first error takes the file's place, and waits until the rules are safe.
    file: io::Result<LineWriter<Box<dyn Write + Send>>>,
}

impl Trace {
    pub(crate) fn create(path: &Path, vocabulary: &Vocabulary, context: &Context) -> Result<Self> {
        let output = context.side_output(path)?;
        // A named pipe does not open before it has a reader.
        let (file, output) = context.wait_for(move || Ok((output.open()?, output)))?;
        Ok(Self { output, vocabulary: vocabulary.clone(), file: Ok(LineWriter::new(file)) })
    }

    pub(crate) fn record(&mut self, event: Event<'_>) {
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

    pub(crate) fn finish(self) -> Result<()> {
        self.file.and_then(|mut file| file.flush()).map_err(|cause| self.output.failed(cause))
    }
}
