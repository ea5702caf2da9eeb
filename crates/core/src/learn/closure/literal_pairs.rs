//! All valid clauses of two literals, in a theory of literals.

use itertools::Itertools;

use super::pairs::BATCH;
use super::short::ShortClauses;
use crate::learn::{Phase, Run};
use crate::theory::Chainer;
use crate::{Oracle, Result, Rule, VarSet};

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
    for (done, batch) in (0..).step_by(BATCH).zip(literals.chunks(BATCH)) {
        run.report(Phase::Complete { done, total: literals.len() as u64 });
        let hypothesis = &run.hypothesis;
        let gaps = run.team.filter_map(
            batch.len(),
            || Chainer::new(n),
            |chainer, oracle, index| {
                chainer.close_list(hypothesis, [batch[index]]);
                let closure = oracle.closure(chainer.closure())?.ok_or_else(super::inconsistent)?;
                let gap = Rule::new([batch[index]], closure.difference(chainer.closure()));
                Ok((gap.heads().count() > 0).then_some(gap))
            },
        )?;
        for gap in gaps {
            run.team.cancel.check()?;
            let rule = short.without_spare_heads(gap, &run.hypothesis, &mut chainer);
            run.hypothesis.extend((rule.heads().count() > 0).then_some(rule));
        }
    }
    Ok(())
}
