//! Sorting many rules without following a pointer for each comparison.

use hornpac_core::Rule;

/// Gives the order of [`Rule::cmp`].
pub(crate) fn sort(rules: &mut Vec<Rule>) {
    let largest = rules.iter().filter_map(|rule| rule.premise().last()).max().copied();
    let bits = largest.unwrap_or(0).max(1).ilog2() + 1;
    let mut keyed: Vec<_> = rules.drain(..).map(|rule| (key(rule.premise(), bits), rule)).collect();
    keyed.sort_unstable();
    rules.extend(keyed.into_iter().map(|(_, rule)| rule));
}

/// The length of a premise and its first attributes, in `bits` each. Very short premises have an order
/// of their own and very long ones do not fit, so those are left to tie.
fn key(premise: &[usize], bits: u32) -> u64 {
    const ROOM: u32 = 56;
    match premise.len() {
        0 | 1 => 0,
        255.. => u64::MAX,
        length => {
            let first = premise.iter().take((ROOM / bits) as usize);
            (length as u64) << ROOM | first.fold(0, |key, &variable| key << bits | variable as u64)
        }
    }
}
