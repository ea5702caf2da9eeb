//! How to get a result again.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::Source;

/// The version, the input and the options that a result comes from.
#[derive(Clone)]
pub struct Origin {
    /// Most text results do not show the digest, so it is computed when it is written.
    sources: Option<Arc<[Source]>>,
    options: Vec<String>,
}

impl Origin {
    /// `sources` are the input's file and its imports, and `options` the words of a command line.
    pub fn new(sources: Option<Arc<[Source]>>, options: Vec<String>) -> Self {
        Self { sources, options }
    }

    /// The field `origin`.
    pub fn json(&self) -> Value {
        let input_digest = self.sources.as_deref().map(digest_of_sources);
        json!({"version": env!("CARGO_PKG_VERSION"), "input_digest": input_digest, "options": self.options})
    }

    /// The same as a comment, unless the options are the defaults.
    pub fn note(&self) -> Option<String> {
        (!self.options.is_empty()).then(|| format!("origin: {}", self.json()))
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Origin").field("options", &self.options).finish_non_exhaustive()
    }
}

/// The SHA-256 of a text, as `sha256:` and hexadecimal digits.
pub fn digest(text: &str) -> String {
    format!("sha256:{:02x}", Sha256::digest(text).iter().format(""))
}

/// The [`digest`] of an input's file and its imports.
pub fn digest_of_sources(sources: &[Source]) -> String {
    digest(&sources.iter().map(Source::text).join("\0"))
}
