//! The atoms over a few variables, and what substitutions make of them.

use hornpac_core::{Error, Result, Rule, VarSet};
use itertools::Itertools;

const VARIABLES: [&str; 3] = ["x", "y", "z"];

/// More atoms than this are refused for a table or an exploration.
const MOST_ATOMS: usize = 1_000;

/// A class or a relation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Predicate {
    /// Its short name.
    pub name: String,
    /// Whether it takes one argument, and not two.
    pub is_unary: bool,
    /// Its full name, if it has one.
    pub iri: Option<String>,
}

impl Predicate {
    /// One without an IRI.
    pub fn new(name: impl Into<String>, is_unary: bool) -> Self {
        Self { name: name.into(), is_unary, iri: None }
    }

    /// The number of its arguments.
    pub fn arity(&self) -> usize {
        if self.is_unary { 1 } else { 2 }
    }
}

/// The place of a predicate, and its arguments. A unary one has the same argument twice.
pub type Atom = (usize, [usize; 2]);

/// All atoms over some predicates and the variables x, y and perhaps z, numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atoms {
    predicates: Vec<Predicate>,
    variables: usize,
    is_distinct: bool,
    /// Sorted.
    atoms: Vec<Atom>,
    /// The number of each predicate's first atom.
    starts: Vec<usize>,
}

impl Atoms {
    /// With `is_distinct`, different variables stand for different individuals.
    pub fn new(predicates: Vec<Predicate>, variables: usize, is_distinct: bool) -> Result<Self> {
        if !(2..=VARIABLES.len()).contains(&variables) {
            return Err(Error::Invalid("a rule can have 2 or 3 variables".into()));
        }
        let (mut atoms, mut starts) = (Vec::new(), Vec::new());
        for (place, predicate) in predicates.iter().enumerate() {
            starts.push(atoms.len());
            let pairs = (0..variables).cartesian_product(0..variables);
            atoms.extend(
                pairs.filter(|(a, b)| a == b || !predicate.is_unary).map(|(a, b)| (place, [a, b])),
            );
        }
        Ok(Self { predicates, variables, is_distinct, atoms, starts })
    }

    /// The atoms of a list such as `parent/2,male/1`.
    pub fn parse(list: &str, variables: usize, is_distinct: bool) -> Result<Self> {
        let predicate = |item: &str| match item.trim().rsplit_once('/') {
            Some((name, arity @ ("1" | "2"))) if is_word(name.trim()) => {
                Ok(Predicate::new(name.trim(), arity == "1"))
            }
            _ => Err(Error::Invalid(format!(
                "expected a relation such as parent/2 or male/1, not `{}`",
                item.trim()
            ))),
        };
        let predicates: Vec<_> = list.split(',').map(predicate).try_collect()?;
        if let Some(name) = predicates.iter().map(|predicate| &predicate.name).duplicates().next() {
            return Err(Error::Invalid(format!("`{name}` is listed twice")));
        }
        Self::new(predicates, variables, is_distinct)
    }

    /// Fails if there are too many for a basis. The message names `option` as the remedy.
    pub fn check_size(&self, option: &str) -> Result<()> {
        if self.len() > MOST_ATOMS {
            let (predicates, variables, atoms) =
                (self.predicates.len(), self.variables, self.len());
            return Err(Error::Invalid(format!(
                "{predicates} predicates and {variables} variables give {atoms} atoms, and the limit is {MOST_ATOMS}; choose fewer with {option}"
            )));
        }
        Ok(())
    }

    /// The predicates.
    pub fn predicates(&self) -> &[Predicate] {
        &self.predicates
    }

    /// Each predicate as `parent/2`.
    pub fn signatures(&self) -> impl Iterator<Item = String> + '_ {
        self.predicates.iter().map(|predicate| format!("{}/{}", predicate.name, predicate.arity()))
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Whether different variables stand for different individuals.
    pub fn is_distinct(&self) -> bool {
        self.is_distinct
    }

    /// The number of atoms.
    pub fn len(&self) -> usize {
        self.atoms.len()
    }

    /// Whether there is no predicate.
    pub fn is_empty(&self) -> bool {
        self.atoms.is_empty()
    }

    /// The atom with this number.
    pub fn atom(&self, number: usize) -> Atom {
        self.atoms[number]
    }

    /// The number of an atom.
    pub fn number(&self, (predicate, [a, b]): Atom) -> usize {
        self.starts[predicate]
            + if self.predicates[predicate].is_unary { a } else { a * self.variables + b }
    }

    /// An atom's predicate, followed by its arguments.
    pub fn words(&self, number: usize) -> Vec<&str> {
        let (place, arguments) = self.atoms[number];
        let predicate = &self.predicates[place];
        let arguments = arguments[..predicate.arity()].iter().map(|&variable| VARIABLES[variable]);
        [predicate.name.as_str()].into_iter().chain(arguments).collect()
    }

    /// Each atom as `parent(x,y)`.
    pub fn names(&self) -> impl Iterator<Item = String> + '_ {
        (0..self.len())
            .map(|number| self.words(number))
            .map(|words| format!("{}({})", words[0], words[1..].join(",")))
    }

    /// The rule and all that substitutions make of it. For distinct variables these are the permutations.
    pub fn instances(&self, rule: &Rule) -> Vec<Rule> {
        let images = self.assignments(self.variables).map(|map| self.substitute(rule, &map));
        let is_trivial = |image: &Rule| {
            image.heads().all(|head| head.is_some_and(|head| image.premise().contains(&head)))
        };
        images
            .filter(|image| !is_trivial(image))
            .chain([rule.clone()])
            .sorted_by_key(|image| image != rule)
            .unique()
            .collect()
    }

    /// The atoms over the variables of `body`, if it is connected and not empty. Only these can be
    /// the head of a rule with that body.
    pub fn heads_for(&self, body: impl IntoIterator<Item = usize>) -> Option<VarSet> {
        let masks = body.into_iter().map(|atom| self.mask(atom)).unique().collect_vec();
        let grow = |reached: u8, _| {
            masks.iter().filter(|&mask| mask & reached != 0).fold(reached, |all, mask| all | mask)
        };
        let reached = (0..self.variables).fold(*masks.first()?, grow);
        let within = (0..self.len()).filter(|&atom| self.mask(atom) & !reached == 0);
        masks.iter().all(|mask| mask & !reached == 0).then(|| VarSet::of(self.len(), within))
    }

    /// The variables in a rule, in order.
    pub fn variables_in(&self, rule: &Rule) -> Vec<usize> {
        rule.variables().flat_map(|atom| self.atoms[atom].1).sorted().dedup().collect()
    }

    /// The same rule with its variables renamed so that x and y come first, in its head above all.
    pub(crate) fn standardized(&self, rule: &Rule) -> Rule {
        let images =
            (0..self.variables).permutations(self.variables).map(|map| self.substitute(rule, &map));
        let key = |image: &Rule| {
            (image.heads().collect_vec(), self.variables_in(image), image.premise().to_vec())
        };
        images.min_by_key(key).unwrap_or_else(|| rule.clone())
    }

    /// All ways to give the variables values below `values`.
    pub(crate) fn assignments(&self, values: usize) -> impl Iterator<Item = Vec<usize>> + '_ {
        let all = itertools::repeat_n(0..values, self.variables).multi_cartesian_product();
        all.filter(|map| !self.is_distinct || map.iter().all_unique())
    }

    fn substitute(&self, rule: &Rule, map: &[usize]) -> Rule {
        let image = |&number: &usize| {
            let (predicate, arguments) = self.atoms[number];
            self.number((predicate, arguments.map(|variable| map[variable])))
        };
        Rule::with_conclusion(
            rule.premise().iter().map(image),
            rule.conclusion().map(|heads| heads.iter().map(image).collect_vec()),
        )
    }

    fn mask(&self, atom: usize) -> u8 {
        let [a, b] = self.atoms[atom].1;
        1 << a | 1 << b
    }
}

/// Whether it can stand in a typed fact.
pub(crate) fn is_word(text: &str) -> bool {
    !text.is_empty()
        && !text.contains(|c: char| c.is_whitespace() || c.is_control() || "(),".contains(c))
}
