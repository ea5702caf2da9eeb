//! What earlier versions wrote still opens.
//!
//! Each folder was made from `data/` by the version that it is named after. Never write those files
//! again: add a later version's beside.

mod second;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use hornpac_formats::{RuleFile, Source};
use itertools::Itertools;

use crate::sandbox::{Sandbox, root};

fn with_files(version: &str) -> Sandbox {
    let (sandbox, folder) = (Sandbox::new(), root().join("crates/hornpac/tests/cli/released"));
    for file in fs::read_dir(folder.join(version)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), sandbox.path("").join(file.file_name())).unwrap();
    }
    sandbox
}

/// Each rule as its names, so that the order of the variables does not matter.
fn named_rules(sandbox: &Sandbox, name: &str) -> BTreeSet<[BTreeSet<String>; 2]> {
    let file = RuleFile::read(&Source::open(&sandbox.path(name)).unwrap()).unwrap();
    assert!(file.warnings.is_empty(), "{name}: {:?}", file.warnings);
    let names = |side: &[usize]| side.iter().map(|&it| file.vocabulary.name(it).into()).collect();
    let sides =
        |rule: &hornpac::Rule| [rule.premise(), rule.conclusion().unwrap_or(&[])].map(names);
    file.rules.iter().map(sides).collect()
}

#[test]
fn rule_files_open_whole() {
    let sandbox = with_files("0.1.0");
    for (stem, input, count) in [
        ("bike", "data/bike.cnf", 18),
        ("odd", "odd-names.cnf", 18),
        ("supports", "data/digraphs.csv", 8),
    ] {
        let text = named_rules(&sandbox, &format!("{stem}.txt"));
        assert_eq!(text.len(), count);
        for ending in ["txt", "json", "cnf", "csv"] {
            let file = format!("{stem}.{ending}");
            // DIMACS has a clause for each conclusion.
            assert!(ending == "cnf" || named_rules(&sandbox, &file) == text, "{file}");
            let checked =
                sandbox.run(&format!("check {input} {file} --format json")).exits(0).json();
            assert!(checked["precision"] == 1.0 && checked["recall"] == 1.0, "{file}: {checked}");
        }
    }
    let names: BTreeSet<_> =
        named_rules(&sandbox, "odd.txt").into_iter().flatten().flatten().collect();
    for name in ["=city, \"old\"", "a -> b", "false", "#größe", "7", "-rack's <b>"] {
        assert!(names.contains(name), "{name}");
    }
}

#[test]
fn a_group_opens_as_its_pairs() {
    let sandbox = with_files("0.1.0");
    assert!(sandbox.read("groups.txt").contains("at most one of city, touring, mountain"));
    sandbox.run("learn data/bike.cnf --max-literals 2 --all-pairs -o pairs.txt").exits(0);
    assert_eq!(named_rules(&sandbox, "groups.txt"), named_rules(&sandbox, "pairs.txt"));
}

fn rows(sandbox: &Sandbox) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(sandbox.path("sweep.csv")).unwrap().deserialize().try_collect().unwrap()
}

#[test]
fn a_sweep_is_reported_and_goes_on_with_its_old_rows() {
    let sandbox = with_files("0.1.0");
    let old = rows(&sandbox);
    assert!(old.len() == 5 && old.iter().all(|row| row["version"] == "0.1.0"));
    sandbox.run("report sweep.csv").exits(0).says("Reported on 5 runs");

    let grid = "data/bike.cnf data/digraphs.csv -e 0.3,0.1 --learner closure,horn1 --seeds 3";
    let command = format!("sweep {grid} -o sweep.csv");
    sandbox.run(&command).exits(0).says("24 of 24 runs, 19 of them new");
    // A later version may add columns.
    let is_old = |row: &BTreeMap<String, String>| {
        old.iter().any(|old| old.iter().all(|(column, value)| row.get(column) == Some(value)))
    };
    let (kept, new): (Vec<_>, Vec<_>) = rows(&sandbox).into_iter().partition(is_old);
    assert_eq!([kept.len(), new.len()], [5, 19]);
    assert!(new.iter().all(|row| row["version"] == env!("CARGO_PKG_VERSION")));

    sandbox.run(&command).exits(0).says("0 of them new");
    sandbox.run("report sweep.csv").exits(0).says("Reported on 24 runs");
}

#[test]
fn the_journals_hold_every_kind_of_entry() {
    let sandbox = with_files("0.1.0");
    let text = sandbox.read("person.jsonl") + &sandbox.read("voted.jsonl");
    let kinds = "yes no unknown skipped example exception except background symmetry voting error_rate undo";
    for kind in kinds.split(' ') {
        assert!(text.contains(&format!("\n{{\"entry\":\"{kind}\"")), "{kind}");
    }
}

#[test]
fn a_persons_journal_opens_whole_and_goes_on() {
    let sandbox = with_files("0.1.0");
    let before = sandbox.read("person.jsonl");
    let ran =
        sandbox.run("explore person.jsonl --save-examples examples.csv").says("b, c -> a, d, e");
    assert_eq!(ran.out.matches("# open question: ").count(), 5, "{}", ran.out);
    assert!(ran.out.contains("# exception: odd one breaks"));
    assert!(ran.out.contains("# exception: rebel breaks d -> a, b, c, e"));
    assert_eq!(ran.rules(), ["d -> a, b, e"]);
    let examples = sandbox.read("examples.csv");
    let names = examples.lines().skip(1).map(|line| line.split(',').next().unwrap());
    assert_eq!(names.collect_vec(), ["first", "all", "vague", "just e"]);

    let ran = sandbox.pipe("y\ny\ny\n", "explore person.jsonl --reopen").says("3 questions");
    assert!(ran.out.starts_with("# exact"));
    let rules = ["d -> a, e", "a, c -> d", "a, e -> b", "b, c -> a", "b, e -> a", "c, e -> a"];
    assert_eq!(ran.rules(), rules);
    assert!(sandbox.read("person.jsonl").starts_with(&before));
}

#[cfg(unix)]
#[test]
fn a_program_goes_on_with_a_journal_that_a_person_began() {
    let (sandbox, oracle) = (with_files("0.1.0"), crate::sandbox::digraph_oracle());
    let before = sandbox.read("begun.jsonl");
    assert_eq!(sandbox.run("explore begun.jsonl").rules(), ["transitive -> acyclic"]);
    let rules = sandbox.run(&format!("explore begun.jsonl {oracle}")).rules();
    assert_eq!(rules, crate::tables::THEOREMS);
    assert!(sandbox.read("begun.jsonl").starts_with(&before));
}

#[cfg(unix)]
#[test]
fn a_program_of_protocol_1_works_and_its_votes_still_count() {
    let (sandbox, oracle) = (with_files("0.1.0"), "--oracle-cmd 'python3 protocol1.py'");
    let rules = [
        "perfect -> even, triangular",
        "even, odd -> false",
        "prime, square -> false",
        "prime, triangular -> odd",
        "square, perfect -> false",
    ];
    assert_eq!(sandbox.run(&format!("learn --exact {oracle}")).rules(), rules);
    assert!(sandbox.run("explore voted.jsonl").out.starts_with("# pac"));
    let command = format!("explore voted.jsonl {oracle} --error-rate");
    assert_eq!(sandbox.run(&format!("{command} 0.1")).says(" 0 questions").rules(), rules);
    sandbox.run(&format!("{command} 0.2")).exits(2).says("not safe at 0.2");
}
