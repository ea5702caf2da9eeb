//! Minimal premises: what is left after dropping, from first to last, each variable that the rest
//! can do without.

use super::{Chainer, Theory};
use crate::Rule;

/// Up to this length a closure for each variable is faster than halving.
const SHORT: usize = 32;

/// Heads that need the same variables. `None` is false.
struct Group {
    premise: Vec<usize>,
    heads: Vec<Option<usize>>,
}

/// Splits a rule into Horn clauses with minimal premises. A contradictory premise concludes false.
pub(super) fn split(theory: &Theory, rule: &Rule, chainer: &mut Chainer, clauses: &mut Vec<Rule>) {
    let is_open = |v: &usize| !theory.facts.contains(*v);
    let premise: Vec<usize> = rule.premise().iter().copied().filter(is_open).collect();
    let heads: Vec<Option<usize>> = match rule.conclusion() {
        Some(heads) if premise.len() < 2 || chainer.close_list(theory, premise.iter().copied()) => {
            heads.iter().copied().filter(is_open).map(Some).collect()
        }
        _ => vec![None],
    };
    let groups = if premise.len() <= SHORT {
        one_by_one(theory, chainer, Group { premise, heads })
    } else {
        chainer.start(theory);
        by_halves(theory, chainer, &[], &premise, heads)
    };
    for Group { premise, heads } in groups {
        clauses.extend(heads.into_iter().map(|head| Rule::clause(premise.iter().copied(), head)));
    }
}

/// The `heads` that follow and those that do not, given the chainer's last closure.
fn partition(
    chainer: &Chainer,
    consistent: bool,
    heads: &[Option<usize>],
) -> (Vec<Option<usize>>, Vec<Option<usize>>) {
    heads
        .iter()
        .partition(|head| !consistent || head.is_some_and(|v| chainer.closure().contains(v)))
}

/// Heads travel together for as long as they need the same variables.
fn one_by_one(theory: &Theory, chainer: &mut Chainer, all: Group) -> Vec<Group> {
    let (mut done, mut open) = (Vec::new(), vec![(all, 0)]);
    while let Some((group, needed)) = open.pop() {
        if group.heads.is_empty() {
            continue;
        }
        if needed == group.premise.len() || group.premise.len() == 1 {
            done.push(group);
            continue;
        }
        let mut shorter = group.premise.clone();
        shorter.remove(needed);
        let consistent = chainer.close_list(theory, shorter.iter().copied());
        let (still, lost) = partition(chainer, consistent, &group.heads);
        open.push((Group { premise: shorter, heads: still }, needed));
        open.push((Group { heads: lost, ..group }, needed + 1));
    }
    done
}

/// What each of `heads` needs of `candidates`, on top of the chainer's closure and `given`. This is
/// QuickXplain (Junker 2004), in which each variable is added a logarithmic number of times.
fn by_halves(
    theory: &Theory,
    chainer: &mut Chainer,
    given: &[usize],
    candidates: &[usize],
    heads: Vec<Option<usize>>,
) -> Vec<Group> {
    let mark = chainer.mark();
    let consistent = given.iter().all(|&variable| chainer.add(theory, variable));
    let (settled, heads) = partition(chainer, consistent, &heads);
    let mut groups = vec![Group { premise: Vec::new(), heads: settled }];
    if candidates.len() == 1 || heads.is_empty() {
        groups.push(Group { premise: candidates.to_vec(), heads });
    } else {
        let (first, last) = candidates.split_at(candidates.len() / 2);
        for early in by_halves(theory, chainer, last, first, heads) {
            for late in by_halves(theory, chainer, &early.premise, last, early.heads) {
                groups
                    .push(Group { premise: [&early.premise[..], &late.premise].concat(), ..late });
            }
        }
    }
    chainer.undo(mark);
    groups.retain(|group| !group.heads.is_empty());
    groups
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::seq::index::sample;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn halving_gives_what_dropping_one_by_one_gives() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut shortened = 0;
        for _ in 0..500 {
            let rule = |id| {
                let size = rng.random_range(2..5);
                let picked = sample(&mut rng, 30, size).into_vec();
                Rule::clause(picked[1..].to_vec(), (id > 0).then_some(picked[0]))
            };
            let (theory, mut chainer) = (Theory::of(30, (0..40).map(rule)), Chainer::new(30));
            let premise = sample(&mut rng, 30, 9).into_vec();
            let heads = if chainer.close_list(&theory, premise.iter().copied()) {
                chainer.trail()[premise.len()..].iter().copied().map(Some).collect()
            } else {
                vec![None]
            };
            let by_head = |groups: Vec<Group>| {
                let each = groups
                    .iter()
                    .flat_map(|group| group.heads.iter().map(|&h| (h, group.premise.clone())));
                each.sorted().collect_vec()
            };
            chainer.start(&theory);
            let halved = by_head(by_halves(&theory, &mut chainer, &[], &premise, heads.clone()));
            assert_eq!(
                halved,
                by_head(one_by_one(&theory, &mut chainer, Group { premise, heads }))
            );
            shortened += halved.iter().filter(|(_, premise)| premise.len() > 1).count();
        }
        assert!(shortened > 500);
    }
}
