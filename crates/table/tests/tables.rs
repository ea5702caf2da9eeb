//! Tables against brute force.

use hornpac_core::measure::{Enumeration, Estimator};
use hornpac_core::{
    Algorithm, Cancel, Distribution, Form, Guarantee, Learner, Oracle, Promise, Rule, Status,
    Theory, VarSet,
};
use hornpac_table::{Associations, ExactBasis, Table, TableEquivalence, TableOracle};
use hornpac_testkit::generate::{domains, rng, rules};
use hornpac_testkit::{Domain, assert_conforms, assert_learners_work, mask_of, set_of};
use itertools::Itertools;
use rand::Rng;

fn table(domain: &Domain) -> Table {
    Table::new(domain.variables, domain.model_sets()).unwrap()
}

/// Small tables, and some whose rows end on either side of a word.
fn tables(count: u64) -> impl Iterator<Item = Domain> {
    domains(count).chain([63, 64, 65, 128, 129, 700].map(|rows| {
        let mut rng = rng(rows);
        Domain::new(
            11,
            (0..rows).map(|_| mask_of((0..11).filter(|_| rng.random_bool(0.3)))).collect(),
        )
    }))
}

fn sorted(theory: &Theory) -> Vec<Rule> {
    theory.rules().cloned().sorted().collect()
}

#[test]
fn the_oracle_conforms_and_every_learner_works() {
    for domain in tables(100) {
        let table = table(&domain);
        let mut oracle = TableOracle::new(&table);
        assert_conforms(&mut oracle, &domain);
        if domain.variables < 10 {
            assert_learners_work(&mut oracle, &domain);
            let horn1 = Learner::new().algorithm(Algorithm::Horn1).threads(1);
            let theory = horn1
                .learn_exactly(&mut oracle, &mut TableEquivalence::new(&table))
                .unwrap()
                .theory;
            assert_eq!(
                theory.to_form(Form::Canonical, &Cancel::new()).unwrap(),
                domain.canonical_basis()
            );
        }
    }
}

#[test]
fn the_exact_basis_equals_brute_force_at_every_support() {
    for domain in tables(600) {
        for min_support in [0, 1, 2, 5, 30] {
            let mut basis = domain.canonical_basis();
            basis.retain(|rule| {
                domain.support(mask_of(rule.premise().iter().copied())) >= min_support
            });
            let outcome = ExactBasis::new().min_support(min_support).of(&table(&domain));
            assert_eq!((outcome.status, sorted(&outcome.theory)), (Status::Exact, basis));
        }
    }
}

#[test]
fn the_exact_basis_of_a_wide_table_equals_that_of_exploration() {
    for n in [63, 64, 65, 128, 129, 256, 257] {
        let mut rng = rng(n as u64);
        let rows = (0..7).map(|_| VarSet::of(n, (0..n).filter(|_| rng.random_bool(0.4))));
        let table = Table::new(n, rows).unwrap();
        let explored =
            Learner::new().algorithm(Algorithm::Exploration).learn(&mut TableOracle::new(&table));
        assert_eq!(sorted(&ExactBasis::new().of(&table).theory), sorted(&explored.unwrap().theory));
    }
}

#[test]
fn a_spent_budget_leaves_a_part_of_the_basis() {
    let domain = tables(0).next().unwrap();
    let (outcome, basis) =
        (ExactBasis::new().budget(20).of(&table(&domain)), domain.canonical_basis());
    assert_eq!(outcome.status, Status::Stopped);
    assert!((1..basis.len()).contains(&outcome.theory.len()));
    assert!(outcome.theory.rules().all(|rule| basis.contains(rule)));
}

#[test]
fn association_rules_equal_brute_force() {
    for (domain, (min_support, min_confidence)) in
        tables(300).zip([(1, 0.0), (2, 0.5), (4, 0.75)].into_iter().cycle())
    {
        let is_frequent = |&set: &u32| domain.support(set) >= min_support;
        let closed = domain
            .sets()
            .filter(|&set| domain.closure_of(set) == Some(set))
            .filter(is_frequent)
            .collect_vec();
        let is_below = |a: u32, b: u32| a != b && a & b == a;
        let neighbours = closed.iter().copied().tuple_combinations().filter(|&(a, b)| {
            is_below(a, b) && !closed.iter().any(|&c| is_below(a, c) && is_below(c, b))
        });
        let premises = domain
            .canonical_basis()
            .into_iter()
            .map(|rule| mask_of(rule.premise().iter().copied()));
        let exact = premises.filter(is_frequent).map(|set| (set, domain.closure_of(set).unwrap()));
        let expected = neighbours.chain(exact).filter_map(|(a, b)| {
            let confidence = domain.support(b) as f64 / domain.support(a) as f64;
            let lift = confidence * domain.models.len() as f64 / domain.support(b & !a) as f64;
            let rule =
                Rule::new(set_of(domain.variables, a).iter(), set_of(domain.variables, b).iter());
            (confidence >= min_confidence).then_some((rule, domain.support(b), confidence, lift))
        });

        let mut found = Vec::new();
        let keep = |a: hornpac_table::Association| {
            found.push((a.rule, a.support, a.confidence, a.lift));
            Ok(())
        };
        Associations::new(min_support, min_confidence).for_each(&table(&domain), keep).unwrap();
        found.sort_by_key(|entry| entry.0.clone());
        assert_eq!(found, expected.sorted_by_key(|entry| entry.0.clone()).collect_vec());
    }
}

#[test]
fn errors_under_frequent_equal_brute_force_and_the_promise_holds() {
    let frequent = [Distribution::Frequent];
    for (seed, domain) in
        (0..).zip(tables(60).filter(|domain| domain.variables > 2 && !domain.models.is_empty()))
    {
        let mut oracle = TableOracle::new(&table(&domain));
        let guess = rules(&mut rng(seed), domain.variables, 3);
        let truth = domain.error(&guess, Guarantee::Strong, &Distribution::Frequent);
        let guess = Theory::of(domain.variables, guess);
        let exact = Enumeration::new(&mut oracle, &Cancel::new())
            .unwrap()
            .errors(&guess, &frequent)
            .unwrap();
        assert!((exact[0].strong.value - truth).abs() < 1e-9);
        let drawn =
            Estimator::new(5000).confidence(0.9999).errors(&mut oracle, &guess, &frequent).unwrap()
                [0]
            .strong;
        assert!(drawn.low <= truth + 1e-9 && truth - 1e-9 <= drawn.high);

        let learner = Learner::new()
            .complete(0)
            .seed(seed)
            .promise(Promise::new(0.05, 0.001).distributions(&frequent));
        let [one, two] = [1, 2].map(|threads| {
            sorted(&learner.clone().threads(threads).learn(&mut oracle).unwrap().theory)
        });
        assert!(
            one == two && domain.error(&one, Guarantee::Strong, &Distribution::Frequent) <= 0.05
        );
    }
}

#[test]
fn frequent_weighs_rows_of_hundreds_of_attributes() {
    // The first row has twice the weight of the second, and the third next to none.
    let rows = [VarSet::of(500, 0..201), VarSet::of(500, 201..401), VarSet::of(500, 401..404)];
    let mut oracle = TableOracle::new(&Table::new(500, rows).unwrap());
    let first_row = Theory::of(500, (0..201).map(|v| Rule::new([v], [(v + 1) % 201])));
    let errors =
        Estimator::new(3000).errors(&mut oracle, &first_row, &[Distribution::Frequent]).unwrap();
    assert!((errors[0].strong.value - 1.0 / 3.0).abs() < 0.03);
    assert_eq!(oracle.rows().unwrap().len(), 3);
}

#[test]
fn a_share_of_rows_is_not_rounded_up_by_binary_fractions() {
    let table = Table::new(0, vec![VarSet::empty(0); 100]).unwrap();
    assert_eq!([0.0, 0.07, 0.071, 1.0].map(|share| table.rows_in_share(share)), [0, 7, 8, 100]);
}
