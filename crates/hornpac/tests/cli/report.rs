//! The verdicts and the tables of `report`.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::sandbox::Sandbox;

type Row = BTreeMap<String, String>;

fn rows(sandbox: &Sandbox, file: &str) -> Vec<Row> {
    csv::Reader::from_path(sandbox.path(file)).unwrap().deserialize().try_collect().unwrap()
}

/// The verdict on so many `seeds` at ε = δ = 0.1, of which the first `over` get this `interval`.
fn verdict(seeds: usize, over: usize, interval: [&str; 3]) -> String {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("sweep data/cases.cnf -e 0.1 -d 0.1 --seeds {seeds} -o runs.csv"))
        .exits(0);
    let mut all = rows(&sandbox, "runs.csv");
    for row in &mut all[..over] {
        row.extend(
            ["error_low", "error", "error_high"]
                .map(String::from)
                .into_iter()
                .zip(interval.map(String::from)),
        );
    }
    let lines = all.iter().map(|row| row.values().join(",") + "\n").join("");
    sandbox.write("runs.csv", format!("{}\n{lines}", all[0].keys().join(",")));
    let page = sandbox.run("report runs.csv").exits(0).out;
    assert!(page.contains("<h1>Report on cases.cnf</h1><p class=\"verdict "));
    assert!(page.contains(&format!("Total cost: </strong>{seeds} runs, ")));
    page.split("<strong>").nth(1).unwrap().split("</p>").next().unwrap().into()
}

#[test]
fn the_verdict_claims_only_what_the_runs_show() {
    let (exact, wide) = (["0.3"; 3], ["0.05", "0.3", "0.6"]);
    let few = verdict(35, 0, exact);
    assert!(
        few.contains("too few runs to tell") && few.contains("at least 36 measured runs"),
        "{few}"
    );
    assert!(verdict(36, 0, exact).starts_with("The promise is kept."));
    assert!(verdict(36, 1, exact).contains("takes more seeds"));
    let suspect = verdict(36, 6, exact);
    assert!(suspect.contains("too few runs to tell") && suspect.contains("share is over δ"));
    assert!(verdict(36, 12, exact).starts_with("The promise is broken."));
    assert!(verdict(36, 12, wide).contains("more --eval-samples"));
}

#[test]
fn runs_that_promise_no_error_get_no_verdict_on_one() {
    let sandbox = Sandbox::new();
    sandbox
        .run("sweep data/server.cnf --max-literals 1 --no-initial-rules --seeds 9 -o runs.csv")
        .exits(0);
    assert!(sandbox.run("report runs.csv").exits(0).out.contains("promise no error"));
}

#[test]
fn one_exact_run_is_enough_and_inputs_of_one_name_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("bike.cnf", sandbox.read("data/bike-next.cnf"));
    sandbox.run("sweep bike.cnf data/bike.cnf --exact -o runs.csv").exits(0);
    assert_eq!(sandbox.run("report runs.csv").out.matches("is kept.</strong>").count(), 2);
    sandbox.run("report runs.csv -o table.csv").exits(0);
    let names =
        rows(&sandbox, "table.csv").into_iter().map(|row| row["input"].clone()).collect_vec();
    assert!(names[0].starts_with("bike.cnf (") && names[0] != names[1], "{names:?}");
}

#[test]
fn a_sweep_has_both_errors_and_the_precision_of_the_rules_that_it_keeps() {
    let sandbox = Sandbox::new();
    let kinds = "--distribution uniform:0.2+clicks";
    let grid = format!("data/server.cnf --learner horn1 --guarantee weak -e 0.3 --seeds 4 {kinds}");
    sandbox.run(&format!("sweep {grid} --keep-rules kept -o runs.csv")).exits(0);
    let all = rows(&sandbox, "runs.csv");
    for row in &all {
        let kept = format!(
            "kept/server_horn1_weak_uniform-0.2+clicks_classic_e0.3_d0.05_s{}.txt",
            row["seed"]
        );
        let checked =
            sandbox.run(&format!("check data/server.cnf {kept} {kinds} --format json")).json();
        let error = |kind: &str, guarantee: &str| {
            checked["errors"][kind][guarantee]["value"].as_f64().unwrap()
        };
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        for guarantee in ["weak", "strong"] {
            let worst = error("clicks", guarantee).max(error("uniform:0.2", guarantee));
            assert!((number(&format!("{guarantee}_error")) - worst).abs() < 1e-9);
        }
        assert!((number("error_clicks") - error("clicks", "weak")).abs() < 1e-9);
        assert!((number("precision") - checked["precision"].as_f64().unwrap()).abs() < 1e-9);
    }
    assert!(all.iter().any(|row| row["precision"] != "1.0"));
    assert!(sandbox.run("report runs.csv").out.contains("The weak promise says little here"));
}

#[test]
fn the_tables_have_the_means_and_keep_names_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("=a_b&{c}%.cnf", sandbox.read("data/server.cnf"));
    sandbox
        .run("sweep '=a_b&{c}%.cnf' --learner closure,horn1 -e 0.3,0.2 --seeds 3 -o runs.csv")
        .exits(0);
    for file in ["table.csv", "table.tex"] {
        sandbox.run(&format!("report runs.csv -o {file}")).exits(0);
    }
    let (runs, table) = (rows(&sandbox, "runs.csv"), rows(&sandbox, "table.csv"));
    assert_eq!(table.len(), 4);
    for (line, column) in table.iter().cartesian_product(["strong_error", "weak_error", "rules"]) {
        let own = runs
            .iter()
            .filter(|row| ["learner", "epsilon"].iter().all(|key| row[*key] == line[*key]));
        let mean = own.map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>() / 3.0;
        assert!((line[column].parse::<f64>().unwrap() - mean).abs() < 1e-9);
        assert_eq!([&line["input"], &line["runs"]], ["'=a_b&{c}%.cnf", "3"]);
    }
    let tex = sandbox.read("table.tex");
    assert!(
        tex.contains(r"on =a\_b\&\{c\}\%.cnf") && tex.matches("\\toprule").count() == 2,
        "{tex}"
    );
    let widths =
        tex.lines().filter(|line| line.starts_with('$')).map(|line| line.matches(" & ").count());
    assert_eq!(widths.collect_vec(), [[6; 5], [5; 5]].concat());
    sandbox.run("learn data/bike.cnf -o rules.tex").exits(2).says("no .tex form");
}
