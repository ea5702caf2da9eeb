//! Results on their way to Python.

use std::path::PathBuf;

use hornpac::tasks::{self, Context, Ending, Error};
use hornpac::{Rule, VarSet};
use hornpac_formats::{Format, Vocabulary};
use pyo3::prelude::*;

use crate::errors::{failure, spelled};

fn parse(format: &str) -> PyResult<Format> {
    format.parse().map_err(|_| failure(&Error::Invalid(format!("there is no format `{format}`"))))
}

/// What a command has found.
#[pyclass(frozen, module = "hornpac._native")]
pub(crate) struct Findings {
    findings: Box<dyn tasks::Findings + Send + Sync>,
    context: Context,
}

impl Findings {
    pub(crate) fn new(findings: Box<dyn tasks::Findings + Send + Sync>, context: &Context) -> Self {
        Self { findings, context: context.for_next_result() }
    }
}

#[pymethods]
impl Findings {
    /// Them in a format.
    fn render(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let (format, mut text) = (parse(format)?, Vec::new());
        py.detach(|| self.findings.write(format, &mut text))
            .map_err(|cause| failure(&Error::Invalid(cause.to_string())))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// Writes `text` to a file, unless the run has read that.
    fn save(&self, py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
        let write = || {
            self.context.for_next_result().output(path)?.write(|out| out.write_all(text.as_bytes()))
        };
        py.detach(write).map_err(|error| failure(&error))
    }

    /// The format that a file's ending stands for. It fails on one that no result has.
    #[staticmethod]
    fn format_of(ending: &str) -> PyResult<Option<String>> {
        match Format::of_ending(ending) {
            None if Format::is_named_by(ending) => {
                Err(failure(&Error::Invalid(format!("this result has no .{ending} form"))))
            }
            format => Ok(format.map(|format| format.to_string())),
        }
    }

    /// Whether the command would exit with 0.
    fn is_ok(&self) -> bool {
        self.findings.ending() == Ending::Done
    }

    /// What a person should be told beside them.
    fn summary(&self) -> Vec<String> {
        self.findings.summary().iter().map(|line| spelled(line)).collect()
    }

    /// The warnings about the input and the result.
    fn warnings(&self) -> Vec<String> {
        self.findings.warnings().iter().map(|line| spelled(line)).collect()
    }
}

/// Rules, ready for forward chaining.
#[pyclass(frozen, module = "hornpac._native")]
pub(crate) struct Theory {
    vocabulary: Vocabulary,
    theory: hornpac::Theory,
}

impl Theory {
    fn find(vocabulary: &Vocabulary, names: &[String]) -> PyResult<Vec<usize>> {
        names
            .iter()
            .map(|name| vocabulary.named(name).map_err(|error| failure(&error.into())))
            .collect()
    }
}

#[pymethods]
impl Theory {
    #[new]
    fn new(
        variables: Vec<String>,
        rules: Vec<(Vec<String>, Option<Vec<String>>)>,
        negated: bool,
    ) -> PyResult<Self> {
        let vocabulary = Vocabulary::new(variables.into_iter().map(Some));
        let n = vocabulary.len();
        let mut theory = if negated && n.is_multiple_of(2) {
            hornpac::Theory::of_literals(n / 2)
        } else {
            hornpac::Theory::new(n)
        };
        for (premise, conclusion) in rules {
            let conclusion = conclusion.map(|side| Self::find(&vocabulary, &side)).transpose()?;
            theory.push(Rule::with_conclusion(Self::find(&vocabulary, &premise)?, conclusion));
        }
        Ok(Self { vocabulary, theory })
    }

    /// All that follows from `names`, or `None` for false.
    fn closure(&self, names: Vec<String>) -> PyResult<Option<Vec<&str>>> {
        let set = VarSet::of(self.vocabulary.len(), Self::find(&self.vocabulary, &names)?);
        Ok(self
            .theory
            .closure(&set)
            .map(|closure| closure.iter().map(|variable| self.vocabulary.name(variable)).collect()))
    }
}
