//! `sweep` and `report`.

use std::collections::BTreeMap;

use hornpac_testkit::generate::{pigeonhole, product_family};
use itertools::Itertools;

use crate::sandbox::Sandbox;

const GRID: &str = "data/bike.cnf data/server.cnf -e 0.3,0.1 --learner closure,horn1 --seeds 3";

type Row = BTreeMap<String, String>;

/// The rows of a sweep file, without their times.
fn rows(sandbox: &Sandbox, file: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(sandbox.path(file)).unwrap();
    let mut rows: Vec<Row> = reader.deserialize().try_collect().unwrap();
    rows.iter_mut().for_each(|row| drop(row.remove("seconds").unwrap()));
    rows
}

fn sweep(sandbox: &Sandbox, arguments: &str, file: &str) -> Vec<Row> {
    sandbox.run(&format!("sweep {arguments} -o {file}")).exits(0);
    rows(sandbox, file)
}

#[test]
fn any_row_can_be_replayed_and_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("big.cnf", product_family(40, 2).dimacs());
    let grid =
        "big.cnf data/bike.cnf --learner closure,horn1 --guarantee weak,strong --seed 5 -e 0.2";
    let kept = "--complete 0 --keep-rules kept --format json --form canonical";
    for row in sweep(&sandbox, &format!("{grid} {kept}"), "runs.csv") {
        let flags = ["learner", "guarantee", "distribution", "bound", "epsilon", "delta", "seed"];
        let flags = flags.map(|flag| format!("--{flag} {}", row[flag])).join(" ");
        let (input, command) = (&row["input"], &row["command"]);
        let replay =
            sandbox.run(&format!("{command} {input} {flags} --format json --form canonical"));
        let stem = if input == "big.cnf" { "big" } else { "bike" };
        let (learner, guarantee) = (&row["learner"], &row["guarantee"]);
        let file = format!(
            "kept/{stem}_{learner}_{guarantee}_uniform+scales+choices_classic_e0.2_d0.05_s5.json"
        );
        assert_eq!(replay.out, sandbox.read(&file));
        assert_eq!(replay.json()["counts"]["samples"].to_string(), row["samples"]);

        let checked = sandbox.run(&format!("check {input} {file} --seed 5 --format json")).json();
        let errors = ["uniform", "scales", "choices"]
            .map(|d| checked["errors"][d][guarantee]["value"].as_f64().unwrap());
        assert_eq!(row["error"].parse(), Ok(errors[0].max(errors[1]).max(errors[2])));
        assert_eq!(row["error_choices"].parse(), Ok(errors[2]));
        assert_eq!(row["precision"].parse().ok(), checked["precision"].as_f64());
        assert_eq!(row["error_kind"], if stem == "big" { "estimated" } else { "exact" });
    }
}

#[test]
fn a_sweep_goes_on_from_any_byte_of_its_file() {
    let sandbox = Sandbox::new();
    let whole = sweep(&sandbox, GRID, "whole.csv");
    assert_eq!(whole.len(), 24);
    let text = sandbox.read("whole.csv");
    // Rows are saved in the order in which they finish.
    let (header, lines) = text.split_once('\n').unwrap();
    let text = format!("{header}\n{}\n", lines.lines().rev().join("\n"));
    for length in [0, 9, header.len(), header.len() + 1, 1000, 3333, text.len() - 9, text.len() - 1]
    {
        sandbox.write("cut.csv", &text[..length]);
        assert_eq!(sweep(&sandbox, GRID, "cut.csv"), whole, "cut after {length} bytes");
    }
    sandbox.run(&format!("sweep {GRID} -o cut.csv")).says("24 of 24 runs, 0 of them new");
}

#[test]
fn a_killed_sweep_loses_nothing() {
    let (sandbox, grid) = (Sandbox::new(), "data/server.cnf --learner horn1 -e 0.01 --seeds 60");
    let mut child =
        sandbox.command(&format!("sweep {grid} --threads 2 -o killed.csv")).spawn().unwrap();
    while sandbox.path("killed.csv").metadata().map_or(0, |file| file.len()) < 1500 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let saved = sandbox.read("killed.csv");
    assert_eq!(
        sweep(&sandbox, grid, "killed.csv"),
        sweep(&sandbox, &format!("{grid} --threads 1"), "calm.csv")
    );
    // The times show that the saved rows were not run again.
    assert!(saved.lines().all(|line| sandbox.read("killed.csv").contains(line)));
}

#[test]
fn shards_make_up_the_whole() {
    let sandbox = Sandbox::new();
    let shards = (1..=5)
        .flat_map(|k| sweep(&sandbox, &format!("{GRID} --shard {k}/5"), &format!("{k}.csv")));
    let whole = sweep(&sandbox, GRID, "whole.csv");
    assert_eq!(shards.sorted().collect_vec(), whole.into_iter().sorted().collect_vec());
    let page = sandbox.run("report 1.csv 2.csv 3.csv 4.csv 5.csv 1.csv").says("left out 5 runs");
    page.says("Reported on 24 runs");
}

#[test]
fn it_adds_to_nothing_but_its_own_rows() {
    let sandbox = Sandbox::new();
    sweep(&sandbox, "data/bike.cnf --seeds 2", "runs.csv");
    assert_eq!(sweep(&sandbox, "data/bike.cnf --seeds 3", "runs.csv").len(), 3);
    sandbox.write("notes.csv", "a,b\n1,2\n");
    let refuse = |arguments: &str, file: &str, message: &str| {
        let before = sandbox.read(file);
        sandbox.run(&format!("sweep data/bike.cnf {arguments} -o {file}")).exits(2).says(message);
        assert_eq!(sandbox.read(file), before);
    };
    refuse("", "notes.csv", "holds something else");
    refuse("--seeds 2", "runs.csv", "line 4 does not belong");
    refuse("--seeds 3 --complete 0", "runs.csv", "not `learn --complete=0`");
    let lock = std::fs::File::open(sandbox.path("runs.csv")).unwrap();
    lock.lock().unwrap();
    refuse("--seeds 3", "runs.csv", "another sweep");
    lock.unlock().unwrap();
    sandbox.write("data/bike.cnf", sandbox.read("data/bike.cnf").replace("-8 -4 0", "-8 4 0"));
    refuse("--seeds 3", "runs.csv", "data/bike.cnf has changed");
}

#[test]
fn mistakes_are_reported_before_the_first_run() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    for (arguments, message) in [
        ("-e 0.1,2 -o r.csv", "between 0 and 1"),
        ("-e 0.1,1e-300 -o r.csv", "more than the limit"),
        ("-e 0.1,0.10 -o r.csv", "has 0.1 twice"),
        ("-e 0.1,0.2 --seeds 999999 -o r.csv", "more than the limit"),
        ("--shard 0/2 -o r.csv", "from 1 to N"),
        ("missing.cnf -o r.csv", "missing.cnf"),
        ("-o nowhere/r.csv", "cannot write"),
        ("--keep-rules hard.cnf -o r.csv", "cannot write"),
    ] {
        sandbox.run(&format!("sweep hard.cnf {arguments}")).exits(2).says(message);
        assert!(!sandbox.path("r.csv").exists());
    }
}

#[test]
fn a_run_that_reaches_the_time_limit_is_a_row() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    let rows = sweep(&sandbox, "hard.cnf --seeds 3 --time-limit 0.1", "runs.csv");
    assert_eq!(
        rows.iter().map(|row| [&row["status"], &row["error"]]).collect_vec(),
        [["stopped", ""]; 3]
    );
    assert!(sandbox.run("report runs.csv").exits(0).out.contains("not measured in time"));
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("=1+1&amp;.cnf", "c 1 <b>\nc 2 y\np cnf 2 1\n-1 2 0\n");
    let rows = sweep(&sandbox, "'=1+1&amp;.cnf' --project '<b>'", "runs.csv");
    assert_eq!(
        [&rows[0]["input"], &rows[0]["command"]],
        ["'=1+1&amp;.cnf", "learn --project='<b>'"]
    );
    let page = sandbox.run("report runs.csv --svg plots").exits(0).out;
    assert!(
        page.contains("<h2>=1+1&amp;amp;.cnf")
            && page.contains("&lt;b&gt;")
            && !page.contains("<b>")
    );
    assert!(sandbox.read("plots/error.svg").contains("=1+1&amp;amp;.cnf"));
}

#[test]
fn a_report_names_what_is_wrong_with_a_file() {
    let sandbox = Sandbox::new();
    sweep(&sandbox, "data/bike.cnf --seeds 2", "runs.csv");
    let (text, report) = (sandbox.read("runs.csv"), |text: &str| sandbox.pipe(text, "report -"));
    assert_eq!(report(text.replace(',', ";").trim_end()).exits(0).out, report(&text).out);
    report(&text[..text.len() - 9]).says(":3: left out a row that is cut off").exits(0);
    report(&text.replace(",0.05,0.05,1,", ",x,0.05,1,")).exits(2).says(":3: `x` in column epsilon");
    report("a,b\n1,2\n").exits(2).says("no sweep file");
}

const RELEASED: &str = include_str!("released/0.1.0/sweep.csv");
const RELEASED_GRID: &str =
    "data/bike.cnf data/digraphs.csv -e 0.3,0.1 --learner closure,horn1 --seeds 3";

#[test]
fn a_released_file_goes_on_from_any_byte_with_its_distributions() {
    let sandbox = Sandbox::new();
    let ends = RELEASED.match_indices('\n').map(|(at, _)| at).collect_vec();
    let cuts = ends[..3].iter().flat_map(|&end| [end - 80, end - 1, end, end + 1]);
    for length in cuts.chain([RELEASED.len()]) {
        sandbox.write("cut.csv", &RELEASED[..length]);
        let rows = sweep(&sandbox, RELEASED_GRID, "cut.csv");
        let whole = ends[1..].iter().filter(|&&end| end < length).count();
        let distribution = if whole > 0 { "uniform+scales" } else { "uniform+scales+choices" };
        assert!(rows.len() == 24 && rows.iter().all(|row| row["distribution"] == distribution));
        let versions = rows.iter().counts_by(|row| row["format_version"].as_str());
        assert_eq!(versions["3"], 24 - whole, "cut after {length} bytes");
        let text = sandbox.read("cut.csv");
        assert!(RELEASED.lines().take(1 + whole).all(|line| text.contains(&format!("{line},"))));
    }
}

#[test]
fn a_migrated_file_has_its_rows_and_its_lock_while_the_sweep_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", RELEASED);
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    sandbox.run("sweep data/bike.cnf -o old.csv").exits(2).says("does not belong");
    assert_eq!(sandbox.read("old.csv"), RELEASED);

    let command = format!("sweep hard.cnf {RELEASED_GRID} --threads 1 -o old.csv");
    let mut child = sandbox.command(&command).spawn().unwrap();
    while sandbox.read("old.csv") == RELEASED && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let second = sandbox.run(&format!("sweep {RELEASED_GRID} -o old.csv"));
    child.kill().unwrap();
    child.wait().unwrap();
    second.exits(2).says("another sweep");
    sandbox.run(&format!("sweep {RELEASED_GRID} -o old.csv")).says("24 runs, 19 of them new");
}

#[test]
fn a_report_reads_both_versions_and_no_torn_row() {
    let sandbox = Sandbox::new();
    sweep(&sandbox, "data/server.cnf", "new.csv");
    sandbox.write("old.csv", RELEASED);
    let new = sandbox.read("new.csv");
    for joined in [format!("{RELEASED}{new}"), format!("{new}{RELEASED}")] {
        sandbox.pipe(joined.trim_end(), "report -").exits(0).says("Reported on 6 runs");
        for lost in [2, 40, 72, 73, 74, 76] {
            let ran = sandbox.pipe(&joined[..joined.len() - lost], "report -");
            ran.says("cut off").says("Reported on 5 runs");
        }
    }
}

#[test]
fn a_report_keeps_deltas_apart_and_shows_intervals_choices_and_recall() {
    let sandbox = Sandbox::new();
    let rows = sweep(&sandbox, "data/bike.cnf -d 0.1,0.2 --seeds 10", "runs.csv");
    assert!(
        rows.iter().all(|row| row["drawing_queries"] != "0" && !row["error_choices"].is_empty())
    );
    let page = sandbox.run("report runs.csv --svg plots").exits(0).out;
    // With no run over ε, the upper end is 1 − 0.025^(1/10).
    assert_eq!(page.matches("<td>0 (0 to 0.3085)</td>").count(), 2);
    for plot in ["recall", "choices-error", "drawing-queries", "oracle-queries", "failures"] {
        assert!(page.contains(&sandbox.read(&format!("plots/{plot}.svg"))));
    }
    // Only the runs with δ = 0.2 change, so only their plot may.
    let mut writer = csv::Writer::from_path(sandbox.path("worse.csv")).unwrap();
    writer.write_record(rows[0].keys().map(String::as_str).chain(["seconds"])).unwrap();
    for mut row in rows {
        if row["delta"] == "0.2" {
            row.insert("error".into(), "0.05".into());
        }
        writer.write_record(row.values().map(String::as_str).chain(["1"])).unwrap();
    }
    drop(writer);
    sandbox.run("report worse.csv --svg worse").exits(0);
    let is_same =
        |name| sandbox.read(&format!("plots/{name}")) == sandbox.read(&format!("worse/{name}"));
    assert_eq!(["error.svg", "error-d0.2.svg"].map(is_same), [true, false]);
}

#[test]
fn on_a_table_it_measures_the_learner_and_its_command_gives_the_same_rules() {
    let sandbox = Sandbox::new();
    let mut rng = hornpac_testkit::generate::rng(1);
    let mut row =
        || (0..16).map(|_| u8::from(rand::Rng::random_bool(&mut rng, 0.5))).join(",") + "\n";
    let header = (0..16).map(|column| format!("c{column}")).join(",") + "\n";
    sandbox.write("t.csv", header + &(0..150).map(|_| row()).collect::<String>());
    let exact = sandbox.run("learn t.csv --exact --form canonical").rules();
    assert_eq!(sandbox.run("learn t.csv -e 0.1 --form canonical").rules(), exact);

    sandbox.run("sweep t.csv -e 0.1 -o runs.csv").exits(0);
    let mut rows = csv::Reader::from_path(sandbox.path("runs.csv")).unwrap();
    let row: std::collections::HashMap<String, String> =
        rows.deserialize().next().unwrap().unwrap();
    assert!(row["recall"].parse::<f64>().unwrap() < 1.0);
    let settings = format!("-e 0.1 --bound {}", row["bound"]);
    let again =
        sandbox.run(&format!("{} t.csv {settings} --form canonical", row["command"])).rules();
    assert_eq!(again.len().to_string(), row["rules"]);
}
