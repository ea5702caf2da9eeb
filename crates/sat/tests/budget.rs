//! A budget runs out at the same point, however the work is shared out.

use hornpac_core::Distribution::{Choices, Clicks, Uniform};
use hornpac_core::{Bound, Learner, Promise};
use hornpac_sat::{Cnf, CnfOracle};
use hornpac_testkit::generate::{clauses, rng};
use itertools::Itertools;

#[test]
fn a_run_that_gives_up_distributions_is_the_same_on_any_number_of_threads() {
    let cnf = Cnf::of(80, clauses(&mut rng(1), 80, 200, &[3]));
    let promise =
        Promise::default().distributions([Uniform, Choices, Clicks]).bound(Bound::Tolerant);
    for seed in 0..3 {
        let learner = Learner::new().promise(promise.clone().budget(Some(400_000))).seed(seed);
        let runs = [1, 2, 5].map(|threads| {
            let outcome =
                learner.clone().threads(threads).learn(&mut CnfOracle::new(&cnf)).unwrap();
            (outcome.theory.rules().cloned().collect_vec(), outcome.status, outcome.counts)
        });
        assert!(runs[0].1.given_up().len() == 2 && runs.iter().all_equal());
    }
}
