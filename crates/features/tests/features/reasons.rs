use hornpac_core::Cancel;
use hornpac_features::{Claim, Encoding, Grouped, Inference, Step, Switches, argue};
use hornpac_sat::Cnf;
use hornpac_testkit::generate::{pigeonhole, rng};
use itertools::{Itertools, iproduct};

use crate::generate::{encode, holds, keeps, model};

fn assignments(encoding: &Encoding, statements: &[usize]) -> Vec<u32> {
    let kept = |&product: &u32| {
        statements.iter().all(|&it| keeps(encoding.model(), encoding.relations()[it], product))
    };
    (0..1 << encoding.model().features().len()).filter(kept).collect()
}

fn is_true(claim: &Claim, product: u32) -> bool {
    !claim.premise.iter().all(|&it| holds(it, product))
        || claim.one_of.iter().any(|&it| holds(it, product))
}

/// Follows an argument as a sceptical reader would.
fn verify(encoding: &Encoding, steps: &[Step], mut known: Vec<i32>, goals: &[i32]) {
    for (place, step) in steps.iter().enumerate() {
        assert!(step.given.iter().all(|literal| known.contains(literal)));
        let all = assignments(encoding, step.statement.as_slice());
        let follows = |one_of: &[i32]| {
            all.iter().all(|&it| is_true(&Claim::new(step.given.clone(), one_of.into()), it))
        };
        match &step.inference {
            Inference::Literals(literals) => {
                assert!(literals.iter().all(|&literal| follows(&[literal])));
                known.extend(literals);
            }
            Inference::Contradiction => return assert!(follows(&[]) && place + 1 == steps.len()),
            Inference::Cases(cases) => {
                let branches =
                    steps[place + 1..].chunk_by(|_, next| next.depth > step.depth).collect_vec();
                assert!(follows(cases) && branches.len() == cases.len());
                for (branch, &case) in branches.into_iter().zip(cases) {
                    assert_eq!(branch[0].inference, Inference::Case(case));
                    verify(encoding, &branch[1..], [&known[..], &[case]].concat(), goals);
                }
                return;
            }
            other => panic!("{other:?}"),
        }
    }
    assert!(goals.iter().any(|goal| known.contains(goal)));
}

#[test]
fn reasons_are_minimal_and_their_arguments_are_sound() {
    let (cancel, mut splits, mut long) = (Cancel::new(), 0, 0);
    for seed in 0..150 {
        let encoding = encode(model(&mut rng(seed), 7));
        let (formula, all) = (encoding.grouped(), (0..encoding.relations().len()).collect_vec());
        let mut switches = Switches::new(formula, &cancel);
        for (premise, head) in
            iproduct!(-2..=7, -2..=7).filter(|(a, b): &(i32, i32)| a.abs() != b.abs())
        {
            let [premise, head] = [premise, head].map(|it| Vec::from_iter((it != 0).then_some(it)));
            let claims = [Claim::new(premise.clone(), head.clone())];
            let proves = |some: &[usize]| {
                assignments(&encoding, some).iter().all(|&it| is_true(&claims[0], it))
            };
            let Some(reason) = switches.reason(formula, &claims, &[]).unwrap() else {
                assert!(!proves(&all));
                continue;
            };
            assert!(proves(&reason));
            assert!(
                reason.iter().copied().combinations(reason.len() - 1).all(|rest| !proves(&rest))
            );
            let steps = argue(formula, &reason, &claims, &cancel).unwrap();
            verify(&encoding, &steps, premise, &head);
            assert!(
                steps
                    .iter()
                    .filter_map(|it| it.statement)
                    .sorted()
                    .dedup()
                    .eq(reason.iter().copied())
            );
            splits += usize::from(steps.iter().any(|step| step.depth > 0));
            long += usize::from(reason.len() > 3);
        }
    }
    assert!(splits > 100 && long > 300, "{splits} {long}");
}

#[test]
fn redundant_statements_are_those_of_brute_force() {
    let (cancel, mut redundant) = (Cancel::new(), 0);
    for seed in 0..300 {
        let encoding = encode(model(&mut rng(seed), 7));
        let (formula, all) = (encoding.grouped(), 0..encoding.relations().len());
        let mut switches = Switches::new(formula, &cancel);
        let removed = switches.redundant(formula, &|_| true).unwrap();
        let mut rest = all.clone().collect_vec();
        for statement in all.rev() {
            let follows = |some: &[usize]| {
                assignments(&encoding, some)
                    .iter()
                    .all(|&it| keeps(encoding.model(), encoding.relations()[statement], it))
            };
            let others = rest.iter().copied().filter(|&other| other != statement).collect_vec();
            assert_eq!(removed.contains(&statement), follows(&others), "seed {seed}");
            if !follows(&others) {
                continue;
            }
            rest = others;
            let reason = switches.reason(formula, &formula.claims(statement), &removed).unwrap();
            assert!(reason.is_some());
            if let Some(reason) = reason.filter(|it| !it.is_empty()) {
                assert!(follows(&reason) && !reason.iter().any(|used| removed.contains(used)));
                assert!(
                    reason
                        .iter()
                        .copied()
                        .combinations(reason.len() - 1)
                        .all(|rest| !follows(&rest))
                );
                redundant += 1;
            }
        }
    }
    assert!(redundant > 300, "{redundant}");
}

#[test]
fn an_argument_starts_at_its_premise_even_if_facts_could_come_first() {
    let cnf = Cnf::of(6, [&[1][..], &[-1, 2], &[-2, -3], &[-2, -4], &[-5, 3, 4]]);
    let claims = [Claim::new(vec![5], Vec::new())];
    let steps = argue(Grouped::by_clause(&cnf), &[0, 1, 2, 3, 4], &claims, &Cancel::new()).unwrap();
    assert_eq!((&steps[0].given, &steps[0].inference), (&vec![5], &Inference::Cases(vec![3, 4])));
}

#[test]
fn an_argument_with_too_many_cases_lists_its_statements() {
    let formula = pigeonhole(8);
    let (cnf, all) =
        (Cnf::of(formula.variables, &formula.clauses), (0..formula.clauses.len()).collect_vec());
    let steps = argue(
        Grouped::by_clause(&cnf),
        &all,
        &[Claim::new(Vec::new(), Vec::new())],
        &Cancel::new(),
    )
    .unwrap();
    assert!(
        steps.len() == all.len() && steps.iter().all(|step| step.inference == Inference::Needed)
    );
}

#[test]
fn a_long_reason_keeps_each_needed_clause_and_no_other() {
    // A wide clause with a unit for each literal but one starts a chain, of which a part has a bypass.
    let (wide, end) = (2000, 4000);
    let mut clauses = vec![(1..=wide).collect_vec()];
    clauses.extend((1..wide).map(|variable| vec![-variable]));
    clauses.extend((wide..end).map(|variable| vec![-variable, variable + 1]));
    clauses.extend([vec![-3000, 3002, 3001], vec![1, 2, end + 1]]);
    let cnf = Cnf::of(end as usize + 1, &clauses);
    let formula = Grouped::by_clause(&cnf);
    let claims = [Claim::new(vec![], vec![end])];
    let reason =
        Switches::new(formula, &Cancel::new()).reason(formula, &claims, &[]).unwrap().unwrap();
    let (link, bypass) = (3000, end as usize);
    assert_eq!(clauses[link], [-3000, 3001]);
    let (either, rest): (Vec<_>, Vec<_>) =
        reason.into_iter().partition(|&it| it == link || it == bypass);
    assert!(either.len() == 1 && rest.into_iter().eq((0..bypass).filter(|&it| it != link)));
}
