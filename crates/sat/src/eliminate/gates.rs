//! Finding a *gate*: some clauses of a variable that leave it at most one value, whatever its few
//! inputs are. One truth table finds equivalences, conjunctions and parities alike.
//!
//! (h ∨ ¬a ∨ ¬b)(¬h ∨ a)(¬h ∨ b) is a gate, since without h its clauses have no model.

use crate::literal::Clause;

/// The truth tables of six inputs.
const INPUTS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// Of a variable's positive and negative clauses, which are given without it: whether each belongs
/// to the gate. Its inputs are the variables of one clause, the shortest that will do.
pub(super) fn find(sides: &[Vec<Clause>; 2]) -> Option<[Vec<bool>; 2]> {
    if sides.iter().any(Vec::is_empty) {
        return None;
    }
    let all = || sides.iter().flatten();
    let is_gate = |inputs: &&Clause| {
        inputs.len() <= INPUTS.len()
            && all().filter_map(|clause| table(clause, inputs)).fold(!0, |a, b| a & b) == 0
    };
    let inputs = all().filter(is_gate).min_by_key(|inputs| inputs.len())?;
    let belongs = |clause| table(clause, inputs).is_some();
    Some(sides.each_ref().map(|side| side.iter().map(belongs).collect()))
}

/// The truth table of `clause`, unless it has a variable that `inputs` lacks.
fn table(clause: &Clause, inputs: &Clause) -> Option<u64> {
    clause.iter().try_fold(0, |table, lit| {
        let input = INPUTS[inputs.iter().position(|input| input.variable() == lit.variable())?];
        Some(table | if lit.is_positive() { input } else { !input })
    })
}
