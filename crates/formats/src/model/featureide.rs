//! FeatureIDE's XML: a tree under `<struct>`, and a `<rule>` for each constraint.

use hornpac_features::{Expression, GroupKind, Place};
use itertools::Itertools;

use super::{Builder, refuse_stray_constraints, show_name};
use crate::error::excerpt;
use crate::xml::Element;
use crate::{Error, Result, Source};

const FEATURES: [&str; 4] = ["and", "or", "alt", "feature"];
/// Elements that say nothing about products.
const REMARKS: [&str; 7] =
    ["description", "attribute", "graphics", "property", "calculations", "tags", "comments"];

pub(super) fn read(root: Element<'_>, source: &Source, builder: &mut Builder) -> Result<()> {
    if !matches!(root.name(), "featureModel" | "extendedFeatureModel") {
        let cause = format!(
            "this seems to be another tool's XML: it starts with {}, not `<featureModel>`; --input-format lists what can be read",
            root.tag()
        );
        return Err(root.error(cause));
    }
    refuse_stray_constraints(root)?;
    let tree = root.child("struct")?;
    for element in content(tree) {
        feature(element, None, source, builder)?;
    }
    if builder.model.features().is_empty() {
        return Err(tree.error("the model has no feature"));
    }
    for rule in root.children_called("constraints").flat_map(content) {
        let Some(only) = content(rule).exactly_one().ok().filter(|_| rule.name() == "rule") else {
            return Err(rule.error("expected a `<rule>` with one expression"));
        };
        let expression = expression(only, builder)?;
        let text = expression.show(&|feature| show_name(&builder.model.features()[feature].name));
        builder.model.add_constraint(expression, text, place(rule));
    }
    Ok(())
}

fn content(element: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    element.children().filter(|child| !REMARKS.contains(&child.name()))
}

fn place(element: Element<'_>) -> Place {
    Place { file: 0, line: element.line() }
}

fn feature(
    element: Element<'_>,
    group: Option<usize>,
    source: &Source,
    builder: &mut Builder,
) -> Result<()> {
    if !FEATURES.contains(&element.name()) {
        return Err(unexpected(element, "a feature"));
    }
    let name = element.attribute("name").unwrap_or_default();
    source.check_intact(element.line(), name)?;
    let parent = builder.feature(name.into(), group, place(element))?;
    if is_set(element, "abstract")? {
        builder.model.make_abstract(parent);
    }
    let mut last: Option<(GroupKind, usize)> = None;
    let has_one_child = content(element).count() == 1;
    for child in content(element) {
        let kind = match element.name() {
            // A group of one leaves no choice, and its member is not meant to be optional.
            "or" | "alt" if has_one_child => GroupKind::Mandatory,
            "or" => GroupKind::OR,
            "alt" => GroupKind::ALTERNATIVE,
            _ if is_set(child, "mandatory")? => GroupKind::Mandatory,
            _ => GroupKind::Optional,
        };
        let same = last.filter(|&(earlier, _)| earlier == kind);
        let (_, group) = *last.insert(
            same.unwrap_or_else(|| (kind, builder.model.add_group(parent, kind, place(element)))),
        );
        feature(child, Some(group), source, builder)?;
    }
    Ok(())
}

fn is_set(element: Element<'_>, attribute: &str) -> Result<bool> {
    let value = element.attribute(attribute).unwrap_or("false");
    match value.trim().to_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => {
            let cause = format!("`{attribute}` must be `true` or `false`, not {}", excerpt(value));
            Err(element.error(cause))
        }
    }
}

fn expression(element: Element<'_>, builder: &Builder) -> Result<Expression> {
    if element.name() == "var" {
        let (_, name) = element.text();
        let found =
            builder.get(&name).map_or_else(|| builder.find(name.trim(), element.line()), Ok);
        return found.map(Expression::Feature);
    }
    let mut parts = Vec::new();
    for child in content(element) {
        parts.push(expression(child, builder)?);
    }
    operator(element, parts)
}

fn operator(element: Element<'_>, parts: Vec<Expression>) -> Result<Expression> {
    let number = parts.len();
    let wrong = |_| element.error(format!("{} cannot have {number} operands", element.tag()));
    Ok(match element.name() {
        "not" => {
            <[_; 1]>::try_from(parts).map(|[inner]| Expression::Not(inner.into())).map_err(wrong)?
        }
        "imp" => Expression::Implies(parts.try_into().map_err(wrong)?),
        "eq" => Expression::Equivalent(parts.try_into().map_err(wrong)?),
        "conj" | "disj" | "atmost1" if parts.is_empty() => return Err(wrong(parts)),
        "conj" => Expression::And(parts),
        "disj" => Expression::Or(parts),
        "atmost1" => Expression::AtMostOne(parts),
        _ => return Err(unexpected(element, "an operator or `<var>`")),
    })
}

fn unexpected(element: Element<'_>, expected: &str) -> Error {
    element.error(format!("expected {expected}, found {}", element.tag()))
}
