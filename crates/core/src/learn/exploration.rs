//! Attribute exploration (Ganter 1984): visit the sets that the rules so far leave closed, in lectic
//! order. One that the domain does not leave closed is pseudo-closed, and becomes a rule.

use super::{Phase, Run};
use crate::theory::Chainer;
use crate::{Oracle, Result, Rule, VarSet};

pub(super) fn learn(run: &mut Run<'_>) -> Result<()> {
    run.add_known_rules(|_| true)?;
    let variables = run.hypothesis.variables();
    let mut chainer = Chainer::new(variables);
    let mut next = run.hypothesis.closure(&VarSet::empty(variables));
    while let Some(set) = next {
        let closure = run.team.lead().closure(&set)?;
        if closure.as_ref() != Some(&set) {
            let conclusion = closure.as_ref().map(VarSet::iter);
            run.hypothesis.push(Rule::with_conclusion(set.iter(), conclusion));
            run.report(Phase::Explore);
        }
        let close = |chainer: &mut Chainer, set: &VarSet| {
            chainer.close_list(&run.hypothesis, set.iter()).then(|| chainer.closure().clone())
        };
        next = set.next_closed(&mut chainer, close, |_, _, _| Ok(true))?;
    }
    Ok(())
}
