//! ConExp's XML.

use hornpac_core::VarSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Draft, Row, check_size};
use crate::error::excerpt;
use crate::xml::Element;
use crate::{Result, Source};

pub(super) fn read(root: Element<'_>, source: &Source) -> Result<Draft> {
    let mut draft = Draft::default();
    let contexts = root.child("Contexts")?.children_called("Context").collect_vec();
    let context = contexts.first().ok_or_else(|| root.error("there is no `<Context>`"))?;
    if contexts.len() > 1 {
        draft.warnings.push(format!("only the first of {} contexts is read", contexts.len()));
    }
    let name = |element: Element<'_>| {
        let (line, name) = element.child("Name")?.text();
        source.check_intact(line, &name).map(|()| name.trim().to_owned())
    };
    let mut places = FxHashMap::default();
    for attribute in context.child("Attributes")?.children_called("Attribute") {
        if places
            .insert(attribute.attribute("Identifier").unwrap_or_default(), draft.names.len())
            .is_some()
        {
            return Err(attribute.error("this attribute has the identifier of an earlier one"));
        }
        draft.names.push(name(attribute)?);
    }
    let objects = context.child("Objects")?.children_called("Object").collect_vec();
    check_size(objects.len(), places.len())?;
    for object in objects {
        let mut present = VarSet::empty(places.len());
        for cross in object
            .children_called("Intent")
            .flat_map(|intent| intent.children_called("HasAttribute"))
        {
            let identifier = cross.attribute("AttributeIdentifier").unwrap_or_default();
            let unknown =
                || cross.error(format!("no attribute has the identifier {}", excerpt(identifier)));
            present.insert(*places.get(identifier).ok_or_else(unknown)?);
        }
        let name = Some(name(object)?).filter(|name| !name.is_empty());
        draft.rows.push(Row { line: object.line(), ..Row::new(name, present, Vec::new()) });
    }
    Ok(draft)
}
