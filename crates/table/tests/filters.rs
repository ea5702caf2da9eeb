//! Filters prune the search for association rules, and lose none that they keep.

use hornpac_core::VarSet;
use hornpac_table::{Association, Associations, Table};
use hornpac_testkit::generate::rng;
use rand::Rng;

#[test]
fn a_filtered_search_finds_what_filtering_the_whole_does() {
    let mut kept = 0;
    for seed in 0..400 {
        let (mut rng, n) = (rng(seed), 9);
        let rows: Vec<_> =
            (0..20).map(|_| VarSet::of(n, (0..n).filter(|_| rng.random_bool(0.6)))).collect();
        let (table, search) =
            (Table::new(n, rows).unwrap(), Associations::new(rng.random_range(1..6), 0.6));
        let list = |search: &Associations| {
            let mut found: Vec<Association> = Vec::new();
            search
                .for_each(&table, |rule| {
                    found.push(rule);
                    Ok(())
                })
                .unwrap();
            found.sort_by(|a, b| a.rule.cmp(&b.rule));
            found
        };
        let (most, [head, other]) =
            (rng.random_range(0..6), [(); 2].map(|()| rng.random_range(0..n)));
        let (mut expected, mut filtered) = (list(&search), search.max_premise(most));
        expected.retain(|it| it.rule.premise().len() <= most);
        if seed % 2 == 0 {
            filtered = filtered.concluding(VarSet::of(n, [head]));
            expected.retain(|it| it.rule.heads().any(|it| it == Some(head)));
        }
        if seed % 3 == 0 {
            filtered = filtered.mentioning(VarSet::of(n, [other]));
            expected.retain(|it| it.rule.variables().any(|it| it == other));
        }
        assert_eq!(list(&filtered), expected, "seed {seed}");
        kept += expected.len();
    }
    assert!(kept > 5_000, "{kept}");
}
