//! Every command with every slow option, through a signal, and every command through a time limit.
//!
//! None of these runs would end in hours. Linux's `/proc` tells when one is under way.
#![cfg(target_os = "linux")]

use std::fs;

use hornpac_testkit::generate::{pigeonhole, rng, rules};
use itertools::{Itertools, iproduct};
use rand::Rng;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use self::Keeps::{Anything, Notice, Rules};
use self::Slow::{Asking, Reading, Working};
use crate::process::{Running, eventually, for_all};
use crate::sandbox::{Ran, Sandbox};

/// Why a run does not end.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Slow {
    Working,
    /// Its standard input stays open, or nobody writes to a FIFO.
    Reading,
    /// Its oracle program hangs.
    Asking,
}

/// What a stopped run must have written.
#[derive(Clone, Copy, Debug)]
enum Keeps {
    /// It may have nothing to show.
    Anything,
    /// That it stopped.
    Notice,
    /// That it stopped, and at least one rule.
    Rules,
}

const CASES: &[(&str, Slow, Keeps)] = &[
    ("learn hard.cnf", Working, Rules),
    ("learn hard.cnf --exact", Working, Rules),
    ("learn hard.cnf --max-literals 3", Working, Rules),
    ("learn hard.cnf --max-literals 2 --all-pairs", Working, Rules),
    ("learn hard.cnf --complete 4", Working, Rules),
    ("learn hard.cnf --learner horn1", Working, Notice),
    ("learn hard.cnf --learner exploration", Working, Notice),
    ("learn hard.cnf --symmetry SWAP", Working, Rules),
    ("learn hard.cnf --symmetry SWAP --orbits", Working, Rules),
    ("learn hard.cnf --background hard.cnf", Working, Anything),
    ("learn hard.cnf --background false.rules", Working, Anything),
    ("learn hard.cnf --hidden", Working, Notice),
    ("learn hard.cnf --form canonical --groups", Working, Notice),
    ("learn hard.cnf --exact --resume easy.rules", Working, Rules),
    ("learn hard.cnf --resume false.rules", Working, Anything),
    ("learn data/server.cnf -e 0.00000001 --threads 2", Working, Rules),
    ("learn hard.cnf --negated", Working, Rules),
    ("learn hard.cnf --solver varisat", Working, Rules),
    ("compile hard.cnf", Working, Anything),
    ("compile hard.cnf --exact --replace", Working, Anything),
    ("learn ids.csv", Working, Anything),
    ("learn ids.csv --exact", Working, Anything),
    ("learn ids.csv --max-literals 2 --all-pairs", Working, Anything),
    ("learn dense.csv --exact --form canonical", Working, Rules),
    ("learn dense.csv --min-support 0.001", Working, Rules),
    ("learn --exact --oracle-cmd 'sh hangs.sh'", Asking, Rules),
    ("learn --exact --oracle-cmd 'sh mute.sh'", Asking, Anything),
    ("learn --oracle-cmd 'sh mute.sh' --error-rate 0.1", Asking, Anything),
    ("learn -", Reading, Anything),
    ("learn fifo", Reading, Anything),
    ("learn data/bike.cnf --project @fifo", Reading, Anything),
    ("learn data/bike.cnf --background fifo", Reading, Anything),
    ("learn data/bike.cnf --resume -", Reading, Anything),
    ("info -", Reading, Anything),
    ("info fifo", Reading, Anything),
    ("check hard.cnf false.rules", Working, Anything),
    ("check hard.cnf easy.rules", Working, Notice),
    ("check dense.csv easy.rules --eval-samples 100000000", Working, Notice),
    ("check data/bike.cnf -", Reading, Anything),
    ("check fifo data/bike.rules", Reading, Anything),
    ("query hard.cnf '-> false'", Working, Notice),
    ("query hard.cnf 1", Working, Notice),
    ("query data/bike.cnf", Reading, Anything),
    ("query fifo a", Reading, Anything),
    ("analyze hard.cnf", Working, Notice),
    ("analyze roomy.cnf --explain", Working, Notice),
    ("analyze fifo", Reading, Anything),
    ("diff hard.cnf roomy.cnf --products", Working, Notice),
    ("diff data/bike.cnf data/bike.cnf --rename fifo", Reading, Anything),
    ("diff hard.cnf roomy.cnf", Working, Anything),
    ("diff hard.cnf roomy.cnf --exact", Working, Anything),
    ("diff roomy.cnf hard.cnf --max-literals 3", Working, Anything),
    ("diff data/bike.cnf -", Reading, Anything),
    ("diff fifo data/bike.cnf", Reading, Anything),
    ("associations dense.csv --min-support 0.001", Working, Rules),
    ("apply data/digraphs.rules -", Reading, Anything),
    ("apply fifo data/digraphs.csv", Reading, Anything),
    ("query data/digraphs.csv rooted --scaling fifo", Reading, Anything),
    ("datalog edges.tsv -k 3", Working, Anything),
    ("datalog classes.tsv", Working, Rules),
    ("datalog classes.tsv -e 0.000001", Working, Notice),
    ("axioms classes.tsv --depth 0", Working, Rules),
    ("axioms classes.tsv --depth 0 -e 0.000001", Working, Notice),
    ("datalog fifo", Reading, Anything),
    ("datalog - --closed", Reading, Anything),
    ("axioms fifo", Reading, Anything),
    ("axioms data/pond.ttl --ontology fifo", Reading, Anything),
    ("axioms --expert data/pond.ttl --attributes @fifo", Reading, Anything),
    ("explore new.jsonl --relations r/2", Reading, Anything),
    ("associations -", Reading, Anything),
    ("associations fifo", Reading, Anything),
    ("explore new.jsonl --variables a,b", Reading, Anything),
    ("explore new.jsonl --examples fifo", Reading, Anything),
    ("explore new.jsonl --variables @fifo", Reading, Anything),
    ("explore new.jsonl --oracle-cmd 'sh hangs.sh'", Asking, Rules),
    ("explore new.jsonl --oracle-cmd 'sh mute.sh' -e 0.1", Asking, Anything),
    ("explore hard.jsonl", Working, Anything),
    ("merge hard.jsonl other.jsonl", Working, Anything),
    ("merge other.jsonl fifo", Reading, Anything),
    ("merge - other.jsonl", Reading, Anything),
    ("sweep hard.cnf --learner closure,horn1 -o runs.csv", Working, Anything),
    ("sweep hard.cnf --exact --keep-rules kept --form canonical -o runs.csv", Working, Anything),
    ("sweep ids.csv -o runs.csv", Working, Anything),
    ("sweep fifo -o runs.csv", Reading, Anything),
    ("report -", Reading, Anything),
    ("report fifo", Reading, Anything),
];

const HOLES: i32 = 16;

/// A program and a child of it, both deaf to polite signals.
const HANG: &str = "trap '' INT TERM HUP; sleep 600 & echo $$ $! >pids.new; mv pids.new pids; wait";

/// Exploration first asks `-> false`, and then `-> a`.
const OPENING: &str = r#"echo '{"protocol": 1, "variables": ["a", "b", "c"]}'
read q; echo '{"holds": false, "counterexample": ["a"]}'
read q; echo '{"holds": true}'
read q
"#;

/// The text of each file that the cases name.
fn files() -> Vec<(&'static str, String)> {
    let hard = pigeonhole(HOLES);
    let mut roomy = pigeonhole(HOLES);
    roomy.clauses.remove(0);
    let header = json!({"format": "hornpac journal", "format_version": 1, "variables": ["a"]});
    let background = hard.clauses.iter().map(|clause| {
        let side = |sign: i32| clause.iter().map(|it| it * sign).filter(|it| *it > 0).collect_vec();
        format!("{}\n", json!({"entry": "background", "premise": side(-1), "one_of": side(1)}))
    });
    let ids = (0..12_000)
        .map(|row| format!("colour{},id{},size{}\n", row / 2 % 7, row / 2, row / 2 % 11));
    let mut random = rng(1);
    // A row lacks the variables of some random rules.
    let rows = (0..300).map(|_| {
        let lacks = rules(&mut random, 100, 12);
        let has = |column| !lacks.iter().any(|rule| rule.variables().contains(&column));
        (0..100).map(has).collect_vec()
    });
    let rows = rows.collect_vec();
    let dense = rows.iter().map(|row| row.iter().map(|&has| u8::from(has)).join(",") + "\n");
    let classes = iproduct!(0..300, 0..100).filter(|&(row, column)| rows[row][column]);
    let classes = classes.map(|(row, column)| format!("i{row}\trdf:type\tc{column}\n"));
    let edges = iproduct!(0..60, 0..12, 0..60).filter(|_| random.random_bool(0.6));
    let edges = edges.map(|(from, role, to)| format!("i{from}\tr{role}\ti{to}\n"));
    let columns = (1..=100).map(|column| format!("x{column}")).join(",");
    vec![
        ("hard.cnf", hard.dimacs()),
        ("roomy.cnf", roomy.dimacs()),
        ("false.rules", "-> false\n".into()),
        ("easy.rules", format!("1, {} -> false\n", HOLES + 1)),
        ("ids.csv", format!("colour,id,size\n{}", ids.collect::<String>())),
        ("dense.csv", format!("{columns}\n{}", dense.collect::<String>())),
        ("classes.tsv", classes.collect()),
        ("edges.tsv", edges.collect()),
        ("hard.jsonl", format!("{header}\n{}", background.collect::<String>())),
        ("other.jsonl", format!("{header}\n")),
        ("hangs.sh", format!("{OPENING}{HANG}")),
        ("mute.sh", HANG.into()),
    ]
}

#[derive(Clone, Copy, Debug)]
enum Stop {
    TimeLimit,
    Signal(Signal),
}

#[derive(Debug)]
struct Case {
    command: &'static str,
    slow: Slow,
    keeps: Keeps,
    stop: Stop,
}

/// The fields of `/proc/PID/stat` from the state on.
fn stat(pid: Pid) -> Option<Vec<String>> {
    let text = fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
    Some(text.rsplit_once(')')?.1.split_whitespace().map(String::from).collect())
}

/// Hundredths of a second on the processor.
fn ticks(pid: Pid) -> u32 {
    stat(pid).map_or(0, |fields| fields[11..13].iter().map(|it| it.parse::<u32>().unwrap()).sum())
}

fn is_alive(pid: Pid) -> bool {
    stat(pid).is_some_and(|fields| fields[0] != "Z")
}

/// Whether hornpac has the signal in a mask of `/proc/PID/status`.
fn has(pid: Pid, mask: &str, signal: Signal) -> bool {
    let path = format!("/proc/{}/status", pid.as_raw_nonzero());
    let status = fs::read_to_string(path).unwrap_or_default();
    let bits = status.lines().find_map(|line| line.strip_prefix(mask));
    let bits = bits.map_or(0, |bits| u64::from_str_radix(bits.trim(), 16).unwrap());
    status.starts_with("Name:\thornpac") && bits >> (signal.as_raw() - 1) & 1 == 1
}

/// Fails if the oracle program or its child is left, and then ends them.
fn assert_no_survivor(sandbox: &Sandbox) {
    let pids = sandbox.read("pids");
    let pids = pids.split_whitespace().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap());
    if !eventually(|| !pids.clone().any(is_alive)) {
        for pid in pids.filter(|pid| is_alive(*pid)) {
            let _ = kill_process(pid, Signal::KILL);
        }
        panic!("the oracle program survived");
    }
}

impl Case {
    /// `None` if the case cannot be stopped in this way.
    fn exit_code(&self) -> Option<i32> {
        match (self.stop, self.command.split(' ').next().unwrap()) {
            (Stop::Signal(signal), _) => Some(128 + signal.as_raw()),
            (Stop::TimeLimit, "report") => None,
            // A sweep's limit is for each run, and a stopped run is a row.
            (Stop::TimeLimit, "sweep") => (self.slow == Working).then_some(0),
            (Stop::TimeLimit, _) => Some(3),
        }
    }

    fn signal(&self, sandbox: &Sandbox, running: &mut Running, signal: Signal, patience: u32) {
        let pid = running.pid();
        let is_under_way = || match self.slow {
            Working => ticks(pid) >= 10 * patience,
            Reading => stat(pid).is_some_and(|fields| fields[0] == "S"),
            Asking => sandbox.path("pids").exists(),
        };
        let is_ready = || has(pid, "SigCgt:", signal) && is_under_way();
        assert!(eventually(|| running.has_ended() || is_ready()), "the signal is never caught");
        assert!(!running.has_ended(), "it ended by itself: {}", sandbox.read(".err"));
        kill_process(pid, signal).unwrap();
    }

    /// Stops a run after a time that grows with `patience`.
    fn run(&self, sandbox: &Sandbox, patience: u32) -> Ran {
        let swap = (1..=HOLES).map(|hole| format!("({hole},{})", hole + HOLES)).join("");
        let command = self.command.replace("SWAP", &format!("'{swap}'"));
        // The tests themselves may have been started with signals ignored.
        let script = format!("mkfifo fifo; exec env --default-signal hornpac {command}");
        let running = match self.stop {
            Stop::TimeLimit => {
                sandbox.start(&format!("{script} --time-limit {}", 0.5 * f64::from(patience)))
            }
            Stop::Signal(signal) => {
                let mut running = sandbox.start(&script);
                self.signal(sandbox, &mut running, signal, patience);
                running
            }
        };
        running.finish()
    }

    fn is_kept(&self, out: &str) -> bool {
        let has_rule = out.lines().any(|line| !line.starts_with(['#', '%']));
        match self.keeps {
            Anything => true,
            Notice => out.contains("stopped"),
            Rules => out.get(1..9) == Some(" stopped") && has_rule,
        }
    }

    fn test(&self, files: &[(&str, String)]) {
        // A busy machine may stop a run before it has found anything, so that gets longer tries.
        for patience in [1, 4, 16] {
            let sandbox = Sandbox::new();
            for (name, text) in files.iter().filter(|(name, _)| self.command.contains(name)) {
                sandbox.write(name, text);
            }
            let ran = self.run(&sandbox, patience);
            let has_hung = sandbox.path("pids").exists();
            if has_hung {
                assert_no_survivor(&sandbox);
            }
            let out = ran.exits(self.exit_code().unwrap()).out;
            assert!(!matches!(out.get(1..5), Some(" exa" | " pac")), "{out}");
            if self.is_kept(&out) && has_hung == (self.slow == Asking) {
                return;
            }
        }
        panic!("what it had found was not written");
    }
}

#[test]
fn every_slow_run_obeys_a_signal_and_each_kind_the_time_limit() {
    let case = |&(command, slow, keeps), stop| Case { command, slow, keeps, stop };
    // All signals fire the same `Cancel`, so they take turns.
    let signals = [Signal::INT, Signal::TERM, Signal::HUP].into_iter().cycle();
    let signalled = CASES.iter().zip(signals).map(|(row, signal)| case(row, Stop::Signal(signal)));
    let kinds =
        CASES.iter().unique_by(|(command, slow, _)| (command.split(' ').next(), *slow as u8));
    let cases = signalled.chain(kinds.map(|row| case(row, Stop::TimeLimit)));
    let files = files();
    for_all(&cases.filter(|case| case.exit_code().is_some()).collect_vec(), |case| {
        case.test(&files);
    });
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    for (parent, signal) in [("exec nohup", Signal::HUP), ("trap '' INT; exec", Signal::INT)] {
        let sandbox = Sandbox::new();
        let mut running = sandbox.start(&format!("{parent} hornpac query data/bike.cnf"));
        let pid = running.pid();
        let mut input = running.child.stdin.take().unwrap();
        let is_waiting = || stat(pid).is_some_and(|fields| fields[0] == "S");
        assert!(eventually(|| has(pid, "SigCgt:", Signal::TERM) && is_waiting()));
        assert!(has(pid, "SigIgn:", signal));
        kill_process(pid, signal).unwrap();
        std::io::Write::write_all(&mut input, b"belt -> hub_gears\n").unwrap();
        drop(input);
        assert!(running.finish().exits(0).out.contains("belt -> hub_gears"));
    }
}
