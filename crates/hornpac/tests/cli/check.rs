//! `check`.

use hornpac::{Distribution, Guarantee};
use hornpac_testkit::generate::{formulas, pigeonhole, product_family, rng, rules};
use itertools::Itertools;
use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn it_equals_brute_force() {
    let sandbox = Sandbox::new();
    for (seed, formula) in (0..).zip(formulas(40)) {
        let domain = formula.domain();
        let rules = rules(&mut rng(seed), domain.variables, 3);
        let names =
            |side: &[usize]| side.iter().map(|&v| formula.vocabulary[v].to_string()).collect_vec();
        let saved = rules.iter().map(|rule| {
            json!({"premise": names(rule.premise()), "conclusion": rule.conclusion().map(names)})
        });
        sandbox.write("f.cnf", formula.dimacs());
        sandbox.write("r.json", json!({"rules": saved.collect_vec()}).to_string());
        if formula.vocabulary.is_empty() && formula.variables > 0 {
            sandbox.run("check f.cnf r.json").exits(2).says("leaves no variable");
            continue;
        }
        let invalid = rules.iter().filter(|rule| !domain.is_valid(rule)).count();
        let found =
            sandbox.run("check f.cnf r.json --format json").exits((invalid > 0).into()).json();

        assert_eq!(found["precision"], (3 - invalid) as f64 / 3.0);
        let basis = domain.canonical_basis();
        let follows = |rule: &&hornpac::Rule| {
            let closure =
                hornpac_testkit::chain(&rules, hornpac_testkit::mask_of(rule.premise().to_vec()));
            closure.is_none_or(|c| rule.heads().all(|head| head.is_some_and(|v| c >> v & 1 == 1)))
        };
        let recall = basis.iter().filter(follows).count() as f64 / basis.len() as f64;
        assert_eq!(found["recall"], if basis.is_empty() { 1.0 } else { recall });
        for distribution in [Distribution::Uniform, Distribution::Scales] {
            for guarantee in [Guarantee::Weak, Guarantee::Strong] {
                let error =
                    &found["errors"][distribution.to_string()][guarantee.to_string()]["value"];
                let truth = domain.error(&rules, guarantee, &distribution);
                assert!((error.as_f64().unwrap() - truth).abs() < 1e-12);
            }
        }
    }
}

#[test]
fn saved_rules_bring_their_vocabulary() {
    let sandbox = Sandbox::new();
    for file in ["r.json", "r.cnf"] {
        sandbox
            .run(&format!("learn data/bike.cnf --project belt,carbon,lights -o {file}"))
            .exits(0);
        let ran = sandbox.run(&format!("check data/bike.cnf {file} --format json"));
        assert_eq!(ran.says("over the 3 variables").json()["recall"], 1.0);
        let narrower = sandbox.run(&format!("check data/bike.cnf {file} --exclude belt"));
        narrower.exits(2).says("`belt` is outside the vocabulary");
    }
}

#[test]
fn large_vocabularies_are_sampled_reproducibly() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", product_family(60, 1).dimacs());
    let run =
        |options| sandbox.pipe("2 -> 1", &format!("check f.cnf - --format json {options}")).json();
    let found = run("--threads 1");
    assert_eq!((&found["exact"], &found["samples"]), (&json!(false), &json!(10_000)));
    assert_eq!(found, run("--threads 3"));
    assert_ne!(found["errors"], run("--seed 1")["errors"]);
}

#[test]
fn a_check_that_is_stopped_claims_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.cnf", pigeonhole(16).dimacs());
    let found =
        sandbox.pipe("1 -> 2", "check hard.cnf - --time-limit 0.1 --format json").exits(3).json();
    assert!(found["stopped"] == true && found["precision"].is_null() && found["errors"].is_null());
}
