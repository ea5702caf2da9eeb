//! `hornpac apply`, and new tables for `check` and `query`.

use hornpac_testkit::generate::rng;
use itertools::Itertools;
use rand::Rng;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const COLUMNS: [&str; 6] = ["age", "weight", "size", "colour", "tea", "member"];
const SIZES: [&str; 3] = ["S", "M", "L"];
const SCALES: &str =
    "--scale age=cuts:18,65 --scale weight=bins:3 --scale size=order:S,M,L --scale tea=count";

/// Wilder rows have values that the first table lacks.
fn rows(seed: u64, count: usize, is_wild: bool) -> Vec<Vec<String>> {
    let mut rng = rng(seed);
    let row = |_| {
        let age = rng.random_range(5..90);
        let weight =
            if is_wild { rng.random_range(0..200) } else { age + rng.random_range(20..30) };
        let size =
            if is_wild { ["S", "M", "L", "XL"][rng.random_range(0..4)] } else { SIZES[age / 30] };
        let colour = ["red", "blue", "teal"][rng.random_range(0..2 + usize::from(is_wild))];
        let member = if age > 40 || (is_wild && rng.random()) { "yes" } else { "no" };
        [
            age.to_string(),
            weight.to_string(),
            size.into(),
            colour.into(),
            rng.random_range(0..3).to_string(),
            member.into(),
        ]
        .to_vec()
    };
    (0..count).map(row).collect()
}

/// Whether a row has an attribute, by what its name says.
fn has(row: &[String], name: &Value) -> bool {
    let (name, number) =
        (name.as_str().unwrap(), |column: usize| row[column].parse::<i32>().unwrap());
    let rank = |size: &str| SIZES.iter().position(|&it| it == size);
    match name.split_once('=') {
        _ if name == "age<18" => number(0) < 18,
        Some(("18<", "age<65")) => (18..65).contains(&number(0)),
        Some(("age>", "65")) => number(0) >= 65,
        Some(("weight", bin)) => bin
            .split("..")
            .map(|it| it.parse().unwrap())
            .collect_tuple()
            .is_some_and(|(low, high)| (low..=high).contains(&number(1))),
        Some(("size>", size)) => rank(&row[2]) >= rank(size),
        Some(("colour", colour)) => row[3] == colour,
        _ if name == "tea" => number(4) > 0,
        _ => name == "member" && row[5] == "yes",
    }
}

fn table(rows: &[Vec<String>], order: [usize; 6], end: &str) -> String {
    let lines = rows.iter().map(|row| order.iter().map(|&column| &row[column]).join(";"));
    [order.iter().map(|&column| COLUMNS[column]).join(";")].into_iter().chain(lines).join(end)
}

#[test]
fn what_apply_finds_is_what_a_direct_count_does() {
    // The second table is longer than the head of a stream, and than a block.
    for (seed, count, file, end) in
        [(1, 300, "r.txt", "\n"), (2, 16_000, "r.json", "\r\n"), (3, 50, "r.cnf", "\r")]
    {
        let (sandbox, new) = (Sandbox::new(), rows(seed + 10, count, true));
        sandbox.write("old.csv", table(&rows(seed, 200, false), [0, 1, 2, 3, 4, 5], "\n"));
        sandbox.write("new.csv", table(&new, [3, 5, 0, 4, 2, 1], end));
        sandbox.run(&format!("learn old.csv --exact {SCALES} -o {file}")).exits(0);
        let found = sandbox
            .run(&format!("apply {file} new.csv --format json --top 400"))
            .exits(1)
            .says("`teal`")
            .json();
        let rules = found["rules"].as_array().unwrap();
        let all = |row: &[String], side: &Value| {
            side.as_array().is_some_and(|it| it.iter().all(|name| has(row, name)))
        };
        let breaks = |row: &[String], rule: &Value| {
            all(row, &rule["premise"]) && !all(row, &rule["conclusion"])
        };
        for rule in rules {
            let support = new.iter().filter(|row| all(row, &rule["premise"])).count();
            let kept = support - new.iter().filter(|row| breaks(row, rule)).count();
            assert_eq!(
                (&rule["support"], &rule["confidence"]),
                (&json!(support), &json!(kept as f64 / support as f64))
            );
        }
        let breaking = (1..)
            .zip(&new)
            .filter(|(_, row)| rules.iter().any(|rule| breaks(row, rule)))
            .collect_vec();
        assert_eq!(found["breaking_rows"], breaking.len());
        for ((number, row), listed) in
            breaking.into_iter().take(400).zip_eq(found["rows"].as_array().unwrap())
        {
            let broken = rules
                .iter()
                .filter(|rule| breaks(row, rule))
                .map(|it| json!({"premise": it["premise"], "conclusion": it["conclusion"]}));
            assert_eq!(
                [&listed["row"], &listed["line"], &listed["breaks"]],
                [&json!(number), &json!(number + 1), &broken.collect()]
            );
            let mut implied: Vec<&Value> = Vec::new();
            for rule in rules.iter().cycle().take(rules.len() * 12) {
                if rule["premise"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|name| has(row, name) || implied.contains(&name))
                {
                    implied.extend(
                        rule["conclusion"]
                            .as_array()
                            .into_iter()
                            .flatten()
                            .filter(|name| !has(row, name)),
                    );
                    implied = implied.into_iter().unique().collect();
                }
            }
            let sorted =
                |names: Vec<&Value>| names.into_iter().map(Value::to_string).sorted().collect_vec();
            assert_eq!(
                sorted(listed["implied"].as_array().unwrap().iter().collect()),
                sorted(implied)
            );
        }
        let checked = sandbox
            .run(&format!("check new.csv {file} --format json --eval-samples 10"))
            .exits(1)
            .json();
        assert_eq!(
            checked["invalid"].as_array().unwrap().len(),
            rules.iter().filter(|it| it["broken"] != 0).count()
        );
        sandbox.run(&format!("apply {file} old.csv")).exits(0);
    }
}

#[test]
fn names_alone_scale_a_table_for_rules_without_a_scaling() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "r.rules",
        "age>=65 -> not colour=red\n18<=age<65, colour=pink -> tea\nage=1..5 -> false\n",
    );
    sandbox.write("t.csv", "who,age,colour,tea\nAnt,70,red,1\nBee,30,blue,0\nCat,3,red,0\n");
    let out = sandbox
        .run("apply r.rules t.csv --format csv")
        .exits(1)
        .says("no row has `colour=pink`")
        .out;
    assert_eq!(
        out,
        "row,line,name,breaks,implied\n1,2,Ant,age>=65 -> not colour=red,not colour=red\n3,4,Cat,age=1..5 -> false,\n"
    );
    assert!(sandbox.run("check t.csv r.rules").exits(1).out.contains("1 of 3 rules are valid"));
    assert!(
        sandbox.pipe(&sandbox.read("r.rules"), "check t.csv -").exits(1).out.contains("1 of 3")
    );
    sandbox.run("query t.csv --scaling r.rules 'age>=65 -> tea'").exits(0);
    sandbox.write("typo.rules", "colur=red -> tea\n");
    sandbox.run("apply typo.rules t.csv").exits(2).says("typo.rules:1");
}

#[test]
fn the_layout_and_the_missing_cells_go_with_the_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", "nut,bolt\nbolt\nsaw\n");
    sandbox.run("learn old.csv --input-format basket --exact -o r.rules").exits(0);
    assert!(
        sandbox
            .pipe("glue\nglue,nut\n", "apply r.rules -")
            .exits(1)
            .out
            .contains("row 2 (line 2)\n  breaks: nut -> bolt\n  implied: bolt\n")
    );
    sandbox.write("old.csv", "1,1\n0,1\n-,0\n0,0\n");
    sandbox.run("learn old.csv --header no --missing - --unknown drop --exact -o r.json").exits(0);
    let found = sandbox.pipe("1,-\n1,0\n", "apply r.json - --format json").exits(1).json();
    assert_eq!((&found["total_rows"], &found["rows"][0]["row"]), (&json!(1), &json!(2)));
}

#[test]
fn a_damaged_row_far_down_is_an_error_with_its_line() {
    let (sandbox, rows) = (Sandbox::new(), "1,1\n".repeat(80_000));
    sandbox.write("r.rules", "nut -> bolt\n");
    for (last, cause) in
        [("1\n", "t.csv:80002: this row has one cell"), ("1,\"0\n1,1\n", "a quote is not closed")]
    {
        sandbox.write("t.csv", format!("nut,bolt\n{rows}{last}"));
        sandbox.run("apply r.rules t.csv").exits(2).says(cause);
    }
}
