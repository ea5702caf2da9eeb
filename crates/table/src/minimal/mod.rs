//! The minimal form of a table's canonical basis: the very rules that `Theory::to_form` gives.
//!
//! That function splits each rule into clauses with minimal premises, and then drops the redundant
//! ones, longest first. Both steps are far cheaper for a canonical basis whose table is at hand.
//!
//! Take a pseudo-closed set P, and a part of it that implies an attribute outside P. This part has the
//! closure of P, and the rules with smaller closures lead from it back to P. So all heads of a rule get
//! one premise, a conflict is never redundant, and whether another clause is depends only on which
//! clauses with the same closure are kept. Each *class* of rules with one closure is a job of its own.

mod index;
mod premise;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornpac_core::threads::together;
use hornpac_core::{Cancel, Result, Rule};
use index::Index;
use itertools::Itertools;
use premise::Shortener;

use crate::bits::{Bits, Words};
use crate::context::Context;
use crate::sorting::sort;

/// A thread takes this many classes or conflicts at a time.
const BATCH: usize = 32;
/// The clock is read after about this many words of sets and columns.
const POLL: usize = 1 << 16;

/// A rule of the basis that is no conflict.
struct Implication<'a, W> {
    rule: &'a Rule,
    premise: Bits<W>,
    closure: Bits<W>,
}

impl<W> Implication<'_, W> {
    /// Its conclusion in the table's own numbers.
    fn heads(&self) -> &[usize] {
        self.rule.conclusion().unwrap_or_default()
    }
}

/// The minimal form of a whole `basis`, in a sorted run for each thread.
pub(crate) fn of<W: Words>(
    context: &Context<W>,
    basis: &[Rule],
    threads: usize,
    cancel: &Cancel,
) -> Result<Vec<Rule>> {
    let set_of = |side: &[usize]| {
        Bits::<W>::of(context.attributes(), side.iter().map(|&attribute| context.places[attribute]))
    };
    let (mut rules, mut conflicts, mut implications) = (Vec::new(), Vec::new(), Vec::new());
    for rule in basis {
        match rule.conclusion() {
            _ if rule.premise().is_empty() => rules.push(rule.clone()),
            None => conflicts.push(rule),
            Some(conclusion) => {
                let (premise, mut closure) = (set_of(rule.premise()), set_of(conclusion));
                closure.union_with(&premise);
                implications.push(Implication { rule, premise, closure });
            }
        }
    }
    cancel.check()?;
    implications.sort_unstable_by(|a, b| a.closure.cmp(&b.closure));
    let classes = implications.chunk_by(|a, b| a.closure == b.closure).collect_vec();
    let index = Index::new(&implications);

    let (jobs, next) = (classes.len() + conflicts.len(), AtomicUsize::new(0));
    let shares = together(0..threads.min(jobs.div_ceil(BATCH)), |_| -> Result<_> {
        let mut worker = Worker::new(context, &index, cancel);
        while let start = next.fetch_add(BATCH, Relaxed)
            && start < jobs
        {
            for job in start..jobs.min(start + BATCH) {
                match classes.get(job) {
                    Some(class) => worker.add_class(class)?,
                    None => worker.add_conflict(conflicts[job - classes.len()])?,
                }
            }
        }
        sort(&mut worker.rules);
        Ok(worker.rules)
    });
    for share in shares {
        rules.extend(share?);
    }
    Ok(rules)
}

struct Worker<'a, W> {
    context: &'a Context<W>,
    index: &'a Index<'a, W>,
    shortener: Shortener<'a, W>,
    clock: Clock<'a>,
    rules: Vec<Rule>,
    /// The rules that can apply within the class's closure, and have a smaller one.
    lower: Vec<&'a Implication<'a, W>>,
    /// For each rule of the class, its premise and the heads that it still has.
    kept: Vec<Bits<W>>,
}

impl<'a, W: Words> Worker<'a, W> {
    fn new(context: &'a Context<W>, index: &'a Index<'a, W>, cancel: &'a Cancel) -> Self {
        let (rules, lower, kept) = Default::default();
        let (shortener, clock) = (Shortener::new(context), Clock { cancel, words: POLL });
        Self { context, index, shortener, clock, rules, lower, kept }
    }

    /// The minimal premise, which is the same for all heads.
    fn shorten(&mut self, rule: &Rule) -> Result<Vec<usize>> {
        self.clock.spend(rule.premise().len() * self.context.rows.len().div_ceil(64))?;
        Ok(self.shortener.shorten(rule.premise(), rule.heads().next().flatten()))
    }

    fn add_conflict(&mut self, rule: &Rule) -> Result<()> {
        let premise = self.shorten(rule)?;
        self.rules.push(Rule::conflict(premise));
        Ok(())
    }

    fn add_class(&mut self, class: &[Implication<'_, W>]) -> Result<()> {
        let mut premises = Vec::with_capacity(class.len());
        for (place, Implication { rule, .. }) in class.iter().enumerate() {
            premises.push((self.shorten(rule)?, place));
        }
        premises.sort_unstable_by(|(a, _), (b, _)| (b.len(), b).cmp(&(a.len(), a)));
        self.kept.clear();
        self.kept.extend(class.iter().map(|rule| rule.closure.clone()));
        if class.iter().any(|rule| rule.heads().len() > 1) {
            self.index.list_below(&class[0].closure, &mut self.lower);
        }
        for (premise, place) in premises {
            // A rule's only head is never redundant.
            if class[place].heads().len() > 1 {
                self.drop_heads(class, place)?;
            }
            let heads = self.kept[place].difference(&class[place].premise);
            self.rules.push(Rule::new(premise, heads.map(|head| self.context.order[head])));
        }
        Ok(())
    }

    /// Drops, from last to first, each head of the rule at `place` that follows from the rest.
    fn drop_heads(&mut self, class: &[Implication<'_, W>], place: usize) -> Result<()> {
        let words = (self.lower.len() + class.len()) * self.context.attributes().div_ceil(64);
        let mut set = self.context.empty_set();
        for &head in class[place].heads().iter().rev() {
            self.clock.spend(words)?;
            let head = self.context.places[head];
            self.kept[place].remove(head);
            set.clone_from(&self.kept[place]);
            let lower = self.lower.iter().map(|rule| (&rule.premise, &rule.closure));
            let own = class.iter().map(|rule| &rule.premise).zip(&self.kept);
            if set == class[place].premise || !follows(head, &mut set, lower.chain(own)) {
                self.kept[place].insert(head);
            }
        }
        Ok(())
    }
}

/// Whether `rules`, each a premise and what it gives, lead from `set` to `head`.
#[inline]
fn follows<'a, W: Words + 'a>(
    head: usize,
    set: &mut Bits<W>,
    rules: impl Iterator<Item = (&'a Bits<W>, &'a Bits<W>)> + Clone,
) -> bool {
    loop {
        let mut has_grown = false;
        let is_found = rules.clone().any(|(premise, closure)| {
            if !(premise.is_subset(set) & !closure.is_subset(set)) {
                return false;
            }
            has_grown = true;
            set.union_with(closure);
            set.contains(head)
        });
        if is_found || !has_grown {
            return is_found;
        }
    }
}

struct Clock<'a> {
    cancel: &'a Cancel,
    words: usize,
}

impl Clock<'_> {
    #[inline]
    fn spend(&mut self, words: usize) -> Result<()> {
        self.words += 1 + words;
        if self.words < POLL {
            return Ok(());
        }
        self.words = 0;
        self.cancel.check()
    }
}
