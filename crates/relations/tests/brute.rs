//! Seeded random structures against brute force over all assignments.

use std::collections::{BTreeSet, HashSet};

use hornpac_core::{Cancel, Rule, Theory, VarSet};
use hornpac_relations::{Atom, Atoms, ClosedRules, Graph, Predicate, irredundant, rows};
use hornpac_table::{ExactBasis, Table};
use itertools::{Itertools, iproduct};
use rand::Rng;

fn graph(seed: u64) -> Graph {
    let mut rng = hornpac_testkit::generate::rng(seed);
    let (size, density) = (rng.random_range(1..6), rng.random_range(0.1..0.7));
    let predicates =
        vec![Predicate::new("r", false), Predicate::new("s", false), Predicate::new("a", true)];
    let facts = iproduct!(0..3, 0..size, 0..size)
        .filter(|&(p, a, b)| (p < 2 || a == b) && rng.random_bool(density));
    Graph::new(
        (0..size).map(|it| it.to_string()).collect(),
        predicates,
        facts.map(|(p, a, b)| (p, [a, b])),
    )
}

/// Each assignment with its atoms. Two isolated individuals take the variables that a rule does not use.
fn assignments(graph: &Graph, atoms: &Atoms) -> Vec<(Vec<usize>, VarSet)> {
    let facts: HashSet<Atom> = graph.facts().collect();
    let maps = itertools::repeat_n(0..graph.individuals().len() + 2, atoms.variables())
        .multi_cartesian_product();
    let row = |map: Vec<usize>| {
        let holds = |&number: &usize| {
            facts.contains(&(atoms.atom(number).0, atoms.atom(number).1.map(|it| map[it])))
        };
        let set = VarSet::of(atoms.len(), (0..atoms.len()).filter(holds));
        (map, set)
    };
    maps.filter(|map| !atoms.is_distinct() || map.iter().all_unique()).map(row).collect()
}

fn bindings(
    all: &[(Vec<usize>, VarSet)],
    atoms: &Atoms,
    body: &[usize],
    head: usize,
) -> BTreeSet<[usize; 2]> {
    all.iter()
        .filter(|it| it.1.contains_all(body))
        .map(|it| atoms.atom(head).1.map(|v| it.0[v]))
        .collect()
}

#[test]
fn the_rules_are_valid_complete_and_irredundant() {
    let cancel = Cancel::new();
    for (seed, variables, is_distinct) in iproduct!(0..25, [2, 3], [false, true]) {
        let graph = graph(seed);
        let atoms = Atoms::new(graph.predicates().into(), variables, is_distinct).unwrap();
        let all = assignments(&graph, &atoms);
        let is_valid = |rule: &Rule| !all.iter().any(|it| rule.is_refuted_by(&it.1));
        let table = Table::new(atoms.len(), rows(&graph, &atoms, &cancel).unwrap()).unwrap();
        let basis = ExactBasis::new().of(&table).theory.rules().cloned().collect_vec();
        let rules =
            irredundant(&atoms, &basis, |it| table.refuting_row(it).is_none(), true, &cancel)
                .unwrap();
        let without = |left_out: Option<&Rule>| {
            Theory::of(
                atoms.len(),
                rules.iter().filter(|&it| Some(it) != left_out).flat_map(|it| atoms.instances(it)),
            )
        };
        for rule in &rules {
            assert!(is_valid(rule) && !without(Some(rule)).entails(rule), "seed {seed}: {rule:?}");
            let heads = atoms.heads_for(rule.premise().iter().copied()).expect("a connected body");
            if let Some(&[head]) = rule.conclusion() {
                assert!(heads.contains(head));
                assert_eq!(
                    graph.support(&atoms, rule, &cancel).unwrap(),
                    bindings(&all, &atoms, rule.premise(), head).len()
                );
            }
        }
        let theory = without(None);
        let short = (1..=3).flat_map(|size| (0..atoms.len()).combinations(size));
        for body in short.chain(all.iter().map(|it| it.1.iter().collect())) {
            let Some(heads) = atoms.heads_for(body.iter().copied()) else { continue };
            for rule in heads
                .iter()
                .map(Some)
                .chain([None])
                .map(|head| Rule::clause(body.iter().copied(), head))
            {
                assert_eq!(theory.entails(&rule), is_valid(&rule), "seed {seed}: {rule:?}");
            }
        }
    }
}

#[test]
fn closed_rules_have_the_counts_and_missing_facts_of_brute_force() {
    let mut skipped = 0;
    for (seed, is_distinct) in iproduct!(0..60, [false, true]) {
        let graph = graph(seed);
        let search =
            ClosedRules::new(&graph, is_distinct, &Cancel::new()).unwrap().at_least(2, 0.6);
        let (atoms, mut found) = (search.atoms(), Vec::new());
        search.search(&mut found).unwrap();
        let all = assignments(&graph, atoms);
        let between =
            |u, v| iproduct!(0..2, [[u, v], [v, u]]).map(|it| atoms.number(it)).collect_vec();
        let parallel = (1..=2).flat_map(|size| between(0, 1).into_iter().combinations(size));
        let bodies =
            parallel.chain(iproduct!(between(0, 2), between(2, 1)).map(|(a, b)| vec![a, b]));
        let mut expected = BTreeSet::new();
        for (body, head) in
            iproduct!(bodies.collect_vec(), [0, 1].map(|it| atoms.number((it, [0, 1]))))
        {
            let facts = bindings(&all, atoms, &[head], head);
            let mut pairs = bindings(&all, atoms, &body, head);
            if !facts.iter().any(|[x, y]| x == y) {
                skipped += usize::from(pairs.iter().any(|[x, y]| x == y));
                pairs.retain(|[x, y]| x != y);
            }
            let counts = |[x, y]: &[usize; 2]| x != y || facts.iter().any(|[x, y]| x == y);
            let missing = pairs.difference(&facts).copied().collect_vec();
            let support = pairs.len() - missing.len();
            let is_idle = body.len() == 2
                && body.iter().any(|&it| {
                    between(0, 1).contains(&it)
                        && bindings(&all, atoms, &[it], head)
                            .difference(&facts)
                            .all(|pair| !counts(pair))
                });
            if !body.contains(&head) && !is_idle && support >= 2 && support * 10 >= pairs.len() * 6
            {
                expected.insert((Rule::new(body, [head]), support, pairs.len(), missing));
            }
        }
        let found = found.iter().map(|it| {
            (it.rule.clone(), it.support, it.body_support, search.missing_facts(it).unwrap())
        });
        assert_eq!(found.sorted().collect_vec(), Vec::from_iter(expected), "seed {seed}");
    }
    assert!(skipped > 100, "{skipped}");
}
