//! From a feature model to clauses.
//!
//! Invariant: the models of the clauses, cut down to the features, are the products, and each product
//! has one model. Hidden variables are used only where plain clauses would be far larger than what
//! they stand for, and each belongs to one statement.

mod circuit;
mod constraint;
mod counting;

use circuit::Circuit;
use hornpac_sat::Cnf;

use crate::{FeatureModel, GroupKind, Grouped, Place, Statement};

/// Plain clauses may have this many literals for each mention of a feature that they stand for.
const BLOWUP: f64 = 128.0;

/// One thing that a model says. The numbers are indexes of its features, groups and constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// Every product has the root.
    Root,
    /// This feature needs its parent.
    Child(usize),
    /// Its parent needs this feature.
    Mandatory(usize),
    /// The parent of this group needs so many of its members.
    AtLeast(usize),
    /// No product has more than so many members of this group.
    AtMost(usize),
    /// This constraint holds.
    Constraint(usize),
}

/// The statement at this place takes a model's clauses past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge(pub Place);

/// A feature model and its clauses.
#[derive(Clone, Debug)]
pub struct Encoding {
    model: FeatureModel,
    cnf: Cnf,
    statements: Vec<Statement>,
    /// What each statement says.
    relations: Vec<Relation>,
}

impl Encoding {
    /// Encodes `model` with at most so many variables and literals.
    pub fn new(model: FeatureModel, variables: usize, literals: usize) -> Result<Self, TooLarge> {
        let mut circuit = Circuit::new(model.features().len(), variables, literals);
        let (relations, mut statements) = (relations(&model), Vec::new());
        for &relation in &relations {
            encode(&model, relation, &mut circuit);
            statements.push(circuit.end_statement().ok_or(TooLarge(place(&model, relation)))?);
        }
        Ok(Self { model, cnf: circuit.finish(), statements, relations })
    }

    /// The model.
    pub fn model(&self) -> &FeatureModel {
        &self.model
    }

    /// The clauses, by statement.
    pub fn grouped(&self) -> Grouped<'_> {
        let visible = self.model.features().len();
        Grouped { cnf: &self.cnf, statements: Some(&self.statements), visible }
    }

    /// What each statement says.
    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// Where the model has a statement.
    pub fn place(&self, statement: usize) -> Place {
        place(&self.model, self.relations[statement])
    }
}

fn relations(model: &FeatureModel) -> Vec<Relation> {
    let mut relations = Vec::from_iter(model.features().first().map(|_| Relation::Root));
    for (index, group) in model.groups().iter().enumerate() {
        relations.extend(group.members.iter().copied().map(Relation::Child));
        match group.kind {
            GroupKind::Mandatory => {
                relations.extend(group.members.iter().copied().map(Relation::Mandatory));
            }
            GroupKind::Optional => {}
            GroupKind::Between(least, most) => {
                if least > 0 {
                    relations.push(Relation::AtLeast(index));
                }
                if most < group.members.len() {
                    relations.push(Relation::AtMost(index));
                }
            }
        }
    }
    relations.extend((0..model.constraints().len()).map(Relation::Constraint));
    relations
}

fn place(model: &FeatureModel, relation: Relation) -> Place {
    match relation {
        Relation::Root => model.features()[0].place,
        Relation::Child(feature) | Relation::Mandatory(feature) => model.features()[feature].place,
        Relation::AtLeast(group) | Relation::AtMost(group) => model.groups()[group].place,
        Relation::Constraint(index) => model.constraints()[index].place,
    }
}

fn literal(feature: usize) -> i32 {
    feature as i32 + 1
}

fn encode(model: &FeatureModel, relation: Relation, circuit: &mut Circuit) {
    let parent = |feature| literal(model.group_of(feature).expect("it is a child").parent);
    match relation {
        Relation::Root => circuit.assert(vec![literal(0)]),
        Relation::Child(feature) => circuit.assert(vec![-literal(feature), parent(feature)]),
        Relation::Mandatory(feature) => circuit.assert(vec![-parent(feature), literal(feature)]),
        Relation::AtLeast(index) | Relation::AtMost(index) => {
            let group = &model.groups()[index];
            let GroupKind::Between(least, most) = group.kind else { return };
            let members = group.members.iter().copied().map(literal);
            if relation == Relation::AtLeast(index) {
                circuit.assert_at_least(least, members.collect(), Some(literal(group.parent)));
            } else {
                circuit.assert_at_least(
                    members.len() - most,
                    members.map(|member| -member).collect(),
                    None,
                );
            }
        }
        Relation::Constraint(index) => {
            circuit.assert_expression(&model.constraints()[index].expression);
        }
    }
}
