//! Public inputs. Name their folder in `HORNPAC_CORPUS`, and pass `--include-ignored`.

use std::path::{Path, PathBuf};

use hornpac::{CnfOracle, Learner, Rule, Status};
use hornpac_formats::{Dimacs, RuleFile, Source};
use itertools::Itertools;
use serde_json::json;
use varisat::{ExtendFormula, Lit, Solver};

use crate::sandbox::{Ran, Sandbox};

fn corpus() -> PathBuf {
    let folder = std::env::var_os("HORNPAC_CORPUS");
    let folder = PathBuf::from(folder.expect("set HORNPAC_CORPUS to the folder of the corpus"));
    assert!(folder.is_dir(), "HORNPAC_CORPUS names {folder:?}, which is no folder");
    folder
}

/// The file of `folder` that has this name and any ending.
fn find(folder: &Path, name: &str) -> PathBuf {
    let mut files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.find(|path| path.file_stem().unwrap() == name).unwrap()
}

fn run(command: &str, folder: &Path, name: &str) -> Ran {
    Sandbox::new().command(command).arg(find(folder, name)).output().unwrap().into()
}

fn formula(path: &Path) -> Dimacs {
    Dimacs::read(&Source::open(path).unwrap()).unwrap()
}

fn oracle(formula: &Dimacs) -> CnfOracle {
    CnfOracle::projected(&formula.cnf, formula.vocabulary.numbers()).unwrap()
}

/// Asks plain varisat, so that a fault in the oracle cannot vouch for itself.
fn first_invalid<'a>(
    formula: &Dimacs,
    rules: impl IntoIterator<Item = &'a Rule>,
) -> Option<&'a Rule> {
    let mut solver = Solver::new();
    for clause in formula.cnf.clauses() {
        solver.add_clause(&clause.iter().map(|&it| Lit::from_dimacs(it as isize)).collect_vec());
    }
    let literal =
        |variable: usize| Lit::from_dimacs(formula.vocabulary.numbers()[variable] as isize);
    rules.into_iter().find(|rule| {
        rule.heads().any(|head| {
            let premise = rule.premise().iter().map(|&variable| literal(variable));
            solver.assume(&premise.chain(head.map(|head| !literal(head))).collect_vec());
            solver.solve().unwrap()
        })
    })
}

#[test]
fn the_judge_finds_the_one_wrong_rule_about_bikes() {
    let data = crate::sandbox::root().join("data");
    let bike = formula(&data.join("bike.cnf"));
    let beliefs = RuleFile::read(&Source::open(&data.join("bike.rules")).unwrap()).unwrap();
    let rules = beliefs.over(&bike.vocabulary).unwrap();
    let wrong = rules.iter().filter_map(|rule| first_invalid(&bike, [rule]));
    assert_eq!(wrong.map(|rule| bike.vocabulary.show(rule)).collect_vec(), ["electric -> steel"]);
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn the_defaults_give_valid_rules_for_every_formula() {
    let corpus = corpus();
    let files =
        ["cnf", "cnf-odd"].into_iter().flat_map(|folder| corpus.join(folder).read_dir().unwrap());
    for path in files.map(|entry| entry.unwrap().path()) {
        if path.ends_with("d4-cnf12-wrong-count.cnf") {
            run("learn", &corpus.join("cnf-odd"), "d4-cnf12-wrong-count")
                .exits(2)
                .says("correct its header");
            continue;
        }
        let formula = formula(&path);
        if formula.vocabulary.len() > 2600 {
            continue;
        }
        let outcome = Learner::new().learn(&mut oracle(&formula)).unwrap();
        assert!(matches!(outcome.status, Status::Pac(_)));
        assert_eq!(first_invalid(&formula, outcome.theory.rules()), None, "{path:?}");
    }
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn all_pairwise_conflicts_of_pc_richmond_follow() {
    let corpus = corpus();
    let theory = Learner::new()
        .learn(&mut oracle(&formula(&corpus.join("cnf/fm-pc-richmond.dimacs"))))
        .unwrap()
        .theory;
    let pairs = (0..theory.variables()).tuple_combinations().map(|(a, b)| Rule::conflict([a, b]));
    let mut entails = theory.entailment();
    assert_eq!(pairs.filter(|pair| entails(pair)).count(), 6401);
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn exact_bases_of_formulas_have_their_known_sizes() {
    let corpus = corpus();
    for (name, size) in [
        ("fm-X264", 7),
        ("fm-JHipster", 55),
        ("fm-berkeleydb", 100),
        ("fm-eshop", 108),
        ("fm-toybox_0_7_5", 97),
        ("fm-axtls_2_1_4", 109),
        ("unsat-hole6", 1),
        ("satlib-uf20-01", 18),
        ("satlib-uf50-0100", 24),
        ("satlib-bw-medium", 94),
        ("satlib-par8-1-c", 39),
        ("satlib-ais6", 731),
        ("iscas-s27_3_2", 29),
    ] {
        let ran = run("learn --exact --form canonical --project all", &corpus.join("cnf"), name);
        let mut formula = formula(&find(&corpus.join("cnf"), name));
        formula.vocabulary = formula.vocabulary.whole();
        let file = RuleFile::read(&Source::new("basis.txt", &ran.out)).unwrap();
        let rules = file.over(&formula.vocabulary).unwrap();
        assert_eq!(first_invalid(&formula, &rules), None, "{name}");
        assert_eq!(ran.rules().len(), size, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn dependency_graphs_have_their_known_sizes() {
    let corpus = corpus();
    for (name, sizes) in [
        ("fm-fiasco_17_10", "7 core, 6 dead, 2,035 requires, 14,865 excludes"),
        ("fm-pc-richmond", "9 core, 0 dead, 446 requires, 6,401 excludes"),
        ("fm-busybox_1_28_0", "12 core, 0 dead, 1,019 requires, 108 excludes"),
        ("fm-ecos-icse11", "0 core, 35 dead, 93,298 requires, 2,642 excludes"),
        ("fm-financialservices01", "22 core, 0 dead, 36,272 requires, 199,975 excludes"),
        ("fm-automotive01", "100 core, 195 dead, 85,855 requires, 18,325 excludes"),
        ("fm-linux-2.6.33.3", "146 core, 310 dead, 29,995 requires, 2,138 excludes"),
    ] {
        run("learn --max-literals 2 --project all", &corpus.join("cnf"), name).exits(0).says(sizes);
    }
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn pc_richmond_hides_1838_conflicts() {
    let corpus = corpus();
    let command = "learn --max-literals 2 --all-pairs --hidden";
    let rules = run(command, &corpus.join("cnf"), "fm-pc-richmond").rules();
    assert_eq!(rules.iter().filter(|rule| rule.ends_with("-> false")).count(), 1838);
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn exact_bases_of_tables_have_their_known_sizes() {
    let corpus = corpus();
    for (folder, name, size) in [
        ("bench-tables", "zoo", 401),
        // Concept analysis counts 1,778: for it, "all attributes -> false" says nothing.
        ("bench-tables", "spect", 1_778 + 1),
        ("bench-tables", "breast-cancer", 3_398),
        ("bench-tables", "tictactoe", 9_863),
        ("bench-tables", "votes", 18_572),
        ("bench-tables", "mushroom", 2_323),
        ("bench-tables", "rand-100x30-p50", 20_444),
        ("bench-tables", "rand-1000x100-p05", 46_764),
        ("tables", "planets_en", 10),
        ("tables", "livingbeings_en", 10),
        ("tables", "Diagnosis", 43),
    ] {
        let ran = run("learn --exact --form canonical", &corpus.join(folder), name);
        assert_eq!(ran.rules().len(), size, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn feature_models_have_the_products_of_their_twins_and_the_known_findings() {
    let corpus = corpus();
    for (file, counts) in [
        ("berkeleydb.uvl", [117, 14, 6, 17]),
        ("eshop.uvl", [173, 50, 0, 0]),
        ("pc-richmond.xml", [377, 9, 0, 0]),
        ("financialservices01.uvl", [771, 22, 0, 3]),
        ("automotive01.uvl", [2_513, 100, 195, 47]),
        ("automotive01.xml", [2_513, 100, 195, 47]),
        ("linux-2.6.33.3.uvl", [6_467, 146, 310, 144]),
    ] {
        let mut files =
            corpus.join("feature-models").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let model = files
            .find(|path| path.file_name().unwrap().to_string_lossy().starts_with(file))
            .unwrap();
        let twin = find(&corpus.join("cnf"), &format!("fm-{}", &file[..file.len() - 4]));
        let run = |command, paths: &[&PathBuf]| {
            Ran::from(Sandbox::new().command(command).args(paths).output().unwrap())
        };
        let compared = run("diff --products --format json", &[&model, &twin]).exits(0).json();
        assert!(
            compared["removed"] == serde_json::json!([])
                && compared["added"] == compared["removed"],
            "{file}"
        );
        let found = run("analyze --format json", &[&model]).exits(0).json();
        assert_eq!(found["features"], counts[0], "{file}");
        let lengths =
            ["core", "dead", "false_optional"].map(|kind| found[kind].as_array().unwrap().len());
        assert_eq!(lengths, counts[1..], "{file}");
    }
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn the_second_version_of_busybox_is_no_refactoring() {
    let [old, new] =
        ["07-28", "08-05"].map(|day| corpus().join(format!("history/busybox-2008-{day}.uvl.xz")));
    let ran: Ran =
        Sandbox::new().command("diff --format json").args([old, new]).output().unwrap().into();
    let edit = ran.exits(1).json()["edit"].clone();
    assert!(edit.is_string() && edit != "refactoring");
}

#[test]
#[ignore = "needs the corpus"]
fn public_graphs_have_their_closed_rules() {
    let folder = corpus().join("graphs");
    let closed = |options: &str, name| {
        run(&format!("datalog --closed --format json {options}"), &folder, name).exits(0).json()
    };
    for (name, counts) in [
        ("countries", [1, 2]),
        ("family.tsv", [65, 80]),
        ("umls.tsv", [1417, 1800]),
        ("wn18rr.tsv", [3, 3]),
    ] {
        let found = [1.0, 0.9]
            .map(|share| closed(&format!("--min-support 10 --min-confidence {share}"), name));
        assert_eq!(found.map(|found| found["rules"].as_array().unwrap().len()), counts, "{name}");
    }
    let found = closed("--min-confidence 0.5 --missing-facts", "codex-m-train.tsv");
    let facts = found["rules"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|rule| rule["missing_facts"].as_array().unwrap());
    assert!(facts.clone().count() > 5000 && facts.clone().all(|fact| fact[0] != fact[2]));
}

#[test]
#[ignore = "needs the corpus"]
fn public_ontologies_give_lists_to_review() {
    let (folder, sandbox) = (corpus().join("graphs"), Sandbox::new());
    let pizza = run("axioms", &folder, "pizza").exits(0);
    assert!(pizza.out.contains("withheld: Thing SubClassOf Country"));
    assert!(pizza.sentences().iter().all(|axiom| !axiom.starts_with("Thing ")));
    let colours = run("axioms --subtree color --expert", &folder, "pato-base.owl").sentences();
    assert!(colours.contains(&"'light blue' SubClassOf blue".into()), "{colours:?}");

    let family = std::fs::read_to_string(find(&folder, "family-benchmark")).unwrap();
    let (before, after) = family.split_once("#F10F174\">").unwrap();
    sandbox.write(
        "family.owl",
        format!("{before}#F10F174\">{}", after.replacen("#Mother", "#Female", 1)),
    );
    let found = sandbox.run("axioms family.owl --min-confidence 0.95").exits(0).out;
    assert!(
        found.contains("SubClassOf Parent  # 119 of 120 individuals, except F10F174"),
        "{found}"
    );
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn large_kconfig_models_have_their_known_pairs() {
    for (name, sizes) in [
        ("freetz.dimacs", "117 core, 14,445 dead, 25,731,464 requires, 36,173,849 excludes"),
        ("linux-2013.dimacs", "157 core, 2,427 dead, 183,654 requires, 643,264 excludes"),
    ] {
        let command = "learn --project all --max-literals 2";
        run(command, &corpus().join("large"), name).exits(0).says(sizes);
    }
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn the_defaults_end_on_a_kernel_and_keep_choices_elsewhere() {
    let learn =
        |folder, name| run("learn --project all --format json", &corpus().join(folder), name);
    for (folder, name) in [("cnf", "satlib-logistics.a"), ("large", "freetz.dimacs")] {
        let found = learn(folder, name).exits(0).json();
        assert!(found["status"] == "pac" && found["guarantee"]["distributions"][2] == "choices");
    }
    let found = learn("large", "linux-2013.dimacs").exits(0).says("was given up").json();
    assert!(found["status"] == "partial" && found["left_out"]["distributions"][0] == "choices");
    assert_eq!(found["guarantee"]["distributions"], serde_json::json!(["uniform", "scales"]));
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn a_comparison_of_kernels_says_that_it_gave_up_choices() {
    let (sandbox, old) = (Sandbox::new(), corpus().join("large/linux-2013.dimacs.xz"));
    let clauses = formula(&old).cnf.clauses().len();
    let text = Source::open(&old).unwrap().text().to_owned();
    let longer = text.replacen(&format!(" 21257 {clauses}"), &format!(" 21257 {}", clauses + 1), 1);
    sandbox.write("new.dimacs", longer + "\n-100 -200 -300 0\n");
    let mut command = sandbox.command("diff --project all --format json");
    let ran: Ran = command.arg(old).arg("new.dimacs").output().unwrap().into();
    let found = ran.exits(1).json();
    assert!(found["status"] == "partial" && found["status_of_rest"] == "pac");
    assert!(
        found["left_out"]["distributions"][0] == "choices" && found["measured"]["samples"] == 100
    );
}

/// Whether CaDiCaL finds a model of a DIMACS file.
fn cadical_satisfies(path: &Path) -> bool {
    let ran = std::process::Command::new("cadical").args(["-q", "-n"]).arg(path).output();
    let code = ran.expect("cadical is installed").status.code();
    assert!(matches!(code, Some(10 | 20)), "{path:?}");
    code == Some(10)
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names, and cadical"]
fn cadical_refutes_the_claims_of_default_results_and_satisfies_those_with_a_false_rule() {
    let (sandbox, corpus) = (Sandbox::new(), corpus());
    let files = ["cnf", "feature-models"].map(|folder| corpus.join(folder).read_dir().unwrap());
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let input = shlex::try_quote(path.to_str().unwrap()).unwrap();
        let is_satisfiable = |rules: &serde_json::Value| {
            sandbox.write("r.json", rules.to_string());
            sandbox.run(&format!("check {input} r.json --claim claim.cnf --eval-samples 1"));
            let is_satisfiable = cadical_satisfies(&sandbox.path("claim.cnf"));
            std::fs::remove_file(sandbox.path("claim.cnf")).unwrap();
            is_satisfiable
        };
        let mut result = sandbox.run(&format!("learn {input} --format json")).exits(0).json();
        assert!(!is_satisfiable(&result), "{input}");
        let rules = result["rules"].as_array_mut().unwrap();
        if rules.iter().any(|rule| rule["premise"] == json!([]) && rule["conclusion"].is_null()) {
            continue;
        }
        let product = sandbox.run(&format!("query {input} '' --product --format json")).json();
        let mut names = product["product"].as_array().unwrap().iter();
        // It says that a variable of that product is dead, or if there is none, that all products are.
        rules.push(json!({"premise": Vec::from_iter(names.next_back()), "conclusion": null}));
        assert!(is_satisfiable(&result), "{input}");
    }
}

#[test]
#[ignore = "needs the corpus that HORNPAC_CORPUS names"]
fn pc_richmond_compiles_to_few_clauses_which_are_exact() {
    for (options, status) in [("", "pac"), (" --exact", "exact")] {
        let command = format!("compile --format json{options}");
        let result = run(&command, &corpus().join("cnf"), "fm-pc-richmond").exits(0).json();
        assert!(result["status"] == status && result["rules"].as_array().unwrap().len() <= 120);
    }
}
