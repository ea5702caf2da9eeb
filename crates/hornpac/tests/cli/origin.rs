//! A result says how to get it again, and nothing of the machine that it was made on.

use std::fs;

use itertools::Itertools;

use crate::sandbox::Sandbox;

#[test]
fn the_options_of_the_origin_give_the_same_result() {
    let sandbox = Sandbox::new();
    for (command, options) in [
        ("learn data/server.cnf", ""),
        (
            "learn data/server.cnf",
            "-e 0.3 -d 0.4 --seed 3 --learner horn1 --guarantee weak --bound tight --distribution scales",
        ),
        (
            "learn data/bike.cnf",
            "--negated --exclude '*_motor' --max-literals 2 --hidden --about belt --top 2 --form canonical",
        ),
        ("learn data/scooter.uvl", "--subtree Drive --complete 1 --no-initial-rules --groups"),
        (
            "learn data/members.csv",
            "--scale age=cuts:18,65 --ignore visits --missing -,NA --min-support 0.2 --by support --exceptions Ash",
        ),
        ("compile data/bike.cnf", "--exact --replace --project city,rack,touring"),
        (
            "associations data/digraphs.csv",
            "--min-confidence 0.7 --by lift --top 3 --conclusion rooted --max-premise 1",
        ),
        ("datalog data/family.tsv", "-k 3 --predicates parent,male --distinct -e 0.3"),
        ("axioms data/pond.ttl", "--depth 0 --min-support 2"),
        ("analyze data/scooter.uvl", "--exclude Trailer --explain"),
        (
            "diff data/bike.cnf data/bike-next.cnf",
            "--products --strip-prefix hub_ --max-literals 2",
        ),
    ] {
        let first = sandbox.run(&format!("{command} {options} --format json"));
        let origin = &first.json()["origin"];
        assert_eq!(origin["version"], env!("CARGO_PKG_VERSION"));
        assert!(origin["input_digest"].as_str().unwrap().starts_with("sha256:"));
        let words = origin["options"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let again = shlex::try_join(words).unwrap();
        assert_eq!(again.is_empty(), options.is_empty());
        assert_eq!(
            sandbox.run(&format!("{command} {again} --format json")).out,
            first.out,
            "{again}"
        );
    }
}

#[test]
fn text_and_dimacs_have_it_unless_the_options_are_the_defaults() {
    let sandbox = Sandbox::new();
    for format in ["text", "dimacs"] {
        let run =
            |options| sandbox.run(&format!("learn data/bike.cnf --format {format} {options}")).out;
        assert!(!run("-e 0.05 --seed 0 --threads 1 --time-limit 100").contains(" origin: "));
        assert!(run("--seed 3").contains(r#""options":["--seed","3"]"#));
    }
}

#[test]
fn no_result_names_a_folder_or_a_command() {
    let sandbox = Sandbox::new();
    fs::rename(sandbox.path("data"), sandbox.path("secret")).unwrap();
    sandbox.write("secret/names", "belt\nrack\n");
    sandbox.write("secret/more.cnf", "c 1 belt\nc 2 rack\np cnf 2 0\n-1 2 0\n");
    sandbox.write(
        "secret/odd.ofn",
        "Ontology(Import(<urn:x>) SubClassOf(<urn:a> ObjectComplementOf(<urn:b>)))",
    );
    sandbox.run("sweep secret/bike.cnf --project @secret/names -o secret/s.csv --keep-rules kept --format json").exits(0);
    for journal in ["j.jsonl", "secret/j.jsonl"] {
        sandbox.pipe(
            if journal == "j.jsonl" { "y\n" } else { "n x: a\n" },
            &format!("explore {journal} --variables a"),
        );
    }
    let mut commands = vec![
        "learn secret/bike.cnf --project @secret/names --background secret/more.cnf --format json",
        "learn secret/bike.cnf --resume secret/bike.rules --format html",
        "check secret/bike.cnf secret/more.cnf --format json",
        "diff secret/bike.cnf secret/more.cnf --format json",
        "analyze secret/more.cnf --format html",
        "axioms secret/pond.ttl --ontology secret/odd.ofn --format json",
        "learn secret/pond-expert.ofn --attributes @secret/pond.attributes --ontology secret/odd.ofn --format json",
        "report secret/s.csv",
        "merge j.jsonl secret/j.jsonl",
    ];
    commands.extend(
        cfg!(unix)
            .then_some("learn --exact --oracle-cmd 'python3 secret/integers.py' --format json"),
    );
    for command in commands {
        let ran = sandbox.run(command);
        assert!(ran.code <= 1, "{command}: {}", ran.err);
        assert!(
            !ran.out.contains("secret") && !ran.out.contains("python3"),
            "{command}: {}",
            ran.out
        );
    }
    let kept = fs::read_dir(sandbox.path("kept")).unwrap().exactly_one().ok().unwrap();
    assert!(!fs::read_to_string(kept.unwrap().path()).unwrap().contains("secret"));
}

#[test]
fn an_ending_selects_its_format_or_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.run("compile data/bike.cnf -o c.json").exits(0);
    assert!(sandbox.read("c.json").contains("\"addition\": true"));
    for (command, file) in [
        ("learn missing.cnf", "r.xlsx"),
        ("learn missing.cnf", "r.ttl"),
        ("compile missing.cnf", "r.csv"),
        ("analyze missing.cnf", "r.PDF"),
        ("check missing.cnf missing.txt", "r.html"),
        ("report missing.csv", "r.svg"),
        ("sweep data/bike.cnf", "r.json"),
    ] {
        sandbox.run(&format!("{command} -o {file}")).exits(2).says("the ending can be");
        assert!(!sandbox.path(file).exists());
    }
    sandbox.run("learn data/bike.cnf -o r.out").exits(0);
    sandbox.run("learn data/bike.cnf -o r.tsv --format csv").exits(0);
}

#[test]
fn counts_are_about_the_domain_or_are_not_given() {
    let sandbox = Sandbox::new();
    let weak = sandbox.run("learn data/server.cnf --learner horn1 --guarantee weak --format json");
    assert!(
        weak.json()["guarantee"]["consistent_samples"].is_null()
            && !weak.err.contains("consistent")
    );
    sandbox.write("g.ttl", "<urn:a> <urn:knows> <urn:b> . <urn:b> <urn:knows> <urn:a> .");
    for command in [
        "associations g.ttl",
        "associations g.ttl --project '*y*'",
        "learn g.ttl --min-support 0.1",
    ] {
        sandbox.run(command).exits(2).says("datalog --closed");
    }
    assert!(!sandbox.run("learn g.ttl --exact").exits(0).out.contains("support"));
}
