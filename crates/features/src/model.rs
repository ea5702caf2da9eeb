//! A tree of features, and constraints across it.

use crate::Expression;

/// Where a model says something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// 0 is the model's own file, and the others are its [`imports`](FeatureModel::imports).
    pub file: usize,
    /// The line, from 1.
    pub line: usize,
}

/// Something that a product has or lacks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Feature {
    /// Its name.
    pub name: String,
    /// The group that it is in. The root has none.
    pub group: Option<usize>,
    /// The groups of its children.
    pub groups: Vec<usize>,
    /// Where it is declared.
    pub place: Place,
    /// Whether it only gives the tree its shape, so that no two products differ in it alone.
    pub is_abstract: bool,
}

/// How many members of a group a product has, if it has their parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GroupKind {
    /// All.
    Mandatory,
    /// Any number.
    Optional,
    /// At least the first number and at most the second.
    Between(usize, usize),
}

impl GroupKind {
    /// At least one.
    pub const OR: Self = Self::Between(1, usize::MAX);
    /// Exactly one.
    pub const ALTERNATIVE: Self = Self::Between(1, 1);
}

/// Some children of a feature.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// The feature above them.
    pub parent: usize,
    /// How many of them it needs and allows.
    pub kind: GroupKind,
    /// The children.
    pub members: Vec<usize>,
    /// Where it is declared.
    pub place: Place,
}

impl Group {
    /// Whether it lets a product with the parent do without one of its members.
    pub fn leaves_a_choice(&self) -> bool {
        match self.kind {
            GroupKind::Mandatory => false,
            GroupKind::Optional => true,
            GroupKind::Between(least, _) => least < self.members.len(),
        }
    }
}

/// A condition that every product meets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Constraint {
    /// The condition.
    pub expression: Expression,
    /// The condition as its author would read it.
    pub text: String,
    /// Where it starts.
    pub place: Place,
}

/// A feature model. Feature 0 is the root, and a parent comes before its children.
#[derive(Clone, Debug, Default)]
pub struct FeatureModel {
    features: Vec<Feature>,
    groups: Vec<Group>,
    constraints: Vec<Constraint>,
    imports: Vec<String>,
}

impl FeatureModel {
    /// Adds a feature to a group, and returns its index. Panics unless just the first has no group.
    pub fn add_feature(&mut self, name: String, group: Option<usize>, place: Place) -> usize {
        let index = self.features.len();
        assert_eq!(group.is_none(), index == 0, "a model has one root");
        if let Some(group) = group {
            self.groups[group].members.push(index);
        }
        self.features.push(Feature { name, group, groups: Vec::new(), place, is_abstract: false });
        index
    }

    /// Marks a feature as abstract.
    pub fn make_abstract(&mut self, feature: usize) {
        self.features[feature].is_abstract = true;
    }

    /// Adds an empty group under a feature, and returns its index.
    pub fn add_group(&mut self, parent: usize, kind: GroupKind, place: Place) -> usize {
        self.features[parent].groups.push(self.groups.len());
        self.groups.push(Group { parent, kind, members: Vec::new(), place });
        self.groups.len() - 1
    }

    /// Adds a constraint on features that the model has.
    pub fn add_constraint(&mut self, expression: Expression, text: String, place: Place) {
        self.constraints.push(Constraint { expression, text, place });
    }

    /// Adds the name of a further file, and returns what a [`Place`] calls it.
    pub fn add_import(&mut self, name: String) -> usize {
        self.imports.push(name);
        self.imports.len()
    }

    /// The features.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The groups.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The constraints.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The files that the model's own file brings in, by their paths from its folder.
    pub fn imports(&self) -> &[String] {
        &self.imports
    }

    /// The group that a feature is in, unless it is the root.
    pub fn group_of(&self, feature: usize) -> Option<&Group> {
        self.features[feature].group.map(|group| &self.groups[group])
    }

    /// A feature and all below it.
    pub fn subtree(&self, feature: usize) -> Vec<usize> {
        let (mut found, mut visited) = (vec![feature], 0);
        while let Some(&next) = found.get(visited) {
            found.extend(
                self.features[next].groups.iter().flat_map(|&group| &self.groups[group].members),
            );
            visited += 1;
        }
        found
    }
}
