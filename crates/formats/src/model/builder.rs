//! What all readers of feature models share: names, limits, and the parts that are not Boolean.

use std::path::PathBuf;

use hornpac_features::{FeatureModel, Place};
use rustc_hash::FxHashMap;

use crate::error::excerpt;
use crate::{Error, LeftOut, Result, Source, UvlStyle, Vocabulary, limits};

#[derive(Default)]
pub(super) struct Builder {
    pub(super) model: FeatureModel,
    pub(super) imports: Vec<(PathBuf, Source)>,
    pub(super) style: UvlStyle,
    indexes: FxHashMap<String, usize>,
    depths: Vec<usize>,
    boolean_part: bool,
    dropped_constraints: Vec<Place>,
    dropped_types: Vec<Place>,
    dropped_cardinalities: Vec<Place>,
}

impl Builder {
    pub(super) fn new(boolean_part: bool) -> Self {
        Self { boolean_part, ..Self::default() }
    }

    pub(super) fn feature(
        &mut self,
        name: String,
        group: Option<usize>,
        place: Place,
    ) -> Result<usize> {
        let fail = |cause: String| Err(Error::at(place.line, cause));
        let depth = group.map_or(0, |group| self.depths[self.model.groups()[group].parent] + 1);
        if depth >= limits::NESTING {
            return Err(Error::too_deep(place.line));
        } else if self.depths.len() == limits::VARIABLES {
            return fail(format!("more than the limit of {} features", limits::VARIABLES));
        } else if name.is_empty() {
            return fail("this feature has no name".into());
        } else if let Some(earlier) = self.get(&name) {
            let place = self.show(self.model.features()[earlier].place);
            return fail(format!("{} is already a feature, on {place}", excerpt(&name)));
        } else if group.is_none() && !self.depths.is_empty() {
            return fail(format!("{} is a second root, and a model has one", excerpt(&name)));
        }
        self.indexes.insert(name.clone(), self.depths.len());
        self.depths.push(depth);
        Ok(self.model.add_feature(name, group, place))
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.indexes.get(name).copied()
    }

    /// The error suggests a similar name.
    pub(super) fn find(&self, name: &str, line: usize) -> Result<usize> {
        self.get(name).ok_or_else(|| {
            let names = Vocabulary::new(
                self.model.features().iter().map(|feature| Some(feature.name.clone())),
            );
            Error::at(
                line,
                format!("no feature is called {}{}", excerpt(name), names.suggestion(name)),
            )
        })
    }

    /// Leaves out a constraint on numbers or text, if that is allowed.
    pub(super) fn drop_constraint(&mut self, text: &str, place: Place) -> Result<()> {
        self.dropped_constraints.push(place);
        self.allow(
            place,
            format!(
                "{} is no Boolean constraint; --boolean-part leaves such constraints out",
                excerpt(text)
            ),
        )
    }

    /// Takes a feature that has a value as just selected or not, if that is allowed.
    pub(super) fn drop_type(&mut self, name: &str, kind: &str, place: Place) -> Result<()> {
        self.dropped_types.push(place);
        self.allow(
            place,
            format!(
                "{} has the type {kind}; --boolean-part takes it as just selected or not",
                excerpt(name)
            ),
        )
    }

    /// Takes a feature that a product can have several times as just selected or not, if that is allowed.
    pub(super) fn drop_cardinality(&mut self, name: &str, place: Place) -> Result<()> {
        self.dropped_cardinalities.push(place);
        let name = excerpt(name);
        self.allow(
            place,
            format!(
                "{name} has a feature cardinality; --boolean-part takes it as just selected or not"
            ),
        )
    }

    pub(super) fn left_out(&self) -> LeftOut {
        let mut left_out = LeftOut::default();
        left_out.add("constraints", self.dropped_constraints.len());
        left_out.add("feature values", self.dropped_types.len());
        left_out.add("feature cardinalities", self.dropped_cardinalities.len());
        left_out
    }

    fn allow(&self, place: Place, refusal: String) -> Result<()> {
        if self.boolean_part { Ok(()) } else { Err(Error::at(place.line, refusal)) }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let warning = |places: &[Place], [one, many]: [&str; 2], effect: &str| {
            let (number, first) = (places.len(), self.show(*places.first()?));
            let what =
                if number == 1 { format!("{one}, on") } else { format!("{many}, the first on") };
            Some(format!("--boolean-part left out {number} {what} {first}{effect}"))
        };
        let effect = "; the model may have fewer products and more rules than are found here";
        [
            warning(&self.dropped_constraints, ["constraint", "constraints"], effect),
            warning(&self.dropped_types, ["feature's value", "features' values"], ""),
            warning(
                &self.dropped_cardinalities,
                ["feature cardinality", "feature cardinalities"],
                "",
            ),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn show(&self, Place { file, line }: Place) -> String {
        match file.checked_sub(1) {
            Some(import) => format!("line {line} of {}", self.model.imports()[import]),
            None => format!("line {line}"),
        }
    }
}
