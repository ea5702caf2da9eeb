use hornpac_core::{Cancel, Rule, Status};
use hornpac_expert::{Knowledge, Reply, merge};
use hornpac_formats::{Remark, Vocabulary};
use hornpac_testkit::Domain;
use hornpac_testkit::generate::{domains, rng};
use itertools::Itertools;
use rand::Rng;

use crate::{basis, example, explore, honest, nothing};

#[test]
fn the_common_rules_are_those_of_all_rows_together() {
    let mut disputes = 0;
    for (seed, all) in (0..).zip(domains(150)) {
        let (n, mut rng) = (all.variables, rng(seed));
        let mut rows = all.models.iter().copied().into_group_map_by(|_| rng.random_range(0..3));
        let views = [0, 1, 2].map(|it| Domain::new(n, rows.remove(&it).unwrap_or_default()));
        let explored =
            |it: usize| (it.to_string(), explore(&mut honest(&views[it]), nothing(n)).knowledge);
        let merged = merge((0..3).map(explored).collect(), &Cancel::new()).unwrap();
        assert_eq!(
            (&merged.outcome.status, basis(&merged.outcome)),
            (&Status::Exact, all.canonical_basis())
        );

        let mut listed = Vec::new();
        for remark in merged.remarks(&[]) {
            let Remark::Disagreement { rule, accepted_by, refuted_by } = remark else { panic!() };
            let (yes, no): (Vec<_>, Vec<_>) = (0..3)
                .map(|it| it.to_string())
                .partition(|it| views[it.parse::<usize>().unwrap()].is_valid(&rule));
            assert_eq!(
                (accepted_by, refuted_by.into_iter().map(|it| it.0).collect_vec()),
                (yes, no)
            );
            listed.push(rule);
        }
        for rule in views.iter().flat_map(Domain::canonical_basis).filter(|it| !all.is_valid(it)) {
            assert!(listed.iter().any(|it| it.premise() == rule.premise()));
        }
        disputes += listed.len();
    }
    assert!(disputes > 100);
}

#[test]
fn variables_are_matched_by_name_and_unfinished_experts_are_named() {
    let known = |names: &str| Knowledge::new(Vocabulary::parse(names).unwrap());
    let (mut first, mut second) = (known("a, b"), known("b, a"));
    first.record(&Rule::new([0], [1]), &Reply::Yes).unwrap();
    second.add_example(&example(2, &[1]).named("only a".to_owned())).unwrap();
    let both =
        |second| merge(vec![("one".into(), first.clone()), ("two".into(), second)], &Cancel::new());
    let merged = both(second).unwrap();
    let lines = merged.remarks(&[])[0].lines(&merged.vocabulary);
    assert_eq!(lines, ["disagreement: a -> b is accepted by one and refuted by two (only a)"]);
    assert_eq!(merged.examples, [example(2, &[0]).named("only a (two)".to_owned())]);
    assert_eq!((merged.outcome.status, merged.unfinished.len()), (Status::Stopped, 2));
    assert!(both(known("a, c")).unwrap_err().to_string().contains("two has the variable c"));
}
