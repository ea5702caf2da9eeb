//! Settling the pairs of literals whose rows do not meet.
//!
//! The literals are taken from the commonest to the rarest, and each is paired with those before it.
//! Propagation proves most conflicts. Of the rest the weakest partner is tried first, since what a
//! proof shows is then assumed, and proves the stronger ones by propagation.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

use hornpac_core::Result;
use itertools::Itertools;

use super::Crew;
use super::rows::Row;
use crate::literal::Lit;
use crate::search::Search;
use crate::solver::{Projection, Solver};

/// A model that settles a pair is extended by the other partners, and then by so many coming literals.
const COMING: usize = 300;
/// A thread keeps its latest models in so many words for each variable.
const RECENT_WORDS: usize = 32;

/// What the threads work on.
struct Table {
    /// The visible literals, the commonest first, and their rows.
    literals: Vec<Lit>,
    rows: Vec<Row>,
    /// The first word of each row, which rules out most pairs.
    first_words: Vec<u64>,
    /// For each literal: its place in `literals`, if it is visible.
    places: Vec<Option<u32>>,
    /// For each place: whether its literal has a position.
    is_named: Vec<bool>,
    proofs: Mutex<Proofs>,
}

/// What the threads tell each other.
struct Proofs {
    clauses: Vec<[Lit; 2]>,
    /// For each place: what its literal implies. Propagation often finds that in one direction only.
    implied: Vec<Vec<Lit>>,
}

/// For each visible literal: those that no model has together with it. A pair is left out if neither
/// literal has a position in `projection`, since that is no Horn clause.
pub(super) fn rivals(
    crew: &mut Crew<'_>,
    rows: &[Row],
    projection: &Projection,
) -> Result<Vec<Vec<Lit>>> {
    let table = Table::new(rows, crew.problem.variables, projection);
    let (count, next) = (table.literals.len(), AtomicUsize::new(0));
    let found = vec![OnceLock::new(); count];
    crew.run(|solver, progress| {
        let recent = Recent { flips: vec![[0; RECENT_WORDS]; rows.len() / 2], added: 0 };
        let mut worker = Worker { table: &table, solver, recent, imported: 0 };
        while let place = next.fetch_add(1, Relaxed)
            && place < count
        {
            progress(place as u64, count as u64);
            let earlier = worker.earlier_rivals(place)?;
            found[place].get_or_init(|| earlier);
        }
        Ok(())
    })?;
    let mut rivals = vec![Vec::new(); rows.len()];
    for (&lit, earlier) in table.literals.iter().zip(found) {
        crew.cancel.check()?;
        let earlier = earlier.into_inner().expect("each place was taken");
        for rival in &earlier {
            rivals[rival.index()].push(lit);
        }
        rivals[lit.index()] = earlier;
    }
    Ok(rivals)
}

impl Table {
    fn new(rows: &[Row], variables: usize, projection: &Projection) -> Self {
        // The first variable is forced.
        let all = (1..rows.len() / 2).flat_map(|v| [Lit::positive(v), Lit::negative(v)]);
        let literals =
            all.sorted_by_cached_key(|lit| Reverse(rows[lit.index()].models())).collect_vec();
        let mut places = vec![None; 2 * variables];
        for (place, lit) in (0..).zip(&literals) {
            places[lit.index()] = Some(place);
        }
        let rows = literals.iter().map(|lit| rows[lit.index()]).collect_vec();
        let first_words = rows.iter().map(|row| row.0[0]).collect();
        let is_named = literals.iter().map(|&lit| projection.position(lit).is_some()).collect();
        let proofs = Proofs { clauses: Vec::new(), implied: vec![Vec::new(); rows.len()] }.into();
        Self { literals, rows, first_words, places, is_named, proofs }
    }

    fn proofs(&self) -> MutexGuard<'_, Proofs> {
        self.proofs.lock().expect("no other thread has panicked")
    }

    /// The literals before `place` that may be rivals of the one there, the rarest first.
    fn partners(&self, place: usize) -> Vec<Lit> {
        let (row, mut partners) = (self.rows[place], Vec::new());
        for (other, word) in self.first_words[..place].iter().enumerate() {
            if word & row.0[0] == 0
                && (self.is_named[place] || self.is_named[other])
                && !self.rows[other].meets(&row)
            {
                partners.push(self.literals[other]);
            }
        }
        partners.reverse();
        partners
    }
}

struct Worker<'a> {
    table: &'a Table,
    solver: Solver,
    recent: Recent,
    /// How many of the shared clauses the solver has.
    imported: usize,
}

impl Worker<'_> {
    fn earlier_rivals(&mut self, place: usize) -> Result<Vec<Lit>> {
        self.solver.cancel.check()?;
        let (lit, mut open) = (self.table.literals[place], self.table.partners(place));
        let mut known = self.start(place);
        let search = &self.solver.search;
        let mut rivals = open.extract_if(.., |other| search.is_forced(!*other)).collect_vec();
        open.retain(|&other| !self.recent.has(search, lit, other));

        while let Some(other) = open.pop() {
            known.push(other);
            let is_compatible = self.solver.solve_stepwise(&known, &[])?;
            known.pop();
            let search = &mut self.solver.search;
            if is_compatible {
                let coming = self.table.literals[place..].iter().take(COMING);
                for &wish in open.iter().rev().chain(coming) {
                    search.extend(wish);
                }
                open.retain(|&other| !search.holds(other));
                self.recent.add(search);
            } else {
                known.push(!other);
                search.follow(&known);
                rivals.push(other);
                rivals.extend(open.extract_if(.., |other| search.is_forced(!*other)));
            }
        }
        self.share(place, &known);
        Ok(rivals)
    }

    /// Assumes the literal at `place` with what is known to follow from it, and returns those.
    fn start(&mut self, place: usize) -> Vec<Lit> {
        let (search, mut proofs) = (&mut self.solver.search, self.table.proofs());
        for clause in &proofs.clauses[self.imported..] {
            search.add_clause(clause);
        }
        self.imported = proofs.clauses.len();
        let implied = std::mem::take(&mut proofs.implied[place]);
        drop(proofs);

        let mut known = vec![self.table.literals[place]];
        search.follow(&known);
        for lit in implied {
            if !search.is_forced(lit) {
                known.push(lit);
                search.follow(&known);
            }
        }
        known
    }

    /// Tells the other threads, and the later literals, what follows from the one at `place`.
    fn share(&mut self, place: usize, known: &[Lit]) {
        self.solver.search.follow(known);
        let (lit, mut proofs) = (known[0], self.table.proofs());
        proofs.clauses.extend(known[1..].iter().map(|&implied| [!lit, implied]));
        let places = self
            .solver
            .search
            .open_trail()
            .iter()
            .map(|&forced| self.table.places[(!forced).index()]);
        for later in places.flatten().filter(|&other| other as usize > place) {
            proofs.implied[later as usize].push(!lit);
        }
    }
}

/// The latest models that a thread has found.
struct Recent {
    /// For each visible variable: the models in which it differs from the base. So a bit that is not
    /// in use stands for the base.
    flips: Vec<[u64; RECENT_WORDS]>,
    added: usize,
}

impl Recent {
    fn add(&mut self, search: &Search) {
        let (word, bit) = (self.added / 64 % RECENT_WORDS, self.added % 64);
        self.added += 1;
        if bit == 0 {
            self.flips.iter_mut().for_each(|row| row[word] = 0);
        }
        for flip in search.flips() {
            if let Some(row) = self.flips.get_mut(flip.variable()) {
                row[word] |= 1 << bit;
            }
        }
    }

    /// Whether one of them has both literals.
    fn has(&self, search: &Search, first: Lit, second: Lit) -> bool {
        let row = |lit: Lit| {
            let base = if search.in_base(lit) { u64::MAX } else { 0 };
            self.flips[lit.variable()].iter().map(move |flips| flips ^ base)
        };
        row(first).zip(row(second)).fold(0, |any, (first, second)| any | first & second) != 0
    }
}
