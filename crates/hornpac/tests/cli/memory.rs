//! Small files take no huge memory, and the most threads that are allowed do not stall a run.
#![cfg(target_os = "linux")]

use itertools::Itertools;

use crate::process::for_all;
use crate::sandbox::{Ran, Sandbox};

fn within_4_gb(name: &str, text: &str, arguments: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox.shell(&format!("ulimit -v 4000000 && exec hornpac {arguments}"))
}

fn long_clause() -> String {
    format!("p cnf 35000 1\n{} 0\n", (1..=35_000).map(|variable| -variable).join(" "))
}

fn names(prefix: impl std::fmt::Display, count: usize) -> String {
    (0..count).map(|number| format!("{prefix}{number}")).join(", ")
}

#[test]
fn one_long_clause_is_learned() {
    let rules = within_4_gb("long.cnf", &long_clause(), "learn long.cnf --threads 2").rules();
    assert!(rules == [format!("{} -> false", (1..=35_000).join(", "))], "{} rules", rules.len());
}

#[test]
fn one_long_clause_does_not_abort_an_exact_run() {
    let command = "learn long.cnf --exact --time-limit 3 --threads 2";
    let ran = within_4_gb("long.cnf", &long_clause(), command);
    assert!(matches!(ran.code, 0 | 3), "{}", ran.err);
    assert!(ran.out.ends_with("34999, 35000 -> false\n"));
}

#[test]
fn rules_that_stand_for_too_many_clauses_are_refused() {
    let groups = "abcde".chars().map(|group| format!("at most one of {}\n", names(group, 3000)));
    let wide = format!("{} -> {}\n", names('a', 35_000), names('b', 35_000));
    for text in [groups.collect(), wide] {
        for command in ["learn big.rules --threads 2", "query big.rules a0"] {
            within_4_gb("big.rules", &text, command).exits(2).says("big.rules").says("limit");
        }
    }
}

#[test]
fn the_most_threads_give_what_one_gives() {
    let commands = ["learn data/bike.cnf", "check data/bike.cnf data/bike.rules"];
    for_all(&commands, |command| {
        let run = |threads| Sandbox::new().shell(&format!("hornpac {command} --threads {threads}"));
        let (one, most) = (run(1), run(1024));
        assert!(one.code <= 1, "{}", one.err);
        assert_eq!(most.exits(one.code).out, one.out);
    });
    let sandbox = Sandbox::new();
    sandbox.shell("hornpac sweep data/bike.cnf --seeds 3 --threads 1024 -o runs.csv").exits(0);
    assert_eq!(sandbox.read("runs.csv").lines().count(), 4);
}
