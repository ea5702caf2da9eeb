//! Filters for association rules, against brute force.

use hornpac_core::{Rule, VarSet};
use hornpac_table::{Association, Associations, Table};
use hornpac_testkit::generate::rng;
use itertools::Itertools;
use rand::Rng;

const ATTRIBUTES: usize = 8;

/// Every third has a constant column and a copy of another.
fn table(seed: u64) -> Table {
    let mut rng = rng(seed);
    let row = |_| {
        let mut cells = (0..ATTRIBUTES).map(|_| rng.random_bool(0.55)).collect_vec();
        if seed.is_multiple_of(3) {
            (cells[2], cells[5]) = (true, cells[1]);
        }
        VarSet::of(ATTRIBUTES, cells.into_iter().positions(|has| has))
    };
    Table::new(ATTRIBUTES, (0..24).map(row).collect_vec()).unwrap()
}

fn list(search: &Associations, table: &Table) -> Vec<Association> {
    let mut found = Vec::new();
    let collect = |rule| {
        found.push(rule);
        Ok(())
    };
    search.for_each(table, collect).unwrap();
    found.sort_by(|a, b| a.rule.cmp(&b.rule));
    found
}

#[test]
fn a_bound_on_either_side_lists_every_rule_with_a_minimal_premise() {
    let mut long_premises = 0;
    for seed in 0..300 {
        let (table, mut rng) = (table(seed), rng(seed + 1000));
        let (least, confidence) = (rng.random_range(1..5), [0.6, 0.8, 1.0][rng.random_range(0..3)]);
        let most = Some(rng.random_range(0..5)).filter(|_| seed % 4 != 0);
        let head = Some(rng.random_range(0..ATTRIBUTES)).filter(|_| seed % 2 == 0);
        let rows = |set: &[usize]| table.rows().iter().filter(|row| row.contains_all(set)).count();
        let figures = |premise: &[usize], head: usize| {
            let support = rows(&[premise, &[head]].concat());
            Some((support, support as f64 / rows(premise) as f64))
                .filter(|&(support, share)| support >= least && share >= confidence)
        };

        let mut expected = Vec::new();
        for own in (0..ATTRIBUTES).filter(|&own| head.is_none_or(|head| head == own)) {
            for premise in (0..ATTRIBUTES).filter(|&other| other != own).powerset() {
                let parts = premise.iter().copied().powerset();
                if premise.len() <= most.unwrap_or(ATTRIBUTES)
                    && let Some(found) = figures(&premise, own)
                    && parts.filter(|part| figures(part, own).is_some()).count() == 1
                {
                    long_premises += usize::from(premise.len() > 2);
                    expected.push((Rule::new(premise, [own]), found));
                }
            }
        }
        expected.sort_by(|(a, _), (b, _)| a.cmp(b));

        let search =
            most.into_iter().fold(Associations::new(least, confidence), Associations::max_premise);
        let search = head
            .map(|head| VarSet::of(ATTRIBUTES, [head]))
            .into_iter()
            .fold(search, Associations::concluding);
        let found = list(&search, &table)
            .into_iter()
            .map(|found| (found.rule, (found.support, found.confidence)));
        assert_eq!(found.collect_vec(), expected, "seed {seed}");
    }
    assert!(long_premises > 300, "{long_premises}");
}

#[test]
fn a_search_about_an_attribute_finds_what_filtering_the_whole_does() {
    let mut kept = 0;
    for seed in 0..300 {
        let (table, about) = (table(seed), seed as usize % ATTRIBUTES);
        let search = Associations::new(1 + seed as usize % 5, 0.6);
        let search = if seed % 2 == 0 { search.max_premise(2) } else { search };
        let mut expected = list(&search, &table);
        expected.retain(|found| found.rule.variables().contains(&about));
        assert_eq!(list(&search.mentioning(VarSet::of(ATTRIBUTES, [about])), &table), expected);
        kept += expected.len();
    }
    assert!(kept > 3_000, "{kept}");
}
