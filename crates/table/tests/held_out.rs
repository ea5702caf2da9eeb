//! The estimate for new rows, against learning anew without each row.

use hornpac_core::{Cancel, VarSet};
use hornpac_table::{ExactBasis, Table};
use hornpac_testkit::generate::rng;
use itertools::Itertools;
use rand::Rng;

fn random_rows(seed: u64, rows: usize, attributes: usize) -> Vec<VarSet> {
    let (mut rng, density) = (rng(seed), [0.3, 0.5, 0.8][seed as usize % 3]);
    let row = |_| VarSet::of(attributes, (0..attributes).filter(|_| rng.random_bool(density)));
    (0..rows).map(row).collect()
}

fn breaking(table: &Table, min_support: usize) -> (usize, usize) {
    let nothing = |_| VarSet::empty(table.variables());
    let held_out = table.leave_one_out(min_support, nothing, &Cancel::new()).unwrap();
    (held_out.breaking, held_out.rows)
}

#[test]
fn the_estimate_is_that_of_a_real_run_without_each_row() {
    let mut mixed = 0;
    for seed in 0..240 {
        let (size, attributes) = (1 + seed as usize % 80, 3 + seed as usize % 7);
        let (rows, least) =
            (random_rows(seed, size, attributes), [0, 1, 2, 5][seed as usize / 3 % 4]);
        let breaks = |&left_out: &usize| {
            let mut others = rows.clone();
            let own = Table::new(attributes, [others.remove(left_out)]).unwrap();
            let basis = ExactBasis::new().min_support(least).threads(1);
            let basis = basis.of(&Table::new(attributes, others).unwrap());
            basis.theory.rules().any(|rule| own.refuting_row(rule).is_some())
        };
        let expected = (0..size).filter(breaks).count();
        let table = Table::new(attributes, rows.clone()).unwrap();
        assert_eq!(breaking(&table, least), (expected, size), "seed {seed}");
        mixed += usize::from(0 < expected && expected < size);
    }
    assert!(mixed > 120, "{mixed}");
}

#[test]
fn a_row_is_not_blamed_for_a_missing_cell() {
    let rows = [vec![0, 1], vec![0, 1], vec![0]].map(|row| VarSet::of(2, row));
    let table = Table::new(2, rows).unwrap();
    for least in [0, 2] {
        let unknown = |row| VarSet::of(2, (row == 2).then_some(1));
        assert_eq!(table.leave_one_out(least, unknown, &Cancel::new()).unwrap().breaking, 0);
        assert_eq!(breaking(&table, least), (1, 3));
    }
}

#[test]
fn the_rows_of_a_long_table_are_taken_from_all_over_it() {
    // Only the rows of the last quarter are unlike any other.
    let row = |row: usize| VarSet::of(1000, row.checked_sub(3000));
    let table = Table::new(1000, (0..4000).map(row).collect_vec()).unwrap();
    let (breaking, rows) = breaking(&table, 0);
    assert!(
        rows <= 1000 && (breaking as f64 / rows as f64 - 0.25).abs() < 0.02,
        "{breaking} of {rows}"
    );
}
