//! A row of a sweep file. Its fields are the columns, in order.

use hornpac_formats::{cell, printable};
use serde::{Deserialize, Serialize};

pub(crate) const FORMAT_VERSION: u32 = 3;
/// How many columns version 1 has, and what version 2 adds to them.
const FIRST_COLUMNS: usize = 33;
const SECOND_COLUMNS: &str = ",error_choices,drawing_queries,rules_digest";

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Row {
    #[serde(with = "text")]
    pub input: String,
    pub learner: String,
    pub guarantee: String,
    pub distribution: String,
    pub bound: String,
    pub epsilon: f64,
    pub delta: f64,
    pub seed: u64,
    pub status: String,
    pub rules: usize,
    pub equivalence_queries: u64,
    pub membership_queries: u64,
    pub implication_queries: u64,
    pub samples: u64,
    pub seconds: f64,
    pub error: Option<f64>,
    pub error_low: Option<f64>,
    pub error_high: Option<f64>,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub closure_queries: u64,
    pub error_kind: String,
    pub error_uniform: Option<f64>,
    pub error_scales: Option<f64>,
    pub error_frequent: Option<f64>,
    pub eval_samples: u64,
    pub confidence: f64,
    pub variables: usize,
    #[serde(with = "text")]
    pub command: String,
    pub format_version: u32,
    pub version: String,
    pub input_digest: String,
    pub vocabulary_digest: String,
    #[serde(default)]
    pub error_choices: Option<f64>,
    #[serde(default)]
    pub drawing_queries: u64,
    #[serde(default)]
    pub error_clicks: Option<f64>,
    #[serde(default)]
    pub weak_error: Option<f64>,
    #[serde(default)]
    pub strong_error: Option<f64>,
    /// A row ends with a digest, whose length shows whether the row is whole.
    #[serde(default)]
    pub rules_digest: String,
}

impl Row {
    /// The first line of a sweep file.
    pub(crate) fn header() -> Vec<u8> {
        let mut text = Self::default().written(true);
        text.truncate(text.iter().take_while(|&&byte| byte != b'\n').count() + 1);
        text
    }

    /// The first lines of sweep files of earlier versions.
    pub(super) fn earlier_headers() -> [Vec<u8>; 2] {
        let header = Self::header();
        let columns: Vec<&[u8]> = header.split(|&byte| byte == b',').take(FIRST_COLUMNS).collect();
        ["", SECOND_COLUMNS].map(|added| [&columns.join(&b','), added.as_bytes(), b"\n"].concat())
    }

    pub(crate) fn oracle_queries(&self) -> u64 {
        self.membership_queries
            .saturating_add(self.closure_queries)
            .saturating_add(self.implication_queries)
    }

    pub(crate) fn line(&self) -> Vec<u8> {
        self.written(false)
    }

    fn written(&self, with_header: bool) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new().has_headers(with_header).from_writer(Vec::new());
        let written = writer.serialize(self).ok().and_then(|()| writer.into_inner().ok());
        written.expect("writing plain fields to memory succeeds")
    }

    /// The run's place in a grid, apart from its input, fit for a file's name.
    pub(crate) fn settings(&self) -> String {
        let Self { learner, guarantee, distribution, bound, epsilon, delta, seed, .. } = self;
        let distribution = distribution.replace(':', "-");
        format!("{learner}_{guarantee}_{distribution}_{bound}_e{epsilon:?}_d{delta:?}_s{seed}")
    }

    /// What else differs between two rows for the same place in a grid, apart from their versions.
    pub(crate) fn mismatch(&self, wanted: &Self) -> Option<String> {
        Some(if self.input_digest != wanted.input_digest {
            format!("{} has changed since", self.input)
        } else if self.command != wanted.command {
            format!("it was made with `{}`, not `{}`", self.command, wanted.command)
        } else if self.vocabulary_digest != wanted.vocabulary_digest {
            "it was made over other variables".into()
        } else if (self.eval_samples, self.confidence) != (wanted.eval_samples, wanted.confidence) {
            let Self { eval_samples, confidence, .. } = self;
            format!("it was made with --eval-samples {eval_samples} --confidence {confidence}")
        } else {
            return None;
        })
    }
}

/// Users' text: on one line, and no formula to a spreadsheet.
mod text {
    use super::{Deserialize, cell, printable};

    pub(crate) fn serialize<S: serde::Serializer>(
        text: &str,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&cell::escape(&printable(text)))
    }

    pub(crate) fn deserialize<'a, D: serde::Deserializer<'a>>(cell: D) -> Result<String, D::Error> {
        String::deserialize(cell).map(|text| cell::unescape(&text).into())
    }
}
