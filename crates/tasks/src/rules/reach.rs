//! How far the rules of a table carry to new rows.

use hornpac_core::{Cancel, Status, VarSet};
use hornpac_formats::Document;
use hornpac_table::rows_in_share;

use crate::engine::Method;
use crate::input::Input;
use crate::runtime::{count, thousands};

/// A share of fewer rows says too little, unless they are all.
const FEWEST_ROWS: usize = 20;
/// From this share of breaking rows on, the rules are of little use for new ones.
const HIGH: f64 = 0.1;

/// The lines of the summary, if the rules are the valid ones of a table.
pub(super) fn describe(
    document: &Document,
    input: &Input,
    method: Method,
    cancel: &Cancel,
) -> Vec<String> {
    let is_table = input.scaling.is_some() && document.all_valid;
    let Some(objects) = input.data().filter(|_| is_table) else { return Vec::new() };
    let (table, meaning) =
        (&objects.table, "Valid means that no row of this table breaks the rule.");
    let others = table.rows().len().saturating_sub(1);
    let least =
        if let Method::Supported(share) = method { rows_in_share(share, others) } else { 0 };
    let unknown =
        |row| objects.unknown_in(row).cloned().unwrap_or_else(|| VarSet::empty(table.variables()));
    let held_out = table.leave_one_out(least, unknown, cancel).unwrap_or_default();
    if held_out.rows < FEWEST_ROWS.min(table.rows().len()).max(1) {
        return vec![format!(
            "{meaning} The share of new rows that would break one is too costly to estimate; try `apply` on some."
        )];
    }
    let share = held_out.breaking as f64 / held_out.rows as f64;
    let is_all = document.status == Status::Exact && document.filters.is_empty();
    let mut lines = vec![format!(
        "{meaning} {} {:.0}% of new rows would break some rule: of {} that were each left out, {} did.",
        if is_all { "About" } else { "At most about" },
        100.0 * share,
        count(held_out.rows, "row"),
        thousands(held_out.breaking),
    )];
    if objects.has_missing_cells() {
        lines.push("A row also refutes a rule whose conclusion it lacks only through a missing cell; --unknown drop leaves such rows out.".into());
    }
    if share >= HIGH {
        let option =
            if least > 0 { "A higher --min-support" } else { "A --min-support such as 0.1" };
        lines.push(format!(
            "{option} keeps only rules that many rows bear out, and those carry further."
        ));
    }
    lines
}
