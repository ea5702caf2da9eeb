//! Attribute exploration (Ganter 1984): visit the sets that the rules so far leave closed, in lectic
//! order. One that the domain does not leave closed is pseudo-closed, and becomes a rule.

use crate::theory::Chainer;
use crate::{Result, Theory, VarSet};

/// Whoever finds out about the sets that [`explore`] visits.
pub trait Explorer {
    /// The rules so far. They may only grow.
    fn rules(&self) -> &Theory;

    /// Finds out what follows from `set`, which is a model of the rules.
    fn visit(&mut self, set: &VarSet) -> Result<()>;

    /// Whether there is sure to be nothing to find out about any model of the rules that agrees
    /// with `set` on the first `prefix` variables.
    fn can_skip(&mut self, _set: &VarSet, _prefix: usize) -> Result<bool> {
        Ok(false)
    }
}

/// Shows `explorer` each model of its rules, subsets first.
pub fn explore(explorer: &mut impl Explorer) -> Result<()> {
    let variables = explorer.rules().variables();
    let mut chainer = Chainer::new(variables);
    let mut next = explorer.rules().closure(&VarSet::empty(variables));
    while let Some(set) = next {
        explorer.visit(&set)?;
        next = next_closed(explorer, &mut chainer, set)?;
    }
    Ok(())
}

/// The model of the rules that comes after `set` in lectic order.
fn next_closed(
    explorer: &mut impl Explorer,
    chainer: &mut Chainer,
    mut set: VarSet,
) -> Result<Option<VarSet>> {
    for variable in (0..set.variables()).rev() {
        if set.contains(variable) {
            set.remove(variable);
        } else if chainer.close_list(explorer.rules(), set.iter().chain([variable]))
            && chainer.closure().difference(&set).next() == Some(variable)
            && !explorer.can_skip(chainer.closure(), variable + 1)?
        {
            return Ok(Some(chainer.closure().clone()));
        }
    }
    Ok(None)
}
