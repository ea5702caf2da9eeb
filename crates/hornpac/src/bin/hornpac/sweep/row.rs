//! A row of a sweep file. Its fields are the columns, in order.

use anyhow::Result;
use hornpac::formats::{cell, printable};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Row {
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
}

impl Row {
    /// The first line of a sweep file.
    pub fn header() -> Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.serialize(Self::default())?;
        let mut text = writer.into_inner()?;
        text.truncate(text.iter().take_while(|&&byte| byte != b'\n').count() + 1);
        Ok(text)
    }

    pub fn line(&self) -> Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.serialize(self)?;
        Ok(writer.into_inner()?)
    }

    /// The run's place in a grid, apart from its input, fit for a file's name.
    pub fn settings(&self) -> String {
        let Self { learner, guarantee, distribution, bound, epsilon, delta, seed, .. } = self;
        format!("{learner}_{guarantee}_{distribution}_{bound}_e{epsilon:?}_d{delta:?}_s{seed}")
    }

    /// What else differs between two rows for the same place in a grid, if anything.
    pub fn mismatch(&self, wanted: &Self) -> Option<String> {
        Some(if self.version != wanted.version {
            format!("it was made by hornpac {}, and this is {}", self.version, wanted.version)
        } else if self.input_digest != wanted.input_digest {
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

pub fn digest(text: &str) -> String {
    Sha256::digest(text).iter().fold("sha256:".into(), |hex, byte| format!("{hex}{byte:02x}"))
}

/// Users' text: on one line, and no formula to a spreadsheet.
mod text {
    use super::{Deserialize, cell, printable};

    pub fn serialize<S: serde::Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&cell::escape(&printable(text)))
    }

    pub fn deserialize<'a, D: serde::Deserializer<'a>>(cell: D) -> Result<String, D::Error> {
        String::deserialize(cell).map(|text| cell::unescape(&text).into())
    }
}
