//! Seeded inputs.

use hornpac_core::Rule;
use itertools::Itertools;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Domain, mask_of};

/// The generator for a seed.
pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// DIMACS clauses and a vocabulary.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The highest variable.
    pub variables: usize,
    /// The clauses.
    pub clauses: Vec<Vec<i32>>,
    /// The variables that rules may mention.
    pub vocabulary: Vec<usize>,
}

impl Formula {
    /// A formula whose vocabulary is all its variables.
    pub fn new(variables: usize, clauses: Vec<Vec<i32>>) -> Self {
        Self { variables, clauses, vocabulary: (1..=variables).collect() }
    }

    /// Its models, by brute force.
    pub fn domain(&self) -> Domain {
        Domain::of_clauses(self.variables, &self.clauses, &self.vocabulary)
    }

    /// The text of a DIMACS file.
    pub fn dimacs(&self) -> String {
        let mut text = format!("p cnf {} {}\n", self.variables, self.clauses.len());
        if self.vocabulary.len() < self.variables {
            text += &format!("c p show {} 0\n", self.vocabulary.iter().join(" "));
        }
        text + &self
            .clauses
            .iter()
            .map(|clause| format!("{} 0\n", clause.iter().join(" ")))
            .join("")
    }
}

/// `count` clauses with lengths drawn from `lengths`. Literals may repeat or clash.
pub fn clauses(
    rng: &mut impl Rng,
    variables: usize,
    count: usize,
    lengths: &[usize],
) -> Vec<Vec<i32>> {
    let clause = |_| {
        let length = lengths[rng.random_range(0..lengths.len())];
        (0..length)
            .map(|_| rng.random_range(1..=variables as i32) * if rng.random() { 1 } else { -1 })
            .collect()
    };
    (0..count).map(clause).collect()
}

/// The corner cases, then random formulas of up to 12 variables. Every other one is projected.
pub fn formulas(count: u64) -> impl Iterator<Item = Formula> {
    let corners = [
        Formula::new(0, vec![]),
        Formula::new(0, vec![vec![]]),
        Formula::new(4, vec![]),
        Formula::new(3, vec![vec![1, 2], vec![1, -2], vec![-1, 2], vec![-1, -2]]),
        Formula::new(4, vec![vec![-1, -2, -3, -4]]),
        Formula { vocabulary: vec![], ..Formula::new(2, vec![vec![1, 2]]) },
    ];
    corners.into_iter().chain((0..count).map(|seed| {
        let mut rng = rng(seed);
        let n = rng.random_range(1..=12);
        let (most, lengths): (usize, &[usize]) = if seed % 4 < 2 {
            (2 * n, &[1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 5])
        } else {
            (5 * n, &[3, 3, 4])
        };
        let count = rng.random_range(most / 3..=most);
        let mut formula = Formula::new(n, clauses(&mut rng, n, count, lengths));
        if seed % 2 == 1 {
            formula.vocabulary.retain(|_| rng.random_bool(0.7));
        }
        formula
    }))
}

/// Random lists of models over up to 9 variables.
pub fn domains(count: u64) -> impl Iterator<Item = Domain> {
    (0..count).map(|seed| {
        let mut rng = rng(seed);
        let (n, density) = (rng.random_range(0..=9), rng.random_range(0.2..0.9));
        let rows = rng.random_range(0..25);
        Domain::new(
            n,
            (0..rows).map(|_| mask_of((0..n).filter(|_| rng.random_bool(density)))).collect(),
        )
    })
}

/// `count` random rules with short sides.
pub fn rules(rng: &mut impl Rng, variables: usize, count: usize) -> Vec<Rule> {
    let rule = |_| {
        let sizes = [
            [0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4][rng.random_range(0..13)],
            rng.random_range(0..4),
        ];
        let [premise, conclusion] = sizes.map(|size| (0..variables).choose_multiple(rng, size));
        Rule::with_conclusion(premise, Some(conclusion).filter(|_| sizes[1] > 0 || sizes[0] == 0))
    };
    (0..count).map(rule).collect()
}

/// aᵢ → bᵢ and b₁…b_k → c, each split in two over a variable outside the vocabulary; with `twins`,
/// also aᵢ ↔ a′ᵢ. Variables are shuffled. Returns the formula and the rule b₁…b_k → c.
pub fn many_premises(k: usize, twins: bool, seed: u64) -> (Formula, Rule) {
    let n = if twins { 3 * k + 1 } else { 2 * k + 1 };
    let mut names = (1..=n as i32).collect_vec();
    names.shuffle(&mut rng(seed));
    let (c, b, a) = (names[0], &names[1..=k], &names[k + 1..]);
    let mut plain = vec![b.iter().map(|b| -b).chain([c]).collect_vec()];
    for i in 0..k {
        plain.push(vec![-a[i], b[i]]);
        if twins {
            plain.extend([vec![-a[i], a[k + i]], vec![a[i], -a[k + i]]]);
        }
    }
    let hidden = n as i32 + 1;
    let split =
        plain.iter().flat_map(|clause| [hidden, -hidden].map(|z| [&clause[..], &[z]].concat()));
    let formula =
        Formula { variables: n + 1, clauses: split.collect(), vocabulary: (1..=n).collect() };
    (formula, Rule::new(b.iter().map(|&b| b as usize - 1), [c as usize - 1]))
}

/// One more pigeon than holes: unsatisfiable, and exponentially hard for a SAT solver.
pub fn pigeonhole(holes: i32) -> Formula {
    let sits = |pigeon: i32, hole: i32| pigeon * holes + hole + 1;
    let mut clauses =
        (0..=holes).map(|p| (0..holes).map(|h| sits(p, h)).collect_vec()).collect_vec();
    for (hole, (p, q)) in (0..holes).cartesian_product((0..=holes).tuple_combinations::<(_, _)>()) {
        clauses.push(vec![-sits(p, hole), -sits(q, hole)]);
    }
    Formula::new((holes * (holes + 1)) as usize, clauses)
}

/// A satisfiable feature model: a tree of mandatory, optional, alternative and "or" groups, with a
/// constraint across the tree for every fifth feature.
pub fn product_family(features: usize, seed: u64) -> Formula {
    let (mut rng, n) = (rng(seed), features as i32);
    // One product is planted, and every constraint lets it pass.
    let (mut clauses, mut planted) = (vec![vec![1]], vec![false, true]);
    while let first = planted.len() as i32
        && first <= n
    {
        let parent = rng.random_range(1..first);
        let group = (first..=n.min(first + rng.random_range(1..6))).collect_vec();
        clauses.extend(group.iter().map(|&child| vec![-child, parent]));
        let kind = rng.random_range(0..4);
        match kind {
            0 => clauses.push(vec![-parent, first]),
            1 | 2 => clauses.push([&[-parent], &group[..]].concat()),
            _ => {}
        }
        if kind == 1 {
            clauses.extend(group.iter().tuple_combinations().map(|(a, b)| vec![-a, -b]));
        }
        let chosen = planted[parent as usize] && kind < 3;
        planted.extend(group.iter().map(|&child| chosen && child == first));
    }
    for _ in 0..features / 5 {
        let [a, b, c] = [(); 3].map(|()| rng.random_range(1..=n));
        let kinds = [vec![-a, b], vec![-a, -b], vec![-a, b, c], vec![-a, -b, c]];
        let clause = &kinds[rng.random_range(0..kinds.len())];
        if clause.iter().any(|lit| planted[lit.unsigned_abs() as usize] == (*lit > 0)) {
            clauses.push(clause.clone());
        }
    }
    Formula::new(features, clauses)
}
