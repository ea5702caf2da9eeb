//! The shortcuts of the exact search, against brute force and the general methods.

use hornpac_core::{Algorithm, Cancel, Form, Learner, Rule, Status, Theory, VarSet};
use hornpac_table::{ExactBasis, Table, TableOracle};
use hornpac_testkit::generate::{domains, rng};
use hornpac_testkit::{Domain, mask_of};
use itertools::Itertools;
use rand::Rng;

fn table(domain: &Domain) -> Table {
    Table::new(domain.variables, domain.model_sets()).unwrap()
}

fn random(rows: usize, n: usize, density: f64) -> Table {
    let mut rng = rng((rows * n) as u64);
    let rows = (0..rows).map(|_| VarSet::of(n, (0..n).filter(|_| rng.random_bool(density))));
    Table::new(n, rows).unwrap()
}

/// Tables of every width of set, with enough cells for threads.
fn larger() -> impl Iterator<Item = Table> {
    let chain = Table::new(70, (0..70).map(|row| VarSet::of(70, row..70))).unwrap();
    let shapes = [(40, 16, 0.5), (200, 20, 0.2), (30, 70, 0.1), (9, 130, 0.4), (5, 270, 0.5)];
    shapes.into_iter().map(|(rows, n, density)| random(rows, n, density)).chain([chain])
}

fn rules(search: ExactBasis, table: &Table) -> Vec<Rule> {
    let outcome = search.of(table);
    assert_eq!(outcome.status, Status::Exact);
    outcome.theory.rules().cloned().collect()
}

#[test]
fn every_number_of_threads_gives_the_basis_of_exploration() {
    for table in larger() {
        let explored =
            Learner::new().algorithm(Algorithm::Exploration).learn(&mut TableOracle::new(&table));
        let basis = explored.unwrap().theory.rules().cloned().sorted().collect_vec();
        for threads in [1, 2, 5] {
            assert_eq!(rules(ExactBasis::new().threads(threads), &table), basis);
        }
    }
}

#[test]
fn the_minimal_form_is_that_of_the_general_method() {
    let (mut shortened, mut dropped, mut split) = (0, 0, 0);
    let tables = domains(600).map(|domain| table(&domain)).chain(larger());
    for (table, min_support) in tables.cartesian_product([0, 1, 3]) {
        let search = ExactBasis::new().min_support(min_support).threads(3);
        let canonical = search.of(&table).theory;
        let minimal = search.form(Form::Minimal).of(&table);
        assert_eq!(minimal.form, Some(Form::Minimal));
        let minimal = minimal.theory.rules().cloned().collect_vec();
        assert_eq!(minimal, canonical.to_form(Form::Minimal, &Cancel::new()).unwrap());

        let whole = canonical.rules().map(Rule::premise).sorted().collect_vec();
        shortened +=
            minimal.iter().filter(|it| whole.binary_search(&it.premise()).is_err()).count();
        dropped += canonical.rules().flat_map(Rule::heads).count();
        dropped -= minimal.iter().flat_map(Rule::heads).count();
        split += minimal.len() - canonical.len();
    }
    assert!(shortened > 1000 && dropped > 1000 && split > 100, "{shortened} {dropped} {split}");
}

#[test]
fn skipping_subtrees_loses_no_rule() {
    let mut skipping = 0;
    for seed in 0..60 {
        // Each row lacks one attribute of the first twelve, and seldom another. The last two are a
        // copy of one of those or of two together, and a label.
        let mut rng = rng(seed);
        let (a, b) = (rng.random_range(0..12), rng.random_range(9..12));
        let row = |own: usize| {
            let has = mask_of((0..12).filter(|&it| it != own && !rng.random_ratio(1, 150)));
            has | (has >> a & has >> b & 1) << 12 | u32::from(rng.random_ratio(1, 3)) << 13
        };
        let domain = Domain::new(14, (0..12 + seed as usize % 2).map(row).collect());
        let table = table(&domain);
        assert_eq!(rules(ExactBasis::new(), &table), domain.canonical_basis());
        let closed = domain.sets().filter(|&set| domain.closure_of(set) == Some(set)).count();
        let outcome = ExactBasis::new().budget(closed as u64 - 1).of(&table);
        skipping += usize::from(outcome.status == Status::Exact);
    }
    assert!(skipping > 30, "{skipping}");
}

#[test]
fn a_few_rules_among_a_vast_number_of_closed_sets_are_found() {
    // Row i lacks attribute i, and all but the first row have one more.
    let row = |own: usize| VarSet::of(41, (0..41).filter(|&it| it != own && (own, it) != (0, 40)));
    let table = Table::new(41, (0..40).map(row)).unwrap();
    let expected = [Rule::new([0], [40]), Rule::new([40], [0]), Rule::conflict(0..41)];
    assert_eq!(rules(ExactBasis::new().budget(100_000), &table), expected);
}

#[test]
fn a_budget_of_steps_stops_at_the_same_place_on_any_number_of_threads() {
    let table = random(40, 16, 0.5);
    let basis = rules(ExactBasis::new().step_budget(1 << 30), &table);
    let [one, four] = [1, 4].map(|threads| {
        let search = ExactBasis::new().form(Form::Minimal).step_budget(10_000).threads(threads);
        let outcome = search.of(&table);
        assert_eq!((outcome.status, outcome.form), (Status::Stopped, Some(Form::Canonical)));
        outcome.theory.rules().cloned().collect_vec()
    });
    assert!(one == four && !one.is_empty() && one.iter().all(|rule| basis.contains(rule)));
    assert!(ExactBasis::new().step_budget(0).of(&table).theory.is_empty());
}

#[test]
fn a_stopped_search_on_several_threads_keeps_rules_of_the_basis() {
    // This table's basis is far too large to finish.
    let table = random(2000, 64, 0.5);
    let cancel = Cancel::new().with_time_limit(std::time::Duration::from_millis(30));
    let outcome = ExactBasis::new().threads(4).cancel(cancel).of(&table);
    assert_eq!(outcome.status, Status::Stopped);
    let all = outcome.theory.rules().collect_vec();
    for (place, rule) in all.iter().enumerate().take(200) {
        assert_eq!(table.refuting_row(rule), None);
        let shorter = Theory::of(64, all[..place].iter().map(|&it| it.clone()));
        assert!(shorter.is_model(&VarSet::of(64, rule.premise().iter().copied())));
    }
}

#[test]
fn supports_equal_a_count_of_rows() {
    for rows in [0, 1, 64, 2047, 2048, 2049, 5000] {
        let table = random(rows, 8, 0.3);
        for set in (0..8).powerset() {
            let expected = table.rows().iter().filter(|row| row.contains_all(&set)).count();
            assert_eq!(table.support(&set), expected);
        }
    }
}
