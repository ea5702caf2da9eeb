//! SPLOT's SXFM: XML around an indented tree, such as `:o Home page (home)`, and around clauses over
//! its ids, such as `c1: ~home or shop`.

use hornpac_features::{Expression, GroupKind, Place};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::outline::{Node, Outline, indent_of};
use super::uvl::cardinality;
use super::{Builder, refuse_stray_constraints, show_name};
use crate::error::excerpt;
use crate::xml::Element;
use crate::{Error, Result, Source, limits};

/// A line of the tree.
struct Entry<'a> {
    line: usize,
    indent: &'a str,
    /// `:r`, `:m`, `:o`, `:g`, or `:` for a member of a group.
    mark: &'a str,
    /// The title of a feature, or the cardinality of a group.
    title: &'a str,
    id: Option<&'a str>,
}

pub(super) fn read(root: Element<'_>, source: &Source, builder: &mut Builder) -> Result<()> {
    refuse_stray_constraints(root)?;
    let tree = root.child("feature_tree")?;
    let lines_of_tree = lines(tree);
    let entries: Vec<_> =
        lines_of_tree.iter().map(|(line, text)| entry(*line, text, source)).try_collect()?;
    if entries.is_empty() {
        return Err(tree.error("the model has no feature"));
    }
    let ids = read_tree(&entries, builder)?;
    for (line, text) in root.children_called("constraints").flat_map(lines) {
        let clause = text.split_once(':').map_or(&*text, |(_label, clause)| clause);
        let literal = |word: &str| {
            let is_known = |name: &str| ids.contains_key(name) || builder.get(name).is_some();
            let (id, is_negated) = unwrap_literal(word, is_known);
            let feature = match ids.get(id).map(Vec::as_slice) {
                Some(&[feature]) => feature,
                Some(_) => {
                    return Err(Error::at(
                        line,
                        format!("several features have the id {}", excerpt(id)),
                    ));
                }
                None => builder.find(id, line)?,
            };
            let feature = Expression::Feature(feature);
            Ok(if is_negated { Expression::Not(feature.into()) } else { feature })
        };
        let words =
            inside_parentheses(clause.trim()).unwrap_or(clause).split_whitespace().collect_vec();
        let parts = words
            .split(|word| word.eq_ignore_ascii_case("or"))
            .map(|words| literal(&words.join(" ")));
        let expression = Expression::Or(parts.try_collect()?);
        let text = expression.show(&|feature| show_name(&builder.model.features()[feature].name));
        builder.model.add_constraint(expression, text, Place { file: 0, line });
    }
    Ok(())
}

/// The name in a literal such as `~(~a)`, and whether it is negated.
fn unwrap_literal(mut text: &str, is_known: impl Fn(&str) -> bool) -> (&str, bool) {
    let mut is_negated = false;
    for _ in 0..limits::NESTING {
        if let Some(rest) = text.strip_prefix('~') {
            (text, is_negated) = (rest.trim(), !is_negated);
        } else if let Some(inner) = inside_parentheses(text).filter(|_| !is_known(text)) {
            text = inner.trim();
        } else {
            break;
        }
    }
    (text, is_negated)
}

/// What is within one pair of parentheses, if they enclose all of `text`.
fn inside_parentheses(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('(')?.strip_suffix(')')?;
    let depth = inner.chars().try_fold(0usize, |depth, character| match character {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    (depth == Some(0)).then_some(inner)
}

fn lines(element: Element<'_>) -> Vec<(usize, String)> {
    let (first, text) = element.text();
    (first..)
        .zip(text.lines().map(str::to_owned))
        .filter(|(_, text)| !text.trim().is_empty())
        .collect()
}

fn entry<'a>(line: usize, text: &'a str, source: &Source) -> Result<Entry<'a>> {
    source.check_intact(line, text)?;
    let (indent, text) = (indent_of(text), text.trim());
    let (mark, rest) = text.split_at(text.find([' ', '\t', '[', '(']).unwrap_or(text.len()));
    if ![":r", ":m", ":o", ":g", ":"].contains(&mark) {
        return Err(Error::at(
            line,
            format!("expected `:r`, `:m`, `:o`, `:g` or `:`, found {}", excerpt(text)),
        ));
    }
    let (title, id) = match rest.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        _ if mark == ":g" => (rest.rfind('[').map_or(rest, |start| &rest[start..]), None),
        Some((title, id)) => (title, Some(id.trim())),
        None => (rest, None),
    };
    Ok(Entry { line, indent, mark, title: title.trim(), id })
}

/// Adds the features and groups, and returns the features that have each id.
fn read_tree<'a>(
    entries: &[Entry<'a>],
    builder: &mut Builder,
) -> Result<FxHashMap<&'a str, Vec<usize>>> {
    let features = || entries.iter().filter(|entry| entry.mark != ":g");
    let titles = features().map(|entry| entry.title).counts();
    let id_counts = features().filter_map(|entry| entry.id).counts();
    let (mut outline, mut ids) = (Outline::default(), FxHashMap::<_, Vec<_>>::default());
    for &Entry { line, indent, mark, title, id } in entries {
        let (place, model) = (Place { file: 0, line }, &mut builder.model);
        let group = match (mark, outline.parent(indent, line)?) {
            (":r", None) => None,
            (":m", Some(Node::Feature(parent))) => {
                Some(model.add_group(parent, GroupKind::Mandatory, place))
            }
            (":o", Some(Node::Feature(parent))) => {
                Some(model.add_group(parent, GroupKind::Optional, place))
            }
            // Published models mark members too, but only the bounds say how many are needed.
            (":" | ":m" | ":o", Some(Node::Group(group))) => Some(group),
            (":g", Some(Node::Feature(parent))) => {
                let kind = cardinality(&title.replace(',', ".."), line)?;
                outline.push(indent, Node::Group(model.add_group(parent, kind, place)));
                continue;
            }
            (_, parent) => {
                let expected = match parent {
                    None => "a line at the top is the root, `:r`",
                    Some(Node::Feature(_)) => {
                        "a line under a feature starts with `:m`, `:o` or `:g`"
                    }
                    Some(Node::Group(_)) => "a line under a group starts with `:`",
                };
                return Err(Error::at(line, format!("{expected}, and this has `{mark}`")));
            }
        };
        // Titles are for people, and need not differ.
        let name = match id.filter(|id| id_counts[id] == 1 && !titles.contains_key(id)) {
            _ if titles[title] == 1 && !title.is_empty() => title.into(),
            Some(id) => id.into(),
            None => format!("{title}@{}", model.features().len() + 1),
        };
        let feature = builder.feature(name, group, place)?;
        if let Some(id) = id {
            ids.entry(id).or_default().push(feature);
        }
        outline.push(indent, Node::Feature(feature));
    }
    Ok(ids)
}
