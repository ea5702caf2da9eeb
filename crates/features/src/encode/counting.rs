//! "At least k of these": as plain clauses, or as the first outputs of an odd-even sorting network.
//! See Asín, Nieuwenhuis, Oliveras and Rodríguez-Carbonell (2011), "Cardinality networks".

use itertools::Itertools;

use super::BLOWUP;
use super::circuit::Circuit;

impl Circuit {
    /// If `condition` holds, at least `least` of `literals` do. `least` is not 0.
    pub(super) fn assert_at_least(
        &mut self,
        least: usize,
        literals: Vec<i32>,
        condition: Option<i32>,
    ) {
        let clause =
            |rest: Vec<i32>| condition.map(|literal| -literal).into_iter().chain(rest).collect();
        let Some(spare) = literals.len().checked_sub(least) else {
            return self.assert(clause(Vec::new()));
        };
        // Of any spare + 1 literals, one is true.
        let (n, width) = (literals.len(), spare + 1);
        let clauses: f64 =
            (0..width.min(n - width)).map(|i| (n - i) as f64 / (i + 1) as f64).product();
        if clauses * width as f64 <= BLOWUP * n as f64 {
            for subset in literals.into_iter().combinations(width) {
                self.assert(clause(subset));
            }
        } else {
            let output = self.at_least(least, &literals);
            self.assert(clause(vec![output]));
        }
    }

    /// A literal that is true just if `least` of `literals` are, for `least` from 1 to their number.
    pub(super) fn at_least(&mut self, least: usize, literals: &[i32]) -> i32 {
        let too_many_false = literals.len() - least + 1;
        if too_many_false < least {
            return -self
                .at_least(too_many_false, &literals.iter().map(|literal| -literal).collect_vec());
        }
        self.sort(literals, least)[least - 1]
    }

    /// The first `wanted` of the literals' values, with the true ones first.
    fn sort(&mut self, literals: &[i32], wanted: usize) -> Vec<i32> {
        if literals.len() < 2 || self.is_too_large() {
            return literals[..wanted.min(literals.len())].to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.sort(left, wanted), self.sort(right, wanted));
        self.merge(&left, &right, wanted)
    }

    fn merge(&mut self, a: &[i32], b: &[i32], wanted: usize) -> Vec<i32> {
        let (a, b) = (&a[..wanted.min(a.len())], &b[..wanted.min(b.len())]);
        let mut merged = Vec::new();
        match (a, b) {
            ([], only) | (only, []) => merged.extend(only),
            (&[a], &[b]) => self.compare([a, b], &mut merged, wanted),
            _ => {
                let mut half = |skip: usize, wanted| {
                    let [a, b] =
                        [a, b].map(|side| side.iter().copied().skip(skip).step_by(2).collect_vec());
                    self.merge(&a, &b, wanted)
                };
                let (odd, even) = (half(0, wanted / 2 + 1), half(1, wanted / 2));
                merged.push(odd[0]);
                for pair in even.into_iter().zip_longest(odd[1..].iter().copied()) {
                    match pair.clone().both() {
                        Some((a, b)) => self.compare([a, b], &mut merged, wanted),
                        None => merged.push(pair.into_left()),
                    }
                }
            }
        }
        merged.truncate(wanted);
        merged
    }

    /// Appends the larger and, if it is wanted, the smaller of two values.
    fn compare(&mut self, pair: [i32; 2], sorted: &mut Vec<i32>, wanted: usize) {
        sorted.push(self.or(&pair));
        if sorted.len() < wanted {
            sorted.push(self.and(&pair));
        }
    }
}
