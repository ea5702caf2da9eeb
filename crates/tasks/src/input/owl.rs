//! The files of a graph or an ontology, with those that they import. Nothing is ever fetched.

use std::path::Path;

use hornpac_formats::{Catalog, InputFormat, LeftOut, Source, TripleColumns};
use hornpac_ontology::{Concept, Ontology, OwlFile, Reach, Reasoner, Signature};
use itertools::Itertools;

use crate::logic::contradiction_in_words;
use crate::runtime::{Context, Result, ResultExt, count, invalid};

/// Files by their places.
#[derive(Default)]
pub(super) struct OwlFiles {
    pub(super) sources: Vec<Source>,
    pub(super) files: Vec<OwlFile>,
    /// Each file with one that it imports.
    imports: Vec<(usize, usize)>,
    /// The imports that were not found.
    missing: Vec<String>,
}

impl OwlFiles {
    /// Adds a file, and returns its place.
    pub(super) fn add(
        &mut self,
        source: Source,
        format: InputFormat,
        columns: &TripleColumns,
    ) -> Result<usize> {
        self.files.push(OwlFile::read(&source, format, columns, &self.files)?);
        self.sources.push(source);
        Ok(self.files.len() - 1)
    }

    /// The same, unless it has that text already.
    pub(super) fn open(&mut self, path: &Path, context: &Context) -> Result<usize> {
        if let Some(place) = self.sources.iter().position(|known| Path::new(known.name()) == path) {
            return Ok(place);
        }
        let source = context.open(path)?;
        let format = format_of_triples(&source);
        let known = self.sources.iter().position(|known| known.text() == source.text());
        known.map_or_else(|| self.add(source, format, &TripleColumns::default()), Ok)
    }

    /// Adds the imports, and lets the words of tables stand for the names in the other files.
    pub(super) fn complete(&mut self, context: &Context) -> Result<()> {
        self.follow_imports(context)?;
        Ok(OwlFile::identify_words(&mut self.files)?)
    }

    /// Finds each import among the files, or else through a catalog beside one that has imports.
    fn follow_imports(&mut self, context: &Context) -> Result<()> {
        let (mut catalogs, mut unlisted, mut next) = (Vec::new(), Vec::new(), 0);
        while let Some(file) = self.files.get(next) {
            let imports = file.imports.clone();
            if imports.iter().any(|iri| self.place_of(iri).is_none()) {
                catalogs.extend(catalog_beside(&self.sources[next], context)?);
            }
            for iri in imports {
                let listed = catalogs.iter().find_map(|catalog: &Catalog| catalog.file(&iri));
                match listed.filter(|_| self.place_of(&iri).is_none()) {
                    Some(path) => {
                        let imported = self.open(path, context)?;
                        self.imports.push((next, imported));
                    }
                    None => unlisted.push((next, iri)),
                }
            }
            next += 1;
        }
        for (importer, iri) in unlisted {
            match self.place_of(&iri) {
                Some(imported) => self.imports.push((importer, imported)),
                None if self.missing.contains(&iri) => {}
                None => self.missing.push(iri),
            }
        }
        Ok(())
    }

    fn place_of(&self, iri: &str) -> Option<usize> {
        let bare = |iri: &str| iri.trim_end_matches(['#', '/']).to_owned();
        self.files.iter().position(|file| file.iris.iter().any(|own| bare(own) == bare(iri)))
    }

    /// The files at these `places`, and all that they import.
    pub(super) fn with_imports(&self, places: &[usize]) -> Vec<usize> {
        let (mut found, mut next) = (places.iter().copied().unique().collect_vec(), 0);
        while let Some(&place) = found.get(next) {
            for &(importer, imported) in &self.imports {
                if importer == place && !found.contains(&imported) {
                    found.push(imported);
                }
            }
            next += 1;
        }
        found
    }

    /// What there is to say about how the files were read. The first is the input itself.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (place, (file, source)) in self.files.iter().zip(&self.sources).enumerate() {
            let own = file.triples().into_iter().flat_map(|triples| &triples.notes);
            notes.extend(own.map(|note| {
                if place == 0 { note.clone() } else { format!("in {}, {note}", source.name()) }
            }));
        }
        notes
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let warning = |iri| {
            format!(
                "the import of {iri} is not followed, since its file is neither given nor found through a {}",
                Catalog::FILE_NAME
            )
        };
        self.missing.iter().map(warning).collect()
    }

    /// The imports that were not found.
    pub(super) fn left_out(&self) -> LeftOut {
        let mut left_out = LeftOut::default();
        left_out.add("imports", self.missing.len());
        left_out
    }

    /// The names of the files at `places`, for a message.
    pub(super) fn names(&self, places: &[usize]) -> String {
        places.iter().map(|&place| self.sources[place].name()).join(" with ")
    }
}

fn catalog_beside(source: &Source, context: &Context) -> Result<Option<Catalog>> {
    let own = Path::new(source.name());
    let path = own.with_file_name(Catalog::FILE_NAME);
    if !own.is_file() || !path.is_file() {
        return Ok(None);
    }
    Ok(Some(Catalog::read(&context.open(&path)?, own.parent().unwrap_or(own))?))
}

/// The format of a file that must be a graph or an ontology.
pub(super) fn format_of_triples(source: &Source) -> InputFormat {
    // Here such a file cannot be a table, and it takes a pass over all lines to tell.
    if source.ending() == "tsv" {
        return InputFormat::Triples;
    }
    let shown = InputFormat::of(source).filter(|format| InputFormat::ONTOLOGIES.contains(format));
    shown.unwrap_or(InputFormat::Triples)
}

/// Says that some triples between names are no facts, if there are any.
pub(super) fn note_on_annotations(ontologies: &[Ontology]) -> Option<String> {
    let links: usize = ontologies.iter().map(|ontology| ontology.annotation_links).sum();
    (links > 0).then(|| {
        format!(
            "{} between names skipped; declare a property as an owl:ObjectProperty to keep it",
            count(links, "annotation")
        )
    })
}

/// The ontology of all files at `places`.
pub(super) fn joined(ontologies: &[Ontology], places: &[usize]) -> Ontology {
    let mut all = Ontology::default();
    places.iter().for_each(|&place| all.extend(&ontologies[place]));
    all
}

/// A reasoner that knows all individuals of `ontology`. It fails if that is inconsistent.
pub(super) fn consistent(
    ontology: &Ontology,
    name: &str,
    signature: &Signature,
    context: &Context,
) -> Result<Reasoner> {
    let mut reasoner = Reasoner::new(ontology, &context.grace());
    let culprit: Option<Concept> = reasoner.contradiction().about(name)?;
    match culprit.map(|culprit| contradiction_in_words(&culprit, signature)) {
        Some(reason) => Err(invalid!("{name}: it is inconsistent: {reason}")),
        None => Ok(reasoner),
    }
}

/// The axioms of `ontology` of which its `reasoner` may miss consequences within `reach`.
pub(super) fn left_out(
    ontology: &Ontology,
    reasoner: &mut Reasoner,
    reach: Reach,
) -> Result<LeftOut> {
    let mut left_out = ontology.left_out(reach);
    if reach == Reach::Everything {
        left_out.extend(&reasoner.unreached_ranges(ontology)?);
    }
    Ok(left_out)
}
