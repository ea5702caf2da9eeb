//! A table as an [`Oracle`](hornpac_core::Oracle): each row is a model. Tables also have a fast way
//! to their exact basis, and association rules.

mod associations;
mod bits;
mod context;
mod equivalence;
mod exact;
mod extent;
mod held_out;
mod lincbo;
mod minimal;
mod oracle;
mod premises;
mod sorting;
mod table;

pub use associations::{Association, Associations};
pub use equivalence::TableEquivalence;
pub use exact::ExactBasis;
pub use held_out::HeldOut;
pub use oracle::TableOracle;
pub use table::{Table, rows_in_share};
