//! Small domains as lists of models.

use std::collections::BTreeMap;

use hornpac_core::{
    Answer, Counterexample, Distribution, EquivalenceOracle, Guarantee, Oracle, Result, Rule,
    Theory, VarSet,
};
use itertools::Itertools;

/// A set of variables, one bit each.
pub type Mask = u32;

/// The mask of some variables.
pub fn mask_of(variables: impl IntoIterator<Item = usize>) -> Mask {
    variables.into_iter().fold(0, |mask, variable| mask | 1 << variable)
}

/// The set of a mask.
pub fn set_of(variables: usize, mask: Mask) -> VarSet {
    VarSet::of(variables, (0..variables).filter(|v| mask >> v & 1 == 1))
}

/// The closure of `set` under `rules`, by applying them until nothing changes.
pub fn chain<'a>(rules: impl IntoIterator<Item = &'a Rule> + Clone, mut set: Mask) -> Option<Mask> {
    loop {
        let before = set;
        for rule in rules.clone() {
            if rule.premise().iter().all(|v| set >> v & 1 == 1) {
                set |= mask_of(rule.conclusion()?.iter().copied());
            }
        }
        if set == before {
            return Some(set);
        }
    }
}

/// A domain given by all its models. It answers implication queries only, and equivalence queries.
#[derive(Clone, Debug)]
pub struct Domain {
    /// The size of the vocabulary.
    pub variables: usize,
    /// The models, perhaps repeated.
    pub models: Vec<Mask>,
    has_negations: bool,
    closures: Vec<Option<Mask>>,
}

impl Domain {
    /// The domain of these models.
    pub fn new(variables: usize, models: Vec<Mask>) -> Self {
        let above = |set: Mask| models.iter().copied().filter(move |model| model & set == set);
        let closures = (0..1 << variables).map(|set| above(set).reduce(|a, b| a & b)).collect();
        Self { variables, models, has_negations: false, closures }
    }

    /// The same domain over its variables and then their negations.
    #[must_use]
    pub fn with_negations(&self) -> Self {
        let n = self.variables;
        let models = self.models.iter().map(|model| model | (!model & ((1 << n) - 1)) << n);
        Self { has_negations: true, ..Self::new(2 * n, models.collect()) }
    }

    /// The models of DIMACS clauses over `1..=variables`, cut down to `vocabulary`.
    pub fn of_clauses(variables: usize, clauses: &[Vec<i32>], vocabulary: &[usize]) -> Self {
        let holds = |model: Mask, lit: i32| (model >> (lit.abs() - 1) & 1 == 1) == (lit > 0);
        let models = (0..1 << variables)
            .filter(|&m| clauses.iter().all(|c| c.iter().any(|&lit| holds(m, lit))));
        let cut =
            |model| mask_of(vocabulary.iter().positions(|&number| holds(model, number as i32)));
        Self::new(vocabulary.len(), models.map(cut).unique().collect())
    }

    /// Every set of variables.
    pub fn sets(&self) -> std::ops::Range<Mask> {
        0..1 << self.variables
    }

    /// The intersection of the models that contain `set`.
    pub fn closure_of(&self, set: Mask) -> Option<Mask> {
        self.closures[set as usize]
    }

    /// The models as sets.
    pub fn model_sets(&self) -> Vec<VarSet> {
        self.models.iter().map(|&model| set_of(self.variables, model)).collect()
    }

    /// How many models contain `set`.
    pub fn support(&self, set: Mask) -> usize {
        self.models.iter().filter(|&&model| model & set == set).count()
    }

    /// Whether no model refutes `rule`.
    pub fn is_valid(&self, rule: &Rule) -> bool {
        let closure = self.closure_of(mask_of(rule.premise().iter().copied()));
        closure.is_none_or(|closure| {
            rule.heads().all(|head| head.is_some_and(|v| closure >> v & 1 == 1))
        })
    }

    /// A rule for each pseudo-closed set, sorted.
    pub fn canonical_basis(&self) -> Vec<Rule> {
        let mut pseudo_closed: Vec<Mask> = Vec::new();
        // A proper subset is a smaller number, so it comes first.
        for set in self.sets().filter(|&set| self.closure_of(set) != Some(set)) {
            let mut inside = pseudo_closed.iter().filter(|&&p| p & set == p);
            if inside.all(|&p| self.closure_of(p).is_some_and(|closure| closure & set == closure)) {
                pseudo_closed.push(set);
            }
        }
        let list = |mask| set_of(self.variables, mask).iter().collect_vec();
        let rule = |&premise: &Mask| {
            Rule::with_conclusion(list(premise), self.closure_of(premise).map(list))
        };
        pseudo_closed.iter().map(rule).sorted().collect()
    }

    /// The probability of drawing `set`.
    pub fn probability(&self, distribution: &Distribution, set: Mask) -> f64 {
        let (n, size) = (self.variables as u32, set.count_ones());
        match distribution {
            Distribution::Uniform => 0.5f64.powi(n as i32),
            Distribution::Biased(p) => p.powi(size as i32) * (1.0 - p).powi((n - size) as i32),
            Distribution::Scales if size == 0 => f64::from(n == 0),
            Distribution::Scales => {
                let smallest = 1 << size.ilog2();
                let sizes = n.min(2 * smallest - 1) - smallest + 1;
                let sets: f64 = (0..size).map(|i| f64::from(n - i) / f64::from(i + 1)).product();
                1.0 / (f64::from((n.ilog2() + 1) * sizes) * sets)
            }
            Distribution::Frequent => {
                self.support(set) as f64
                    / self
                        .models
                        .iter()
                        .map(|model| f64::from(1 << model.count_ones()))
                        .sum::<f64>()
            }
            Distribution::Choices => self.choices()[set as usize],
            other => panic!("no brute force for {other}"),
        }
    }

    /// The probability of each set under `choices`, by following the draws a step at a time.
    pub fn choices(&self) -> Vec<f64> {
        let (n, mut total) = (self.variables, vec![0.0; 1 << self.variables]);
        let mut after = total.clone();
        after[0] = 1.0;
        for size in 1..=n {
            for (set, chance) in (0..).zip(std::mem::replace(&mut after, vec![0.0; 1 << n])) {
                let larger = (0..n).map(|v| set | 1 << v).filter(|&next: &Mask| next != set);
                let mut next = larger.filter(|&next| self.closure_of(next).is_some()).collect_vec();
                if next.is_empty() {
                    next.push(set);
                }
                for &other in &next {
                    after[other as usize] += chance / next.len() as f64;
                }
            }
            let of_this_size = self.sets().filter(|set| set.count_ones() as usize == size);
            let weight: f64 =
                of_this_size.map(|set| self.probability(&Distribution::Scales, set)).sum();
            for (total, chance) in total.iter_mut().zip(&after) {
                *total += weight * chance;
            }
        }
        if n == 0 { after } else { total }
    }

    /// The probability that a draw of `clicks` ends at each set, or else meets one that `is_wrong` before.
    pub fn clicks(&self, is_wrong: impl Fn(Mask) -> bool) -> (Vec<f64>, f64) {
        let (mut ends, mut error) = (vec![0.0; 1 << self.variables], 0.0);
        let n = if self.has_negations { self.variables / 2 } else { self.variables };
        let shares = if self.has_negations { vec![0.0, 0.5, 1.0] } else { vec![1.0] };
        for &share in &shares {
            let mut level = BTreeMap::from([(0, 1.0 / shares.len() as f64)]);
            while !level.is_empty() {
                for (set, chance) in std::mem::take(&mut level) {
                    let above = self.models.iter().filter(|&&model| model & set == set);
                    let varies = |v: &usize| !above.clone().map(|model| model >> v & 1).all_equal();
                    let free = (0..n).filter(varies).collect_vec();
                    if is_wrong(set) {
                        error += chance;
                        continue;
                    } else if free.is_empty() {
                        ends[set as usize] += chance;
                    }
                    for v in &free {
                        for (click, weight) in [(*v, share), (n + v, 1.0 - share)] {
                            if weight > 0.0 {
                                *level.entry(set | 1 << click).or_default() +=
                                    chance * weight / free.len() as f64;
                            }
                        }
                    }
                }
            }
        }
        (ends, error)
    }

    /// The exact error of `rules`.
    pub fn error(&self, rules: &[Rule], guarantee: Guarantee, distribution: &Distribution) -> f64 {
        let differs = |&set: &Mask| {
            let (guess, truth) = (chain(rules, set), self.closure_of(set));
            if guarantee == Guarantee::Weak {
                (guess == Some(set)) != (truth == Some(set))
            } else {
                guess != truth
            }
        };
        if *distribution == Distribution::Clicks {
            return self.clicks(|set| differs(&set)).1;
        }
        if *distribution == Distribution::Choices {
            let choices = self.choices();
            return self.sets().filter(differs).map(|set| choices[set as usize]).sum();
        }
        self.sets().filter(differs).map(|set| self.probability(distribution, set)).sum()
    }
}

impl Oracle for Domain {
    fn variables(&self) -> usize {
        self.variables
    }

    fn has_negations(&self) -> bool {
        self.has_negations
    }

    fn implies(&mut self, rule: &Rule) -> Result<Answer> {
        let premise = mask_of(rule.premise().iter().copied());
        let conclusion = rule.conclusion().map(|side| mask_of(side.iter().copied()));
        let refutes = |&&model: &&Mask| {
            model & premise == premise && conclusion.is_none_or(|c| model & c != c)
        };
        let model = self.models.iter().find(refutes);
        Ok(model.map_or(Answer::Valid, |&model| Answer::Refuted(set_of(self.variables, model))))
    }
}

impl EquivalenceOracle for Domain {
    fn counterexample(&mut self, hypothesis: &Theory) -> Result<Option<Counterexample>> {
        let rules = hypothesis.rules().collect_vec();
        // Large counterexamples leave the learner the most to do.
        Ok(self.sets().rev().find_map(|set| {
            match (
                chain(rules.iter().copied(), set) == Some(set),
                self.closure_of(set) == Some(set),
            ) {
                (true, false) => Some(Counterexample::Negative(set_of(self.variables, set))),
                (false, true) => Some(Counterexample::Positive(set_of(self.variables, set))),
                _ => None,
            }
        }))
    }
}
