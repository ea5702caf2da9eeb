//! Tables on which one way to the rules gives way to another.

use hornpac_core::{Algorithm, Form, Rule, Status};
use hornpac_tasks::{Context, LearnOptions, Method, ReadOptions, Strategy, View, learn, read};
use hornpac_testkit::generate::rng;
use itertools::Itertools;
use rand::Rng;

#[test]
fn the_learner_goes_on_from_the_exact_basis_and_still_tests_it() {
    let mut rng = rng(1);
    let row = |_| (0..18).map(|_| u8::from(rng.random_bool(0.45))).join(",");
    let text = (0..18).map(|it| format!("v{it}")).join(",") + "\n" + &(0..90).map(row).join("\n");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("random.csv");
    std::fs::write(&path, text).unwrap();
    let input = read(&path, &ReadOptions::new(), &Context::new()).unwrap();

    for form in [Form::Minimal, Form::Canonical] {
        let run = |strategy: Strategy, threads: usize| {
            let options = LearnOptions::new().strategy(strategy).view(View::new().form(form));
            learn(&input, &options, &Context::new().threads(threads)).unwrap().document
        };
        let exact: Vec<Rule> = run(Method::Exact.into(), 1).rules;
        let [one, three] = [1, 3].map(|threads| run(Strategy::new(), threads));
        assert_eq!((&one.rules, &three.rules, one.counts), (&exact, &exact, three.counts));
        let Status::Pac(acceptance) = one.status else { panic!("{}", one.status) };
        assert_eq!(acceptance.samples, acceptance.promise.samples(1));
        assert!(run(Strategy::new().initial_rules(false), 1).rules.len() < exact.len());
    }
}

#[test]
fn a_nearly_full_table_gives_the_same_exact_rules_whichever_way_wins() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("full.csv");
    for (rows, share) in [(16, 0.85), (18, 0.97)] {
        let mut rng = rng(1);
        let mut cell = |row, column| {
            u8::from(row != column && rng.random_bool(if column < rows { 1.0 } else { share }))
        };
        let cells =
            (0..rows).map(|row| (0..70).map(|column| cell(row, column)).join(",")).join("\n");
        std::fs::write(&path, (0..70).map(|it| format!("v{it}")).join(",") + "\n" + &cells)
            .unwrap();
        let input = read(&path, &ReadOptions::new(), &Context::new()).unwrap();
        let run = |options: LearnOptions| {
            let options = options.strategy(Method::Exact).view(View::new().form(Form::Canonical));
            learn(&input, &options, &Context::new().threads(2)).unwrap().document
        };
        let (raced, explored) =
            (run(LearnOptions::new()), run(LearnOptions::new().algorithm(Algorithm::Exploration)));
        assert_eq!((raced.status, raced.rules), (Status::Exact, explored.rules));
    }
}
