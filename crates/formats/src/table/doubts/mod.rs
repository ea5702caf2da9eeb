//! What to do about a table that may not mean what it says.
//!
//! Each doubt is decided by one function here, whether the table is read whole, streamed, or comes
//! from memory. If it has one sensible reading, that is taken, with a note where it may surprise. If
//! it has several, the table is refused, and the error says how to choose. Nothing here warns.

mod header;
mod layout;
mod rows;
mod values;

pub(super) use header::{check_header, pairs_have_header};
pub(super) use layout::{Layout, check_baskets, note_on_quantities};
pub(super) use rows::{
    Borders, Sum, Summed, check_empty_rows, check_under_total, check_unlike_rows, is_remark,
    is_total, is_total_label, note_on_remark, note_on_total,
};
pub(super) use values::{check_numbers, is_unclear, note_on_spellings, one_value_or_two};
