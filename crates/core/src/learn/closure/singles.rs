//! Asking about each variable in turn. A thread takes a group of neighbours, and tells its oracle
//! which are still to come.

use crate::learn::{Phase, Run};
use crate::theory::Chainer;
use crate::{Oracle, Result, VarSet};

/// A run saves its rules and shows its progress after this many groups.
const GROUPS: usize = 8;
const LARGEST_GROUP: usize = 256;

/// How many of `variables` variables to ask about at once.
pub(super) fn batch_size(variables: usize) -> usize {
    GROUPS * (variables / (2 * GROUPS)).clamp(8, LARGEST_GROUP)
}

/// What `query` gives for the place of each variable in `batch` and its closure under the hypothesis.
/// `done` of `total` steps came before.
pub(super) fn ask_each<T: Send>(
    run: &mut Run<'_>,
    batch: &[usize],
    (done, total): (u64, u64),
    query: impl Fn(&mut dyn Oracle, usize, &VarSet) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    run.report(Phase::Complete { done, total });
    let (hypothesis, size) = (&run.hypothesis, batch.len().div_ceil(GROUPS).max(1));
    let memory = || Chainer::new(hypothesis.variables());
    let groups =
        run.team.filter_map(batch.len().div_ceil(size), memory, |chainer, oracle, group| {
            let end = batch.len().min((group + 1) * size);
            let ask = |place: usize| {
                oracle.anticipate(&batch[place..end]);
                chainer.close_list(hypothesis, [batch[place]]);
                query(oracle, place, chainer.closure())
            };
            let answers: Result<Vec<T>> = (group * size..end).map(ask).collect();
            oracle.anticipate(&[]);
            answers.map(Some)
        })?;
    Ok(groups.into_iter().flatten().collect())
}
