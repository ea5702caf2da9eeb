//! Model rotation (Belov and Marques-Silva 2011): finding needed statements without a solver.
//!
//! A statement is needed for a claim if a product that refutes the claim breaks it and no other. Flip
//! one variable of that product to mend it. If just one other statement breaks, that is needed too.
//!
//! Take (a ∨ b ∨ c)(¬a)(¬b) and the claim c. The product {a} breaks only the second.
//! Without a, it breaks only the first, and with b then only the third.

use std::collections::{BTreeSet, HashMap};

use hornpac_sat::solver::Lit;
use itertools::Itertools;

/// The clauses of some statements, each with the place of the statement that asserts it. Definitions
/// have none, and always hold.
pub(crate) struct Rotation {
    clauses: Vec<(Option<usize>, Vec<Lit>)>,
    occurrences: HashMap<Lit, Vec<usize>>,
}

/// What is known of a statement's part in a reason.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Untried,
    Needed,
    Dropped,
}

/// An assignment: the number of true literals in each clause, and the clauses in force that have none.
struct Product {
    true_literals: Vec<usize>,
    broken: BTreeSet<usize>,
}

impl Rotation {
    pub(crate) fn new(clauses: impl Iterator<Item = (Option<usize>, Vec<Lit>)>) -> Self {
        let clauses = clauses.collect_vec();
        let literals = clauses
            .iter()
            .enumerate()
            .flat_map(|(index, (_, clause))| clause.iter().map(move |&lit| (lit, index)));
        Self { occurrences: literals.into_group_map(), clauses }
    }

    /// Marks statements as needed, from a product in which these literals `hold`. It must have the
    /// claim's `violation`, and break one statement, which is marked already.
    pub(crate) fn spread(
        &self,
        holds: impl Fn(Lit) -> bool,
        violation: &[Lit],
        roles: &mut [Role],
    ) {
        let count = |(_, clause): &(_, Vec<Lit>)| clause.iter().filter(|&&lit| holds(lit)).count();
        let true_literals = self.clauses.iter().map(count).collect_vec();
        let broken = true_literals.iter().positions(|&count| count == 0);
        let broken = broken.filter(|&clause| self.is_in_force(clause, roles)).collect();
        let mut product = Product { true_literals, broken };
        let repairs = |product: &Product| {
            product.broken.first().map_or(&[][..], |&clause| &self.clauses[clause].1).iter()
        };
        // For each product on the way: the flip that led to it, and the flips that are left to try.
        let mut path = vec![(None, repairs(&product))];
        while let Some((flipped, untried)) = path.last_mut() {
            let Some(&lit) = untried.find(|&&lit| !violation.contains(&!lit)) else {
                flipped.inspect(|&lit: &Lit| self.flip(!lit, &mut product, roles));
                path.pop();
                continue;
            };
            self.flip(lit, &mut product, roles);
            match product.broken.iter().map(|&clause| self.clauses[clause].0).all_equal_value() {
                Ok(Some(place)) if roles[place] == Role::Untried => {
                    roles[place] = Role::Needed;
                    path.push((Some(lit), repairs(&product)));
                }
                _ => self.flip(!lit, &mut product, roles),
            }
        }
    }

    fn is_in_force(&self, clause: usize, roles: &[Role]) -> bool {
        self.clauses[clause].0.is_none_or(|place| roles[place] != Role::Dropped)
    }

    /// Makes the false literal `lit` true.
    fn flip(&self, lit: Lit, product: &mut Product, roles: &[Role]) {
        let clauses_with = |lit| self.occurrences.get(&lit).into_iter().flatten().copied();
        for clause in clauses_with(lit) {
            product.true_literals[clause] += 1;
            product.broken.remove(&clause);
        }
        for clause in clauses_with(!lit) {
            product.true_literals[clause] -= 1;
            if product.true_literals[clause] == 0 && self.is_in_force(clause, roles) {
                product.broken.insert(clause);
            }
        }
    }
}
