//! Closure, sampling, the oracle and whole runs, on generated product families of two sizes.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion};
use hornpac::{Cnf, CnfOracle, Learner, Oracle, Promise, Rule, Sampler, VarSet};
use hornpac_testkit::generate::{product_family, rng};
use rand::Rng;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for variables in [1_000, 10_000] {
        family(&mut criterion, variables);
    }
    criterion.final_summary();
}

fn family(criterion: &mut Criterion, n: usize) {
    let cnf = Cnf::of(n, product_family(n, 1).clauses);
    let (mut oracle, learner) = (CnfOracle::new(&cnf), Learner::new().threads(1));
    let theory = learner.learn(&mut oracle).expect("a formula cannot fail").theory;
    let mut rng = rng(0);
    let sets: Vec<VarSet> =
        (0..100).map(|_| VarSet::of(n, (0..4).map(|_| rng.random_range(0..n)))).collect();
    let conflicts: Vec<Rule> = sets.iter().map(|set| Rule::conflict(set.iter())).collect();

    let mut group = criterion.benchmark_group("family");
    let id = |name| BenchmarkId::new(name, n);
    group.bench_function(id("100 closures under rules"), |bencher| {
        let mut entails = theory.entailment();
        bencher.iter(|| conflicts.iter().filter(|rule| entails(rule)).count());
    });
    group.bench_function(id("100 closures by the oracle"), |bencher| {
        bencher.iter(|| sets.iter().for_each(|set| drop(black_box(oracle.closure(set)))));
    });
    group.bench_function(id("equivalence query"), |bencher| {
        let sampler = Sampler::new(Promise::default(), 0).expect("the default is in range");
        bencher.iter(|| sampler.clone().threads(1).counterexample(&mut oracle, &theory));
    });
    // Ten whole runs on a larger family would take minutes; `cargo timings growth` makes one.
    if n <= 1_000 {
        group.bench_function(id("learn"), |bencher| {
            bencher.iter(|| learner.learn(&mut CnfOracle::new(&cnf)));
        });
    }
}
