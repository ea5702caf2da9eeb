//! `-` is a standard stream everywhere, and a stream that has a path is appended to.
#![cfg(unix)]

use itertools::Itertools;

use crate::process::for_all;
use crate::sandbox::Sandbox;

fn prepared() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("first.jsonl", include_str!("released/0.1.0/person.jsonl"));
    sandbox.write("second.jsonl", include_str!("released/0.1.0/person.jsonl"));
    sandbox.write("runs.csv", include_str!("released/0.1.0/sweep.csv"));
    sandbox
}

/// Commands that end in an option for an output, and a part of what they write there.
const OUTPUTS: &[(&str, &str)] = &[
    ("learn data/bike.cnf -o", "belt -> hub_gears"),
    ("learn data/bike.cnf -o rules.txt --trace", "{\""),
    ("check data/digraphs.csv data/digraphs.rules -o", "valid"),
    ("query data/bike.cnf belt -o", "hub_gears"),
    ("diff data/bike.cnf data/bike.cnf --format json -o", "format_version"),
    ("associations data/digraphs.csv -o", "rooted"),
    ("explore first.jsonl -o", "d -> a, b, e"),
    ("merge first.jsonl second.jsonl -o", "d -> "),
    ("sweep data/bike.cnf -o", "data/bike.cnf,closure"),
    ("report runs.csv -o", "<h2>"),
];

#[test]
fn a_stream_that_is_named_by_its_path_is_appended_to() {
    let streams = ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log"];
    let cases = OUTPUTS.iter().cartesian_product(streams).collect_vec();
    for_all(&cases, |((command, part), stream)| {
        let sandbox = prepared();
        sandbox.write("log", "earlier\n");
        sandbox.shell(&format!("hornpac -q {command} {stream}")).exits(0);
        let log = sandbox.read("log");
        assert!(log.starts_with("earlier\n") && log.contains(part), "{log}");
    });
}

#[test]
fn a_dash_is_standard_output() {
    let examples = [
        ("explore first.jsonl -o rules.txt --save-examples", "all,1,1,1,1,1"),
        ("merge first.jsonl second.jsonl -o rules.txt --save-examples", ",1,1,1,1,1"),
    ];
    for_all(&[OUTPUTS, &examples].concat(), |(command, part)| {
        let sandbox = prepared();
        let out = sandbox.shell(&format!("hornpac {command} -")).exits(0).out;
        assert!(out.contains(part) && !sandbox.path("-").exists(), "{out}");
    });
}

#[test]
fn a_dash_is_standard_input() {
    let inputs = [
        ("learn IN", "data/bike.cnf"),
        ("learn data/digraphs.csv --project @IN", "data/digraphs.names"),
        ("learn data/digraphs.csv --exact --background IN", "data/digraphs.rules"),
        ("learn data/digraphs.csv --exact --resume IN", "data/digraphs.rules"),
        ("check data/digraphs.csv IN --format json", "data/digraphs.rules"),
        ("query IN belt", "data/bike.cnf"),
        ("associations IN --input-format csv", "data/digraphs.csv"),
        ("merge IN second.jsonl --format csv", "first.jsonl"),
        ("report IN", "runs.csv"),
    ];
    for_all(&inputs, |(command, file)| {
        let sandbox = prepared();
        sandbox.write("-", "\0 a decoy");
        let piped = sandbox.shell(&format!("cat {file} | hornpac {}", command.replace("IN", "-")));
        assert_eq!(piped.rules(), sandbox.run(&command.replace("IN", file)).rules());
    });
}

#[test]
fn a_dash_is_refused_where_no_stream_will_do() {
    let refused = [
        "explore - --variables a,b",
        "sweep data/bike.cnf -o new.csv --keep-rules -",
        "report runs.csv --svg -",
        "check - - <data/bike.cnf",
        "diff - - <data/bike.cnf",
        "query - <data/bike.cnf",
        "learn - --background - <data/bike.cnf",
        "learn - --project @- <data/bike.cnf",
        "learn - --resume - <data/bike.cnf",
        "merge - - <first.jsonl",
        "report - - <runs.csv",
    ];
    for_all(&refused, |command| {
        let sandbox = prepared();
        sandbox.shell(&format!("hornpac {command}")).exits(2);
        assert!(!sandbox.path("-").exists(), "there is a file called -");
    });
}
