//! Running the binary in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The option that makes the program for directed graphs the oracle.
pub fn digraph_oracle() -> String {
    let script = root().join("scripts/digraphs.py");
    format!("--oracle-cmd \"python3 '{}' serve\"", script.display())
}

/// A temporary folder that holds a copy of `data/`.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::create_dir(sandbox.path("data")).unwrap();
        for file in fs::read_dir(root().join("data")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), sandbox.path("data").join(file.file_name())).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Writes OWL with its prefixes, in the functional syntax or in Turtle as the name ends.
    pub fn write_owl(&self, name: &str, axioms: &str) {
        let prefixes = "@prefix : <urn:t#> . @prefix owl: <http://www.w3.org/2002/07/owl#> . \
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .";
        if name.ends_with(".ofn") {
            self.write(name, format!("Prefix(:=<urn:t#>) Ontology(\n{axioms}\n)\n"));
        } else {
            self.write(name, format!("{prefixes}\n{axioms}\n"));
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `hornpac` with arguments that are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hornpac"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Ran {
        self.write("stdin", input);
        self.command(arguments)
            .stdin(fs::File::open(self.path("stdin")).unwrap())
            .output()
            .unwrap()
            .into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        assert!(self.err.contains(message), "{}", self.err);
        self
    }

    /// The lines of text output without notes.
    #[track_caller]
    pub fn rules(self) -> Vec<String> {
        let out = self.exits(0).out;
        let lines = out.lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| line.split("  # support").next().unwrap().to_owned()).collect()
    }

    /// The same for Datalog and axioms, without their supports.
    #[track_caller]
    pub fn sentences(self) -> Vec<String> {
        let out = self.exits(0).out;
        let lines = out.lines().filter(|line| !line.starts_with(['#', '%']));
        lines.map(|line| line.split("  ").next().unwrap().to_owned()).collect()
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}
