//! No output replaces a file that the run reads, a journal or a read-only file.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use itertools::Itertools;

use crate::process::for_all;
use crate::sandbox::Sandbox;

/// A command that writes a file.
#[derive(Debug)]
struct Writer {
    /// `OUT` stands for the file, unless only its folder is named.
    command: String,
    file: &'static str,
    reads: &'static [&'static str],
}

const KEPT: &str = "kept/bike_closure_strong_uniform+scales+choices_classic_e0.05_d0.05_s0.txt";

fn writers() -> Vec<Writer> {
    let mut writers = Vec::new();
    let mut add = |command: &str, outputs: &[&str], reads| {
        for output in outputs {
            let file = match *output {
                "--keep-rules kept" => KEPT,
                "--svg plots" => "plots/error.svg",
                "--save-examples OUT" => "out.csv",
                _ => "out",
            };
            writers.push(Writer { command: format!("hornpac {command} {output}"), file, reads });
        }
    };
    let (plain, learn) = (&["-o OUT"], &["-o OUT", "--trace OUT"]);
    let explore = &["-o OUT", "--save-examples OUT"];
    let reads = &["data/digraphs.csv", "data/digraphs.names", "data/digraphs.rules"];
    let options = "--project @data/digraphs.names --background data/digraphs.rules";
    add(&format!("learn data/digraphs.csv {options}"), learn, reads);
    add("learn - <data/bike.cnf", learn, &["data/bike.cnf"]);
    add("learn --exact --oracle-cmd 'python3 data/integers.py'", learn, &["data/integers.py"]);
    add(
        "learn data/digraphs.csv --resume data/digraphs.rules",
        &["--trace OUT"],
        &["data/digraphs.rules"],
    );
    add("check data/digraphs.csv data/digraphs.rules --project @data/digraphs.names", plain, reads);
    add("query data/bike.cnf <queries", plain, &["data/bike.cnf", "queries"]);
    add("diff data/bike.cnf data/bike-next.cnf", plain, &["data/bike.cnf", "data/bike-next.cnf"]);
    add("associations data/digraphs.csv", plain, &["data/digraphs.csv"]);
    let options = "--examples data/digraphs.csv --background data/digraphs.rules";
    add(&format!("explore new --variables @data/digraphs.names {options}"), explore, reads);
    add("explore new --oracle-cmd 'python3 data/integers.py'", explore, &["data/integers.py"]);
    add("explore first <replies", explore, &["first", "replies"]);
    add("merge first second", explore, &["first", "second"]);
    add("sweep data/bike.cnf --project @names", plain, &["data/bike.cnf", "names"]);
    add(
        "sweep data/bike.cnf --project @names -o new.csv",
        &["--keep-rules kept"],
        &["data/bike.cnf", "names"],
    );
    add("report runs.csv", &["-o OUT", "--svg plots"], &["runs.csv"]);
    writers
}

fn prepared() -> Sandbox {
    let sandbox = Sandbox::new();
    let journal = r#"{"format":"hornpac journal","format_version":1,"variables":["a","b"]}"#;
    for name in ["first", "second", "unrelated"] {
        sandbox.write(name, format!("{journal}\n"));
    }
    sandbox.write("runs.csv", include_str!("released/0.1.0/sweep.csv"));
    sandbox.write("queries", "belt\n");
    sandbox.write("replies", "quit\n");
    sandbox.write("names", "belt\nrack\n");
    for folder in ["kept", "plots"] {
        fs::create_dir(sandbox.path(folder)).unwrap();
    }
    sandbox
}

/// How the output leads to the file that must stay.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    Name,
    HardLink,
    Symlink,
}

impl Writer {
    fn routes(&self, victim: &str) -> Vec<Route> {
        // The examples' format is told from the ending.
        let fits = !self.file.ends_with(".csv") || victim.ends_with(".csv");
        let by_name = (self.command.contains("OUT") && fits).then_some(Route::Name);
        by_name.into_iter().chain([Route::HardLink, Route::Symlink]).collect()
    }

    fn assert_spares(&self, sandbox: &Sandbox, victim: &str, route: Route, message: &str) {
        let before = sandbox.read(victim);
        match route {
            Route::Name => {}
            Route::HardLink => {
                fs::hard_link(sandbox.path(victim), sandbox.path(self.file)).unwrap();
            }
            Route::Symlink => symlink(sandbox.path(victim), sandbox.path(self.file)).unwrap(),
        }
        let output = if route == Route::Name { victim } else { self.file };
        let ran = sandbox.shell(&self.command.replace("OUT", output));
        assert!(sandbox.read(victim) == before && sandbox.read(output) == before, "it has changed");
        // A name can be refused for its ending before the run has come to read that file.
        if route != Route::Name || !ran.err.contains("the ending can be") {
            ran.exits(2).says(message);
        }
    }
}

fn assert_all_spare(victim: &str, message: &str, prepare: impl Fn(&Sandbox) + Sync) {
    let writers = writers();
    let cases = writers.iter().flat_map(|it| it.routes(victim).into_iter().map(move |by| (it, by)));
    for_all(&cases.collect_vec(), |(writer, route)| {
        let sandbox = prepared();
        prepare(&sandbox);
        writer.assert_spares(&sandbox, victim, *route, message);
    });
}

#[test]
fn each_output_is_written_where_nothing_is_in_the_way() {
    for_all(&writers(), |writer| {
        let sandbox = prepared();
        sandbox.write(writer.file, "");
        let ran = sandbox.shell(&writer.command.replace("OUT", writer.file));
        assert!(ran.code <= 1, "{}", ran.err);
        // An exact run has no equivalence queries to trace.
        let is_silent = writer.command.contains("--exact") && writer.command.contains("--trace");
        assert!(is_silent || !sandbox.read(writer.file).is_empty(), "nothing was written");
    });
}

#[test]
fn no_output_replaces_a_file_that_the_run_reads() {
    let (writers, mut cases) = (writers(), Vec::new());
    for writer in &writers {
        for victim in writer.reads {
            cases.extend(writer.routes(victim).into_iter().map(|route| (writer, victim, route)));
        }
    }
    for_all(&cases, |(writer, victim, route)| {
        writer.assert_spares(&prepared(), victim, *route, "also an input");
    });
}

#[test]
fn no_output_replaces_a_journal() {
    assert_all_spare("unrelated", "journal", |_| ());
}

#[test]
fn no_output_replaces_a_read_only_file() {
    assert_all_spare("locked.csv", "read-only", |sandbox| {
        sandbox.write("locked.csv", "precious\n");
        fs::set_permissions(sandbox.path("locked.csv"), fs::Permissions::from_mode(0o444)).unwrap();
    });
}

#[test]
fn a_refused_first_exploration_leaves_no_journal() {
    let refused = [
        "",
        "--variables a,a",
        "--variables @missing",
        "--examples missing.csv",
        "--variables a,b --background missing.rules",
        "--variables a,b --background data/bike.rules",
        "--variables a,b --symmetry '(a,z)'",
        "--variables a,b --orbits",
        "--variables a,b --exceptions nobody",
        "--variables a,b --take-back 'a -> b'",
        "--variables a,b --about z",
        "--variables a,b -e 2",
        "--variables a,b -o nowhere/rules.txt",
        "--variables a,b -o new",
        "--variables a,b --save-examples nowhere/examples.csv",
        "--examples data/digraphs.csv --background wrong.rules",
        "--examples data/digraphs.csv -o data/digraphs.csv",
        "--oracle-cmd 'exit 1'",
        "--oracle-cmd 'python3 data/integers.py' --variables a,b",
    ];
    for_all(&refused, |options| {
        let sandbox = Sandbox::new();
        sandbox.write("wrong.rules", "acyclic -> tournament\n");
        sandbox.shell(&format!("hornpac explore new {options}")).exits(2);
        assert!(!sandbox.path("new").exists(), "a journal is left");
    });
}
