//! Readers and writers. `docs/formats.md` describes each format and its limits.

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
mod rules;
mod source;
mod syntax;
mod table;
mod textbook;
mod triples;
mod vocabulary;
mod write;
mod xml;

pub use dimacs::Dimacs;
pub use error::{Error, Result, excerpt, printable};
pub use graph::GraphFile;
pub use left_out::LeftOut;
pub use model::ModelFile;
pub use origin::{Origin, digest, digest_of_sources};
pub use question::Question;
pub use recognize::{InputFormat, has_dimacs_ending, is_packed};
pub use records::Record;
pub use rules::{ClauseFile, Heading, RuleFile};
pub use source::{Source, Stream};
pub use syntax::split_names;
pub use table::{
    Frame, Row, RowStream, Scale, ScaleChoice, Scaling, TableFile, TableFormat, TableReader,
    Unknown,
};
pub use triples::{Term, Triples, short_names};
pub use vocabulary::Vocabulary;
pub use write::{Document, Format, Remark, UvlStyle, html_page, write_json_rules};
