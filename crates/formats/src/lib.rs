//! Readers and writers. `docs/formats.md` describes each format and its limits.

mod catalog;
pub mod cell;
mod dimacs;
mod error;
mod graph;
mod left_out;
pub mod limits;
mod model;
mod origin;
mod padding;
mod question;
mod recognize;
mod records;
mod renaming;
mod roles;
mod rules;
mod source;
mod syntax;
mod table;
mod triples;
mod vocabulary;
mod write;
mod xml;

pub use catalog::Catalog;
pub use dimacs::Dimacs;
pub use error::{Error, Result, excerpt, printable};
pub use left_out::LeftOut;
pub use model::{ModelFile, UvlStyle};
pub use origin::{Origin, digest, digest_of_sources};
pub use question::Question;
pub use recognize::{Dialect, InputFormat};
pub use records::Record;
pub use rules::{ClauseFile, Heading, RuleFile, Sentence, quoted_length};
pub use source::{Source, Stream, is_packed};
pub use syntax::split_names;
pub use table::{Frame, Row, RowStream, Scale, Scaling, TableFile, TableReader, Unknown};
pub use triples::{
    ColumnOrder, Literal, Term, TripleColumns, Triples, iri_in, namespace, short_names, term_names,
    valid_iri,
};
pub use vocabulary::Vocabulary;
pub use write::{Document, Format, Listing, Page, Remark, floor, round};
