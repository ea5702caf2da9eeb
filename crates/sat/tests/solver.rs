//! The solver interface against brute force, and going on after a signal.

use hornpac_core::{Cancel, EquivalenceOracle, Error, Learner, Rule, Status, Theory};
use hornpac_sat::solver::{Lit, Position, Projection, Solver};
use hornpac_sat::{Cnf, CnfEquivalence, CnfOracle};
use hornpac_testkit::assert_conforms;
use hornpac_testkit::generate::{clauses, formulas, pigeonhole, rng};
use itertools::Itertools;

fn is_true(literal: i32, model: u32) -> bool {
    (model >> (literal.abs() - 1) & 1 == 1) == (literal > 0)
}

#[test]
fn every_answer_is_right_while_clauses_and_variables_are_added() {
    let mut refuted = 0;
    for seed in 0..100 {
        let (mut rng, mut solver, mut projection) =
            (rng(seed), Solver::new(), Projection::default());
        let mut models = (0..1u32 << 8).collect_vec();
        for clause in clauses(&mut rng, 8, 30, &[2, 3, 3]) {
            models.retain(|&model| clause.iter().any(|&literal| is_true(literal, model)));
            let clause = projection.import(&mut solver, &clause);
            solver.add_clause(clause);
            for given in clauses(&mut rng, 8, 2, &[1, 3]) {
                let numbers = (1..=8).flat_map(|number| [number, -number]).collect_vec();
                let assumptions = projection.import(&mut solver, &given);
                let literals = projection.import(&mut solver, &numbers);
                let number = |lit: &Lit| numbers[literals.iter().position(|it| it == lit).unwrap()];
                let fitting = |chosen: &[Lit]| {
                    let fits = |&model: &u32| chosen.iter().all(|lit| is_true(number(lit), model));
                    models.iter().copied().filter(fits).collect_vec()
                };
                let left = fitting(&assumptions);
                assert_eq!(solver.solve(&assumptions).unwrap(), !left.is_empty());
                if left.is_empty() {
                    let mut core = Vec::new();
                    solver.core(&assumptions, &mut core).unwrap();
                    assert!(
                        fitting(&core).is_empty() && core.iter().all(|it| assumptions.contains(it))
                    );
                    refuted += 1;
                    continue;
                }
                let model = literals.iter().copied().filter(|&lit| solver.holds(lit)).collect_vec();
                assert!(model.len() == 8 && left.contains(&fitting(&model)[0]));
                let implied = solver.implied(&assumptions, literals.clone()).unwrap().unwrap();
                let expected =
                    literals.iter().filter(|lit| left.iter().all(|&it| is_true(number(lit), it)));
                assert!(implied.iter().sorted().eq(expected.sorted()));
            }
        }
    }
    assert!(refuted > 100);
}

#[test]
fn a_position_can_stand_for_a_negative_literal() {
    let mut solver = Solver::new();
    let mut projection = Projection::fresh(&mut solver, 2);
    for position in 0..2 {
        projection.push(!projection.literal(Position(position)));
    }
    projection.add_rule(&mut solver, &Rule::new([0], [1]), None);
    let not_b = projection.literal(Position(3));
    let implied = solver.implied(&[not_b], projection.literals().to_vec()).unwrap().unwrap();
    assert!(projection.set_of(implied).iter().eq([2, 3]));
}

#[test]
fn a_hard_formula_is_refuted_after_a_cancelled_call() {
    let (mut solver, mut projection, cancel) =
        (Solver::new(), Projection::default(), Cancel::new());
    for clause in pigeonhole(7).clauses {
        let clause = projection.import(&mut solver, &clause);
        solver.add_clause(clause);
    }
    cancel.request();
    solver.set_cancel(&cancel);
    assert!(matches!(solver.solve(&[]), Err(Error::Cancelled)));
    solver.set_cancel(&Cancel::new());
    assert!(!solver.solve(&[]).unwrap() && !solver.solve(&[]).unwrap());
}

#[test]
fn oracles_work_after_a_cancelled_run() {
    for formula in formulas(60) {
        let (domain, cancel) = (formula.domain(), Cancel::new());
        let cnf = Cnf::of(formula.variables, &formula.clauses);
        let mut oracle = CnfOracle::projected(&cnf, &formula.vocabulary).unwrap();
        let mut equivalence = CnfEquivalence::new(&oracle);
        let nothing_holds = Theory::of(domain.variables, [Rule::conflict([])]);
        equivalence.set_cancel(&cancel);
        cancel.request();
        if !domain.model_sets().is_empty() {
            assert!(matches!(equivalence.superset(&nothing_holds), Err(Error::Cancelled)));
        }
        for (cancel, status) in [(cancel, Status::Stopped), (Cancel::new(), Status::Exact)] {
            let outcome =
                Learner::new().cancel(cancel).learn_exactly(&mut oracle, &mut equivalence);
            assert_eq!(outcome.unwrap().status, status);
        }
        assert_conforms(&mut oracle, &domain);
    }
}
