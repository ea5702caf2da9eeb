use std::collections::BTreeSet;

use hornpac_core::Cancel;
use hornpac_features::{Version, extra_product};
use hornpac_sat::Cnf;
use hornpac_testkit::generate::{clauses, rng};
use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::generate::holds;

fn products(cnf: &Cnf, shared: &[usize]) -> BTreeSet<Vec<bool>> {
    let models = (0..1 << cnf.variables())
        .filter(|&it| cnf.clauses().all(|clause| clause.iter().any(|&lit| holds(lit, it))));
    models.map(|model| shared.iter().map(|&number| holds(number as i32, model)).collect()).collect()
}

#[test]
fn extra_products_are_those_of_brute_force() {
    let mut outcomes = [0; 2];
    for seed in 0..1_500 {
        let (mut rng, n) = (rng(seed), 9);
        let common = clauses(&mut rng, n, 8, &[2, 3, 3]);
        let [first, second] = [(); 2].map(|()| {
            let own = rng.random_range(0..5);
            Cnf::of(n, [common.clone(), clauses(&mut rng, n, own, &[2, 3, 4])].concat())
        });
        let mut numbers = (1..=n).collect_vec();
        numbers.shuffle(&mut rng);
        let (shared, private) = numbers.split_at(rng.random_range(0..=n));
        let namesakes = &private[..rng.random_range(0..=private.len())];
        let [own, other] = [&first, &second].map(|cnf| Version::new(cnf, shared, namesakes));
        let expected = &products(&first, shared) - &products(&second, shared);
        let found = extra_product(own, other, &Cancel::new()).unwrap();
        assert!(
            found.as_ref().map_or(expected.is_empty(), |it| expected.contains(it)),
            "seed {seed}"
        );
        outcomes[usize::from(found.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 400), "{outcomes:?}");
}

/// With constants for guesses, this would take 2⁴⁰ rounds.
#[test]
fn gates_in_any_numbering_need_few_guesses() {
    let circuit = |seed| {
        let mut gates = (81..=160).collect_vec();
        gates.shuffle(&mut rng(seed));
        let mut cnf = Cnf::new(160);
        for (pair, (&both, &outer)) in (0..).zip(gates.iter().tuples()) {
            let (a, b) = (2 * pair + 1, 2 * pair + 2);
            for clause in
                [&[-both, a][..], &[-both, b], &[both, -a, -b], &[-outer, both], &[outer, -both]]
            {
                cnf.push(clause);
            }
        }
        cnf.push(&gates.iter().copied().skip(1).step_by(2).collect_vec());
        cnf
    };
    let (cnfs, shared) = ([circuit(1), circuit(2)], (1..=80).collect_vec());
    let [first, second] = cnfs.each_ref().map(|cnf| Version::new(cnf, &shared, &[]));
    assert_eq!(extra_product(first, second, &Cancel::new()).unwrap(), None);
}
