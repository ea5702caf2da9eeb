use hornpac_features::{Encoding, Expression, FeatureModel, GroupKind, TooLarge};
use hornpac_sat::solver::{Projection, Solver};
use hornpac_testkit::generate::rng;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::generate::{PLACE, encode, expression, model, products};

/// Tells whether the clauses allow a product.
fn judge(encoding: &Encoding) -> impl FnMut(&dyn Fn(usize) -> bool) -> bool + use<> {
    let (mut solver, features) = (Solver::new(), encoding.model().features().len());
    let mut projection = Projection::fresh(&mut solver, features);
    for clause in encoding.grouped().cnf().clauses() {
        let clause = projection.import(&mut solver, clause);
        solver.add_clause(clause);
    }
    move |has| {
        let literals = projection.literals().iter().enumerate();
        let product: Vec<_> =
            literals.map(|(feature, &lit)| if has(feature) { lit } else { !lit }).collect();
        solver.solve(&product).unwrap()
    }
}

fn flat(members: usize, kind: GroupKind) -> FeatureModel {
    let mut model = FeatureModel::default();
    model.add_feature("root".into(), None, PLACE);
    let group = model.add_group(0, kind, PLACE);
    for member in 0..members {
        model.add_feature(member.to_string(), Some(group), PLACE);
    }
    model
}

fn hidden(encoding: &Encoding) -> usize {
    encoding.grouped().cnf().variables() - encoding.model().features().len()
}

#[test]
fn the_clauses_have_just_the_products() {
    let (mut with_hidden, mut with_products) = (0, 0);
    for seed in 0..400 {
        let (mut rng, n) = (rng(seed), 1 + seed as usize % 9);
        let mut model = model(&mut rng, n);
        if seed % 4 == 0 {
            model.add_constraint(expression(&mut rng, n, 7), String::new(), PLACE);
        }
        let (expected, encoding) = (products(&model), encode(model));
        let mut allows = judge(&encoding);
        let found: Vec<u32> =
            (0..1 << n).filter(|product| allows(&|it| product >> it & 1 == 1)).collect();
        assert_eq!(found, expected, "seed {seed}");
        with_hidden += usize::from(hidden(&encoding) > 0);
        with_products += usize::from(expected.len() > 1);
    }
    assert!(with_hidden > 80 && with_products > 100, "{with_hidden} {with_products}");
}

#[test]
fn large_groups_count_right_at_their_bounds() {
    let mut sorted = 0;
    for seed in 0..120 {
        let mut rng = rng(seed);
        let n = rng.random_range(10..if seed % 10 == 0 { 200 } else { 40 });
        let least = rng.random_range(0..=n);
        let most = rng.random_range(least..=n);
        let encoding = encode(flat(n, GroupKind::Between(least, most)));
        let (mut allows, mut ranks) = (judge(&encoding), (0..n).collect::<Vec<_>>());
        for count in [0, least.saturating_sub(1), least, most, n.min(most + 1), n].repeat(5) {
            ranks.shuffle(&mut rng);
            let has = |feature: usize| feature == 0 || ranks[feature - 1] < count;
            assert_eq!(allows(&has), (least..=most).contains(&count), "seed {seed}");
        }
        sorted += usize::from(hidden(&encoding) > 0);
    }
    assert!(sorted > 80, "{sorted}");
}

#[test]
fn huge_groups_and_constraints_stay_linear() {
    let literals = |model| encode(model).grouped().cnf().clauses().map(<[_]>::len).sum::<usize>();
    assert!(literals(flat(5_000, GroupKind::ALTERNATIVE)) < 40 * 5_000);
    let mut model = flat(200, GroupKind::Optional);
    let pair = |at: usize| {
        Expression::And(vec![Expression::Feature(2 * at + 1), Expression::Feature(2 * at + 2)])
    };
    model.add_constraint(Expression::Or((0..100).map(pair).collect()), String::new(), PLACE);
    assert!(literals(model) < 10 * 200);
}

#[test]
fn a_model_past_a_limit_is_refused() {
    for (variables, literals) in [(1_100, usize::MAX), (usize::MAX, 5_000)] {
        let model = flat(1_000, GroupKind::Between(400, 500));
        assert_eq!(Encoding::new(model, variables, literals).err(), Some(TooLarge(PLACE)));
    }
}
