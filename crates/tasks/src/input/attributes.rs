//! Choosing the class expressions of an ontology: `--attributes`, `--depth` and `--subtree`.

use hornpac_ontology::{Attributes, Concept, Interpretation, Kind, Name, Naming, Reasoner};
use itertools::Itertools;

use crate::logic::El;
use crate::runtime::{Context, Result, ResultExt, count, file_name, invalid, require, thousands};

/// More attributes than this are refused.
const MOST_ATTRIBUTES: usize = 2_000;
/// In data, attributes of depth 2 have far more implications than as many of depth 1.
const MOST_DEEP_ATTRIBUTES: usize = 1_000;

pub(super) struct AttributeChoice<'a> {
    pub(super) attributes: &'a str,
    pub(super) depth: usize,
    pub(super) subtrees: &'a [String],
    pub(super) only_describes: bool,
}

impl AttributeChoice<'_> {
    /// Gives `logic` its attributes, over the names that its data uses, or else over all.
    pub(super) fn apply(
        &self,
        logic: &mut El,
        reasoner: &mut Reasoner,
        context: &Context,
    ) -> Result<()> {
        if let Some(file) = self.attributes.strip_prefix('@') {
            require!(
                self.subtrees.is_empty(),
                "--subtree goes with `simple` and `complete` attributes"
            );
            logic.choice = format!("as {} lists them", file_name(file));
            logic.attributes = logic.signature.read_concepts(&context.open(file.as_ref())?)?;
        } else {
            self.generate(logic, reasoner)?;
        }
        require!(
            self.only_describes || !logic.attributes.is_empty(),
            "--attributes: there are none"
        );
        Ok(())
    }

    fn generate(&self, logic: &mut El, reasoner: &mut Reasoner) -> Result<()> {
        let (mut data, choice, depth) = (logic.data(), self.attributes, self.depth);
        let all = |kind| logic.signature.all(kind).collect_vec();
        let classes = data.as_ref().map_or_else(|| all(Kind::Class), Interpretation::classes);
        let roles = data.as_ref().map_or_else(|| all(Kind::Role), Interpretation::roles);
        let roots = self.subtrees.iter().map(|root| logic.signature.class_called(root));
        let roots: Vec<Name> = roots.collect::<Result<_, _>>().about("--subtree")?;
        let parts = Attributes { classes: below(classes, &roots, reasoner)?, roles, depth };
        require!(
            roots.is_empty() || !parts.classes.is_empty(),
            "--subtree: no class in it has an instance"
        );

        let most =
            if depth == 2 && data.is_some() { MOST_DEEP_ATTRIBUTES } else { MOST_ATTRIBUTES };
        let attributes = match (choice, &mut data) {
            ("simple", _) if self.only_describes => parts
                .simple(most)
                .or_else(|_| Attributes { depth: 0, ..parts.clone() }.simple(usize::MAX)),
            ("simple", _) => parts.simple(most),
            ("complete", Some(data)) => parts.complete(data, most),
            _ => {
                return Err(invalid!(
                    "--attributes must be simple, for data complete, or a file with an @ before it, as in @{choice}"
                ));
            }
        };
        logic.attributes = attributes.map_err(|size| {
            let (size, most) = (count(size, "attribute"), thousands(most));
            invalid!("--attributes {choice}: that gives at least {size}, and the limit is {most}; try a smaller --depth, a --subtree, or other --attributes")
        })?;
        let mut roots = roots.iter().map(|&root| logic.signature.show_name(root, Naming::Label));
        let under = if self.subtrees.is_empty() {
            String::new()
        } else {
            format!(" under {}", roots.join(" or "))
        };
        logic.choice = format!("{choice}{under}, to depth {depth}");
        logic.complete = (choice == "complete").then_some(parts);
        Ok(())
    }
}

/// Those of `classes` that are at or below one of `roots`, if there are any of those.
fn below(classes: Vec<Name>, roots: &[Name], reasoner: &mut Reasoner) -> Result<Vec<Name>> {
    if roots.is_empty() {
        return Ok(classes);
    }
    let mut kept = Vec::new();
    for (class, &root) in classes.into_iter().cartesian_product(roots) {
        if reasoner.entails(&Concept::Class(class), &Concept::Class(root))? {
            kept.push(class);
        }
    }
    kept.dedup();
    Ok(kept)
}
