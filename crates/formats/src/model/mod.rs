//! Feature models in UVL, in FeatureIDE's XML and in SPLOT's SXFM.

mod builder;
mod featureide;
mod outline;
mod style;
mod sxfm;
mod uvl;

use std::path::PathBuf;

use builder::Builder;
use hornpac_features::{Encoding, TooLarge};
pub use style::UvlStyle;
pub(crate) use uvl::show_name;

use crate::xml::{self, Element};
use crate::{Dimacs, Error, InputFormat, LeftOut, Result, Source, Vocabulary, limits};

/// A feature model and what its files say about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelFile {
    /// The model and its clauses.
    pub encoding: Encoding,
    /// The features. The clauses' hidden variables come after them, and are not chosen.
    pub vocabulary: Vocabulary,
    /// The path and the text of each import.
    pub imports: Vec<(PathBuf, Source)>,
    /// How constraints for it are written.
    pub style: UvlStyle,
    /// What was left out.
    pub left_out: LeftOut,
    /// The same in words, with lines.
    pub warnings: Vec<String>,
}

/// Refuses constraints that stand where the reader would not look for them.
fn refuse_stray_constraints(root: Element<'_>) -> Result<()> {
    let is_stray = |child: &Element<'_>| {
        let name = child.name().to_lowercase();
        child.name() != "constraints"
            && (name.starts_with("constraint") || name.starts_with("rule"))
    };
    match root.children().find(is_stray) {
        Some(stray) => Err(stray.error(format!("expected `<constraints>`, found {}", stray.tag()))),
        None => Ok(()),
    }
}

impl ModelFile {
    /// Reads a model. With `boolean_part`, what is not Boolean is left out, and is no error.
    pub fn read(source: &Source, format: InputFormat, boolean_part: bool) -> Result<Self> {
        source.read(|| {
            let mut builder = Builder::new(boolean_part);
            match format {
                InputFormat::Uvl => uvl::read(source, &mut builder)?,
                InputFormat::FeatureIde => xml::read(source, |root| featureide::read(root, source, &mut builder))?,
                InputFormat::Sxfm => xml::read(source, |root| sxfm::read(root, source, &mut builder))?,
                other => return Err(Error::new(format!("{other} is no format of feature models"))),
            }
            let (left_out, warnings) = (builder.left_out(), builder.warnings());
            let Builder { model, imports, style, .. } = builder;
            let names = Vocabulary::new(model.features().iter().map(|feature| Some(feature.name.clone())));
            let too_large = |TooLarge(place)| {
                let (variables, literals) = (limits::VARIABLES, limits::LITERALS);
                let cause = format!("this takes the model past the limit of {variables} variables or {literals} literals");
                let file = place.file.checked_sub(1).map_or(source, |import| &imports[import].1);
                Error::at(place.line, cause).in_file(file.name())
            };
            let encoding = Encoding::new(model, limits::VARIABLES, limits::LITERALS).map_err(too_large)?;
            let vocabulary = names.with_hidden(encoding.grouped().cnf().variables() - names.len());
            Ok(Self { encoding, vocabulary, imports, style, left_out, warnings })
        })
    }

    /// The model as a formula, in which each clause has the line of its statement.
    pub fn formula(&self) -> Dimacs {
        let (grouped, vocabulary, warnings) =
            (self.encoding.grouped(), self.vocabulary.clone(), self.warnings.clone());
        let lines = (0..grouped.cnf().clauses().len())
            .map(|clause| self.encoding.place(grouped.owner(clause)).line);
        Dimacs {
            cnf: grouped.cnf().clone(),
            lines: lines.collect(),
            vocabulary,
            projection: None,
            projection_line: None,
            declares_vocabulary: false,
            has_header: true,
            warnings,
        }
    }
}
