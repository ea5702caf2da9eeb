//! The XML catalog in which Protégé and ROBOT keep the files of an ontology's imports.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use crate::{Result, Source, xml};

/// IRIs with their files.
#[derive(Clone, Debug, Default)]
pub struct Catalog(Vec<(String, PathBuf)>);

impl Catalog {
    /// What a catalog is called.
    pub const FILE_NAME: &str = "catalog-v001.xml";

    /// Reads the catalog of `folder`. An entry that leads to no plain file is passed over.
    pub fn read(source: &Source, folder: &Path) -> Result<Self> {
        let entry = |element: xml::Element<'_>| {
            let (iri, location) = (element.attribute("name")?, element.attribute("uri")?);
            let local = location.trim_start_matches("file://").trim_start_matches("file:");
            let path = folder.join(&*percent_decode_str(local).decode_utf8().ok()?);
            // On Windows, two slashes would name another machine.
            let is_remote = local.replace('\\', "/").contains("//");
            (!is_remote && path.is_file()).then(|| (iri.into(), path))
        };
        source.read(|| {
            xml::read(source, |root| {
                let entries = root.descendants().filter(|element| element.name() == "uri");
                Ok(Self(entries.filter_map(entry).collect()))
            })
        })
    }

    /// The file of the ontology `iri`.
    pub fn file(&self, iri: &str) -> Option<&Path> {
        self.0.iter().find(|(name, _)| name == iri).map(|(_, path)| path.as_path())
    }
}
