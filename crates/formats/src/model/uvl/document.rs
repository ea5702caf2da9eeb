//! The sections of a UVL file, and its tree.

use hornpac_features::{GroupKind, Place};

use super::imports::Importer;
use super::tokens::{Cursor, Line, Token, lines, show};
use super::{attributes, cardinality, constraint};
use crate::error::excerpt;
use crate::model::Builder;
use crate::model::outline::{Node, Outline};
use crate::{Error, Result, Source};

const SECTIONS: [&str; 4] = ["include", "imports", "features", "constraints"];
const GROUPS: [(&str, GroupKind); 4] = [
    ("mandatory", GroupKind::Mandatory),
    ("optional", GroupKind::Optional),
    ("or", GroupKind::OR),
    ("alternative", GroupKind::ALTERNATIVE),
];
const TYPES: [&str; 4] = ["Boolean", "Integer", "Real", "String"];

/// A file, and those that it imports.
pub(super) struct Document {
    source: Source,
    file: usize,
    /// Each with its alias.
    imports: Vec<(String, Document)>,
}

/// The lines of a section.
fn section<'l, 'a>(lines: &'l [Line<'a>], name: &str) -> Result<Vec<&'l Line<'a>>> {
    let (mut found, mut current) = (Vec::new(), None);
    for line in lines {
        let is_outermost = line.depth() <= lines[0].depth();
        match &line.tokens[..] {
            [only] if is_outermost && SECTIONS.contains(&only.text) => current = Some(only.text),
            [first, ..] if current.is_none() && first.text == "namespace" => {}
            _ if current.is_none()
                || (is_outermost && matches!(current, Some("include" | "imports"))) =>
            {
                return Err(Cursor::new(&line.tokens)
                    .expected("`features`, `constraints`, `imports`, `include` or `namespace`"));
            }
            _ => found.extend((current == Some(name)).then_some(line)),
        }
    }
    Ok(found)
}

impl Document {
    pub(super) fn parse(
        source: &Source,
        file: usize,
        importer: &mut Importer,
        builder: &mut Builder,
    ) -> Result<Self> {
        let mut imports: Vec<(String, Self)> = Vec::new();
        // Most files have no imports, and are split into tokens only once.
        let lines = if source.text().contains("imports") { lines(source)? } else { Vec::new() };
        for line in section(&lines, "imports")? {
            let mut cursor = Cursor::new(&line.tokens);
            let (number, path) = (cursor.line(), cursor.name()?);
            let alias = if cursor.eat("as") { cursor.name()? } else { path.clone() }.join(".");
            cursor.end("`as`, or the end of the line")?;
            if imports.iter().any(|(earlier, _)| *earlier == alias) {
                return Err(Error::at(
                    number,
                    format!("two imports are called {}", excerpt(&alias)),
                ));
            }
            let (imported, file) =
                importer.enter(source, &path, builder).map_err(|error| Error::at(number, error))?;
            imports
                .push((alias, imported.read(|| Self::parse(&imported, file, importer, builder))?));
            importer.leave();
        }
        Ok(Self { source: source.clone(), file, imports })
    }

    /// Adds the tree, with its root in `group`, and the constraints. Returns the root.
    pub(super) fn add_to(
        &self,
        builder: &mut Builder,
        prefix: &str,
        group: Option<usize>,
    ) -> Result<usize> {
        let lines = lines(&self.source)?;
        let (root, first_group) = (builder.model.features().len(), builder.model.groups().len());
        let (mut outline, mut constraints) = (Outline::default(), Vec::new());
        let (tree, stated) = (section(&lines, "features")?, section(&lines, "constraints")?);
        if self.file > 0 {
            builder.style.prefixes.push(prefix.into());
        } else if let Some(line) = stated.first().or(tree.first()) {
            builder.style.indent = line.indent.into();
        }
        for line in tree {
            let (indent, tokens) = (&" ".repeat(line.depth()), &line.tokens);
            let place = Place { file: self.file, line: tokens[0].line };
            let node = match (outline.parent(indent, place.line)?, group_kind(tokens)?) {
                (Some(Node::Feature(parent)), Some(kind)) => {
                    Node::Group(builder.model.add_group(parent, kind, place))
                }
                (Some(Node::Feature(_)), None) => {
                    return Err(Cursor::new(tokens).expected(
                        "`mandatory`, `optional`, `or`, `alternative` or `[m..n]` under a feature",
                    ));
                }
                (_, Some(_)) => {
                    let cause =
                        format!("{} must be indented under its feature", excerpt(&show(tokens)));
                    return Err(Error::at(place.line, cause));
                }
                (None, None) if builder.model.features().len() > root => {
                    let cause =
                        format!("{} is a second root, and a model has one", excerpt(&show(tokens)));
                    return Err(Error::at(place.line, cause));
                }
                (parent, None) => {
                    let group = if let Some(Node::Group(own)) = parent { Some(own) } else { group };
                    let mut cursor = Cursor::new(tokens);
                    let feature = self.add_feature(&mut cursor, prefix, group, builder)?;
                    let attributes = attributes::read(cursor)?;
                    if attributes.is_abstract {
                        builder.model.make_abstract(feature);
                    }
                    constraints.extend(attributes.constraints);
                    Node::Feature(feature)
                }
            };
            outline.push(indent, node);
        }
        if builder.model.features().len() == root {
            return Err(Error::new("the model has no feature"));
        } else if let Some(empty) =
            builder.model.groups()[first_group..].iter().find(|group| group.members.is_empty())
        {
            return Err(Error::at(empty.place.line, "no feature is indented under this group"));
        }
        constraints.extend(stated.into_iter().map(|line| &line.tokens[..]));
        for tokens in constraints {
            constraint::add(tokens, self.file, prefix, builder)?;
        }
        Ok(root)
    }

    /// Reads a feature up to its attributes. The root of an import brings its whole tree.
    fn add_feature(
        &self,
        cursor: &mut Cursor<'_, '_>,
        prefix: &str,
        group: Option<usize>,
        builder: &mut Builder,
    ) -> Result<usize> {
        let (place, kind) = (Place { file: self.file, line: cursor.line() }, cursor.peek());
        let is_typed = TYPES.contains(&kind)
            && Cursor::new(&cursor.rest[1..]).is_at_name()
            && cursor.eat(kind);
        let parts = cursor.name()?;
        let name = prefix.to_owned() + &parts.join(".");
        let fail = |cause: &str| Err(Error::at(place.line, format!("{} {cause}", excerpt(&name))));
        if cursor.eat("cardinality") {
            let end = cursor.rest.iter().position(|token| token.text == "]");
            let (bounds, rest) = cursor.rest.split_at(end.map_or(0, |end| end + 1));
            cardinality(&show(bounds), place.line)?;
            cursor.rest = rest;
            builder.drop_cardinality(&name, place)?;
        }
        if is_typed && kind != "Boolean" {
            builder.drop_type(&name, kind, place)?;
        }
        if parts.len() == 1 {
            return builder.feature(name, group, place);
        }
        let alias = parts[..parts.len() - 1].join(".");
        let Some((_, imported)) = self.imports.iter().find(|(known, _)| *known == alias) else {
            return fail("is from no import; a name that holds a dot needs double quotes");
        };
        if builder.get(&name).is_some() {
            return fail("is in the tree already");
        }
        let root = imported
            .source
            .read(|| imported.add_to(builder, &format!("{prefix}{alias}."), group))?;
        if builder.get(&name) == Some(root) {
            Ok(root)
        } else {
            fail("is not the root of its import")
        }
    }
}

fn group_kind(tokens: &[Token<'_>]) -> Result<Option<GroupKind>> {
    match tokens {
        [first, ..] if first.text == "[" => cardinality(&show(tokens), first.line).map(Some),
        [only] => Ok(GROUPS.iter().find(|(word, _)| *word == only.text).map(|&(_, kind)| kind)),
        _ => Ok(None),
    }
}
