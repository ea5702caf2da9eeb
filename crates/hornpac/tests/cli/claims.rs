//! What a stranger can verify: `check --claim`, and the reasons of `diff --explain`.

use hornpac_testkit::generate::{formulas, rng, rules};
use itertools::Itertools;
use serde_json::{Value, json};
use varisat::Solver;

use crate::sandbox::Sandbox;

fn is_satisfiable(dimacs: &str) -> bool {
    let mut solver = Solver::new();
    solver.add_dimacs_cnf(dimacs.as_bytes()).unwrap();
    solver.solve().unwrap()
}

#[test]
fn a_claim_is_unsatisfiable_just_if_every_rule_is_valid() {
    let (sandbox, mut verdicts) = (Sandbox::new(), Vec::new());
    for (seed, formula) in (0..).zip(formulas(60).filter(|own| !own.vocabulary.is_empty())) {
        let domain = formula.domain();
        let mut all = domain.canonical_basis();
        all.extend(rules(&mut rng(seed), domain.variables, seed as usize % 3));
        let names =
            |side: &[usize]| side.iter().map(|&v| formula.vocabulary[v].to_string()).collect_vec();
        let saved = all.iter().map(|rule| json!({"premise": names(rule.premise()), "conclusion": rule.conclusion().map(names)}));
        sandbox.write("f.cnf", formula.dimacs());
        sandbox.write("r.json", json!({"rules": saved.collect_vec()}).to_string());
        let is_valid = all.iter().all(|rule| domain.is_valid(rule));
        sandbox.run("check f.cnf r.json --claim claim.cnf").exits((!is_valid).into());
        assert_eq!(is_satisfiable(&sandbox.read("claim.cnf")), !is_valid, "{formula:?}");
        verdicts.push(is_valid);
    }
    assert!(verdicts.iter().counts().into_values().filter(|&count| count > 10).count() == 2);
}

#[test]
fn a_claim_has_the_input_and_then_a_variable_for_each_clause() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", "c 1 a\nc 2 b\nc 3 c\np cnf 4 2\n-1 4 0\n-4 2 3 0\n");
    sandbox.write("r.txt", "a -> b, c\nb, c -> false\n");
    sandbox.run("check f.cnf r.txt --claim claim.cnf").exits(1);
    let claim = sandbox.read("claim.cnf");
    assert_eq!(
        claim.lines().filter(|line| !line.starts_with('c')).join("; "),
        "p cnf 7 9; -1 4 0; -4 2 3 0; -5 1 0; -5 -2 0; -6 1 0; -6 -3 0; -7 2 0; -7 3 0; 5 6 7 0"
    );
}

#[test]
fn every_form_of_a_result_has_a_claim() {
    let sandbox = Sandbox::new();
    let commands = ["learn", "learn --negated", "compile", "compile --project Offroad,Chain,Belt"];
    for (command, file) in commands.iter().cartesian_product(["r.txt", "r.json", "r.cnf"]) {
        sandbox.run(&format!("{command} data/scooter.uvl -o {file}")).exits(0);
        sandbox
            .run(&format!("check data/scooter.uvl {file} --claim claim.cnf --eval-samples 9"))
            .exits(0);
        assert!(!is_satisfiable(&sandbox.read("claim.cnf")), "{command} {file}");
    }
    sandbox.write("r.txt", "not Chain -> Offroad\n");
    sandbox.run("check data/scooter.uvl r.txt --claim claim.cnf --eval-samples 9").exits(1);
    assert!(is_satisfiable(&sandbox.read("claim.cnf")));
}

#[test]
fn a_claim_replaces_no_input_and_is_only_for_formulas() {
    let sandbox = Sandbox::new();
    let check =
        |rest: &str| sandbox.run(&format!("check data/bike.cnf data/bike.rules {rest}")).exits(2);
    check("--claim data/bike.cnf").says("also an input");
    check("--claim both -o both").says("two results");
    check("--claim claim.json").says("no .json form");
    check("--claim -").says("needs a file");
    sandbox
        .run("check data/digraphs.csv data/digraphs.rules --claim claim.cnf")
        .exits(2)
        .says("a formula");
    sandbox.write("more.cnf", "p cnf 4 2\n3 4 0\n3 -4 0\n");
    sandbox
        .run("check data/cases.cnf more.cnf --negated --claim claim.cnf")
        .exits(2)
        .says("input lacks");
    assert!(!sandbox.path("claim.cnf").exists());
}

#[test]
fn the_reasons_of_a_change_are_clauses_of_the_version_that_forbids_it() {
    let (sandbox, mut reasons) = (Sandbox::new(), [0; 2]);
    for mut old in formulas(80).filter(|own| own.clauses.len() > 3) {
        old.vocabulary = (1..=old.variables).collect();
        let mut new = old.clone();
        new.clauses[0].iter_mut().for_each(|literal| *literal *= -1);
        sandbox.write("old.cnf", old.dimacs());
        sandbox.write("new.cnf", new.dimacs());
        let found = sandbox.run("diff old.cnf new.cnf --explain --format json").json();
        let numbers = |names: &Value| {
            let names = names.as_array().into_iter().flatten();
            names.map(|name| name.as_str().unwrap().parse().unwrap()).collect::<Vec<i32>>()
        };
        let refutes = |reason: &Value, file: &str, literals: Vec<i32>| {
            let text = sandbox.read(file);
            let quoted = reason["clauses"].as_array().unwrap().iter();
            let lines = quoted
                .map(|own| text.lines().nth(own["line"].as_u64().unwrap() as usize - 1).unwrap());
            let units = literals.iter().map(|literal| format!("{literal} 0"));
            assert!(
                !is_satisfiable(&(lines.map(String::from).chain(units).join("\n") + "\n")),
                "{found}"
            );
        };
        for (change, own, other) in
            [("lost", "old.cnf", "new.cnf"), ("gained", "new.cnf", "old.cnf")]
        {
            for rule in found[change].as_array().unwrap() {
                let heads = numbers(&rule["conclusion"]);
                for head in heads.iter().map(Some).chain(heads.is_empty().then_some(None)) {
                    refutes(
                        rule,
                        own,
                        numbers(&rule["premise"]).into_iter().chain(head.map(|own| -own)).collect(),
                    );
                }
                reasons[0] += 1;
            }
            let product = &found[format!("{change}_product")];
            if !product.is_null() {
                let literals = (1..=old.variables as i32)
                    .map(|v| if numbers(product).contains(&v) { v } else { -v });
                refutes(&found[format!("{change}_product_reason")], other, literals.collect());
                reasons[1] += 1;
            }
        }
    }
    assert!(reasons.iter().all(|&count| count > 20), "{reasons:?}");
}

#[test]
fn a_change_to_a_feature_model_is_explained_in_its_own_words() {
    let sandbox = Sandbox::new();
    sandbox.write("old.uvl", "features\n\tR\n\t\toptional\n\t\t\tA\n\t\t\tB\n\t\t\tC\n");
    sandbox
        .write("new.uvl", "features\n\tR\n\t\toptional\n\t\t\tA\n\t\t\tB\nconstraints\n\tA => B\n");
    let out = sandbox.run("diff old.uvl new.uvl --explain").exits(1).out;
    let reason =
        "gained: A -> B\n  because in the new version:\n    the constraint A => B, line 7; so B\n";
    assert!(out.ends_with(reason), "{out}");
    sandbox.write("new.uvl", "features\n\tR\n\t\toptional\n\t\t\tA\n\t\t\tB\n");
    let out = sandbox.run("diff old.uvl new.uvl --explain").exits(1).out;
    assert!(out.contains("}\n  because the new version has no C\n"), "{out}");
    sandbox.run("diff data/members.csv data/members.csv --explain").exits(2).says("a formula");
}
