//! `hornpac apply`, and new tables for `check` and `query`.

use hornpac_testkit::generate::rng;
use itertools::Itertools;
use rand::Rng;
use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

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
    if let Some((low, high)) = name.split_once("weight") {
        let end = |text: &str| text.trim_matches(['<', '>', '=']).parse::<f64>().ok();
        let (low, high) = if high.starts_with('>') { (high, low) } else { (low, high) };
        let weight = f64::from(number(1));
        return end(low).is_none_or(|low| low <= weight)
            && end(high).is_none_or(|high| weight < high);
    }
    match name.split_once('=') {
        _ if name == "age<18" => number(0) < 18,
        Some(("18<", "age<65")) => (18..65).contains(&number(0)),
        Some(("age>", "65")) => number(0) >= 65,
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
        let is_breaking = |row: &[String]| rules.iter().any(|rule| breaks(row, rule));
        let is_unseen = |row: &[String]| row[2] == "XL" || row[3] == "teal";
        assert_eq!(found["breaking_rows"], new.iter().filter(|row| is_breaking(row)).count());
        assert_eq!(found["unseen_rows"], new.iter().filter(|row| is_unseen(row)).count());
        let failing = (1..).zip(&new).filter(|(_, row)| is_breaking(row) || is_unseen(row));
        for ((number, row), listed) in failing.take(400).zip_eq(found["rows"].as_array().unwrap()) {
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
            let has_premise = |rule: &&Value| {
                rule["premise"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|name| has(row, name) || implied.contains(&name))
            };
            let is_contradictory =
                rules.iter().filter(has_premise).any(|rule| rule["conclusion"].is_null());
            assert_eq!(listed["contradictory"], is_contradictory);
            implied.retain(|_| !is_contradictory);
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
        .says("no row has the value `colour=pink`")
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

/// What `apply` says to `text` for the rules in the file `r`, which must be the same after many rows.
#[track_caller]
fn applied(sandbox: &Sandbox, text: &str, good_row: &str) -> Ran {
    let (header, rows) = text.split_once('\n').unwrap();
    sandbox
        .write("long.csv", format!("{header}\n{}{rows}", format!("{good_row}\n").repeat(60_000)));
    sandbox.write("t.csv", text);
    let [long, short] =
        ["long", "t"].map(|name| sandbox.run(&format!("apply r {name}.csv --format json")));
    assert_eq!(long.code, short.code, "{text}{}{}", long.err, short.err);
    short
}

#[test]
fn a_row_passes_only_if_its_cells_were_understood() {
    let sandbox = Sandbox::new();
    sandbox.write("r", "nut -> bolt\nmass>=5 -> bolt\n");
    let table = |row: &str| format!("Nut,bolt,mass,note\n{row}\n");
    let good = "0,0,1,a";
    for row in ["T,F,1,a", "t,f,1,a", "Yes,no.,1,a", "x,0,1,a", "0,0,5e0,a", "0,0,inf,a"] {
        assert_eq!(applied(&sandbox, &table(row), good).exits(1).json()["breaking_rows"], 1);
    }
    for (row, cause) in [
        ("ja,nein,1,a", "t.csv:2: the rules need yes or no in the column `nut`, not `ja`"),
        ("2,0,1,a", "yes or no"),
        ("0,0,7 kg,a", "t.csv:2: the rules need a number"),
        ("0,0,\"5,000\",a", "`5,000` may be a fraction"),
        ("0,0,1,\"a\n1,0,1,b\n0,0,1,c\"", "t.csv:2: a quote opens here"),
        ("0,0,1,a\nTotal,7,,", "t.csv:3: this row is called `Total`"),
    ] {
        applied(&sandbox, &table(row), good).exits(2).says(cause);
    }
}

#[test]
fn a_row_fails_only_for_what_it_says() {
    let sandbox = Sandbox::new();
    sandbox.write("r", "nut -> bolt, colour=red\n");
    for row in ["1,,red", "1,NA,red", "1,?,red", "1,1,", "1,1,N/A", "1,#REF!,null"] {
        let found = applied(&sandbox, &format!("nut,bolt,colour\n0,0,red\n{row}\n"), "1,1,red")
            .exits(0)
            .json();
        assert_eq!(
            (&found["undecided"], &found["rules"][0]["confidence"]),
            (&json!(1), &Value::Null)
        );
    }
    let found = applied(&sandbox, "nut,bolt,colour\n0,0,red\n1,,blue\n", "1,1,red").exits(1).json();
    assert_eq!((&found["undecided"], &found["breaking_rows"]), (&json!(0), &json!(1)));
    applied(&sandbox, "nut,bolt,colour\nx,x,red\nx,,red\n", "x,x,red").exits(1);

    sandbox.write("r", "nut -> false\n");
    applied(&sandbox, "who,nut,bolt\nkim,0,1\nTotal,0,1\nSource: ours\n", "lee,0,0")
        .exits(0)
        .says("line 3 is a total");
    sandbox.write("r", "nut, bolt -> false\n");
    sandbox.write("t.csv", "who,nut,bolt\nkim,1,0\nlee,0,1\nTotal,1,1\n");
    assert_eq!(sandbox.run("apply r t.csv --format json").exits(0).json()["total_rows"], 2);
}

#[test]
fn a_category_escapes_no_rule_by_its_spelling() {
    let sandbox = Sandbox::new();
    let header = "plan,grade,day,town,adult";
    let old = "junior,A,2024-01-31,Ulm,no\njunior,A,2024-01-31,Pau,no\nsenior,B,2024-02-01,Ulm,yes\nsenior,B,2024-02-01,Pau,yes\n";
    sandbox.write("old.csv", format!("{header}\n{old}"));
    sandbox.run("learn old.csv --min-support 0.5 --format text -o r").exits(0);
    let apply =
        |row: &str| applied(&sandbox, &format!("{header}\n{row}\n"), "junior,A,2024-01-31,Ulm,no");
    apply("Junior ,A,2024/01/31 00:00:00,Rome,F").exits(0);
    assert_eq!(apply("JUNIOR,B,2024-02-01,Ulm,yes").exits(1).json()["breaking_rows"], 1);
    let found = apply("junoir,,,Ulm,no").exits(1).json();
    assert_eq!(
        (&found["breaking_rows"], &found["rows"][0]["unseen"]),
        (&json!(0), &json!(["plan=junoir"]))
    );
    apply("junior,a,2024-01-31,Ulm,no").exits(2).says("`a` may or may not be `A`");
    apply("junior,A,31.01.2024,Ulm,no").exits(2).says("a date such as");

    sandbox.write("r", "nut -> bolt\n");
    sandbox.write("t.basket", "glue\nNut,BOLT\nNUT\n");
    assert_eq!(sandbox.run("apply r t.basket --format json").exits(1).json()["breaking_rows"], 1);
}

#[test]
fn the_saved_confidence_stands_beside_the_new_one() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", "nut,bolt\n1,1\n1,1\n1,1\n1,0\n0,0\n0,0\n");
    sandbox.write("new.csv", ",nut,bolt\n\u{1b}[2Jkim,1,0\nlee,1,1\n");
    for file in ["r.txt", "r.json", "r.csv"] {
        let learn =
            format!("associations old.csv --conclusion bolt --min-confidence 0.7 -o {file}");
        sandbox.run(&learn).exits(0);
        let out = sandbox.run(&format!("apply {file} new.csv")).exits(1).out;
        assert!(out.ends_with("confidence 0.5 (saved confidence 0.75)\n"), "{out}");
    }
    for format in ["text", "json", "csv"] {
        let out = sandbox.run(&format!("apply r.txt new.csv --format {format}")).exits(1).out;
        assert!(out.contains("\\u001b[2Jkim") && !out.contains('\u{1b}'), "{out}");
    }
}

#[test]
fn the_next_table_is_read_as_the_first_was_or_refused() {
    let sandbox = Sandbox::new();
    for (old, options, new, code) in [
        ("a,b\n1,1\n0,0\n0,1\n", "", "a,b\nyes,\nyes,yes\n", 0),
        ("a,b\n1,1\n,1\n", "", "a,b\n1,\n", 1),
        ("loss,paid\ntotal,1\npart,0\ntotal,1\npart,1\n", "", "loss,paid\npart,0\ntotal,0\n", 1),
        ("price,big\n5,0\n2000,1\n", "--scale price=cuts:1000", "price;big\n5.000;0\n1.250;0\n", 2),
        ("nut,bolt\nbolt\n", "--input-format basket", "nut,bolt\n1,0\n1,1\n", 2),
        ("n;ok\n2,5;1\n2,5;1\n3;0\n", "--scale n=nominal", "n,ok\n2.50,1\n", 0),
    ] {
        sandbox.write("old.csv", old);
        sandbox.write("new.csv", new);
        for file in ["r.txt", "r.json"] {
            sandbox.run(&format!("learn old.csv --exact {options} -o {file}")).exits(0);
            assert_eq!(sandbox.run(&format!("apply {file} new.csv")).code, code, "{old}{new}");
        }
    }
    sandbox.write("new.basket", "nut\n");
    sandbox.run("apply r.txt new.basket").exits(2).says("the rules need a column `n`");
}
