//! The canonical basis by a depth-first walk over the closed sets in lectic order, after LinCbO
//! (Janostik, Konecny and Krajca 2021).
//!
//! A node is a closed set, and a child adds an attribute that is later than the one which made the
//! node. The child is closed under the rules so far, and dropped as soon as that brings in an
//! earlier attribute. If the table closes it further, it is pseudo-closed.
//!
//! A *branch* is all that lies under one child of the root. It needs the rules of another branch
//! only once it adds that branch's attribute. So threads take the branches in order, latest
//! attribute first, and seldom wait for each other.

mod level;
mod trie;
mod walk;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornpac_core::threads::together;
use hornpac_core::{Cancel, Error, Result, Rule};
use itertools::Itertools;
use trie::{Node, Store};
use walk::Walk;

use crate::Table;
use crate::bits::{Bits, Words, with_words};
use crate::context::{Context, frequent_attributes};
use crate::extent::Extent;
use crate::sorting::sort;

/// Is shown the attributes of each frequent closed set, and tells whether to go on to larger ones. An
/// error ends the walk.
pub(crate) type Visitor<'a> = dyn FnMut(&mut dyn Iterator<Item = usize>) -> Result<bool> + 'a;

/// When to stop. Each thread counts for itself, except for the size.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub(crate) closed_sets: u64,
    pub(crate) steps: u64,
    pub(crate) rules: usize,
    /// Of all rules, as [`ExactBasis::size_limit`](crate::ExactBasis::size_limit) counts it.
    pub(crate) size: usize,
    pub(crate) cancel: &'a Cancel,
}

/// What a branch leaves for those of earlier attributes.
enum Branch<'t, W: Words> {
    /// No frequent set has its attribute.
    Dead,
    Done(&'t Node<'t, W>),
    Stopped,
}

/// What the threads share.
struct Tree<'t, W: Words> {
    /// What all rows have.
    root: Bits<W>,
    rows: Extent,
    branches: Vec<OnceLock<Branch<'t, W>>>,
    taken: AtomicUsize,
    /// Of the rules that have been counted.
    size: AtomicUsize,
}

impl<'t, W: Words> Tree<'t, W> {
    /// The tree unless there are too few rows, and the rule with the empty premise if there is one.
    fn new(context: &Context<W>) -> (Option<Self>, Option<Rule>) {
        if context.rows.is_empty() || context.rows.len() < context.min_support {
            return (None, (context.min_support == 0).then(|| Rule::conflict([])));
        }
        let (nothing, mut root) = (context.empty_set(), context.empty_set());
        let mut rows = Extent::default();
        rows.fill(context.rows.len());
        context.close(&rows, &nothing, &mut root);
        let rule = (!root.is_empty()).then(|| context.rule(&nothing, Some(&root)));
        let branches = (0..context.attributes()).map(|_| OnceLock::new()).collect();
        (Some(Self { root, rows, branches, taken: 0.into(), size: 0.into() }), rule)
    }

    /// The attribute of a branch that no thread has yet.
    fn take(&self) -> Option<usize> {
        let latest_first = || self.branches.len().checked_sub(self.taken.fetch_add(1, Relaxed) + 1);
        std::iter::from_fn(latest_first).find(|&attribute| !self.root.contains(attribute))
    }

    /// Waits for a branch that has been taken. It gives `None` if that is dead.
    fn branch(&self, attribute: usize) -> Result<Option<&'t Node<'t, W>>> {
        match self.branches[attribute].wait() {
            Branch::Dead => Ok(None),
            Branch::Done(node) => Ok(Some(node)),
            Branch::Stopped => Err(Error::Cancelled),
        }
    }
}

/// The rules of the canonical basis whose premise is frequent, in a sorted run for each thread, and
/// whether that is all.
pub(crate) fn walk<W: Words>(
    context: &Context<W>,
    limits: Limits<'_>,
    threads: usize,
) -> (Vec<Rule>, Result<()>) {
    let mut stores = (0..threads).map(|_| Store::new()).collect_vec();
    let (tree, facts) = Tree::new(context);
    let (mut rules, mut ending) = (facts.into_iter().collect_vec(), Ok(()));
    let Some(tree) = tree else { return (rules, ending) };
    let shares = together(stores.iter_mut(), |store| {
        let (mut rules, ending) = Walk::new(context, &tree, store, limits, None).run();
        sort(&mut rules);
        (rules, ending)
    });
    for (share, end) in shares {
        rules.extend(share);
        ending = ending.and(end);
    }
    (rules, ending)
}

/// Like [`walk`], but on one thread, in lectic order, and past every closed set.
pub(crate) fn visit_all(
    table: &Table,
    min_support: usize,
    cancel: &Cancel,
    visit: &mut Visitor<'_>,
) -> (Vec<Rule>, Result<()>) {
    let order = frequent_attributes(table, min_support);
    let limits = Limits {
        closed_sets: u64::MAX,
        steps: u64::MAX,
        rules: usize::MAX,
        size: usize::MAX,
        cancel,
    };
    with_words!(order.len(), W => {
        let (context, store) = (Context::<W>::new(table, order, min_support), Store::new());
        let (tree, facts) = Tree::new(&context);
        let walk = |tree| Walk::new(&context, tree, &store, limits, Some(visit)).run();
        let (rules, ending) = tree.as_ref().map_or((Vec::new(), Ok(())), walk);
        (facts.into_iter().chain(rules).collect(), ending)
    })
}
