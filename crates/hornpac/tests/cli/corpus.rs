//! Public formulas and tables. These tests run when `HORNPAC_CORPUS` names their folder.

use std::path::{Path, PathBuf};

use hornpac::formats::{Dimacs, Source};
use hornpac::{CnfOracle, Learner, Oracle, Rule, Status};
use itertools::Itertools;

use crate::sandbox::{Ran, Sandbox};

fn corpus() -> Option<PathBuf> {
    std::env::var_os("HORNPAC_CORPUS").map(PathBuf::from)
}

/// Runs a command on the file of `folder` that has this name and any ending.
fn run(command: &str, folder: &Path, name: &str) -> Ran {
    let mut files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let file = files.find(|path| path.file_stem().unwrap() == name).unwrap();
    Sandbox::new().command(command).arg(file).output().unwrap().into()
}

fn formula(path: &Path) -> CnfOracle {
    let formula = Dimacs::read(&Source::open(path).unwrap()).unwrap();
    CnfOracle::projected(&formula.cnf, formula.vocabulary.numbers()).unwrap()
}

#[test]
fn the_defaults_give_valid_rules_for_every_formula() {
    let Some(corpus) = corpus() else { return };
    let files =
        ["cnf", "cnf-odd"].into_iter().flat_map(|folder| corpus.join(folder).read_dir().unwrap());
    for path in files.map(|entry| entry.unwrap().path()) {
        let mut oracle = formula(&path);
        if oracle.variables() > 2600 {
            continue;
        }
        let outcome = Learner::new().learn(&mut oracle).unwrap();
        assert!(matches!(outcome.status, Status::Pac(_)));
        assert!(
            outcome.theory.rules().all(|rule| oracle.implies(rule).unwrap().is_valid()),
            "{path:?}"
        );
    }
}

#[test]
fn all_pairwise_conflicts_of_pc_richmond_follow() {
    let Some(corpus) = corpus() else { return };
    let theory = Learner::new()
        .learn(&mut formula(&corpus.join("cnf/fm-pc-richmond.dimacs")))
        .unwrap()
        .theory;
    let pairs = (0..theory.variables()).tuple_combinations().map(|(a, b)| Rule::conflict([a, b]));
    let mut entails = theory.entailment();
    assert_eq!(pairs.filter(|pair| entails(pair)).count(), 6401);
}

#[test]
fn exact_bases_of_formulas_have_their_known_sizes() {
    let Some(corpus) = corpus() else { return };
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
        assert_eq!(ran.rules().len(), size, "{name}");
    }
}

#[test]
fn dependency_graphs_have_their_known_sizes() {
    let Some(corpus) = corpus() else { return };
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
fn pc_richmond_hides_1838_conflicts() {
    let Some(corpus) = corpus() else { return };
    let command = "learn --max-literals 2 --all-pairs --hidden";
    let rules = run(command, &corpus.join("cnf"), "fm-pc-richmond").rules();
    assert_eq!(rules.iter().filter(|rule| rule.ends_with("-> false")).count(), 1838);
}

#[test]
fn exact_bases_of_tables_have_their_known_sizes() {
    let Some(corpus) = corpus() else { return };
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
