//! The order of decisions in a hard call: the variables of each conflict move to the front (Biere
//! and Fröhlich 2015, "Evaluating CDCL variable scoring schemes"). Most calls have few conflicts, and
//! a list is then far cheaper to go through than a heap of scores.
//!
//! Invariant: the variables from `unseen` on are assigned.

/// A place that its variable has left.
const GAP: u32 = u32::MAX;

pub(super) struct Activity {
    /// The most active variable is the last.
    order: Vec<u32>,
    /// For each variable: where it is in the order.
    places: Vec<u32>,
    unseen: usize,
    /// The places of the variables of the current conflict.
    involved: Vec<u32>,
}

impl Activity {
    /// The first variables start as the most active.
    pub(super) fn new(variables: usize) -> Self {
        let order: Vec<u32> = (0..variables as u32).rev().collect();
        Self { places: order.clone(), order, unseen: variables, involved: Vec::new() }
    }

    /// Notes a variable of the current conflict, at most once.
    #[inline]
    pub(super) fn involve(&mut self, variable: usize) {
        self.involved.push(self.places[variable]);
    }

    /// Moves the variables of the conflict to the front, in the order that they have.
    pub(super) fn bump(&mut self) {
        self.involved.sort_unstable();
        for place in self.involved.drain(..) {
            let variable = std::mem::replace(&mut self.order[place as usize], GAP);
            self.places[variable as usize] = self.order.len() as u32;
            self.order.push(variable);
        }
        if self.order.len() > 2 * self.places.len() {
            self.order.retain(|&variable| variable != GAP);
            for (place, &variable) in (0..).zip(&self.order) {
                self.places[variable as usize] = place;
            }
            self.rewind();
        }
    }

    /// Makes every variable a candidate again.
    pub(super) fn rewind(&mut self) {
        self.unseen = self.order.len();
    }

    /// Makes a variable that has lost its value a candidate again.
    #[inline]
    pub(super) fn release(&mut self, variable: usize) {
        self.unseen = self.unseen.max(self.places[variable] as usize + 1);
    }

    /// The most active variable that `is_open`. The caller assigns it.
    #[inline]
    pub(super) fn next(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        let fits = |&variable: &u32| variable != GAP && is_open(variable as usize);
        self.unseen = self.order[..self.unseen].iter().rposition(fits)?;
        Some(self.order[self.unseen] as usize)
    }
}
