//! Public formulas and tables. These tests run when `HORNPAC_CORPUS` names their folder.

use std::path::{Path, PathBuf};

use hornpac::formats::{Dimacs, Source};
use hornpac::{CnfOracle, Learner, Oracle, Rule, Status};
use itertools::Itertools;

fn corpus() -> Option<PathBuf> {
    std::env::var_os("HORNPAC_CORPUS").map(PathBuf::from)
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
