//! All valid clauses of two literals, in a theory of literals.

use itertools::Itertools;

use super::short::ShortClauses;
use super::singles::{ask_each, batch_size};
use crate::learn::Run;
use crate::theory::Chainer;
use crate::{Result, Rule, VarSet};

/// Makes the closure of each of the `open` literals right.
pub(super) fn add_pairs(run: &mut Run<'_>, open: &VarSet) -> Result<()> {
    let n = open.variables();
    // The strengths only order the work, so it does no harm that they are kept too early.
    let (short, mut chainer) = (ShortClauses::new(n, 2), Chainer::new(n));
    let mut literals = Vec::new();
    for literal in open.iter() {
        run.team.cancel.check()?;
        literals.push((short.strength(literal, &run.hypothesis, &mut chainer), literal));
    }
    // A literal inherits what those that it implies were found to imply.
    let literals = literals.into_iter().sorted_unstable().map(|(_, literal)| literal).collect_vec();
    let size = batch_size(literals.len());
    for (done, batch) in (0..).step_by(size).zip(literals.chunks(size)) {
        let gaps = ask_each(run, batch, (done, literals.len() as u64), |oracle, place, known| {
            let closure = oracle.closure(known)?.ok_or_else(super::inconsistent)?;
            Ok(Rule::new([batch[place]], closure.difference(known)))
        })?;
        for gap in gaps.into_iter().filter(|gap| gap.heads().next().is_some()) {
            run.team.cancel.check()?;
            let rule = short.without_spare_heads(gap, &run.hypothesis, &mut chainer);
            if rule.heads().count() > 0 {
                run.hypothesis.push(rule);
            }
        }
    }
    Ok(())
}
