//! The minimal form of a table's canonical basis: the very rules that `Theory::to_form` gives.
//!
//! That function splits each rule into clauses with minimal premises, and then drops the redundant
//! ones, longest first. Both steps are far cheaper for a canonical basis whose table is at hand.
//!
//! Take a pseudo-closed set P, and a part of it that implies an attribute outside P. This part has the
//! closure of P, and the rules with smaller closures lead from it back to P. So a conflict is never
//! redundant, and whether another clause is depends only on which clauses with the same closure are
//! kept. Each *class* of rules with one closure is therefore a job of its own.

mod index;
mod premise;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornpac_core::{Cancel, Result, Rule};
use index::Index;
use itertools::Itertools;
use premise::Shortener;

use crate::bits::{Bits, Words};
use crate::context::Context;
use crate::sorting::sort;
use crate::threads::together;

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

/// The minimal form of a whole `basis`, in a sorted run for each thread.
pub(crate) fn of<W: Words>(
    context: &Context<W>,
    basis: &[Rule],
    threads: usize,
    cancel: &Cancel,
) -> Result<Vec<Rule>> {
    let set_of = |side: &[usize]| {
        Bits::<W>::of(context.attributes(), side.iter().map(|&it| context.places[it]))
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

/// A clause of the class at hand.
struct Clause {
    /// Its place in the list of premises.
    start: usize,
    end: usize,
    head: usize,
    /// The place of its rule in the class.
    source: usize,
}

struct Worker<'a, W> {
    context: &'a Context<W>,
    index: &'a Index<'a, W>,
    shortener: Shortener<'a, W>,
    clock: Clock<'a>,
    rules: Vec<Rule>,
    premises: Vec<usize>,
    clauses: Vec<Clause>,
    /// The rules that can apply within the class's closure, and have a smaller one.
    lower: Vec<&'a Implication<'a, W>>,
    /// For each rule of the class, its premise and the heads that it still has.
    kept: Vec<Bits<W>>,
}

impl<'a, W: Words> Worker<'a, W> {
    fn new(context: &'a Context<W>, index: &'a Index<'a, W>, cancel: &'a Cancel) -> Self {
        let (rules, premises, clauses, lower, kept) = Default::default();
        let (shortener, clock) = (Shortener::new(context), Clock { cancel, words: POLL });
        Self { context, index, shortener, clock, rules, premises, clauses, lower, kept }
    }

    fn add_conflict(&mut self, rule: &Rule) -> Result<()> {
        self.premises.clear();
        self.clock.spend(self.shortener.start(rule.premise()))?;
        self.shortener.shorten(None, &mut self.premises);
        self.rules.push(Rule::conflict(self.premises.iter().copied()));
        Ok(())
    }

    fn add_class(&mut self, class: &[Implication<'_, W>]) -> Result<()> {
        self.premises.clear();
        self.clauses.clear();
        for (source, Implication { rule, .. }) in class.iter().enumerate() {
            let words = self.shortener.start(rule.premise());
            for &head in rule.conclusion().unwrap_or_default() {
                self.clock.spend(words)?;
                let start = self.premises.len();
                self.shortener.shorten(Some(head), &mut self.premises);
                self.clauses.push(Clause { start, end: self.premises.len(), head, source });
            }
        }
        let premises = &self.premises;
        self.clauses
            .sort_unstable_by_key(|it| (it.end - it.start, &premises[it.start..it.end], it.head));
        // A rule's only clause is never redundant.
        if self.clauses.len() > class.len() {
            self.drop_redundant(class)?;
        }
        let premise = |clause: &Clause| &self.premises[clause.start..clause.end];
        for group in self.clauses.chunk_by(|a, b| a.source == b.source && premise(a) == premise(b))
        {
            let heads = group.iter().map(|clause| clause.head);
            self.rules.push(Rule::new(premise(&group[0]).iter().copied(), heads));
        }
        Ok(())
    }

    fn drop_redundant(&mut self, class: &[Implication<'_, W>]) -> Result<()> {
        self.index.list_below(&class[0].closure, &mut self.lower);
        self.kept.clear();
        self.kept.extend(class.iter().map(|rule| rule.closure.clone()));
        let words = (self.lower.len() + class.len()) * self.context.attributes().div_ceil(64);
        let mut set = self.context.empty_set();
        for &Clause { head, source, .. } in self.clauses.iter().rev() {
            self.clock.spend(words)?;
            let head = self.context.places[head];
            self.kept[source].remove(head);
            set.clone_from(&self.kept[source]);
            let lower = self.lower.iter().map(|rule| (&rule.premise, &rule.closure));
            let own = class.iter().map(|rule| &rule.premise).zip(&self.kept);
            if set == class[source].premise || !follows(head, &mut set, lower.chain(own)) {
                self.kept[source].insert(head);
            }
        }
        self.clauses.retain(|it| self.kept[it.source].contains(self.context.places[it.head]));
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
