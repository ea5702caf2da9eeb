//! Random models, and what they mean without any clause.

use hornpac_features::{Encoding, Expression, FeatureModel, GroupKind, Place, Relation};
use rand::Rng;

pub const PLACE: Place = Place { file: 0, line: 1 };

pub fn encode(model: FeatureModel) -> Encoding {
    Encoding::new(model, 1 << 20, 1 << 24).unwrap()
}

pub fn expression(rng: &mut impl Rng, features: usize, depth: usize) -> Expression {
    if depth == 0 {
        return Expression::Feature(rng.random_range(0..features));
    }
    let (kind, width) = (rng.random_range(0..12), rng.random_range(2..4));
    let mut part = || {
        let depth = depth - rng.random_range(1..=depth.min(2));
        expression(rng, features, depth)
    };
    match kind {
        0 | 1 => Expression::Not(part().into()),
        2 => Expression::And((0..width).map(|_| part()).collect()),
        3..=5 => Expression::Or((0..width).map(|_| part()).collect()),
        6..=8 => Expression::Implies([part(), part()].into()),
        9 | 10 => Expression::Equivalent([part(), part()].into()),
        _ => Expression::AtMostOne((0..width).map(|_| part()).collect()),
    }
}

pub fn model(rng: &mut impl Rng, features: usize) -> FeatureModel {
    let mut model = FeatureModel::default();
    model.add_feature("f0".into(), None, PLACE);
    while let known = model.features().len()
        && known < features
    {
        let (size, least) = (rng.random_range(1..=4), rng.random_range(0..3));
        let kinds = [
            GroupKind::Mandatory,
            GroupKind::Optional,
            GroupKind::Optional,
            GroupKind::OR,
            GroupKind::ALTERNATIVE,
            GroupKind::Between(least, least + 1),
        ];
        let group = model.add_group(
            rng.random_range(0..known),
            kinds[rng.random_range(0..kinds.len())],
            PLACE,
        );
        for feature in known..features.min(known + size) {
            model.add_feature(format!("f{feature}"), Some(group), PLACE);
        }
    }
    for _ in 0..rng.random_range(0..4) {
        let depth = rng.random_range(1..5);
        model.add_constraint(expression(rng, features, depth), String::new(), PLACE);
    }
    model
}

/// Whether a product, which has a bit for each feature, keeps a relation.
pub fn keeps(model: &FeatureModel, relation: Relation, product: u32) -> bool {
    let has = |feature: usize| product >> feature & 1 == 1;
    let parent = |feature| model.group_of(feature).unwrap().parent;
    let group = |index: usize| {
        let group = &model.groups()[index];
        let GroupKind::Between(least, most) = group.kind else { panic!() };
        (group.members.iter().filter(|&&it| has(it)).count(), least, most, has(group.parent))
    };
    match relation {
        Relation::Root => has(0),
        Relation::Child(feature) => !has(feature) || has(parent(feature)),
        Relation::Mandatory(feature) => has(feature) || !has(parent(feature)),
        Relation::AtLeast(index) => {
            matches!(group(index), (count, least, _, is_on) if !is_on || count >= least)
        }
        Relation::AtMost(index) => matches!(group(index), (count, _, most, _) if count <= most),
        Relation::Constraint(index) => model.constraints()[index].expression.holds(&has),
        _ => panic!(),
    }
}

/// The products, by the definition of a feature model.
pub fn products(model: &FeatureModel) -> Vec<u32> {
    let is_product = |product: &u32| {
        let has = |feature: usize| product >> feature & 1 == 1;
        let groups = model.groups().iter().all(|group| {
            let count = group.members.iter().filter(|&&it| has(it)).count();
            match group.kind {
                _ if !has(group.parent) => count == 0,
                GroupKind::Mandatory => count == group.members.len(),
                GroupKind::Between(least, most) => (least..=most).contains(&count),
                _ => true,
            }
        });
        has(0) && groups && model.constraints().iter().all(|it| it.expression.holds(&has))
    };
    (0..1 << model.features().len()).filter(is_product).collect()
}

pub fn holds(literal: i32, product: u32) -> bool {
    (product >> (literal.abs() - 1) & 1 == 1) == (literal > 0)
}
