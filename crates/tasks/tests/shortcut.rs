//! Sampling on a table whose exact basis is cheap.

use hornpac_core::{Form, Rule, Status};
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
