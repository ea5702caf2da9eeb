//! Which learned clauses hard calls keep: those that are short or of use.

use super::{Search, Span};

/// The literals that learned clauses may have at first. More of them slow every easy call down.
const ROOM: usize = 10_000;
const ROOM_PER_CONFLICT: usize = 10;

/// What is known of the long learned clauses.
pub(super) struct Lemmas {
    /// By the place of a clause's first literal: how often it has been a cause of late.
    uses: Vec<u8>,
    /// The clauses are reduced when the learned ones have more literals than this.
    room: usize,
}

impl Lemmas {
    pub(super) fn new() -> Self {
        Self { uses: Vec::new(), room: ROOM }
    }

    /// Notes that a clause was a cause of a conflict.
    #[inline]
    pub(super) fn note_use(&mut self, clause: Span) {
        let place = clause.start as usize;
        self.uses.resize(self.uses.len().max(place + 1), 0);
        self.uses[place] = self.uses[place].saturating_add(1);
    }

    /// A call that has had many `conflicts` needs more room.
    #[inline]
    pub(super) fn are_too_many(&mut self, search: &Search, conflicts: u32) -> bool {
        // Reducing takes time in proportion to the formula.
        self.room = ROOM.max(search.originals.len()) + ROOM_PER_CONFLICT * conflicts as usize;
        search.long_literals() > self.room
    }
}

impl Search {
    /// Drops the worse half of the long learned clauses. No decision may be in force.
    pub(super) fn reduce(&mut self, lemmas: &mut Lemmas) {
        let start = self.literals.len() - self.long_literals();
        lemmas.uses.resize(self.literals.len(), 0);
        let watched = self.watches.iter().flatten().map(|watch| watch.clause);
        let mut clauses: Vec<Span> = watched.filter(|span| span.start as usize >= start).collect();
        let cost = |clause: &Span| {
            let length = clause.range().len();
            64 * length * length / (1 + 4 * usize::from(lemmas.uses[clause.start as usize]))
        };
        clauses.sort_unstable_by_key(|clause| (cost(clause), clause.start));
        clauses.dedup_by_key(|clause| clause.start);
        let (literals, uses) = (self.literals[start..].to_vec(), lemmas.uses.split_off(start));
        self.forget_long();
        for clause in clauses {
            let place = clause.start as usize - start;
            let clause = &literals[place..][..clause.range().len()];
            let fits = 2 * (self.long_literals() + clause.len()) <= lemmas.room;
            if fits && !clause.iter().any(|&lit| self.is_true(lit)) {
                lemmas.uses.resize(self.literals.len(), 0);
                lemmas.uses.push(uses[place] / 2);
                self.attach(clause);
            }
        }
    }
}
